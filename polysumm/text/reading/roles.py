"""Which of a record's fields is its text, which its summary, and so on."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from polysumm.errors import PolysummError
from polysumm.text.layout import ends_sentence
from polysumm.text.reading.records import field_key
from polysumm.text.reading.values import is_missing, strings_of

# The first that a record has is taken.
USUAL_NAMES = {
    "text": ("text", "sentences", "article", "document", "content", "body", "source", "documents", "review"),
    "summary": ("summary", "highlights", "abstract", "target"),
    "title": ("title", "headline", "section_name"),
    "id": ("id", "gem_id"),
    "language": ("language", "lang", "source_language"),
    "query": ("query",),
}
# Any of these may hold the text, but may as well hold its file name, its number or its headline.
_DOUBTFUL_NAMES = ("article", "document", "content", "body", "documents", "review")
_FILE_NAME = re.compile(
    r"(?:\S++ ){0,7}\S+\.(?:pdf|docx?|odt|rtf|txt|md|html?|xml|json|epub|eml|pptx?|png|jpe?g|tiff?)",
    re.IGNORECASE,
)
_CODE_OR_ADDRESS = re.compile(r"[!-~]{1,500}")


class Fields(NamedTuple):
    """The names that the user gave, in place of the usual ones."""

    text: str | None = None
    summary: str | None = None
    title: str | None = None
    id: str | None = None
    language: str | None = None
    query: str | None = None

    def names(self, role: str) -> tuple[str, ...]:
        given = getattr(self, role)
        return (field_key(given),) if given else USUAL_NAMES[role]


class Field(NamedTuple):
    # As the record spells it, and as `field_key` does.
    key: Any
    name: str
    value: Any


def fields_by_role(record: Mapping[Any, Any], fields: Fields, origin: str) -> dict[str, Field]:
    """A role is absent if the record has no field for it, and its value None if all of them are empty."""
    usable, missing = _plan(tuple(record), fields)
    if missing:
        raise PolysummError(f"{origin}: no {missing[0]!r} field")
    found: dict[str, Field] = {}
    for role, key, name in usable:
        value = record[key]
        field = Field(key, name, value if isinstance(value, str) else _tidied(value, name, origin))
        # A Parquet file has every column in every row, so null means that this one is not used.
        if role not in found or found[role].value is None:
            found[role] = field
        elif role == "text" and found[role].name in _DOUBTFUL_NAMES and name in _DOUBTFUL_NAMES:
            found[role] = _likelier_text(found[role], field, origin)
    text = found.get("text")
    if text and not fields.text and text.name in _DOUBTFUL_NAMES and _is_file_name(text.value):
        raise PolysummError(
            f"{origin}: {text.key!r} holds the file name {text.value!r}, not a text; "
            "name the field that has the text with --text-field"
        )
    return found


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


def _likelier_text(first: Field, second: Field, origin: str) -> Field:
    if isinstance(first.value, (int, float)) or _is_file_name(first.value):
        return second
    if not isinstance(first.value, str) or ends_sentence(first.value.rstrip()):
        return first
    if not isinstance(second.value, str) or len(second.value) <= len(first.value):
        return first
    if not first.value.strip() or _CODE_OR_ADDRESS.fullmatch(first.value):
        return second
    if len(first.value) > 300:  # too long for a headline
        return first
    raise PolysummError(
        f"{origin}: either {first.key!r} or {second.key!r} could be the text; name it with --text-field"
    )


def _is_file_name(value: Any) -> bool:
    return isinstance(value, str) and len(value) < 500 and bool(_FILE_NAME.fullmatch(value.strip()))
