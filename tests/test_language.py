import pickle
import threading
from datetime import date

from glossator.errors import LibraryError, ReadError
from glossator.language import Message, Translator
from glossator.writers.wording import place_in

ENGLISH, VIETNAMESE = Translator("en"), Translator("vi")


def test_an_error_keeps_its_template_across_processes():
    error = LibraryError("{status} on {day}", status=Message("In force"), day=date(2024, 3, 1))
    for one in (error, pickle.loads(pickle.dumps(error))):
        assert (type(one), one.args) == (LibraryError, ("In force on 2024-03-01",))
        assert str(one) == ENGLISH.of(one) == "In force on 2024-03-01"
        assert VIETNAMESE.of(one) == VIETNAMESE("{status} on {day}", status=VIETNAMESE("In force"), day="01/03/2024")


def test_a_value_need_not_be_picklable():
    assert "lock" in str(pickle.loads(pickle.dumps(ReadError("{what}", what=threading.Lock()))))


def test_users_text_is_neither_a_template_nor_translated():
    for text in ("{", "{0} {name.__class__}", "{{x}}", "In force"):
        assert str(pickle.loads(pickle.dumps(ReadError(text)))) == text
        assert VIETNAMESE.of(ReadError("{cause}", cause=ReadError("{name}", name=text))) == text
        assert VIETNAMESE.of(Message.joined("; ", [text, text])) == f"{text}; {text}"


def test_counts_and_numbers_follow_the_language():
    counts = [ENGLISH.counted("{count} ferry", "{count:,} ferries", count) for count in (0, 1, 2000)]
    assert counts == ["0 ferries", "1 ferry", "2,000 ferries"]
    assert VIETNAMESE("{size:,} {year} {share:g}", size=20000, year=2024, share=0.5) == "20.000 2024 0,5"


def test_a_place_in_a_judgment_is_translated_and_one_in_a_law_is_not():
    places = ["para 14, p. 3", "before para 2", "note 4", "khoản 2 Điều 28", ""]
    assert [place_in(one, ENGLISH) for one in places] == places
    assert [place_in(one, VIETNAMESE) for one in places] == [
        "đoạn 14, tr. 3",
        "trước đoạn 2",
        "chú thích 4",
        *places[3:],
    ]
