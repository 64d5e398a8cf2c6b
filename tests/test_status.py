from datetime import date

import pytest
from builders import instrument

import glossator

OLD = instrument("11/2015/NĐ-CP", "1/2/2015", "Phạm vi\n1. Một.\n2. Hai.", "Hồ sơ")
A = "Nghị định số 11/2015/NĐ-CP"


def fill(library, *texts):
    for text in texts:
        library.add(glossator.analyze(text))
    return library


def later(wording, number="50/2020/NĐ-CP", **options):
    return instrument(number, "1/6/2020", f"Điều khoản thi hành\n{wording}", **options)


def status(library, query, on="2021-01-01"):
    return library.status(query, date.fromisoformat(on)).status


@pytest.mark.parametrize(
    ("query", "on", "expected"),
    [
        ("901/2021/NĐ-CP", "2021-04-30", "not_yet_in_force"),
        ("901/2021/nd-cp", "2021-05-01", "in_force"),
        ("nghi dinh 901", "2022-09-01", "partly_expired"),
        ("Nghị định số 901/2021", "2025-01-01", "expired"),
        ("khoản 2 Điều 2 Nghị định 901/2021/NĐ-CP", "2022-08-31", "in_force"),
        ("Nghị định 901/2021/NĐ-CP, Điều 2 khoản 2", "2022-09-01", "expired"),
        ("Điều 2 901/2021/NĐ-CP", "2023-01-01", "partly_expired"),
        ("Chương I 901/2021/NĐ-CP", "2023-01-01", "partly_expired"),
        ("Chương II 901/2021/NĐ-CP", "2023-01-01", "in_force"),
        ("Điều 3a 901/2021/NĐ-CP", "2022-01-01", "not_yet_in_force"),
        ("Điều 3a 901/2021/NĐ-CP", "2023-01-01", "in_force"),
        ("Điều 99 901/2021/NĐ-CP", "2023-01-01", "unknown"),
        ("khoản 2 901/2021/NĐ-CP", "2023-01-01", "unknown"),
        ("902/2021/TT-BGTVT", "2024-12-31", "in_force"),
        ("902/2021/TT-BGTVT", "2025-01-01", "unknown"),
        ("905/2019/QĐ-TTg", "2025-01-01", "partly_expired"),
        ("905/2019/QĐ-TTg", "2024-01-01", "unknown"),
        ("999/2021/NĐ-CP", "2025-01-01", "unknown"),
    ],
)
def test_the_examples(examples, query, on, expected):
    assert status(examples, query, on) == expected


def test_an_answer_carries_its_proof_and_its_limits(examples):
    answer = examples.status("901/2021/NĐ-CP", date(2025, 1, 1))
    last = answer.history[-1]
    assert (last.action, last.by.key, last.acting_provision) == ("ends", "904/2024/NĐ-CP", "điểm a khoản 2 Điều 3")
    assert "hết hiệu lực" in last.quote and "901/2021/NĐ-CP" in last.quote
    assert [replacement.key for replacement in answer.replaced_by] == ["904/2024/NĐ-CP"]
    reason = examples.status("904/2024/NĐ-CP", date(2025, 1, 1)).reason
    assert "nothing in this library ends it" in reason and "2024-11-05" in reason


@pytest.mark.parametrize(
    "text",
    [
        later(f"Bãi bỏ {A}.").replace("NGHỊ ĐỊNH\n", "DỰ THẢO\nNGHỊ ĐỊNH\n"),
        later(f"Bãi bỏ {A}.").replace("Số: 50/", "Số: …/"),
        later(f"Bãi bỏ {A}.", "50/2020/TT-BTC"),
        later(f"Bãi bỏ {A}.", "50/2020/QĐ-ABC", issuer="CÔNG TY CỔ PHẦN ABC"),
        later(f"Bãi bỏ {A}.", "50/VBHN-BTC", kind="NGHỊ ĐỊNH"),
        f"Nghị định số 50/2020/NĐ-CP ngày 01/6/2020 có gì mới?\n{A} hết hiệu lực từ ngày 01/6/2020.",
    ],
    ids=["draft", "no number", "lower body", "company", "consolidated", "commentary"],
)
def test_only_an_enacted_instrument_of_enough_rank_ends_another(library, text):
    assert status(fill(library, OLD, text), A) == "in_force"


def test_an_exception_keeps_a_provision_alive_until_its_date(library):
    fill(library, OLD, later(f"{A} hết hiệu lực, trừ Điều 2 tiếp tục có hiệu lực đến hết ngày 31/12/2021."))
    assert [status(library, query) for query in (A, f"Điều 1 {A}", f"Điều 2 {A}")] == [
        "partly_expired",
        "expired",
        "in_force",
    ]
    assert status(library, f"Điều 2 {A}", "2022-01-01") == status(library, A, "2022-01-01") == "expired"


def test_a_suspension_starts_and_stops(library):
    fill(library, OLD, later(f"Ngưng hiệu lực {A} đến hết ngày 31/12/2021."))
    assert [status(library, A, on) for on in ("2020-05-31", "2021-12-31", "2022-01-01")] == [
        "in_force",
        "suspended",
        "in_force",
    ]


def test_a_temporary_document_ends_itself(library):
    fill(library, instrument("11/2015/NĐ-CP", "1/2/2015", starts="từ ngày 01/3/2015 đến hết ngày 31/12/2016"))
    assert [status(library, A, on) for on in ("2016-12-31", "2017-01-01")] == ["in_force", "expired"]


def test_a_date_that_no_text_gives_stays_unknown_until_a_user_gives_it(library):
    fill(library, OLD, later(f"Bãi bỏ {A}.", starts="sau 15 ngày kể từ ngày đăng Công báo"))
    assert [status(library, A, "2020-05-31"), status(library, A), status(library, "50/2020/NĐ-CP")] == [
        "in_force",
        "unknown",
        "unknown",
    ]
    library.add_event("50/2020/NĐ-CP", "starts", date(2020, 7, 1))
    assert [status(library, A, "2020-06-30"), status(library, A, "2020-07-01")] == ["in_force", "expired"]


def test_an_ending_moves_with_the_start_that_a_later_law_rewrites(library):
    new = later(f"{A} hết hiệu lực kể từ ngày Nghị định này có hiệu lực.", starts="từ ngày 01/01/2022")
    rewrite = "Sửa đổi Điều 2 của Nghị định số 50/2020/NĐ-CP như sau:\n“Nghị định này có hiệu lực từ ngày 01/01/2021.”"
    assert status(fill(library, OLD, new), A) == "in_force"
    fill(library, instrument("70/2020/NĐ-CP", "1/9/2020", f"Sửa đổi\n{rewrite}"))
    assert [status(library, A), status(library, "50/2020/NĐ-CP"), status(library, "70/2020/NĐ-CP", "2020-09-01")] == [
        "expired",
        "in_force",
        "in_force",
    ]


def test_an_ending_starts_with_its_own_provision(library):
    fill(library, OLD, later(f"Bãi bỏ {A}.", starts="từ ngày 01/01/2022, trừ Điều 1 có hiệu lực từ ngày 01/01/2021"))
    assert [status(library, A), status(library, "50/2020/NĐ-CP"), status(library, "Điều 1 50/2020/NĐ-CP")] == [
        "expired",
        "not_yet_in_force",
        "in_force",
    ]


def test_a_doubtful_event_waits_for_a_user_whose_word_outlasts_the_file(library):
    doubtful = glossator.analyze(later(f"{A} hết liệu lực thi hành kể từ ngày Nghị định này có hiệu lực."))
    fill(library, OLD).add(doubtful)
    event = library.status(A).history[-1]
    assert (status(library, A), event.standing) == ("unknown", "possible")
    library.reject(A, event.id)
    assert status(library, A) == "in_force"
    library.confirm(A, event.id, note="a misprint")
    library.remove("50/2020/NĐ-CP")
    library.add(doubtful)
    assert (status(library, A), library.status(A).history[-1].note) == ("expired", "a misprint")
    library.undo(event.id)
    assert status(library, A) == "unknown"


def law(number, issued, *articles):
    return instrument(number, issued, *articles, title="ĐO ĐẠC", issuer="QUỐC HỘI")


def test_a_name_that_fits_several_laws_lists_them(library):
    fill(
        library,
        law("10/2009/QH12", "1/6/2009"),
        law("20/2019/QH14", "1/6/2019", "Thi hành\nLuật Đo đạc năm 2009 hết hiệu lực."),
    )
    answer = library.status("luat do dac")
    assert (answer.status, [candidate.key for candidate in answer.candidates]) == (
        "unknown",
        ["10/2009/QH12", "20/2019/QH14"],
    )
    assert [status(library, "luat do dac 2009"), status(library, "Luật Đo đạc năm 2019")] == ["expired", "in_force"]


def test_a_resolution_and_a_law_with_one_number_are_two_documents(library):
    fill(
        library,
        law("10/2009/QH12", "1/6/2009"),
        law("20/2019/QH14", "1/6/2019", "Thi hành\nNghị quyết số 10/2009/QH12 hết hiệu lực."),
    )
    assert [status(library, "Luật 10/2009/QH12"), status(library, "Nghị quyết 10/2009/QH12")] == ["in_force", "expired"]


def test_a_province_ends_its_own_resolution_and_not_anothers_with_that_number(library):
    def local(province, number, issued, *articles):
        return instrument(number, issued, *articles, issuer=f"HỘI ĐỒNG NHÂN DÂN TỈNH {province}")

    fill(library, local("CÀ MAU", "18/2015/NQ-HĐND", "1/7/2015"), local("LÀO CAI", "18/2015/NQ-HĐND", "9/7/2015"))
    fill(library, local("CÀ MAU", "05/2020/NQ-HĐND", "1/7/2020", "Thi hành\nBãi bỏ Nghị quyết số 18/2015/NQ-HĐND."))
    queries = ("18/2015/NQ-HĐND", "18/2015/NQ-HĐND tỉnh Cà Mau", "18/2015/nq-hdnd lao cai")
    assert [status(library, query) for query in queries] == ["unknown", "expired", "in_force"]


@pytest.mark.parametrize(
    ("citation", "on", "code"),
    [
        ("Nghị định số 901/2021/NĐ-CP", "2025-01-01", 1),
        ("khoản 2 Điều 2 Nghị định số 901/2021/NĐ-CP", "2023-01-01", 1),
        ("khoản 1 Điều 2 Nghị định số 901/2021/NĐ-CP", "2023-01-01", 0),
        ("Nghị định số 901/2021/NĐ-CP", "2023-01-01", 0),
        ("Nghị định số 904/2024/NĐ-CP", "2024-12-01", 3),
        ("Nghị định số 904/2024/NĐ-CP và Luật Nhà ở", "2025-01-01", 3),
        ("Quyết định số 905/2019/QĐ-TTg", "2025-01-01", 3),
        ("văn bản 77/2020/TT-BTC", "2025-01-01", 3),
    ],
)
def test_check_exits_by_the_worst_citation(examples, run, citation, on, code):
    contract = f"HỢP ĐỒNG\nĐiều 1. Các bên thực hiện theo {citation}.".encode()
    assert run("check", "-", "--on", on, "--library", examples.path, stdin=contract).returncode == code


def test_a_case_has_its_treatment_and_no_status(examples):
    for query in ("(2004) 21 S.C.C. 901", "harbour warehousing v eastern traders"):
        answer = examples.status(query)
        assert answer.status == "unknown" and "does not say whether it is good law" in answer.reason
        assert [edge.relation for edge in answer.treatment] == ["not_relied_on"]


B = "Nghị định số 12/2016/NĐ-CP"
OTHER = instrument("12/2016/NĐ-CP", "1/2/2016", "Phạm vi")


@pytest.mark.parametrize(
    ("wording", "expected"),
    [
        (f"Các Nghị định của Chính phủ và các điều khoản sau đây hết hiệu lực:\na) {A};", {A: "expired"}),
        (f"Những quy định tại {A} trái với Nghị định này đều bị bãi bỏ.", {A: "partly_expired"}),
        (f"Bãi bỏ các quy định của {A} liên quan đến lệ phí.", {A: "partly_expired"}),
        (f"Bãi bỏ {A} trên địa bàn tỉnh Hà Nam.", {A: "partly_expired"}),
        (f"Bãi bỏ {A} và các quy định khác trái với Nghị định này.", {A: "expired"}),
        (f"Bãi bỏ {A}; {B} tiếp tục có hiệu lực.", {A: "expired", B: "in_force"}),
        (f"Bãi bỏ {A}; {B} tiếp tục được áp dụng.", {A: "expired", B: "in_force"}),
        (
            f"{A} hết hiệu lực, riêng Điều 2 tiếp tục có hiệu lực.",
            {f"Điều 1 {A}": "expired", f"Điều 2 {A}": "in_force"},
        ),
        (f"Bãi bỏ {A}. Riêng Điều 2 vẫn còn hiệu lực.", {f"Điều 1 {A}": "expired", f"Điều 2 {A}": "in_force"}),
        (f"Bãi bỏ {A}, riêng Điều 2 hết hiệu lực từ ngày 02/01/2021.", {f"Điều 2 {A}": "in_force"}),
        (f"Bãi bỏ {A}, riêng Điều 2 hết hiệu lực từ ngày 01/01/2021.", {f"Điều 2 {A}": "expired"}),
        (f"Trừ Điều 2, {A} hết hiệu lực.", {f"Điều 1 {A}": "expired", f"Điều 2 {A}": "in_force"}),
        (f"Các văn bản sau hết hiệu lực:\na) {A};\nb) {B} kể từ ngày 01/01/2026.", {A: "expired", B: "in_force"}),
        (f"Bãi bỏ {A} từ ngày 01/7/2020; {B} từ ngày 01/01/2026.", {A: "expired", B: "in_force"}),
        (f"{A} và {B} hết hiệu lực lần lượt từ ngày 01/7/2020 và ngày 01/01/2026.", {B: "unknown"}),
        (f"Bãi bỏ khoản 2 các Điều 2 và 1 {A}.", {f"khoản 1 Điều 1 {A}": "in_force", f"khoản 2 Điều 1 {A}": "expired"}),
        (f"Tạm dừng thực hiện {A} cho đến khi có quy định mới.", {A: "suspended"}),
        (f"Tạm dừng thực hiện các dự án được duyệt theo {A}.", {A: "in_force"}),
        (f"Ngưng hiệu lực {A} trong thời hạn 07 tháng.", {A: "in_force"}),
        (f"Ngưng hiệu lực {A} trong thời hạn 08 tháng.", {A: "suspended"}),
        ("Điều 1 Nghị định này có hiệu lực đến hết ngày 31/12/2020.", {"Điều 1 50/2020/NĐ-CP": "expired"}),
        (f"Nghị định này không thay thế {A}.", {A: "in_force"}),
        (f"{A} tiếp tục được áp dụng cho đến khi có văn bản thay thế.", {A: "in_force"}),
    ],
)
def test_how_far_a_clause_reaches(library, wording, expected):
    fill(library, OLD, OTHER, later(wording))
    assert {query: status(library, query) for query in expected} == expected


def test_a_later_document_lifts_a_suspension_or_postpones_a_start(library):
    lifting = (
        f"Thi hành\n1. {A} tiếp tục có hiệu lực từ ngày 01/11/2020.\n"
        f"2. Nghị định số 51/2020/NĐ-CP có hiệu lực từ ngày 01/01/2026."
    )
    repealing = later(f"Bãi bỏ {B}.", "51/2020/NĐ-CP", starts="từ ngày 01/12/2020")
    fill(
        library, OLD, OTHER, later(f"Ngưng hiệu lực {A}."), repealing, instrument("60/2020/NĐ-CP", "1/10/2020", lifting)
    )
    assert [status(library, A, "2020-10-31"), status(library, A)] == ["suspended", "in_force"]
    assert [status(library, "51/2020/NĐ-CP"), status(library, B)] == ["not_yet_in_force", "in_force"]


@pytest.mark.parametrize(
    ("citation", "verdict"),
    [
        (f"Điều 2 (Hồ sơ) của {A}", "dead"),
        (f"Điều 2(1) {A}", "dead"),
        (f"Đ.2 {A}", "dead"),
        (f"Điều 2, như hai bên đã biết, của {A}", "unsettled"),
        (f"Điều 1, như hai bên đã biết, của {A}", "ok"),
        (f"Điều 1 {A} và Nghị định 38 của Chính phủ", "unsettled"),
        (f"Điều 1 {A} và LĐĐ 2013", "dead"),
        (f"Điều 1 {A} và LXYZ 2013", "unsettled"),
    ],
)
def test_check_passes_over_no_citation(library, citation, verdict):
    fill(library, OLD, later(f"Bãi bỏ Điều 2 {A}."))
    assert library.check(glossator.analyze(f"Hợp đồng được lập theo {citation}.")).verdict == verdict


def test_an_answer_and_an_edge_tell_of_later_and_rejected_endings(library):
    fill(library, OLD, later(f"Bãi bỏ {A}."))
    answer = library.status(A, date(2016, 1, 1))
    assert answer.status == "in_force" and "Ends later" in answer.reason
    library.reject(A, answer.history[-1].id)
    assert [edge.standing for edge in library.show(A).incoming] == ["rejected"]


def test_impossible_requests_are_refused(library):
    fill(library, OLD)
    with pytest.raises(glossator.LibraryError, match="only a whole document"):
        library.remove(f"Điều 2 {A}")
    with pytest.raises(glossator.LibraryError, match="not issued until"):
        library.add_event(A, "ends", date(2010, 1, 1))
    with pytest.raises(glossator.LibraryError, match="no type is called"):
        library.search(type="nonsense")
    assert len(library.search(type="nghị định")) == len(library.find("nghị định 11 năm 2015")) == 1
