"""Speech as it would be written: without fillers, stutters and a transcriber's notes.

Each list is short, since a word that is wrongly left out does more harm than one that stays.
"""

from functools import cache

import regex

# Sounds that are no word of the language: "um" is one in German and in Portuguese.
_FILLERS = {
    "en": "u+[hm]+ erm* mm+ h+m+ mm-hmm uh-huh",
    "de": "ä+h+m* öh+m* h+m+ mhm",
    "fr": "h?eu+h+ heu hum",
    "es": "e+h+ e+h?m+ mm+",
    "ca": "e+h+ ehm+ mm+",
    "pt": "ahn+ ãh+ hã+ ehm+ hu?m+",
    "it": "ehm+ e{2,}h* mm+",
    "nl": "[eu]+h+m* h+m+",
    "sv": "[eö]+h+m* h+m+",
    "da": "[æø]+h+m* h+m+",
    "no": "[eø]+h+m* h+m+",
    "pl": "y{2,} e{2,} h+m+",
    "tr": "ı{2,} e{2,} h+m+",
    "ru": "э(?:-?э)+ э+м+ м(?:-?м){2,}",
    "uk": "е(?:-?е)+ м(?:-?м){2,}",
    "ko": "[음어]",
    "zh": "[嗯呃]+",
    "ja": "えー+っ?と?ー* えっとー* ええと あのー+ そのー+ うーん",
}
# Words that speakers repeat when they hesitate, and never because the grammar asks for it.
_STUTTERED = {
    "en": """i a an the and or but so if to of for with at we you they he she it it's i'm we're they're
        you're that's there's this these what which when how just like was are can we've i've my our yeah""",
    "de": "ich wir und oder aber also dass ein eine mit von für wenn weil",
    "fr": "je il on et le la les de des un une que qui pour dans mais c'est",
    "es": "yo el los las y de un una que en con pero",
    "pt": "eu o os e de um uma que em com mas",
    "it": "io il e di un una che in con ma",
    "nl": "ik we de een en maar van",
    "ru": "я мы и в на с но это",
    "zh": "这个 那个 就是 然后 我们 所以 因为 但是 如果 其实",
}
_UNSPACED = ("zh", "ja")
_SOUNDS = "laugh|applau|music|noise|cough|sigh|crosstalk|inaudible|unintelligible|silence|pause"
NOTE = regex.compile(rf"(?i)\{{[\p{{L}} _-]{{1,30}}\}}|[\[(<](?:{_SOUNDS})\w*[\d: ]*[\])>]")
# "b-but" and "th that", but not "t-test".
_BROKEN_OFF = regex.compile(
    r"(?i)(?<![\w'’-])([bhtw]{1,2})(?:- ?| )(?=\1)(?=(?:but|the|th[aio]\w+|they|we|wh\w+|with|to|have)\b)"
)
# How a speaker takes the floor.
ASSENT = regex.compile(r"(?i)(?:okay|ok|yeah|alright|anyway)\b")
_OPENING_ASSENT = regex.compile(rf"^(?:[ ,]*{ASSENT.pattern})+(?=[ ,]+(?:\w+\W+){{4}})")
_SPELLED_OUT = regex.compile(r"\b(?:\p{Lu}_)+(?=s?\b)")  # "T_V_"
_LOOSE_MARK = regex.compile(r" +(?=[,.](?:\s|$))")
_LOOSE_STOP = regex.compile(r" +(?=[?!](?:\s|$))")
_SPARE_COMMA = regex.compile(r"^[,.，、…\s]+(?=\s|[^\d.])|[,，、]\s*(?=[,，、.。?!？！]|$)|(?<=[.?!]),")


def fluent(sentence: str, language: str | None) -> str:
    """For a sentence that is known to be spoken."""
    text = without_fillers(NOTE.sub(" ", sentence), language)
    text = _SPELLED_OUT.sub(lambda letters: letters[0].replace("_", ""), text)
    if language == "en":
        text = _OPENING_ASSENT.sub("", _BROKEN_OFF.sub("", text))
    if language in _STUTTERED:
        text = _stutters(language).sub(r"\g<phrase>", " ".join(text.split()))
    text = _LOOSE_MARK.sub("", " ".join(text.split()))
    if language != "fr":
        text = _LOOSE_STOP.sub("", text)
    if text == sentence:
        return text
    text = _SPARE_COMMA.sub("", text).strip()
    if not any(map(str.isalnum, text)):
        return sentence
    return text[0].upper() + text[1:] if sentence[0].isupper() and text.split()[0].islower() else text


def has_fillers(sentence: str, language: str | None) -> bool:
    return without_fillers(sentence, language) != sentence


def without_fillers(sentence: str, language: str | None) -> str:
    if language not in _FILLERS:
        return sentence
    return _fillers(language).sub("" if language in _UNSPACED else " ", sentence)


@cache
def _fillers(language: str) -> regex.Pattern[str]:
    sounds = "|".join(_FILLERS[language].split())
    if language in _UNSPACED:
        return regex.compile(rf"(?<![\u30a0-\u30ff])(?:{sounds})(?!逆)[，、,]?")
    # Not in capitals, after a number or in quotation marks: "the ER", "5 mm", 'said "um"'.
    word = rf"""(?<![\w'’"“„«-]|\d )(?!\p{{Lu}}{{2}})(?i:{sounds})(?![\w'’-])"""
    return regex.compile(rf"(?:, (?={word},))?{word}(?: ?,|\.\.\.|…)?")


@cache
def _stutters(language: str) -> regex.Pattern[str]:
    """Up to three words that are said again at once, the first of them from the list; not "and again"."""
    first = "|".join(_STUTTERED[language].split()).replace("'", "['’]")
    if language in _UNSPACED:
        return regex.compile(rf"(?<phrase>{first})(?:，?\g<phrase>)+")
    phrase = rf"(?!and (?!and))(?<phrase>(?:{first})(?: [\w'’]+){{0,2}}?)"
    return regex.compile(rf"(?i)(?<![\w'’-]){phrase}(?: ?,? \g<phrase>)+(?![\w'’-])")
