from playwright.sync_api import expect


def test_a_doubtful_event_is_confirmed_in_place(page):
    page.goto("/document?q=902/2021/TT-BGTVT&on=2024-07-01")
    for button, status in [("Confirm", "Expired"), ("Undo", "Unknown"), ("Reject", "In force"), ("Undo", "Unknown")]:
        page.get_by_role("button", name=button).click()
        expect(page.locator(".banner .state")).to_have_text(status)


def test_every_edge_opens_its_evidence(page):
    page.goto("/relations?q=903/2022/NĐ-CP")
    page.locator(".incoming .edge summary").click()
    page.locator(".incoming").get_by_role("link", name="Read in place").click()
    expect(page.locator(".found")).to_contain_text("903/2022/NĐ-CP")
