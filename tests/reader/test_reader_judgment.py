import re

import pytest
from browsing import (
    at_top,
    in_both_browsers,
    printed,
    save,
    scroll_to,
    scrolls_sideways,
    serious_faults,
    serving,
    settle,
)
from builders import EXAMPLES
from divided_bench import CASE, KEY, divided_bench
from playwright.sync_api import expect
from reports import citing, section

import glossator

JUDGMENT = f"/document?q={KEY}"
ARGUMENTS = "[data-filter=ARG_PETITIONER]"


@pytest.fixture(scope="module")
def bench():
    return divided_bench()


@pytest.fixture(scope="module")
def address(tmp_path_factory, bench):
    with glossator.Library(tmp_path_factory.mktemp("bench") / "library.db") as library:
        library.add(bench)
        library.add(citing(1, section("Companies Act", "9"), section("Companies Act, 2013", "9")))
        library.add(glossator.analyze(EXAMPLES / "laws/decree-2024.txt"))
    with serving(library.path) as address:
        yield address


def ask_for(page, number):
    page.locator(".go-to input").fill(number)
    page.keyboard.press("Enter")


def test_a_paragraph_a_page_and_an_opinion_are_reached_by_keyboard(page, bench):
    page.goto(JUDGMENT)
    expect(page.locator("#brief summary")).to_be_in_viewport()
    ask_for(page, "200")
    expect(page.locator("#para-200")).to_be_focused()
    ask_for(page, "20")
    expect(page.locator(".go-to a")).to_have_text([re.compile("IRA VAZ · For the court"), re.compile("NAIK · Dissent")])
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".found")).to_contain_text("20 sacks")
    expect(page.locator(".found")).to_be_in_viewport()
    ask_for(page, "p. 12")
    expect(page.locator("#page-12")).to_be_in_viewport()
    for number, answer in ("900", "No paragraph numbered 900"), ("p 900", f"has {len(bench.pages)}."), ("?", "Type a"):
        ask_for(page, number)
        expect(page.locator(".go-to [role=status]")).to_contain_text(answer)
    page.locator(".opinions a").last.press("Enter")
    expect(page.locator("#opinion-2")).to_be_in_viewport()


def test_a_phone_has_the_panels_within_reach_deep_in_the_text(phone):
    phone.goto(f"{JUDGMENT}#para-150")
    settle(phone)
    expect(phone.locator("#go-to summary")).to_be_in_viewport()
    phone.locator("#go-to summary").tap()
    phone.locator(".go-to input").fill("7")
    phone.get_by_role("button", name="Page").tap()
    expect(phone.locator("#page-7")).to_be_in_viewport()
    expect(phone.locator(".go-to")).to_be_hidden()
    phone.locator("#roles summary").tap()
    phone.locator(ARGUMENTS).tap()
    expect(phone.get_by_role("button", name="Show all")).to_be_in_viewport()
    phone.goto(f"{JUDGMENT}#statute-1")
    assert not scrolls_sideways(phone)
    assert serious_faults(phone) == []
    phone.goto(f"/brief?q={KEY}&lang=vi")
    assert not scrolls_sideways(phone)


@in_both_browsers
def test_a_filter_keeps_the_place_and_lasts_until_it_is_cleared(page):
    page.goto(JUDGMENT)
    scroll_to(page, "#para-151")
    page.locator(ARGUMENTS).press("Enter")
    assert at_top(page, ".text p") == "para-153"
    page.locator(ARGUMENTS).press("Enter")
    assert at_top(page, ".text p") == "para-151"

    page.locator(ARGUMENTS).press("Enter")
    settle(page)
    for leave, arrive in (
        (lambda: None, page.reload),
        (lambda: page.goto("/"), page.go_back),
        (lambda: page.locator("#language").press("Enter"), lambda: page.wait_for_url(re.compile("lang=vi"))),
    ):
        leave()
        arrive()
        expect(page.locator("#para-153")).to_be_in_viewport()
        assert at_top(page, ".text p") == "para-153"
        expect(page.locator(".side .filtering")).to_be_in_viewport()
        expect(page.locator("#para-154")).to_be_hidden()
    page.locator("[data-clear]").press("Enter")
    assert at_top(page, ".text p") == "para-153"
    expect(page.locator("#para-154")).to_be_visible()


@in_both_browsers
def test_a_link_marks_its_sentence_under_a_filter_which_stays_on(page, bench):
    page.goto(JUDGMENT)
    page.locator(ARGUMENTS).click()
    page.goto("/")
    page.goto(f"{JUDGMENT}#at-{bench.text.index('199 crates')}")
    for _ in range(2):
        expect(page.locator(".found")).to_contain_text("199 crates were found wet.")
        expect(page.locator(".found")).to_be_in_viewport()
        expect(page.locator("#para-199 [data-role]:visible")).to_have_count(1)
        expect(page.locator(".side .filtering")).to_contain_text("went to is shown too", use_inner_text=True)
        page.reload()
    expect(page.locator("#opinion-2")).to_be_visible()
    paper = printed(page)
    assert paper.count("Only these roles are shown: Petitioner's arguments") > 1
    assert "196 crates were found wet" not in paper.partition("Only these roles")[2]


@pytest.mark.parametrize("link", ["#brief .ruling .place", ".opinions li:last-child a"])
def test_showing_all_stays_at_the_place_that_a_link_led_to_in_a_short_filtered_text(page, link):
    page.goto(JUDGMENT)
    page.locator("[data-filter=RPC]").click()
    page.locator(link).first.click()
    settle(page)
    top = page.locator(".found").bounding_box()["y"]
    assert page.locator(".text").bounding_box()["y"] > 100  # too little is left for it to reach the top
    page.locator("[data-clear]").click()
    settle(page)
    assert page.locator(".found").bounding_box()["y"] == pytest.approx(top, abs=2)


def test_a_page_is_not_taken_for_a_paragraph_in_a_text_without_pages(page):
    page.goto("/document?q=2025 INSC 8001")
    for words in "p. 2", "page 239", "trang 2":
        ask_for(page, "?")
        ask_for(page, words)
        expect(page.locator(".go-to [role=status]")).to_contain_text("This text has no pages.")
    ask_for(page, "para 2")
    expect(page.locator("#para-2")).to_be_focused()


def test_a_dissents_words_are_labelled_wherever_they_are_quoted(http):
    for path, query, is_dissent in (
        ("/", "sacks", True),
        ("/", "crates", False),
        ("/relations", "(2004) 21 SCC 901", True),
        ("/relations", KEY, True),
        ("/relations", CASE, False),
    ):
        assert ("From the dissent of OM NAIK" in http.get(path, params={"q": query}).text) is is_dissent


def test_a_sections_mentions_are_folded_and_grouped_by_opinion(page):
    page.goto("/relations?q=Section 151 Indian Contract Act, 1872")
    groups = page.locator(".citing .mentions")
    expect(groups.first).to_be_hidden()
    page.get_by_text("100 mentions").click()
    expect(groups).to_contain_text(["IRA VAZ · For the court:", "OM NAIK · Dissent:"])
    groups.last.get_by_role("link").last.click()
    expect(page.locator(".found")).to_contain_text("59 sacks")


def test_a_title_that_is_listed_apart_is_a_link_to_the_same_section(page):
    page.goto("/relations?q=Section 9 Companies Act, 2013")
    page.locator("#namesakes a").click()
    expect(page.locator("h1")).to_have_text("Section 9 Companies Act")


def test_a_brief_leads_to_a_separate_opinion(page):
    for path in "/brief", "/document":
        page.goto(f"{path}?q={KEY}")
        page.get_by_role("link", name="Read the opinion of OM NAIK").click()
        expect(page.locator("#opinion-2")).to_be_in_viewport()


def test_mentions_and_footnotes_lead_to_their_places(page):
    page.goto(f"{JUDGMENT}#cases")
    case = page.locator("#cases li", has_text="Granary Keepers")
    case.get_by_role("link", name=re.compile("footnote 1, para 10")).click()
    expect(page.locator(".found")).to_contain_text("[1] See Granary")
    page.locator(".found a").first.press("Enter")
    expect(page.locator("#opinion-2__para-10 .call")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#footnote-2")).to_be_in_viewport()

    page.goto(f"{JUDGMENT}#statute-1")
    expect(page.locator("#statute-1 dt")).to_have_text(["Section 9", "Section 151"])
    page.get_by_text("100 mentions").click()
    page.locator("#statute-1 .mentions a").last.click()
    expect(page.locator(".found")).to_contain_text("59 sacks")
    page.locator("#statute-1").get_by_role("link", name="Section 151").click()
    expect(page.locator("h1")).to_contain_text("Section 151")


def test_the_brief_is_saved_and_printed_by_itself_and_the_judgment_whole(page, tmp_path):
    page.goto(JUDGMENT)
    assert "60 sacks were never weighed" in printed(page)
    whole = save(page, tmp_path)
    assert whole.name.startswith("Tara-Bhide-v-State-of-Goa-2024-INSC-9901")
    page.get_by_role("link", name="The brief by itself").click()
    paper = printed(page)
    assert "the appeal is dismissed" in paper
    assert len(paper) < 8000
    assert "the appeal is dismissed" in save(page, tmp_path).read_text(encoding="utf-8")
    page.goto(whole.as_uri())
    ask_for(page, "222")
    expect(page.locator(".found")).to_contain_text("222 crates")


def test_a_law_has_no_brief(http):
    assert http.get("/brief", params={"q": "904/2024/NĐ-CP"}).status_code == 404


def test_each_document_of_a_file_has_its_own_places_and_filter(page, run, tmp_path):
    other = tmp_path / "other.txt"
    other.write_text((EXAMPLES / "judgment.txt").read_text(encoding="utf-8").replace("apples", "plums"), "utf-8")
    run("analyze", EXAMPLES / "judgment.txt", other, "-o", tmp_path / "both.html")
    page.goto((tmp_path / "both.html").as_uri())
    for reader, brief in enumerate(["#brief", "#text2-brief"]):
        page.locator(f"{brief} .ruling .place").first.click()
        page.reload()
        expect(page.locator(".reader").nth(reader).locator(".found")).to_contain_text("the appeal is dismissed")
    page.locator("[data-filter=RPC]").last.press("Enter")
    expect(page.locator(".text").get_by_text("crates of plums")).to_be_hidden()
    expect(page.locator(".text").get_by_text("crates of apples")).to_be_visible()
