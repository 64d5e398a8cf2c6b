"""Carry out one operation on a draft. One that does not fit the text is refused, and changes nothing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from glossator.document import ChangeHeading, InsertProvision, Instruction, ReplaceProvision
from glossator.language import Translator
from glossator.vietnam.grammar import rule, tokenize
from glossator.vietnam.structure.labels import POINTS, follows, order
from glossator.vietnam.structure.provisions import Provision, Unit
from glossator.vietnam.structure.tree import KINDS
from glossator.vietnam.validity.draft import Draft, Origin, Run, joined
from glossator.vietnam.validity.rewording import Rewording, find_spots, is_ambiguous, reword

REPEALED = "(được bãi bỏ)"
_CHANGES_SOMETHING = rule("<change_verbs> (<phrase_kinds> '\"' | <rules> <about> | <units> (NUMBER | <letters>))")
_OPENING = 80  # characters, which hold a line's first few words
_ALIKE = 0.6  # the share of its words that a paragraph keeps when it is restated


class Refused(Exception):  # noqa: N818 (it is an answer, and no fault)
    """Its message says why."""


class Editor:
    """Each method takes the index of the replay's step, and returns the node that it changed."""

    def __init__(self, root: Draft, say: Translator) -> None:
        self.root, self._say = root, say
        self.dropped: dict[Provision, int] = {}
        """The provisions that went with an old wording, and by which step."""
        self.added: dict[Provision, int] = {}
        """Those that the text was enacted without, and the step that first brought each."""
        self.leftover: str | None = None
        """Set by a step that was carried out, and may mean more than was done."""
        self._index: defaultdict[Provision, list[Draft]] = defaultdict(list)
        self._enter([root], None)

    def find(self, provision: Provision) -> list[Draft]:
        """A chapter or a section is cited without the part that holds it."""
        if not provision:
            return [self.root]
        if found := self._index.get(provision):
            return found
        if provision.unit >= Unit.ARTICLE and not provision.is_range:
            return []
        fitting = (
            nodes
            for address, nodes in self._index.items()
            if address.steps[-len(provision.steps) :] == provision.steps
            or (address in provision and len(address.steps) == len(provision.steps))
        )
        return [node for nodes in fitting for node in nodes]

    def nearest(self, provision: Provision) -> Draft:
        """The smallest node that is, or would hold, a provision."""
        outer = (self.find(Provision(provision.steps[:depth])) for depth in range(len(provision.steps), -1, -1))
        return next(nodes[0] for nodes in outer if len(nodes) == 1)

    def lettered_after(self, provision: Provision) -> list[Draft]:
        """Điều 5a and Điều 5b, for Điều 5."""
        label = provision.steps[-1][1] if provision else ""
        if not label.isdecimal():
            return []
        lettered = (Provision((*provision.steps[:-1], (provision.unit, label + letter))) for letter in POINTS)
        return [node for address in lettered for node in self._index.get(address, ())]

    def repeal(
        self, provision: Provision, operation: Instruction | None, saved: Sequence[Provision], step: int
    ) -> Draft:
        if operation and operation.part:
            node = self._part(self._one(provision), operation)[0]
            node.words = [Run("" if operation.part == "heading" else REPEALED, step)]
            return node
        nodes = self.find(provision) if provision.is_range else [self._one(provision, alive=False)]
        kept = {one for cited in saved for one in self.find(cited)}
        for node in _all_but(nodes, kept, {outer for one in kept for outer in one.ancestors()}):
            if not node.repealed:
                node.changes.append(step)
            for inner in node.walk():
                inner.repealed, inner.written_at = True, step
        return nodes[0] if len(nodes) == 1 else self.root

    def change_heading(self, provision: Provision, operation: ChangeHeading, new: list[Draft], step: int) -> Draft:
        node = self._one(provision)
        if not node.is_heading:
            raise Refused(self._say("{provision} has no such part", provision=provision))
        node.words = joined((line.words for line in new), step)
        return node

    def replace(self, provision: Provision, operation: ReplaceProvision, new: list[Draft], step: int) -> Draft:
        if not operation.part and not self.find(provision) and self._comes_next(provision):
            return self._place(provision, new, self._holder(provision), None, step)  # "sửa đổi, bổ sung" may add
        node = self._one(provision, alive=bool(operation.part) and operation.part != "body")
        if operation.part not in (None, "body"):
            return self._replace_paragraphs(node, operation, new, step)
        if operation.part == "body" and node.is_heading:
            new = [Draft(node.kind, node.unit, node.label, node.number, node.words, new)]
        elif operation.part == "body":
            new = [Draft(node.kind, node.unit, node.label, node.number, new[0].words, [*new[0].children, *new[1:]])]
        first, *rest = new
        self._check_is_whole(node, new)
        self._take_closing_paragraphs(node, [*first.children, *rest])
        old = {inner.address for inner in node.walk() if inner.is_provision}
        self._leave(node.children)
        node.number, node.words, node.repealed, node.written_at = first.number, first.words, False, step
        node.adopt([*first.children, *rest])
        self._enter(node.children, step)
        self.dropped |= {address: step for address in old if not self._index.get(address)}
        node.changes.append(step)
        return node

    def insert(self, provision: Provision, operation: InsertProvision, new: list[Draft], step: int) -> Draft:
        if operation.part == "opening" and (node := self._one(provision)).is_heading:
            node.adopt(_marked(new, step), slice(0, 0))
            return node
        if operation.part == "paragraph" and operation.side == "after" and not operation.beside:
            node = self._one(provision)
            node.adopt(_marked(new, step), slice(len(node.children), None))
            return node
        if operation.part:
            raise Refused(self._say("it does not say where the new words go"))
        if (taken := self.find(provision)) and all(node.repealed for node in taken):
            return self.replace(
                provision, ReplaceProvision(start=0, end=0, target=operation.target, wording=()), new, step
            )
        if new[0].unit is None and provision.unit <= Unit.ARTICLE:
            raise Refused(self._say("the new text has no number"))
        if new[0].unit is None:  # the instruction gives it
            new[0].unit, new[0].label = unit, label = provision.steps[-1]
            new[0].kind, new[0].number = KINDS[unit], f"{label}{'.' if unit == Unit.CLAUSE else ')'}"
        if not operation.beside:
            return self._place(provision, new, self._holder(provision), None, step)
        beside = self._one(Provision.parse(operation.beside), alive=False)
        # A chapter goes after the one that holds the article named; a clause "after Điều 5" goes into it.
        edge = -1 if operation.side == "after" else 0
        while beside.parent and beside.parent.unit is not None and beside.parent.unit >= provision.unit:
            if beside.parent.children[edge] is not beside:
                raise Refused(self._say("it would split {provision}", provision=beside.parent.address))
            beside = beside.parent
        if beside.unit is None or beside.unit < provision.unit or not beside.parent:
            peers = [
                node for node in beside.walk() if node.unit == provision.unit == Unit.ARTICLE and node.is_provision
            ]
            lower = [node for node in peers if order(node.label) < order(provision.steps[-1][1])]
            return self._place(
                provision, new, next((n.parent for n in lower[-1:] or peers), None) or beside, None, step
            )
        return self._place(provision, new, beside.parent, beside.parent.children.index(beside) - edge, step)

    def reword(self, provision: Provision, operation: Rewording, origin: Origin | None, step: int) -> Draft:
        node = self._one(provision)
        listed = set(map(Provision.parse, operation.target.provisions)) - {provision}
        lines = self._part(node, operation) if operation.part else [line for line in node.walk() if not line.repealed]
        if not operation.part and any(other in provision for other in listed) and not node.is_heading:
            lines = [line for line in lines if line.address == node.address]  # "khoản 1 và điểm a khoản 1"
        if not (spots := find_spots(operation, [line for line in lines if line.words])):
            raise Refused(self._say("the words that it names are not there"))
        if is_ambiguous(operation, spots):
            self.leftover = self._say(
                "the one word that it names was changed in several places, and it may not mean all"
            )
        reword(operation, spots, origin, step)
        return node

    def _one(self, provision: Provision, alive: bool = True) -> Draft:
        nodes = self.find(provision)
        if len(nodes) > 1:
            raise Refused(self._say("the text has more than one {provision}", provision=provision))
        if not nodes:
            raise Refused(self._say("the text has no {provision}", provision=provision))
        if (alive and nodes[0].repealed) or any(outer.repealed for outer in nodes[0].ancestors()):
            raise Refused(self._say("{provision} had been repealed", provision=provision))
        return nodes[0]

    def _part(self, node: Draft, operation: Instruction) -> list[Draft]:
        plain = [child for child in node.children if child.kind == "paragraph"]
        paragraphs = [*([] if node.is_heading else [node]), *(child for child in plain if not child.number)]
        match operation.part, operation.ordinal:
            case "heading", _:
                found = [node] * node.is_heading
            case "preamble", _:
                found = [line for front in node.children if front.kind == "front" for line in front.walk()]
            case "opening", _:
                found = paragraphs[:1] if not node.is_heading or node.children[:1] == paragraphs[:1] else []
            case "paragraph" | "bullet", int(ordinal):
                among = paragraphs if operation.part == "paragraph" else [child for child in plain if child.number]
                found = among[-1:] if ordinal < 0 else among[ordinal - 1 : ordinal]
            case _:
                found = []
        if not found:
            raise Refused(self._say("{provision} has no such part", provision=node.address))
        return found

    def _replace_paragraphs(self, node: Draft, operation: ReplaceProvision, new: list[Draft], step: int) -> Draft:
        (old,) = self._part(node, operation)
        first, *rest = _marked([line for top in new for line in (top, *top.children)], step)
        old.words = first.words
        at = 0 if old is node else node.children.index(old) + 1
        node.adopt(rest, slice(at, at))
        return node

    def _check_is_whole(self, node: Draft, new: Sequence[Draft]) -> None:
        """Some instructions name a provision and quote only its heading or its opening words."""
        lines = [line for top in new for line in top.walk()]
        is_heading_alone = node.is_heading and len(lines) == 1 and not lines[0].line.endswith(".")
        numbered = [line.label for line in (*new[0].children, *new[1:]) if line.unit is not None]
        is_first_alone = numbered in (["1"], ["a"]) and sum(child.is_provision for child in node.children) > 1
        if node.children and (is_heading_alone or is_first_alone or lines[-1].line.endswith(":")):
            raise Refused(self._say("its new text is only the start of {provision}", provision=node.address))
        first_words = next((line for line in lines if line.words and not line.is_heading), None)
        if first_words and _instructs(first_words) and not any(map(_instructs, node.walk())):
            raise Refused(self._say("its new text reads like a further instruction"))
        for line in lines[1:] if node.unit is not None and node.unit < Unit.ARTICLE else ():
            article = node.address.child(Unit.ARTICLE, line.label) if line.unit == Unit.ARTICLE else None
            if article and any(node not in other.ancestors() for other in self.find(article)):
                raise Refused(self._say("the text already has a {provision}", provision=article))

    def _take_closing_paragraphs(self, node: Draft, new: Sequence[Draft]) -> None:
        """Paragraphs after the last clause or point may be its own or close the list, and no text says which."""
        assert node.parent
        siblings, restated = node.parent.children, [line.line for top in new for line in top.walk()]
        after = siblings[siblings.index(node) + 1 :]
        if node.is_heading or not all(line.kind == "paragraph" for line in after):
            return
        for line in after:
            if any(_is_alike(line.line, other) for other in restated):
                siblings.remove(line)
            elif node.unit == Unit.POINT:
                self.leftover = self._say("it may also replace the paragraph that follows, which was kept")

    def _holder(self, provision: Provision) -> Draft:
        """Where a provision goes if nothing says beside which."""
        if provision.unit > Unit.ARTICLE or (provision.unit < Unit.ARTICLE and len(provision.steps) > 1):
            return self._one(Provision(provision.steps[:-1]))
        earlier = [node for node in self._peers(provision) if order(node.label) < order(provision.steps[-1][1])]
        holder = max(earlier, key=lambda node: order(node.label)).parent if earlier else None
        return holder or self._one(Provision(provision.steps[:-1]))

    def _peers(self, provision: Provision) -> Iterator[Draft]:
        for address, nodes in self._index.items():
            if address.unit == provision.unit and address.steps[:-1] == provision.steps[:-1]:
                yield from nodes

    def _comes_next(self, provision: Provision) -> bool:
        labels = [node.label for node in self._peers(provision)]
        last, label = max(labels, key=order, default=""), provision.steps[-1][1]
        return provision.unit > Unit.ARTICLE and bool(last) and len(order(label)) == 1 and follows(label, last)

    def _place(self, provision: Provision, new: list[Draft], holder: Draft, at: int | None, step: int) -> Draft:
        """From `at` on, or from the start, behind all that are numbered lower."""
        node, siblings = new[0], holder.children
        node.children += new[1:]
        holder.adopt([node], slice(0, 0))
        del siblings[0]
        taken = (line.address for line in node.walk() if line.is_provision and self._index.get(line.address))
        if clash := next(taken, None):
            raise Refused(self._say("the text already has a {provision}", provision=clash))
        start = at or 0
        lower = [
            i for i, peer in enumerate(siblings) if peer.unit == node.unit and order(peer.label) < order(node.label)
        ]
        if lower and lower[-1] >= start:
            start = lower[-1] + 1
        elif at is None and node.unit is not None and Unit.ANNEX < node.unit < Unit.ARTICLE:
            # With no chapter to follow, the numbers of its articles place it.
            own = _first_article(node)
            earlier = [i for i, peer in enumerate(siblings) if peer.kind == "front" or () < _first_article(peer) < own]
            if not own:
                raise Refused(self._say("it does not say where the new words go"))
            start = earlier[-1] + 1 if earlier else 0
        elif at is None:
            start = next((i for i, peer in enumerate(siblings) if peer.unit == node.unit), len(siblings))
        siblings.insert(start, node)
        self._enter([node], step)
        node.changes.append(step)
        node.written_at = step
        return node

    def _enter(self, nodes: Sequence[Draft], step: int | None) -> None:
        for node in (line for top in nodes for line in top.walk() if line.is_provision):
            if step is not None and node.address not in self._index:
                self.added[node.address] = step
            self._index[node.address].append(node)
            self.dropped.pop(node.address, None)

    def _leave(self, nodes: Sequence[Draft]) -> None:
        for node in (line for top in nodes for line in top.walk() if line.is_provision):
            self._index[node.address].remove(node)


def _all_but(nodes: Sequence[Draft], kept: set[Draft], holders: set[Draft]) -> Iterator[Draft]:
    """What holds a provision that is kept keeps its own heading or opening words."""
    for node in nodes:
        if node in holders:
            yield from _all_but([child for child in node.children if child.is_provision], kept, holders)
        elif node not in kept:
            yield node


def _first_article(node: Draft) -> tuple[int, ...]:
    return next((order(line.label) for line in node.walk() if line.unit == Unit.ARTICLE and line.is_provision), ())


def _instructs(line: Draft) -> bool:
    return bool(_CHANGES_SOMETHING.at(tokenize(line.line[:_OPENING]), 0))


def _marked(lines: Sequence[Draft], step: int) -> list[Draft]:
    return [
        Draft(
            "paragraph", number=line.number * (line.unit is None), words=joined([line.words], step) or [Run("", step)]
        )
        for line in lines
    ]


def _is_alike(one: str, other: str) -> bool:
    return SequenceMatcher(None, one.split(), other.split(), autojunk=False).ratio() >= _ALIKE
