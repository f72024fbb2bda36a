"""Turn a record into documents, whichever of the usual names its fields have."""

import math
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from polysumm.errors import PolysummError
from polysumm.text.document import Document
from polysumm.text.languages import normalize_language
from polysumm.text.layout import BLANK, unwrap
from polysumm.text.reading.records import field_key
from polysumm.text.reading.source import MOST_CHARACTERS, too_long

# The first that a record has is taken.
USUAL_NAMES = {
    "text": ("text", "sentences", "article", "document", "content", "body", "source"),
    "summary": ("summary", "highlights", "abstract", "target"),
    "title": ("title", "headline", "section_name"),
    "id": ("id", "gem_id"),
    "language": ("language", "lang", "source_language"),
}
_VISIBLE = re.compile(f"[^{BLANK}]")
_SURROGATE = re.compile("[\ud800-\udfff]")


class Fields(NamedTuple):
    """The names that the user gave, in place of the usual ones."""

    text: str | None = None
    summary: str | None = None
    title: str | None = None
    id: str | None = None
    language: str | None = None

    def names(self, role: str) -> tuple[str, ...]:
        given = getattr(self, role)
        return (field_key(given),) if given else USUAL_NAMES[role]


def documents_of(
    record: Any, fields: Fields, default_id: str, origin: str, require_text: bool
) -> list[Document]:
    """One document, or one for each section of a WikiLingua article."""
    sections = _sections(record.get("article"), origin) if isinstance(record, dict) else None
    if sections is None or fields.text or "text" in record:
        return [document_of(record, fields, default_id, origin, require_text)]
    shared = _by_role(record, Fields(id=fields.id, language=fields.language), origin)
    stem = id_of(shared.get("id"), origin) or default_id
    return [
        document_of({"language": shared.get("language"), **section}, Fields(), f"{stem}.{number}", origin)
        for number, section in enumerate(sections, 1)
    ]


def _sections(article: Any, origin: str) -> list[dict[str, Any]] | None:
    if isinstance(article, dict) and isinstance(article.get("document"), list):
        columns = {name: column for name, column in article.items() if isinstance(column, list)}
        if len(set(map(len, columns.values()))) > 1:
            raise PolysummError(f"{origin}: the lists in 'article' differ in length")
        article = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    is_list = isinstance(article, list) and article and all(isinstance(section, dict) for section in article)
    return article if is_list else None


def document_of(
    record: Any, fields: Fields, default_id: str, origin: str, require_text: bool = True
) -> Document:
    if isinstance(record, (str, list, tuple)):
        values = {"text": record}
    elif isinstance(record, (dict, Mapping)):
        values = _by_role(record, fields, origin)
    else:
        raise PolysummError(f"{origin}: expected a text or a record with one, not {_kind(record)}")
    if require_text and "text" not in values:
        has = ", ".join(map(repr, list(record)[:12])) or "none"
        raise PolysummError(f"{origin}: no 'text' field among {has}; name it with --text-field")
    text: Any = values.get("text")
    sentences = None
    if isinstance(text, (list, tuple)):
        # Our own output, read as references, has only the chosen `sentences`, as objects.
        is_output = not require_text and text and isinstance(text[0], dict)
        sentences = () if is_output else tuple(map(unwrap, _strings(text, "the text", origin)))
        text = "\n".join(sentences)
    summaries = _summaries(values.get("summary"), origin)
    title = values.get("title")
    document = Document(
        id=id_of(values.get("id"), origin) or default_id,
        text=_string(text, "the text", origin),
        language=_language(values.get("language"), origin),
        sentences=sentences,
        summary=summaries[0] if summaries else None,
        title=_string(str(title) if isinstance(title, int) else title, "the title", origin).strip() or None,
        other_summaries=summaries[1:],
        origin=origin,
    )
    return checked(document) if require_text else document


def checked(document: Document) -> Document:
    if not _VISIBLE.search(document.text):
        raise PolysummError(f"{document.origin}: the document has no text")
    if len(document.text) > MOST_CHARACTERS:
        raise too_long(document.origin)
    return document


@lru_cache(maxsize=64)
def _plan(keys: tuple[Any, ...], fields: Fields) -> tuple[list[tuple[str, Any, str]], list[str]]:
    """Each usable key's role and name, the best first, and the names given by the user that no key has."""
    by_name = {field_key(key): key for key in reversed(keys)}
    if "target" not in by_name and not any(name and field_key(name) == "source" for name in fields):
        by_name.pop("source", None)  # alone, it is more often the publisher than the text
    usable = [
        (role, by_name[name], name) for role in USUAL_NAMES for name in fields.names(role) if name in by_name
    ]
    given = [name for role in USUAL_NAMES if (name := getattr(fields, role))]
    return usable, [name for name in given if field_key(name) not in by_name]


def _by_role(record: Mapping[Any, Any], fields: Fields, origin: str) -> dict[str, Any]:
    usable, missing = _plan(tuple(record), fields)
    if missing:
        raise PolysummError(f"{origin}: no {missing[0]!r} field")
    values: dict[str, Any] = {}
    for role, key, name in usable:
        # A Parquet file has every column in every row, so null means that this one is not used.
        if values.get(role) is None:
            value = record[key]
            if not isinstance(value, str):
                value = _tidied(value, name, origin)
            values[role] = value
    return values


def _tidied(value: Any, name: str, origin: str) -> Any:
    if isinstance(value, float) and math.isnan(value):  # how pandas writes a missing value
        return None
    if name == "target" and isinstance(value, (int, float)):  # a class label, not a summary
        return None
    if name in ("highlights", "abstract") and isinstance(value, list):  # sentences, not several references
        return "\n".join(_strings(value, repr(name), origin))
    return value


def _summaries(value: Any, origin: str) -> tuple[str, ...]:
    if isinstance(value, (list, tuple)):
        return tuple(_strings(value, "the summary", origin))
    summary = _string(value, "the summary", origin)
    return (summary,) if summary.strip() else ()


def _language(value: Any, origin: str) -> str | None:
    code = _string(value, "the language", origin).strip()
    try:
        return normalize_language(code) if code else None
    except PolysummError as error:
        raise PolysummError(f"{origin}: {error}") from None


def id_of(value: Any, origin: str) -> str:
    if isinstance(value, (int, float)):
        return str(value).removesuffix(".0")
    return _string(value, "the id", origin).strip()


def _strings(values: list[Any] | tuple[Any, ...], what: str, origin: str) -> list[str]:
    strings = (_string(value, f"an item of {what}", origin) for value in values)
    return [string for string in strings if _VISIBLE.search(string)]


def _string(value: Any, what: str, origin: str) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        raise PolysummError(f"{origin}: {what} is {_kind(value)}, not a string")
    try:
        if not value.isascii():
            value.encode()
    except UnicodeEncodeError:  # half an emoji, as in scraped text that was cut short
        return _SURROGATE.sub("\ufffd", value)
    return value


def _kind(value: Any) -> str:
    kinds = {dict: "an object", list: "a list", int: "a number", float: "a number", type(None): "null"}
    return kinds.get(type(value), f"of type {type(value).__name__}")
