"""The Tesseract program: where it is, how to get it, and the words that it reads."""

import os
import subprocess
import sys
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from PIL.Image import Image

from glossator.errors import ReadError
from glossator.language import Message
from glossator.readers import limits
from glossator.readers.layout.boxes import Box

_LINE_LEVEL, _WORD_LEVEL = "4", "5"
_MAC_FOLDERS = ("/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin")


class Word(NamedTuple):
    box: Box
    confidence: float
    """From 0 to 100."""


def find() -> Path | None:
    """Never in the current folder, which may hold anyone's files, and where `shutil.which` looks first on Windows."""
    name = "tesseract.exe" if sys.platform == "win32" else "tesseract"
    programs = (folder / name for folder in _folders() if folder.is_absolute())
    return next((path for path in programs if os.path.isfile(path) and os.access(path, os.X_OK)), None)  # noqa: PTH113 (never raises)


def _folders() -> Iterator[Path]:
    yield from (Path(folder.strip('"')) for folder in os.get_exec_path())
    # Windows's installer leaves PATH alone, and a program that the Finder starts does not get the shell's.
    if sys.platform == "win32":
        for variable in ("ProgramW6432", "ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"):
            yield Path(os.environ.get(variable, ""), "Tesseract-OCR")
        yield Path(os.environ.get("LOCALAPPDATA", ""), "Programs", "Tesseract-OCR")
    elif sys.platform == "darwin":
        yield from map(Path, _MAC_FOLDERS)


def how_to_install() -> Message:
    """Each way brings both languages, and adds Vietnamese to a Tesseract that lacks it."""
    if sys.platform == "win32":
        return Message(
            "run the installer from https://github.com/UB-Mannheim/tesseract/wiki, "
            "and tick Vietnamese under “Additional language data”"
        )
    if sys.platform == "darwin":
        return Message("install it with: {command}", command="brew install tesseract tesseract-lang")
    return Message("install it with: {command}", command="sudo apt install tesseract-ocr tesseract-ocr-vie")


def languages(program: Path) -> list[str]:
    return _run(program, ["--list-langs"]).split()


def recognise(program: Path, image: Image, scale: float, language: str) -> list[Word]:
    """The words of a greyscale image with `scale` pixels a point, measured from its middle."""
    picture = b"P5 %d %d 255\n" % image.size + image.tobytes()
    options = ["-l", language, "--dpi", str(round(72 * scale)), "-c", "tessedit_create_tsv=1"]
    table = _run(program, ["-", "-", *options], picture)
    rows = [row for line in table.splitlines()[1:] if (row := line.split("\t"))[0] in (_LINE_LEVEL, _WORD_LEVEL)]
    found = []
    for _, (line, *words) in groupby(rows, key=lambda row: row[1:5]):
        baseline = (int(line[7]) + int(line[9]) - image.height / 2) / scale
        # Tesseract reads some sideways lines by itself, but their words then have no places along them.
        is_level = len(words) < 2 or int(line[8]) > int(line[9])
        for word in words:
            left, width = (int(word[6]) - image.width / 2) / scale, int(word[8]) / scale
            if text := word[11].strip().replace("ĐÐ", "Đ"):  # the Vietnamese model doubles Đ with an eth
                # The height of ink says little about the size of type, so every line counts as body text.
                found.append(Word(Box(text, left, left + width, baseline, size=13), float(word[10]) * is_level))
    return found


def _run(program: Path, arguments: list[str], picture: bytes = b"") -> str:
    seconds = round(limits.READER_SECONDS * 0.9)  # so that it ends before the process that started it is killed
    try:
        return subprocess.run(
            [program, *arguments],
            input=picture,
            capture_output=True,
            check=True,
            timeout=seconds,
            env={**os.environ, "OMP_THREAD_LIMIT": "1"},  # its threads slow it down on few cores
        ).stdout.decode(errors="replace")
    except subprocess.TimeoutExpired as error:
        raise ReadError("Tesseract took over {seconds} seconds for one page", seconds=seconds) from error
    except subprocess.CalledProcessError as error:
        said = error.stderr.decode(errors="replace").strip().partition("\n")[0].strip()
        raise ReadError("Tesseract failed ({cause})", cause=said or error.returncode) from error
    except OSError as error:
        raise ReadError("Tesseract could not be started; {advice}", advice=how_to_install()) from error
