"""Importing registers. The data set is built here in its published layout; the hub is a stand-in on the loopback."""

import hashlib
import html
import json
import os
import threading
import unicodedata
from collections import Counter
from datetime import date, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import lxml.html
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from builders import instrument

import glossator
from glossator import GlossatorError, import_table, import_vbpl, list_registers, remove_register
from glossator.archives.recipe import Recipe
from glossator.library import register
from glossator.registers import vbpl
from glossator.registers.hub import DATA_SET
from glossator.vietnam.front import parse_query, subject_key

OLD, NEW, CIRCULAR, LAW = "901/2015/NĐ-CP", "902/2020/NĐ-CP", "903/2021/TT-BTC", "904/2013/QH13"


def row(row_id, number, issued="10/03/2015", kind="Nghị định", status="Còn hiệu lực", **others):
    return {
        "id": row_id,
        "title": others.get("title", "Quy định về bến phà"),
        "so_ky_hieu": number,
        "ngay_ban_hanh": issued,
        "loai_van_ban": kind,
        "ngay_co_hieu_luc": others.get("effective", "..."),
        "ngay_het_hieu_luc": others.get("ended"),
        "co_quan_ban_hanh": others.get("issuer", "Chính phủ"),
        "pham_vi": others.get("scope"),
        "tinh_trang_hieu_luc": status,
    }


ROWS = [
    row(1, OLD, status="Hết hiệu lực toàn bộ", effective="01/05/2015", ended="01/07/2020"),
    row(2, NEW, "20/05/2020", effective="01/07/2020", title="Về chợ nổi"),
    row(3, CIRCULAR, "02/02/2021", "Thông tư", issuer="Bộ Tài chính", title="Hướng dẫn phí"),
    row(4, LAW, "29/11/2013", "Luật", issuer="Quốc hội", title="Đò ngang 2013"),
]


def page(number, issued, *articles):
    text = instrument(number, issued, *(articles or ["Phạm vi\nVăn bản này quy định về bến phà."]))
    return "".join(f"<p>{html.escape(line)}</p>" for line in text.splitlines())


PAGES = [("1", page(OLD, "10/3/2015")), ("2", page(NEW, "20/5/2020")), ("3", page(CIRCULAR, "2/2/2021"))]


def data_set(folder, rows=ROWS, pages=PAGES, links=((2, 1, "Thay thế"),)):
    data = folder / "data"
    data.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.Table.from_pylist(rows), data / "metadata.parquet")
    for name, columns, values in (
        ("content", ("id", "content_html"), pages),
        ("relationships", ("doc_id", "other_doc_id", "relationship"), links),
    ):
        table = pa.table({column: [value[at] for value in values] for at, column in enumerate(columns)})
        pq.write_table(table, data / f"{name}.parquet")
    return folder


def listings(library, key):
    with library.transaction() as connection:
        return register.listings(connection, key)


def stored(library, query):
    with library.transaction() as connection:
        return sorted(value for (value,) in connection.execute(query))


def keys(library):
    return stored(library, "SELECT key FROM listings")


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

    def interrupting(recipe, unread):
        analysed.append(unread.name)
        if analysed == ["vbpl:1", "vbpl:2"]:
            raise KeyboardInterrupt
        return analyze(recipe, unread)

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


TABLE = [
    ["STT", "Số hiệu", "Trích yếu", "Ngày ban hành", "Ngày hết hiệu lực", "Tình trạng"],
    ["1", OLD, "Bến phà, bến đò", "10/03/2015", "01/07/2020", "Hết hiệu lực"],
    ["2", NEW, "Chợ nổi", "20/05/2020", "", "Còn hiệu lực"],
]
EXPECTED = [(OLD, date(2015, 3, 10), date(2020, 7, 1), "expired"), (NEW, date(2020, 5, 20), None, "in_force")]


def delimited(rows, delimiter=";"):
    return "".join(delimiter.join(cells) + "\r\n" for cells in rows)


def facts(library):
    found = (listing for key in dict.fromkeys(keys(library)) for listing in listings(library, key))
    return [(one.identity.key, one.identity.issued, one.ended, one.state) for one in found]


@pytest.fixture
def table(library, notices, tmp_path):
    def table(contents, **options):
        path = tmp_path / "laws.csv"
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return import_table(library, path, notify=notices.append, **options)

    return table


@pytest.mark.parametrize(
    "contents",
    [
        delimited(TABLE).encode("utf-8-sig"),
        delimited(TABLE, "\t").encode("utf-16"),
        unicodedata.normalize("NFD", delimited(TABLE)),
        delimited([["DANH MỤC VĂN BẢN"], [""] * 6, TABLE[0], ["I", "Giao thông"], *TABLE[1:], ["", "Tổng: 2"]]),
        "so_hieu,ngay ky,NGAY HET HIEU LUC,hieu luc\nND 901/2015/ND-CP,10.3.2015,1-7-2020,het hieu luc\n"
        "902/2020/nd-cp,20/5/2020 00:00,-,con hieu luc\n",
        "No.,Date of issue,Valid until,Status\nDecree No. 901/2015/ND-CP,2015-03-10,30 June 2020,Repealed\n"
        '902/2020/ND-CP,"May 20, 2020",n/a,In force\n',
        f"Văn bản;Hết hiệu lực (dd/mm/yyyy);Trạng thái\nNghị định số {OLD} ngày 10/3/2015 về bến phà;"
        f"ngày 1 tháng 7 năm 2020;Bị thay thế\n{NEW} ngày 20/5/2020;;Đang có hiệu lực\n",
    ],
)
def test_a_table_is_read_however_it_was_saved(library, table, contents):
    assert not table(contents).failures
    assert facts(library) == EXPECTED


def test_a_workbook_has_real_dates_and_several_sheets(library, notices, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Danh mục"])
    book.active.append(TABLE[0])
    book.active.append([1, OLD, "Bến phà", datetime(2015, 3, 10), date(2020, 7, 1), "Hết hiệu lực"])
    book.active.append([2, CIRCULAR, "Phí", "2/2/2021", "#REF!", "Còn hiệu lực"])
    for name, rows in (("2020", TABLE[::2]), ("Notes", [["ask"]]), ("Draft", [TABLE[0], [1, LAW]])):
        sheet = book.create_sheet(name)
        for cells in rows:
            sheet.append(cells)
    sheet.sheet_state = "hidden"
    book.save(path := tmp_path / "laws.xlsx")
    os.utime(path, (0, datetime(2024, 3, 5, 12).timestamp()))
    imported = import_table(library, path, notify=notices.append)
    assert (imported.register, imported.as_of, facts(library)) == ("laws.xlsx", date(2024, 3, 5), EXPECTED)
    assert ['sheet Sheet, row 4: Ngày hết hiệu lực: "#REF!"' in failure for failure in imported.failures] == [True]
    assert sum("not read, since" in notice for notice in notices) == 2


@pytest.mark.parametrize(
    ("cell", "key"),
    [
        ("Luật Đất đai 2013", "luat-dat-dai@2013"),
        ("Luật Đất đai số 45/2013/QH13", "45/2013/QH13"),
        ("Nghị quyết 43/2013/QH13", "43/2013/NQ-QH13"),
        ("Nghị định 15/2020", "15/2020/NĐ-CP"),
        ("Nghị định 15/2020/NĐ-CP sửa đổi Nghị định 10/2010/NĐ-CP", "15/2020/NĐ-CP"),
        ("Quyết định 7/2020/QĐ-UBND tỉnh Hà Tĩnh", "07/2020/QĐ-UBND@ha-tinh"),
        ("1049/QĐ-TTg ngày 26/6/2014", "1049/QĐ-TTg@2014"),
    ],
)
@pytest.mark.parametrize("heading", ["Số hiệu", "Tên văn bản"])
def test_a_cell_may_be_a_citation(library, table, heading, cell, key):
    table(f"{heading};Tình trạng\n{cell};Hết hiệu lực\n")
    assert keys(library) == [key] == [parse_query(cell).target.key]


def test_a_date_in_a_title_is_not_the_rows_own(library, table):
    assert not table(f"Văn bản;Tình trạng\n{NEW} sửa đổi Điều 5 Nghị định 90/2019/NĐ-CP ngày 5/3/2019;Valid\n").failures
    assert facts(library) == [(NEW, None, None, "in_force")]


def test_a_number_in_a_title_is_not_the_rows_own(library, table):
    table(f"Tên văn bản;Tình trạng\nNghị định sửa đổi Nghị định {OLD};Hết hiệu lực\nLuật sửa đổi Luật {LAW};Expired\n")
    assert all(key.startswith("listed:") for key in keys(library))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (f"3;{CIRCULAR};;02/02/21;;Còn hiệu lực", 'Ngày ban hành: "02/02/21"'),
        (f"3;{CIRCULAR};;;45123;Còn hiệu lực", '"45123" is not a date'),
        (f"3;{CIRCULAR};;;?;Còn hiệu lực", '"?" is not a date'),
        (f"3;{CIRCULAR};;02/02/2024;;Còn hiệu lực", "cannot have been issued"),
        (f"3;{CIRCULAR};;02/02/2021;01/01/2020;Hết hiệu lực", "before it was issued"),
        (f"3;Điều 5 Thông tư {CIRCULAR};;;;Hết hiệu lực", "names a provision"),
        (f"3;{CIRCULAR}, 904/2021/TT-BTC;;;;Hết hiệu lực", "not one document"),
        (f"3;Phụ lục của Thông tư {CIRCULAR};;;;Hết hiệu lực", "provision|not one document"),
        (f"3;{CIRCULAR} (một phần);;;;Hết hiệu lực", "not one document"),
        ("3;Thông tư 903/2021;;;;Hết hiệu lực", "whole number"),
        ("3;;;;;Hết hiệu lực", "neither a number nor a title"),
        (f"3;{CIRCULAR};Phí;lệ phí;;;Còn hiệu lực", "more cells"),
    ],
)
def test_a_cell_that_cannot_be_read_is_reported_by_its_row(library, table, line, words):
    (failure,) = table(delimited(TABLE) + line).failures
    assert "laws.csv, row 4: " in failure and any(word in failure for word in words.split("|"))
    assert facts(library) == EXPECTED


@pytest.mark.parametrize("wording", ["Còn hiệu lực?", "Còn hiệu lực đến 2025", "not in force yet maybe", "✓"])
def test_a_strange_status_in_a_table_is_reported_and_unknown(library, table, wording):
    (failure,) = table(f"Số hiệu;Tình trạng\n{OLD};{wording}\n").failures
    assert "row 2" in failure
    assert [(one.state, one.wording) for one in listings(library, OLD)] == [("unknown", wording)]


@pytest.mark.parametrize(
    ("contents", "words"),
    [
        ("", "empty"),
        (f"{OLD};Còn hiệu lực\n", "no header row"),
        ("Số hiệu;Tình trạng\n", "no row could be read"),
        (f"Số hiệu;Tình trạng;Status\n{OLD};Còn hiệu lực;Expired\n", "say the same"),
        (f"Number,Expiry date\n{OLD},07/01/2020\n{NEW},12/31/2024\n", "row 3.*month first"),
        (f'Số hiệu;Tên;Tình trạng\n{OLD};"Bến phà;Hết hiệu lực\n{NEW};Chợ;Còn hiệu lực\n', "quotation"),
        (b"PK\x03\x04 cut short", "not a workbook"),
    ],
)
def test_a_table_that_cannot_be_read_changes_nothing(library, table, contents, words):
    table(delimited(TABLE))
    with pytest.raises(GlossatorError, match=words):
        table(contents)
    assert facts(library) == EXPECTED


def test_a_table_replaces_only_its_own_rows(library, load, table):
    load()
    table(delimited(TABLE), as_of=date(2022, 1, 1))
    assert table(delimited([TABLE[0], *TABLE[:0:-1]])).rows == {"unchanged": 2}
    imported = table(delimited(TABLE[::2]), as_of=date(2023, 1, 1))
    assert (imported.rows, imported.removed) == ({"unchanged": 1}, 1)
    assert [[one.register for one in listings(library, key)] for key in (OLD, NEW)] == [["vbpl"], ["laws.csv", "vbpl"]]
    with pytest.raises(GlossatorError, match="cannot be called"):
        table(delimited(TABLE), name="vbpl")


def test_the_table_command(run, tmp_path):
    (path := tmp_path / "laws.tsv").write_text(delimited(TABLE, "\t"), encoding="utf-8")
    done = run("import", "table", path, "--as-of", "2024-01-02")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == "laws.tsv as of 2024-01-02; rows: 2 added, 0 replaced, 0 unchanged; 0 failed\n"
    assert run("import", "list").stdout.startswith("laws.tsv: 2 rows as of 2024-01-02")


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
