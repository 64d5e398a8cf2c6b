"""Read a library as if its documents had come from no file, for answers that leave the user's machine.

A file's name gets into sentences too: as the label of a document without a title, or as the name of a register.
So the tables with such names are covered by temporary views, which SQLite consults first, and none is ever read.
"""

import sqlite3

from glossator.library import schema

_REGISTER = (
    "iif({0} = 'vbpl', {0}, 'no. ' || (SELECT count(*) FROM main.registers AS earlier WHERE earlier.name <= {0}))"
)
_VIEWS = f"""
CREATE TEMP VIEW sources AS SELECT
    key AS source, id AS entry, NULL AS file, 1 AS current, NULL AS bytes, NULL AS recipe, NULL AS record
    FROM main.entries;
CREATE TEMP VIEW registers AS SELECT {_REGISTER.format("own.name")} AS name, as_of, '' AS origin
    FROM main.registers AS own;
CREATE TEMP VIEW listings AS SELECT
    {_REGISTER.format("register")} AS register,
    row, as_of, key, subject, effective, ended, state, wording, identity, ended_by, amended_by
    FROM main.listings
"""


def hide_files(connection: sqlite3.Connection) -> None:
    """For as long as it is open, and before anything is asked. A source is then a key, and a spreadsheet a number."""
    schema.execute_all(connection, _VIEWS)
