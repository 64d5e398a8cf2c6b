"""The server, started as users start it, and driven by an HTTP client and by Chromium."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest
import shelf
from builders import DECREE, EXAMPLES, FIXTURES, JUDGMENT, instrument, read
from playwright.sync_api import expect, sync_playwright

import glossator
from glossator.web.annotations import highlighted

TOKEN = "a secret of some length"
SCRIPT = "<script>window.ran = 1</script><img src=x onerror='window.ran = 1'>"
DOUBTFUL = instrument(
    "950/2024/NĐ-CP",
    "1/6/2024",
    "Thi hành\nThông tư số 902/2021/TT-BGTVT hết liệu lực thi hành kể từ ngày Nghị định này có hiệu lực.",
)


@contextmanager
def serving(path, *options):
    command = [sys.executable, "-m", "glossator", "serve", "--port", "0", "--library", path, *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", process.stderr.readline())[0]
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def address(tmp_path_factory, example_documents):
    with glossator.Library(tmp_path_factory.mktemp("served") / "library.db") as library:
        hostile = instrument(
            "960/2024/NĐ-CP",
            "1/6/2024",
            f"{SCRIPT}\nTheo Điều 1 Nghị định số 901/2021/NĐ-CP {SCRIPT}.",
            title=f"Về {SCRIPT}",
        )
        for document in [*example_documents, glossator.analyze(DOUBTFUL), glossator.analyze(hostile)]:
            library.add(document)
    with serving(library.path) as address:
        yield address


@pytest.fixture
def http(address):
    with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser, address):
    context = browser.new_context(base_url=address, locale="en-GB")
    page, problems = context.new_page(), []
    page.on("pageerror", problems.append)
    page.on("console", lambda message: "Content Security Policy" in message.text and problems.append(message.text))
    page.on(
        "request", lambda request: request.url.startswith((address, "data:", "file:")) or problems.append(request.url)
    )
    expect.set_options(timeout=30_000)
    yield page
    context.close()
    assert problems == []


def drop(page, name, text):
    files = page.evaluate_handle(
        "([name, text]) => { const d = new DataTransfer(); d.items.add(new File([text], name)); return d }",
        [name, text],
    )
    page.dispatch_event(".drop", "drop", {"dataTransfer": files})


def test_a_snippet_marks_the_words_sought_and_stays_text():
    assert highlighted("<b> Đất đai", "dat B") == "&lt;<mark>b</mark>&gt; <mark>Đất</mark> đai"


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


def test_a_reference_previews_on_focus_and_leads_to_its_provision(page):
    page.goto("/document?q=902/2021/TT-BGTVT&on=2023-01-01")
    reference = page.locator(".text a[data-provision='Điều 3']")
    reference.focus()
    expect(page.get_by_role("tooltip")).to_contain_text("Trạm xe được bố trí")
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


@pytest.mark.parametrize("where", ["server", "file"])
def test_the_legend_filters_by_role(page, where, run, tmp_path):
    if where == "file":
        run("analyze", EXAMPLES / "judgment.txt", "-o", tmp_path / "judgment.html")
    page.goto("/document?q=2024:DHC:99001" if where == "server" else (tmp_path / "judgment.html").as_uri())
    page.locator("[data-filter=RPC]").press("Enter")
    expect(page.locator(".text p:visible")).to_have_text([re.compile("the appeal is dismissed")])
    page.locator("[data-filter=RPC]").press("Enter")
    expect(page.locator(".text").get_by_text("900 crates")).to_be_visible()


def test_a_contracts_dead_citations_are_marked_in_its_text(page):
    page.goto("/check")
    drop(page, "contract.txt", (EXAMPLES / "contract.txt").read_text(encoding="utf-8"))
    expect(page.locator(".text .ref.dead")).to_have_count(3)
    expect(page.locator(".text .ref.unsettled")).to_contain_text("902/2021/TT-BGTVT")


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


def test_the_api(http):
    for body in ({"json": {"text": JUDGMENT}}, {"files": {"file": ("a.txt", JUDGMENT)}}, {"content": JUDGMENT}):
        assert (
            http.post("/api/analyze", **body).json()["sentences"] == glossator.analyze(JUDGMENT).to_dict()["sentences"]
        )
    answer = http.get("/api/status", params={"q": "901/2021/nd-cp", "on": "2025-01-01"}).json()
    assert (answer["status"], answer["document"]["source"]) == ("expired", "decree-2021.txt")
    assert http.post("/api/check", content=(EXAMPLES / "contract.txt").read_bytes()).json()["verdict"] == "dead"
    assert [hit["document"]["key"] for hit in http.get("/api/search", params={"q": "dat coc"}).json()] == [
        "901/2021/NĐ-CP"
    ]
    assert http.get("/api/documents/901/2021/NĐ-CP").json()["identity"]["effective"] == "2021-05-01"
    brief = http.get("/api/brief", params={"q": "2024:DHC:99001", "words": 50}).json()
    assert brief["authorities"] and any(section["omitted"] for section in brief["sections"])
    assert http.get("/api/brief", params={"q": "2024:DHC:99001", "words": 0}).status_code == 422
    assert {"/api/analyze", "/api/status", "/api/check", "/api/search", "/api/documents"} <= http.get(
        "/openapi.json"
    ).json()["paths"].keys()


def test_dated_texts_and_differences_are_served(http):
    asked = {"q": "khoản 1 Điều 2 901/2021/NĐ-CP", "on": "2023-01-01"}
    answer = http.get("/api/text", params=asked).json()
    assert (answer["text"], answer["complete"]) == ("1. Đơn vị cung cấp dịch vụ phải có ít nhất 100 xe đạp.", True)
    assert "100 xe đạp" in read(http.get("/api/text", params=asked | {"format": "docx"}).content, "a.docx").text
    assert http.get("/api/text", params={"q": "999/2021/NĐ-CP", "format": "akn"}).status_code == 404
    days = {"q": "901/2021/NĐ-CP", "from": "2022-01-01", "to": "2023-01-01"}
    kinds = [one["kind"] for one in http.get("/api/diff", params=days).json()["differences"]]
    assert kinds == ["changed", "removed", "inserted", "inserted"]
    assert http.get("/api/diff", params=days | {"from": "2024-01-01"}).is_client_error


def test_errors_name_their_cause(http):
    answers = [
        (http.get("/api/status", params={"q": "x", "on": "31/12/2024"}), 422, "on: "),
        (http.post("/api/analyze", json={"path": "decree.txt"}), 422, '"text"'),
        (http.post("/api/analyze", content=b"%PDF-1.4 cut"), 422, "truncated or damaged"),
        (http.get(f"/api/documents/{EXAMPLES / 'judgment.txt'}"), 404, "no document"),
        (http.post("/api/analyze", content=bytes(51 * 2**20)), 413, "limit of 50 MB"),
        (http.post("/api/analyze", content=(bytes(2**20) for _ in range(51))), 413, "limit of 50 MB"),
    ]
    assert [(answer.status_code, cause in answer.json()["detail"]) for answer, _, cause in answers] == [
        (status, True) for _, status, _ in answers
    ]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_another_site_can_neither_read_nor_change_the_library(http, headers):
    assert http.get("/api/documents", headers=headers).status_code == 403
    assert http.delete("/api/documents/901/2021/NĐ-CP", headers=headers).status_code == 403
    assert "default-src 'none'" in http.get("/").headers["content-security-policy"]


def test_binding_elsewhere_needs_a_token(run, library):
    done = run("serve", "--host", "0.0.0.0", "--library", library.path)
    assert done.returncode == 2 and "--token" in done.stderr


def test_a_token_guards_everything_and_an_empty_library_explains_itself(tmp_path):
    with (
        serving(tmp_path / "new.db", "--token", TOKEN) as address,
        httpx.Client(base_url=address, trust_env=False) as http,
    ):
        assert [http.get(path).status_code for path in ("/", "/api/documents", "/openapi.json")] == [401] * 3
        assert http.get("/api/documents", headers={"Authorization": f"Bearer {TOKEN}"}).json() == []
        assert http.post("/sign-in", data={"token": "wrong"}).status_code == 401
        assert "Your library is empty" in http.post("/sign-in", data={"token": TOKEN}, follow_redirects=True).text


@pytest.mark.parametrize(
    ("key", "code"),
    [("Điều 3 901/2021", 422), ("Thông tư 901/2021", 404), ("901/2021 và 903/2022", 404), (EXAMPLES, 404)],
)
def test_nothing_is_deleted_on_a_partial_match(http, key, code):
    assert http.delete(f"/api/documents/{key}").status_code == code
    assert http.get("/api/documents/901/2021/NĐ-CP").status_code == 200


def test_copies_and_corrections_through_the_api(library):
    with serving(library.path) as address, httpx.Client(base_url=address, trust_env=False, timeout=60) as http:

        def ask():
            return http.get("/api/status", params={"q": shelf.MARKETS, "on": "2021-06-01"}).json()

        texts = (shelf.OLD, shelf.contract(), shelf.repeal(), shelf.repeal(starts="01/01/2022"))
        kept = [http.post("/api/documents", files={"file": ("download.txt", text)}).json() for text in texts]
        assert ["disagree" in " ".join(one["notices"]) for one in kept] == [False, False, False, True]
        assert (ask()["status"], [copy["sources"] for copy in ask()["disagreeing"]]) == (
            "unknown",
            [["download.txt"]] * 2,
        )
        early, late = sorted(http.get("/api/copies").json(), key=lambda copy: copy["differences"])
        assert http.post("/api/copies/choose", params={"q": late["id"]}).json()["chosen"]
        assert ask()["status"] == "in_force"
        assert (http.delete(f"/api/documents/{late['id']}").status_code, ask()["status"]) == (204, "expired")
        assert [copy["id"] for copy in http.get("/api/copies", params={"q": "50/2020"}).json()] == [early["id"]]

        event, about = ask()["history"][-1]["id"], {"q": shelf.MARKETS}
        assert http.post(f"/api/events/{event}/confirm", params={**about, "on": "2010-01-01"}).status_code == 422
        missing = {"q": f"Điều 9 {shelf.MARKETS}", "action": "ends", "on": "2021-01-01"}
        assert http.post("/api/events", params=missing).status_code == 404
        assert (http.post(f"/api/events/{event}/reject", params=about).status_code, ask()["status"]) == (
            200,
            "in_force",
        )
        assert [(one["id"], one["fits"]) for one in http.get("/api/events").json()] == [(event, True)]
        assert (http.delete(f"/api/events/{event}").status_code, ask()["status"]) == (204, "expired")

        assert http.delete(f"/api/documents/{kept[1]['key']}").status_code == 204
        assert b"wzxkv" not in shelf.bytes_of(library.path)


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
