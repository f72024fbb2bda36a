"""Turn a record into documents, whichever of the usual names its fields have."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from polysumm.errors import PolysummError
from polysumm.readers.groups import group_of
from polysumm.readers.records import wikilingua
from polysumm.readers.records.roles import USUAL_NAMES, Field, Fields, fields_by_role
from polysumm.readers.records.tables import Row
from polysumm.readers.records.values import (
    VISIBLE,
    date_of,
    is_missing,
    kind_of,
    label_of,
    language_code_of,
    string_of,
    strings_of,
)
from polysumm.readers.source import MOST_CHARACTERS, too_long
from polysumm.text.document import Document
from polysumm.text.marks import unwrap

__all__ = ["USUAL_NAMES", "Fields", "checked", "document_of", "documents_of", "id_of"]

# Stands for a row that is passed over, so that those below it keep their numbers.
NO_DOCUMENT = object()
_ABSENT = Field(None, "")


def documents_of(
    record: Any, fields: Fields, default_id: str, origin: str, require_text: bool = True
) -> list[Document | PolysummError]:
    """One document, or one for each section of a WikiLingua article. A bad section is its error."""
    if record is NO_DOCUMENT:
        return []
    is_plain = not isinstance(record, dict) or fields.text or "text" in record
    sections = None if is_plain else wikilingua.sections_of(record.get("article"), origin)
    if sections is None:
        return [document_of(record, fields, default_id, origin, require_text)]
    shared, _ = fields_by_role(record, Fields(id=fields.id, language=fields.language), origin)
    stem = id_of(shared.get("id"), origin) or default_id
    language = shared.get("language")
    documents: list[Document | PolysummError] = []
    for number, section in enumerate(sections, 1):
        place = f"{origin}: section {number}"
        try:
            document = document_of({"language": language, **section}, Fields(), f"{stem}.{number}", place)
        except PolysummError as error:
            documents.append(error)
        else:
            documents.append(document)
    return documents


def document_of(
    record: Any, fields: Fields, default_id: str, origin: str, require_text: bool = True
) -> Document:
    values, taken = _fields_of(record, fields, origin)
    if require_text and "text" not in values:
        has = ", ".join(map(repr, list(record)[:12])) or "none"
        raise PolysummError(f"{origin}: no 'text' field among {has}; name it with --text-field")
    body, text_field, summary = values.get("text"), taken.get("text", _ABSENT), values.get("summary")
    id = label_of(values.get("id", ""), "the id", origin) or default_id
    language = language_code_of(values.get("language", ""), origin)

    if text_field.name == "source":
        language = language or language_code_of(wikilingua.aligned_language(record, body), origin)
    if summary and taken["summary"].name == "target" and not fields.summary:
        summary = wikilingua.target_in(language, record, summary, origin)
        if summary is None and not require_text:
            raise PolysummError(
                f"{origin}: the 'target' is not in the document's language; "
                "take it all the same with --summary-field target"
            )
    summaries = _summaries(summary, origin)

    sentences: tuple[str, ...] | None = None
    members: tuple[Document, ...] = ()
    if not isinstance(body, (list, tuple)):
        text = string_of(body, "the text", origin)
    elif text_field.name == "documents":
        group = group_of(_members(body, id, language, origin), id)
        text, members, language = group.text, group.documents, language or group.language
    elif not require_text and body and isinstance(body[0], dict):
        text, sentences = "", ()  # our own output, read as references, has only the chosen sentences
    else:
        sentences = tuple(map(unwrap, strings_of(body, "the text", origin)))
        text = "\n".join(sentences)

    document = Document(
        id=id,
        text=text,
        language=language,
        sentences=sentences,
        summary=summaries[0] if summaries else None,
        title=_optional_label(values, "title", origin),
        other_summaries=summaries[1:],
        origin=origin,
        query=_optional_label(values, "query", origin),
        date=date_of(values["date"]) if "date" in values else None,
        documents=members,
        columns=_columns(record, text_field.key, text) if require_text else (),
    )
    return checked(document) if require_text else document


def checked(document: Document) -> Document:
    if not VISIBLE.search(document.text):
        raise PolysummError(f"{document.origin}: the document has no text")
    if len(document.text) > MOST_CHARACTERS:  # a group may be, as long as none of its members is
        for source in document.sources:
            if len(source.text) > MOST_CHARACTERS:
                raise too_long(source.origin)
    return document


def id_of(value: Any, origin: str) -> str:
    return label_of(value, "the id", origin)


def _optional_label(values: dict[str, Any], role: str, origin: str) -> str | None:
    if role not in values:
        return None
    return label_of(values[role], f"the {role}", origin) or None


def _fields_of(record: Any, fields: Fields, origin: str) -> tuple[dict[str, Any], dict[str, Field]]:
    if isinstance(record, (dict, Mapping)):
        return fields_by_role(record, fields, origin)
    if isinstance(record, (str, list, tuple)):
        return {"text": record}, {"text": Field(None, "text")}
    if is_missing(record):
        raise PolysummError(f"{origin}: the text is missing ({record})")
    raise PolysummError(f"{origin}: expected a text or a record with one, not {kind_of(record)}")


def _members(items: Sequence[Any], group_id: str, language: str | None, origin: str) -> list[Document]:
    """An empty member stays, so that the others keep their positions."""
    if not items:
        raise PolysummError(f"{origin}: the list of 'documents' is empty")
    members = []
    for number, item in enumerate(items, 1):
        place = f"{origin}: document {number}"
        if not isinstance(item, Document):
            item = "" if is_missing(item) else item
            _, taken = _fields_of(item, Fields(), place)
            if "text" not in taken or taken["text"].name == "documents":
                raise PolysummError(f"{place}: a member of 'documents' needs a 'text' of its own")
            item = document_of(item, Fields(), f"{group_id}.{number}", place, require_text=False)
        members.append(replace(item, language=language) if language and not item.language else item)
    return members


def _summaries(value: Any, origin: str) -> tuple[str, ...]:
    if isinstance(value, (list, tuple)):
        return tuple(strings_of(value, "the summary", origin))
    summary = string_of(value, "the summary", origin)
    return (summary,) if summary.strip() else ()


def _columns(record: Any, text_key: Any, text: str) -> tuple[tuple[str, Any], ...]:
    if isinstance(record, Row):
        return record.columns
    if text_key is None:
        return ()
    columns = list(record.items())
    for place, (key, value) in enumerate(columns):
        if not isinstance(value, str):
            columns[place] = str(key), text if key == text_key else _cell(value)
        elif not isinstance(key, str):
            columns[place] = str(key), value
    return tuple(columns)


def _cell(value: Any) -> Any:
    if isinstance(value, (list, tuple, dict)):
        return json.dumps(value, ensure_ascii=False, skipkeys=True, default=str)
    return None if is_missing(value) else value
