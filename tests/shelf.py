"""A few instruments that act on each other, and copies of them, for the tests of the library."""

from datetime import date

from builders import instrument

MARKETS, FERRIES = "11/2015/NĐ-CP", "12/2016/NĐ-CP"
OLD = instrument(MARKETS, "1/2/2015", "Phạm vi\n1. Một.\n2. Hai.", "Hồ sơ", "Lệ phí", title="Quy định về chợ phiên")
OTHER = instrument(FERRIES, "1/2/2016", "Phạm vi", title="Quy định về bến đò")
CITED = f"Nghị định số {MARKETS} ngày 01 tháng 02 năm 2015 của Chính phủ quy định về chợ phiên"


def acting(wording, starts="01/01/2021", number="50/2020/NĐ-CP"):
    return instrument(number, "1/6/2020", f"Điều khoản thi hành\n{wording}", starts=f"từ ngày {starts}")


def repeal(mark="a)", starts="01/01/2021"):
    return acting(f"1. Các văn bản sau đây hết hiệu lực:\n{mark} {CITED}.", starts)


EXTRACT = acting("Các Bộ trưởng chịu trách nhiệm thi hành Nghị định này. " * 12)
"""Longer than the copies that have the repeal."""
DOUBTFUL = acting(
    f"Nghị định số {FERRIES} hết liệu lực thi hành kể từ ngày Nghị định này có hiệu lực.", number="60/2020/NĐ-CP"
)
CITING = instrument("70/2020/NĐ-CP", "1/9/2020", "Phạm vi\nViệc đo đất thực hiện theo Luật Đo đạc năm 2019.")
LAW = instrument("20/2019/QH14", "1/6/2019", "Phạm vi", title="ĐO ĐẠC", issuer="QUỐC HỘI")


def contract(party="Qwzxkv", number="07/2025/HĐT"):
    return (
        f"CỘNG HÒA XÃ HỘI CHỦ NGHĨA VIỆT NAM\nHỢP ĐỒNG THUÊ SẠP\nSố: {number}\nCăn cứ {CITED};\n"
        f"Điều 1. Đối tượng\nBà {party} cho Bên B thuê một sạp hàng ở cổng phía đông trong thời hạn hai năm.\n"
        "Điều 2. Thanh toán\nBên B trả tiền thuê vào ngày đầu tiên của mỗi tháng bằng chuyển khoản.\n"
    )


def status(library, query, on="2021-06-01"):
    return library.status(query, date.fromisoformat(on)).status


def ending(library, query):
    (event,) = (event for event in library.status(query).history if event.action == "ends")
    return event


def bytes_of(path):
    """Of a library's file and whatever lies beside it under its name."""
    return b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))
