import shutil

import httpx
import shelf
from browsing import scrolls_sideways, serious_faults, serving
from builders import FIXTURES
from playwright.sync_api import expect


def test_the_reader_shows_a_stale_library_and_lets_a_copy_be_chosen(browser, tmp_path):
    with serving(shutil.copyfile(FIXTURES / "library-1-corrected.db", tmp_path / "library.db")) as address:
        with httpx.Client(base_url=address, trust_env=False, timeout=60) as http:
            assert http.get("/api/search", params={"q": "nothing"}).headers["glossator-stale"] == "7"
            http.post("/api/documents", files={"file": ("late.txt", shelf.repeal(starts="01/01/2022"))})
        page = browser.new_page()
        page.goto(f"{address}/document?q=50/2020/NĐ-CP")
        expect(page.get_by_role("status").first).to_contain_text("stale")
        expect(page.locator("section.banner")).to_contain_text("disagree")
        page.locator("li", has_text="late.txt").get_by_role("button", name="Choose this copy").click()
        expect(page.locator("section.banner")).to_contain_text("Started on 2022-01-01")
        expect(page.locator("section.banner")).not_to_contain_text("disagree")


def test_a_document_is_removed_after_being_told_what_goes_with_it(phone, http):
    for name, text in {"old.txt": shelf.OLD, "repeal.txt": shelf.repeal(), "extract.txt": shelf.EXTRACT}.items():
        http.post("/api/documents", files={"file": (name, text)})
    phone.goto("/document?q=50/2020/NĐ-CP")
    phone.locator(".copies li", has_text="extract.txt").get_by_role("link", name="Remove this copy").press("Enter")
    phone.get_by_role("button", name="Remove it for good").press("Enter")
    phone.locator("[role=status]", has_text="The copy is gone").get_by_role("link").press("Enter")

    phone.get_by_role("button", name="Remove from the library").press("Enter")
    expect(phone.locator("article li", has_text=shelf.MARKETS)).to_contain_text("Ends")
    assert (serious_faults(phone), scrolls_sideways(phone)) == ([], False)
    assert http.get("/api/status", params={"q": shelf.MARKETS}).json()["status"] == "expired"
    phone.get_by_role("button", name="Remove it for good").press("Enter")
    expect(phone.locator("article")).to_contain_text("no longer holds the text of Nghị định 50/2020/NĐ-CP")
    assert http.get("/api/status", params={"q": shelf.MARKETS}).json()["status"] == "in_force"
