"""The script that a translation is wanted in, as with zh-TW or sr-Latn.

langcodes is imported where it is used, since every summarizer imports this module.
"""

import re
from functools import cache
from typing import Any

import regex

from polysumm.text.languages import normalize_language

# Chinese has two, and OpenCC converts between them. Each has its configuration here.
CHINESE_SCRIPTS = {"Hans": "t2s", "Hant": "s2tw"}


def target_language(code: str) -> str:
    """Like `normalize_language`, but it keeps a script and a region: "ZH_tw" gives "zh-TW"."""
    import langcodes

    language = normalize_language(code)
    try:
        stated = langcodes.Language.get(re.split("[.@]", code.strip())[0])
    except langcodes.LanguageTagError:  # a name, such as French
        return language
    return "-".join(filter(None, [language, stated.script, stated.territory]))


@cache
def wanted_script(tag: str) -> str | None:
    """The script that the tag states, or that its region chooses from several. None leaves it open."""
    if "-" not in tag:
        return None
    import langcodes

    stated = langcodes.Language.get(tag)
    implied = stated.maximize().script
    is_a_choice = implied in CHINESE_SCRIPTS or implied != usual_script(tag)
    return implied if stated.script or is_a_choice else None


def usual_script(tag: str) -> str | None:
    import langcodes

    return langcodes.Language.get(normalize_language(tag)).maximize().script


def language_with_script(tag: str) -> str:
    """The bare code, and its script if that is an unusual one: zh-Hant for zh-TW, and pt for pt-BR."""
    language, script = normalize_language(tag), wanted_script(tag)
    return f"{language}-{script}" if script and script != usual_script(tag) else language


def is_in_script(text: str, tag: str) -> bool:
    """Whether most of the text is in the script that the tag wants."""
    script = wanted_script(tag)
    if script is None:
        return True
    if script in CHINESE_SCRIPTS:
        changes = {each: _changes(text, each) for each in CHINESE_SCRIPTS}
        return changes[script] == min(changes.values())
    try:
        own = regex.findall(rf"\p{{Script={script}}}", text)
    except regex.error:  # a mix of scripts, such as Japanese
        return True
    return 2 * len(own) >= sum(map(str.isalpha, text))


def converted(text: str, tag: str) -> str:
    """Chinese in the script that the tag wants. Any other text stays as it is."""
    script = wanted_script(tag)
    return _converter(script).convert(text) if script in CHINESE_SCRIPTS else text


def _changes(text: str, script: str) -> int:
    return sum(old != new for old, new in zip(text, _converter(script).convert(text), strict=False))


@cache
def _converter(script: str) -> Any:
    from opencc import OpenCC

    return OpenCC(CHINESE_SCRIPTS[script])
