"""The catalogue against the code. After a change to a message, run `scripts/messages` and translate what it lists."""

import re
import string
import unicodedata

import pytest
from babel.messages import pofile
from extraction import Text, extract

from glossator.language import CATALOGUES
from glossator.web.explanations import REMEDIES


@pytest.fixture(scope="module")
def found():
    return extract()


@pytest.fixture(scope="module")
def entries():
    with (CATALOGUES / "vi.po").open("rb") as file:
        return [entry for entry in pofile.read_po(file, abort_invalid=True) if entry.id]


def forms(message):
    return [message] if isinstance(message, str) else list(message)


def text_of(entry):
    return Text(*forms(entry.id), context=entry.context)


def test_every_message_can_be_extracted_and_filled(found):
    assert found[1] == []


def test_every_message_is_translated(found, entries):
    assert found[0] - {text_of(entry) for entry in entries if all(forms(entry.string)) and not entry.fuzzy} == set()


def test_every_translation_is_used(found, entries):
    assert set(map(text_of, entries)) - found[0] == set()


def test_a_translation_keeps_the_placeholders_and_commands_of_its_english(entries):
    def kept(template):
        fields = {(name, form) for _, name, form, _ in string.Formatter().parse(template) if name is not None}
        return fields, set(re.findall("`[^`]*`", template))

    pairs = [(forms(entry.id)[-1], vietnamese) for entry in entries for vietnamese in forms(entry.string)]
    assert [english for english, other in pairs if other and kept(english) != kept(other)] == []
    assert [other for _, other in pairs if not unicodedata.is_normalized("NFC", other)] == []


def test_each_remedy_of_the_reader_has_its_error(found):
    assert [advice for advice in REMEDIES if not any(advice in text.english for text in found[0])] == []


def test_messages_are_found_however_they_are_chosen(tmp_path):
    (tmp_path / "code.py").write_text(
        'LABELS = {"key": N_("label")}\n'
        "def told(say, n):\n"
        '    message = "one" if n else "other {n}"\n'
        '    say(message, n=n), say(LABELS[n]), say.within("a file", "Remove"), say("{a}: {b}", a=n, b=n)\n'
        '    raise RequestError(404, "no {what}", what=Message("page"))\n'
    )
    (tmp_path / "page.html").write_text('{{ _.counted("{count} law", "{count} laws", n) }} {{ _("a" if n else "b") }}')
    plain = map(Text, ["label", "one", "other {n}", "no {what}", "page", "a", "b"])
    assert extract(tmp_path) == ({*plain, Text("Remove", context="a file"), Text("{count} law", "{count} laws")}, [])


@pytest.mark.parametrize(
    "file, source",
    [
        ("code.py", 'raise ReadError(f"{name}: is empty")'),
        ("code.py", 'raise ReadError(name + ": is empty")'),
        ("code.py", "raise RequestError(404, answer.reason)"),
        ("code.py", 'raise ReadError("{name}: is empty")'),
        ("code.py", 'message = "is empty"\nmessage += "!"\nsay(message)'),
        ("code.py", 'LABELS = {"key": "label"}\nsay(LABELS[key])'),
        ("code.py", 'raise HTTPException(404, "not here")'),
        ("page.html", '{{ _("Page " ~ number) }}'),
    ],
)
def test_text_that_no_catalogue_can_hold_is_a_fault(tmp_path, file, source):
    (tmp_path / file).write_text(source)
    assert len(extract(tmp_path)[1]) == 1
