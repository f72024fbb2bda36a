"""First words that point back. The models learn most such signs, but weigh these plainest ones too little."""

from functools import cache

import regex

# No such word means something else at the start of a sentence in another of these languages.
_CONNECTIVES = """
    however nevertheless nonetheless therefore thus hence consequently instead otherwise
    jedoch dennoch trotzdem allerdings deshalb daher deswegen stattdessen
    cependant toutefois pourtant néanmoins sin_embargo no_obstante por_tanto por_eso
    contudo porém no_entanto portanto tuttavia pertanto echter daarom jednak dlatego
    однако поэтому проте однак ancak fakat namun 그러나 하지만 따라서
    但是 然而 因此 しかし そのため
"""
# Those that seldom stand for nothing, as "it" does in "It rains".
_PRONOUNS = {
    "en": "he she they",
    "de": "er",
    "fr": "elle ils elles",
    "es": "él ella ellos ellas",
    "pt": "ele ela eles elas",
    "ru": "он она они",
}


@cache
def _openers(pronouns: str) -> regex.Pattern[str]:
    choices = "|".join(word.replace("_", " ") for word in f"{_CONNECTIVES} {pronouns}".split())
    return regex.compile(rf"(?i)(?:{choices})(?:\b|(?<=\p{{Han}}|\p{{Hiragana}}))")


def points_back(sentence: str, language: str) -> bool:
    return _openers(_PRONOUNS.get(language, "")).match(sentence) is not None
