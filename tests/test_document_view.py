"""A document as it was written, in HTML."""

import io

import pytest
from builders import DECREE, instrument
from divided_bench import divided_bench
from lxml import html as parser

import glossator
from glossator.writers import html


@pytest.fixture(scope="module")
def bench():
    return divided_bench()


def exported(*documents):
    html.write(documents, stream := io.StringIO(), glossator.Analyzer().overview)
    return parser.fromstring(stream.getvalue())


def test_ids_are_unique_across_opinions_and_documents_and_every_link_stays_in_its_own(bench):
    law = glossator.analyze(DECREE)
    page = exported(bench, law, bench, law)
    ids = page.xpath("//@id")
    assert len(ids) == len(set(ids))
    assert {"para-20", "opinion-2__para-20", "text3-opinion-2__para-20", "text2-art_1", "text4-art_1"} <= set(ids)
    for reader in page.find_class("reader"):
        fragments = {address[1:] for address in reader.xpath(".//a/@href")}
        offsets = {one for one in fragments if one.startswith(f"{reader.get('data-prefix')}at-")}
        assert fragments - offsets <= set(reader.xpath(".//@id"))


def test_page_numbers_and_calls_are_no_part_of_the_text(bench):
    (text,) = exported(bench).find_class("text")
    assert len(text.find_class("page")) == len(bench.pages)
    for added in text.xpath(".//h2 | .//*[@class='tag'] | ./*[not(@class='sheaf')]"):
        added.drop_tree()
    assert text.text_content().split() == bench.text.split()


def test_a_dissents_authority_is_not_given_as_the_courts(bench):
    _, listings = glossator.Analyzer().overview(bench)
    cases = {one.authority.name.split()[0]: one.only_in for one in listings if one.authority.type == "case"}
    assert cases == {"Granary": None, "Harbour": bench.opinions[1]}


def test_every_mention_is_listed_even_if_its_act_is_not_known():
    judgment = glossator.Analyzer("in")("1. Section 12(2) was not pleaded.\n2. Section 12 does not apply.")
    _, (listing,) = glossator.Analyzer().overview(judgment)
    assert (listing.authority.name, list(listing.mentions)) == ("", ["Section 12"])
    assert len(listing.mentions["Section 12"]) == 2


def test_a_table_is_a_table_with_its_references_marked(tmp_path):
    lines = instrument("981/2024/NĐ-CP", "1/6/2024", "Phí\n@", "Miễn phí\nTrẻ em được miễn phí.").splitlines()
    table = (
        "<table><tr><td colspan=2>Mức phí</td></tr>"
        "<tr><td></td><td>Theo Điều 2 Nghị định này &lt;b&gt;</td></tr></table>"
    )
    body = "".join(table if line == "@" else f"<p>{line}</p>" for line in lines)
    (tmp_path / "fees.html").write_text(f"<html><meta charset=utf-8><body>{body}</body></html>", encoding="utf-8")
    (shown,) = exported(glossator.analyze(tmp_path / "fees.html")).xpath("//table")
    cells = [[(cell.text_content().strip(), cell.get("colspan")) for cell in row] for row in shown.xpath(".//tr")]
    assert cells == [[("Mức phí", "2")], [("", None), ("Theo Điều 2 Nghị định này <b>", None)]]
    assert shown.xpath(".//td//a/@href") == ["#art_2"]
