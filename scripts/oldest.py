"""Test the wheel on the lowest versions that pyproject.toml allows: python scripts/oldest.py [base | EXTRA]...

Each extra is installed alone, since together one would raise another's minimum. `train` would fetch gigabytes, and is
left out. It needs Python 3.11, as the oldest releases have no wheels for later ones.
"""

import ast
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

ROOT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
MOST_BYTES = 42_000_000
TOOLS = ["pytest", "hypothesis", "httpx", "openpyxl"]
TESTS = {
    "base": [
        "test_installed.py::test_the_readmes_commands",
        "test_installed.py::test_a_decree_is_the_same_in_each_format",
        "test_word_files.py",
        "test_pdf_files.py",
        "test_pictures.py::test_a_tiff_gives_all_its_pages_and_one_that_is_cut_off_is_refused",
        "test_installed.py::test_a_spreadsheet_is_imported",
        "test_text_command.py::test_a_word_file_says_what_it_is_and_what_is_missing",
    ],
    "web": ["test_installed.py::test_the_server"],
    "parquet": ["test_installed.py::test_parquet_is_written_and_read"],
    "hub": ["test_register_import.py::test_only_the_files_needed_are_downloaded_and_only_once"],
    "cluster": ["test_installed.py::test_a_cluster"],
    "mcp": ["test_mcp_safety.py::test_the_command_serves_a_client_and_changes_nothing"],
    "pandas": ["test_installed.py::test_pandas"],
    "spacy": ["test_installed.py::test_spacy"],
}
"""By extra, the tests that must pass with it alone."""


def uv(*arguments: object) -> str:
    command = [sys.executable, "-m", "uv", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout


def use_pips_index() -> None:
    """uv reads none of pip's settings."""
    listed = subprocess.check_output([sys.executable, "-m", "pip", "config", "list"], text=True)
    settings = dict(line.split("=", 1) for line in listed.splitlines())
    for option, variable in (("index-url", "UV_DEFAULT_INDEX"), ("cert", "SSL_CERT_FILE")):
        for section in (":env:", "install", "global"):
            if value := settings.get(f"{section}.{option}"):
                os.environ.setdefault(variable, ast.literal_eval(value))


def build(folder: Path) -> Path:
    uv("build", "--wheel", "--python", sys.executable, "--out-dir", folder, ROOT)
    (wheel,) = folder.glob("*.whl")
    if (size := wheel.stat().st_size) > MOST_BYTES:
        sys.exit(f"the wheel takes {size:,} bytes")
    files = (file for file in (ROOT / "src/glossator").rglob("*") if file.is_file() and file.suffix != ".pyc")
    with zipfile.ZipFile(wheel) as packed:
        if missing := {file.relative_to(ROOT / "src").as_posix() for file in files} - set(packed.namelist()):
            sys.exit(f"the wheel lacks {', '.join(sorted(missing))}")
    print(f"The wheel has every file, in {size:,} bytes.", flush=True)
    return wheel


def lowest(extra: str) -> list[str]:
    """Every package to install, pinned. A minimum that cannot be installed would never be tested, and is an error."""
    options = ["--resolution", "lowest-direct", "--python", sys.executable, "--no-header", "--no-annotate"]
    pins = uv("pip", "compile", ROOT / "pyproject.toml", *options, *["--extra", extra] * (extra != "base")).split()
    versions = dict(pin.split("==") for pin in pins)
    declared = PROJECT["dependencies"] if extra == "base" else PROJECT["optional-dependencies"][extra]
    for requirement in map(Requirement, declared):
        (minimum,) = (bound.version for bound in requirement.specifier if bound.operator == ">=")
        if Version(found := versions[canonicalize_name(requirement.name)]) != Version(minimum):
            sys.exit(f"{extra}: {requirement} is declared, but the lowest that can be installed is {found}")
    return pins


def passes(extra: str, wheel: Path, folder: Path) -> bool:
    print(f"{extra}, at its lowest versions:", flush=True)
    python = folder / "venv" / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    uv("venv", "--clear", "--python", sys.executable, folder / "venv")
    uv("pip", "install", "--python", python, wheel, *lowest(extra), *TOOLS)
    command = [python, "-m", "pytest", "--quiet", "--disable-warnings", "--tb=short", *TESTS[extra]]
    return subprocess.run(command, cwd=folder / "tests").returncode == 0


def main(extras: list[str]) -> None:
    if untested := PROJECT["optional-dependencies"].keys() - TESTS.keys() - {"train"}:
        sys.exit(f"choose tests for {', '.join(sorted(untested))}")
    use_pips_index()
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name, "copy")  # of all but the source, which must come from the wheel
        for part in ("tests", "examples", "scripts", "benchmarks"):
            shutil.copytree(ROOT / part, folder / part)
        shutil.copy(ROOT / "pyproject.toml", folder)
        wheel = build(folder / "dist")
        if failed := [extra for extra in extras or TESTS if not passes(extra, wheel, folder)]:
            sys.exit(f"failed at the lowest versions: {', '.join(failed)}")


if __name__ == "__main__":
    main(sys.argv[1:])
