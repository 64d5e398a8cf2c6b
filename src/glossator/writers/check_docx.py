"""A check as comments in a copy of the Word file that was checked."""

from collections.abc import Iterable, Iterator

from glossator.checks import Check, Finding
from glossator.document import Document
from glossator.language import Language, Translator
from glossator.writers import check_notes, notes
from glossator.writers.elements import XML_SPACE, Element, Vocabulary
from glossator.writers.files import WORD_MAKER
from glossator.writers.pieces import Piece, abridged
from glossator.writers.word_alignment import Alignment, Character, Stretch
from glossator.writers.word_copy import WordCopy
from glossator.writers.word_ranges import Ranges

Paragraph = list[Piece]
_FONT = "Arial"  # the contract's own may be a legacy font, which has no Unicode letters
_FORMATS = {"status": ("b", None), "removed": ("strike", None), "inserted": ("u", "single")}


def commented(original: bytes, document: Document, check: Check, language: Language = "en") -> bytes:
    """`document` is what was read from `original`. A finding whose words are not found goes in the first comment."""
    say, copy = Translator(language), WordCopy(original, document.source)
    w, ids = Vocabulary(copy.namespace, {"w": copy.namespace}, qualified=True), copy.fresh_ids()
    alignment, ranges = Alignment(document.text, copy.body, copy.notes), Ranges(copy.namespace, ids)

    comments: list[tuple[Stretch, list[Paragraph]]] = []
    unplaced = {id(finding) for finding in check.findings if not _spans(finding)}
    for span, findings in sorted(_by_span(check.findings).items()):
        if (stretch := alignment.find(*span)) and ranges.can_mark(stretch):
            comments.append((stretch, list(_findings(findings, say))))
        else:
            unplaced.update(map(id, findings))
    opening = next(filter(ranges.can_mark, alignment.lines()), None) or _new_first_line(copy.body, w)
    summary = _summary(check, [finding for finding in check.findings if id(finding) in unplaced], say)

    numbered = {next(ids): comment for comment in [(opening, list(summary)), *comments]}
    ranges.mark({number: stretch for number, (stretch, _) in numbered.items()})
    copy.comments.extend(_comment(number, paragraphs, w) for number, (_, paragraphs) in numbered.items())
    return copy.saved()


def _spans(finding: Finding) -> set[tuple[int, int]]:
    return {*finding.spans, *((place.start, place.end) for place in finding.places)}


def _by_span(findings: Iterable[Finding]) -> dict[tuple[int, int], list[Finding]]:
    sharing: dict[tuple[int, int], list[Finding]] = {}
    for finding in findings:
        for span in _spans(finding):
            sharing.setdefault(span, []).append(finding)
    return sharing


def _new_first_line(body: Element, w: Vocabulary) -> Stretch:
    """For a file in which no words can have a comment."""
    space = Character(" ", w("t", " ", **{XML_SPACE: "preserve"}))
    body.insert(0, w("p", w("r", space.element)))
    return space, space


def _summary(check: Check, unplaced: list[Finding], say: Translator) -> Iterator[Paragraph]:
    yield [Piece(f"{check_notes.title(check, say)}: {check_notes.summary(check, say)}", "status")]
    if check.findings:
        yield [Piece(check_notes.grounds(check, say))]
    if warning := check_notes.stale_warning(check, say):
        yield [Piece(warning)]
    if unplaced:
        yield [Piece(say("These could not be marked everywhere that they are cited:"), "status")]
        yield from _findings(unplaced, say, with_places=True)
    if check.not_legislation:
        yield [Piece(check_notes.asides_title(say), "status")]
    for aside in check.not_legislation:
        yield [Piece(f"{aside.text} ({check_notes.where(aside.places, say)})" if aside.places else aside.text)]


def _findings(findings: Iterable[Finding], say: Translator, with_places: bool = False) -> Iterator[Paragraph]:
    for entry in check_notes.entries(findings):
        finding = entry.first
        labels = (check_notes.state_label(finding, say), check_notes.wording_label(entry.findings, say))
        yield [Piece(f"{entry.name}: "), Piece(" · ".join(filter(None, labels)), "status")]
        lines = [
            f"{say('Cited at:')} {check_notes.where(finding.places, say)}" if with_places and finding.places else "",
            entry.brief_reason,
            *(f"{detail.label} {detail.text}" for detail in entry.details(say)),
        ]
        yield from ([Piece(line)] for line in lines if line)
        for rewriting in entry.rewritings:
            yield [Piece(notes.rewriting_note(rewriting, say))]
            for title, line in notes.wordings(rewriting, say):
                yield [Piece(f"{title}: ", "status"), *abridged(line)]
        if ids := entry.ids(say):
            yield [Piece(ids)]


def _comment(number: int, paragraphs: Iterable[Paragraph], w: Vocabulary) -> Element:
    """It has no date, so that the same check gives the same file."""
    first, *others = (w("p", *(_run(piece, w) for piece in paragraph)) for paragraph in paragraphs)
    first.insert(0, w("r", w("annotationRef")))
    return w("comment", first, *others, id=number, author=WORD_MAKER, initials=WORD_MAKER[0])


def _run(piece: Piece, w: Vocabulary) -> Element:
    name, value = _FORMATS.get(piece.role, (None, None))
    properties = w("rPr", w("rFonts", ascii=_FONT, hAnsi=_FONT, cs=_FONT), w(name, val=value) if name else None)
    return w("r", properties, w("t", piece.text, **{XML_SPACE: "preserve"}))
