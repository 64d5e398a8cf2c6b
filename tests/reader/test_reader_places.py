"""Reaching a place in a long text, and returning to it."""

import re

import pytest
from browsing import at_top, in_both_browsers, scroll_to, settle
from long_documents import CITED, LAW
from playwright.sync_api import expect

pytestmark = in_both_browsers
PAGE = f"/document?q={LAW}"


@pytest.fixture(scope="module")
def address(long_address):
    return long_address


def height_on_screen(page, selector):
    settle(page)
    return pytest.approx(page.locator(selector).bounding_box()["y"], abs=2)


def travel(page, step, to):
    page.evaluate("(step) => history.go(step)", step)
    expect(page).to_have_url(re.compile(to))


@pytest.mark.parametrize("screen", ["page", "phone"])
def test_back_forward_and_reload_return_to_the_same_line_and_link(browser, request, screen):
    page = request.getfixturevalue(screen)
    page.goto(f"{PAGE}#art_20")  # which must not be applied again
    scroll_to(page, "#art_120__cl_2")
    link = page.locator("#art_120__cl_2__pt_a").get_by_role("link", name=CITED)
    left_at = height_on_screen(page, "#art_120__cl_2")
    link.press("Enter")
    expect(page).to_have_url(re.compile("973.*#art_61__cl_2"))
    assert at_top(page) == "art_61__cl_2"
    scroll_to(page, "#art_170")

    travel(page, -1, to="971")
    expect(link).to_be_focused()
    assert height_on_screen(page, "#art_120__cl_2") == left_at
    page.reload()
    assert height_on_screen(page, "#art_120__cl_2") == left_at
    travel(page, 1, to="973")
    assert at_top(page) == "art_170"


def test_back_and_forward_within_a_page(page):
    page.goto(PAGE)
    scroll_to(page, "#art_90")
    entry = page.locator(".outline a", has_text="Điều 180")
    entry.press("Enter")
    expect(page.locator("#art_180")).to_be_focused()
    assert at_top(page) == "art_180"
    scroll_to(page, "#art_140")
    travel(page, -1, to="CP$")
    assert at_top(page) == "art_90"
    expect(entry).to_be_focused()
    travel(page, 1, to="#")
    assert at_top(page) == "art_140"


def test_switching_language_keeps_the_question_and_the_place(page):
    page.goto(f"{PAGE}&on=2024-01-01&tag=a&tag=b#art_20")
    scroll_to(page, "#art_160")
    page.get_by_role("link", name="Tiếng Việt").press("Enter")
    expect(page).to_have_url(re.compile("&on=2024-01-01&tag=a&tag=b&lang=vi#art_20$"))
    assert at_top(page) == "art_160"
    expect(page.get_by_role("link", name="English")).to_be_focused()


def test_a_place_that_the_text_lacks_is_not_passed_off_as_found(page):
    page.goto(f"{PAGE}#art_100__cl_2__pt_z")
    assert at_top(page) == "art_100__cl_2"
    expect(page.locator("#missing")).to_contain_text("is not in this text")
    page.evaluate("location.hash = 'art_999'")
    expect(page.locator("#missing")).to_contain_text("is not on this page")
    expect(page.locator(".found")).to_have_count(0)
    page.evaluate("location.hash = 'art_7'")
    expect(page.locator("#missing")).to_be_empty()


def test_the_outline_shows_the_place_and_is_one_stop_for_the_keyboard(page):
    page.goto(f"{PAGE}#art_130__cl_2")
    current = page.locator(".outline [aria-current]")
    expect(current).to_contain_text("Điều 130")
    expect(current).to_be_in_viewport()
    current.press("ArrowDown")
    page.keyboard.press("Enter")
    assert at_top(page) == "art_131"
    current.press("Tab")
    expect(page.locator("article :focus")).to_have_count(1)
