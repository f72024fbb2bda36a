"""The one reader of documents, for every command and for the API."""

import argparse
import codecs
import errno
import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from polysumm.errors import PolysummError
from polysumm.readers.bad_records import good_documents
from polysumm.readers.formats import FORMATS, format_of
from polysumm.readers.inputs import InputFile, files_of
from polysumm.readers.records import parsing
from polysumm.readers.records.delimited import table_rows
from polysumm.readers.records.fields import USUAL_NAMES, Fields, checked, documents_of
from polysumm.readers.records.parsing import Located, field_key
from polysumm.readers.source import name_of, open_source, unreadable
from polysumm.support.files import PathLike
from polysumm.support.manifest import Format
from polysumm.text.document import Document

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
    # The model that turns speech into text; None for the default one.
    transcriber: str | None = None
    # The bare code of the language that the user has stated, for readers of speech and scans.
    language: str | None = None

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
    files = files_of(inputs, any_suffix=bool(options.format), fetch=options.fetch)
    is_alone = len(inputs) == 1 and files[0].path == inputs[0]
    items = (item for file in files for item in _documents_in(file, is_alone, options))
    documents = good_documents(items, name_of(inputs[0]), options.skip_bad, options.require_summary)
    if first := next(documents, None):
        yield first
        yield from documents
    elif any(file.excused for file in files):
        raise PolysummError(f"{name_of(inputs[0])}: no document could be read")


def read_records(path: PathLike, format: Format | None = None) -> Iterator[tuple[str, dict[str, Any]]]:
    """The objects of a JSON Lines file, each with its "file:line". `format` is what it should be in."""
    with open_source(path) as source:
        if format and source.opening.lstrip()[:1] not in ("{", ""):
            raise format.refusal(f"{source.name}: not in the format {format.name}")
        yield from _sound(parsing.json_lines(source))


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


def _documents_in(
    file: InputFile, is_alone: bool, options: ReadOptions
) -> Iterator[Document | PolysummError]:
    """Yields the errors that cost one record or one whole file; raises those that cut a corpus short."""
    number = 0
    try:
        with file.open(options.encoding) as source:
            format = FORMATS[options.format] if options.format else format_of(source)
            read = format.load(source.name)
            if not format.holds_many:
                document = read(source, options) if format.takes_options else read(source)
                yield checked(replace(document, id=file.label, file=file.label))
                return
            for number, (origin, record) in enumerate(read(source, options), 1):
                default_id = str(number) if is_alone else f"{file.label}:{number}"
                for item in _documents_of(record, default_id, origin, options):
                    if isinstance(item, Document):  # it is new, and a copy would slow a corpus down
                        object.__setattr__(item, "file", file.label)
                    yield item
            if not number:
                raise PolysummError(f"{source.name}: the file has no documents")
    except Exception as error:
        if isinstance(error, OSError) and error.errno == errno.EBADF:  # standard input is closed
            raise
        if isinstance(error, file.excused):
            logger.warning("skipped %s", error)
            return
        failure = unreadable(name_of(file.path), error)
        if number:
            raise failure from error
        yield failure


def _documents_of(
    record: Any, default_id: str, origin: str, options: ReadOptions
) -> Sequence[Document | PolysummError]:
    if isinstance(record, PolysummError):
        return [record]
    try:
        if isinstance(record, Document):
            return [checked(replace(record, id=default_id))]
        return documents_of(record, options.fields, default_id, origin, options.require_text)
    except PolysummError as error:
        return [error]


def _encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise argparse.ArgumentTypeError(f"{name!r} is not a known encoding") from None
    return codecs.lookup(name).name
