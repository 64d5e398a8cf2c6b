"""Checks and findings that are built directly, for the tests of their reports."""

from dataclasses import replace
from datetime import date

from glossator.answers import Instrument, Status
from glossator.checks import Aside, Check, Finding, Place, Rewriting
from glossator.document import Identity

ON = date(2025, 6, 1)


def decree(number):
    return Instrument(number, Identity("decree", number, "về trạm xe"))


OLD, NEW, AMENDING = decree("901/2021/NĐ-CP"), decree("904/2024/NĐ-CP"), decree("905/2025/NĐ-CP")


def finding(text, verdict="dead", status="expired", spans=((0, 5),), provision=None, document=OLD, **fields):
    answer = Status(text, ON, status, "the answer's own reason", document, (provision,) if provision else ())
    places = tuple(Place(start, end, paragraph=7) for start, end in spans)
    return Finding(text, spans, verdict, answer, **{"reason": "Ended on 2024-07-01.", "places": places, **fields})


def check_of(*findings, **fields):
    known = {"dated": date(2024, 1, 5), "catalogue_as_of": date(2025, 1, 2), "library_as_of": date(2025, 3, 4)}
    return Check("contract.docx", ON, "dead", findings, **known | fields)


DEAD = finding(
    "Nghị định 901",
    id="dead0001",
    places=(Place(0, 5, 3, "khoản 2 Điều 1", 4), Place(9, 12, 8, page=5), Place(20, 25, 31)),
    instead=(NEW,),
)
PARTS = tuple(f"Điều {number}" for number in range(101, 131))
DOUBTED = finding("Nghị định 904", "unsettled", "in_force", id="open0002", reason="A doubt.", dead_provisions=PARTS)
DOUBTED = replace(DOUBTED, answer=replace(DOUBTED.answer, candidates=(AMENDING,)))
REWRITING = Rewriting("Điều 2", date(2025, 2, 1), AMENDING, "Điều 1", "Báo trước 10 ngày.", "Báo trước 05 ngày.")
FINE = finding("Điều 2 Nghị định 904", "ok", "in_force", provision="Điều 2", id="fine0003", rewritings=(REWRITING,))
WAIVED = finding("Thông tư 902", id="gone0004", waiver="Kept for the old deposits")
FULL = check_of(
    WAIVED, FINE, DOUBTED, DEAD, stale=2, not_legislation=(Aside("Nghị quyết 01/HĐQT", (Place(1, 4, 12),)),)
)
