"""Importing the national register. The hub is a stand-in on the loopback."""

import hashlib
import json
import os
import threading
from collections import Counter
from datetime import date
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import lxml.html
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from builders import instrument
from listed import CIRCULAR, LAW, NEW, OLD, PAGES, ROWS, data_set, keys, listings, page, row, stored

import glossator
from glossator import GlossatorError, import_vbpl, list_registers, remove_register
from glossator.archives.recipe import Recipe
from glossator.library import register
from glossator.registers import vbpl
from glossator.registers.hub import DATA_SET
from glossator.vietnam.front import subject_key


@pytest.fixture
def load(library, notices, tmp_path):
    def load(rows=ROWS, pages=(), links=(), **options):
        folder = data_set(tmp_path / "set", rows, pages, links)
        return import_vbpl(library, folder, workers=1, notify=notices.append, **options)

    return load


def test_rows_and_texts_are_imported_and_found(library, load):
    imported = load(pages=PAGES, links=[(2, 1, "Thay thế")])
    assert (imported.rows, imported.texts, imported.failures) == ({"added": 4}, {"added": 3}, ())
    (old,) = listings(library, OLD)
    assert (old.register, old.as_of, old.state) == ("vbpl", date(2021, 2, 2), "expired")
    assert (old.identity.effective, old.ended, old.ended_by) == (date(2015, 5, 1), date(2020, 7, 1), (NEW,))
    assert library.sources() == ["vbpl:1", "vbpl:2", "vbpl:3"]
    assert [found.key for found in library.find("luat do ngang")] == [LAW]
    with library.transaction() as connection:
        assert register.as_of(connection) == date(2021, 2, 2)
        assert register.keys_about(connection, subject_key("Nghị định quy định về chợ nổi")) == [NEW]
        assert register.keys_changing(connection, date(2020, 7, 1), date(2020, 7, 1)) == [OLD, NEW]


@pytest.mark.parametrize(
    ("listed", "key", "name"),
    [
        (row(1, "Số: 9/2021/QĐ-UBND", issuer="UBND Tỉnh Hoà Bình"), "09/2021/QĐ-UBND@hoa-binh", None),
        (row(1, "'02/2025/NQ-HĐND", issuer="HĐND huyện Củ Chi, TP Hồ Chí Minh"), None, None),
        (row(1, "05/2025/QĐ-UBND", issuer="Chủ tịch UBND tỉnh", scope="TỈNH LÀO CAI"), "05/2025/QĐ-UBND@lao-cai", None),
        (row(1, "1049/QĐ-TTg", kind="Quyết định"), "1049/QĐ-TTg@2015", None),
        (row(1, "48 TC/ĐT", kind="Thông tư"), "48/TC-DT@2015", None),
        (row(1, "43/2013/QH13", kind="Nghị Quyết"), "43/2013/NQ-QH13", None),
        (row(1, "Luật số 26/2025/QH15", kind="Luật", title="Luật Báo chí số 26/2025/QH15"), None, "Luật Báo chí"),
        (row(1, "91/2015/QH13", kind="Bộ luật", title="Dân sự năm 2015"), "91/2015/QH13", "Bộ luật Dân sự"),
        (row(1, "65/2006/QH11", kind="Luật", title="Luật sư"), "65/2006/QH11", "Luật Luật sư"),
        (row(1, "Không số", "10/07/1993", "Luật", title="Đất đai"), "luat-dat-dai@1993", "Luật Đất đai"),
        (row(1, "Không số", "28/11/2013", "Hiến pháp", title="Hiến pháp năm 2013"), "hien-phap@2013", "Hiến pháp"),
    ],
)
def test_a_row_has_the_key_and_name_that_a_citation_gives(tmp_path, listed, key, name):
    (entry,) = vbpl.entries(data_set(tmp_path, [listed]) / "data/metadata.parquet")
    own = entry.row.identity
    assert (own.name, own.enacted) == (name, True)
    assert own.key == key if key else own.key


def test_a_local_row_has_the_key_of_its_text(library, load):
    issuer = "ỦY BAN NHÂN DÂN TỈNH BÀ RỊA - VŨNG TÀU"
    text = instrument("07/2020/QĐ-UBND", "2/3/2020", "Phạm vi", issuer=issuer)
    load([row(1, "7/2020/QĐ-UBND", "02/03/2020", "Quyết định", issuer="UBND tỉnh Bà Rịa - Vũng Tàu")])
    assert keys(library) == [glossator.analyze(text).identity.key]


def test_rows_that_say_too_little_have_keys_of_their_own(library, load, notices):
    load([row(1, "Không số"), row(2, "Không số"), row(3, "09/2024/NQ-HĐND", issuer="Hội đồng nhân dân")])
    assert len(set(keys(library))) == 3
    assert all(key.startswith("listed:") for key in keys(library))
    assert any("too little" in notice and notice.endswith(": 3") for notice in notices)


def test_a_status_that_is_not_understood_is_unknown(library, load, notices):
    assert not load([row(1, OLD, status="Không còn phù hợp"), row(2, NEW, status=None)]).failures
    assert [listing.state for key in (OLD, NEW) for listing in listings(library, key)] == ["unknown"] * 2
    assert any('"Không còn phù hợp" (1)' in notice for notice in notices)


@pytest.mark.parametrize(
    ("link", "ended_by", "amended_by"),
    [
        ((2, 1, "Thay thế"), (NEW,), ()),
        ((2, 1, "Văn bản hết hiệu lực"), (NEW,), ()),
        ((2, 1, "Bãi bỏ"), (NEW,), ()),
        (("1", "2", "Văn bản quy định hết hiệu lực"), (NEW,), ()),
        ((1.0, 2.0, "Văn bản sửa đổi"), (), (NEW,)),
        ((1, 2, "Văn bản quy định hết hiệu lực 1 phần"), (), (NEW,)),
        ((2, 1, "Sửa đổi, bổ sung"), (), (NEW,)),
        ((2, 1, "Căn cứ"), (), ()),
    ],
)
def test_labels_point_either_way(library, load, link, ended_by, amended_by):
    load(links=[link, link])
    (old,), (new,) = listings(library, OLD), listings(library, NEW)
    assert (old.ended_by, old.amended_by, new.ended_by, new.amended_by) == (ended_by, amended_by, (), ())


def test_the_repeal_of_a_part_does_not_end_the_whole(library, load):
    load([row(1, OLD, status="Hết hiệu lực một phần"), ROWS[1]], links=[(2, 1, "Bãi bỏ")])
    assert [(listing.ended_by, listing.amended_by) for listing in listings(library, OLD)] == [((), (NEW,))]


def test_relationships_that_cannot_be_used_are_counted(library, load, notices):
    load(links=[(2, 1, "Văn bản lạ"), (3, 1, "Văn bản lạ"), (99, 1, "Thay thế"), (1, 2, "Thay thế")])
    assert not any(listing.ended_by for key in (OLD, NEW) for listing in listings(library, key))
    for words in ('"Văn bản lạ" (2)', "has no row, which are left out: 1", "earlier document, which are left out: 1"):
        assert any(words in notice for notice in notices)


@pytest.mark.parametrize(
    ("limit", "expected"),
    [
        ({"types": "decree"}, [OLD, NEW]),
        ({"types": ["thong tu", "Luật"]}, [CIRCULAR, LAW]),
        ({"issuers": "bo tai chinh"}, [CIRCULAR]),
        ({"years": [2013, 2020]}, [NEW, LAW]),
        ({"since": date(2020, 5, 20), "types": "NĐ"}, [NEW]),
        ({"until": date(2015, 3, 10)}, [OLD, LAW]),
    ],
)
def test_limits_choose_rows_and_texts(library, load, limit, expected):
    imported = load(pages=PAGES, **limit)
    assert keys(library) == expected
    assert stored(library, "SELECT key FROM entries") == [key for key in expected if key != LAW]
    assert imported.as_of == date(2021, 2, 2)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"types": ["decree", "decre"]}, '"decre"; the types are'),
        ({"types": "directive"}, 'type "directive"'),
        ({"issuers": ["Chính phủ", "Bộ Y tế"]}, 'issuer "Bộ Y tế"'),
        ({"issuers": " "}, "names no"),
        ({"years": 1999}, 'year "1999"'),
        ({"types": "law", "years": 2020}, "all the limits"),
        ({"since": date(2021, 1, 1), "until": date(2020, 1, 1)}, "is after"),
        ({"as_of": date(2199, 1, 1)}, "still to come"),
    ],
)
def test_what_cannot_be_honoured_is_an_error(library, load, options, words):
    with pytest.raises(GlossatorError, match=words):
        load(**options)
    assert not list_registers(library)


def test_a_date_in_the_future_does_not_date_the_register(load):
    assert load([*ROWS, row(5, "905/2022/NĐ-CP", "01/01/2122")]).as_of == date(2021, 2, 2)


def test_a_limited_update_leaves_the_other_rows_with_their_date(library, load):
    load(links=[(3, 2, "Sửa đổi, bổ sung")])
    changed = [ROWS[0], row(2, NEW, "20/05/2020", status="Ngưng hiệu lực"), *ROWS[2:]]
    imported = load(changed, links=[(3, 2, "Sửa đổi, bổ sung")], types="decree", as_of=date(2024, 1, 1))
    assert imported.rows == {"unchanged": 1, "replaced": 1}
    assert [listings(library, key)[0].as_of.year for key in (OLD, NEW, CIRCULAR)] == [2024, 2024, 2021]
    assert [(one.state, one.amended_by) for one in listings(library, NEW)] == [("suspended", (CIRCULAR,))]
    assert set(stored(library, "SELECT uses FROM aliases")) == {1}


def test_a_file_of_metadata_alone_keeps_earlier_relationships(library, load, tmp_path):
    load(links=[(2, 1, "Thay thế")])
    assert import_vbpl(library, tmp_path / "set/data/metadata.parquet").rows == {"unchanged": 4}
    assert listings(library, OLD)[0].ended_by == (NEW,)


def test_ids_may_be_missing_or_repeated(library, load):
    rows = [row("a", OLD), row("a", OLD), row("a", NEW), row(None, CIRCULAR), row(None, LAW)]
    pages = [(7.0, PAGES[0][1]), (7.0, PAGES[0][1]), (7.0, PAGES[1][1]), (None, PAGES[2][1]), (8.0, None)]
    first, second = load(rows, pages), load(rows, pages)
    assert (first.rows, first.texts, first.failures) == ({"added": 4}, {"added": 3}, ())
    assert (second.rows, second.texts) == ({"unchanged": 4}, {"unchanged": 3})
    assert library.sources()[:2] == ["vbpl:7", "vbpl:7#2"]


def test_a_translation_does_not_speak_for_its_original(library, load):
    load([ROWS[0], row(9, OLD, kind="Bản dịch văn bản")], [("9", "<p>Decree on ferries</p>")])
    assert [listing.state for listing in listings(library, OLD)] == ["expired"]
    assert not library.sources()


def test_an_interrupted_import_resumes_from_any_folder(library, tmp_path, monkeypatch):
    analysed, analyze = [], Recipe.__call__

    def interrupting(recipe, unread, pack):
        analysed.append(unread.name)
        if analysed == ["vbpl:1", "vbpl:2"]:
            raise KeyboardInterrupt
        return analyze(recipe, unread, pack)

    monkeypatch.setattr(Recipe, "__call__", interrupting)
    with pytest.raises(KeyboardInterrupt):
        import_vbpl(library, data_set(tmp_path / "first"), workers=1)
    imported = import_vbpl(library, data_set(tmp_path / "second") / "data", workers=1)
    assert imported.texts == {"unchanged": 1, "added": 2}
    assert analysed == ["vbpl:1", "vbpl:2", "vbpl:2", "vbpl:3"]


def test_a_changed_text_replaces_its_earlier_version(library, load):
    load(pages=PAGES[:1])
    edited = page(OLD, "10/3/2015", "Phạm vi\nVăn bản này quy định về bến phà và đò.")
    assert load(pages=[("1", edited)]).texts == {"replaced": 1}
    assert len(library.copies(OLD)) == 1


def test_removal_takes_the_names_along(library, load):
    load(pages=PAGES)
    library.add(glossator.analyze(instrument("905/2022/NĐ-CP", "1/1/2022", "Phạm vi")))
    assert remove_register(library, "vbpl") == (4, 0)
    assert (list_registers(library), library.find("luat do ngang"), len(library)) == ([], [], 4)
    assert remove_register(library, "vbpl", texts=True) == (0, 3)
    assert stored(library, "SELECT DISTINCT key FROM aliases WHERE own") == ["905/2022/NĐ-CP"]
    with pytest.raises(GlossatorError, match="no register is called"):
        remove_register(library, "vbpl")


def test_the_command_goes_on_after_bad_rows(run, tmp_path):
    rows = [*ROWS, row(5, "905/2022/NĐ-CP", ended="31/02/2023")]
    folder = data_set(tmp_path / "set", rows, [*PAGES, ("4", "<p>Page not found</p>")])
    done = run("import", "vbpl", folder, "--workers", "2")
    assert done.returncode == 1
    assert "rows: 4 added" in done.stdout and "texts: 3 added" in done.stdout and "2 failed" in done.stdout
    assert 'row 5 (id 5): ngay_het_hieu_luc: "31/02/2023"' in done.stderr and "vbpl:4: " in done.stderr
    assert run("import", "vbpl", folder, "--type", "circular").returncode == 0
    (listed,) = json.loads(run("import", "list", "--format", "json").stdout)
    assert (listed["name"], listed["rows"], listed["as_of"]) == ("vbpl", 4, "2021-02-02")
    assert run("import", "remove", "vbpl").stdout == "removed vbpl: 4 rows\n"


def test_what_is_not_the_data_set_is_refused(library, tmp_path):
    (tmp_path / "words.parquet").write_text("words")
    pq.write_table(pa.table({"text": ["a"]}), tmp_path / "other.parquet")
    causes = {
        "absent": "no such",
        "": "has no metadata",
        "words.parquet": "as Parquet",
        "other.parquet": "no column id",
    }
    for name, words in causes.items():
        with pytest.raises(GlossatorError, match=words):
            import_vbpl(library, tmp_path / name)


@pytest.fixture
def hub(tmp_path):
    """Serves the files in `hub.folder` as the hub does, and records each request."""
    commit = "c0ffee" * 6 + "0123"

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            server.requests.append((self.command, self.path, self.headers["User-Agent"]))
            file = server.folder / "data" / self.path.rpartition("/")[2]
            is_there = self.path.startswith(f"/datasets/{DATA_SET}/resolve/") and file.is_file()
            body = file.read_bytes() if is_there else b""
            self.send_response(200 if is_there else 404)
            self.send_header("X-Repo-Commit", commit)
            self.send_header("Content-Length", str(len(body)))
            self.send_header(
                *("ETag", hashlib.sha256(body).hexdigest()) if is_there else ("X-Error-Code", "EntryNotFound")
            )
            self.end_headers()
            self.wfile.write(body if self.command == "GET" else b"")

        def do_GET(self):
            self.do_HEAD()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.folder, server.commit = [], data_set(tmp_path / "hub"), commit
        own = {name: value for name, value in os.environ.items() if not name.upper().startswith(("HF_", "HUGGING"))}
        address = f"http://127.0.0.1:{server.server_port}"
        server.env = own | {"HF_ENDPOINT": address, "HF_HOME": str(tmp_path / "cache"), "no_proxy": "127.0.0.1"}
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_only_the_files_needed_are_downloaded_and_only_once(run, hub):
    def downloaded():
        return [path.rpartition("/")[2] for method, path, _ in hub.requests if method == "GET"]

    assert run("import", "vbpl", "--issuer", "nobody", env=hub.env).returncode == 1
    assert downloaded() == ["metadata.parquet"]
    assert run("import", "vbpl", "--metadata-only", env=hub.env).returncode == 0
    assert downloaded() == ["metadata.parquet", "relationships.parquet"]
    assert "texts: 3 added" in run("import", "vbpl", "--workers", "1", env=hub.env).stdout
    assert downloaded() == ["metadata.parquet", "relationships.parquet", "content.parquet"]
    assert all(hub.commit in path for _, path, _ in hub.requests if "metadata" not in path)
    assert not any("torch" in agent or "agent/" in agent for _, _, agent in hub.requests)


def test_a_failed_download_is_one_line(run, hub):
    (hub.folder / "data/metadata.parquet").unlink()
    done = run("import", "vbpl", env=hub.env)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert "metadata.parquet could not be downloaded" in line and "404" in line


def test_the_real_rows_are_read(library, shared_data):
    imported = import_vbpl(library, shared_data("statutes") / "register.parquet", notify=lambda _: None)
    assert (imported.rows, imported.failures) == ({"added": 14_694}, ())
    assert Counter(key.startswith("listed:") for key in keys(library))[True] < 150
    (ordinance,) = listings(library, "35/2001/PL-UBTVQH10")
    assert ordinance.identity.name == "Pháp lệnh Thuế thu nhập đối với người có thu nhập cao"


def test_real_pages_join_their_rows(library, load, shared_data):
    known = map(json.loads, (shared_data("vbpl") / "documents.jsonl").read_bytes().splitlines())
    rows, pages = [], []
    for document in known:
        if (file := shared_data("files") / "vn/html" / f"vbpl_{document['page']}").exists():
            (content,) = lxml.html.fromstring(file.read_text(encoding="utf-8")).find_class("preview-content")
            pages.append((document["page"], lxml.html.tostring(content, encoding="unicode")))
            kind = document["title"].partition(" số ")[0]
            rows.append(row(document["page"], document["number"], kind=kind, title=document["title"]))
    imported = load(rows, pages)
    assert (imported.texts, imported.failures) == ({"added": len(pages)}, ())
    assert len(set(keys(library)) & set(stored(library, "SELECT key FROM entries"))) >= len(pages) - 1 > 8
