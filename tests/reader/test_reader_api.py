import httpx
import pytest
import shelf
from browsing import serving
from builders import EXAMPLES, JUDGMENT, read

import glossator


def test_the_api(http):
    for body in ({"json": {"text": JUDGMENT}}, {"files": {"file": ("a.txt", JUDGMENT)}}, {"content": JUDGMENT}):
        assert (
            http.post("/api/analyze", **body).json()["sentences"] == glossator.analyze(JUDGMENT).to_dict()["sentences"]
        )
    answer = http.get("/api/status", params={"q": "901/2021/nd-cp", "on": "2025-01-01"}).json()
    assert (answer["status"], answer["document"]["source"]) == ("expired", "decree-2021.txt")
    assert http.post("/api/check", content=(EXAMPLES / "contract.txt").read_bytes()).json()["verdict"] == "dead"
    assert [
        hit["document"]["key"] for hit in http.get("/api/search", params={"q": "dat coc", "on": "2021-12-01"}).json()
    ] == ["901/2021/NĐ-CP"]
    assert http.get("/api/documents/901/2021/NĐ-CP").json()["identity"]["effective"] == "2021-05-01"
    brief = http.get("/api/brief", params={"q": "2024:DHC:99001", "words": 50}).json()
    assert brief["authorities"] and any(section["omitted"] for section in brief["sections"])
    assert http.get("/api/brief", params={"q": "2024:DHC:99001", "words": 0}).status_code == 422
    assert {"/api/analyze", "/api/status", "/api/check", "/api/search", "/api/documents"} <= http.get(
        "/openapi.json"
    ).json()["paths"].keys()


def test_dates_may_be_written_day_first(http):
    def status(on):
        return http.get("/api/status", params={"q": "901/2021/NĐ-CP", "on": on})

    assert status("01/07/2022").json() == status("2022-07-01").json()
    assert [status(on).status_code for on in ("07/13/2022", "0", "01/07/22")] == [422] * 3
    assert "on=2022-07-01" in http.get("/document", params={"q": "901/2021/NĐ-CP", "on": "1-7-2022"}).text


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
        (http.get("/api/status", params={"q": "x", "on": "12/31/2024"}), 422, "on: "),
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


CLAUSE = "Hai bên thực hiện theo Nghị định số 901/2021/NĐ-CP & các văn bản khác."
AS_FORM = {"Content-Type": "application/x-www-form-urlencoded"}


@pytest.mark.parametrize(
    "body",
    [
        {"data": {"text": CLAUSE, "on": "2021-06-01"}},
        {"content": f"on=2021-06-01&text={CLAUSE.replace('&', '%26')}", "headers": AS_FORM},
        {"data": {"on": "2021-06-01"}, "files": {"file": ("a.txt", CLAUSE)}},
        {"json": {"text": CLAUSE, "on": "2021-06-01"}},
        {"content": CLAUSE, "headers": AS_FORM, "params": {"on": "2021-06-01"}},
    ],
    ids=["form", "form with bare letters", "multipart", "json", "a file that curl labels as a form"],
)
def test_a_text_and_its_date_are_read_from_any_kind_of_body(http, body):
    check = http.post("/api/check", **body).json()
    assert (check["on"], [one["answer"]["status"] for one in check["findings"]]) == ("2021-06-01", ["in_force"])


def test_a_form_is_refused_rather_than_read_in_part(http):
    causes = {f"text={CLAUSE}": "%26", "text=%D0i%EAu": "UTF-8", "text=a&on=tomorrow": "on: "}
    for body, cause in causes.items():
        assert cause in http.post("/api/check", content=body, headers=AS_FORM).json()["detail"]


def test_an_event_is_added_by_a_form(http):
    event = http.post("/api/events", data={"q": "904/2024/NĐ-CP", "action": "ends", "on": "2030-01-01", "until": ""})
    assert (event.status_code, event.json()["date"]) == (201, "2030-01-01")
    assert http.delete(f"/api/events/{event.json()['id']}").status_code == 204
