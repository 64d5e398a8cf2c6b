"""How much law a library holds, and how recent it is. No answer reaches further."""

import sqlite3
from dataclasses import dataclass
from datetime import date

from glossator.library import catalogue, register


@dataclass(frozen=True, slots=True)
class Coverage:
    laws: int
    """Enacted Vietnamese instruments of any rank."""
    laws_as_of: date | None
    judgments: int
    judgments_as_of: date | None
    registers_as_of: date | None
    catalogue_as_of: date | None


def of(connection: sqlite3.Connection) -> Coverage:
    laws, judgments = _held(connection, "jurisdiction = 'vn' AND enacted"), _held(connection, "jurisdiction = 'in'")
    return Coverage(*laws, *judgments, register.as_of(connection), catalogue.built_in().as_of)


def _held(connection: sqlite3.Connection, condition: str) -> tuple[int, date | None]:
    query = f"SELECT count(*), max(issued) FROM entries WHERE preferred AND {condition}"
    count, newest = connection.execute(query).fetchone()
    return count, newest and date.fromisoformat(newest)
