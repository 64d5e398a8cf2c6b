"""What the grammar has found in a document, before the model's labels are set against it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NotRequired, TypedDict

from glossator.document import Operation, Part, Target
from glossator.vietnam.citations.mentions import Mention
from glossator.vietnam.citations.statements import Reading, Statement
from glossator.vietnam.operations.commencement import Commencement
from glossator.vietnam.operations.scopes import Scopes
from glossator.vietnam.operations.timing import WITH_START, Timing
from glossator.vietnam.structure.provisions import Provision


class Common(TypedDict):
    """The fields of an `Instruction`."""

    start: int
    end: int
    target: Target
    provision: str | None
    takes_effect: date | None
    with_start: bool
    latest: date | None
    on_behalf_of: Target | None
    explicit: NotRequired[bool]
    partial: NotRequired[bool]
    exception: NotRequired[str | None]
    lead_in: NotRequired[tuple[int, ...] | None]
    part: NotRequired[Part | None]
    item: NotRequired[str | None]
    ordinal: NotRequired[int | None]


@dataclass
class Findings:
    reading: Reading
    scopes: Scopes
    commencement: Commencement
    operations: list[Operation] = field(default_factory=list)
    by_mention: defaultdict[Mention, list[Operation]] = field(default_factory=lambda: defaultdict(list))
    """What the sentence of each mention does to it, or announces for the items below it."""
    by_run: dict[int, Target] = field(default_factory=dict)
    """Where an instruction's provisions lie, by the start of the phrase that cites them."""
    loose: dict[Mention, Operation] = field(default_factory=dict)
    """The verb may be an everyday one, as in "Bổ sung hồ sơ theo Điều 5 Luật X"."""
    settled: set[Mention] = field(default_factory=set)
    """Mentions that the wording acts on, or names in an exception."""
    bystanders: set[Mention] = field(default_factory=set)
    """Mentions that it clearly leaves alone."""
    listed_as_ended: set[Mention] = field(default_factory=set)
    """Mentions that may be items of a list of endings, after words that leave that open."""
    guided: set[Mention] = field(default_factory=set)
    annex_lists_endings: bool = False

    def common(
        self, statement: Statement, target: Target, provisions: Iterable[Provision] = (), timing: Timing = WITH_START
    ) -> Common:
        start, end = self.reading.tokens.offsets(statement.start, statement.stop)
        when = self.commencement.of(statement.node.provision) if timing.with_start else timing
        return Common(
            start=start,
            end=end,
            target=replace(target, provisions=tuple(str(provision) for provision in provisions if provision)),
            provision=str(statement.node.provision) or None,
            takes_effect=when.day,
            with_start=timing.with_start,
            latest=timing.latest,
            on_behalf_of=self.scopes.quoted_for(statement.node),
        )
