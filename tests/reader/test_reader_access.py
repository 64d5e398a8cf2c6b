import httpx
import pytest
from browsing import serving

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
        httpx.Client(base_url=address, trust_env=False) as http,
    ):
        assert [http.get(path).status_code for path in ("/", "/api/documents", "/openapi.json")] == [401] * 3
        assert http.get("/api/documents", headers={"Authorization": f"Bearer {TOKEN}"}).json() == []
        assert http.post("/sign-in", data={"token": "wrong"}).status_code == 401
        assert "Your library is empty" in http.post("/sign-in", data={"token": TOKEN}, follow_redirects=True).text
