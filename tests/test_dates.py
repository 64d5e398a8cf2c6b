"""Dates as users type them."""

from datetime import date

import pytest
import shelf
import typer
from typer.testing import CliRunner

from glossator.cli import app
from glossator.dates import parse_day
from glossator.errors import GlossatorError


@pytest.mark.parametrize("typed", ["01/07/2025", "1-7-2025", "1.07.2025", " 1/7/2025 ", "2025-07-01", "2025/7/1"])
def test_the_day_comes_before_the_month(typed):
    assert parse_day(typed) == date(2025, 7, 1)


@pytest.mark.parametrize("typed", ["07/13/2025", "29/02/2025", "01/07/25", "25-07-01", "1/7-2025", "7/2025", "0", ""])
def test_no_date_is_guessed(typed):
    with pytest.raises(GlossatorError, match="day/month/year"):
        parse_day(typed)


@pytest.mark.parametrize("typed", ["01/07/25", "1.7.25", "25-07-01"])
def test_a_short_year_is_named_as_the_fault(typed):
    with pytest.raises(GlossatorError, match="needs four digits"):
        parse_day(typed)


def date_options(command, *path):
    yield from ((*path, option.opts[0]) for option in command.params if option.metavar == "DATE")
    for name, below in getattr(command, "commands", {}).items():
        yield from date_options(below, *path, name)


def test_every_date_option_is_read_alike():
    options = list(date_options(typer.main.get_command(app)))
    assert {"--on", "--since", "--until", "--from", "--to", "--dated", "--as-of"} <= {words[-1] for words in options}
    for words in options:
        assert "day/month/year" in CliRunner().invoke(app, [*words, "31/02/2025"]).output


def test_the_answer_shows_the_date_understood(run):
    run("add", "-", stdin=shelf.OLD.encode())
    run("add", "-", stdin=shelf.repeal(starts="01/03/2021").encode())
    answer = run("status", shelf.MARKETS, "--on", "02/03/2021")
    assert "EXPIRED on 2021-03-02" in answer.stdout
    assert answer.stderr == "glossator: 02/03/2021 is read as 2 March 2021\n"
    changes = run("changes", "--since", "28-2-2021", "--until", "31/3/2021")
    assert (changes.stdout.splitlines()[0], changes.stderr) == ("Changes from 2021-02-28 to 2021-03-31", "")
    assert "from 2020-12-25" in run("event", "add", shelf.MARKETS, "suspends", "--on", "25/12/2020").stderr
    refused = run("status", shelf.MARKETS, "--on", "12/25/2020")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "day/month/year" in refused.stderr
