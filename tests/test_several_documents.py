"""Two instruments or judgments in one text are refused; what one attaches or quotes is its own."""

import pytest
from builders import DECREE, EXAMPLES, JUDGMENT

import glossator
from glossator import ReadError
from glossator.document import Footnote, Source
from glossator.india.judgments import second_judgment
from glossator.vietnam.instruments import second_instrument

EARLIER = (EXAMPLES / "laws/decree-2021.txt").read_text(encoding="utf-8")
NATION = "CỘNG HÒA XÃ HỘI CHỦ NGHĨA VIỆT NAM\nĐộc lập - Tự do - Hạnh phúc\n"
BODY = "Căn cứ Hiến pháp nước Cộng hòa xã hội chủ nghĩa Việt Nam;\nĐiều 1. Phạm vi\nÁp dụng cho xe đạp.\n"


def instrument(issuer, number, heading):
    return f"{issuer}\n{NATION}Số: {number}\nHà Nội, ngày 5 tháng 5 năm 2022\n{heading}\n{BODY}"


DECISION = instrument("BỘ TÀI CHÍNH", "19/QĐ-BTC", "QUYẾT ĐỊNH\nBan hành Quy chế trạm xe")
LAW = instrument("QUỐC HỘI", "901/2022/QH15", "LUẬT\nXE ĐẠP")
ORDER = instrument("CHỦ TỊCH NƯỚC", "09/2022/L-CTN", "LỆNH\nVề việc công bố Luật")
FORM = instrument("ỦY BAN NHÂN DÂN", "…/QĐ-UBND", "QUYẾT ĐỊNH\nVề việc cấp phép")
CONTRACT = f"{NATION}HỢP ĐỒNG THUÊ XE\nSố: 07/2025/HĐT\n{BODY}"


@pytest.mark.parametrize(
    ("first", "second", "name"),
    [
        (EARLIER, DECREE, "Nghị định 904/2024/NĐ-CP"),
        (f"{DECREE}PHỤ LỤC\nMẫu số 01\n{FORM}", DECISION, "Quyết định 19/QĐ-BTC"),
        (ORDER + LAW, DECREE, "Nghị định 904/2024/NĐ-CP"),
        (DECREE, f"LUẬT\nXE ĐIỆN\n{BODY}", "Luật XE ĐIỆN"),
        (LAW, f"Nghị định của Chính phủ số 914/2003/NĐ-CP ngày 10/10/2003 về xe\n{BODY}", "Nghị định 914/2003/NĐ-CP"),
    ],
    ids=["decrees", "after annexes", "after an order and its law", "without a number", "as in the Gazette"],
)
def test_the_second_instrument_is_found_where_it_starts(first, second, name):
    assert second_instrument(Source("", first + second)) == (len(first), name)


@pytest.mark.parametrize(
    "text",
    [
        f"{DECISION}BỘ TÀI CHÍNH\n{NATION}QUY CHẾ\n(Ban hành kèm theo Quyết định số 19/QĐ-BTC)\nĐiều 1. Phạm vi\n",
        f"{DECREE}PHỤ LỤC\nMẫu số 01\n{FORM}Mẫu số 02\n{DECISION}",
        f"{DECREE}Điều 4. Sửa đổi như sau:\n“{DECISION}”",
        f"{DECREE}Chương II\nSỬA ĐỔI\nNGHỊ ĐỊNH\nSỐ 901/2021/NĐ-CP NGÀY 10 THÁNG 3 NĂM 2021\nĐiều 4. Sửa đổi\n",
        ORDER + LAW,
        instrument("BỘ TƯ PHÁP", "9/VBHN-BTP", "NGHỊ ĐỊNH\nVề xe đạp") + "VĂN BẢN HỢP NHẤT\nSố: 9/VBHN-BTP\n",
        f"{CONTRACT}PHỤ LỤC 1\n{CONTRACT}PHỤ LỤC 2\n{DECISION}PHỤ LỤC 3\n{LAW}",
    ],
    ids=["regulation", "forms", "quotation", "chapter's title", "promulgated law", "consolidated text", "contract"],
)
def test_what_an_instrument_carries_is_no_second_one(text):
    assert second_instrument(Source("", text)) is None


def judgment(number, parties, judge, day):
    return (
        f"IN THE SUPREME COURT OF INDIA\nCIVIL APPEAL NO. {number} OF 2023\n{parties[0]} ...Appellant\nVersus\n"
        f"{parties[1]} ...Respondent\nJUDGMENT\n{judge}, J.\n"
        "1. We have heard the learned counsel for the parties at some length, and the appeal is dismissed.\n"
        f"..........J.\n({judge})\nNew Delhi;\n{day}.\n"
    )


def test_a_second_case_is_found_but_not_a_second_opinion_or_a_connected_case():
    parties, others = ("Ravi Menon", "Union of India"), ("Mina Tandi", "Orbit Mills Ltd.")
    first = judgment(901, parties, "A. RAO", "May 14, 2024")
    assert second_judgment(Source("", first + judgment(901, parties, "B. SEN", "May 14, 2024"))) is None
    assert second_judgment(Source("", first + judgment(902, others, "A. RAO", "May 14, 2024"))) is None
    later = judgment(902, others, "A. RAO", "July 9, 2024")
    assert second_judgment(Source("", first + later)) == (len(first), "Mina Tandi v. Orbit Mills Ltd.")
    with pytest.raises(ReadError, match="holds more than one document: Mina Tandi"):
        glossator.analyze(f"{JUDGMENT}\n{later}")


def test_a_title_that_a_footnote_ran_into_is_found():
    body = "2024 INSC 901\n" + judgment(901, ("Ravi Menon", "Union of India"), "A. RAO", "May 14, 2024")
    text = f"{body}[1] (2021) 6 SCC 9. 2024 INSC 902 Reportable IN THE SUPREME COURT OF INDIA CIVIL APPEAL"
    source = Source("", text, footnotes=(Footnote("1", len(body), len(text), None, None),))
    assert second_judgment(source) == (text.rindex("IN THE"), "2024 INSC 902")


def test_the_refusal_says_where_and_nothing_is_added(tmp_path, run):
    with pytest.raises(ReadError, match="Nghị định 904/2024/NĐ-CP starts on page 2"):
        glossator.analyze(f"{EARLIER}\f{DECREE}")
    (file := tmp_path / "both.txt").write_text(EARLIER + DECREE, encoding="utf-8")
    done = run("add", file, "--library", tmp_path / "library.db")
    assert done.returncode == 1
    assert 'starts after "' in done.stderr and "tháng 5 năm 2021." in done.stderr
