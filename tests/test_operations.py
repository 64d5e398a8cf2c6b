"""Each kind of operation, from the grammar alone."""

from datetime import date

import pytest
from ferries import CITED, KEY, amending, law, other, read

from glossator import Document


def shown(source):
    """All but its own start, each as its kind, its provisions and what else it has."""
    document, lines = read(source), []
    for operation in document.to_dict()["operations"]:
        if operation["kind"] != "commence":
            assert operation["target"]["key"] == KEY
            wording = document.text[slice(*operation["wording"])].strip("“”.; ") if operation.get("wording") else None
            details = [operation.get(key) for key in ("part", "old", "new", "side", "beside", "until")]
            fields = [operation["kind"], ", ".join(operation["target"]["provisions"]), *details, wording]
            lines.append(" | ".join(filter(None, fields)))
    return lines


@pytest.mark.parametrize(
    ("instruction", "expected"),
    [
        ("Sửa đổi, bổ sung khoản 1 Điều 2 như sau:\n“1. Mới.”.", ["replace_provision | khoản 1 Điều 2 | 1. Mới"]),
        ("Khoản 1 Điều 2 được sửa đổi như sau:\n“1. Mới.”", ["replace_provision | khoản 1 Điều 2 | 1. Mới"]),
        ('Sửa đổi khoản 1 Điều 2 như sau: "1. Mới."', ['replace_provision | khoản 1 Điều 2 | "1. Mới."']),
        (
            "Sửa đổi khoản 1 và khoản 3 Điều 2 như sau:\n“1. Một.\n3. Ba.”.",
            ["replace_provision | khoản 1 Điều 2 | 1. Một", "replace_provision | khoản 3 Điều 2 | 3. Ba"],
        ),
        (
            "Sửa đổi, bổ sung khoản 1 và bổ sung khoản 4 vào sau khoản 3 Điều 2 như sau:\n“1. Một.\n4. Bốn.”.",
            [
                "replace_provision | khoản 1 Điều 2 | 1. Một",
                "insert_provision | khoản 4 Điều 2 | after | khoản 3 Điều 2 | 4. Bốn",
            ],
        ),
        (
            "Sửa đổi một số điểm của Điều 2 như sau:\na) Bổ sung điểm c vào sau điểm b khoản 2 như sau:\n“c) Ba.”.",
            ["insert_provision | điểm c khoản 2 Điều 2 | after | điểm b khoản 2 Điều 2 | c) Ba"],
        ),
        (
            "Sửa đổi, bãi bỏ một số điểm, khoản của Điều 2 như sau:\na) Bãi bỏ điểm a khoản 2 Điều này.",
            ["repeal | điểm a khoản 2 Điều 2"],
        ),
        ("Tại Điều 2, bãi bỏ khoản 1.", ["repeal | khoản 1 Điều 2"]),
        ("Bãi bỏ Mục 2, Chương II.", ["repeal | Mục 2 Chương II"]),
        ("Điều 2 về bến, được bổ sung khoản 4 mới như sau:\n“4. Bốn.”", ["insert_provision | khoản 4 Điều 2 | 4. Bốn"]),
        ("Bổ sung một khoản vào cuối Điều 2 như sau:\n“4. Bốn.”", ["insert_provision | khoản 4 Điều 2 | 4. Bốn"]),
        (
            "Điều 3 được sửa đổi thành các điều 3 và 3a như sau:\n“Điều 3. Một\nĐiều 3a. Hai”",
            ["replace_provision | Điều 3 | Điều 3. Một", "insert_provision | Điều 3a | Điều 3a. Hai"],
        ),
        (
            "Sửa đổi khoản 3 Điều 2 được bổ sung bởi khoản 1 Điều 1 Luật số 905/2021/QH15 như sau:\n“3. Mới.”",
            ["replace_provision | khoản 3 Điều 2 | 3. Mới"],
        ),
        (
            "Sửa đổi khoản 1 Điều 2 như sau: “1. Mới.” và bãi bỏ Điều 3.",
            ["replace_provision | khoản 1 Điều 2 | 1. Mới", "repeal | Điều 3"],
        ),
        (
            "Sửa đổi Điều 3 như sau:\n“Điều 3. Vé\nMua “vé”, bỏ vào hộp.”; sửa đổi khoản 1 Điều 2 như sau: “1. Mới.”",
            [
                "replace_provision | Điều 3 | Điều 3. Vé\nMua “vé”, bỏ vào hộp",
                "replace_provision | khoản 1 Điều 2 | 1. Mới",
            ],
        ),
        (
            "Sửa đổi điểm a và điểm b khoản 2 Điều 2 như sau:\na) Điểm a:\n“a) Một;”\nb) Điểm b:\n“b) Hai.”",
            [
                "replace_provision | điểm a khoản 2 Điều 2 | a) Một",
                "replace_provision | điểm b khoản 2 Điều 2 | b) Hai",
            ],
        ),
        (
            "Sửa đổi điểm a khoản 2 Điều 2 như sau:\n“a) Giữ nguyên giá vé;”",
            ["replace_provision | điểm a khoản 2 Điều 2 | a) Giữ nguyên giá vé"],
        ),
        ("Xóa khoản 1 Điều 2.", ["repeal | khoản 1 Điều 2"]),
        ("Tại Điều 2, sửa đổi khoản 1 như sau:\n“1. Mới.”", ["replace_provision | khoản 1 Điều 2 | 1. Mới"]),
        ("Nội dung khoản 1 Điều 2 được viết lại như sau:\n“1. Mới.”", ["replace_provision | khoản 1 Điều 2 | 1. Mới"]),
        ("Bổ sung Điều 2 như sau:\n“4. Bốn.”", ["insert_provision | khoản 4 Điều 2 | 4. Bốn"]),
        ("Thêm khoản 4 vào Điều 2 như sau:\n“4. Bốn.”", ["insert_provision | khoản 4 Điều 2 | 4. Bốn"]),
        ("Sửa đổi tên Điều 4 thành “An toàn”.", ["change_heading | Điều 4 | heading | An toàn"]),
        ("Thay đổi cụm từ “nhà chờ” thành “nhà ga” trong toàn bộ Luật.", ["replace_words | nhà chờ | nhà ga"]),
        ("Bãi bỏ Mục 2 Chương II.", ["repeal | Mục 2 Chương II"]),
        (
            "Thay thế cụm từ “cấp huyện” bằng cụm từ “cấp xã” tại khoản 3 Điều 2 và Điều 3.",
            ["replace_words | khoản 3 Điều 2, Điều 3 | cấp huyện | cấp xã"],
        ),
        (
            "Bổ sung cụm từ “có mái” vào sau cụm từ “nhà chờ” tại khoản 1 Điều 2.",
            ["insert_words | khoản 1 Điều 2 | có mái | after | nhà chờ"],
        ),
        ("Bỏ cụm từ “và nhà chờ” tại khoản 1 Điều 2.", ["delete_words | khoản 1 Điều 2 | và nhà chờ"]),
        ("Bãi bỏ cụm từ “bãi bỏ Điều 3” tại Điều 4.", ["delete_words | Điều 4 | bãi bỏ Điều 3"]),
        (
            "Sửa đổi tên Điều 4 như sau:\n“Điều 4. An toàn”.",
            ["change_heading | Điều 4 | heading | Điều 4. An toàn"],
        ),
        (
            "Sửa đổi đoạn mở đầu khoản 2 Điều 2 như sau:\n“2. Chủ bến công khai:”.",
            ["replace_provision | khoản 2 Điều 2 | opening | 2. Chủ bến công khai:"],
        ),
    ],
)
def test_an_instruction_becomes_operations(instruction, expected):
    assert [line for line in shown(amending(instruction)) if line != "report"] == expected


@pytest.mark.parametrize(
    "instruction",
    [
        "Chuyển khoản 3 Điều 2 thành khoản 4.",
        "Bổ sung tên Mục 1 vào trước Điều 1 như sau:\n“Mục 1\nPHẠM VI”",
        "Sửa đổi Điều 2 theo hướng tăng thời hạn kiểm tra.",
        "Thay cụm từ “10 ngày” bằng cụm từ “05 ngày” tại Điều 2 đối với bến ở miền núi.",
        "Sửa đổi Điều 2 như sau:\n“Điều 2. Điều kiện của bến\n1. Mới.\n…”.",
        "Sửa đổi Điều 2 như sau:\n“Điều 2. Điều kiện của bến\n1. Mới.\n2. (giữ nguyên)”.",
        "Sửa đổi Điều 2 như sau:\n“1. Một.\n2. Hai.”\nCác khoản khác giữ nguyên.",
    ],
)
def test_what_is_not_understood_is_unparsed(instruction):
    assert {line.split(" | ")[0] for line in shown(amending(instruction))} == {"unparsed"}


@pytest.mark.parametrize(
    ("wording", "expected"),
    [
        (
            f"Trong {CITED}, cụm từ “cấp huyện” được thay bằng từ “xã”; từ “bến” được đổi thành “cảng”.",
            ["replace_words | cấp huyện | xã", "replace_words | bến | cảng"],
        ),
        (f"Tại Điều 3 của {CITED}, bỏ cụm từ “cấp huyện”.", ["delete_words | Điều 3 | cấp huyện"]),
        (f"Đổi các cụm từ “nhà chờ” tại {CITED} thành cụm từ “nhà ga”.", ["replace_words | nhà chờ | nhà ga"]),
        (f"Trong {CITED}, những chỗ ghi “cấp huyện” nay đổi là “cấp xã”.", ["unparsed"]),
        (f"Thời hạn quy định tại Điều 2 của {CITED} được điều chỉnh thành 20 ngày.", ["unparsed | Điều 2"]),
        (f"Sửa đổi thời hạn kiểm tra quy định tại Điều 2 của {CITED} như sau: 20 ngày.", ["unparsed | Điều 2"]),
        (f"Chuyển Điều 3 của {CITED} thành Điều 3a.", ["unparsed | Điều 3a, Điều 3"]),
        (f"Không áp dụng Điều 3 của {CITED} kể từ ngày 01/01/2025.", ["suspend | Điều 3"]),
        (f"Không áp dụng Điều 3 của {CITED} đối với đò chèo kể từ ngày 01/01/2025.", []),
        (f"Bổ sung hồ sơ theo Điều 3 của {CITED}.", []),
    ],
)
def test_a_change_is_not_missed_in_a_law_that_is_about_something_else(wording, expected):
    assert shown(other(f"Thi hành\n{wording}")) == expected


def test_an_article_that_is_only_rearranged_is_not_repealed():
    wording = f"Bãi bỏ khoản 1 và sắp xếp lại các khoản Điều 2 của {CITED}."
    endings = [effect for effect in read(other(wording)).effects if effect.action == "ends"]
    assert [(e.target.provisions, e.partial) for e in endings] == [(("khoản 1 Điều 2",), False), (("Điều 2",), True)]


def test_an_amending_chapters_transitional_article_changes_nothing():
    chapter = f"Chương I\nSỬA ĐỔI {CITED.upper()}\nĐiều 1. Bãi bỏ Điều 3\nĐiều 2. Điều khoản chuyển tiếp"
    source = law(
        body=f"{chapter}\nHồ sơ đã nộp được giải quyết theo {CITED}", number="920/2024/QH15", issued="1/6/2024"
    )
    assert shown(source) == ["repeal | Điều 3"]


def test_forms_in_a_title_are_not_taken_for_what_is_repealed():
    title = "về sổ lái đò và mẫu vé theo Nghị định số 7/2019/NĐ-CP hướng dẫn một số điều của Luật Đường sông"
    assert shown(other(f"Thi hành\nBãi bỏ Điều 3 của {CITED} {title}.")) == ["repeal | Điều 3"]


def test_a_chapter_that_amends_in_its_own_words_does_not_amend_all_that_it_cites():
    body = f"Chương I\nSỬA ĐỔI, BỔ SUNG QUY ĐỊNH VỀ PHÂN CẤP\nĐiều 1. Thẩm quyền\nCăn cứ {CITED}, tỉnh giao việc cho xã"
    assert shown(law(body=body, number="920/2024/QH15", issued="1/6/2024")) == []


def test_a_resolution_that_revised_the_constitution_did_not_amend_what_the_title_names():
    recital = "Việt Nam đã được sửa đổi, bổ sung một số điều theo Nghị quyết số 203/2025/QH15;"
    source = amending("Bãi bỏ Điều 3.", year=2025).replace("Việt Nam;", recital)
    assert [type(one).__name__ for one in read(source).operations if one.target.key == KEY] == ["Repeal"]


def test_new_text_that_the_instruction_does_not_name_is_not_passed_over():
    assert shown(amending("Sửa đổi khoản 1 Điều 2 như sau:\n“1. Một.\n2. Hai.”.")) == [
        "replace_provision | khoản 1 Điều 2 | 1. Một",
        "unparsed | Điều 2",
    ]


@pytest.mark.parametrize(
    ("wording", "expected"),
    [
        (f"{CITED} hết hiệu lực kể từ ngày Luật này có hiệu lực.", ["repeal"]),
        (f"Ngưng hiệu lực thi hành Điều 3 của {CITED} đến hết ngày 31/12/2025.", ["suspend | Điều 3 | 2025-12-31"]),
        (f"Điều 3 của {CITED} tiếp tục có hiệu lực đến hết ngày 31/12/2025.", ["continue | Điều 3 | 2025-12-31"]),
        (f"Lùi thời điểm có hiệu lực của {CITED} đến ngày 01 tháng 01 năm 2027.", ["postpone"]),
        (f"Việc mở bến theo {CITED} đã được sửa đổi, bổ sung theo Luật số 912/2022/QH15.", ["report"]),
        (f"Việc mở bến được thực hiện theo Điều 2 của {CITED}.", []),
    ],
)
def test_a_clause_on_time_becomes_an_operation(wording, expected):
    assert shown(other(f"Thi hành\n{wording}")) == expected


def test_effects_are_derived_from_operations_and_both_survive_json():
    document = read(
        amending("Bãi bỏ Điều 3.", "Bỏ từ “ngang” tại Điều 1.", "Bổ sung khoản 4 Điều 2 như sau:\n“4. Bốn.”")
    )
    assert [(e.action, e.target.provisions, e.partial, e.takes_effect) for e in document.effects] == [
        ("ends", ("Điều 3",), False, date(2023, 1, 1)),
        ("amends", ("Điều 1",), True, date(2023, 1, 1)),
        ("inserts", ("khoản 4 Điều 2",), False, date(2023, 1, 1)),
        ("starts", (), False, date(2023, 1, 1)),
    ]
    assert Document.from_dict(document.to_dict()) == document


def test_a_law_that_cites_itself_by_name_does_not_amend_itself():
    document = read(law(".\n2. Điều 4 của Luật Bến đò có hiệu lực thi hành từ ngày 01 tháng 01 năm 2022."))
    assert [(effect.action, effect.target.provisions) for effect in document.effects] == [
        ("starts", ()),
        ("starts", ("Điều 4",)),
    ]


def test_operations_survive_parquet(tmp_path):
    parquet = pytest.importorskip("pyarrow.parquet")
    from glossator.writers.parquet import write

    document = read(amending("Bãi bỏ Điều 3.", "Bỏ từ “ngang” tại Điều 1.", "Bổ sung khoản 4 Điều 2:\n“4. Bốn.”"))
    with (tmp_path / "out.parquet").open("wb") as file:
        write([document], file)
    (row,) = parquet.read_table(tmp_path / "out.parquet").to_pylist()
    assert Document.from_dict(row).operations == document.operations


@pytest.mark.parametrize("purpose", ["để thực thi phương án nêu tại khoản 9", "nhằm phù hợp với Điều 7"])
@pytest.mark.parametrize(
    ("instruction", "expected"),
    [
        ("Sửa đổi khoản 1 Điều 2 {} Nghị quyết số 60/NQ-CP:\n“1. Mới.”", ["unparsed | khoản 1 Điều 2"]),
        ("Bãi bỏ khoản 3 Điều 2 {} Nghị quyết số 60/NQ-CP.", ["repeal | khoản 3 Điều 2"]),
    ],
)
def test_what_a_change_is_made_for_is_not_what_it_changes(instruction, purpose, expected):
    assert shown(amending(instruction.format(purpose))) == expected


def test_a_repeal_with_a_purpose_and_no_clear_place_does_not_end_the_whole():
    document = read(amending("Bãi bỏ điểm 10.4 để thực thi khoản 9 Nghị quyết số 60/NQ-CP."))
    assert [(one.target.key, one.partial) for one in document.effects if one.action == "ends"] == [(KEY, True)]
