"""Documents from whatever a Python program hands in."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from polysumm.errors import PolysummError
from polysumm.readers import ReadOptions, read_documents
from polysumm.readers.bad_records import good_documents
from polysumm.readers.records.fields import checked, documents_of
from polysumm.readers.records.parsing import field_key
from polysumm.text.document import Document

_LONGEST_PATH = 4096


def documents_from(items: Any, options: ReadOptions | None = None) -> Iterator[Document]:
    """The documents in a collection of texts, lists of sentences, records, documents and paths.

    A path, a data frame or a series may stand in the collection or in its place. Each row of a frame or a
    series is a document, whose default id is its label in the index.
    """
    options = options or ReadOptions()
    if isinstance(items, (str, bytes, Mapping)) or not isinstance(items, (Iterable, os.PathLike)):
        raise PolysummError(f"expected several documents, such as a list, not {type(items).__name__}")
    found = _documents_in(items, options)
    return good_documents(found, "the input", options.skip_bad, options.require_summary)


def _documents_in(items: Any, options: ReadOptions) -> Iterator[Document | PolysummError]:
    for id, origin, item in _located(items, options):
        if isinstance(item, os.PathLike):
            yield from _read(item, options)
        elif _is_frame(item):
            yield from _documents_in(item, options)
        else:
            try:
                yield from _documents_of(_plain(item), id, origin, options)
            except PolysummError as error:
                yield error


def _located(items: Any, options: ReadOptions) -> Iterator[tuple[str, str, Any]]:
    """Each item with its default id and its name in a message."""
    rows: Iterable[tuple[Any, Any]]
    if _is_frame(items):
        names = list(items.columns)
        if set(map(field_key, names)).isdisjoint(options.fields.names(options.needed_role)):
            raise PolysummError(
                f"the data frame has no {options.needed_role!r} column among {names[:12]}; "
                "pass the column that has the texts, as frame[name]"
            )
        cells = items.itertuples(index=False, name=None)
        rows = zip(items.index, (dict(zip(names, row, strict=True)) for row in cells), strict=True)
    elif _is_series(items):
        rows = items.items()
    else:
        numbered = enumerate([items] if isinstance(items, os.PathLike) else items, 1)
        return ((str(number), f"document {number}", item) for number, item in numbered)
    return ((str(label), f"row {label}", row) for label, row in rows)


def _read(path: os.PathLike[str], options: ReadOptions) -> Iterator[Document | PolysummError]:
    has_begun = False
    try:
        for document in read_documents([path], options):
            has_begun = True
            yield document
    except PolysummError as error:
        if has_begun:  # the rest of a corpus would be lost
            raise
        yield error


def _documents_of(item: Any, id: str, origin: str, options: ReadOptions) -> list[Document | PolysummError]:
    if isinstance(item, Document):
        return [checked(item)]
    _refuse_file_name(item, origin)
    if isinstance(item, dict) and isinstance(item.get("documents"), list):
        item["documents"] = [
            member for each in item["documents"] for member in _members(each, origin, options)
        ]
    return documents_of(item, options.fields, id, origin, options.require_text)


def _members(item: Any, origin: str, options: ReadOptions) -> Iterable[Any]:
    if isinstance(item, os.PathLike):
        return read_documents([item], replace(options, require_summary=False))
    _refuse_file_name(item, origin)
    return [item]


def _refuse_file_name(item: Any, origin: str) -> None:
    """Also a list of names, which would pass for a list of sentences."""
    texts = item if isinstance(item, list) else [item]
    if texts and all(map(_names_a_file, texts)):
        name = texts[0].strip()
        raise PolysummError(
            f"{origin}: {name!r} is the name of a file; pass Path({name!r}) to read it, "
            f"or {{'text': {name!r}}} if this is the text"
        )


def _names_a_file(text: Any) -> bool:
    if not isinstance(text, str) or len(text) > _LONGEST_PATH:
        return False
    path = os.path.expanduser(text.strip())  # noqa: PTH111  unlike Path's methods, these never raise
    # A single word may be a folder's name by chance.
    return os.path.exists(path) if os.sep in path[1:] else os.path.isfile(path)  # noqa: PTH110, PTH113


def _plain(value: Any, depth: int = 4) -> Any:
    """With Python's own types in place of NumPy's and pandas', as deep as the records of a group lie."""
    if type(value) is str or not depth:
        return value
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    if _is_series(value) and all(isinstance(label, str) for label in value.index):  # a row of a frame
        value = value.to_dict()
    elif hasattr(value, "_asdict"):  # the same, from itertuples
        value = value._asdict()
    elif hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: _plain(each, depth - 1) for key, each in value.items()}
    return [_plain(each, depth - 1) for each in value] if isinstance(value, (list, tuple)) else value


# By their methods, since pandas is no dependency and takes long to import.
def _is_frame(value: Any) -> bool:
    return hasattr(value, "itertuples")


def _is_series(value: Any) -> bool:
    return hasattr(value, "to_frame") and hasattr(value, "items")
