"""Files of the kinds that are not read: what each is, and what to do with it."""

import io
import re
from collections.abc import Collection

from glossator.errors import ReadError
from glossator.language import N_

_SLIDES = N_("a slide presentation; save it as PDF to have it read")
_APPLE = N_("a file of Apple's Pages, Numbers or Keynote; export it to Word, Excel or PDF")
_OTHER = N_("a document of a kind that Glossator does not read; save it as .docx or PDF")
PAGE_OF_CELLS = N_("a spreadsheet saved as a web page or as XML; save it as .xlsx")
"""Read as a page, its rows would merge into one document."""
_FILE_PASS = re.compile(rb"(?s)\x09\x08\x10\0.{16}(?:\x86\0\0\0)?\x2f\0")  # the record that opens an encrypted .xls
_SIGNATURES = {
    rb"Rar!\x1a\x07": N_("a RAR archive; unpack it and give its folder, or pack it as a zip file"),
    rb"7z\xbc\xaf\x27\x1c": N_("a 7-Zip archive; unpack it and give its folder, or pack it as a zip file"),
    rb"BZh\d1AY&SY|\xfd7zXZ\0|\x28\xb5\x2f\xfd": N_("packed with bzip2, xz or zstd; unpack it, or pack it with gzip"),
    rb"PK\x07\x08": N_("a part of a split zip file; unpack the whole and give its folder"),
    rb"(?s)MZ.{0,100}\0\0|\x7fELF|\xcf\xfa\xed\xfe|\xca\xfe\xba\xbe": N_("a program, not a document"),
    rb"L\0\0\0\x01\x14\x02\0|book\0\0\0\0mark|\[InternetShortcut\]": N_("a shortcut; give the file that it points to"),
    rb"(?s)bplist00.{0,200}NSURLNameKey": N_("a file that is only in iCloud; download it first"),
    rb"(?s)....ftyp(?:hei[cxms]|hev[cx]|m[is]f1|avif)|RIFF....WEBP": N_(
        "a picture in HEIC, AVIF or WebP; save it as JPEG or PNG to have it read"
    ),
    rb"(?s)\0...ftyp|ID3[\x02-\x04]|RIFF....(?:WAVE|AVI )|OggS\0": N_("a sound or a video, not a document"),
    rb"SQLite format 3\0": N_("a database, such as a Glossator library, not a document"),
    rb"AT&TFORM|\xffWPC|%!PS": _OTHER,
    rb'(?s)(?:\xef\xbb\xbf)?\s*<.{0,1000}(?i:progid="|ProgId content="?)Excel\.Sheet': PAGE_OF_CELLS,
}


def check_signature(head: bytes) -> None:
    if kind := next((signature for signature in _SIGNATURES if re.match(signature, head)), None):
        raise ReadError(_SIGNATURES[kind])


def check_package(parts: Collection[str], media_type: bytes) -> None:
    """For a zip file that is no text and no workbook. If it is an archive, it passes."""
    if "ppt/presentation.xml" in parts or media_type.startswith(b"presentation"):
        raise ReadError(_SLIDES)
    if "Index/Document.iwa" in parts or {"index.xml", "buildVersionHistory.plist"} <= set(parts):
        raise ReadError(_APPLE)
    if "[Content_Types].xml" in parts and any(part.startswith(("word/", "xl/")) for part in parts):
        raise damaged()
    # A signed container (ASiC) has a media type too, and is an archive of what was signed.
    if "[Content_Types].xml" in parts or (media_type and b"asic" not in media_type):
        raise ReadError(_OTHER)


def check_compound(data: bytes) -> None:
    """Office keeps much else in the container of .doc and .xls files, and all that it has encrypted."""
    import olefile

    with olefile.OleFileIO(io.BytesIO(data), raise_defects=olefile.DEFECT_FATAL) as container:
        if container.exists("\x06DataSpaces/DataSpaceInfo/DRMEncryptedDataSpace"):
            raise ReadError("its owner has restricted who may open it; ask for a copy without restrictions")
        if container.exists("EncryptedPackage"):
            raise password_protected()
        if container.exists("Workbook") and _FILE_PASS.match(container.openstream("Workbook").read(32)):
            raise password_protected()
        if container.exists("PowerPoint Document"):
            raise ReadError(_SLIDES)
        if container.exists("__properties_version1.0"):
            raise ReadError("an Outlook message; save its text or attachment as a file")
        if not any(map(container.exists, ["WordDocument", "Workbook", "Book"])):
            if container.parsing_issues:
                raise damaged()
            raise ReadError(_OTHER)


def password_protected() -> ReadError:
    return ReadError("the file is password-protected; open it, and save a copy without the password")


def damaged() -> ReadError:
    return ReadError("the file is truncated or damaged; download it or save it again")
