"""The answers that an assistant gets."""

from datetime import date
from itertools import product

import ferries
import pytest
import reports
from assistant import connected, rows
from builders import EXAMPLES, JUDGMENT, instrument
from long_documents import AMENDING, CITED, LAW, laws, long_judgment

import glossator
from glossator.mcp.forms import LONGEST_TEXT, remarked
from glossator.mcp.server import create_server

CONTRACT = (EXAMPLES / "contract.txt").read_text(encoding="utf-8")
REWORDED = "Sửa đổi khoản 1 Điều 2 như sau:\n“1. Bến phải có mái che.”"


@pytest.fixture
def assistant(library):
    with connected(create_server(library.path)) as connection:
        yield connection


def gaps(answer):
    assert answer["completeness"]["complete"] == (not answer["completeness"]["gaps"])
    return " ".join(answer["completeness"]["gaps"])


def test_a_text_has_its_date_its_instruction_and_the_age_of_the_library(library, assistant):
    ferries.fill(library, ferries.law(), ferries.amending(REWORDED))
    asked = {"query": ferries.KEY, "provision": "khoản 1 Điều 2"}
    before, after = (assistant.ask("text", **asked, on=day) for day in ("1/2/2022", "2/1/2023"))
    assert (before["on"], before["passages"][0]["text"]) == ("2022-02-01", "1. Bến phải có cầu dẫn và nhà chờ.")
    assert (after["on"], after["passages"][0]["text"], gaps(after)) == ("2023-01-02", "1. Bến phải có mái che.", "")
    (change,) = after["changes"]
    assert (change["quoted_from"], change["place"]) == ("912/2022/QH15", "khoản 1 Điều 1")
    assert change["quote"].startswith("Sửa đổi khoản 1 Điều 2")
    assert "(2, up to 2022-06-01)" in after["completeness"]["limits"][-1]
    (difference,) = assistant.ask("diff", query=ferries.KEY, start="2022-02-01")["differences"]
    assert [difference["before"], difference["after"]] == [one["passages"][0]["text"] for one in (before, after)]
    (listed,) = assistant.ask("changes", since="1-1-2020", query=ferries.KEY, actions=["amends"])["changes"]
    assert (listed["date"], listed["quote"], listed["place"]) == ("2023-01-01", change["quote"], change["place"])
    hit = assistant.ask("search", query="cầu dẫn", on="2022-02-01")["hits"][0]
    assert hit["place"] == "khoản 1 Điều 2"
    assert "cầu dẫn" in str(assistant.ask("text", query=hit["id"], on="2022-02-01")["passages"])


def test_what_is_not_known_is_a_gap(library, assistant):
    ferries.fill(library, ferries.law(), ferries.amending("Thay cụm từ “tàu hỏa” bằng cụm từ “xe lửa” tại Điều 4."))
    text = assistant.ask("text", query=f"Điều 4 {ferries.CITED}")
    assert "not applied: 1" in gaps(text) and "tàu hỏa" in text["unapplied"][0]["quote"]
    assert "not applied" in text["passages"][0]["caution"]
    assert "not applied" in gaps(assistant.ask("diff", query=ferries.KEY, start="1/1/2021"))
    assert "does not hold" in gaps(assistant.ask("text", query="Luật Đất đai 2013"))
    unread = assistant.ask("check", text="Hợp đồng này được lập theo Nghị định số 999/2031/NĐ-CP.")
    assert (unread["verdict"], "could not be settled: 1" in gaps(unread)) == ("unsettled", True)
    silent = assistant.ask("check", text="Bên A cho Bên B thuê một nhà kho trong ba năm.")
    assert (silent["verdict"], "nothing was checked" in gaps(silent)) == ("nothing_cited", True)
    with library.transaction(write=True) as connection:
        connection.execute("UPDATE entries SET version = 'old'")
    for tool in ("text", "status", "search", "citing_cases"):
        assert "stale" in gaps(assistant.ask(tool, query=f"Điều 1 {ferries.CITED}"))


def test_words_are_never_put_in_the_mouth_of_a_document_that_is_only_reported(library, assistant):
    report = f"{ferries.CITED} đã được sửa đổi, bổ sung theo Luật số 915/2021/QH15 hết hiệu lực thi hành."
    ferries.fill(library, ferries.law(), ferries.other(f"Bãi bỏ\n{report}"))
    history = {event["action"]: event for event in assistant.ask("status", query=ferries.KEY)["history"]}
    assert (history["ends"]["quote"], history["ends"]["quoted_from"]) == (report, "920/2024/QH15")
    assert history["amends"]["by"] == "915/2021/QH15" and "quote" not in history["amends"]


def test_an_ambiguous_query_gives_candidates_that_can_be_asked_about(library, assistant):
    ferries.fill(library, ferries.law(), ferries.law(number="930/2025/QH15", issued="1/6/2025"))
    answer = assistant.ask("status", query="Luật Bến đò")
    assert (answer["status"], bool(gaps(answer))) == ("unknown", True)
    assert {one["id"] for one in answer["candidates"]} == {ferries.KEY, "930/2025/QH15"}
    for tool, more in {"text": {}, "diff": {"start": "1/1/2021"}, "changes": {"since": "1/1/2021"}}.items():
        refusal = assistant.refusal(tool, query="Điều 2 Luật Bến đò", **more)
        assert f"- {ferries.KEY}: " in refusal and "- 930/2025/QH15: " in refusal


def test_a_check_quotes_what_ended_the_law(examples, assistant):
    answer = assistant.ask("check", text=CONTRACT, on="1/6/2025")
    first = answer["findings"][0]
    assert (answer["verdict"], first["verdict"], answer["on"]) == ("dead", "dead", "2025-06-01")
    assert (first["quoted_from"], first["id"]) == ("904/2024/NĐ-CP", "901/2021/NĐ-CP")
    assert all(part in examples.document("904/2024/NĐ-CP").text for part in first["quote"].split(" … "))
    assert assistant.ask("status", query=first["id"], on="1/6/2025")["status"] == "expired"


def test_negative_treatment_comes_first_and_leads_to_its_paragraph(library, assistant):
    old, murder = reports.case("Anand v. Bose", "(1990) 2 SCC 100"), reports.section("Indian Penal Code, 1860", 302)
    following = (reports.citing(n, reports.treated(old, "followed"), murder, day="2025-04-04") for n in (1, 2))
    reports.fill(library, *following, reports.citing(3, murder, reports.treated(old, "overruled"), bench=5))
    answer = assistant.ask("citing_cases", query="Anand v. Bose")
    assert (answer["negative"], answer["counts"]) == (1, {"overruled": 1, "followed": 2})
    assert "good law" in gaps(answer)
    first = answer["citing"][0]
    assert (first["treatment"], first["quoted_id"], first["bench"]) == ("overruled", "2025 INSC 8003", 5)
    (paragraph,) = assistant.ask("paragraphs", query=first["quoted_id"], place=first["place"])["paragraphs"]
    assert paragraph["text"] == first["quote"]
    assert assistant.ask("status", query="(1990) 2 SCC 100")["negative_treatment"] == [first]
    assert len(assistant.ask("citing_cases", query="Section 302 IPC")["citing"]) == 3
    assert len(assistant.ask("citing_cases", query="IPC", provision="s. 302")["citing"]) == 3
    assert "names no provision" in assistant.refusal("citing_cases", query="IPC", provision="murder")
    assert len(assistant.ask("citing_cases", query="Section 103 BNS")["citing_counterpart"]) == 3
    draft = assistant.ask("check", text="The appellant relies on Anand v. Bose, (1990) 2 SCC 100 before this Court.")
    assert (draft["verdict"], draft["findings"][0]["quote"]) == ("dead", first["quote"])
    assert "does not hold" in assistant.refusal("brief", query="Anand v. Bose")


def test_each_extract_of_a_brief_can_be_found_at_its_place(examples, example_documents, assistant):
    held, given = (
        assistant.ask("brief", query=example_documents[-1].identity.key),
        assistant.ask("brief", text=JUDGMENT),
    )
    assert held == given | {"id": held["id"]} and held["outcome"] and "selection" in gaps(held)
    extracts = [one for one in held["extracts"] if "quote" in one]
    assert {"Facts", "Ruling"} <= {one["section"] for one in extracts}
    for extract, by in product(extracts, ("place", "at")):
        found = assistant.ask("paragraphs", query=held["id"], **{by: extract[by]})["paragraphs"]
        assert any(extract["quote"] in one["text"] and one["place"] == extract["place"] for one in found)


def test_pages_joined_are_the_whole_text_even_of_one_huge_article(library, assistant):
    huge = instrument("974/2020/NĐ-CP", "1/3/2020", "Danh mục\n" + 'Bến "số" một\\hai. ' * 3000 + "x" * 30_000)
    ferries.fill(library, *laws(160), huge)
    for query in (LAW, "974/2020/NĐ-CP"):
        pages = assistant.pages("text", query=query, on="2024-01-01")
        whole = library.text(query, date(2024, 1, 1))
        assert len(pages) > 3 and {page["status"] for page in pages} == {whole.status}
        assert "\n".join(row["text"] for row in rows(pages, "passages")) == whole.text
        assert len(rows(pages, "changes")) == len(whole.changes)


def test_a_long_judgment_is_paged_and_read_by_ranges(library, assistant):
    library.add(document := glossator.analyze(long_judgment(160)))
    key = document.identity.key
    pages = assistant.pages("paragraphs", query=key)
    assert len(pages) > 1 and "\n".join(row["text"] for row in rows(pages, "paragraphs")) == document.text.strip()
    found = assistant.ask("paragraphs", query=key, place="paras 9-11")["paragraphs"]
    assert [one["place"] for one in found] == ["para 9", "para 10", "para 11"]
    for wrong in ({"place": "para 999"}, {"place": "p. 2"}, {"place": "the very end"}, {"at": 10**9}):
        assistant.refusal("paragraphs", query=key, **wrong)


def test_a_long_check_has_its_verdict_on_every_page_and_needs_its_text_only_once(library, assistant):
    ferries.fill(library, *laws(160))
    text = "\n".join(f"Điều {n}. Bên B làm theo Điều {n} Nghị định số {LAW}." for n in range(1, 160))
    pages = assistant.pages("check", text=text)
    assert len(pages) > 1 and len(rows(pages, "findings")) == 159
    assert all((one["verdict"], one["counts"]) == ("dead", {"dead": 1, "unsettled": 0, "ok": 158}) for one in pages)
    assert pages[0]["findings"][0]["quoted_from"] == AMENDING
    assert assistant.ask("check", cursor=pages[0]["page"]["next_cursor"]) == pages[1]


def test_a_cursor_is_good_for_its_own_answer_alone(library, assistant):
    cited, law, amending = laws(160)
    ferries.fill(library, cited, law)
    cursor = assistant.ask("text", query=LAW)["page"]["next_cursor"]
    ferries.fill(library, ferries.law(issued="1/1/2020"))
    assert assistant.ask("text", query=LAW, cursor=cursor)["page"]["number"] == 2
    for query, wrong in ((CITED, cursor), (LAW, f"9{cursor}"), (LAW, "2")):
        assert "cursor" in assistant.refusal("text", query=query, cursor=wrong)
    ferries.fill(library, amending)
    assert "cursor" in assistant.refusal("text", query=LAW, cursor=cursor)


def test_a_huge_title_leaves_room_for_the_rows(library, assistant):
    document = reports.decided("Anand " * 9000 + "v. Bose", "2025 INSC 1", "2025-01-01")
    library.add(document)
    pages = assistant.pages("paragraphs", query="2025 INSC 1")
    assert pages[0]["document"]["name"].endswith("[…]")
    assert "\n".join(row["text"] for row in rows(pages, "paragraphs")) == document.text.strip()


@pytest.mark.parametrize(
    ("tool", "arguments", "words"),
    [
        ("status", {"query": LAW, "date": "2020-01-01"}, "unknown field `date`"),
        ("text", {"query": "901/2021/NĐ-CP", "provision": "2"}, "names no provision"),
        ("text", {"query": "Điều 2 901/2021/NĐ-CP", "provision": "khoản 1"}, "not in both"),
        ("status", {}, "missing required field `query`"),
        ("status", {"query": "x" * 501}, "500"),
        ("status", {"query": LAW, "on": "12/31/2024"}, "day/month/year"),
        ("changes", {"since": "2/1/2024", "until": "1/1/2024"}, "is after"),
        ("check", {"text": "x" * (LONGEST_TEXT + 1)}, str(LONGEST_TEXT)),
        ("check", {"cursor": "2-0"}, "give it again"),
        ("check", {"text": " "}, "give the words"),
        ("brief", {"text": CONTRACT}, "not recognised"),
        ("brief", {"text": JUDGMENT, "query": LAW}, "either"),
        ("search", {"query": "bail", "judge": ["Nobody"]}, "Nobody"),
        ("add", {}, "no such tool"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_honoured_is_refused(examples, assistant, tool, arguments, words):
    assert words in assistant.refusal(tool, **arguments)


def test_a_citing_row_quotes_words_that_cite_that_law(library, assistant):
    successor = ferries.other(
        "Áp dụng\nViệc mở bến thực hiện theo quy định tại Điều 1 của Luật Bến đò.",
        f"Chuyển tiếp\nGiấy phép đã cấp theo quy định của {ferries.CITED} được tiếp tục sử dụng.",
        f"Chứng chỉ\nChứng chỉ đã cấp theo quy định tại Điều 3 của {ferries.CITED} được tiếp tục sử dụng.",
        f"Áo phao\nÁo phao đã mua theo quy định tại Điều 4 của {ferries.CITED} được tiếp tục sử dụng.",
        title="BẾN ĐÒ",
    )
    ferries.fill(library, ferries.law(), successor)
    (row,) = assistant.ask("citing_cases", query=ferries.KEY)["citing"]
    assert (row["provisions"], row["place"]) == ("Điều 3, Điều 4", "Điều 3")
    assert f"Điều 3 của {ferries.CITED}" in row["quote"] and "one of 3 mentions" in row["caution"]
    (row,) = assistant.ask("citing_cases", query=ferries.KEY, provision="Điều 4")["citing"]
    assert f"Điều 4 của {ferries.CITED}" in row["quote"] and "caution" not in row
    later = library.document("920/2024/QH15")
    own = next(one for one in later.references if one.provision == "Điều 1")
    assert library.cited(own.targets[0], later.identity, own.relation).document.key == "920/2024/QH15"


def test_cautions_that_are_sentences_are_not_parted_by_semicolons(library, assistant):
    ferries.fill(library, ferries.law(), ferries.amending(REWORDED, "Bỏ từ “cano” tại Điều 2."))
    hit = assistant.ask("search", query="mái che")["hits"][0]
    assert "or may have been. Its wording" in hit["caution"]
    assert remarked("in part", None, "in part", "Read as “doubted.”", "a dissent", "unsure") == (
        "in part; Read as “doubted.” A dissent; unsure"
    )
