"""A number as a spreadsheet shows it, by its cell's format: 42 as 00042, or 0.15 as 15%."""

import re
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from typing import NamedTuple

# The formats that Excel knows by number and does not store, but for dates, fractions and currencies.
BUILT_IN = {
    1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%",
    37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)", 39: "#,##0.00;(#,##0.00)", 40: "#,##0.00;(#,##0.00)",
}  # fmt: skip
_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|.')
_DIGITS = ("0", "#", "?")
# Dates, exponents, fractions, "General" and conditions.
_NOT_APPLIED = re.compile(r"[a-zA-Z/@]|\[[<>=].*")


class _Section(NamedTuple):
    """Of a format. The tokens on each side of the decimal point run outwards from it."""

    whole: list[str]
    fraction: list[str]
    # The power of ten by which the number is shown larger, as a percentage is.
    exponent: int
    decimals: int
    is_grouped: bool


def shown_number(number: float, format: str) -> str | None:
    """None for a format that is not applied."""
    sections = _sections(format)
    index = 2 if number == 0 else int(number < 0)
    section = sections[index] if index < len(sections) else sections[0]
    if section is None or abs(number) >= 1e15:
        return None
    value = Decimal(f"{abs(number):.15g}").scaleb(section.exponent + section.decimals)
    digits = f"{value.to_integral_value(ROUND_HALF_UP):f}".zfill(section.decimals + 1)
    point = len(digits) - section.decimals
    before = digits[:point].lstrip("0").zfill(section.whole.count("0"))
    if before and section.is_grouped:
        before = f"{int(before):,}"
    after = digits[point:].rstrip("0").ljust(section.fraction.count("0"), "0")
    sign = "-" if number < 0 and len(sections) == 1 else ""
    whole, fraction = reversed(_filled(section.whole, before[::-1])), _filled(section.fraction, after)
    return "".join([sign, *whole, "." if after else "", *fraction]).strip()


@lru_cache(maxsize=256)
def _sections(format: str) -> list[_Section | None]:
    """For positive numbers, and perhaps for negative ones and for zero."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(format):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return [None if any(map(_NOT_APPLIED.fullmatch, tokens)) else _section(tokens) for tokens in sections]


def _section(tokens: list[str]) -> _Section:
    point = tokens.index(".") if "." in tokens else len(tokens)
    whole, fraction = tokens[:point], tokens[point + 1 :]
    # A comma between digits groups them, and one after the last digit divides by a thousand.
    pattern = "".join(token for token in tokens if token in (*_DIGITS, ","))
    thousands = len(pattern) - len(pattern.rstrip(","))
    exponent = 2 * tokens.count("%") - 3 * thousands
    decimals = sum(token in _DIGITS for token in fraction)
    return _Section(whole[::-1], fraction, exponent, decimals, "," in pattern.rstrip(","))


def _filled(tokens: list[str], digits: str) -> list[str]:
    """Both run outwards from the decimal point. The last place takes all digits that are left."""
    places = sum(token in _DIGITS for token in tokens)
    parts: list[str] = []
    for token in tokens:
        if token in _DIGITS:
            places -= 1
            taken = 1 if places else len(digits)
            parts += digits[:taken]
            digits = digits[taken:]
        else:
            parts.append(_literal(token))
    return parts


def _literal(token: str) -> str:
    if token.startswith("[$"):  # a currency and its locale: [$€-407]
        return token[2:-1].partition("-")[0]
    if token[0] in "[_*,":  # a colour, or padding
        return ""
    return token.removeprefix("\\").strip('"')
