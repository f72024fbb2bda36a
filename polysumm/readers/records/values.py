"""The values of a record's fields, each checked for its type."""

import math
import re
from collections.abc import Sequence
from datetime import date, datetime
from typing import Any

from polysumm.errors import PolysummError
from polysumm.text.languages import normalize_language
from polysumm.text.marks import BLANK

VISIBLE = re.compile(f"[^{BLANK}]")
_DOTTED_DATE = re.compile(r"(\d\d?)\.(\d\d?)\.(\d{4})")
_SURROGATE = re.compile("[\ud800-\udfff]")


def is_missing(value: Any) -> bool:
    """NaN is how pandas writes a missing value."""
    return value is None or (isinstance(value, float) and math.isnan(value))


def string_of(value: Any, what: str, origin: str) -> str:
    if not isinstance(value, str):
        if is_missing(value):
            return ""
        raise PolysummError(f"{origin}: {what} is {kind_of(value)}, not a string")
    try:
        if not value.isascii():
            value.encode()
    except UnicodeEncodeError:  # half an emoji, as in scraped text that was cut short
        return _SURROGATE.sub("\ufffd", value)
    return value


def strings_of(values: Sequence[Any], what: str, origin: str) -> list[str]:
    """Those that are not blank."""
    strings = (string_of(value, f"an item of {what}", origin) for value in values)
    return [string for string in strings if VISIBLE.search(string)]


def label_of(value: Any, what: str, origin: str) -> str:
    """A short string, for which a number will do."""
    if isinstance(value, str) and value.isascii():
        return value.strip()
    if isinstance(value, (int, float)) and not is_missing(value):
        return str(value).removesuffix(".0")
    return string_of(value, what, origin).strip()


def language_code_of(value: Any, origin: str) -> str | None:
    code = string_of(value, "the language", origin).strip()
    try:
        return normalize_language(code) if code else None
    except PolysummError as error:
        raise PolysummError(f"{origin}: {error}") from None


def date_of(value: Any) -> date | None:
    """None unless it is beyond doubt, as 1/2/2024 is not."""
    if not isinstance(value, str):
        return value if isinstance(value, date) else None
    text = value.strip()
    if day := _DOTTED_DATE.match(text):
        text = f"{day[3]}-{day[2]:0>2}-{day[1]:0>2}{text[day.end() :]}"
    if text.isdigit():  # seconds since 1970 may look like a date
        return None
    try:
        return datetime.fromisoformat(text) if len(text) > len("2024-01-02") else date.fromisoformat(text)
    except ValueError:
        return None


def kind_of(value: Any) -> str:
    kinds = {dict: "an object", list: "a list", int: "a number", float: "a number", type(None): "null"}
    return kinds.get(type(value), f"of type {type(value).__name__}")
