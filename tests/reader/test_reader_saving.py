"""A long result is whole on paper and in a file."""

import re
from datetime import date
from urllib.parse import unquote

import pytest
from browsing import at_top, printed, save, scroll_to
from long_documents import CITED, LAW
from playwright.sync_api import expect
from pypdfium2 import PdfDocument

from glossator.web.saving import detached, disposition

PAGE = f"/document?q={LAW}&on=2024-01-01"


@pytest.fixture(scope="module")
def address(long_address):
    return long_address


def test_a_long_law_prints_whole_and_dark_on_white_with_its_date_on_each_sheet(page):
    page.emulate_media(color_scheme="dark")
    page.goto(PAGE)
    scroll_to(page, "#art_100")
    folded = page.locator("article details:not([open]) li").first.text_content()
    sheets = PdfDocument(page.pdf(print_background=True))
    words = [" ".join(sheet.get_textpage().get_text_range().split()) for sheet in sheets]
    assert all("Worked out for 2024-01-01" in sheet for sheet in words)
    assert {int(number) for number in re.findall(r"Điều (\d+)\.", " ".join(words))} == set(range(1, 201))
    assert "".join(folded.split()) in words[0].replace(" ", "")
    picture = sheets[3].render(grayscale=True).to_numpy()
    assert picture.mean() > 200 and picture.min() < 60
    assert at_top(page) == "art_100"


def test_a_list_that_is_cut_short_prints_whole(page):
    page.goto("/?q=bến&limit=1")
    expect(page.locator("[data-more]")).to_be_visible()
    paper = printed(page)
    assert LAW in paper and CITED in paper and "Show more" not in paper
    expect(page.locator("main .hits > li")).to_have_count(1)


def test_a_saved_law_is_whole_and_its_own_links_still_lead_somewhere(page, tmp_path):
    page.goto(PAGE)
    file = save(page, tmp_path)
    assert file.name.endswith("971-2020-NĐ-CP-2024-01-01.html") and "127.0.0.1" not in file.read_text(encoding="utf-8")
    page.goto(f"{file.as_uri()}#art_190")
    assert at_top(page) == "art_190"
    page.locator("#art_190__cl_2__pt_b a").press("Enter")
    expect(page.locator("#art_190__cl_1")).to_be_focused()
    expect(page.locator("#art_190__cl_2__pt_a")).to_contain_text(CITED)


def test_a_file_loses_only_its_forms_and_its_links_to_the_server():
    kept = '<a href="#art_1">Điều 1</a><p>&lt;form&gt; href=&#34;/x&#34; &lt;/form&gt;</p>'
    page = f'<form>\n<button>Confirm</button></form>{kept}<form></form><a class="ref" href="/document?q=1#art_2">2</a>'
    assert detached(page) == f'{kept}<a class="ref">2</a>'


@pytest.mark.parametrize(
    ("name", "stem"),
    [('../a"\r\nb: c', "a-b-c"), ("…", "Glossator"), ("nghị định " * 30, "-".join(["nghị-định"] * 6))],
)
def test_a_files_name_is_safe_and_of_whole_words(name, stem):
    assert unquote(disposition(name, date(2024, 1, 2))) == f"attachment; filename*=UTF-8''{stem}-2024-01-02.html"
