"""A message as a mail program shows it, with its subject as the title."""

import datetime
import email.utils
import re
from collections.abc import Iterator
from dataclasses import replace
from email.message import Message
from itertools import groupby
from typing import NamedTuple, cast

from polysumm.errors import PolysummError
from polysumm.readers.documents.builder import Piece
from polysumm.readers.documents.mail.mime import header_of, message_in, text_of
from polysumm.readers.documents.mail.replies import Line, kinds_of
from polysumm.readers.documents.markup.untagged import document_from
from polysumm.readers.source import Source
from polysumm.text.document import ADDED_KINDS, Document, Kind

_PREFIX = re.compile(
    r"(?i)(?<!\w)(?:(?P<reply>re|aw|sv|r|rif|res|antw|odp|ynt|ответ|回复|回覆|答复)"
    r"|fwd?|wg|tr|rv|i|enc|vb|vs|ilt|doorst|pd|转发|轉寄|転送)(?:\[\d+\])? ?[:：]"
)
_QUOTATION_MARKS = re.compile(r"(?: {0,3}>(?![=\d]))+ ?")
# As in "> 5 tonnes", which is a quotation only among others.
_GREATER_THAN = re.compile(r" *> [$€£]?\d")
# How the usual mail programs mark a quoted message and a signature in HTML. Gmail gives the writer's own
# quotation the same class as a quoted message, but no box around it.
_QUOTED = """//blockquote[@type='cite' or contains(@class, 'protonmail_quote')]
    | //div[contains(@class, 'gmail_quote')]//blockquote | //div[@class='yahoo_quoted']/div/div[last()]"""
_SIGNATURES = "//*[contains(@class, 'gmail_signature') or @class='moz-signature' or @id='Signature']"


class _Paragraph(NamedTuple):
    piece: Piece
    is_quoted: bool = False


def read_message(source: Source) -> Document:
    return document_of(message_in(source), source.name)


def document_of(message: Message, origin: str) -> Document:
    subject = header_of(message, "Subject", origin)
    # Not by the header In-Reply-To, which a forwarded message has too.
    prefix = _PREFIX.search(subject)
    is_reply = bool(prefix and prefix["reply"])
    parts = _shown(message, origin, is_reply)
    pieces = _with_kinds([paragraph for part in parts for paragraph in _paragraphs(part, origin)], is_reply)
    # Some messages are all in their subject.
    if all(piece.kind in ADDED_KINDS for piece in pieces):
        pieces.insert(0, Piece(subject))
    document = document_from(pieces, origin, title=None)
    return replace(document, title=subject or None, author=_sender(message, origin), date=_date(message))


def _sender(message: Message, origin: str) -> str | None:
    """A decoded name may have a comma and no quotes, which `email.utils.parseaddr` refuses."""
    name, _, address = header_of(message, "From", origin).partition("<")
    return name.strip("\"' ") or address.rstrip("> ") or None


def _date(message: Message) -> datetime.datetime | None:
    try:
        return email.utils.parsedate_to_datetime(str(message["Date"]))
    except (ValueError, OverflowError):
        return None


def _shown(part: Message, origin: str, is_reply: bool) -> Iterator[Message]:
    """The parts of text that a mail program shows in the body, and those of a message forwarded whole."""
    type = part.get_content_type()
    if type in ("multipart/encrypted", "application/pkcs7-mime"):
        raise PolysummError(f"{origin}: the message is encrypted")
    if not part.is_multipart():
        if type in ("text/plain", "text/html") and part.get_content_disposition() != "attachment":
            yield part
    elif type != "message/rfc822" or not is_reply:
        inner = [list(_shown(each, origin, is_reply)) for each in cast(list[Message], part.get_payload())]
        if type == "multipart/alternative":  # the richest comes last
            inner = [parts for parts in inner if parts][-1:]
        for parts in inner:
            yield from parts


def _paragraphs(part: Message, origin: str) -> list[_Paragraph]:
    text = text_of(part, origin)
    if part.get_content_type() == "text/html":
        return _html_paragraphs(text, origin)
    if str(part.get_param("format")).lower() == "flowed":
        # A space at the end of a line says that it was wrapped.
        joint = "" if str(part.get_param("delsp")).lower() == "yes" else " "
        text = re.sub(r"(?m)^(?!>|-- $)(.*) \n(?![>\n]|-- $)", lambda line: line[1] + joint, text)
    return [_Paragraph(Piece(text))]


def _html_paragraphs(markup: str, origin: str) -> list[_Paragraph]:
    from polysumm.readers.documents.web.parsing import parse_html
    from polysumm.readers.documents.web.walk import pieces_of

    tree = parse_html(markup, origin)
    quoted = {inner for quotation in tree.xpath(_QUOTED) for inner in quotation.iter()}
    # People also type their whole message into the box that holds their signature.
    longest_signature = 0.8 * len(tree.text_content())
    signatures = [box for box in tree.xpath(_SIGNATURES) if len(box.text_content()) < longest_signature]
    signed = {inner for box in signatures for inner in box.iter()}
    paragraphs = []
    for piece in pieces_of(tree):
        kind = Kind.SIGNATURE if piece.node.element in signed else piece.kind
        paragraphs.append(_Paragraph(piece._replace(kind=kind), piece.node.element in quoted))
    return paragraphs


def _with_kinds(paragraphs: list[_Paragraph], is_reply: bool) -> list[Piece]:
    """The lines are judged together, since a signature or a quoted message spans many paragraphs."""
    lines: list[Line] = []
    owners: list[Piece] = []
    number = 0
    for piece, is_quoted in paragraphs:
        raw_lines = [*piece.text.split("\n"), ""]
        has_marks = any(_QUOTATION_MARKS.match(raw) and not _GREATER_THAN.match(raw) for raw in raw_lines)
        for raw in raw_lines:
            marks = _QUOTATION_MARKS.match(raw) if has_marks else None
            text = raw[marks.end() :] if marks else raw
            if text.strip():
                lines.append(Line(text, is_quoted or marks is not None, number))
                owners.append(piece)
            else:
                number += 1
    kinds = kinds_of(lines, is_reply)
    pieces = []
    for (_, kind), run in groupby(range(len(lines)), lambda at: (lines[at].paragraph, kinds.get(at))):
        indices = list(run)
        owner = owners[indices[0]]
        text = "\n".join(lines[at].text for at in indices)
        pieces.append(Piece(text, kind) if kind else owner._replace(text=text))
    return pieces
