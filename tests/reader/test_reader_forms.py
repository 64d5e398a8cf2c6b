"""What is typed and dropped, and what the reader offers and answers."""

import re

import pytest
import shelf
from browsing import drop, in_both_browsers, scrolls_sideways, serious_faults, serving
from builders import JUDGMENT, instrument
from playwright.sync_api import expect

import glossator

ENDED = "13/2016/NĐ-CP"


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    lead = f"Sửa đổi, bổ sung một số điều của Nghị định số {ENDED}"
    texts = [
        shelf.OLD,
        shelf.OTHER,
        shelf.DOUBTFUL,
        instrument(ENDED, "1/2/2016", "Phao\nMỗi đò có hai phao.", "Giá\nGiá vé là năm đồng."),
        instrument("14/2017/NĐ-CP", "1/3/2017", f'{lead}\nThay từ "năm" bằng từ "sáu" tại Điều 2.', title=lead),
        instrument("15/2018/NĐ-CP", "1/3/2018", f'{lead}\nThay từ "hai" bằng từ "ba" tại Điều 1.', title=lead),
        instrument("16/2019/NĐ-CP", "1/3/2019", f"Thi hành\nBãi bỏ Nghị định số {ENDED}."),
        shelf.acting("Bãi bỏ Nghị định số 17/2016/NĐ-CP.", "01/01/2099", "51/2020/NĐ-CP"),
    ]
    with glossator.Library(tmp_path_factory.mktemp("forms") / "library.db") as library:
        for text in texts:
            library.add(glossator.analyze(text))
    with serving(library.path) as address:
        yield address


def upload(http, text, to="/upload"):
    return http.post(to, files={"file": ("sạp.txt", text)}).headers["location"]


@in_both_browsers
def test_what_was_typed_survives_another_language_and_is_not_left_behind(page):
    page.goto("/")
    page.locator("[name=text]").fill(shelf.contract())
    page.locator("form.search [name=q]").fill("chợ")
    page.locator("#language").click()
    expect(page.locator("html")).to_have_attribute("lang", "vi")
    expect(page.locator("[name=text]")).to_have_value(shelf.contract())
    expect(page.locator("form.search [name=q]")).to_have_value("chợ")
    page.locator("a.brand").click()
    expect(page.locator("[name=text]")).to_have_value("")
    assert "Qwzxkv" not in page.evaluate("JSON.stringify([sessionStorage, localStorage, history.state])")


def test_the_date_stands_beside_its_box_in_the_pages_own_form(phone):
    phone.goto(f"/document?q={ENDED}&on=2017-08-01&lang=vi")
    expect(phone.locator(".pinned .day")).to_be_visible()
    expect(phone.locator(".pinned .day")).to_contain_text("01/08/2017")
    box = phone.locator(".pinned [name=on]")
    box.fill("0024-02-01")
    expect(phone.locator(".pinned .understood")).to_have_text("01/02/0024")
    assert not box.evaluate("box => box.checkValidity()")
    assert (serious_faults(phone), scrolls_sideways(phone)) == ([], False)
    phone.goto(f"/document?q={ENDED}&on=0024-01-01")
    expect(phone.locator(".pinned .day")).to_contain_text("01/01/0024")


@pytest.mark.parametrize(
    "asked, days, word",
    [
        ("", ["2018-02-28", "2019-02-28"], "ba"),
        ("&on=2017-08-01", ["2017-02-28", "2017-08-01"], "sáu"),
        ("&provision=Điều 2", ["2017-02-28", "2019-02-28"], "sáu"),
    ],
)
def test_a_comparison_opens_on_the_last_change_of_wording(http, asked, days, word):
    page = http.get(f"/compare?q={ENDED}{asked}").text
    assert re.findall(r'name="(?:from|to)" value="(.*?)"', page) == days
    assert set(re.findall("<ins>(.*?)</ins>", page)) == {word}


def test_a_reason_leads_to_its_event_and_shows_no_id(page, http):
    answer = http.get("/api/status", params={"q": shelf.FERRIES}).json()
    (event,) = (event["id"] for event in answer["history"] if event["action"] == "ends")
    assert event in answer["reason"]
    checked = http.get(upload(http, shelf.contract().replace(shelf.CITED, f"Nghị định số {shelf.FERRIES}"), "/check"))
    assert "“Ended, 2021-01-01”" in checked.text and event not in checked.text
    for path in ("/preview", "/compare", "/relations", "/document"):
        page.goto(f"{path}?q={shelf.FERRIES}")
        assert event not in page.locator("body").text_content()
    page.locator(".banner").get_by_role("link", name="“Ended, 2021-01-01”").click()
    expect(page.locator("#timeline .found").get_by_role("button", name="Reject")).to_be_visible()


def test_an_expiry_is_not_listed_as_taking_effect(http):
    page = http.get("/changes", params={"since": "2019-01-01", "action": "ends", "lang": "vi"}).text
    assert re.findall("<h2>(.*?) <small>", page)[:2] == ["Sắp diễn ra", "Đã diễn ra"]
    assert re.findall('id="save".*?>(.*?)<', page) == ["Tải về"]


def test_a_dropped_contract_is_offered_a_check_first(page):
    for text, buttons in [
        (JUDGMENT, ["Keep it", "Check its citations"]),
        (shelf.contract(), ["Check its citations", "Keep it"]),
    ]:
        page.goto("/")
        drop(page, "dropped.txt", text)
        expect(page.locator("form.banner button")).to_have_text(buttons)
    page.get_by_role("button", name="Check its citations").press("Enter")
    page.wait_for_url("**/check/*")
    expect(page.locator("main")).to_contain_text("In force")


def test_a_receipt_names_the_watched_contracts_that_changed_and_acknowledges_nothing(http):
    http.post(f"{upload(http, shelf.contract(), '/check')}/watch", data={"name": "Thuê sạp"})
    assert "Thuê sạp" not in http.post(f"{upload(http, shelf.LAW)}/keep", follow_redirects=True).text
    receipt = http.post(f"{upload(http, shelf.repeal())}/keep", follow_redirects=True)
    for page in (receipt, http.get(receipt.url)):
        assert "Thuê sạp</a>: 1 citation is affected" in page.text
    assert "Acknowledge these changes" in http.get("/watched").text


def test_a_copy_that_cannot_be_chosen_is_not_offered(page, http):
    undated = shelf.OTHER.replace("Hà Nội, ngày 1 tháng 2 năm 2016\n", "")
    http.post("/api/documents", files={"file": ("cut.txt", undated)})
    page.goto(f"/document?q={shelf.FERRIES}")
    copies = page.locator(".copies")
    expect(copies.locator("li", has_text="cut.txt")).to_contain_text("It cannot be chosen")
    copies.get_by_role("button", name="Choose this copy").click()
    expect(copies).to_contain_text("Only the copy that you chose counts")
    expect(copies).not_to_contain_text("until you choose one")
    stale = http.post(
        "/copy", data={"copy_id": "copy:0123456789abcd", "verdict": "choose"}, headers={"accept": "text/html"}
    )
    assert stale.is_client_error and "0123456789abcd" not in stale.text
