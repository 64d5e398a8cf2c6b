"""A law on ferries and the laws that change it, read by the grammar alone."""

from dataclasses import replace
from datetime import date

from builders import instrument

from glossator.document import Source
from glossator.version import analysis_version
from glossator.vietnam import analysis

KEY = "911/2020/QH14"
CITED = f"Luật Bến đò số {KEY}"
BODY = """Chương I
QUY ĐỊNH CHUNG
Điều 1. Phạm vi điều chỉnh
Luật này quy định về bến đò ngang.
Điều 2. Điều kiện của bến
1. Bến phải có cầu dẫn và nhà chờ.
2. Chủ bến phải niêm yết:
a) Giá vé;
b) Giờ chạy đò.
3. Ủy ban nhân dân cấp huyện kiểm tra bến trong thời hạn 10 ngày.
Chương II
HOẠT ĐỘNG
Mục 1. NGƯỜI LÁI ĐÒ
Điều 3. Chứng chỉ
Người lái đò phải có chứng chỉ do Ủy ban nhân dân cấp huyện cấp.
Mục 2. HÀNH KHÁCH
Điều 4. Áo phao
Hành khách phải mặc áo phao.
Chương III
ĐIỀU KHOẢN THI HÀNH
Điều 5. Hiệu lực thi hành
1. Luật này có hiệu lực thi hành từ ngày 01 tháng 01 năm 2021"""


def read(text):
    return replace(analysis.analyze(Source("<text>", text), None), analysis_version=analysis_version())


def law(ending=".", body=BODY, number=KEY, issued="1/6/2020"):
    """`ending` follows the date on which it starts."""
    heading = instrument(number, issued, title="BẾN ĐÒ", issuer="QUỐC HỘI").partition("Điều 1.")[0]
    return f"{heading}{body}{ending}\n"


def amending(*instructions, year=2022, starts=None, serial=912):
    """It starts on the first day of the next year."""
    items = "\n".join(f"{n}. {instruction}" for n, instruction in enumerate(instructions, start=1))
    return instrument(
        f"{serial}/{year}/QH15",
        f"1/6/{year}",
        f"Sửa đổi, bổ sung một số điều của {CITED}\n{items}",
        title="SỬA ĐỔI, BỔ SUNG MỘT SỐ ĐIỀU CỦA LUẬT BẾN ĐÒ",
        starts=starts or f"từ ngày 01/01/{year + 1}",
        issuer="QUỐC HỘI",
    )


def other(*articles, year=2024, title="ĐƯỜNG SÔNG", starts=None):
    starts = starts or f"từ ngày 01/01/{year + 1}"
    return instrument(f"920/{year}/QH15", f"1/6/{year}", *articles, title=title, starts=starts, issuer="QUỐC HỘI")


def fill(library, *texts):
    for text in texts:
        library.add(read(text))
    return library


def text(library, provision="", on="2026-01-01"):
    return library.text(f"{provision} {KEY}".strip(), date.fromisoformat(on))


def status(library, provision="", on="2026-01-01", key=KEY):
    return library.status(f"{provision} {key}".strip(), date.fromisoformat(on))
