from datetime import date

import pytest
from builders import instrument

import glossator
from glossator.vietnam.front import cited_in


def analyze(*articles, **options):
    return glossator.analyze(
        instrument("950/2024/NĐ-CP", "10/6/2024", *articles, starts="từ ngày 01/8/2024", **options)
    )


def targets(sentence):
    references = analyze(f"Áp dụng\n{sentence}").references[1:]
    return [(target.key, *target.provisions) for reference in references for target in reference.targets]


def effects(*articles, **options):
    found = [e for e in analyze(*articles, **options).effects if e.action != "starts" and not e.reported_of]
    return [
        " ".join([e.action + "?" * (not e.explicit) + " some" * e.partial, e.target.key, *e.target.provisions])
        for e in found
    ]


@pytest.mark.parametrize(
    ("phrase", "provisions"),
    [
        (
            "các điểm a, c và đ khoản 2 Điều 24b",
            "điểm a khoản 2 Điều 24b; điểm c khoản 2 Điều 24b; điểm đ khoản 2 Điều 24b",
        ),
        ("từ Điều 5 đến Điều 8", "Điều 5; Điều 6; Điều 7; Điều 8"),
        (
            "từ điểm c đến điểm e khoản 1 Điều 3",
            "điểm c khoản 1 Điều 3; điểm d khoản 1 Điều 3; điểm đ khoản 1 Điều 3; điểm e khoản 1 Điều 3",
        ),
        ("khoản 2, 3 và 6 Điều 11", "khoản 2 Điều 11; khoản 3 Điều 11; khoản 6 Điều 11"),
        ("khoản 1, điểm a khoản 2 Điều 9 và Điều 10", "khoản 1 Điều 9; điểm a khoản 2 Điều 9; Điều 10"),
        ("khoản 2, Điều 5", "khoản 2 Điều 5"),
        ("các điều 223 và 234 Mục 5 Chương XIV", "Điều 223; Điều 234"),
        ("Mục 2 Chương 3", "Mục 2 Chương III"),
        ("dieu 5 khoan 2", "khoản 2 Điều 5"),
        ("Điều 5, 30 ngày sau", "Điều 5"),
        ("tài khoản 123 và thời điểm 01 tháng", ""),
    ],
)
def test_lists_and_ranges_of_provisions_are_expanded(phrase, provisions):
    assert "; ".join(map(str, cited_in(phrase))) == provisions


@pytest.mark.parametrize(
    ("citation", "key"),
    [
        ("Nghị định 100/2019/ND-CP", "100/2019/NĐ-CP"),
        ("Nghị định số 9 / 2020 / NÐ - СР", "09/2020/NĐ-CP"),
        ("NĐ 100/2019", "100/2019/NĐ-CP"),
        ("Thông tư số 09/2020/TT/BLDTBXH", "09/2020/TT-BLĐTBXH"),
        ("Thông tư số 12/2020/TT-BTC - Hướng dẫn về phí", "12/2020/TT-BTC"),
        ("Nghị quyết số 66.13/2026/NQ-CP", "66.13/2026/NQ-CP"),
        ("Nghị quyết số 43/2013/QH13", "43/2013/NQ-QH13"),
        ("Luật Đầu tư số 67/2014/QH14", "67/2014/QH13"),
        ("Quyết định số 1049/QĐ-TTg ngày 26 tháng 6 năm 2014", "1049/QĐ-TTg@2014"),
        ("Quyết định số 1049/QĐ-TTg", None),
        ("Nghị quyết số 18/2025/NQ-HĐND", None),
        ("Nghị quyết số 18/2025/NQ-HĐND của Hội đồng nhân dân tỉnh Cà Mau", "18/2025/NQ-HĐND@ca-mau"),
        ("Chỉ thị số 16/CT-TTg ngày 31/3/2020", "16/CT-TTg@2020"),
        ("Luật Đất đai năm 2013", "luat-dat-dai@2013"),
        ("BLDS 2015", "luat-dan-su@2015"),
        ("Luật Đất đai", None),
    ],
)
def test_a_citation_has_one_key_however_it_is_typed(citation, key):
    assert targets(f"Việc này thực hiện theo {citation}.") == [(key,)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Theo các Nghị định số 52/1999/NĐ-CP, số 12/2000/NĐ-CP.", [("52/1999/NĐ-CP",), ("12/2000/NĐ-CP",)]),
        (
            "Theo Nghị định số 136/2020/NĐ-CP. Mẫu theo Điều 4 Nghị định 136.",
            [("136/2020/NĐ-CP",), ("136/2020/NĐ-CP", "Điều 4")],
        ),
        (
            "Theo Luật Đất đai số 45/2013/QH13. Giá theo Điều 4 của Luật Đất đai.",
            [("45/2013/QH13",), ("45/2013/QH13", "Điều 4")],
        ),
        (
            "Theo Luật Thuế giá trị gia tăng số 13/2008/QH12 (sau đây gọi là LTGTGT). Xem Điều 5 LTGTGT.",
            [("13/2008/QH12",), ("13/2008/QH12", "Điều 5")],
        ),
        (
            "Theo Thông tư số 01/2020/TT-BTC. Xem Điều 3 của Thông tư nêu trên.",
            [("01/2020/TT-BTC",), ("01/2020/TT-BTC", "Điều 3")],
        ),
        ("Xem khoản 2 Điều này và Điều 2 của Nghị định này.", [("950/2024/NĐ-CP", "khoản 2 Điều 1", "Điều 2")]),
        ("Theo hợp đồng số 12/2020/HĐLĐ và tốc độ 50 km/h.", []),
    ],
)
def test_short_forms_aliases_and_internal_references_resolve(text, expected):
    assert targets(text) == expected


A, B, LAW = "Nghị định số 11/2015/NĐ-CP", "Nghị định số 22/2018/NĐ-CP", "Luật Đo lường số 04/2011/QH13"


@pytest.mark.parametrize(
    ("wording", "expected"),
    [
        (f"{A} hết hiệu lực kể từ ngày Nghị định này có hiệu lực.", ["ends 11/2015/NĐ-CP"]),
        (f"Nghị định này thay thế {A} và {B}.", ["ends 11/2015/NĐ-CP", "ends 22/2018/NĐ-CP"]),
        (f"Bãi bỏ {A} và các quy định trước đây trái với Nghị định này.", ["ends 11/2015/NĐ-CP"]),
        (f"Thay thế {A} về thành lập quỹ.", ["ends 11/2015/NĐ-CP"]),
        (
            f"Các văn bản sau đây hết hiệu lực:\na) {A};\nb) Điều 3 của {B}.",
            ["ends 11/2015/NĐ-CP", "ends 22/2018/NĐ-CP Điều 3"],
        ),
        (f"{A} đã được sửa đổi, bổ sung theo {B} hết hiệu lực.", ["ends 11/2015/NĐ-CP"]),
        (f"{A} hướng dẫn {LAW} hết hiệu lực.", ["ends 11/2015/NĐ-CP"]),
        (f"Bãi bỏ {B} sửa đổi, bổ sung một số điều của {A}.", ["ends 22/2018/NĐ-CP"]),
        (f"Bãi bỏ Điều 3 của {B} sửa đổi Nghị định số 05/2012/NĐ-CP và {A}.", ["ends 22/2018/NĐ-CP Điều 3"]),
        (
            f"Bãi bỏ Điều 3 của {B} sửa đổi Nghị định số 05/2012/NĐ-CP; {A}.",
            ["ends 22/2018/NĐ-CP Điều 3", "ends? 11/2015/NĐ-CP"],
        ),
        (f"Bãi bỏ khoản 2 và 6 Điều 11 của {A}.", ["ends 11/2015/NĐ-CP khoản 2 Điều 11 khoản 6 Điều 11"]),
        (f"Các quy định về lệ phí tại {A} hết hiệu lực.", ["ends some 11/2015/NĐ-CP"]),
        (f"Bãi bỏ Điều 5 của Quy chế ban hành kèm theo {A}.", ["ends some 11/2015/NĐ-CP"]),
        (f"{A} hết hiệu lực, trừ Điều 96 của Nghị định này.", ["ends 11/2015/NĐ-CP"]),
        (f"{A} hết hiệu lực, trừ Điều 75 của {A}.", ["ends 11/2015/NĐ-CP", "continues 11/2015/NĐ-CP Điều 75"]),
        (
            f"{A} hết hiệu lực, trừ các quy định sau đây:\na) Điều 4 của {A}.",
            ["ends 11/2015/NĐ-CP", "continues some 11/2015/NĐ-CP", "continues 11/2015/NĐ-CP Điều 4"],
        ),
        (f"Bãi bỏ cụm từ “theo {B}” tại Điều 5 của {A}.", ["amends some 11/2015/NĐ-CP Điều 5"]),
        (f"Thay thế cụm từ “xã” bằng cụm từ “phường” tại Điều 5 của {A}.", ["amends some 11/2015/NĐ-CP Điều 5"]),
        (
            f"Bổ sung khoản 3 vào sau khoản 2 Điều 7 của {A} như sau:\n“3. Mới.”",
            ["inserts 11/2015/NĐ-CP khoản 3 Điều 7"],
        ),
        (f"Ngưng hiệu lực Điều 8 của {A} đến hết ngày 31/12/2025.", ["suspends 11/2015/NĐ-CP Điều 8"]),
        (f"Đính chính khoản 1 Điều 2 của {A}.", ["corrects 11/2015/NĐ-CP khoản 1 Điều 2"]),
        ("Những quy định trước đây trái với Nghị định này đều bãi bỏ.", []),
        (f"Hồ sơ đã nộp theo {A} được tiếp tục giải quyết.", []),
    ],
)
def test_the_wording_decides_the_effect(wording, expected):
    assert effects(f"Điều khoản thi hành\n1. {wording}") == expected


@pytest.mark.parametrize(
    "wording",
    [
        f"Bãi bỏ các quy định trái với {A}.",
        f"Giấy phép đã cấp theo {A} hết hiệu lực sau 12 tháng.",
        f"Khoản 9 Điều 1 của Nghị định này có hiệu lực từ ngày {A} hết hiệu lực.",
        f"Trường hợp {A} hết hiệu lực thì áp dụng văn bản mới.",
        f"Căn cứ {B} bãi bỏ {A}.",
    ],
)
def test_an_ending_is_not_read_into_other_wording(wording):
    assert not [effect for effect in effects(f"Điều khoản thi hành\n{wording}") if effect.startswith("ends ")]


def test_the_target_may_be_named_only_in_a_heading_or_the_title():
    items = "1. Sửa đổi, bổ sung Điều 5 như sau:\na) Bãi bỏ khoản 2;\n2. Bãi bỏ Điều 9."
    ended = ["ends 11/2015/NĐ-CP khoản 2 Điều 5", "ends 11/2015/NĐ-CP Điều 9"]
    assert effects(f"Sửa đổi, bổ sung một số điều của {A}\n{items}")[-2:] == ended
    assert effects(f"Nội dung\n{items}", title=f"Sửa đổi, bổ sung một số điều của {A}")[-2:] == ended


@pytest.mark.parametrize(
    ("wording", "effective"),
    [
        ("thi hành từ ngày 01 tháng 7 năm 2024", date(2024, 7, 1)),
        ("kể từ ngày ký ban hành", date(2024, 6, 10)),
        ("sau 45 ngày kể từ ngày ký", date(2024, 7, 25)),
        ("từ ngày được thông qua", date(2024, 6, 10)),
        ("sau 15 ngày kể từ ngày đăng Công báo", None),
        ("từ ngày 31/02/2025", None),
    ],
)
def test_effective_dates(wording, effective):
    assert glossator.analyze(instrument("950/2024/NĐ-CP", "10/6/2024", starts=wording)).identity.effective == effective


def test_identity():
    text = instrument("18/2025/NQ-HĐND", "5/3/2025", title="Về mức thu phí", issuer="HỘI ĐỒNG NHÂN DÂN\nTỈNH CÀ MAU")
    own = glossator.analyze(text).identity
    assert (own.type, own.title, own.issuer) == (
        "resolution",
        "Nghị quyết Về mức thu phí",
        "HỘI ĐỒNG NHÂN DÂN TỈNH CÀ MAU",
    )
    assert (own.key, own.issued, own.enacted) == ("18/2025/NQ-HĐND@ca-mau", date(2025, 3, 5), True)


def test_a_repealing_act_without_a_number_does_not_take_its_targets():
    own = glossator.analyze(f"NGHỊ ĐỊNH\nBãi bỏ {A} ngày 01/02/2015\nĐiều 1. Bãi bỏ {A}.").identity
    assert (own.number, own.issued, own.enacted) == (None, None, False)


def test_quoted_text_cross_references_and_annexes_are_not_the_outline():
    body = (
        f"Sửa đổi {A}\n1. Sửa đổi Điều 5 như sau:\n“Điều 5. Hồ sơ\n1. Đơn.\n2. Ảnh.”\n2. Bãi bỏ Điều 6.\n"
        f"Điều 7 của Nghị định đó vẫn giữ nguyên."
    )
    text = instrument("950/2024/NĐ-CP", "10/6/2024", body) + "Nơi nhận:\nPHỤ LỤC I\nĐiều 1. Mẫu"
    citations = [division.citation for division in glossator.analyze(text).outline]
    assert citations == ["Điều 1", "khoản 1 Điều 1", "khoản 2 Điều 1", "Điều 2", "Phụ lục I", "Điều 1 Phụ lục I"]


def test_the_label_of_the_next_paragraph_is_no_number():
    document = analyze("Biểu mẫu kèm theo Thông tư\n1. Phiếu rà soát (Mẫu số 01);\n2. Phiếu kiểm tra.")
    assert [r.text for r in document.references if "\n" in r.text] == []


def test_a_defined_term_of_several_words_names_its_law_in_full():
    text = "Căn cứ Luật Đò ngang số 20/2019/QH14 (sau đây gọi là Luật ĐN);\nPhí được thu theo Điều 5 của Luật ĐN."
    last = glossator.analyze(text).references[-1]
    assert (last.text, last.targets[0].key, last.targets[0].provisions) == ("Luật ĐN", "20/2019/QH14", ("Điều 5",))


@pytest.mark.parametrize(
    "title",
    [
        "CỦA QUỐC HỘI NƯỚC CỘNG HÒA XÃ HỘI CHỦ NGHĨA VIỆT NAM SỐ 20/2019/QH14 VỀ ĐÒ NGANG",
        "ĐÒ NGANG\nCỦA QUỐC HỘI KHÓA XIV, KỲ HỌP THỨ 7",
    ],
)
def test_the_assemblys_credit_is_no_part_of_a_laws_name(title):
    law = instrument("20/2019/QH14", "1/6/2019", "Phạm vi", title=title, issuer="QUỐC HỘI")
    assert glossator.analyze(law).identity.name == "Luật ĐÒ NGANG"


def test_forms_may_be_inserted_into_an_annex_without_a_number():
    forms = "Bổ sung mẫu 3 ban hành kèm theo Nghị định này vào Phụ lục ban hành kèm theo Nghị định số 25/2013/NĐ-CP."
    effects = analyze(f"Sửa đổi\n{forms}").effects
    assert [(one.action, one.partial) for one in effects if one.target.key == "25/2013/NĐ-CP"] == [("inserts", True)]


def test_a_type_word_alone_is_no_defined_term():
    text = "“Nghị định” là Nghị định số 11/2015/NĐ-CP.\nViệc soạn thảo Nghị định do Bộ chủ trì."
    assert [one.text for one in glossator.analyze(text).references] == ["Nghị định số 11/2015/NĐ-CP"]
