"""Put lines under one another, by the rank of their numbers."""

from collections.abc import Sequence

from glossator.document import Table
from glossator.text.tokens import Tokens
from glossator.vietnam.grammar import rule
from glossator.vietnam.structure.markers import BULLET, Marker
from glossator.vietnam.structure.provisions import Unit
from glossator.vietnam.structure.tree import KINDS, Node

_CLOSES = rule("(WORD | NUMBER | ')') ('.' | ':' | ';') ('\"' MARK?)?")
_DELEGATES_ARTICLE = rule("<verbs_of_detail> <units.article> <this>")
_SUBPOINT = Unit.POINT + 1


class Nest:
    """Grows the tree under a document or a quotation, a line at a time."""

    def __init__(self, tokens: Tokens, root: Node) -> None:
        self._tokens = tokens
        self.root = root
        self._open: list[tuple[int, Node]] = [(-1, root)]
        self._lead_in: dict[Node, Node] = {}

    @property
    def deepest(self) -> Node:
        return self._open[-1][1]

    def label_of(self, unit: Unit) -> str:
        """That of the open provision of this unit, or ""."""
        return next((node.label for _, node in self._open if node.unit == unit), "")

    def enter(self, holder: Node) -> None:
        """Close all that is open, and go on in a new child of the root."""
        self.root.children.append(holder)
        self._open[1:] = [(Unit.ANNEX if holder.unit is not None else _SUBPOINT, holder)]

    def close_all(self) -> None:
        del self._open[1:]

    def add_provision(self, line: range, marker: Marker, attached: bool) -> Node:
        rank = self._rank(marker)
        while self._open[-1][0] >= rank:
            self._open.pop()
        outer = self.deepest.provision
        own = outer if self.root.quoted else outer.child(marker.unit, marker.label)
        node = Node(KINDS[marker.unit], line.start, marker.body, line.stop, marker.unit, marker.label, own)
        self._adopt(node, attached)
        self._open.append((rank, node))
        return node

    def add_paragraph(self, line: range, attached: bool) -> Node:
        parent, bullet = self.deepest, BULLET.at(self._tokens, line.start, line.stop)
        body = bullet.end() if bullet else line.start
        node = Node("paragraph", line.start, body, line.stop, provision=parent.provision)
        node.continues_heading = self._continues_heading(parent, node)
        stands_for_heading = parent.is_heading and parent.body == parent.stop and not parent.children
        has_colon = self._tokens.word(line.stop - 1) == ":"
        leads_in = (has_colon or stands_for_heading) and not (node.is_bullet or node.continues_heading)
        if leads_in:
            self._lead_in.pop(parent, None)
        self._adopt(node, attached)
        if leads_in:
            self._lead_in[parent] = node
        return node

    def add_holder(self, holder: Node) -> None:
        holder.provision = self.deepest.provision
        self.deepest.children.append(holder)

    def add_table(self, table: Table, attached: bool) -> None:
        tokens, parent = self._tokens, self.deepest
        start = tokens.index(table.start)
        self.add_holder(node := Node("table", start, start, start))
        for cells in table.rows:
            node.children.append(row := Node("row", start, start, start))
            for cell in cells:
                start = max(start, tokens.index(cell.end))
                row.children.append(holder := Node("cell", start, start, start, cell=cell))
                for line in tokens.lines(tokens.index(cell.start), start):
                    paragraph = Node("paragraph", line.start, line.start, line.stop, provision=parent.provision)
                    self._adopt(paragraph, attached, holder)

    def _adopt(self, node: Node, attached: bool, holder: Node | None = None) -> None:
        parent = self.deepest
        node.quoted, node.attached = self.root.quoted, attached
        node.governor = self._lead_in.get(parent) or (parent if parent.unit is not None else parent.governor)
        (holder or parent).children.append(node)

    def _rank(self, marker: Marker) -> int:
        """A point is below another in "2.1." then "a)", and in "a) …:" then "a1)"; else "a1)" was inserted after it."""
        rank, point = self._open[-1]
        rank, point = self._open[-2] if rank == _SUBPOINT else (rank, point)
        if marker.unit != Unit.POINT or rank != Unit.POINT:
            return marker.unit
        if point.label[0].isdecimal():
            return Unit.POINT if marker.label[0].isdecimal() else _SUBPOINT
        is_part_of_it = marker.label[:1] == point.label and marker.label[1:].lstrip(".").isdecimal()
        is_complete = point is self.deepest and self._tokens.word(point.end - 1) in ";."
        return _SUBPOINT if is_part_of_it and not is_complete else Unit.POINT

    def _continues_heading(self, parent: Node, line: Node) -> bool:
        """A title on the line below its number, or the rest of one that was wrapped."""
        above = parent.children[-1] if parent.children else parent
        words = self._tokens.written(line.body, line.stop) if above.is_heading and not line.is_bullet else ""
        if not words or (not words.isupper() and _CLOSES.before(self._tokens, line.stop, line.start)):
            return False
        if above.body == above.stop:
            return parent.unit != Unit.ANNEX or words.isupper()
        return words[0].islower() or (parent.unit != Unit.ARTICLE and words.isupper())


def lift_closing_paragraphs(tokens: Tokens, nodes: Sequence[Node]) -> None:
    """A paragraph after the last point closes the list, and one that delegates "this article" closes the article."""
    for node in nodes:
        if node.unit is None or node.unit < Unit.CLAUSE:
            lift_closing_paragraphs(tokens, node.children if node.unit is not None else ())
        last = node.children[-1] if node.children and node.unit in (Unit.ARTICLE, Unit.CLAUSE) else None
        if last and last.unit == Unit.CLAUSE:
            lift_closing_paragraphs(tokens, node.children)
            closing = last.children[-1:]
            if (
                closing
                and closing[0].unit is None
                and _DELEGATES_ARTICLE.search(tokens, closing[0].body, closing[0].stop)
            ):
                _lift(node, last, 1)
        elif last and last.unit == Unit.POINT and _only_closes_list(tokens, node, last):
            _lift(node, last, len(last.children))


def _only_closes_list(tokens: Tokens, parent: Node, last: Node) -> bool:
    """Not if it is a list below that point, or if other points have further paragraphs too."""
    plain = all(child.kind == "paragraph" and not child.is_bullet for child in last.children)
    others = (point for point in parent.children[:-1] if point.unit == Unit.POINT)
    return plain and tokens.word(last.stop - 1) != ":" and not any(point.children for point in others)


def _lift(parent: Node, last: Node, count: int) -> None:
    kept = len(last.children) - count
    for paragraph in last.children[kept:]:
        paragraph.provision = parent.provision
        paragraph.governor = parent
        parent.children.append(paragraph)
    del last.children[kept:]
