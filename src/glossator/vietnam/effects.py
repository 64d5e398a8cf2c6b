"""What a document does to itself and to others: which provisions start, change, end or are suspended, and from when."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from glossator.document import Effect, Target
from glossator.vietnam.amending import Scopes
from glossator.vietnam.clauses import blank_quotations
from glossator.vietnam.commencement import Commencement, find_lapse, find_postponements, find_provision_lapses
from glossator.vietnam.mentions import Mention
from glossator.vietnam.operative import OperativeWording
from glossator.vietnam.reading import Reading, Statement

_STARTS = re.compile(r",? có hiệu lực")


class Effects:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._wording = blank_quotations(reading.spellings)
        self._commencement = Commencement(reading)
        self.scopes = Scopes(reading, self._wording)
        self._operative = OperativeWording(reading, self._wording, self.scopes, self._commencement)

        body = [statement for statement in reading.statements if statement.start >= reading.header.end]
        stated = [effect for statement in body for effect in self._operative.read(statement)]
        ended = {effect.target.key for effect in stated if effect.explicit and effect.action == "ends"} - {None}
        guessed = (effect for statement in body for effect in self._possible(statement))
        possible = [effect for effect in guessed if effect.target.key not in ended or effect.target.provisions]
        # A consolidated text only repeats the clauses of others.
        is_consolidated = reading.header.identity.type == "consolidated_text"
        self.all = () if is_consolidated else tuple(dict.fromkeys([*stated, *possible, *self._starts_and_lapse()]))
        self.effective = self._commencement.day
        self.by_mention = self._operative.by_mention
        self.left_alone = self._operative.bystanders - self.by_mention.keys()
        self.by_provision = {(e.start, provision): e for e in self.all for provision in e.target.provisions}
        """By where the sentence starts, and the provision on which it acts."""

    def _possible(self, statement: Statement) -> Iterator[Effect]:
        """Endings that the model sees, or an annex lists, where no wording settles the matter."""
        paragraph = statement.paragraph
        for mention in statement.mentions:
            span = (mention.head or mention).extracted
            relation = span.label.relation if span else None
            in_annex = paragraph.attached and self._operative.annex_lists_endings
            is_listed = in_annex and mention.number and mention is statement.mentions[0]
            if (relation in ("expires", "supersedes") or is_listed) and self._may_be_ended(mention, statement):
                provisions = tuple(str(p) for run in mention.runs for p in run.provisions if p.is_located)
                yield Effect(
                    statement.start,
                    statement.end,
                    "ends",
                    replace(mention.target, provisions=provisions),
                    str(paragraph.provision) or None,
                    explicit=False,
                    partial=bool(span and span.label.partial and not provisions),
                    replaces=relation == "supersedes",
                    takes_effect=self._commencement.of(paragraph.provision),
                    with_start=True,
                    on_behalf_of=self.scopes.quoted_for(paragraph),
                )

    def _may_be_ended(self, mention: Mention, statement: Statement) -> bool:
        is_itself = mention.target.key and mention.target.key == self._reading.header.identity.key
        is_quoted_phrase = self._wording[mention.start] == "\0"
        is_recited = self._wording.startswith("căn cứ", statement.start)
        starts = _STARTS.match(self._wording, mention.end)
        is_settled = mention in self._operative.settled or mention in self._operative.bystanders
        return not (is_settled or is_itself or is_quoted_phrase or is_recited or starts)

    def _starts_and_lapse(self) -> Iterator[Effect]:
        own = self._reading.header.identity
        itself = Target(own.key, (), own.type, own.number, own.name, issued=own.issued, place=own.place)
        main = self._commencement.main
        for start in self._commencement.starts:
            statement, paragraph = start.statement, start.statement.paragraph
            if paragraph.quoted or start.provisions or start is main:
                target = self.scopes.quoted_for(paragraph) or itself
                yield Effect(
                    statement.start,
                    statement.end,
                    "starts",
                    replace(target, provisions=tuple(map(str, start.provisions))),
                    str(paragraph.provision) or None,
                    partial=start.partial,
                    takes_effect=start.day,
                )
        for statement, mention, day in find_postponements(self._reading):
            provision = str(statement.paragraph.provision) or None
            yield Effect(statement.start, statement.end, "starts", mention.target, provision, takes_effect=day)
        whole = find_lapse(self._reading, main) if main else None
        for lapse in filter(None, [whole, *find_provision_lapses(self._reading)]):
            target = replace(itself, provisions=tuple(map(str, lapse.provisions)))
            statement, end = lapse.statement, lapse.last_day and lapse.last_day + timedelta(1)
            provision = str(statement.paragraph.provision) or None
            yield Effect(statement.start, statement.end, "ends", target, provision, lapse.explicit, takes_effect=end)
