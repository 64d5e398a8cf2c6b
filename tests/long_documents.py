"""Documents that are many screens long, where keeping a place and reaching one can go wrong."""

from builders import instrument, judgment

LAW, AMENDING, CITED = "971/2020/NĐ-CP", "972/2023/NĐ-CP", "973/2019/NĐ-CP"
_FILLER = "Người quản lý bến phải niêm yết giờ chạy, giá vé và số chỗ tại nơi hành khách dễ thấy. "


def _article(number, cites=True):
    """Their lengths differ, so that no estimate of a height is right."""
    other = f" theo khoản 2 Điều {number // 2 + 1} Nghị định số {CITED}" * cites
    return (
        f"Bến số {number}\n1. {_FILLER * (1 + number % 7)}\n2. Bến số {number} phải có:\n"
        f"a) Ít nhất {number} phao cứu sinh{other};\nb) Bảng niêm yết quy định tại khoản 1 Điều này."
    )


def laws(articles=200):
    """A decree, one that it cites throughout, and one that changes Điều 150 and ends Điều 151 on 2023-07-01."""
    changes = (
        f"Sửa đổi, bổ sung một số điều của Nghị định số {LAW}\n1. Sửa đổi khoản 1 Điều 150 như sau:\n"
        f"“1. Bến phải có mái che theo Điều 7 Nghị định số {CITED} và Điều 9 Nghị định này.”\n2. Bãi bỏ Điều 151."
    )
    return [
        instrument(CITED, "1/3/2019", *(_article(n, False) for n in range(1, articles)), title="Quy định về an toàn"),
        instrument(LAW, "1/3/2020", *map(_article, range(1, articles)), title="Quy định về bến khách"),
        instrument(AMENDING, "1/7/2023", changes, title=f"Sửa đổi, bổ sung một số điều của Nghị định số {LAW}"),
    ]


def long_judgment(paragraphs=300):
    """Its paragraphs are numbered from 4, and each names its own number of crates."""
    forms = (
        "Learned counsel for the appellant submits that {n} crates were never weighed. He says that no notice came.",
        "The goods were loaded at night, and {n} crates were found wet. " + "The driver kept no log of them. " * 9,
        "We find that the carrier answers for {n} crates under Section 151 of the Indian Contract Act, 1872.",
    )
    body = (forms[n % 3].format(n=n) for n in range(4, paragraphs))
    return judgment(*body, "For these reasons, the appeal is dismissed.")
