"""Which encoding some bytes are in."""

import codecs
import re
from typing import cast

from polysumm.errors import PolysummError

# Stands in the text for bytes that its encoding has no character for, so that an error can name their line.
UNDECODABLE = "\udcff"
codecs.register_error("polysumm", lambda error: (UNDECODABLE, cast(UnicodeDecodeError, error).end))

_DECLARATION = re.compile(
    rb"""<(?:meta\b[^<>]{0,200}?charset|\?xml\b[^<>]{0,200}?encoding)\s*=\s*["']?([\w:.-]+)""", re.IGNORECASE
)


def declared_in(head: bytes, suffix: str) -> str | None:
    """The encoding that a web page names for itself."""
    is_page = "htm" in suffix or head.lstrip().startswith(b"<")
    declaration = _DECLARATION.search(head) if is_page else None
    return declaration[1].decode() if declaration else None


def encoding_of(sample: bytes, declared: str | None, name: str) -> str:
    """UTF-8 wins over a declaration, since editors that convert a file leave its declaration as it was."""
    is_wide = b"\0" in sample
    is_escaped_japanese = sample.isascii() and b"\x1b$B" in sample
    if not is_wide and not is_escaped_japanese and _is_mostly_utf8(sample):
        return "UTF-8"
    if not is_wide and declared and (legacy := _legacy_encoding(declared)):
        return legacy
    import chardet

    if encoding := chardet.detect(sample, prefer_superset=True)["encoding"]:
        return encoding
    raise PolysummError(f"{name}: not text, nor a kind of file that Polysumm reads")


def _is_mostly_utf8(sample: bytes) -> bool:
    """A few damaged bytes are an error to report; a detector would read it all as a legacy encoding."""
    text = sample.decode(errors="polysumm")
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
    return encoding.codec_info.name
