"""The tokens and codes by which published models name languages, each family in its own way."""

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from langcodes import Language

# As in OPUS-MT; then as in M2M100, mBART and NLLB.
_TARGET_TOKEN = r">>[a-z]{2,3}(?:_\w+)?<<"
_LANGUAGE_TOKEN = r"__[a-z]{2,3}__|[a-z]{2}_[A-Z]{2}|[a-z]{3}_[A-Z][a-z]{3}"
_CODE = re.compile(r"[>_]*([a-z]{2,3})(?:_([A-Z][a-z]{3})(?![a-z]))?(?:[_<]\w*<*)?")
# Models count Bokmål as Norwegian. The other two are OPUS-MT's and M2M100's own spellings.
_SAME = {"nb": "no", "jap": "ja", "ns": "nso"}
# Each stands for several languages that have codes of their own.
_GROUPS = ("hbs", "sh", "msa")


def is_language_token(token: str) -> bool:
    return bool(re.fullmatch(f"{_TARGET_TOKEN}|{_LANGUAGE_TOKEN}", token))


def target_tokens(vocabularies: Iterable[Path]) -> tuple[str, ...]:
    """Those that tell an OPUS-MT model, at the start of a sentence, which language to write."""
    return _found(_TARGET_TOKEN, vocabularies)


def language_tokens(vocabularies: Iterable[Path]) -> tuple[str, ...]:
    """Those that a multilingual model expects with both the text that it reads and the one it writes."""
    return _found(f'["\n]({_LANGUAGE_TOKEN})(?=["\r\n])', vocabularies)


@lru_cache(maxsize=1024)
def name_among(language: str, names: tuple[str, ...]) -> str | None:
    """The one of a model's tokens or codes that stands for `language`, in its usual script."""
    wanted = _language(language)
    usual = Language.make(wanted).maximize().script

    def preference(name: str) -> int:
        script = code[2] if (code := _CODE.fullmatch(name)) else None
        return 0 if script == usual else 2 if script else 1

    return min((name for name in names if _language(name) == wanted), key=preference, default=None)


def is_one_language(code: str) -> bool:
    """Whether it is certain that `code` is no group, such as mul or ROMANCE: none has a two-letter form."""
    return code not in _GROUPS and len(plain_code(code)) == 2


def plain_code(name: str) -> str:
    """As users type it: zh for zho, >>cmn_Hans<< or zh_CN."""
    language = _language(name)
    return "tl" if language == "fil" else language


def _language(name: str) -> str:
    if not (code := _CODE.fullmatch(name)):
        return name
    language = Language.get(code[1]).prefer_macrolanguage().language or name
    return _SAME.get(language, language)


def _found(pattern: str, paths: Iterable[Path]) -> tuple[str, ...]:
    """Searches the bytes, so that a vocabulary may be JSON, YAML, plain text or a SentencePiece model."""
    found = {token for path in paths for token in re.findall(pattern.encode(), path.read_bytes())}
    return tuple(sorted(token.decode() for token in found))
