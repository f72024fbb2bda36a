"""Language codes, and the language of a text."""

import re
from functools import lru_cache

import pycld2

from polysumm.errors import PolysummError
from polysumm.text.document import ADDED_KINDS, Document

UNDETERMINED = "und"
_SAMPLE_CHARACTERS = 600
_CODE = re.compile(r"([a-z]{2,3})(?:[-_.@][a-z0-9]+)*")
# The detector's own codes for no language, and the retired ones that it still uses.
_ALIASES = {"un": UNDETERMINED, "xx": UNDETERMINED, "iw": "he", "jw": "jv"}
_NAMES = {name.lower(): code for name, code in pycld2.LANGUAGES if name in pycld2.DETECTED_LANGUAGES}


@lru_cache(maxsize=256)
def normalize_language(code: str) -> str:
    """The bare lower-case code: "pt-BR" gives "pt"; "ZH_cn", "zho_Hans" and "Chinese" give "zh"."""
    folded = code.strip().lower() if isinstance(code, str) else ""  # an empty cell's NaN is no code
    match = _CODE.fullmatch(_NAMES.get(folded, folded).lower())
    if not match:
        raise PolysummError(f"{str(code)[:40]!r} is not a language code such as en, de or pt-BR")
    bare = _ALIASES.get(match[1], match[1])
    return bare if len(bare) == 2 or bare == UNDETERMINED else _shortest_code(bare)


def _shortest_code(code: str) -> str:
    """Two letters where the language has them, or is the standard form of one that has: swe, arb."""
    import langcodes  # only here, since most runs see no code of three letters

    language = langcodes.Language.get(code)
    if len(language.language or "") > 2:
        language = language.prefer_macrolanguage()
    # The library turns Tagalog's codes into "fil", and the detector says "tl".
    return "tl" if language.language == "fil" else language.language or UNDETERMINED


def detect_language(text: str) -> str:
    """The likeliest language, or "und". Judges by the text's start, middle and end."""
    size = _SAMPLE_CHARACTERS
    if len(text) > 3 * size:
        middle = (len(text) - size) // 2
        text = f"{text[:size]} {text[middle : middle + size]} {text[-size:]}"
    if not (text := " ".join(text.split())).isprintable():  # the detector refuses control characters
        text = "".join(filter(str.isprintable, text))
    _, _, guesses = pycld2.detect(text, isPlainText=True, bestEffort=True)
    return normalize_language(guesses[0][1])


def language_of(document: Document) -> str:
    """The language that the document states, or else the detected one."""
    if document.language:
        return normalize_language(document.language)
    # A quoted message or a site's banner may be in another language.
    own = [block for block in document.blocks if block.kind not in ADDED_KINDS]
    if own and len(own) < len(document.blocks):
        return detect_language(" ".join(document.text[block.start : block.end] for block in own))
    return detect_language(document.text)
