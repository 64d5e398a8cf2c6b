"""What zip, tar and gzip files hold. It is unpacked as it is read, and never onto the disk."""

import gzip
import io
import re
import stat
import struct
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import BinaryIO, NamedTuple, cast

from glossator.errors import ReadError
from glossator.language import Message
from glossator.readers import limits
from glossator.readers.draft import File

_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""zipfile would unpack the others without bounds."""
_ENCRYPTED, _UTF_8_NAME, _UNICODE_PATH = 0x1, 0x800, 0x7075  # two flags and an extra field, in the zip format
_END_OF_DIRECTORY = re.compile(rb"(?s)PK\x05\x06.{6}(?P<members>..)(?P<bytes>.{4}).{4}\0\0\Z")


@dataclass
class Allowance:
    """What one file may still unpack to, with all the archives inside it."""

    limit: int
    spent: int = 0
    members: int = 0

    @classmethod
    def of(cls, file: File) -> "Allowance":
        return cls(max(limits.UNPACKED_BYTES, limits.UNPACKED_TIMES * file.size))

    def check(self, size: int) -> None:
        limits.check_bytes(size, self.limit, Message("its unpacked size"))

    def spend(self, size: int, members: int = 0) -> None:
        limits.check(self.members + members, limits.MEMBERS, Message("files in an archive"))
        self.check(self.spent + size)
        self.spent, self.members = self.spent + size, self.members + members


class Member(NamedTuple):
    path: tuple[str, ...]
    unpack: Callable[[str], File]
    """Given the name by which it is to go. Raises if this member cannot be read."""


def gunzip(file: File, allowance: Allowance) -> File:
    """Read through once, for its size and its checksum, so that nothing is analysed from a damaged file."""

    @contextmanager
    def opened() -> Iterator[BinaryIO]:
        with file.open() as stream, gzip.GzipFile(fileobj=stream) as unpacked:
            yield cast(BinaryIO, unpacked)

    size = 0
    with opened() as stream:
        while chunk := stream.read(limits.MEGABYTE):
            allowance.spend(len(chunk))
            size += len(chunk)
    return File(file.name, size, opened)


def open_zip(stream: BinaryIO) -> zipfile.ZipFile:
    """Listing millions of members would take long, so their stated number is looked at first."""
    stream.seek(max(0, stream.seek(0, io.SEEK_END) - 22))
    if (end := _END_OF_DIRECTORY.match(stream.read())) and end["bytes"] != b"\xff" * 4:  # else it is stated elsewhere
        limits.check(int.from_bytes(end["members"], "little"), limits.MEMBERS, Message("files in an archive"))
    return zipfile.ZipFile(stream)


def media_type(archive: zipfile.ZipFile) -> bytes:
    """OpenDocument, EPUB and their like state it in a member of its own."""
    entry = next((entry for entry in archive.infolist() if entry.filename == "mimetype"), None)
    if not entry or entry.flag_bits & _ENCRYPTED or entry.compress_type not in _METHODS:
        return b""
    with archive.open(entry) as stream:
        return stream.read(100)


def zip_members(archive: zipfile.ZipFile, allowance: Allowance) -> list[Member]:
    entries = [entry for entry in archive.infolist() if not entry.filename.endswith(("/", "\\"))]
    if entries and all(entry.flag_bits & _ENCRYPTED for entry in entries):
        raise _locked()
    # zipfile never unpacks more than a member declares. One that is too large by itself fails alone.
    allowance.spend(sum(entry.file_size for entry in entries if entry.file_size <= allowance.limit), len(entries))
    return [Member(_path(_zip_name(entry)), partial(_unzip, archive, entry, allowance)) for entry in entries]


def _unzip(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, allowance: Allowance, name: str) -> File:
    allowance.check(entry.file_size)
    if entry.flag_bits & _ENCRYPTED:
        raise _locked()
    if stat.S_ISLNK(entry.external_attr >> 16):
        raise _link()
    if entry.compress_type not in _METHODS:
        raise ReadError("packed in a way that Glossator does not read; unpack the zip file and give its folder")
    with archive.open(entry) as stream:
        while stream.read(limits.MEGABYTE):  # for its checksum
            pass
    return File(name, entry.file_size, lambda: cast(BinaryIO, archive.open(entry)))


def _zip_name(entry: zipfile.ZipInfo) -> str:
    """Unless a name is marked as UTF-8, zipfile takes it for code page 437."""
    if entry.flag_bits & _UTF_8_NAME:
        return entry.filename
    written, extra = entry.orig_filename.encode("cp437"), entry.extra
    while len(extra) >= 4:  # WinRAR and 7-Zip write "?" for a letter, and put the true name here
        field, size = struct.unpack_from("<HH", extra)
        if field == _UNICODE_PATH and extra[5:9] == struct.pack("<I", zlib.crc32(written)):
            return extra[9 : 4 + size].decode(errors="replace")
        extra = extra[4 + size :]
    with suppress(UnicodeDecodeError):
        return written.decode()  # macOS leaves out the mark
    # Windows writes in its own code page. Where the Vietnamese one has its letters, the English one has no letters.
    return written.decode("cp1258" if max(written) >= 0xC0 else "cp437", "replace")


def tar_members(data: bytes, allowance: Allowance) -> list[Member]:
    entries = []
    with tarfile.open(fileobj=io.BytesIO(data), mode="r:", encoding="utf-8", errors="replace") as archive:
        for entry in archive:
            allowance.spend(0, 1)
            entries.append(entry)
        if not data.startswith(bytes(tarfile.BLOCKSIZE), archive.offset):  # tarfile takes any bad header for the end
            raise tarfile.ReadError
    return [Member(_path(entry.name), partial(_untar, data, entry)) for entry in entries if not entry.isdir()]


def _untar(data: bytes, entry: tarfile.TarInfo, name: str) -> File:
    if not entry.isfile() or entry.issparse():
        raise _link()
    return File.holding(name, data[entry.offset_data : entry.offset_data + entry.size])


def _path(name: str) -> tuple[str, ...]:
    """In NFC, which macOS does not write, and never leading out of the archive."""
    steps = re.split(r"[/\\]", unicodedata.normalize("NFC", name.replace("\0", "")))
    return tuple(step for step in steps if step not in ("", ".", "..")) or ("_",)


def _locked() -> ReadError:
    return ReadError("the zip file is password-protected; unpack it and give its folder")


def _link() -> ReadError:
    return ReadError("a link, not a file; unpack the archive and give its folder")
