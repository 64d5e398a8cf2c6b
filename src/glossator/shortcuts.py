"""One call for one document, with the shipped models, which stay loaded."""

from functools import cache

from glossator.analyzer import Analyzer, Input
from glossator.briefs import WORDS, Brief
from glossator.document import Document, Jurisdiction, Stage
from glossator.stages import Stages, left_out


def analyze(document: Input, jurisdiction: Jurisdiction | None = None, *, skip: Stages = ()) -> Document:
    """Analyse a text (`str`) or a file (`Path`). The options are those of `Analyzer`."""
    return _shared_analyzer(jurisdiction, left_out(skip))(document)


def brief(
    document: Document | Input, words: int = WORDS, *, jurisdiction: Jurisdiction | None = None, skip: Stages = ()
) -> Brief:
    """A judgment on one page, or in at most so many `words` of its own. A text or a file is first analysed."""
    analyzer = _shared_analyzer(jurisdiction, left_out(skip))
    if isinstance(document, Document):
        if ran := [stage for stage in analyzer.skipped if stage not in document.skipped]:
            raise ValueError(f"{document.source}: is already analysed with {', '.join(ran)}; give skip to analyze")
        if jurisdiction not in (None, document.jurisdiction):
            raise ValueError(
                f'{document.source}: is already analysed as "{document.jurisdiction}"; give jurisdiction to analyze'
            )
    return analyzer.brief(document, words)


def role_probabilities(document: Document) -> list[dict[str, float]]:
    """For each of a judgment's sentences, the probability of every role. Its own role has its `confidence`."""
    return _shared_analyzer(None, ()).role_probabilities(document)


@cache
def _shared_analyzer(jurisdiction: Jurisdiction | None, skipped: tuple[Stage, ...]) -> Analyzer:
    return Analyzer(jurisdiction, skip=skipped)
