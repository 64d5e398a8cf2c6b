from browsing import drop
from builders import EXAMPLES
from playwright.sync_api import expect


def test_a_contracts_dead_citations_are_marked_in_its_text(page):
    page.goto("/check")
    drop(page, "contract.txt", (EXAMPLES / "contract.txt").read_text(encoding="utf-8"))
    expect(page.locator(".text .ref.dead")).to_have_count(3)
    expect(page.locator(".text .ref.unsettled")).to_contain_text("902/2021/TT-BGTVT")
