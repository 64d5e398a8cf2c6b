"""The built-in catalogue: what it answers alone, and how it gives way to a library's texts."""

import gzip
import json
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest
from builders import instrument
from shelf import status

import glossator
from glossator.library import catalogue

ON = "2026-04-01"
OLD_LABOUR, LABOUR = "10/2012/QH13", "45/2019/QH14"


def law(number, issued, title, *articles, starts=None):
    return glossator.analyze(instrument(number, issued, *articles, title=title, starts=starts, issuer="QUỐC HỘI"))


def test_a_fresh_install_catches_dead_law_and_makes_no_library(run, tmp_path):
    done = run("check", "-", "--on", ON, stdin=b"The Labour Code 2012 applies.")
    assert done.returncode == 1
    assert all(words in done.stdout for words in ("2021-01-01", f"Bộ luật Lao động {LABOUR}", "built-in catalogue"))
    assert run("check", "-", "--on", ON, stdin=b"The Labour Code 2019 applies.").returncode == 3
    assert json.loads(run("status", "Luật BHXH 2014", "--on", ON, "-f", "json").stdout)["status"] == "expired"
    assert not (tmp_path / "default").exists()
    named = run("check", "-", "--library", tmp_path / "mistyped.db", stdin=b"The Labour Code 2019 applies.")
    assert (named.returncode, named.stdout) == (1, "")


def test_that_there_is_no_library_is_said_in_the_language_asked_for(run):
    done = run("check", "-", "--language", "vi", stdin="Căn cứ Bộ luật Lao động 2012.".encode())
    assert "chỉ tra cứu theo danh mục có sẵn" in done.stderr


@pytest.mark.parametrize(
    ("query", "on", "state"),
    [
        ("Luật Đất đai 2013", "2024-07-31", "unknown"),
        ("Luật Đất đai 2013", "2024-08-01", "expired"),  # a later law brought the repeal forward
        ("Article 31 of the Commercial Law 2005", ON, "expired"),
        ("Điều 301 LTM 2005", ON, "unknown"),
        ("Luật Thương mại 2005", ON, "partly_expired"),
        ("Bộ luật Hình sự 2015", "2017-06-01", "not_yet_in_force"),
        ("Labour Code 2012 of Utopia", ON, "unknown"),
    ],
)
def test_it_joins_names_to_numbers_and_dates(library, query, on, state):
    assert status(library, query, on) == state


def test_alone_it_never_says_in_force_and_names_its_date(library):
    built_in = catalogue.built_in()
    with library.transaction():
        answers = [library.status(key, day) for key in built_in.laws for day in (date(2016, 7, 1), date(2026, 4, 1))]
    assert {answer.status for answer in answers} >= {"expired", "unknown"}
    assert [answer.query for answer in answers if answer.status == "in_force"] == []
    dead = library.status(OLD_LABOUR)
    assert dead.catalogue_as_of == built_in.as_of and str(built_in.as_of) in dead.reason


def test_it_is_small_and_has_no_words_but_names():
    built_in = catalogue.built_in()
    assert catalogue.FILE.stat().st_size < 1_000_000
    effects = [effect for _, effect in built_in.deeds_on(list(built_in.deeds))]
    assert len(effects) > 1000 and not any(effect.exception for effect in effects)
    assert "hết hiệu lực" not in gzip.decompress(catalogue.FILE.read_bytes()).decode()


def test_a_held_text_overrules_it(library):
    repeal = f"Điều khoản thi hành\nBộ luật Lao động số {OLD_LABOUR} hết hiệu lực kể từ ngày 01/01/2030."
    library.add(law(LABOUR, "20/11/2019", "LAO ĐỘNG", repeal))
    assert [status(library, OLD_LABOUR, day) for day in (ON, "2030-01-01")] == ["partly_expired", "expired"]
    assert library.status(OLD_LABOUR, date(2030, 1, 1)).catalogue_as_of is None


def test_it_ends_and_amends_a_held_law_whose_successors_are_not_held(library):
    library.add(law(OLD_LABOUR, "18/6/2012", "LAO ĐỘNG", "Phạm vi"))
    library.add(law("54/2019/QH14", "26/11/2019", "CHỨNG KHOÁN", *["Phạm vi\n1. Một."] * 12))
    assert [status(library, OLD_LABOUR, day) for day in ("2020-12-31", "2021-01-01")] == ["partly_expired", "expired"]
    before, after = (library.text("Điều 11 54/2019/QH14", day) for day in (date(2024, 1, 1), date(2026, 1, 1)))
    assert (before.complete, after.complete) == (True, False)
    assert {change.by.key for change in after.unapplied} == {"56/2024/QH15"}


def test_a_correction_of_its_event_holds_when_the_text_is_added(library):
    old, new = "43/2013/QH13", "22/2023/QH15"

    def repeal():
        (event,) = (one for one in library.status(old).history if one.action == "ends" and one.by.key == new)
        return event

    library.reject(old, repeal().id, "a test")
    assert status(library, old, ON) != "expired"
    library.add(law(new, "23/6/2023", "ĐẤU THẦU", f"Điều khoản thi hành\nLuật Đấu thầu số {old} hết hiệu lực."))
    assert (repeal().standing, bool(repeal().quote)) == ("rejected", True)
    assert status(library, old, ON) != "expired"


def test_it_is_what_its_command_builds(shared_data, tmp_path):
    files = shared_data("files") / "vn"
    paths = [shared_data("statutes") / "laws", *(files / name for name in ("laws", "decrees", "pdf", "html"))]
    script, built = Path(__file__).parents[1] / "scripts/build_catalogue.py", tmp_path / "built.json.gz"
    subprocess.run([sys.executable, script, *paths, shared_data("vbpl") / "documents.jsonl", "-o", built], check=True)
    ours, theirs = (json.loads(gzip.decompress(file.read_bytes())) for file in (catalogue.FILE, built))
    # The models' arithmetic differs a little between processors, so a few names may too.
    for part in ("laws", "deeds"):
        same = [key for key, value in ours[part].items() if theirs[part].get(key) == value]
        assert len(same) > 0.97 * max(len(ours[part]), len(theirs[part]))
