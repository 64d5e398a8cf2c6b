import shelf
from browsing import drop, in_both_browsers, printed, save, scrolls_sideways, serious_faults
from builders import DECREE, JUDGMENT
from playwright.sync_api import expect

from glossator.readers import find_files
from glossator.web import upload_names


@in_both_browsers
def test_a_dropped_file_is_shown_and_kept_only_when_asked(page, http):
    page.goto("/")
    drop(page, "new.txt", DECREE.replace("904/2024", "970/2024").replace("901/", "801/").replace("903/", "803/"))
    expect(page.locator(".text .ref.expires").first).to_contain_text("801/2021/NĐ-CP")
    assert http.get("/api/documents/970/2024/NĐ-CP").status_code == 404
    page.get_by_role("button", name="Keep it").click()
    expect(page.locator(".hits")).to_contain_text("Added to your library.")
    page.get_by_role("link", name="970/2024/NĐ-CP").click()
    expect(page.locator(".banner .state").first).to_have_text("In force")
    assert http.delete("/api/documents/970/2024/NĐ-CP").status_code == 204


def test_a_bad_file_says_why(page):
    page.goto("/")
    drop(page, "list.txt", "milk, eggs")
    expect(page.get_by_role("alert")).to_contain_text("list.txt: neither Vietnamese legislation")


@in_both_browsers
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


def drop_folder(page, folder):
    """As the system does it: a script cannot make a folder's entries."""
    session, box = page.context.new_cdp_session(page), page.locator("h1").bounding_box()
    dragged = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, "x": box["x"] + 5, "y": box["y"] + 5, "data": dragged})


def test_a_dropped_folder_gives_the_documents_that_the_command_finds(phone, tmp_path):
    clutter = ["a/~$law.txt", ".git/law.txt", "a/.DS_Store", "Thumbs.db", "__MACOSX/law.txt", "page_files/a.js"]
    clutter += ["a/~WRL0001.tmp", "a/Icon\uf00d", "a/._law.docx"]
    texts = {"a/law.txt": shelf.OLD, "b/c/law.txt": shelf.OTHER, "page.html": "milk"} | dict.fromkeys(clutter, DECREE)
    for name, text in texts.items():
        (file := tmp_path / "laws" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
    assert len(list(find_files(tmp_path))) == 3
    phone.goto("/")
    drop_folder(phone, tmp_path / "laws")
    expect(phone.locator(".hits h2")).to_have_text(["laws › a › law.txt", "laws › b › c › law.txt"])
    expect(phone.locator("section.banner")).to_contain_text(["1 file could not be read"])
    assert (serious_faults(phone), scrolls_sideways(phone)) == ([], False)


def test_too_many_documents_are_refused_before_any_is_sent(page, tmp_path):
    for number in range(120):
        (tmp_path / f"{number}.txt").write_text("text")
    page.goto("/")
    sent = []
    page.on("request", lambda request: sent.append(request))
    drop_folder(page, tmp_path)
    expect(page.get_by_role("alert")).to_contain_text("Nothing was sent: that is more than 50 documents")
    assert sent == []


def test_names_stay_apart_and_are_never_paths():
    paths = ["a.doc", "a.doc", "a (2).doc", "C:\\files\\b.pdf"]
    assert upload_names.of_files(paths) == ["a.doc", "a (2).doc", "a (2) (2).doc", "b.pdf"]
    motto = "CỘNG HOÀ XÃ HỘI CHỦ NGHĨA VIỆT NAM\nĐộc lập – Tự do – Hạnh phúc\n---o0o---\n"
    assert upload_names.of_text(f"{motto}HỢP ĐỒNG THUÊ") == "“HỢP ĐỒNG THUÊ”"
    assert upload_names.of_text(" Số 7/HĐ\n" + "thuê " * 40) == "“Số 7\N{DIVISION SLASH}HĐ" + " thuê" * 10 + " …”"


def test_keeping_says_what_it_did(http):
    def keep(*texts):
        files = [("file", (f"{number}.txt", text)) for number, text in enumerate(texts)]
        return http.post(f"{http.post('/upload', files=files).headers['location']}/keep", follow_redirects=True).text

    assert "Added to your library." in keep(shelf.repeal())
    assert "already held this very text" in keep(shelf.repeal())
    told = keep(shelf.repeal(starts="01/01/2022"), shelf.repeal().replace("50/2020", "   /2020"), "milk")
    for words in ("Added as another copy", "Its copies disagree", "It changes no status", "2.txt: neither"):
        assert words in told
    assert "upload:" not in told


def test_an_upload_can_be_saved_and_printed(page, tmp_path):
    page.goto("/")
    drop(page, "old.txt", shelf.OLD)
    assert "chợ phiên" in save(page, tmp_path).read_text(encoding="utf-8")
    assert "Worked out for" in printed(page)
