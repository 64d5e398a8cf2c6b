import re

import pytest
from builders import EXAMPLES
from playwright.sync_api import expect


@pytest.mark.parametrize("where", ["server", "file"])
def test_the_legend_filters_by_role(page, where, run, tmp_path):
    if where == "file":
        run("analyze", EXAMPLES / "judgment.txt", "-o", tmp_path / "judgment.html")
    page.goto("/document?q=2024:DHC:99001" if where == "server" else (tmp_path / "judgment.html").as_uri())
    page.locator("[data-filter=RPC]").press("Enter")
    expect(page.locator(".text p:visible")).to_have_text([re.compile("the appeal is dismissed")])
    page.locator("[data-filter=RPC]").press("Enter")
    expect(page.locator(".text").get_by_text("900 crates")).to_be_visible()
