"""What a check finds beyond a status, waivers, watched contracts, and the changes of a period."""

import json
from datetime import date

import pytest
from builders import docx, instrument, word_paragraph
from shelf import CITED, FERRIES, LAW, MARKETS, OLD, OTHER, acting, bytes_of, contract, repeal

import glossator
from glossator.errors import AmbiguousError

ON = date(2023, 1, 1)
AMENDMENT = acting(f"Sửa đổi khoản 1 Điều 1 Nghị định số {MARKETS} như sau:\n“1. Mười.”")


def fill(library, *texts):
    for text in texts:
        library.add(glossator.analyze(text))


def finding(library, text, on=ON, **options):
    (found,) = library.check(text, on, **options).findings
    return found


def test_the_replacement_is_the_one_in_force_on_the_date(library):
    fill(
        library,
        OLD,
        repeal(),
        instrument("80/2022/NĐ-CP", "1/6/2022", "Bãi bỏ\nNghị định số 50/2020/NĐ-CP hết hiệu lực."),
    )
    days = (date(2021, 6, 1), ON)
    assert [[one.key for one in finding(library, contract(), day).instead] for day in days] == [
        ["50/2020/NĐ-CP"],
        ["80/2022/NĐ-CP"],
    ]


def test_every_dead_provision_is_named(library):
    long = instrument(MARKETS, "1/2/2015", *["Phạm vi\nChợ họp buổi sáng."] * 20)
    fill(library, long, acting(f"Bãi bỏ từ Điều 2 đến Điều 16 của Nghị định số {MARKETS}."))
    found = finding(library, f"Căn cứ Nghị định số {MARKETS};")
    assert (found.verdict, found.dead_provisions) == ("ok", tuple(f"Điều {n}" for n in range(2, 17)))


def test_a_law_that_ended_but_for_an_article_is_dead_as_a_whole(library):
    fill(library, OLD, acting(f"Nghị định số {MARKETS} hết hiệu lực, trừ Điều 3 của Nghị định số {MARKETS}."))
    whole, spared = (finding(library, f"Căn cứ {what}Nghị định số {MARKETS};") for what in ("", "Điều 3 "))
    assert (whole.verdict, [one.key for one in whole.instead], spared.verdict) == ("dead", ["50/2020/NĐ-CP"], "ok")


def test_a_rewriting_since_the_texts_own_date_has_both_wordings(library):
    fill(library, OLD, AMENDMENT)
    text = f"Hai bên theo Điều 1 Nghị định số {MARKETS}."
    (one,) = finding(library, f"Huế, ngày 31 tháng 12 năm 2020\n{text}").rewritings
    assert (one.provision, one.date, one.by.key) == ("khoản 1 Điều 1", date(2021, 1, 1), "50/2020/NĐ-CP")
    assert (one.before, one.after) == ("1. Một.", "1. Mười.")
    assert finding(library, text).rewritings == (one,)
    assert finding(library, text, dated=date(2021, 1, 1)).rewritings == ()
    assert "amends it from 2021-01-01" in finding(library, text, date(2020, 12, 1)).reason


def test_a_clause_that_new_wording_repeats_is_not_rewritten(library):
    fill(library, OLD, acting(f"Sửa đổi Điều 1 Nghị định số {MARKETS} như sau:\n“Điều 1. Phạm vi\n1. Một.\n2. Ba.”"))
    found = (finding(library, f"Theo khoản {n} Điều 1 Nghị định số {MARKETS}.") for n in (1, 2))
    assert [[one.after for one in each.rewritings] for each in found] == [[], ["2. Ba."]]


def test_what_was_reworded_since_the_texts_date_is_counted_and_still_passes(library):
    fill(library, OLD, AMENDMENT)
    text = f"Theo Điều 1 và Điều 2 Nghị định số {MARKETS}."
    checks = [library.check(text, ON, dated=date(year, 1, 1)) for year in (2020, 2022)]
    assert [(one.verdict, one.reworded, one.may_be_reworded) for one in checks] == [("ok", 1, 0), ("ok", 0, 0)]


def test_an_amendment_that_is_known_and_not_held_may_have_reworded_any_provision(library):
    amended = f"Nghị định số {MARKETS} đã được sửa đổi, bổ sung theo Nghị định số 30/2018/NĐ-CP"
    fill(library, OLD, acting(f"Bãi bỏ Điều 3 của {amended}."))
    text = f"Theo Điều 1 Nghị định số {MARKETS}."
    check = library.check(text, ON, dated=date(2016, 1, 1))
    (found,) = check.findings
    assert (check.verdict, check.reworded, check.may_be_reworded) == ("ok", 0, 1)
    assert [one.key for one in found.may_be_amended_by] == ["30/2018/NĐ-CP"]
    assert "may have been amended by 30/2018/NĐ-CP, which this library does not hold" in found.reason
    assert finding(library, text, dated=date(2021, 1, 1)).may_be_amended_by == ()
    assert finding(library, text, date(2017, 1, 1)).may_be_amended_by == ()


@pytest.mark.parametrize(("year", "counts"), [(2016, (1, 0)), (2019, (0, 1))])
def test_an_amendment_without_a_date_is_surely_later_than_the_text_only_if_its_document_is(library, year, counts):
    amended = f"Nghị định số {MARKETS} đã được sửa đổi, bổ sung theo Nghị định số 30/2018/NĐ-CP"
    fill(library, OLD, acting(f"Hồ sơ được lập theo {amended}."))
    check = library.check(f"Theo Nghị định số {MARKETS}.", ON, dated=date(year, 1, 1))
    assert (check.reworded, check.may_be_reworded) == counts


def test_an_instruction_that_was_not_applied_surely_rewords_only_what_it_names(library):
    fill(library, OLD, acting(f"Thay thế cụm từ “Bảy” bằng cụm từ “Tám” tại Điều 1 Nghị định số {MARKETS}."))
    found = [
        finding(library, f"Theo {what} Nghị định số {MARKETS}.") for what in ("Điều 1", "khoản 1 Điều 1", "Điều 2")
    ]
    assert [(len(one.rewritings), len(one.may_be_amended_by)) for one in found] == [(1, 0), (0, 1), (0, 0)]


@pytest.mark.parametrize(
    "wording",
    [
        f"Bãi bỏ Điều 1 Nghị định số {MARKETS}, trừ khoản 2 Điều 1.",
        f"Thay thế cụm từ “Một” bằng cụm từ “Tám” tại Điều 1 Nghị định số {MARKETS}.",
    ],
)
def test_a_clause_that_a_change_to_its_article_spares_is_unchanged(library, wording):
    fill(library, OLD, acting(wording))
    found = finding(library, f"Theo khoản 2 Điều 1 Nghị định số {MARKETS}.")
    assert any("Điều 1" in event.provisions for event in found.answer.history)
    assert (found.verdict, found.rewritings, found.may_be_amended_by) == ("ok", (), ())


def test_a_repeal_with_exceptions_is_not_called_an_amendment(library):
    fill(library, OLD, acting(f"Bãi bỏ Điều 2 Nghị định số {MARKETS}, trừ các quy định về chợ nổi."))
    text = f"Theo Điều 2 Nghị định số {MARKETS}."
    found = finding(library, text)
    assert (found.verdict, found.rewritings, found.may_be_amended_by) == ("unsettled", (), ())
    assert "amends it" not in finding(library, text, date(2020, 12, 1)).reason


@pytest.mark.parametrize("slip", ["số 21/2019/QH14", "số 72/2019/QH14", "số 20/2019/QH14 ngày 02/02/2019"])
def test_a_slip_in_one_citation_is_not_laid_to_another_that_has_its_own_year(library, slip):
    fill(library, LAW, instrument("21/2019/QH14", "1/6/2019", "Phạm vi", title="BẢN ĐỒ", issuer="QUỐC HỘI"))
    check = library.check(f"Căn cứ Luật Đo đạc năm 2019;\nHai bên theo Điều 1 Luật Đo đạc {slip}.", ON)
    assert [one.verdict for one in check.findings] == ["ok", "unsettled"]


def test_a_name_alone_that_rests_on_a_slip_says_whose_number_it_has(library):
    fill(library, LAW, instrument("21/2019/QH14", "1/6/2019", "Phạm vi", title="BẢN ĐỒ", issuer="QUỐC HỘI"))
    _, bare = library.check("Căn cứ Luật Đo đạc số 21/2019/QH14;\nHai bên theo Điều 1 Luật Đo đạc.", ON).findings
    assert bare.verdict == "unsettled" and "21/2019/QH14, which the text gives elsewhere" in bare.reason


def test_a_law_whose_amendments_of_another_are_spent_says_which_of_the_two_has_ended(library):
    amendment = f"Sửa đổi khoản 1 Điều 1 Nghị định số {MARKETS} như sau:\n“1. Mười.”"
    fill(library, OLD, instrument("30/2018/NĐ-CP", "1/6/2018", "Phạm vi\nĐò chạy ban ngày.", amendment), repeal())
    found = finding(library, "Căn cứ Nghị định số 30/2018/NĐ-CP;")
    assert f"It also amended {MARKETS}. That has ended, so those amendments no longer apply." in found.reason


def test_an_exception_may_name_its_law_by_a_defined_term(library):
    term = "Luật Đo đạc năm 2019"
    wording = (
        f"Luật Đo đạc số 20/2019/QH14 đã được sửa đổi, bổ sung theo Luật số 21/2019/QH14 (sau đây gọi là {term})"
        f" hết hiệu lực, trừ Điều 1 và Danh mục tại Phụ lục I ban hành kèm theo {term} hết hiệu lực"
        " kể từ ngày 01/7/2023."
    )
    fill(library, LAW, instrument("90/2020/QH14", "1/6/2020", f"Bãi bỏ\n{wording}", title="BẢN ĐỒ", issuer="QUỐC HỘI"))
    days = (date(2023, 6, 30), date(2023, 7, 1))
    assert [finding(library, f"Theo Điều 1 {term}.", day).verdict for day in days] == ["ok", "dead"]
    (lapse,) = library.changes(since=days[1], query="20/2019/QH14")
    assert (lapse.action, lapse.date, "Điều 1" in lapse.provisions) == ("ends", days[1], True)
    assert lapse in library.changes(since=days[1], until=days[1])


def test_a_later_document_of_the_same_title_unsettles_it_once_it_has_started(library):
    fill(
        library,
        OLD,
        instrument("90/2022/NĐ-CP", "1/6/2022", "Phạm vi", title="Về chợ phiên", starts="từ ngày 01/01/2023"),
    )
    fill(library, instrument("91/2022/NĐ-CP", "1/6/2022", "Phạm vi", title="Quy định về chợ phiên vùng cao"))
    assert finding(library, contract(), date(2022, 12, 31)).verdict == "ok"
    found = finding(library, contract())
    assert (found.verdict, [one.key for one in found.answer.candidates]) == ("unsettled", ["90/2022/NĐ-CP"])
    assert finding(library, "Căn cứ Nghị định số 90/2022/NĐ-CP;").verdict == "ok"


@pytest.mark.parametrize(
    ("wording", "verdict"),
    [
        ("Nghị định của Chính phủ quy định về chợ phiên hết hiệu lực.", "unsettled"),
        ("1. Các văn bản sau đây hết hiệu lực:\na) Nghị định về bến đò;\nb) Nghị định về chợ phiên.", "unsettled"),
        ("Bãi bỏ Nghị định ngày 01/02/2015 của Chính phủ.", "unsettled"),
        ("Việc thu phí thực hiện theo Nghị định về chợ phiên.", "ok"),
        ("Thông tư hướng dẫn về chợ phiên hết hiệu lực.", "ok"),
        ("Nghị định số 07/2010/NĐ-CP quy định về chợ phiên hết hiệu lực.", "ok"),
    ],
)
def test_a_repeal_by_title_alone_unsettles_what_it_fits(library, wording, verdict):
    fill(library, OLD, acting(wording))
    found = finding(library, contract())
    assert (found.verdict, "without giving a number" in found.reason) == (verdict, verdict != "ok")


def test_a_waiver_is_of_one_file_and_lapses_with_its_sentences(library, tmp_path):
    fill(library, OLD, repeal())
    memo, twin = tmp_path / "memo.txt", tmp_path / "twin.txt"
    for path in (memo, twin):
        path.write_text(contract(), encoding="utf-8")
    library.waive(finding(library, memo), "history")
    assert (finding(library, memo).verdict, finding(library, memo).waiver) == ("dead", "history")
    assert [library.check(path, ON).verdict for path in (memo, twin)] == ["ok", "dead"]
    memo.write_text(contract(party="Another"), encoding="utf-8")
    assert library.check(memo, ON).verdict == "ok"
    memo.write_text(f"{contract()}Phí thu theo Nghị định số {MARKETS}.", encoding="utf-8")
    assert library.check(memo, ON).verdict == "dead"


def test_two_unread_citations_in_one_paragraph_are_waived_apart(library):
    text = "Theo Nghị định về chợ phiên; và theo Thông tư về bến đò."
    first, _ = library.check(text).findings
    library.waive(first, "looked up")
    assert [one.waiver for one in library.check(text).findings] == ["looked up", None]


def test_a_waived_doubt_counts_again_when_the_law_dies(library):
    library.waive(finding(library, contract()), "looked up by hand")
    assert library.check(contract(), ON).verdict == "ok"
    fill(library, repeal())
    assert library.check(contract(), ON).verdict == "dead"


def test_the_command_waives_with_a_note_and_writes_each_report(run, tmp_path):
    (memo := tmp_path / "memo.docx").write_bytes(docx(word_paragraph("The Land Law 2013 once applied to the site.")))
    (found,) = json.loads(run("check", memo, "-f", "json").stdout)["findings"]
    for name in ("report.csv", "report.html", "commented.docx"):
        assert run("check", memo, "-o", tmp_path / name).returncode == 1
        assert (tmp_path / name).stat().st_size
    assert run("check", memo, "-o", memo).returncode == 2
    assert run("check", memo, "--waive", found["id"]).returncode == 2
    assert "no finding f0" in run("check", memo, "--waive", "f0", "--note", "history").stderr
    assert run("check", memo, "--waive", found["id"], "--note", "history").returncode == 0
    assert "Waived: history" in run("check", memo).stdout
    assert run("check", memo, "--unwaive", found["id"]).returncode == 1


def test_add_tells_once_of_the_watched_contracts_that_it_affects(library, run, tmp_path):
    fill(library, OLD, OTHER)
    files = {"stall.txt": contract(), "ferry.txt": f"Căn cứ Nghị định số {FERRIES};", "law.txt": repeal()}
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    options = ("--library", library.path)
    assert run("watch", "add", tmp_path / "stall.txt", tmp_path / "ferry.txt", *options).returncode == 0
    assert b"Qwzxkv" not in bytes_of(library.path) and "sạp hàng".encode() not in bytes_of(library.path)
    (tmp_path / "stall.txt").unlink()
    assert run("watch", "list", *options).returncode == 0
    told = run("add", tmp_path / "law.txt", *options).stdout
    assert "stall.txt" in told and "EXPIRED" in told and "ferry.txt" not in told
    assert "stall.txt" not in run("add", tmp_path / "law.txt", *options).stdout
    assert run("watch", "list", *options).returncode == 1
    assert [run("watch", "remove", tmp_path / "stall.txt", *options).returncode for _ in range(2)] == [0, 1]
    assert [check.source for check in library.watched()] == [str(tmp_path / "ferry.txt")]


def test_an_amendment_to_come_affects_only_those_who_cite_its_provision(library):
    fill(library, OLD)
    for article in (1, 2):
        library.watch(f"Hai bên theo Điều {article} {CITED}.")
    fill(library, AMENDMENT.replace("01/01/2021", "01/01/2060"))
    ((found,),) = (affected.findings for affected in library.affected())
    assert (found.answer.provisions, "2060-01-01" in found.reason) == (("Điều 1",), True)
    assert library.affected() == []


def changes(library, query=None, since=date(2021, 1, 1), until=None):
    found = library.changes(query, since=since, until=until)
    return [(str(c.date), c.action, c.document.key, c.provisions) for c in found if c.document.key.endswith("CP")]


def test_changes_lists_what_starts_ends_and_is_amended_in_a_period(library):
    ending = acting(f"Nghị định số {FERRIES} hết hiệu lực.", "01/01/2060", "60/2020/NĐ-CP")
    fill(library, OLD, OTHER, AMENDMENT, ending)
    past = [("2021-01-01", "starts", "50/2020/NĐ-CP", ()), ("2021-01-01", "amends", MARKETS, ("khoản 1 Điều 1",))]
    future = [("2060-01-01", "starts", "60/2020/NĐ-CP", ()), ("2060-01-01", "ends", FERRIES, ())]
    assert (changes(library), changes(library, until=date(2021, 1, 1))) == (past + future, past)
    assert changes(library, since=date(2021, 1, 2)) == future
    assert (changes(library, f"Điều 1 {MARKETS}"), changes(library, f"Điều 2 {MARKETS}")) == (past[1:], [])
    with pytest.raises(glossator.LibraryError, match="is after"):
        changes(library, until=date(2020, 1, 1))


def test_changes_follows_a_start_that_was_moved(library):
    fill(library, OLD, repeal())
    library.add_event("50/2020/NĐ-CP", "starts", date(2022, 3, 1))
    assert changes(library, until=date(2021, 12, 31)) == []
    assert [one[:3] for one in changes(library, since=date(2022, 1, 1))] == [
        ("2022-03-01", "starts", "50/2020/NĐ-CP"),
        ("2022-03-01", "ends", MARKETS),
    ]


def test_the_command_lists_changes_without_a_library(run):
    done = run("changes", "--since", "2024-08-01", "--until", "2024-08-01")
    assert "2024-08-01 Ended: Luật đất đai 45/2013/QH13" in done.stdout
    assert run("changes", "Luật Không Có 2020", "--since", "2024-08-01").returncode == 1


def test_a_name_that_is_both_an_upload_and_a_watched_file_removes_neither(library, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "stall.txt").write_text(contract(), encoding="utf-8")
    library.watch(tmp_path / "stall.txt")
    library.watch(contract(), name="stall.txt")
    with pytest.raises(AmbiguousError):
        library.unwatch("stall.txt")
    library.unwatch("upload:stall.txt")
    assert [watch.source for watch in library.watches()] == [str(tmp_path / "stall.txt")]
    assert b"Qwzxkv" not in bytes_of(library.path)
