"""What introduces a message inside another text: "From: / Sent: / To:", or "On Monday, Ann wrote:"."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

_FIELD = re.compile(r"\*?[^\W\d_]{1,20}+(?:[ -][^\W\d_]{1,20}+){0,2}\*? ?[:：](?!/)")
# With the line break before it, which is quick to search for.
_FROM = re.compile(
    r"\n\*?(?i:from|von|de|da|van|od|fra|från|kimden|lähettäjä|feladó|от|від|από|من|מאת"
    r"|发件人|寄件者|差出人|보낸 사람)\*? ?[:：]"
)
_DIVIDER = re.compile(r"-{3,}+[^-]{3,50}-{3,}+|_{10,}+")
_CLOCK = re.compile(r"\d:\d\d")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d|\d/\d\d?/\d")
_WROTE = re.compile(
    r"\b(?:wrote|writes|schrieb|écrit|escribió|escreveu|scritto|schreef|skrev|napisa|yazdı|пишет|писал)"
    r"|写道|작성"
)
_SENTENCE_END = re.compile(r"\w{4}[.!?] +[^\W\da-z]")
_MOST_FIELDS = 9
_LONGEST_ATTRIBUTION = 250


def header_lines(lines: Sequence[str]) -> Iterator[int]:
    """The indices of the lines that make messages' headers. `lines` are trimmed, and none is empty."""
    if not _FROM.search("\n".join(["", *lines])):  # most texts go no further
        return
    for is_field, run in groupby(range(len(lines)), lambda index: _is_field(lines[index])):
        fields = list(run) if is_field else []
        sender = next((index for index in fields if _FROM.match(f"\n{lines[index]}")), None)
        if sender is None or len(fields) < 2:
            continue
        if fields[0] > 0 and _DIVIDER.fullmatch(lines[fields[0] - 1]):
            yield from [fields[0] - 1, *fields[:_MOST_FIELDS]]
        elif fields[-1] >= sender + 2 and _is_sender(lines[sender], lines[sender + 1]):
            yield from range(sender, min(fields[-1] + 1, sender + _MOST_FIELDS))


def _is_field(line: str) -> bool:
    is_wrapped_address = "@" in line and line.endswith((">", ";", ">,"))
    is_sentence = line.endswith(".") and not (_CLOCK.search(line) or line.startswith("Subject"))
    return is_wrapped_address or (_FIELD.match(line) is not None and not is_sentence)


def _is_sender(line: str, following: str) -> bool:
    """A trip has "From:", "To:" and "Date:" as well, but no address, and its time does not come second."""
    return "@" in line or bool(_CLOCK.search(following) and _YEAR.search(following))


def is_attribution(line: str, *, is_above_quotation: bool = False) -> bool:
    """It has a verb such as "wrote" or an address, and one more sign."""
    if not line.endswith((":", "：")) or len(line) > _LONGEST_ATTRIBUTION or _SENTENCE_END.search(line):
        return False
    strong_signs = bool(_WROTE.search(line)) + ("@" in line)
    weak_signs = bool(_YEAR.search(line)) + bool(_CLOCK.search(line)) + is_above_quotation
    return strong_signs + weak_signs >= (2 if strong_signs else 3)
