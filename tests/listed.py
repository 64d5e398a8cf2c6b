"""A small national register in its published layout, and what a library then holds of it."""

import html

import pyarrow as pa
import pyarrow.parquet as pq
from builders import instrument

from glossator.library import register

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
