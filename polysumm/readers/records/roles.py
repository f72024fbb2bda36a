"""Which of a record's fields is its text, which its summary, and so on."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from polysumm.errors import PolysummError
from polysumm.readers.records.parsing import field_key
from polysumm.readers.records.values import is_missing, strings_of
from polysumm.text.marks import ends_sentence

# The first that a record has is taken.
USUAL_NAMES = {
    "text": ("text", "sentences", "article", "document", "content", "body", "source", "documents", "review"),
    "summary": ("summary", "highlights", "abstract", "target"),
    "title": ("title", "headline", "section_name"),
    "id": ("id", "gem_id"),
    "language": ("language", "lang", "source_language"),
    "query": ("query",),
    "date": ("date", "published", "published_at", "created_at", "created", "timestamp", "datetime"),
}
CERTAIN_NAMES = ("text", "sentences")
# Any of these may hold the text, but may as well hold its file name, its number or its headline.
_DOUBTFUL_NAMES = ("article", "document", "content", "body", "documents", "review")
_FILE_NAME = re.compile(
    r"(?:\S++ ){0,7}\S+\.(?:pdf|docx?|odt|rtf|txt|md|html?|xml|json|epub|eml|pptx?|png|jpe?g|tiff?"
    r"|xlsx?|csv|tex|msg|srt|vtt|mp[34]|wav|zip)",
    re.IGNORECASE,
)
_CODE_OR_ADDRESS = re.compile(r"[!-~]{1,500}")
_LONGEST_HEADLINE, _LONGEST_NAME = 300, 500
_MOST_WORDS_IN_NAME = 8


class Fields(NamedTuple):
    """The names that the user gave, in place of the usual ones."""

    text: str | None = None
    summary: str | None = None
    title: str | None = None
    id: str | None = None
    language: str | None = None
    query: str | None = None
    date: str | None = None

    def names(self, role: str) -> tuple[str, ...]:
        given = getattr(self, role)
        return (field_key(given),) if given else USUAL_NAMES[role]


class Field(NamedTuple):
    # As the record spells it, and as `field_key` does.
    key: Any
    name: str


def fields_by_role(
    record: Mapping[Any, Any], fields: Fields, origin: str
) -> tuple[dict[str, Any], dict[str, Field]]:
    """The value for each role that the record has a field for, and the field that it comes from."""
    usable, missing = _usable_fields(tuple(record), fields)
    if missing:
        raise PolysummError(f"{origin}: no {missing[0]!r} field")
    values: dict[str, Any] = {}
    taken: dict[str, Field] = {}
    for role, field in usable:
        # A Parquet file has every column in every row, so null means that this one is not used.
        if values.get(role) is None or (role == "text" and _is_likelier(field, taken[role], record, origin)):
            value = record[field.key]
            values[role] = value if isinstance(value, str) else _tidied(value, field.name, origin)
            taken[role] = field
    text = taken.get("text")
    if text and not fields.text and isinstance(values["text"], str) and len(values["text"]) < _LONGEST_NAME:
        _refuse_mere_name(text, record, taken.values(), origin)
    return values, taken


def _refuse_mere_name(text: Field, record: Mapping[Any, Any], taken: Iterable[Field], origin: str) -> None:
    """A field such as "document" may only name a text that stands in a field with no usual name."""
    value = record[text.key].strip()
    if ends_sentence(value) or not value:
        return
    is_file_name = _is_file_name(value)
    if is_file_name and text.name in _DOUBTFUL_NAMES:
        raise PolysummError(
            f"{origin}: {text.key!r} holds the file name {value!r}, not a text; "
            "name the field that has the text with --text-field"
        )
    if is_file_name or (text.name in ("article", "document") and len(value.split()) <= _MOST_WORDS_IN_NAME):
        used = {field.key for field in taken}
        for key, other in record.items():
            is_longer = key not in used and isinstance(other, str) and len(other) > len(value)
            if is_longer and ends_sentence(other):
                raise either(text.key, key, origin)


def either(key: Any, other_key: Any, origin: str) -> PolysummError:
    return PolysummError(
        f"{origin}: either {key!r} or {other_key!r} could be the text; name it with --text-field"
    )


@lru_cache(maxsize=64)
def _usable_fields(keys: tuple[Any, ...], fields: Fields) -> tuple[list[tuple[str, Field]], list[str]]:
    """Each usable key's role and name, the best first, and the names given by the user that no key has."""
    by_name = {field_key(key): key for key in reversed(keys)}
    if "target" not in by_name and not any(name and field_key(name) == "source" for name in fields):
        by_name.pop("source", None)  # alone, it is more often the publisher than the text
    usable = [
        (role, Field(by_name[name], name))
        for role in USUAL_NAMES
        for name in fields.names(role)
        if name in by_name
    ]
    given = [name for role in USUAL_NAMES if (name := getattr(fields, role))]
    return usable, [name for name in given if field_key(name) not in by_name]


def _tidied(value: Any, name: str, origin: str) -> Any:
    if is_missing(value):
        return None
    if name == "target" and isinstance(value, (int, float)):  # a class label, not a summary
        return None
    if name == "query" and not isinstance(value, (int, float)):  # a program's request, not a question
        return None
    if name in ("highlights", "abstract") and isinstance(value, list):  # sentences, not several references
        return "\n".join(strings_of(value, repr(name), origin))
    return value


def _is_likelier(rival: Field, usual: Field, record: Mapping[Any, Any], origin: str) -> bool:
    """Whether `rival` holds the text, though the name of `usual` comes first."""
    if usual.name not in _DOUBTFUL_NAMES or rival.name not in _DOUBTFUL_NAMES:
        return False
    first, second = record[usual.key], record[rival.key]
    if isinstance(first, (int, float)) or _is_file_name(first):
        return True
    if not isinstance(first, str) or not isinstance(second, str):
        return False
    if len(first) >= len(second) or ends_sentence(first.rstrip()):
        return False
    if not first.strip() or _CODE_OR_ADDRESS.fullmatch(first):
        return True
    if len(first) > _LONGEST_HEADLINE:
        return False
    raise either(usual.key, rival.key, origin)


def _is_file_name(value: Any) -> bool:
    return isinstance(value, str) and len(value) < _LONGEST_NAME and bool(_FILE_NAME.fullmatch(value.strip()))
