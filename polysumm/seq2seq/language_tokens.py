"""The tokens and codes by which published models name languages, each family in its own way."""

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from langcodes import Language

# As in OPUS-MT; then as in M2M100, mBART and NLLB.
_TARGET_TOKEN = r">>[a-z]{2,3}(?:_\w+)?<<"
_LANGUAGE_TOKEN = r"__[a-z]{2,3}__|[a-z]{2}_[A-Z]{2}|[a-z]{3}_[A-Z][a-z]{3}"
# Within any of those, a language and perhaps a script or a region.
_CODE = re.compile(
    r"[>_]*(?P<language>[a-z]{2,3})"
    r"(?:_(?P<script>[A-Z][a-z]{3})(?![a-z])|_(?P<region>[A-Z]{2})(?![A-Za-z]))?"
    r"(?:[_<]\w*<*)?"
)
_SAME = {
    # Models count Bokmål as Norwegian.
    "nb": "no",
    # OPUS-MT's and M2M100's own spellings.
    "jap": "ja",
    "ns": "nso",
    # NLLB's one variety of Pashto, Quechua, Fula and Tamashek is not the one that Unicode takes as standard.
    "pbt": "ps",
    "quy": "qu",
    "fuv": "ff",
    "taq": "tmh",
}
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
def name_among(tag: str, names: tuple[str, ...]) -> str | None:
    """The one of a model's tokens or codes that comes nearest to a tag such as zh, zh-Hant or pt-BR."""
    language = _language(tag.partition("-")[0])
    wanted = Language.get(tag)
    script = wanted.maximize().script

    def distance(name: str) -> tuple[int, int]:
        own = variety_of(name)
        return _difference(own.script, script), _difference(own.territory, wanted.territory)

    return min((name for name in names if _language(name) == language), key=distance, default=None)


def variety_of(name: str) -> Language:
    """With the script and the region that a token states, or that its code implies, as prs does for Dari."""
    if not (code := _CODE.fullmatch(name)):
        return Language.make()
    return Language.get("-".join(filter(None, code.groups())))


def _difference(own: str | None, wanted: str | None) -> int:
    if own == wanted:
        return 0
    return 1 if own is None else 2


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
    language = Language.get(code["language"]).prefer_macrolanguage().language or name
    return _SAME.get(language, language)


def _found(pattern: str, paths: Iterable[Path]) -> tuple[str, ...]:
    """Searches the bytes, so that a vocabulary may be JSON, YAML, plain text or a SentencePiece model."""
    found = {token for path in paths for token in re.findall(pattern.encode(), path.read_bytes())}
    return tuple(sorted(token.decode() for token in found))
