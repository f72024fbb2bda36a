"""The parts and headers of a MIME file, which is a message or a saved web page."""

import codecs
import email
import email.errors
import email.header
from email.message import Message
from typing import cast

from polysumm.readers.source import MOST_BYTES, Source, decoded, too_many_bytes


def message_in(source: Source) -> Message:
    content = bytearray()
    for line in source.byte_lines():
        content += line
        if len(content) > MOST_BYTES:
            raise too_many_bytes(source.name)
    return parsed(bytes(content))


def parsed(content: bytes) -> Message:
    """With the old policy, which leaves headers unparsed: the new one fails on some that real mail has."""
    return email.message_from_bytes(content.removeprefix(codecs.BOM_UTF8).lstrip())


def text_of(part: Message, origin: str) -> str:
    # With a space after "base64", the standard library would leave the body encoded.
    if coding := part["Content-Transfer-Encoding"]:
        part.replace_header("Content-Transfer-Encoding", str(coding).strip())
    return decoded(cast(bytes, part.get_payload(decode=True)), origin, part.get_content_charset())


def header_of(message: Message, name: str, origin: str) -> str:
    """Decoded as a body is, since the standard library takes a charset such as gb2312 too narrowly."""
    try:
        parts = email.header.decode_header(message.get(name, ""))
    except email.errors.HeaderParseError:
        return str(message[name])
    texts = []
    for part, charset in parts:
        declared = message.get_content_charset() if charset == "unknown-8bit" else charset
        texts.append(part if isinstance(part, str) else decoded(part, origin, declared))
    return " ".join("".join(texts).split())
