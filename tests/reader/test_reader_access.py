import httpx
import pytest
from browsing import scrolls_sideways, serious_faults, serving
from long_documents import CITED, laws
from playwright.sync_api import expect
from tls_proxy import behind_tls

import glossator

TOKEN = "a secret of some length"


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_another_site_can_neither_read_nor_change_the_library(http, headers):
    assert http.get("/api/documents", headers=headers).status_code == 403
    assert http.delete("/api/documents/901/2021/NĐ-CP", headers=headers).status_code == 403
    assert "default-src 'none'" in http.get("/").headers["content-security-policy"]


def test_binding_elsewhere_needs_a_token(run, library):
    done = run("serve", "--host", "0.0.0.0", "--library", library.path)
    assert done.returncode == 2 and "--token" in done.stderr


def test_a_token_guards_everything_and_an_empty_library_explains_itself(tmp_path):
    with (
        serving(tmp_path / "new.db", "--token", TOKEN) as address,
        httpx.Client(base_url=address, trust_env=False, timeout=60) as http,
    ):
        assert [http.get(path).status_code for path in ("/", "/api/documents", "/openapi.json")] == [401] * 3
        assert http.get("/api/documents", headers={"Authorization": f"Bearer {TOKEN}"}).json() == []
        assert http.post("/sign-in", data={"token": "wrong"}).status_code == 401
        assert "Your library is empty" in http.post("/sign-in", data={"token": TOKEN}, follow_redirects=True).text


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    with glossator.Library(tmp_path_factory.mktemp("guarded") / "library.db") as library:
        library.add(glossator.analyze(laws()[0]))
    with serving(library.path, "--token", TOKEN) as address:
        yield address


def test_behind_tls_sign_in_returns_to_the_provision_and_sign_out_ends_it(browser, guarded):
    options = {"ignore_https_errors": True, "viewport": {"width": 320, "height": 640}, "locale": "en-GB"}
    with behind_tls(guarded) as address, browser.new_context(base_url=address, **options) as context:
        page = context.new_page()
        page.goto(f"/document?q={CITED}&on=2020-01-01#art_120")
        assert (serious_faults(page), scrolls_sideways(page)) == ([], False)
        for _ in range(2):
            with page.expect_navigation():
                page.get_by_label("Token").fill("a guess")
                page.keyboard.press("Enter")
            expect(page.get_by_role("alert")).to_contain_text("not this server's token")
        page.get_by_role("link", name="Tiếng Việt").click()
        page.get_by_label("Mã truy cập").fill(f"{TOKEN} ")
        page.keyboard.press("Enter")
        expect(page.locator("#art_120")).to_be_in_viewport(timeout=30_000)
        expect(page.locator("html")).to_have_attribute("lang", "vi")
        assert "on=2020-01-01" in page.url

        (cookie,) = (one for one in context.cookies() if one["name"] == "glossator")
        assert cookie["secure"] and cookie["httpOnly"] and TOKEN not in cookie["value"]
        page.locator("[popovertarget=menu]").click()
        page.get_by_role("button", name="Đăng xuất").click()
        expect(page.get_by_label("Mã truy cập")).to_be_visible()
        page.go_back()
        expect(page.get_by_label("Mã truy cập")).to_be_visible()
        assert "Bến số" not in page.content()


def test_signing_out_ends_that_session_alone(guarded):
    def ask(method, path, cookie):
        return httpx.request(method, guarded + path, headers={"Cookie": f"glossator={cookie}"}, trust_env=False)

    mine, theirs = (
        httpx.post(f"{guarded}/sign-in", data={"token": TOKEN}, trust_env=False, timeout=60).cookies["glossator"]
        for _ in range(2)
    )
    assert ask("POST", "/sign-out", mine).status_code == 303
    cookies = (mine, theirs, f"0{theirs}", "")
    assert [ask("GET", "/openapi.json", one).status_code for one in cookies] == [401, 200, 401, 401]


@pytest.mark.parametrize("back", ["https://other.example/", "//other.example/", "/\\other.example"])
def test_sign_in_leads_to_no_other_site(guarded, back):
    answer = httpx.post(f"{guarded}/sign-in", params={"back": back}, data={"token": TOKEN}, trust_env=False, timeout=60)
    assert answer.headers["location"] == "/"
