"""Which of Tesseract's data reads a language, and which language a page is in."""

import re
from functools import cache

from langcodes import Language

from polysumm.readers.documents.pdf.ocr import tesseract
from polysumm.readers.documents.pdf.ocr.hocr import DOUBTFUL, JUNK, Reading, reading_of
from polysumm.readers.documents.pdf.ocr.tesseract import Picture
from polysumm.text.languages import UNDETERMINED, detect_language, normalize_language

# Where to start, for each script that Tesseract can tell.
# fmt: off
_LANGUAGE_OF_SCRIPT = {
    "Latin": "en", "Fraktur": "de", "Cyrillic": "ru", "Greek": "el", "Arabic": "ar", "Hebrew": "he",
    "Devanagari": "hi", "Bengali": "bn", "Tamil": "ta", "Telugu": "te", "Kannada": "kn", "Malayalam": "ml",
    "Thai": "th", "Han": "zh", "Japanese": "ja", "Hiragana": "ja", "Katakana": "ja", "Korean": "ko",
    "Hangul": "ko",
}
# fmt: on
# Not the data for old spellings and typefaces, nor that for orientation or equations.
_DATA_OF_A_LANGUAGE = re.compile(r"(?!osd|equ)([a-z]{3})(?:_(?:sim|tra|latn|cyrl))?(?:_vert)?")
# In characters.
_ENOUGH_TO_TELL_THE_LANGUAGE = 100
# A page that is read with this confidence would gain little from other data.
_FLAWLESS = 93


def advice_to_install(language: str | None) -> str | None:
    """None if all is there for that language, or for an unknown one."""
    if not tesseract.is_installed():
        return "install Tesseract (on Debian or Ubuntu, the package tesseract-ocr)"
    if language in _data_by_language() or (language is None and _data_by_language()):
        return None
    code = Language.get(language or "en")
    name = "chi-sim" if language == "zh" else code.to_alpha3() if code.is_valid() else language
    return f"install Tesseract's data for {code} (on Debian or Ubuntu, the package tesseract-ocr-{name})"


def read_in(picture: Picture, language: str) -> Reading:
    data = _data_for(language)
    reading = reading_of(*tesseract.recognize(picture, data), picture.pixel_size)
    if not reading.lines:  # on a nearly blank page, one threshold for all takes the paper's grain for ink
        reading = reading_of(*tesseract.recognize(picture, data, by_local_contrast=True), picture.pixel_size)
    return reading._replace(language=language)


def read_in_own_language(picture: Picture, likely: str | None) -> Reading:
    """The most confident of the readings in the likely language, the script's, and that of the text found."""
    readings: dict[str, Reading] = {}

    def best_with(language: str) -> Reading:
        data = _data_for(language)
        readings[data] = (readings.get(data) or read_in(picture, language))._replace(language=language)
        return max(readings.values(), key=lambda reading: reading.confidence)

    best = best_with(likely or _language_by_script(picture))
    if likely and best.lines and best.confidence < DOUBTFUL:
        best = best_with(_language_by_script(picture))
    if found := _language_of(best):
        best = best_with(found)
    return best


def language_of_strip(picture: Picture) -> str | None:
    if not picture.strip:
        return None
    strip = Picture(picture.page, picture.strip, may_be_turned=False)
    try:
        return _language_of(read_in(strip, _language_by_script(strip)))
    except tesseract.Unreadable:
        return None


def _language_of(reading: Reading) -> str | None:
    can_tell = reading.confidence >= JUNK and len(reading.text) >= _ENOUGH_TO_TELL_THE_LANGUAGE
    return found if can_tell and (found := detect_language(reading.text)) != UNDETERMINED else None


def lacks_data(reading: Reading) -> bool:
    return (
        bool(reading.lines) and reading.confidence < _FLAWLESS and reading.language not in _data_by_language()
    )


def _language_by_script(picture: Picture) -> str:
    return _LANGUAGE_OF_SCRIPT.get(tesseract.script_in(picture) or "", "en")


def _data_for(language: str) -> str:
    """Its own, or else the nearest. Other scripts get English too, for their names in Latin letters."""
    installed = _data_by_language()
    script = _script_of(language)
    nearest = max(
        installed, key=lambda other: (other == language, _script_of(other) == script, other == "en")
    )
    english = installed.get("en", []) if _script_of(nearest) != "Latn" else []
    return "+".join(installed[nearest] + english)


@cache
def _data_by_language() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name in tesseract.installed_data():
        if data := _DATA_OF_A_LANGUAGE.fullmatch(name):
            found.setdefault(normalize_language(data[1]), []).append(name)
    return found


def _script_of(language: str) -> str | None:
    return Language.get(language).maximize().script
