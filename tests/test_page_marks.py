"""Page marks, stamps and footnotes leave a judgment's sentences, and the court's own words and numbers stay."""

import textwrap

import pytest
from builders import pdf, pdf_lines, pdf_text, read

from glossator.readers import read_text

GOODS = ["grain", "cloth", "timber", "sugar", "paper", "cotton", "rubber", "coffee", "pepper"]
STAMP = "Digitally signed by Dr.\nMeera Pillai\nDate: 2024.03.18\n17:52:51 IST\nReason:\nSignature Not Verified"


def prose(page, clauses=14):
    """A page of one long sentence, whose lines no other page has."""
    return " ".join(
        f"the {GOODS[(page + i) % 9]} lay in the {GOODS[page % 9]} store with the {GOODS[page * i % 7]} for weeks and"
        for i in range(clauses)
    )


def wrapped(text):
    return textwrap.fill(text, 56)


def copied(*pages, between="\n\n"):
    """Each page is its words and its foot. The page's number is added."""
    return between.join(
        f"{wrapped(f'{prose(n)} {words}')}\n{foot}{n}" for n, (words, foot) in enumerate(pages, start=1)
    )


def words(text):
    return " ".join(text.split())


def notes(source):
    """Each with the word that calls it."""
    return [
        (note.anchor and source.text[: note.anchor].split()[-1], source.text[note.start : note.end])
        for note in source.footnotes
    ]


@pytest.mark.parametrize("between", ["\n", "\n\n", "\n\f"], ids=["no sign", "empty line", "form feed"])
@pytest.mark.parametrize(
    "mark",
    [
        "{}",
        "- {} -",
        "{} | P a g e",
        "Civil Appeal No. 901 of 2021      Page {} of 5",
        "{}|SLP (C) No. 9012 of 2020",
        "T.C. (Civil) No. 91 of 2021 Etc.  {}",
        "PART A\n{}",
    ],
)
def test_a_pages_mark_leaves_the_sentence(mark, between):
    text = between.join(f"{mark.format(n)}\n{wrapped(prose(n))}" for n in range(1, 6))
    assert read_text(text).text == " ".join(prose(n) for n in range(1, 6))


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_each_opinion_may_count_its_own_pages(between):
    pages = [f"{wrapped(prose(n))}\n{n % 4 + 1}" for n in range(8)]
    assert not any(map(str.isdigit, read_text(between.join(pages)).text))


def test_a_neutral_citation_may_stand_above_the_first_pages_mark():
    pages = [f"Page {n} of 3\n{wrapped(prose(n))}" for n in (1, 2, 3)]
    assert words(read_text("2024 INSC 900\n" + "\n\n".join(pages)).text).startswith("2024 INSC 900 the cloth")


def test_paragraph_numbers_that_keep_step_with_the_pages_stay():
    pages = [f"{n}.\nThen {wrapped(prose(n))} no more.\n(Emphasis supplied)\n- {n} -" for n in range(1, 6)]
    expected = [f"{n}. Then {prose(n)} no more. (Emphasis supplied)" for n in range(1, 6)]
    assert words(read_text("\n\n".join(pages)).text) == " ".join(expected)


def test_paragraph_numbers_without_a_stop_are_neither_pages_nor_notes():
    text = "\n".join(f"{n}\nThen {wrapped(prose(n))} no more." for n in range(1, 6))
    assert words(read_text(text).text) == words(text)


@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize(
    ("written", "cleaned", "note"),
    [
        ("the Board of Electricity1 said", "the Board of Electricity said", "“Board”"),
        ("the Penal Code, 18601 and", "the Penal Code, 1860 and", "For short, ‘IPC’"),
        ("the order of 12.03.20191, and", "the order of 12.03.2019, and", "Passed in Case No. 907 of 2019"),
        ("in Rao v. State of U.P.1 and", "in Rao v. State of U.P. and", "(1999) 2 SCC 10"),
        ("in Rao v. Menon 1, and", "in Rao v. Menon, and", "AIR 1968 SC 901"),
        ("under Section 821 and", "under Section 82 and", "See Section 82 of the Act."),
        ("in (1996) 6 SCC 2411 and", "in (1996) 6 SCC 241 and", "See paragraph 13."),
        ("PW1 and accused no.1 had a deed1 and", "PW1 and accused no.1 had a deed and", "Exhibit P-4"),
    ],
)
def test_a_note_and_its_call_leave_the_sentence(written, cleaned, note, between):
    source = read_text(copied(("", ""), (written, f"1 {note}\n"), ("", ""), ("", ""), between=between))
    assert words(source.body) == f"{prose(1)} {prose(2)} {cleaned} {prose(3)} {prose(4)}"
    assert [text for _, text in notes(source)] == [f"[1] {note}"]
    assert cleaned.startswith(source.text[: source.footnotes[0].anchor].partition(f"{prose(2)} ")[2])


def test_a_paragraphs_number_is_no_call():
    text = copied(("", ""), ("so it ended.", "1.\nThe suit (in Rao) failed.\n \n1 (1999) 2 SCC 10\n"), ("", ""))
    source = read_text(text)
    assert "1. The suit (in Rao) failed." in source.body
    assert notes(source) == [(None, "[1] (1999) 2 SCC 10")]


def test_notes_that_read_alike_are_no_running_footer():
    source = read_text(copied(*((f"so it was held{n} and", f"{n} Ibid.\n") for n in range(1, 6))))
    assert notes(source) == [("held", f"[{n}] Ibid.") for n in range(1, 6)]


def test_a_note_runs_over_the_page():
    opening = "The section says that no goods shall be taken out of a store except upon an order of"
    rest = "the Collector, who shall record his reasons in writing and send them to the keeper."
    source = read_text(copied(("under the Act1 and", f" \n1 {opening}\n"), ("so too", f" \n{rest}\n"), ("", "")))
    assert words(source.body) == f"{prose(1)} under the Act and {prose(2)} so too {prose(3)}"
    assert notes(source) == [("Act", f"[1] {opening} {rest}")]


def test_a_note_is_called_again():
    first = ("as in Mill Owners v. State1 and", "1 (1999) 2 SCC 10\n")
    source = read_text(copied(first, ("as Mill Owners1 says of Phase1 and", ""), ("", "")))
    assert "as Mill Owners says of Phase1 and" in source.body


def test_a_stamp_below_the_notes_is_no_part_of_them():
    source = read_text(copied(("under the Act1 and", f"1 “Act”\n{STAMP}\n"), ("", ""), ("", "")))
    assert notes(source) == [("Act", "[1] “Act”")]


def test_a_font_whose_hyphens_are_all_soft_keeps_them():
    assert read_text("In 1974\xad75 the witness PW\xad1 saw it.").text == "In 1974-75 the witness PW-1 saw it."
    assert read_text("It was the under\xadstanding.").text == "It was the understanding."
    assert "Nos. 41-43 of" in read_text("So the well-known and oft-cited suits are Nos. 41\xad43 of 1990.").text


@pytest.mark.parametrize("space", [" ", "\xa0"])
def test_a_soft_hyphen_that_was_printed_stays(space):
    printed = wrapped(f"{prose(1)} the co\xadowner and the tenant\xadappellant {prose(2)}")
    text = read_text(printed.replace(" ", space)).text
    assert "the co-owner and the tenant-appellant" in text


def test_a_vowel_of_an_old_vietnamese_font_is_no_hyphen_beside_english():
    legacy = "C¨n cø NghÞ ®Þnh cña ChÝnh phñ cã hiÖu lùc tr\xadíc ngµy\n" * 3
    assert "trước ngày" in read_text(f"{legacy}{wrapped(prose(1, 4))}").text


def test_soft_hyphens_in_most_long_words_only_say_where_they_may_break():
    assert (
        read_text(wrapped(prose(1).replace("store", "ware\xadhouse").replace("weeks", "sea\xadsons"))).text.count(
            "warehouse"
        )
        == 14
    )


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("convey-\nance", "conveyance"),
        ("non-\npayment", "non-payment"),
        ("grain-\nstore", "grain-store"),
        ("day-to-\nday", "day-to-day"),
    ],
)
def test_a_text_that_breaks_its_words_has_them_mended(broken, whole):
    page = wrapped(f"It is to be sold today, for {prose(1)}")
    text = read_text(f"{page} tim-\nber {page} cof-\nfee {page} {broken} {page}").text
    assert f" {whole} " in text
    assert "tim-" not in text


def test_a_text_that_breaks_no_word_keeps_its_hyphens():
    assert " pre-emption " in read_text(f"{wrapped(prose(1))} pre-\nemption {wrapped(prose(2))}").text


@pytest.mark.parametrize(
    "name",
    ["\nSmt.\nTara\nBhide,", " we heard the learned and able counsel Mr. Anil\nK. Rao,"],
    ids=["title", "initial"],
)
def test_a_line_break_does_not_cut_a_name(name):
    assert name.strip().replace("\n", " ") in read_text(f"{wrapped(prose(1))}{name} {wrapped(prose(2))}").text


def test_a_paragraphs_number_without_a_stop_opens_it():
    line = "The boatman took the toll from all who crossed the river."
    text = read_text("".join(f"{wrapped(prose(n))}\n{line}\n{n}\n{line}\n" for n in (1, 2))).text
    assert all(f"river.\n{n}\nThe boatman" in text for n in (1, 2))


def test_a_call_may_stand_apart_before_a_comma():
    foot = "1 (1990) 2 SCC 11\n2 (1991) 3 SCC 12\n"
    source = read_text(copied(("at any stage 1, even on appeal2 and", foot), ("so", ""), ("so", ""), ("on.", "")))
    assert [word for word, _ in notes(source)] == ["stage", "appeal"]
    assert "stage, even" in words(source.text)


def test_a_note_that_is_numbered_like_a_paragraph_may_start_in_small_letters():
    foot = "1. decided on 4th May, 1988\n2. (1991) 3 SCC 12\n"
    source = read_text(copied(("as in Naik1 and Bhide2 and", foot), ("so", ""), ("so", ""), ("on.", "")))
    assert notes(source) == [("Naik", "[1] decided on 4th May, 1988"), ("Bhide", "[2] (1991) 3 SCC 12")]


@pytest.mark.parametrize("mark", ["{}|Page", "{} | P a g e", "- {} -", "C.A. No. 901 of 2021 Page {} of 4"])
def test_marks_that_were_run_into_a_paragraph_leave_it(mark):
    text = " ".join(f"{prose(n)} {mark.format(n)}" for n in range(1, 5))
    assert read_text(text).text == " ".join(prose(n) for n in range(1, 5))


def test_a_reports_page_numbers_leave_it():
    text = " ".join(f"{prose(n, 30)} section {n} says {n}" for n in range(547, 552))
    assert (
        read_text(f"{text} so on").text
        == " ".join(f"{prose(n, 30)} section {n} says" for n in range(547, 552)) + " so on"
    )


@pytest.mark.parametrize(
    "note",
    [
        "Hereinafter being referred to as ‘trial Court’",
        "For short, “Bank” or “appellant”.",
        "“Special Court”",
        "(2023) 4 SCC 931",
        "2023 SCC OnLine SC 966",
        "Rao & Anr. v. State of Bihar & Ors.; (2012) 12 SCC 273.",
        "Exhibit P-11",
        "Supra, Note 6",
        "Test Identification Parade",
    ],
)
def test_a_spliced_note_ends_where_its_form_does(note):
    source = read_text(f"He was not known at the TIP1 and the case failed. Both 1 {note} Appeals were then heard.")
    assert source.body.strip() == "He was not known at the TIP and the case failed. Both Appeals were then heard."
    assert notes(source) == [("TIP", f"[1] {note}")]


def test_a_spliced_note_ends_at_the_pages_mark():
    note = "Menon, The Principle of Proportionality, vol. 34, pg. 12."
    source = read_text(f"It is so in Europe.1 The test is not 1 {note} 7 | P a g e the same in all the courts.")
    assert source.body.strip() == "It is so in Europe. The test is not the same in all the courts."
    assert notes(source) == [("Europe.", f"[1] {note}")]


def test_a_stamp_between_a_lines_words_leaves_them():
    text = "The order of the High Signature Not Verified Court was made by the Sessions Judge Meera Pillai Date:\n"
    text += "2025.02.25 13:40:50 IST Reason: in the absence of the Sessions Judge."
    assert words(read_text(text).text) == (
        "The order of the High Court was made by the Sessions Judge in the absence of the Sessions Judge."
    )


@pytest.mark.parametrize(
    "text",
    [
        "Ravi Menon v. Union of India, (2020) 2 SCC 10",
        "The entry is at Page 3 of 20 of the paper book, and the reply at Page 9 of 20.",
        "The portal showed the words Signature Not Verified against the bid.",
        "The accused no.1 and PW2 relied on Section 2 “goods” and on Rule 1 (1999) of the scheme.",
        "The defendant1 paid the sum on 1 March and the rest of the price was never paid.",
        "The heirs took 1 - 2 - 3 - shares of the land in the years 1971 1972 1973 and 1974.",
    ],
)
def test_the_writers_own_words_stay(text):
    assert read_text(text).text == text


def test_indian_kanoon_hides_the_ends_of_pages():
    page = (
        "<html><body><pre>The case of Rao1 shows that the levy\n1 Menon on Taxes, chapter 4.\n"
        '<span class="hidden_text" id="span_1">  2</span>\n\nWas Bad in the eye of the law.</pre></body></html>'
    )
    source = read(page.encode(), "page.html")
    assert source.body.strip() == "The case of Rao shows that the levy Was Bad in the eye of the law."
    assert notes(source) == [("Rao", "[1] Menon on Taxes, chapter 4.")]


def test_a_reprints_last_line_stays_though_a_page_mark_is_in_it():
    first = pdf_lines(
        "The appeal against the order of the High Court is allowed and", "the 7 | P a g e order is set aside."
    )
    last = pdf_text(72, 100, "[ASHA RAO] NEW DELHI 8 | P a g e")
    assert words(read(pdf(first, last)).text).endswith("and the order is set aside. [ASHA RAO] NEW DELHI")


@pytest.mark.parametrize(
    "unit",
    ["1 ", "1\n", "1 A v. B ", "the1 1 “A” ", "1 | Page ", "- 1 - ", "Date: 2024.01.01 ", "100 101 102 ", "1\n\n"],
)
def test_a_long_run_of_marks_is_read_to_its_end(unit):
    assert "no costs" in read_text(f"the {unit}" * 5_000 + "and there are no costs.").body


def test_a_call_before_a_hyphen_and_a_note_glued_to_its_number():
    first = "the Grants Council1-approved scale was paid at Panaji2 and"
    pages = (first, "1hereinafter the Council\n2hereinafter the city\n"), ("so on and", ""), ("so it ended.", "")
    assert notes(read_text(copied(*pages))) == [
        ("Council", "[1] hereinafter the Council"),
        ("Panaji", "[2] hereinafter the city"),
    ]
