"""Checking one text and several, with their marks, reports and waivers."""

import csv
import io
import re
import zipfile

import pytest
from browsing import SCRIPT, drop, printed, save, scrolls_sideways, serious_faults, serving
from builders import docx, word_paragraph, zipped
from ferries import CITED, amending, fill, law
from playwright.sync_api import expect
from pypdfium2 import PdfDocument
from shelf import MARKETS, OLD, contract, repeal

import glossator

AMENDMENT = amending("Bãi bỏ Điều 3 và Điều 4.", "Sửa đổi khoản 1 Điều 2 như sau:\n“1. Bến phải có mái che.”")
FILLER = "Hai bên cùng có trách nhiệm giữ gìn vệ sinh chung tại khu vực bến.\n" * 200
FERRY = f"HỢP ĐỒNG CHỞ ĐÒ\n{FILLER}Bên B tuân thủ Điều 1, Điều 3 và Điều 4 {CITED}.\n"
SOUND = f"Hai bên theo Điều 1 {CITED}."
UNDATED = f"Hai bên theo Điều 2 {CITED}."


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with glossator.Library(tmp_path_factory.mktemp("check") / "library.db") as library:
        fill(library, law(), AMENDMENT, OLD, repeal())
    with serving(library.path) as address:
        yield address


def checked(http, *files):
    sent = [("file", (name, data.encode() if isinstance(data, str) else data)) for name, data in files]
    return http.post("/check", files=sent).headers["location"]


def rows(answer):
    return list(csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig"))))


def test_what_was_just_given_is_checked_and_named(page):
    page.goto("/check")
    page.set_input_files("[name=file]", {"name": "sound.txt", "mimeType": "text/plain", "buffer": SOUND.encode()})
    expect(page.locator(".checked")).to_have_text("Checked: sound.txt Passes")
    page.go_back()
    page.fill("textarea", contract())
    page.get_by_role("button", name="Check", exact=True).press("Enter")
    expect(page.locator(".checked")).to_contain_text("HỢP ĐỒNG THUÊ SẠP")
    expect(page.locator(".summary")).to_contain_text("1 dead")
    expect(page.locator(".fault")).to_contain_text("See instead: Nghị định 50/2020/NĐ-CP")
    page.locator(".text .ref.dead").focus()
    expect(page.locator("#preview")).to_contain_text("See instead: Nghị định 50/2020/NĐ-CP")


def test_a_mark_names_every_dead_provision_and_leads_to_it_on_the_date(phone, http):
    phone.goto(checked(http, ("ferry.txt", FERRY)) + "?on=2024-05-01")
    expect(phone.locator(".fault")).to_have_text("Điều 3, Điều 4: Expired · See instead: 912/2022/QH15")
    assert (scrolls_sideways(phone), serious_faults(phone)) == (False, [])
    assert "Điều 3, Điều 4: Expired" in printed(phone)
    phone.locator(".fault").get_by_role("link", name="Điều 4").press("Enter")
    phone.wait_for_url("**/document?q=911%2F2020%2FQH14&on=2024-05-01#art_4")


def test_a_section_of_an_old_indian_code_is_marked_with_its_counterpart(page):
    page.goto("/check")
    drop(page, "bail.txt", "The FIR was registered on 05.09.2024 under Section 420 of the Indian Penal Code, 1860.")
    expect(page.locator(".fault.dead")).to_contain_text("Section 420: Replaced · Counterparts: Section 318")


def test_several_texts_get_a_verdict_each_and_the_worst_come_first(phone, http, tmp_path):
    files = [("sound.txt", SOUND), ("empty.txt", ""), ("menu.txt", "Hai bên cùng ăn trưa."), ("stall.txt", contract())]
    batch = checked(http, *files, (f"{SCRIPT.replace('/', '')}.txt", FERRY))
    phone.goto(batch)
    verdicts = ["Not checked", "Cites dead law", "Cites dead law", "No citation found", "Passes"]
    expect(phone.locator(".outcomes .chip")).to_have_text(verdicts)
    assert (scrolls_sideways(phone), serious_faults(phone), phone.evaluate("window.ran")) == (False, [], None)
    phone.fill("[name=on]", "2021-06-01")
    phone.press("[name=on]", "Enter")
    expect(phone.locator(".outcomes .chip")).to_have_text([*verdicts[:2], "No citation found", "Passes", "Passes"])
    on_paper = printed(phone)
    phone.goto(save(phone, tmp_path).as_uri())
    for words in (on_paper, phone.inner_text("main")):
        assert all(
            part in words for part in ("Worked out for 2021-06-01", "the file is empty", "50/2020/NĐ-CP", "Điều 4")
        )
    listed = [(row["source"], row["kind"]) for row in rows(http.get(batch, params={"format": "csv"}))]
    assert {("empty.txt", "not_checked"), ("menu.txt", "nothing_cited"), ("stall.txt", "finding")} <= set(listed)


def test_a_pass_on_reworded_law_is_not_a_plain_pass(phone, http):
    phone.goto(checked(http, ("sound.txt", SOUND), ("old.txt", UNDATED)))
    expect(phone.locator(".outcomes .chip")).to_have_text(["Passes, but check the wording", "Passes"])
    expect(phone.locator(".outcomes li").first).to_contain_text("1 reworded since enactment")
    phone.goto(checked(http, ("old.txt", UNDATED)))
    expect(phone.locator(".fault")).to_have_text("Điều 2: Reworded")
    expect(phone.locator("main .ok")).to_have_count(0)
    assert (scrolls_sideways(phone), serious_faults(phone)) == (False, [])


def test_a_long_list_of_findings_starts_on_the_first_sheet(page, http):
    page.goto(checked(http, ("many.txt", "".join(f"Theo Điều {n} {CITED}.\n" for n in range(50, 60)) + contract())))
    assert "Điều 50" in PdfDocument(page.pdf())[0].get_textpage().get_text_range()


def test_a_texts_own_date_can_be_given(http):
    one, batch = checked(http, ("a.txt", UNDATED)), checked(http, ("a.txt", UNDATED), ("b.txt", UNDATED))
    assert ["mái che" in http.get(one, params={"dated": day}).text for day in ("", "2024-01-01")] == [True, False]
    listed = rows(http.get(batch, params={"dated-0": "", "dated-1": "2024-01-01", "format": "csv"}))
    assert [(row["dated"], bool(row["rewritings"])) for row in listed] == [("", True), ("2024-01-01", False)]
    assert http.get(batch, params={"dated-1": "soon"}).status_code == 422


def test_a_word_file_comes_back_with_comments(http):
    word, plain = checked(http, ("thuê.docx", docx(word_paragraph(contract())))), checked(http, ("a.txt", contract()))
    answer = http.get(word, params={"format": "docx", "lang": "vi"})
    assert answer.headers["content-disposition"].endswith(".docx")
    assert "Hết hiệu lực" in zipfile.ZipFile(io.BytesIO(answer.content)).read("word/comments.xml").decode()
    assert "format=docx" in http.get(word).text and "format=docx" not in http.get(plain).text
    assert http.get(plain, params={"format": "docx"}).status_code == 422
    packed = checked(http, ("hồ sơ.zip", zipped(**{"2024/thuê.docx": docx(word_paragraph(contract()))})))
    assert http.get(packed, params={"format": "docx"}).content.startswith(b"PK")


def test_a_waiver_is_of_one_text_whatever_it_is_called(page, http):
    text = contract("Waived")
    page.goto(checked(http, ("lease.txt", text)))
    page.locator("summary", has_text="Waive").press("Enter")
    page.get_by_label("Why it may stand").fill("cited as history")
    page.keyboard.press("Enter")
    expect(page.locator(".checked .chip")).to_have_text("Passes with waivers")
    expect(page.locator(".fault")).to_contain_text("Waived")

    def verdict(name, text):
        return http.post("/api/check", files={"file": (name, text.encode())}).json()["verdict"]

    assert (verdict("renamed.txt", text), verdict("lease.txt", contract("Another"))) == ("ok", "dead")
    page.get_by_role("button", name="Take the waiver back").click()
    expect(page.locator(".checked .chip")).to_have_text("Cites dead law")


def test_a_pasted_draft_can_be_corrected_and_checked_again(page):
    page.goto("/check")
    page.get_by_label("Or paste text").fill(f"HỢP ĐỒNG\nTheo Nghị định số {MARKETS}. </textarea>")
    page.get_by_role("button", name="Check", exact=True).click()
    expect(page.locator(".summary")).to_contain_text("1 dead")
    page.get_by_role("link", name="Correct the text").click()
    box = page.get_by_label("Or paste text")
    expect(box).to_have_value(re.compile(f"{MARKETS}. </textarea>"))
    box.fill(box.input_value().replace(MARKETS, "50/2020/NĐ-CP"))
    page.get_by_role("button", name="Check", exact=True).click()
    expect(page.locator(".summary")).to_contain_text("0 dead")
