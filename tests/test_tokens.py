"""Tokens, and rules over a lexicon."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossator.text.lexicon import Lexicon
from glossator.text.spelling import fold, unaccent


@pytest.fixture(scope="module")
def lexicon(tmp_path_factory):
    path = tmp_path_factory.mktemp("lexicon") / "lexicon.toml"
    entries = 'except = ["ngoại? trừ"]\n[verbs]\ndelete = ["bỏ"]\nrepeal = ["(bãi | hủy) bỏ"]\nomit = ["bỏ qua"]\n'
    path.write_text(entries, encoding="utf-8")
    return Lexicon(path)


def found(lexicon, source, text, **options):
    tokens = lexicon.tokens(text)
    return [tokens.written(*match.span()) for match in lexicon.rule(source, **options).all(tokens)]


@given(st.text())
def test_tokens_hold_every_character_but_spaces_in_order(lexicon, text):
    tokens = lexicon.tokens(text)
    kept = "".join(letter for letter in text if letter == "\n" or not (letter.isspace() or letter == "_"))
    assert "".join(tokens.words(0, len(tokens))) == kept
    assert len(tokens.starts) == len(tokens.ends) == len(tokens.symbols)


@given(st.text())
def test_folding_moves_no_offset(text):
    assert len(fold(text)) == len(unaccent(text)) == len(text)


def test_no_word_is_cut_where_a_long_text_is_batched(lexicon):
    tokens = lexicon.tokens("nghiêng " * 20_000)
    assert set(tokens.words(0, len(tokens) - 1)) == {"nghiêng"}


@pytest.mark.parametrize(
    ("source", "text", "expected"),
    [
        ("<verbs.repeal>", "BÃI BỎ, huỷ  bỏ và bãi_bỏ", ["BÃI BỎ", "huỷ  bỏ", "bãi_bỏ"]),
        ("<verbs.repeal>", "bãi\nbỏ", []),
        ("<except>", "ngoại trừ, trừ, cư trú", ["ngoại trừ", "trừ"]),
        ("<verbs.delete> !NUMBER", "bỏ 1, bỏ a", ["bỏ"]),
        ("NUMBER &'/'", "15/2020", ["15"]),
        ("YEAR", "15/2020, 3000", ["2020"]),
        ("'\"' (~'\"')+ '\"'", "“một” và “hai”", ["“một”", "“hai”"]),
        ("WORD{2,3}", "một, hai ba bốn năm", ["hai ba bốn"]),
        ("<verbs.omit>+", "bỏ qua bỏ qua qua", ["bỏ qua bỏ qua"]),
        ("',' (NUMBER+)?", ", 1 2", [", 1 2"]),
    ],
)
def test_the_notation(lexicon, source, text, expected):
    assert found(lexicon, source, text) == expected


def test_a_rule_may_take_any_accents(lexicon):
    assert found(lexicon, "<except>", "ngoai tru, trú", any_accents=True) == ["ngoai tru", "trú"]


def test_a_table_names_its_longest_phrase(lexicon):
    matches = lexicon.table("verbs").all(lexicon.tokens("bỏ qua, bỏ, bãi bỏ"))
    assert [match.lastgroup for match in matches] == ["omit", "delete", "repeal"]


def test_a_rule_looks_back_from_a_token(lexicon):
    tokens = lexicon.tokens("nay bãi bỏ Điều 2")
    assert lexicon.rule("<verbs>").before(tokens, 3).span() == (1, 3)
    assert lexicon.rule("<verbs>").before(tokens, 4) is None


def test_quoted_words_are_hidden_from_rules(lexicon):
    tokens = lexicon.tokens("bỏ từ “bỏ”").blanked([range(3, 4)])
    assert lexicon.rule("<verbs>").starts(tokens) == [0] and tokens.word(3) == "bỏ"


def test_a_rule_may_not_hold_words_of_its_own(lexicon):
    with pytest.raises(ValueError, match=r"'bỏ' belongs in the lexicon"):
        found(lexicon, "bỏ", "bỏ")
