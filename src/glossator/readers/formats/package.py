"""The zip files of XML parts in which .docx, .odt and workbooks are saved."""

import io
import zipfile
from typing import TypeAlias

from lxml import etree

from glossator.language import Message
from glossator.readers import limits
from glossator.readers.formats.foreign import password_protected

Element: TypeAlias = etree._Element


def parse_xml(data: bytes) -> Element:
    return etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True))


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


class Package:
    def __init__(self, data: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        # zipfile never unpacks more than a member declares, so the declared sizes can be trusted.
        members = self._zip.infolist()
        limits.check_bytes(
            sum(member.file_size for member in members), limits.UNPACKED_BYTES, Message("its unpacked size")
        )
        if any(member.flag_bits & 1 for member in members):
            raise password_protected()
        self.names = set(self._zip.namelist())
        if b"encryption-data" in self.read("META-INF/manifest.xml"):  # OpenDocument's own way
            raise password_protected()

    def read(self, name: str) -> bytes:
        if name not in self.names:
            return b""
        with self._zip.open(name) as member:
            return member.read(self._zip.getinfo(name).file_size)

    def xml(self, name: str) -> Element:
        """A part that is absent reads as an empty one."""
        return parse_xml(self.read(name) or b"<absent/>")
