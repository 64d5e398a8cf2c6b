"""A law on a date: its changes, versions, comparisons and files."""

import io
import zipfile

import lxml.html
import pytest
from browsing import DOUBTFUL, at_top, in_both_browsers, printed, scroll_to, scrolls_sideways, serious_faults, serving
from builders import docx, instrument, word_paragraph
from long_documents import AMENDING, LAW, laws
from playwright.sync_api import expect

import glossator

FEES, ENDED, REPORTED = "975/2020/NĐ-CP", "976/2018/NĐ-CP", "977/2019/NĐ-CP"
ENDING = f"Nghị định này thay thế Nghị định số {ENDED}."


def fees():
    """A Word file with a table and a footnote."""
    lines = instrument(FEES, "1/3/2020", "Mức phí\nTABLE", f"Thi hành\n{ENDING}").splitlines()
    rows = ("".join(f"<w:tc>{word_paragraph(cell)}</w:tc>" for cell in row) for row in (("Loại", "Phí"), ("Xe", "5")))
    table = "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in rows) + "</w:tbl>"
    call = word_paragraph('<w:r><w:t>Hết.</w:t><w:footnoteReference w:id="2"/></w:r>')
    body = "".join(table if line == "TABLE" else word_paragraph(line) for line in lines) + call
    note = f'<w:footnote w:id="2">{word_paragraph("Phí đã gồm thuế.")}</w:footnote>'
    return docx(body, footnotes=note)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("law")
    (folder / "fees.docx").write_bytes(fees())
    others = [
        instrument(ENDED, "1/3/2018", "Phí\nPhí là 3 đồng."),
        instrument(REPORTED, "1/3/2019", "Vé\n1. Vé in trên giấy.", "Giờ chạy\nTừ 5 giờ."),
        instrument(
            "978/2022/NĐ-CP",
            "1/3/2022",
            f"Sửa đổi Nghị định số {REPORTED} đã được sửa đổi, bổ sung theo Nghị định số 979/2021/NĐ-CP\n"
            "1. Thay thế cụm từ “bìa cứng” bằng cụm từ “thẻ nhựa” tại khoản 1 Điều 1.\n2. Bổ sung Điều 1a.",
        ),
        instrument("902/2021/TT-BGTVT", "1/3/2021", "Mũ\nPhải đội mũ.", issuer="BỘ GIAO THÔNG VẬN TẢI"),
        DOUBTFUL,
        "HỢP ĐỒNG THUÊ BẾN\nĐiều 1. Giá thuê\nBên B trả 7 triệu đồng mỗi tháng theo Bộ luật Dân sự.",
    ]
    with glossator.Library(folder / "library.db") as library:
        for text in [*laws(), *others]:
            library.add(glossator.analyze(text, jurisdiction="vn"))
        library.add(glossator.analyze(folder / "fees.docx"))
    with serving(library.path) as address:
        yield address


def get(http, path="/document", **parameters):
    response = http.get(path, params=parameters, follow_redirects=True)
    assert response.status_code == 200, response.text
    return lxml.html.fromstring(response.text)


def words(page, path):
    return " ".join(" ".join(one.text_content() for one in page.xpath(path)).split())


def test_the_text_is_that_of_the_date_with_each_change_in_place(page):
    page.goto(f"/document?q={LAW}&on=2024-01-01")
    expect(page.locator(".text [id]").first).to_be_in_viewport()
    page.locator(".outline a", has_text="amended").click()
    expect(page.locator("#art_150__cl_1")).to_contain_text("mái che")
    expect(page.locator("#art_151")).to_have_text("Điều 151. (được bãi bỏ)")
    expect(page.locator(".dateline .state")).to_be_in_viewport()

    note = page.locator("#art_150__cl_1 + .note")
    note.get_by_role("link", name="Old wording").press("Enter")
    expect(note.locator(".old")).to_contain_text("niêm yết giờ chạy")
    note.get_by_role("link", name=AMENDING).press("Enter")
    expect(page.locator(".found")).to_contain_text("khoản 1 Điều 150 như sau")


@in_both_browsers
def test_stepping_through_versions_keeps_the_place(page):
    page.goto(f"/document?q={LAW}&on=2022-01-01")
    expect(page.locator(".about")).to_contain_text("It changes on 2023-07-01.")
    scroll_to(page, "#art_150")
    expect(page.locator("#art_150__cl_1 + .note")).to_contain_text("changes later")
    page.get_by_role("link", name="Next version").press("Enter")
    expect(page.locator("#art_150__cl_1")).to_contain_text("mái che")
    assert at_top(page) == "art_150"
    expect(page.get_by_role("link", name="Next version")).to_have_count(0)
    page.locator("[name=on]").fill("2023-06-30")
    page.locator("[name=on]").press("Enter")
    expect(page.locator("#art_150__cl_1")).to_contain_text("niêm yết")
    assert at_top(page) == "art_150"


def test_references_are_links_also_in_what_an_amendment_wrote(http):
    links = get(http, q=LAW, on="2024-01-01").xpath("//*[@id='art_150__cl_1']//a/@href")
    assert [link.rpartition("#")[2] for link in links] == ["art_7", "art_9"] and links[1] == "#art_9"


def test_a_comparison_starts_from_the_version_before(http):
    page = get(http, "/compare", q=LAW, on="2024-01-01")
    assert page.xpath("//input[@type='date']/@value") == ["2023-06-30", "2024-01-01"]
    assert "mái che" in words(page, "//*[@id='art_150__cl_1']//ins")
    assert words(page, "//*[@id='art_151']") == "RemovedĐiều 151. Bến số 151"
    narrow = get(http, "/compare", q=LAW, provision="Điều 150", **{"from": "2024-01-01", "to": "2021-01-01"})
    assert narrow.xpath("//*[@class='difference']/@id") == ["art_150__cl_1"]


def test_the_enacted_text_says_that_it_is(http):
    page = get(http, q=LAW, on="2024-01-01", enacted=1)
    assert "niêm yết" in words(page, "//*[@id='art_150__cl_1']")
    assert "As enacted, without any later change." in words(page, "//*[@id='as-enacted']")


def test_a_link_with_an_offset_opens_the_enacted_text(page, http):
    offset = http.get(f"/api/documents/{LAW}").json()["text"].index("Điều 151.")
    page.goto(f"/document?q={LAW}&on=2024-01-01#at-{offset}")
    expect(page.locator(".found")).to_have_text("Điều 151. Bến số 151")
    expect(page.locator("#as-enacted")).to_be_in_viewport()


def test_what_is_not_held_or_not_applied_shows_above_the_text_in_the_outline_and_in_place(http):
    page = get(http, q=REPORTED, on="2023-01-01")
    assert words(page, "//*[contains(@class, 'dateline')]//a[@href='#incomplete']") == "Incomplete"
    warning = words(page, "//*[@id='incomplete']")
    assert "does not hold: 979/2021/NĐ-CP." in warning and "not fully applied: 978/2022/NĐ-CP." in warning
    assert "may touch any provision" in words(page, "//aside")
    signs = [words(page, f"//nav/a[@href='#art_{number}']/small") for number in (1, "1a", 2)]
    assert signs == ["change not applied", "change not applied", ""]
    assert "the words that it names are not there" in words(page, "//*[@id='art_1__cl_1']/following-sibling::*[1]")
    assert not get(http, q=REPORTED, on="2020-01-01").xpath("//*[@id='incomplete']")


def test_an_ended_law_shows_the_sentence_that_ended_it(http):
    page = get(http, q=ENDED, on="2021-01-01")
    assert words(page, "//*[@id='ending']/blockquote") == ENDING
    assert page.xpath("//*[@id='ending']//a/@href")[0].endswith("#art_2")
    assert f"Replaced by: Nghị định {FEES}" in words(page, "//*[@class='about']")
    assert "They no longer apply." in words(page, "//*[@class='about']")
    assert "It has not started" in words(get(http, q=ENDED, on="2017-01-01"), "//*[@class='about']")


def test_tables_and_footnotes_are_on_the_page_and_in_its_files(http):
    page = get(http, q=FEES, on="2021-01-01")
    assert [words(row, "td") for row in page.xpath("//*[@class='text dated']//tr")] == ["Loại Phí", "Xe 5"]
    assert "Phí đã gồm thuế." in words(page, "//*[@class='text dated']")
    word, html, akn = (http.get(link).content for link in page.xpath("//a[@download]/@href"))
    for content in (zipfile.ZipFile(io.BytesIO(word)).read("word/document.xml"), html, akn):
        assert "Phí đã gồm thuế." in content.decode()


def test_a_contract_is_shown_as_written(http):
    (hit,) = http.get("/api/search", params={"q": "thuê bến triệu"}).json()
    page = get(http, q=hit["document"]["key"])
    assert "Bên B trả 7 triệu đồng" in words(page, "//*[contains(@class, 'text')]")
    assert not page.xpath("//*[@id='versions'] | //a[starts-with(@href, '/compare')]")


def test_a_doubtful_end_is_confirmed_on_the_page(page):
    page.goto("/document?q=902/2021/TT-BGTVT&on=2025-01-01")
    expect(page.locator(".dateline .state")).to_have_text("Unknown")
    page.get_by_role("button", name="Confirm").press("Enter")
    expect(page.locator("#ending")).to_contain_text("hết liệu lực")


def test_on_paper_the_warning_and_the_date_stay(page):
    page.goto(f"/document?q={REPORTED}&on=2023-01-01")
    paper = printed(page)
    assert "on 2023-01-01" in paper and "INCOMPLETE" in paper and "979/2021" in paper


@pytest.mark.parametrize(
    "path",
    [
        f"/document?q={REPORTED}&on=2023-01-01&lang=vi",
        f"/document?q={FEES}&enacted=1",
        f"/compare?q={LAW}&on=2024-01-01",
    ],
)
def test_on_a_phone(phone, path):
    phone.goto(path)
    phone.evaluate("document.querySelectorAll('details').forEach((panel) => (panel.open = true))")
    assert not scrolls_sideways(phone)
    assert serious_faults(phone) == []
