"""Texts that lost their letters, and forms that are mostly blanks."""

import pytest
from builders import DECREE, JUDGMENT
from test_properties import in_1258

import glossator
from glossator import Failure
from glossator.readers import Reader, read_text

CITATION = "Căn cứ Nghị định số 901/2021/NĐ-CP ngày 10 tháng 3 năm 2021 của Chính phủ;\n"
QUOTING = JUDGMENT + "\nThe Court’s view – “plain – was the ‘only’ one. "
DAMAGED = {
    "ANSI": DECREE.encode("cp1252", "replace"),
    "ASCII": DECREE.encode("ascii", "replace"),
    "Windows-1258 without its tones": DECREE.encode("cp1258", "replace"),
    "replacement characters": in_1258(DECREE).decode(errors="replace").encode(),
    "UTF-8 opened as Windows-1252": DECREE.encode().decode("cp1252", "replace").encode(),
    "UTF-8 opened as Latin-1": DECREE.encode().decode("latin_1").encode(),
    "UTF-8 opened on a Mac": DECREE.encode().decode("mac_roman").encode(),
    "Windows-1258 opened as Windows-1252": in_1258(DECREE).decode("cp1252").encode(),
    "one pasted line": DECREE.encode() + CITATION.encode("ascii", "replace"),
    "a page": f"<p>{CITATION}</p>".encode("cp1252", "replace"),
    "UTF-8 and one other byte": (CITATION.encode() + b"\xe0 ").ljust(200),
    "UTF-8 after UTF-16": DECREE.encode("utf-16") + CITATION.encode().ljust(200),
    "Windows-1258 after UTF-16": "Hà Nội, ngày 10".encode("utf-16") + in_1258(DECREE).ljust(9_999),
    "English in two encodings": QUOTING.encode() + "“so”".encode("cp1252"),
}


@pytest.mark.parametrize("damage", DAMAGED)
def test_lost_letters_are_named_as_the_cause(damage):
    (result,) = glossator.Analyzer("vn").stream_bytes("file", DAMAGED[damage])
    assert isinstance(result, Failure)
    assert "its letters were lost in saving" in str(result)


def test_check_does_not_pass_on_lost_letters(run):
    done = run("check", "-", stdin=CITATION.encode("cp1252", "replace"))
    assert (done.returncode, done.stdout) == (1, "")
    assert 'as in "C?n c? Ngh? ??nh' in done.stderr


@pytest.mark.parametrize(
    "text",
    [
        "Ai chịu trách nhiệm?Điều 5 có hiệu lực không?Luật nào áp dụng?",
        "Xem https://example.invalid/?c=a&l?c của Bộ.",
        "The appellant?s case isn?t that he?d paid.",
        "甲方同意根据本合同的条款和条件将上述场地出租给乙方用于停放自行车并提供相关服务",
    ],
)
def test_sound_text_with_question_marks_or_in_another_script_is_read(text):
    assert read_text(text).text == text


def test_windows_1258_is_not_taken_for_damage():
    (source,) = map(Reader().read, Reader().split_bytes("file", in_1258(CITATION)))
    assert source.text == CITATION.strip()


@pytest.mark.parametrize("blank", ["." * 100, "_" * 100, "…" * 60, ". " * 50, "1.000.000 " * 10])
def test_a_form_that_is_mostly_blanks_is_vietnamese(blank):
    form = "HỢP ĐỒNG THUÊ NHÀ\n" + f"Họ và tên: {blank}\n" * 60 + f"{CITATION}Điều 1. Giá thuê\nDo hai bên thỏa thuận."
    document = glossator.analyze(form)
    assert [reference.targets[0].number for reference in document.references] == ["901/2021/NĐ-CP"]
    assert [division.citation for division in document.outline] == ["Điều 1"]
