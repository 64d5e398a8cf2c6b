"""Watched contracts, and the changes of a period."""

import html
import re

import pytest
from browsing import drop, printed, scrolls_sideways, serious_faults, serving
from builders import instrument
from ferries import KEY, amending, fill, law
from playwright.sync_api import expect
from shelf import OLD, contract, repeal

import glossator

AMENDMENTS = (
    amending("Sửa đổi khoản 1 Điều 2 như sau:\n“1. Bến phải có mái che.”"),
    amending("Bãi bỏ Điều 4.", serial=913, starts="từ ngày 01/01/2090"),
)


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    with glossator.Library(tmp_path_factory.mktemp("watched") / "library.db") as library:
        many = (instrument(f"{n}/1971/NĐ-CP", "1/2/1971", "Phạm vi", starts="từ ngày 01/03/1971") for n in range(1, 61))
        yield fill(library, law(), *AMENDMENTS, OLD, *many)


@pytest.fixture(scope="module")
def address(shelf):
    with serving(shelf.path) as address:
        yield address


@pytest.fixture(autouse=True)
def nothing_watched(shelf):
    for watch in shelf.watches():
        shelf.unwatch(watch.source)


def watch_upload(page, name, text):
    page.goto("/check")
    drop(page, name, text)
    page.get_by_text("Watch this contract").press("Enter")
    expect(page.locator("#watch")).to_contain_text("never its text")
    page.get_by_label("Watch it as").press("Enter")


def test_a_change_stays_until_it_is_acknowledged(phone, http, shelf):
    watch_upload(phone, "stall.txt", contract())
    expect(phone.locator(".outcomes .chip")).to_have_text(["Passes"])
    (watch,) = shelf.watches()
    earlier = shelf.review(watch).standing
    fill(shelf, repeal())
    phone.reload()
    assert len(shelf.affected()) == 1, "looking took the news from the command"
    assert http.post(f"/watched/{watch.handle}/acknowledge", data={"standing": earlier}).status_code == 422
    phone.goto("/watched?on=2020-01-01")
    expect(phone.locator(".outcomes .chip")).to_have_text(["Passes", "1 finding has changed"])
    expect(phone.locator(".changed")).to_contain_text("Expired")
    assert (scrolls_sideways(phone), serious_faults(phone)) == (False, [])
    phone.get_by_role("button", name="Acknowledge").press("Enter")
    expect(phone.locator(".contract")).to_contain_text("Nothing has changed")
    phone.get_by_role("link", name="Stop watching").press("Enter")
    expect(phone.locator("h1")).to_have_text("Stop watching stall.txt?")
    assert len(shelf.watches()) == 1
    phone.get_by_role("button", name="Stop watching").press("Enter")
    expect(phone.locator("main")).to_contain_text("No contract is watched")


def test_a_namesake_replaces_a_watched_contract_only_if_asked_to(page, shelf, run):
    watch_upload(page, "lease.txt", contract("First"))
    expect(page.locator(".contract")).to_have_count(1)
    (first,) = shelf.watches()
    watch_upload(page, "lease.txt", contract("Second"))
    expect(page.get_by_role("alert")).to_contain_text("Another text is already watched as lease.txt")
    page.get_by_label("Watch it as").fill("second lease")
    page.keyboard.press("Enter")
    expect(page.locator(".contract")).to_have_count(2)
    assert first in shelf.watches()
    watch_upload(page, "lease.txt", contract("Third"))
    page.get_by_role("button", name="Replace the other").click()
    expect(page.locator(".contract")).to_have_count(2)
    assert first not in shelf.watches()
    assert "second lease: " in run("watch", "list", "--library", shelf.path).stdout
    assert run("watch", "remove", "second lease", "--library", shelf.path).returncode == 0
    assert [watch.name for watch in shelf.watches()] == ["lease.txt"]


def test_a_batch_is_watched_but_for_a_namesake(http, shelf):
    shelf.watch(contract("First"), name="a.txt")
    files = [("file", (name, contract(name).encode())) for name in ("a.txt", "b.txt")]
    batch = http.post("/check", files=files).headers["location"]
    page = http.post(f"{batch}/watch", data={"back": batch}, follow_redirects=True).text
    assert (page.count("Another text is watched under this name"), len(shelf.watches())) == (1, 2)


def test_watched_files_are_told_apart_without_their_folders(http, shelf, tmp_path):
    for folder in (tmp_path / "north", tmp_path / "south"):
        folder.mkdir()
        (folder / "lease.txt").write_text(contract(), encoding="utf-8")
        shelf.watch(folder / "lease.txt")
    for query in ("", "?save=1", "?format=csv"):
        page = http.get(f"/watched{query}").text
        assert "lease.txt (2)" in page and tmp_path.name not in page


def test_a_laws_changes_lead_to_the_provision_and_to_what_changed(phone):
    phone.goto("/changes")
    phone.get_by_label("Law or provision").fill(KEY)
    phone.keyboard.press("Enter")
    expect(phone.locator("#past .chip")).to_have_text(["Amended", "Started"])
    expect(phone.locator("#coming")).to_contain_text("2090-01-01")
    assert (scrolls_sideways(phone), serious_faults(phone)) == (False, [])
    phone.get_by_role("link", name="khoản 1 Điều 2").click()
    expect(phone.locator("#art_2__cl_1")).to_contain_text("mái che")
    phone.go_back()
    phone.locator("#past").get_by_role("link", name="What changed").click()
    expect(phone.locator("main ins").first).to_contain_text("mái che")


def test_many_changes_are_shown_in_part_and_printed_whole(page):
    page.goto("/changes?since=1971-01-01&until=1971-12-31&action=starts")
    expect(page.locator("#past li")).to_have_count(50)
    assert len(set(re.findall(r"\d+/1971/NĐ-CP", printed(page)))) == 60
    page.get_by_role("link", name="Show more").press("Enter")
    expect(page.locator("#past li")).to_have_count(60)


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("q=Luật Không Có 1999", 404),
        ("since=2024-01-01&until=2020-01-01", 422),
        ("action=x", 422),
        ("q=Section 302 IPC", 422),
    ],
)
def test_a_question_that_cannot_be_honoured_is_not_answered_with_no_changes(http, query, status):
    answer = http.get(f"/changes?{query}", headers={"Accept": "text/html"})
    assert (answer.status_code, "0 changes" in html.unescape(answer.text)) == (status, False)
