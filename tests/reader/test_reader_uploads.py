from browsing import drop
from builders import DECREE, JUDGMENT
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


def test_after_back_only_what_is_given_next_is_sent(page):
    page.goto("/")
    page.locator("[name=file]").set_input_files(
        {"name": "a.txt", "mimeType": "text/plain", "buffer": JUDGMENT.encode()}
    )
    page.wait_for_url("**/upload/*")
    page.go_back()
    page.get_by_label("Or paste text").fill(DECREE)
    page.get_by_role("button", name="Analyse").press("Enter")
    expect(page.locator(".heading")).to_contain_text("904/2024/NĐ-CP")


def test_a_file_and_a_text_that_come_together_are_both_read(http):
    listed = http.post("/upload", files={"file": ("a.txt", JUDGMENT)}, data={"text": DECREE}, follow_redirects=True)
    assert "a.txt" in listed.text
    assert f"“{DECREE.split()[0]}" in listed.text
