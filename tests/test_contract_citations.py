"""Citations as contracts write them. The built-in catalogue alone tells which law each means."""

import csv
import unicodedata
from datetime import date

import pytest
from builders import SHARED, instrument

import glossator

ON = date(2026, 4, 1)
LABOUR, OLD_LABOUR, CIVIL, COMMERCE = "45/2019/QH14", "10/2012/QH13", "91/2015/QH13", "36/2005/QH11"


def cited(library, text):
    """Each finding as its provision and the key of its document, or its words after a question mark."""
    answers = ((finding, finding.answer) for finding in library.check(text, ON).findings)
    return [" ".join([*one.provisions, one.document.key]) if one.document else f"?{f.text}" for f, one in answers]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Wages follow the 2012 Labor Code.", [OLD_LABOUR]),
        ("Wages follow the Labour Code of Vietnam dated June 18th, 2012.", [OLD_LABOUR]),
        ("Notice is given under Article 35(1)(b) of Code No.45/2019/QH14.", [f"điểm b khoản 1 Điều 35 {LABOUR}"]),
        ("See Clauses 1 and 2, Art. 418, Civil Code (2015).", [f"khoản {n} Điều 418 {CIVIL}" for n in (1, 2)]),
        ("Arts 301-302 of the Law on Commerce apply.", [f"Điều {n} {COMMERCE}" for n in (301, 302)]),
        ("The Commercial Law 2005 applies, and so does Article 31 thereof.", [COMMERCE, f"Điều 31 {COMMERCE}"]),
        ("The Land Law 2013 applies. Article 167 of the said Law is noted.", ["45/2013/QH13", "Điều 167 45/2013/QH13"]),
        ("The Laws on Accounting and Housing apply.", ["88/2015/QH13", "27/2023/QH15"]),
        ("The Civil and Labour Codes apply.", [CIVIL, LABOUR]),
        (
            'The Law on Enterprises 2014 (the "2014 LOE") applies: Art. 8 2014 LOE.',
            ["68/2014/QH13", "Điều 8 68/2014/QH13"],
        ),
        (
            '"Housing Law" means Law No. 65/2014/QH13.\nSee Article 9 of the Housing Law.',
            ["65/2014/QH13", "Điều 9 65/2014/QH13"],
        ),
        ("The price follows Article 301 of the Luật Thương mại.", [f"Điều 301 {COMMERCE}"]),
        ("Hai bên theo k1 Đ37 BLLĐ 2012.", [f"khoản 1 Điều 37 {OLD_LABOUR}"]),
        ("Hai bên theo Điều 294.1.b LTM.", [f"điểm b khoản 1 Điều 294 {COMMERCE}"]),
        ("Thuế được nộp theo Luật thuế TNDN 2008 và Luật HN&GĐ.", ["14/2008/QH12", "52/2014/QH13"]),
        ("HAI BEN THEO LUAT DOANH NGHIEP NAM 2014.", ["68/2014/QH13"]),
        ("hai ben theo dieu 430 bo luat dan su de giao hang", [f"Điều 430 {CIVIL}"]),
        ("Căn cứ Luật Nhà ở do Quốc hội khóa XIII, kỳ họp thứ 8 ban hành ngày 25.11.2014;", ["65/2014/QH13"]),
        ("Căn cứ Bộ luật Dân sự có hiệu lực kể từ ngày 01/01/2017;", [CIVIL]),
        ("Căn cứ Luật Thuế GTGT sửa đổi năm 2013;", ["13/2008/QH12"]),
        ("Căn cứ Luật BHXH số 58/2014;", ["58/2014/QH13"]),
        ("Căn cứ Luật Phòng cháy chữa cháy 2001 và Luật Đất đai 2003;", ["27/2001/QH10", "13/2003/QH11"]),
        ("Căn cứ các Luật Nhà ở, Kinh doanh bất động sản năm 2014;", ["65/2014/QH13", "66/2014/QH13"]),
        ("Căn cứ Bộ luật Lao động 2012;\nNghỉ phép theo Điều 111 BLLĐ.", [OLD_LABOUR, f"Điều 111 {OLD_LABOUR}"]),
        (
            "Theo Bộ luật Lao động 2019 (gọi tắt là “Bộ luật”) và Bộ luật Dân sự 2015.\nXem Điều 125 của Bộ luật.",
            [LABOUR, CIVIL, f"Điều 125 {LABOUR}"],
        ),
        (
            "Ngày 02/03/2020\nÁp dụng Điều 44 BLLĐ. Đó là Luật số 10/2012/QH13, chưa phải Luật số 45/2019/QH14.",
            [f"Điều 44 {OLD_LABOUR}", OLD_LABOUR, LABOUR],
        ),
        ("The Land Law, which the Assembly passed on 29 November 2013, applies.", ["45/2013/QH13"]),
        ("Căn cứ Luật Nhà ở và Luật Kinh doanh bất động sản cùng ngày 25/11/2014;", ["65/2014/QH13", "66/2014/QH13"]),
        ("Căn cứ Bộ luật Lao động có hiệu lực từ ngày 01/5/2013;", [OLD_LABOUR]),
        ("Căn cứ các Luật số 45/2019, 45/2013;", [LABOUR, "45/2013/QH13"]),
        ("Căn cứ BL Lao động 2012 và L. Đất đai 2013;", [OLD_LABOUR, "45/2013/QH13"]),
        ("Theo Điều 33 (xuất xứ) và/hoặc Điều 302 LTM.", [f"Điều {n} {COMMERCE}" for n in (33, 302)]),
        ("Theo Điều 241 tới 243 LTM.", [f"Điều {n} {COMMERCE}" for n in (241, 242, 243)]),
        ("Bên B giao hàng theo Điều 33\nLuật Thương mại 2005.", [f"Điều 33 {COMMERCE}"]),
        ("Ben B theo cac Dieu 241 va 242 Luat Thuong mai.", [f"Điều {n} {COMMERCE}" for n in (241, 242)]),
        ("Căn cứ Luật Doanh nghiệp 2014 và Luật Nhà ở cùng năm.", ["68/2014/QH13", "65/2014/QH13"]),
        ("Các bên áp dụng Luật Đất đai. Văn bản này được thông qua ngày 29/11/2013.", ["45/2013/QH13"]),
        ("Hợp đồng tuân theo pháp luật về đất đai năm 2013 và LNƠ 2014.", ["45/2013/QH13", "65/2014/QH13"]),
        ("Bên Mua trả tiền theo Điều 50 Luật Thương mại vào ngày 30/4/2026.", [f"Điều 50 {COMMERCE}"]),
        ("The Board meets under the Law on Enterprises on 15 April 2026.", ["59/2020/QH14"]),
        ("See Section 48 of the Labor Code (Law 10/2012).", [f"Điều 48 {OLD_LABOUR}"]),
        ("Số: 12/2026/BC-PC\nLuật Đất đai 2013 vẫn được dẫn trong mẫu hợp đồng của công ty.", ["45/2013/QH13"]),
    ],
)
def test_a_citation_is_read_however_it_is_written(library, text, meant):
    assert cited(library, text) == meant
    assert cited(library, unicodedata.normalize("NFD", text).replace(" ", "\u00a0")) == meant


@pytest.mark.parametrize(
    "text",
    [
        "Hợp đồng này được điều chỉnh bởi pháp luật Việt Nam, và phí luật sư do bên thua chịu.",
        "Điều 9. Luật áp dụng và giải quyết tranh chấp\nHai bên theo khoản 2 Điều 4 của Hợp đồng này.",
        "Ứng viên học tại Trường Đại học Luật Huế năm 2018, theo quyết định của Giám đốc.",
        "Bên B tuân thủ các luật về thuế, lao động và môi trường trong suốt năm 2026.",
        "Hai ben thanh ly hop dong so 45/2019/HDLD va khong con nghia vu nao khac.",
        "The Governing Law is the law of Vietnam. The Object Code in 2026 and the Code of Conduct are in Annex 2.",
        "Subject to Article 4.2 hereof, our firm advises on employment law, and a Change in Law extends the time.",
    ],
)
def test_a_text_that_cites_nothing_passes(library, text):
    check = library.check(text, ON)
    assert (check.verdict, check.findings) == ("ok", ())


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Bảo hiểm thực hiện theo NĐ 143.", "knows it"),
        ("Hóa đơn được lập theo thông tư 78.", "knows it"),
        ("Hai bên tuân thủ Luật Thương mại quốc tế năm 2005.", "knows it"),
        ("Hai bên tuân thủ Luật Đầu tư nước ngoài.", "knows it"),
        ("Hai bên tuân thủ Bộ luật Dân sự Pháp.", "knows it"),
        ("The Parties follow the German Civil Code.", "knows it"),
        ("The Parties follow the Law on Widgets.", "knows it"),
        ("Hai bên tuân thủ Luật Đất đai 45.", "cut short"),
        ("Hai bên tuân thủ Luậtđất đai 2013.", "looks like a citation"),
        ("Hai bên tuân thủ Luật Đất đai cũ.", "former law"),
        ("Hai bên tuân thủ Luật Đất đai 2014.", "No law of this name and 2014"),
        ("Hai bên tuân thủ Luật Đầu tư công số 61/2020/QH14.", "The number and the name disagree"),
        ("Hai bên tuân thủ Bộ luật Dân sự số 91/2015/QH13 ngày 14/6/2005.", "The date disagrees"),
        ("Hai bên tuân thủ Bộ luật Dân sự năm 2005 số 91/2015/QH13.", "The year disagrees"),
        ("Hai bên tuân thủ Nghị định của Chính phủ về hợp đồng xây dựng.", "looks like a citation"),
        ("Hai bên tuân thủ Điều 5 của Luật này.", "looks like a citation"),
        ("Hai bên tuân thủ văn bản l45/2O2O/NĐ-CP và các quy định khác.", "looks like a citation"),
        ("The Buyer has registered under Article 26 of the LOI.", "looks like a citation"),
        (
            "Hai bên đã thỏa thuận như sau.\n本合同根据越南二零一二年劳动法的有关规定签订。",
            "neither Vietnamese nor English",
        ),
        (
            "Les parties conviennent que ce contrat reste soumis aux textes vietnamiens.",
            "neither Vietnamese nor English",
        ),
    ],
)
def test_what_was_not_understood_does_not_pass(library, text, reason):
    check = library.check(text, ON)
    assert [(finding.verdict, reason in finding.reason) for finding in check.findings] == [("unsettled", True)]
    assert check.verdict == "unsettled"


@pytest.mark.parametrize(
    ("text", "passes"),
    [
        ("Áp dụng Bộ luật Lao động (bản 2012).", False),
        ("Áp dụng Bộ luật Lao động do Quốc hội khóa XIII ban hành.", False),
        ("Áp dụng Bộ luật Lao động trước năm 2019.", False),
        ("Tên văn bản: Bộ luật Lao động\nNăm ban hành: 2012", False),
        ("<html><table><tr><th>Tên<th>Năm<tr><td>Bộ luật Lao động<td>2012</table></html>", False),
        ("The Labour Code as in force on 1 January 2015 applies.", False),
        ("The 2012 and 2019 Labour Codes apply.", False),
        ("Huế, ngày 02/03/2018\nĐiều 1. Nghỉ phép\nNghỉ theo Điều 2 Bộ luật Lao động.", False),
        ("Theo Điều 1 Bộ luật Lao động 2019, và cả Điều 3.", False),
        ("<html><table><tr><th>Luật<th>Điều<tr><td>Bộ luật Lao động 2019<td>3</table></html>", False),
        ("Căn cứ các luật sau, ban hành năm 2012:\n- Bộ luật Lao động.", False),
        ("Bộ luật Lao động 2019 điều chỉnh việc này.\nĐiều 3 quy định về thử việc.", False),
        ("The Labour Code that preceded the current one applies.", False),
        ("Điều 3. Thử việc\nTheo Bộ luật Lao động 2019.\nLương thử việc nêu tại Điều 3 được trả ngay.", True),
        ("Bên B sinh ngày 02/9/1990, vào làm năm 2012, hưởng 2000 USD theo Bộ luật Lao động.", True),
        ("Theo Điều ba Bộ luật Lao động 2019.", False),
        ("Huế, ngày 02/03/2022\nĐiều 3. Nghỉ phép\nNghỉ theo Điều 2 Bộ luật Lao động.", True),
        ("Bên A thành lập năm 2010. Từ năm 2024, lương được trả theo Bộ luật Lao động.", True),
        ("Theo Điều 1 Bộ luật Lao động 2019, và cả Điều 3 của Hợp đồng này.", True),
        ("<html><table><tr><td>Bộ luật Lao động<td>2019<tr><td>Điều lệ<td>2012</table></html>", True),
    ],
)
def test_a_year_or_an_article_that_stands_near_a_live_law_is_not_dropped(library, text, passes):
    law = instrument(LABOUR, "20/11/2019", *["Phạm vi"] * 3, title="LAO ĐỘNG", starts="từ ngày 01/01/2021")
    library.add(glossator.analyze(law.replace("CHÍNH PHỦ", "QUỐC HỘI")))
    library.add_event(f"Điều 3 {LABOUR}", "ends", date(2022, 1, 1))
    library.add_event(OLD_LABOUR, "ends", date(2021, 1, 1))
    assert library.check(text, ON).verdict == ("ok" if passes else "unsettled")


def test_a_bare_name_is_the_edition_on_the_date_and_says_so(library):
    text = "Hôm nay, ngày 05 tháng 3 năm 2018, hai bên thỏa thuận nghỉ phép theo Bộ luật Lao động."
    then, now = (library.check(text, day).findings[0] for day in (date(2020, 12, 31), date(2021, 1, 1)))
    assert (then.answer.document.key, now.answer.document.key) == (OLD_LABOUR, LABOUR)
    assert f"read as {LABOUR}, the edition on 2021-01-01. On the text's own date it was {OLD_LABOUR}." in now.reason


@pytest.mark.parametrize(
    "paper",
    ["Nghị quyết số 07/2025/NQ-HĐQT", "Quyết định số 12/QĐ-ABC của Tổng giám đốc", "Board Resolution No. 4/2025/ABC"],
)
def test_a_companys_own_paper_is_set_aside(library, paper):
    check = library.check(f"Căn cứ {paper};", ON)
    assert (check.verdict, check.findings, len(check.not_legislation)) == ("ok", (), 1)
    assert library.check("Căn cứ Quyết định số 12/QĐ-TCT;", ON).verdict == "unsettled"


@pytest.mark.parametrize(
    ("opening", "day"),
    [
        (
            "Căn cứ Luật Đất đai ngày 29/11/2013;\nHôm nay, ngày 05 tháng 3 năm 2018, tại Huế, chúng tôi gồm:",
            date(2018, 3, 5),
        ),
        (
            "LEASE\nThis Lease is made on 9 September 2024 between the Landlord and the Tenant named below.",
            date(2024, 9, 9),
        ),
        ("Hom nay, ngay 20 thang 10 nam 2025, tai Can Tho, chung toi gom hai ben co ten sau:", date(2025, 10, 20)),
        ("LEASE\nDated 15 August 2025. This Lease is governed by the Civil Code 2015.", date(2025, 8, 15)),
        ("LEASE\nDated 15 August 2025 under the Civil Code 2015.", date(2025, 8, 15)),
        ("This Lease is dated 15 August 2025 and is governed by the Civil Code 2015.", date(2025, 8, 15)),
        ("Huế, ngày 15/8/2025. Hai bên thỏa thuận theo Bộ luật Dân sự 2015 như sau.", date(2025, 8, 15)),
        ("By a letter dated 3 May 2020 the Tenant invoked the Civil Code 2015.", None),
        ("Ngày 29/11/2013, Quốc hội thông qua Luật Đất đai.", None),
        ("Bên B sinh ngày 02/03/1990.\nThời hạn thuê tính từ ngày 01/01/2020.", None),
    ],
)
def test_the_texts_own_date_is_no_other_date_in_it(library, opening, day):
    assert library.check(opening).dated == day
    assert library.check(opening, dated=date(2000, 1, 2)).dated == date(2000, 1, 2)


def test_a_finding_has_each_clause_that_cites_it(library):
    text = "Article 1. Land\nThe Land Law 2013 applies.\nArticle 2. Rent\n2.3 So does the Land Law 2013."
    (finding,) = library.check(text).findings
    assert [(place.provision, place.paragraph) for place in finding.places] == [("Article 1", 2), ("2.3", 4)]
    assert {text[place.start : place.end] for place in finding.places} == {"Land Law 2013"}


def test_a_path_in_a_string_is_refused(library, tmp_path):
    (path := tmp_path / "lease.txt").write_text("Land Law 2013")
    with pytest.raises(glossator.LibraryError, match="as a Path"):
        library.check(str(path))
    assert library.check(path).verdict == "dead"


def test_the_shared_lines(shared_data, library):
    glossator.add_archive(library, [shared_data("statutes") / "laws", shared_data("files") / "vn/decrees"])
    with (SHARED / "cases/vietnam/contract-lines.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for row in rows:
        check, right = library.check(row["text"], ON), row["right"]
        assert check.verdict == ("dead" if "expired" in right else "unsettled" if "unsettled" in right else "ok"), row
        said = " ".join(f"{one.reason} {[other.key for other in one.answer.candidates]}" for one in check.findings)
        assert all(word in said for word in right.replace(",", "").split() if word.count("/") == 2), row
    assert len(rows) > 20
