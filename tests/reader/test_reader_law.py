from playwright.sync_api import expect


def test_the_date_changes_the_status_and_the_marks_in_the_text(page):
    page.goto("/document?q=901/2021/NĐ-CP&on=2022-01-01")
    expect(page.locator(".banner .state")).to_have_text("In force")
    expect(page.locator(".ended")).to_have_count(0)
    page.locator("[name=on]").fill("2023-01-01")
    page.get_by_role("button", name="Show").click()
    expect(page.locator(".banner .state")).to_have_text("Partly expired")
    expect(page.locator(".ended")).to_contain_text("đặt cọc")
    page.locator(".note.ends a").click()
    expect(page.locator(".found")).to_contain_text("Bãi bỏ")
