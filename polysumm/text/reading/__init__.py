"""The one reader of documents, for every command and for the API."""

import argparse
import codecs
import logging
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from polysumm.errors import PolysummError
from polysumm.files import PathLike, suffix_of
from polysumm.text.document import Document
from polysumm.text.reading import records
from polysumm.text.reading.bad_records import good_documents
from polysumm.text.reading.delimited import table_rows
from polysumm.text.reading.fields import USUAL_NAMES, Fields, checked, document_of, documents_of
from polysumm.text.reading.formats import FORMAT_BY_SUFFIX, FORMATS, format_of
from polysumm.text.reading.records import Located, field_key
from polysumm.text.reading.source import Source, name_of, open_source

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class ReadOptions:
    fields: Fields = field(default_factory=Fields)
    # None: by the file's suffix and first bytes.
    format: str | None = None
    encoding: str | None = None
    skip_bad: bool = False
    # False for references, where a record may have a summary alone.
    require_text: bool = True
    # True where a document with no summary is a bad record, as for labels and the oracle.
    require_summary: bool = False
    # Whether an http(s) address is fetched. Only the command line sets it.
    fetch: bool = False

    @property
    def needed_role(self) -> str:
        """The field that every record has to have."""
        return "text" if self.require_text else "summary"

    @classmethod
    def from_args(cls, args: argparse.Namespace) -> Self:
        fields = Fields(**{role: getattr(args, f"{role}_field") for role in USUAL_NAMES})
        return cls(fields, args.input_format, args.encoding, args.skip_bad, fetch=True)


def add_reading_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading documents")
    group.add_argument(
        "--input-format", choices=list(FORMATS), metavar="FORMAT",
        help="one of %(choices)s (default: by the file's suffix and content)",
    )  # fmt: skip
    group.add_argument("--encoding", type=_encoding, help="such as cp1252 (default: detected)")
    for role, names in USUAL_NAMES.items():
        help_text = f"the field or column with the {role} (default: {', '.join(names)})"
        group.add_argument(f"--{role}-field", metavar="NAME", help=help_text)
    group.add_argument(
        "--skip-bad", action="store_true", help="list bad records and go on, instead of stopping"
    )


def read_documents(
    paths: Iterable[PathLike] | PathLike, options: ReadOptions | None = None
) -> Iterator[Document]:
    """The documents in files, folders and standard input ("-", or no path), in order and one at a time."""
    options = options or ReadOptions()
    inputs = ([paths] if isinstance(paths, str | os.PathLike) else list(paths)) or ["-"]
    files = _files(inputs, options)
    is_alone = len(inputs) == 1 and files[0][0] == inputs[0]
    items = (item for path, label in files for item in _documents_in(path, label, is_alone, options))
    yield from good_documents(items, name_of(inputs[0]), options.skip_bad, options.require_summary)


def as_document(item: str | Sequence[str] | Mapping[str, Any] | Document, id: str) -> Document:
    """A text, a list of sentences or a record as a document; `id` is for one that has none."""
    return checked(item) if isinstance(item, Document) else document_of(item, Fields(), id, f"document {id}")


def read_records(path: PathLike) -> Iterator[tuple[str, dict[str, Any]]]:
    """The objects of a JSON Lines file, each with its "file:line"."""
    with open_source(path) as source:
        yield from _sound(records.json_lines(source))


def read_lines(path: PathLike, encoding: str | None = None) -> Iterator[str]:
    """The lines of a text file without their ends, empty ones included."""
    with open_source(path, encoding) as source:
        for number, line in enumerate(source.lines(), 1):
            yield line if line.isascii() else source.check_decoded(line, f"{source.name}:{number}")


def read_table(path: PathLike, columns: Sequence[str]) -> Iterator[tuple[str, dict[str, str]]]:
    """The rows of a CSV or TSV file below the header that has all of `columns`, each with its "file:line".

    Cells are keyed by `columns` as given, and further columns by their names in lower case.
    """
    as_given = {field_key(column): column for column in columns}
    with open_source(path) as source:
        rows = table_rows(source, [{key} for key in as_given], f"the columns {', '.join(columns)}")
        for origin, row in _sound(rows):
            yield origin, {as_given.get(key, key): cell.strip() for key, cell in row.items()}


def _sound(located: Iterator[Located]) -> Iterator[tuple[str, dict[str, Any]]]:
    for origin, record in located:
        if isinstance(record, PolysummError):
            raise record
        if not isinstance(record, dict):
            raise PolysummError(f"{origin}: not a JSON object")
        yield origin, record


def _files(inputs: list[PathLike], options: ReadOptions) -> list[tuple[PathLike, str]]:
    """Every file to read, with the name that its documents' default ids start with."""
    files: list[tuple[PathLike, str]] = []
    for name in inputs:
        if _is_address(name, options):
            files.append((name, str(name)))
            continue
        if name != "-" and not Path(name).exists():  # now, rather than after hours of work on the others
            raise PolysummError(f"{name_of(name)}: No such file or directory")
        if name == "-" or not Path(name).is_dir():
            files.append((name, name_of(name)))
            continue
        for path in _folder_files(Path(name), options):
            files.append((path, name_of(path.relative_to(name) if len(inputs) == 1 else path)))
    seen: Counter[str] = Counter()
    for index, (file, label) in enumerate(files):
        seen[label] += 1
        if seen[label] > 1:
            files[index] = file, f"{label}#{seen[label]}"
    return files


def _folder_files(folder: Path, options: ReadOptions) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise PolysummError(f"{error.filename}: {error.strerror}")

    found = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [
            Path(parent, name) for name in names if not name.startswith((".", "~$"))
        ]  # Word's lock files
    found.sort()
    known = [path for path in found if options.format or suffix_of(path) in FORMAT_BY_SUFFIX]
    if not known:
        raise PolysummError(f"{folder}: the folder has no file of a known kind; see --input-format")
    if others := sorted(set(found) - set(known)):
        logger.warning("%s: left out %d of unknown kind, such as %s", folder, len(others), others[0].name)
    return known


def _documents_in(
    path: PathLike, label: str, is_alone: bool, options: ReadOptions
) -> Iterator[Document | PolysummError]:
    """Yields the errors that cost one record or one whole file; raises those that cut a corpus short."""
    number = 0
    try:
        with _opened(path, options) as source:
            format = FORMATS[options.format] if options.format else format_of(source)
            read = format.load(source.name)
            if not format.holds_many:
                yield _named(read(source), label, source.name)
                return
            for number, (origin, record) in enumerate(read(source, options), 1):
                try:
                    if isinstance(record, PolysummError):
                        raise record
                    default_id = str(number) if is_alone else f"{label}:{number}"
                    if isinstance(record, Document):
                        documents = [_named(record, default_id, origin)]
                    else:
                        documents = documents_of(
                            record, options.fields, default_id, origin, options.require_text
                        )
                except PolysummError as error:
                    yield error
                else:
                    yield from documents
            if not number:
                raise PolysummError(f"{source.name}: the file has no documents")
    except PolysummError as error:
        if number:
            raise
        yield error
    except RecursionError:
        yield PolysummError(f"{name_of(path)}: the file is nested too deeply")


def _is_address(name: PathLike, options: ReadOptions) -> bool:
    return options.fetch and isinstance(name, str) and bool(re.match(r"https?://", name, re.IGNORECASE))


def _opened(path: PathLike, options: ReadOptions) -> AbstractContextManager[Source]:
    if not _is_address(path, options):
        return open_source(path, options.encoding)
    from polysumm.text.reading.download import download

    return nullcontext(download(str(path), options.encoding))


def _named(item: Document | dict[str, Any], id: str, origin: str) -> Document:
    if isinstance(item, Document):
        return checked(replace(item, id=id))
    return document_of(item, Fields(), id, origin)


def _encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise argparse.ArgumentTypeError(f"{name!r} is not a known encoding") from None
    return codecs.lookup(name).name
