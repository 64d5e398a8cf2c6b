"""The other statutes that a title may mean. "Arbitration Act" is said of those of 1940 and of 1996."""

import sqlite3

from glossator.india import front as india

_STATUTES = """
SELECT alias, min(key) FROM aliases WHERE alias GLOB ? AND json_extract(target, '$.type') = 'statute'
GROUP BY alias ORDER BY sum(uses) DESC, 1
"""
_MOST = 5


def namesakes(connection: sqlite3.Connection, statute: str) -> list[str]:
    """For a title alone, those that start and end as it does. For one with its year, the title alone."""
    own = india.statute_key(statute)
    *words, last = own.split("-")
    if last.isdecimal():
        return [key for _, key in connection.execute(_STATUTES, ["-".join(words)])]
    rows = connection.execute(_STATUTES, [f"{'-'.join(words)}-*{last}*"]) if words else ()
    return [key for alias, key in rows if alias != own and "amendment" not in alias][:_MOST]


def suggestions(connection: sqlite3.Connection, query: str) -> list[str]:
    return [key for one in india.parse_query(query) for key in namesakes(connection, one.target.key or "")]
