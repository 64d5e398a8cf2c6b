"""A check's findings as marks in the text. Each is followed by a note of all that is wrong with its words."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from glossator.answers import Instrument, spelt_out
from glossator.checks import Check, Finding
from glossator.document import Target
from glossator.language import Translator
from glossator.texts import Cited
from glossator.web.addresses import Addresses
from glossator.writers import check_notes
from glossator.writers.marking import Mark, Pin, tag
from glossator.writers.timeline import without_ids

_GRAVITY = ("dead", "unsettled", "waived", "ok")
_LONGEST_LABEL = 60  # characters, within a line of the contract


class _Words(NamedTuple):
    text: str
    document: Instrument | None = None
    provision: str | None = None


def finding_marks(check: Check, say: Translator, addresses: Addresses) -> tuple[list[Mark], list[Pin]]:
    """The words take the colour and the link of their worst finding."""
    marks, notes = [], list[Pin]()
    for start, end, findings in _by_words(check.findings):
        faults = [(check_notes.kind(alike[0]), list(_fault(alike, say))) for alike in _alike(findings)]
        faults += (("reworded", note) for note in _rewordings(findings, say))
        about = ["".join(words.text for words in fault) for _, fault in faults]
        # The document's own preview has neither a doubt about the citation, nor anything for one that names none.
        doubted = (one for one in findings if one.verdict == "unsettled" or not one.answer.document)
        about += dict.fromkeys(without_ids(one.reason, one.answer.history, say) for one in doubted)
        worst = findings[0].answer
        address = worst.document and addresses.of(worst.document, provision=next(iter(worst.provisions), None))
        kind = check_notes.kind(findings[0])
        attributes: dict[str, object] = {
            "class": f"ref {'reworded' if kind == 'ok' and faults else kind}",
            "href": address,
            "tabindex": None if address else 0,
            "data-about": " — ".join(about) or findings[0].text,
            "data-preview": " ".join(_previews(findings, addresses)) or None,
        }
        name = "a" if address else "span"
        marks.append(Mark(start, end, tag(name, attributes), Markup(f"</{name}>")))
        notes += (Pin(end - 1, True, _note(style, fault, say, addresses)) for style, fault in faults)
    return marks, notes


def _previews(findings: Iterable[Finding], addresses: Addresses) -> tuple[str, ...]:
    cited: dict[Instrument, list[str]] = {}
    for answer in (finding.answer for finding in findings):
        if answer.document and addresses.of(answer.document):
            cited.setdefault(answer.document, []).extend(answer.provisions)
    return addresses.previews(Cited(Target(one.key, tuple(provisions)), one) for one, provisions in cited.items())


def _by_words(findings: Iterable[Finding]) -> Iterator[tuple[int, int, list[Finding]]]:
    """Spans that overlap make one mark, or the inner would hide the outer."""
    merged: list[tuple[int, int, dict[int, Finding]]] = []
    for (start, end), finding in sorted(((span, f) for f in findings for span in f.spans), key=lambda pair: pair[0]):
        if merged and start < merged[-1][1]:
            start, reach, sharing = merged.pop()
            end = max(end, reach)
        else:
            sharing = {}
        sharing[id(finding)] = finding
        merged.append((start, end, sharing))
    for start, end, sharing in merged:
        yield start, end, sorted(sharing.values(), key=lambda finding: _GRAVITY.index(check_notes.kind(finding)))


def _alike(findings: Iterable[Finding]) -> list[list[Finding]]:
    """Provisions that share a fate are named together."""
    groups: dict[object, list[Finding]] = {}
    for one in (finding for finding in findings if finding.verdict != "ok"):
        fate = (check_notes.kind(one), one.verdict, one.flag, one.answer.status, one.instead, one.counterparts)
        groups.setdefault((one.answer.document, fate), []).append(one)
    return list(groups.values())


def _fault(alike: Sequence[Finding], say: Translator) -> Iterator[_Words]:
    first, document = alike[0], alike[0].answer.document
    cited = dict.fromkeys(provision for finding in alike for provision in finding.answer.provisions)
    if cited and first.flag != "not_verified":  # such a statute has one finding, for all that the draft cites of it
        yield from _listed(_Words(spelt_out(provision), document, provision) for provision in cited)
        yield _Words(": ")
    yield _Words(check_notes.state_label(first, say))
    within = dict.fromkeys(provision for finding in alike for provision in finding.dead_provisions)
    negative = [edge for edge in first.answer.treatment if edge.verdict != "distinguished"]
    details = {
        say("Dead provisions:"): [_Words(spelt_out(provision), document, provision) for provision in within],
        say("See instead:"): [_Words(_briefly(other), other) for other in first.instead],
        say("Counterparts:"): [_Words(section) for section in first.counterparts],
        "": [_Words(edge.describe(say), edge.quoted_from) for edge in negative],
    }
    for label, named in details.items():
        if named:
            yield _Words(f" · {label} " if label else " · ")
            yield from _listed(named)
    if first.waiver is not None:
        yield _Words(f" · {say('Waived')}")


def _rewordings(findings: Iterable[Finding], say: Translator) -> Iterator[list[_Words]]:
    """Of those that pass, and so have no other note."""
    named: dict[str, list[_Words]] = {}
    for one in (finding for finding in findings if finding.verdict == "ok"):
        if label := check_notes.wording_label([one], say):
            provisions = (_Words(spelt_out(cited), one.answer.document, cited) for cited in one.answer.provisions)
            named.setdefault(label, []).extend(provisions)
    for label, cited in named.items():
        yield [*_listed(cited), _Words(f": {label}" if cited else label)]


def _briefly(document: Instrument) -> str:
    return document.label if len(document.label) <= _LONGEST_LABEL else document.short_label


def _listed(named: Iterable[_Words]) -> Iterator[_Words]:
    for number, words in enumerate(named):
        yield from (_Words(", "), words) if number else (words,)


def _note(kind: str, note: Iterable[_Words], say: Translator, addresses: Addresses) -> Markup:
    def shown(words: _Words) -> str:
        target = words.document and addresses.of(words.document, provision=words.provision)
        return Markup('<a href="{}">{}</a>').format(target, words.text) if target else words.text

    return Markup(' <small class="fault {}" lang="{}">{}</small>').format(
        kind, say.language, Markup().join(map(shown, note))
    )
