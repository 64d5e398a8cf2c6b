"""An article's words as one replay leaves them, with what made them and what they cite."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from glossator.texts import Change, Mention, TextNode
from glossator.vietnam.front import Portion, Provision, Replay, change_of, excerpt

Mentions = Mapping[str, tuple[Mention, ...]]


@dataclass(frozen=True, slots=True)
class Wording:
    text: str | None
    heading: str | None
    path: tuple[str, ...]
    changes: tuple[Change, ...]
    unapplied: tuple[Change, ...]
    mentions: tuple[Mention, ...]
    """With offsets in `text`."""
    places: int
    """How many provisions its citation fits."""


def of(replay: Replay, portion: Portion, changes: tuple[Change, ...], mentions: Mentions) -> Wording:
    """`changes` and `mentions` are those of the text from which the portion was cut."""
    node, provision = portion.node, Provision.parse(portion.node.citation or "")
    heading = "".join(words.text for words in node.words) if node.citation and not node.repealed else None
    return Wording(
        (text := node.text) or None,
        heading or None,
        tuple(holder.line for holder in portion.holders),
        tuple(changes[index] for index in portion.changes),
        tuple(change_of(replay.outcomes[index]) for index in replay.doubts_on(provision)),
        tuple(_placed(node, text, mentions)),
        len(set(replay.editor.find(provision))),
    )


def of_absent(replay: Replay, node: TextNode) -> Wording:
    """Of a portion that the whole text does not show. It may still be found by name, in a repealed annex."""
    if not node.citation:
        return of(replay, Portion(node), (), {})
    found = excerpt(replay, [Provision.parse(node.citation)], {})
    named = next((one for one in found.nodes if one.id == node.id), node)
    return replace(of(replay, Portion(named), found.changes, {}), changes=found.changes)


def _placed(top: TextNode, text: str, mentions: Mentions) -> Iterator[Mention]:
    """From offsets in the words of each node to offsets in the text, in which only white space parts the lines."""
    end = 0
    for node in top.walk():
        end = text.index(line := node.line, end) + len(line)
        for mention in mentions.get(node.id, ()):
            start, own = end - sum(len(words.text) for words in node.words), mention.reference
            yield replace(mention, reference=replace(own, start=own.start + start, end=own.end + start))
