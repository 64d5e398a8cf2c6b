"""Errors in the reader's language, from wherever they are raised."""

import html

import httpx
import pytest
from browsing import serving

import glossator
from glossator.language import Translator

PAGE = {"accept": "text/html"}
FILES = [("file", (f"{number}.txt", b"x")) for number in range(1001)]


@pytest.mark.parametrize(
    "query, headers, language",
    [
        ("", {}, "en"),
        ("", {"accept-language": "VI-vn"}, "vi"),
        ("", {"accept-language": "fr, vi;q=0.8, en;q=0.5"}, "vi"),
        ("", {"accept-language": "vi;q=0.2, en-GB;q=0.9"}, "en"),
        ("", {"accept-language": "vi, en"}, "vi"),
        ("", {"accept-language": "vi;q=0"}, "en"),
        ("", {"accept-language": "en;q=0.1, *"}, "vi"),
        ("", {"accept-language": "vi;q=nan, vic"}, "en"),
        ("", {"accept-language": "vi", "cookie": "language=en"}, "en"),
        ("?lang=vi", {"accept-language": "en", "cookie": "language=en"}, "vi"),
        ("?lang=fr", {"accept-language": "vi"}, "vi"),
    ],
)
def test_the_language_is_the_one_most_wanted(http, query, headers, language):
    detail = http.get(f"/api/nowhere{query}", headers=headers).json()["detail"]
    assert detail == {"en": "Not Found", "vi": "Không có trang nào tại địa chỉ này."}[language]


@pytest.mark.parametrize(
    "method, path, sent, status, english, vietnamese",
    [
        ("GET", "/nowhere", {}, 404, "There is no page", "Không có trang nào"),
        ("PUT", "/document", {}, 405, "cannot be opened in that way", "Không thể mở địa chỉ này"),
        ("GET", "/document", {}, 422, "citation must be given", "Nội dung tra cứu không được để trống"),
        ("GET", "/document?q=x&on=2024-02-30", {}, 422, "The date must be a real date", "Ngày phải là ngày có thật"),
        ("GET", "/?limit=0", {}, 422, "results must be at least 1", "Số kết quả không được nhỏ hơn 1"),
        ("GET", "/?q=bail+OR", {}, 422, "OR needs a word", "OR phải đứng giữa hai từ"),
        ("POST", "/upload", {"files": {"file": ("{0}.pdf", b"%PDF-1.4")}}, 422, "{0}.pdf: the file", "{0}.pdf: tệp bị"),
        ("POST", "/upload", {"files": FILES}, 400, "files. Send fewer", "tệp. Hãy gửi ít hơn"),
        ("POST", "/upload", {"headers": {"origin": "http://other.test"}}, 403, "another web site", "trang web khác"),
    ],
)
def test_a_page_explains_an_error_in_either_language(http, method, path, sent, status, english, vietnamese):
    for language, words in (("en", english), ("vi", vietnamese)):
        headers = PAGE | {"accept-language": language} | sent.get("headers", {})
        page = http.request(method, path, files=sent.get("files"), headers=headers)
        assert page.status_code == status and words in html.unescape(page.text)


def test_the_api_keeps_its_english_and_names_the_parameter_in_vietnamese(http):
    assert http.get("/api/status").json() == {"detail": "q: Field required"}
    assert http.get("/api/status?lang=vi").json() == {"detail": "Trường “q” không được để trống."}
    empty = {"file": ("a.txt", b" ")}
    assert http.post("/api/analyze", files=empty).json() == {"detail": "a.txt: the file is empty"}
    assert http.post("/api/analyze?lang=vi", files=empty).json() == {"detail": "a.txt: tệp trống"}


def test_a_command_is_not_the_only_remedy_that_a_page_gives(http):
    rows = {"file": ("rows.jsonl", b'{"text": "x"}\n' * 51)}
    page = http.post("/upload?lang=vi", files=rows, headers=PAGE)
    assert page.status_code == 413 and Translator("vi")("Or send fewer at a time.") in page.text


def test_a_fault_is_explained_without_its_traceback(tmp_path, example_documents):
    with glossator.Library(tmp_path / "library.db") as library:
        library.add(example_documents[0])
        with library.transaction(write=True) as connection:
            connection.execute("""UPDATE entries SET identity = '{"issued": "never"}'""")
    with serving(library.path) as address:
        answer = httpx.get(f"{address}/api/documents?lang=vi", timeout=60, trust_env=False)
    assert answer.status_code == 500 and answer.json()["detail"].startswith("yêu cầu bị dừng do lỗi của Glossator")
    assert "Traceback" not in answer.text and "content-security-policy" in answer.headers
