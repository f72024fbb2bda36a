"""A message's own words, with its subject as the title."""

import codecs
import email
import email.policy
import re
from collections.abc import Iterator
from email.message import Message
from itertools import chain, pairwise
from typing import cast

from polysumm.errors import PolysummError
from polysumm.readers import ReadOptions
from polysumm.readers.documents.builder import Piece
from polysumm.readers.documents.mail.replies import own_lines
from polysumm.readers.documents.markup.untagged import document_from
from polysumm.readers.records.parsing import Located
from polysumm.readers.source import MOST_BYTES, Source, decoded, too_many_bytes
from polysumm.text.document import Document

_FORWARD = re.compile(
    r"\s*(?:\[[^\]]*\] ?)?(?:fwd?|wg|tr|rv|enc|ilt|doorst|pd|转发|轉寄|転送) ?[:：]", re.IGNORECASE
)
_GAP = re.compile(r"\n{3,}")
_HEADER = re.compile(rb"[\w-]+: ")
_DATE = re.compile(rb"\d:\d\d.{1,20}\d{4}|\d{4}.{1,20}\d:\d\d")
# How the usual mail programs mark a quoted message and a signature in HTML.
_QUOTED = "//blockquote[@type='cite' or contains(@class, '_quote')] | //div[@class='yahoo_quoted']"
_SIGNATURES = "//*[contains(@class, 'gmail_signature') or @class='moz-signature' or @id='Signature']"


def read_message(source: Source) -> Document:
    return _document(_whole(source), source.name)


def read_mailbox(source: Source, options: ReadOptions) -> Iterator[Located]:
    """One message at a time. The standard library's reader needs a file on disk, and no gzip."""
    for number, content in _messages(source):
        origin = f"{source.name}:{number}"
        try:
            yield origin, _document(content, origin)
        except PolysummError as error:
            yield origin, error


def read_saved_page(source: Source) -> Document:
    """MHTML, in which browsers save a page with its pictures, has the form of a message."""
    from polysumm.readers.documents.web.page import article_of

    parts = _parsed(_whole(source)).walk()
    page = next((part for part in parts if part.get_content_type() == "text/html"), None)
    return article_of(_text(page, source.name) if page else "", source.name)


def _whole(source: Source) -> bytes:
    content = bytearray()
    for line in source.byte_lines():
        content += line
        if len(content) > MOST_BYTES:
            raise too_many_bytes(source.name)
    return bytes(content)


def _messages(source: Source) -> Iterator[tuple[int, bytes]]:
    """Each message after the number of its first line."""
    lines: list[bytes] = []
    first, size = 1, 0
    for number, (line, following) in enumerate(pairwise(chain(source.byte_lines(), [b""])), 1):
        if _is_separator(line, lines[-1] if lines else b"", following):
            if any(map(bytes.strip, lines)):
                yield first, b"".join(lines)
            lines, first, size = [], number, 0
            continue
        # A mailbox protects a line that starts with "From " by a ">".
        lines.append(line[1:] if line.startswith(b">From ") else line)
        size += len(line)
        if size > MOST_BYTES:
            raise too_many_bytes(f"{source.name}:{first}")
    if any(map(bytes.strip, lines)):
        yield first, b"".join(lines)


def _is_separator(line: bytes, previous: bytes, following: bytes) -> bool:
    if not line.removeprefix(codecs.BOM_UTF8).startswith(b"From ") or not _HEADER.match(following):
        return False
    return bool(_DATE.search(line)) or (not previous.strip() and (b"@" in line or len(line.split()) <= 2))


def _parsed(content: bytes) -> Message:
    """With the old policy, which leaves headers unparsed: the new one fails on some that real mail has."""
    return email.message_from_bytes(content.removeprefix(codecs.BOM_UTF8).lstrip())


def _subject(message: Message) -> str:
    raw = next((value for name, value in message.raw_items() if name.lower() == "subject"), "")
    return " ".join(str(email.policy.default.header_fetch_parse("subject", raw)).split())


def _document(content: bytes, origin: str) -> Document:
    message = _parsed(content)
    subject = _subject(message)
    is_forward = bool(_FORWARD.match(subject))
    pieces = [
        piece for part in _shown(message, origin, is_forward) for piece in _pieces(part, origin, is_forward)
    ]
    # The lines of all pieces are judged together, since a signature or a quoted message spans many.
    lines = [(index, line) for index, piece in enumerate(pieces) for line in [*piece.text.split("\n"), ""]]
    texts: list[list[str]] = [[] for _ in pieces]
    for (index, _), line in zip(lines, own_lines([line for _, line in lines], is_forward), strict=True):
        texts[index].append(line)
    own = [
        piece._replace(text=_GAP.sub("\n\n", "\n".join(text)).strip())
        for piece, text in zip(pieces, texts, strict=True)
    ]
    # Some messages are all in their subject.
    has_text = any(piece.text for piece in own)
    return document_from(own if has_text else [Piece(subject)], origin, subject)


def _shown(part: Message, origin: str, is_forward: bool) -> Iterator[Message]:
    """The parts of text that a mail program shows in the body."""
    type = part.get_content_type()
    if type in ("multipart/encrypted", "application/pkcs7-mime"):
        raise PolysummError(f"{origin}: the message is encrypted")
    if not part.is_multipart():
        if type in ("text/plain", "text/html") and part.get_content_disposition() != "attachment":
            yield part
    elif type != "message/rfc822" or is_forward:
        inner = [list(_shown(each, origin, is_forward)) for each in cast(list[Message], part.get_payload())]
        if type == "multipart/alternative":  # the richest comes last
            inner = [parts for parts in inner if parts][-1:]
        for parts in inner:
            yield from parts


def _pieces(part: Message, origin: str, is_forward: bool) -> list[Piece]:
    text = _text(part, origin)
    if part.get_content_type() == "text/html":
        return _html_pieces(text, origin, is_forward)
    if str(part.get_param("format")).lower() == "flowed":
        # A space at the end of a line says that it was wrapped.
        joint = "" if str(part.get_param("delsp")).lower() == "yes" else " "
        text = re.sub(r"(?m)^(?!>|-- $)(.*) \n(?![>\n]|-- $)", lambda line: line[1] + joint, text)
    return [Piece(text)]


def _html_pieces(markup: str, origin: str, is_forward: bool) -> list[Piece]:
    from polysumm.readers.documents.web.parsing import parse_html
    from polysumm.readers.documents.web.walk import pieces_of

    tree = parse_html(markup, origin)
    for signature in tree.xpath(_SIGNATURES):
        # People also type their whole message into the box that holds their signature.
        if len(signature.text_content()) < len(tree.text_content()) * 0.8:
            signature.clear(keep_tail=True)
    for quotation in [] if is_forward else tree.xpath(_QUOTED):
        quotation.clear(keep_tail=True)
        quotation.text = ">"
    return pieces_of(tree)


def _text(part: Message, origin: str) -> str:
    # With a space after "base64", the standard library would leave the body encoded.
    if coding := part["Content-Transfer-Encoding"]:
        part.replace_header("Content-Transfer-Encoding", str(coding).strip())
    return decoded(cast(bytes, part.get_payload(decode=True)), origin, part.get_content_charset())
