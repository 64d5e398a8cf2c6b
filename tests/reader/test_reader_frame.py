import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("path", ["/document?q=960/2024/NĐ-CP", "/relations?q=960/2024/NĐ-CP", "/?q=window"])
def test_a_script_in_a_document_is_only_text(page, path):
    page.goto(path)
    expect(page.locator("main")).to_contain_text("<script>window.ran = 1</script>")
    assert (page.evaluate("window.ran"), page.locator("main script, main img").count()) == (None, 0)


def test_it_speaks_vietnamese_and_fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto("/")
    page.get_by_role("link", name="Tiếng Việt").click()
    for path in ("/", "/document?q=2024:DHC:99001", "/relations?q=901/2021/NĐ-CP", "/document?q=901/2021/NĐ-CP"):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.locator(".banner")).to_contain_text("Hết hiệu lực từ ngày 01/01/2025")
