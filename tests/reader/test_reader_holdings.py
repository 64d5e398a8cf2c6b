import shutil

import httpx
import shelf
from browsing import serving
from builders import FIXTURES
from playwright.sync_api import expect


def test_the_reader_shows_a_stale_library_and_lets_a_copy_be_chosen(browser, tmp_path):
    with serving(shutil.copyfile(FIXTURES / "library-1-corrected.db", tmp_path / "library.db")) as address:
        with httpx.Client(base_url=address, trust_env=False, timeout=60) as http:
            assert http.get("/api/search", params={"q": "nothing"}).headers["glossator-stale"] == "7"
            http.post("/api/documents", files={"file": ("late.txt", shelf.repeal(starts="01/01/2022"))})
        page = browser.new_page()
        page.goto(f"{address}/document?q=50/2020/NĐ-CP")
        expect(page.get_by_role("status")).to_contain_text("stale")
        expect(page.locator("section.banner")).to_contain_text("disagree")
        page.locator("li", has_text="late.txt").get_by_role("button", name="Choose this copy").click()
        expect(page.locator("section.banner")).to_contain_text("Started on 2022-01-01")
        expect(page.locator("section.banner")).not_to_contain_text("disagree")
