"""Judgments whose sentences, roles and voices are given, for the tests of rules that run without weights."""

from glossator.document import Document, Identity, Reference, Sentence, Source


def opinion(*lines, role="ANALYSIS", court="Supreme Court of India", cites=()):
    """A sentence a line. Each has `role`, unless it comes with other values. `cites` are the names of cases in it."""
    text, sentences = "", []
    for line in lines:
        words, values = (line, {}) if isinstance(line, str) else line
        sentences.append(Sentence(len(text), len(text) + len(words), **{"role": role, **values}))
        text += words + "\n"
    cases = tuple(Reference(at := text.index(name), at + len(name), name, "case", "refers", 1) for name in cites)
    findings = {"sentences": tuple(sentences), "references": cases, "identity": Identity(court=court)}
    return Document.of(Source("test", text), "in", **findings)


def said(document, sentences):
    return [document.text[sentence.start : sentence.end] for sentence in sentences]


def quoted(words):
    return words, {"quoted": True}


def order(words):
    return words, {"role": "RPC"}
