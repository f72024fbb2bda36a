"""Turn a record into documents, whichever of the usual names its fields have."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from polysumm.errors import PolysummError
from polysumm.text.document import Document
from polysumm.text.languages import normalize_language
from polysumm.text.layout import BLANK, unwrap
from polysumm.text.records import field_key
from polysumm.text.source import MOST_CHARACTERS, too_long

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


@dataclass(frozen=True)
class Fields:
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
    if isinstance(record, Mapping):
        record = {field_key(name): value for name, value in record.items()}
        article = None if fields.text or "text" in record else record.get("article")
        if isinstance(article, Mapping) and isinstance(article.get("document"), list):
            columns = {name: column for name, column in article.items() if isinstance(column, list)}
            if len(set(map(len, columns.values()))) > 1:
                raise PolysummError(f"{origin}: the lists in 'article' differ in length")
            article = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
        if isinstance(article, list) and all(isinstance(section, Mapping) for section in article):
            stem = _id(_value(record, fields, "id", origin), origin) or default_id
            shared = {name: record[name] for name in fields.names("language") if name in record}
            return [
                document_of(
                    {**shared, **section}, Fields(language=fields.language), f"{stem}.{number}", origin
                )
                for number, section in enumerate(article, 1)
            ]
    return [document_of(record, fields, default_id, origin, require_text)]


def document_of(
    record: Any, fields: Fields, default_id: str, origin: str, require_text: bool = True
) -> Document:
    if isinstance(record, str | list | tuple):
        record, fields = {"text": record}, Fields()
    elif isinstance(record, Mapping):
        record = {field_key(name): value for name, value in record.items()}
    else:
        raise PolysummError(f"{origin}: expected a text or a record with one, not {_kind(record)}")
    if require_text and not any(name in record for name in fields.names("text")):
        has = ", ".join(map(repr, list(record)[:12])) or "none"
        raise PolysummError(
            f"{origin}: no {fields.names('text')[0]!r} field among {has}; name it with --text-field"
        )
    text = _value(record, fields, "text", origin)
    if not require_text and isinstance(text, list) and text and isinstance(text[0], Mapping):
        text = None  # the chosen `sentences` in our own output, used as references
    sentences = None
    if isinstance(text, list | tuple):
        sentences = tuple(unwrap(sentence) for sentence in _strings(text, "the text", origin))
        text = "\n".join(sentences)
    summaries = _summaries(record, fields, origin)
    title = _value(record, fields, "title", origin)
    language = _string(_value(record, fields, "language", origin), "the language", origin)
    try:
        language = normalize_language(language) if language.strip() else ""
    except PolysummError as error:
        raise PolysummError(f"{origin}: {error}") from None
    document = Document(
        id=_id(_value(record, fields, "id", origin), origin) or default_id,
        text=_string(text, "the text", origin),
        language=language or None,
        sentences=sentences,
        summary=summaries[0] if summaries else None,
        title=_string(str(title) if isinstance(title, int) else title, "the title", origin).strip() or None,
        other_summaries=tuple(summaries[1:]),
        origin=origin,
    )
    return checked(document) if require_text else document


def checked(document: Document) -> Document:
    if not _VISIBLE.search(document.text):
        raise PolysummError(f"{document.origin}: the document has no text")
    if len(document.text) > MOST_CHARACTERS:
        raise too_long(document.origin)
    return document


def _field(record: Mapping[str, Any], fields: Fields, role: str, origin: str) -> str | None:
    present = [name for name in fields.names(role) if name in record]
    if not present and (given := getattr(fields, role)):
        raise PolysummError(f"{origin}: no {given!r} field")
    # A table or a Parquet file has every column in every row, so null means that this one is not used.
    return next((name for name in present if record[name] is not None), None)


def _value(record: Mapping[str, Any], fields: Fields, role: str, origin: str) -> Any:
    name = _field(record, fields, role, origin)
    value = record[name] if name else None
    return None if value != value else value  # pandas writes a missing value as NaN


def _summaries(record: Mapping[str, Any], fields: Fields, origin: str) -> list[str]:
    name, value = _field(record, fields, "summary", origin), _value(record, fields, "summary", origin)
    if name == "target" and isinstance(value, int | float):  # a class label
        return []
    if not isinstance(value, list | tuple):
        value = [_string(value, "the summary", origin)]
    summaries = _strings(value, "the summary", origin)
    if name in ("highlights", "abstract") and summaries:  # these lists are sentences, not references
        return ["\n".join(summaries)]
    return summaries


def _id(value: Any, origin: str) -> str:
    if isinstance(value, int | float):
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
        value.encode()
    except UnicodeEncodeError:  # half an emoji, as in scraped text that was cut short
        return _SURROGATE.sub("\ufffd", value)
    return value


def _kind(value: Any) -> str:
    kinds = {dict: "an object", list: "a list", int: "a number", float: "a number", type(None): "null"}
    return kinds.get(type(value), f"of type {type(value).__name__}")
