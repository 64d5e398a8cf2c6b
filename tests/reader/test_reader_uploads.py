from browsing import drop
from builders import DECREE
from playwright.sync_api import expect


def test_a_dropped_file_is_shown_and_kept_only_when_asked(page, http):
    page.goto("/")
    drop(page, "new.txt", DECREE.replace("904/2024", "970/2024").replace("901/", "801/").replace("903/", "803/"))
    expect(page.locator(".text .ref.expires").first).to_contain_text("801/2021/NĐ-CP")
    assert http.get("/api/documents/970/2024/NĐ-CP").status_code == 404
    page.get_by_role("button", name="Keep it").click()
    expect(page.locator(".banner .state")).to_have_text("In force")
    assert http.delete("/api/documents/970/2024/NĐ-CP").status_code == 204


def test_a_bad_file_says_why(page):
    page.goto("/")
    drop(page, "list.txt", "milk, eggs")
    expect(page.get_by_role("alert")).to_contain_text("list.txt: neither Vietnamese legislation")
