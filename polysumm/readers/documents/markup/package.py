"""A zip file of XML parts, as Word, PowerPoint, LibreOffice and EPUB files are."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any
from urllib.parse import unquote

from lxml import etree

from polysumm.errors import PolysummError
from polysumm.readers.source import MOST_BYTES, Source, too_many_bytes


class Package:
    def __init__(self, source: Source, description: str) -> None:
        """`description` is what the file should be, such as "a Word document"."""
        self.name = source.name
        self._description = description
        if source.archive is None:
            raise self.damaged("no whole zip file")
        self._archive = source.archive
        self._members = {_key(member): member for member in self._archive.infolist()}
        self._unzipped: set[str] = set()
        self._unzipped_bytes = 0

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._members

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def read(self, part: str) -> bytes:
        if part not in self:
            raise self.damaged(f"{part} is missing")
        member = self._members[part.lower()]
        # Only what is read counts towards the limit, so a video in a presentation does not.
        if member.filename not in self._unzipped:
            self._unzipped.add(member.filename)
            self._unzipped_bytes += member.file_size
        if self._unzipped_bytes > MOST_BYTES:
            raise too_many_bytes(self.name)
        with self._parsing(part):
            return self._archive.read(member)

    def xml(self, part: str) -> Any:
        content = self.read(part)
        with self._parsing(part):
            return parse_xml(content)

    def relations(self, part: str) -> dict[str, tuple[str, str]]:
        """The type and the path of each part that an Office part refers to, by id. "" is the file itself."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        if listing not in self:
            return {}
        return {
            relation.get("Id"): (
                posixpath.basename(relation.get("Type", "")),
                beside(part, relation.get("Target", "")),
            )
            for relation in self.xml(listing)
            if relation.get("TargetMode") != "External"
        }

    def related(self, part: str, type: str) -> str | None:
        return next((path for its_type, path in self.relations(part).values() if its_type == type), None)

    def with_parts(self, replaced: Mapping[str, bytes]) -> bytes:
        """A copy of the file, with other content in some parts."""
        with zipfile.ZipFile(content := io.BytesIO(), "w") as copy:
            for part, member in self._members.items():
                copy.writestr(member.filename, replaced.get(part) or self.read(part))
        return content.getvalue()

    def damaged(self, cause: str) -> PolysummError:
        return PolysummError(f"{self.name}: not {self._description}, or a damaged one ({cause})")

    @contextmanager
    def _parsing(self, part: str) -> Iterator[None]:
        try:
            yield
        except (etree.XMLSyntaxError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
            raise self.damaged(f"{part} cannot be read") from None


def _key(member: zipfile.ZipInfo) -> str:
    """Programs differ in letter case and in their slash, and some do not mark a name as UTF-8."""
    name = member.filename
    with suppress(UnicodeError):
        name = name.encode("cp437").decode()
    return name.replace("\\", "/").lower()


def parse_xml(content: bytes) -> Any:
    parser = etree.XMLParser(
        resolve_entities="internal", remove_comments=True, remove_pis=True, huge_tree=True
    )
    return etree.fromstring(content, parser)


def beside(part: str, link: str) -> str:
    """The path that `link` means inside `part`."""
    path = posixpath.join(posixpath.dirname(part), unquote(link.partition("#")[0]))
    return posixpath.normpath(path).lstrip("/")


def local_name(element: Any) -> str:
    """Without the namespace, which is all that tells Office's strict variant from the usual one."""
    return _without_namespace(element.tag)


@lru_cache(maxsize=1024)
def _without_namespace(tag: str) -> str:
    return tag.rpartition("}")[2].rpartition(":")[2]


def attribute(element: Any, name: str) -> str | None:
    """The attribute `name` in whichever namespace. `element` may be None."""
    if element is not None:
        ending = "}" + name
        for key, value in element.items():
            if key.endswith(ending):
                return value
    return None
