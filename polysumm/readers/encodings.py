"""Which encoding some bytes are in."""

import codecs
import re
from typing import cast

from polysumm.errors import PolysummError

# Stands in the text for bytes that its encoding has no character for, so that an error can name their line.
UNDECODABLE = "\udcff"
codecs.register_error("polysumm", lambda error: (UNDECODABLE, cast(UnicodeDecodeError, error).end))

_COMMENT = re.compile(rb"<!--.*?(?:-->|\Z)", re.DOTALL)
_DECLARATION = re.compile(
    rb"""<(?:meta\b[^<>]{0,200}?charset|\?xml\b[^<>]{0,200}?encoding)\s*=\s*["']?([\w:.-]+)""", re.IGNORECASE
)


def declared_in(page: bytes) -> str | None:
    """The encoding that a web page names for itself."""
    declaration = _DECLARATION.search(_COMMENT.sub(b"", page))
    return declaration[1].decode() if declaration else None


def encoding_of(sample: bytes, declared: str | None, name: str) -> str:
    """Sound UTF-8 wins over a declaration, which editors that convert a file leave as it was."""
    is_wide = b"\0" in sample
    is_escaped_japanese = sample.isascii() and b"\x1b$B" in sample
    legacy = _legacy_encoding(declared) if declared and not is_wide else None
    text = sample.decode(errors="polysumm")
    # The sample may end inside a character.
    is_utf8 = _is_mostly_utf8(text) and not (legacy and UNDECODABLE in text[:-1])
    if is_utf8 and not is_wide and not is_escaped_japanese:
        return "UTF-8"
    if legacy:
        return legacy
    import chardet

    if encoding := chardet.detect(sample, prefer_superset=True)["encoding"]:
        return encoding
    raise PolysummError(f"{name}: not text, nor a kind of file that Polysumm reads")


def _is_mostly_utf8(text: str) -> bool:
    """A few damaged bytes are an error to report; a detector would read it all as a legacy encoding."""
    damaged = text.count(UNDECODABLE)
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    sound = beyond_ascii - damaged
    return not damaged or sound > damaged


def _legacy_encoding(label: str) -> str | None:
    """As browsers take the label: "latin1" means Windows-1252, for one."""
    import webencodings

    encoding = webencodings.lookup(label)
    if (
        not encoding
        or encoding.name.startswith(("utf-", "x-user", "replacement"))
        or "ascii" in label.lower()
    ):
        return None
    return "gb18030" if encoding.name == "gbk" else encoding.codec_info.name
