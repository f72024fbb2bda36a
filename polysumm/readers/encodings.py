"""Which encoding some bytes are in."""

import codecs
import re
from typing import cast

import webencodings

from polysumm.errors import PolysummError

# Stands in the text for bytes that its encoding has no character for, so that an error can name their line.
UNDECODABLE = "\udcff"

_COMMENT = re.compile(rb"<!--.*?(?:-->|\Z)", re.DOTALL)
_DECLARATION = re.compile(
    rb"""<(?:meta\b[^<>]{0,200}?charset|\?xml\b[^<>]{0,200}?encoding)\s*=\s*["']?([\w:.-]+)""", re.IGNORECASE
)
# Programs write these for any text, whatever its encoding.
_DEFAULT_LABELS = re.compile(r"(?i)utf|ascii|unicode")


def declared_in(page: bytes) -> str | None:
    """The encoding that a web page names for itself."""
    declaration = _DECLARATION.search(_COMMENT.sub(b"", page))
    return declaration[1].decode() if declaration else None


def is_ascii(sample: bytes) -> bool:
    """UTF-16 and ISO-2022 may have only ASCII's bytes, too."""
    has_escape = b"\x1b" in sample and b"\x1b$" in sample  # one byte is found much sooner than two
    return sample.isascii() and b"\0" not in sample and not has_escape


def encoding_of(sample: bytes, declared: str | None, name: str) -> str:
    """UTF-8 wins over a declaration, which editors that convert a file leave as it was."""
    standard = webencodings.lookup(declared) if declared and not _DEFAULT_LABELS.search(declared) else None
    # A few legacy characters make valid UTF-8 by chance, so overruling a declaration takes more.
    if _is_mostly_utf8(sample, odds=10 if standard else 1):
        return "UTF-8"
    if standard:
        return "gb18030" if standard.name == "gbk" else standard.codec_info.name  # as browsers read it
    import chardet

    if detected := chardet.detect(sample, prefer_superset=True)["encoding"]:
        return detected
    raise PolysummError(f"{name}: not text, nor a kind of file that Polysumm reads")


def _is_mostly_utf8(sample: bytes, odds: int) -> bool:
    """Not left to chardet, which takes UTF-8 with one stray byte for a legacy encoding and garbles it all."""
    text = sample.decode(errors="ignore")
    stray_bytes = len(sample) - len(text.encode())
    sound_characters = len(text) - len(text.encode("ascii", "ignore"))
    return sound_characters > odds * stray_bytes and b"\0" not in sample


def _on_undecodable(failure: UnicodeError) -> tuple[str, int]:
    """Python's Japanese codecs lack row 13 of the character set (①, ㎝), which mail and pages use freely."""
    error = cast(UnicodeDecodeError, failure)
    pair = bytes(byte | 0x80 for byte in error.object[error.start : error.start + 2])
    if error.encoding in ("euc_jp", "iso2022_jp") and pair.startswith(b"\xad"):
        return pair.decode("euc_jis_2004", "replace"), error.start + len(pair)
    return UNDECODABLE, error.end


codecs.register_error("polysumm", _on_undecodable)
