"""What must hold for every kind of page."""

import httpx
import pytest
from browsing import in_both_browsers, printed, save, scrolls_sideways, serious_faults
from builders import DECREE, EXAMPLES, JUDGMENT
from playwright.sync_api import expect

LAW, CASE = "901/2021/NĐ-CP", "2024:DHC:99001"
RESULTS = {
    "start": "/",
    "search": "/?q=xe+đạp",
    "law": f"/document?q={LAW}&on=2023-01-01",
    "enacted": f"/document?q={LAW}&enacted=1",
    "comparison": f"/compare?q={LAW}&from=2022-01-01&to=2023-01-01",
    "relations": f"/relations?q={LAW}",
    "judgment": f"/document?q={CASE}",
    "brief": f"/brief?q={CASE}",
    "treatment": f"/relations?q={CASE}",
    "section": "/relations?q=Section+151+Indian+Contract+Act,+1872",
    "upload": "/upload/{uploads}-0",
    "check": "/check/{checks}-0",
    "checks": "/checks/{checks}",
    "changes": "/changes?since=2021-01-01&until=2025-12-31",
    "watched": "/watched",
}
PAGES = RESULTS | {
    "uploads": "/uploads/{uploads}",
    "check form": "/check",
    "removal": f"/remove?q={LAW}",
    "not found": "/document?q=999/1999/NĐ-CP",
    "error": f"/document?q={LAW}&on=soon",
}


@pytest.fixture(scope="module")
def paths(address):
    contract = (EXAMPLES / "contract.txt").read_bytes()
    with httpx.Client(base_url=address, timeout=60, trust_env=False) as http:

        def batch(path, *texts):
            files = [("file", (f"hợp_đồng_thuê_xe_đạp_công_cộng_{n}.txt", text)) for n, text in enumerate(texts)]
            return http.post(path, files=files).headers["location"].rpartition("/")[2]

        batches = {"uploads": batch("/upload", DECREE, JUDGMENT), "checks": batch("/check", contract, contract)}
        assert http.post(f"/check/{batches['checks']}-0/watch", data={"name": "Thuê xe"}).status_code == 303
    return {kind: path.format(**batches) for kind, path in PAGES.items()}


@pytest.mark.parametrize("kind", PAGES)
def test_it_is_accessible_and_a_result_can_be_filed(page, paths, kind, tmp_path):
    page.goto(paths[kind])
    assert serious_faults(page) == []
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to the content")).to_be_in_viewport()
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_be_focused()
    assert page.locator("#save").count() == (kind in RESULTS)
    if kind not in RESULTS:
        return

    heading, dated = (" ".join(page.locator(part).inner_text().split()) for part in ("h1", ".result time"))
    paper = printed(page)
    assert heading in paper and dated in paper and "Skip to" not in paper
    page.goto(save(page, tmp_path).as_uri())
    expect(page.locator(".result time")).to_have_text(dated)
    expect(page.locator("form, link, [src], a[href]:not([href^='#'])")).to_have_count(0)
    ids = page.locator("[id]").evaluate_all("(all) => all.map((one) => `#${one.id}`)")
    fragments = page.locator("a[href]").evaluate_all("(links) => links.map((link) => link.hash)")
    assert {one for one in fragments if one and not one.startswith("#at-")} <= set(ids)


@in_both_browsers
def test_each_fits_a_phone_in_vietnamese_and_is_legible_in_the_dark(phone, paths, engine):
    phone.goto("/?lang=vi")
    if engine == "chromium":
        phone.emulate_media(color_scheme="dark")
    faults = {}
    for kind, path in paths.items():
        phone.goto(path)
        phone.locator("article details").evaluate_all("(panels) => panels.forEach((panel) => (panel.open = true))")
        faults[kind] = ["scrolls sideways"] * scrolls_sideways(phone)
        if engine == "chromium":  # what axe finds does not depend on the browser
            faults[kind] += serious_faults(phone)
    assert {kind: found for kind, found in faults.items() if found} == {}
