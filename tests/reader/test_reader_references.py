import httpx
from browsing import serving
from builders import instrument
from playwright.sync_api import expect

import glossator


def test_a_reference_previews_on_focus_and_leads_to_its_provision(page):
    page.goto("/document?q=902/2021/TT-BGTVT&on=2023-01-01")
    reference = page.locator(".text a[href$='#art_3'][href^='/']")
    reference.focus()
    expect(page.get_by_role("dialog")).to_contain_text("Trạm xe được bố trí")
    page.keyboard.press("Enter")
    expect(page.locator(".found")).to_have_text("Điều 3. Trạm xe")
    expect(page.locator("[name=on]")).to_have_value("2023-01-01")


def test_a_preview_has_the_wording_of_its_date(http):
    asked = {"q": "901/2021/NĐ-CP", "provision": "khoản 1 Điều 2"}
    before, after = (http.get("/preview", params=asked | {"on": day}).text for day in ("2022-01-01", "2023-01-01"))
    assert "200 xe đạp" in before and "200 xe đạp" not in after
    assert "100 xe đạp" in after and "Amended by" in after


def test_a_preview_says_when_its_wording_is_incomplete(examples):
    change = "Sửa đổi\nThay thế cụm từ “xe lam” bằng cụm từ “xe điện” tại khoản 1 Điều 2 Nghị định số 901/2021/NĐ-CP."
    examples.add(glossator.analyze(instrument("951/2023/NĐ-CP", "1/6/2023", change)))
    asked = {"q": "901/2021/NĐ-CP", "provision": "khoản 1 Điều 2", "on": "2024-01-01"}
    with serving(examples.path) as address:
        shown = httpx.get(f"{address}/preview", params=asked, timeout=60, trust_env=False).text
    assert "INCOMPLETE" in shown and "100 xe đạp" in shown
