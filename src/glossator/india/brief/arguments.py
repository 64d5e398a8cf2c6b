"""What each side contended."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from glossator.document import Side
from glossator.india.brief.fitting import Item
from glossator.india.brief.passages import Passages, is_whole, item_of
from glossator.india.brief.wording import Wording
from glossator.india.grammar import rule
from glossator.language import N_

_SIDE_INFERRED = N_("Doubtful: the text does not name the side.")
_REPORTS, _URGES = rule("<brief.contends> | <brief.asserts>"), rule("<brief.urges>")
_ONLY_CITES, _COURT_SPEAKS = rule("<speech.counsel> | <speech.argues>"), rule("<brief.we>")
_CONCEDES, _PRAYS = rule("<brief.concedes>"), rule("<brief.prays>")
_LISTS, _DRAWS_ON = (
    rule("<brief.lists>"),
    rule("<brief.link>{0,4} <brief.preposition>? !<speech.pronoun> <brief.thing>"),
)
_LEADING = 2
_LONGEST_PRAYER = 45
"""Words. A longer sentence that ends with the prayer has a ground too."""
_UNREPORTED = 0.8
"""What the salience of an argument is multiplied by, if it has no verb such as "submitted"."""


def contentions(wordings: Sequence[Wording], passages: Passages, side: Side) -> list[Item]:
    """Counsel starts with the best points, so those lead. The closing prayer and an inferred side are last resorts."""
    runs = [list(run) for argued_by, run in groupby(wordings, lambda one: one.sentence.argued_by) if argued_by == side]
    said = [one for run in runs for one in _surely_counsels(run) if is_whole(one) and _is_counsels_alone(one)]
    usable = set(said)
    # "He submitted that" needs nothing before it, since the section's title says who he is.
    found = [(one,) if _REPORTS.search(one.tokens) else passages.ending_in(one, usable) for one in said]
    found = [passage for passage in found if passage]
    found = [passage for passage in found if not _only_prays(passage[-1])] or found
    found = [passage for passage in found if _is_named(passage)] or found
    leading = [passage for passage in found if _opens_point(passage[-1])][:_LEADING]
    return [
        item_of(
            passage,
            1 if _opens_point(passage[-1]) or _REPORTS.search(passage[-1].tokens) else _UNREPORTED,
            leads=passage in leading,
            caution=None if _is_named(passage) else _SIDE_INFERRED,
        )
        for passage in found
    ]


def _surely_counsels(run: Sequence[Wording]) -> Iterator[Wording]:
    """What is reported, the items of counsel's list, and what stands between two reports.

    After the last report, a sentence may as well be the court's rebuttal.
    """
    reports = {at for at, one in enumerate(run) if _REPORTS.search(one.tokens)}
    first, last = min(reports, default=0), max(reports, default=0)
    is_listing = False
    for at, wording in enumerate(run):
        if is_listing and wording.label and wording.label.isdecimal() and not run[at - 1].leads_on:
            is_listing = False  # the judgment's next paragraph
        is_between = first < at < last and wording.sentence.role != "RATIO"
        takes_position = _URGES.search(wording.tokens) and not _ONLY_CITES.search(wording.tokens)
        if at in reports or (is_listing and wording.label) or (is_between and takes_position):
            yield wording
        is_listing = is_listing or (wording.leads_on and bool(_LISTS.search(wording.tokens)))


def _is_counsels_alone(wording: Wording) -> bool:
    """Not so "Though it was contended that", which goes on to the court's answer."""
    return not (wording.sentence.quoted or _COURT_SPEAKS.search(wording.tokens) or _CONCEDES.at(wording.tokens, 0))


def _opens_point(wording: Wording) -> bool:
    return bool(wording.label or _REPORTS.search(wording.tokens)) and not _DRAWS_ON.at(wording.tokens, 0)


def _only_prays(wording: Wording) -> bool:
    return wording.length <= _LONGEST_PRAYER and bool(_PRAYS.search(wording.tokens))


def _is_named(passage: Sequence[Wording]) -> bool:
    return all(one.sentence.side_named for one in passage)
