"""The differences between two dated texts."""

from dataclasses import replace
from datetime import date

from glossator.library.comparing import compare
from glossator.texts import Change, DatedText, TextNode, Words

EARLIER, START, BETWEEN, END = date(2020, 1, 1), date(2021, 1, 1), date(2022, 1, 1), date(2023, 1, 1)


def change(operation, provision="Điều 1", day=BETWEEN, **fields):
    return Change(operation, provision, day, None, None, None, "event", **fields)


def node(id, kind, *words, **fields):
    return TextNode(id, kind, words=tuple(Words(w) if isinstance(w, str) else w for w in words), **fields)


def article(*children, number=1, **fields):
    return node(f"art_{number}", "article", citation=f"Điều {number}", number="Điều", children=children, **fields)


def clause(number, *words, **fields):
    return node(f"cl_{number}", "clause", *words, citation=f"khoản {number} Điều 1", number=f"{number}.", **fields)


def text(on, *nodes, changes=(), **fields):
    whole = DatedText("q", "key", None, on, "in_force", "…" if nodes else None, True, tuple(changes), nodes=nodes)
    return replace(whole, **fields)


def found(before, after, *changes):
    differences = compare(text(START, *before), text(END, *after, changes=changes)).differences
    return [(difference.id, difference.kind, difference.changes) for difference in differences]


def test_the_same_words_are_no_difference_even_if_they_were_enacted_again():
    assert found([article(clause(1, "a"))], [article(clause(1, "a"), changes=(0,))], change("replace_provision")) == []


def test_only_changes_after_the_start_are_named_and_they_are_numbered_anew():
    changes = [change("replace_provision", day=EARLIER), change("insert_words", day=START), change("replace_words")]
    before = text(START, clause(1, Words("a ", 1), "b", changes=(0,)), changes=changes[:2])
    after = text(END, clause(1, Words("a ", 1), Words("c", 2), changes=(0,)), changes=changes)
    comparison = compare(before, after)
    (difference,) = comparison.differences
    assert (difference.kind, difference.before, difference.after) == ("changed", "1. a b", "1. a c")
    assert (difference.changes, comparison.changes) == ((0,), (changes[2],))


def test_removed_nodes_stand_where_they_stood():
    before = [article(clause(0, "z"), clause(1, "a"), clause(2, "b"), clause(3, "c")), article(number=2)]
    after = [article(clause(1, "A"), clause(3, "C"), clause(4, "d"))]
    assert [id for id, _, _ in found(before, after)] == ["cl_0", "cl_1", "cl_2", "cl_3", "cl_4", "art_2"]


def test_a_repealed_provision_is_removed_with_all_that_it_held():
    live = clause(1, "a", children=(node("p", "paragraph", "b"),))
    dead = clause(1, "(được bãi bỏ)", repealed=True, changes=(0,))
    comparison = compare(text(START, article(live)), text(END, article(dead), changes=[change("repeal")]))
    assert [(d.provision, d.kind, d.before, d.after, d.changes) for d in comparison.differences] == [
        ("khoản 1 Điều 1", "removed", "1. a", None, (0,)),
        ("khoản 1 Điều 1", "removed", "b", None, (0,)),
    ]
    assert found([article(dead)], [article(clause(1, "new"))]) == [("cl_1", "inserted", ())]
    assert found([article()], [article(dead)], change("repeal")) == []


def test_a_difference_names_its_words_and_the_nearest_change_to_a_whole_provision():
    before = [article(clause(1, "a"), clause(2, "b"), clause(3, "c"))]
    after = [article(clause(1, "A"), clause(2, "B", changes=(1,)), clause(3, "C", Words("D", 2)), changes=(0,))]
    changes = change("replace_provision"), change("replace_provision", "khoản 2 Điều 1"), change("insert_words")
    assert [causes for _, _, causes in found(before, after, *changes)] == [(0,), (1,), (0, 2)]


def test_a_provision_asked_for_alone_names_the_change_to_its_article():
    changes = change("replace_provision", "Điều 11"), change("replace_provision")
    assert found([clause(1, "a")], [clause(1, "b")], *changes) == [("cl_1", "changed", (1,))]


def test_a_row_is_one_line():
    def table(price):
        cells = [node(f"c{n}", "cell", children=(node(f"p{n}", "paragraph", w),)) for n, w in enumerate(["Phí", price])]
        return node("t", "table", children=(node("r", "row", children=tuple(cells)),))

    after = text(END, article(table(Words("20", 0))), changes=[change("replace_words")])
    (row,) = compare(text(START, article(table("10"))), after).differences
    assert (row.id, row.provision, row.before, row.after, row.changes) == ("r", "Điều 1", "Phí\t10", "Phí\t20", (0,))


def test_a_provision_that_moved_is_compared_once():
    def chapter(number, *children):
        return node(f"chp_{number}", "chapter", children=children)

    before, after = [chapter(1, article(clause(1, "a"))), chapter(2)], [chapter(2, article(clause(1, "b")))]
    assert found(before, after) == [("cl_1", "changed", ())]


def test_one_side_may_have_no_text():
    assert found([], [article(clause(1, "a"), changes=(0,))], change("insert_provision")) == [
        ("art_1", "inserted", (0,)),
        ("cl_1", "inserted", (0,)),
    ]
    assert found([article()], [], change("replace_provision", "Chương I")) == [("art_1", "removed", (0,))]
    assert compare(text(START), text(END, article())).complete


def test_with_no_text_there_are_no_differences_but_a_reason():
    comparison = compare(*(text(day, complete=False, reason="Not held.") for day in (START, END)))
    assert (comparison.differences, comparison.complete, comparison.reason) == (None, False, "Not held.")


def test_what_was_not_applied_on_either_date_is_listed_once():
    first, both, last = (change("unparsed", f"Điều {n}", reason="unread") for n in (1, 2, 3))
    later = replace(both, reason="gone")
    before = text(START, article(), unapplied=(first, both), complete=False)
    comparison = compare(before, text(END, article(), unapplied=(later, last), status="expired"))
    assert (comparison.unapplied, comparison.complete) == ((first, later, last), False)
    assert comparison.statuses == ("in_force", "expired")
