"""Which languages a model translates between, and how each family is told the ones that are meant."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from polysumm.errors import PolysummError
from polysumm.seq2seq.folders import TOKENIZER_CONFIG, read_settings
from polysumm.seq2seq.language_tokens import (
    is_one_language,
    name_among,
    plain_code,
    target_tokens,
    variety_of,
)
from polysumm.text.languages import UNDETERMINED
from polysumm.translation.scripts import CHINESE_SCRIPTS, usual_script, wanted_script

# T5 was taught these from English. Asked for another language, it answers in German.
_T5_LANGUAGES = {"de": "German", "fr": "French", "ro": "Romanian"}
_MOST_LISTED = 12


@dataclass(frozen=True)
class Direction:
    # The languages that the model reads, as it names them. Empty if it does not tell.
    sources: tuple[str, ...] = ()
    # T5's: the words that go before each sentence.
    prompt: str = ""
    # OPUS-MT's: the token before each sentence, which names the language to write.
    target_token: str = ""
    # M2M100's: the token that each translation starts with. Each sentence then starts with its own.
    start: str = ""

    def tokens_before(self, language: str) -> list[str]:
        token = name_among(language, self.sources) if self.start else self.target_token
        return [token] if token else []

    def check_source(self, language: str, origin: str, is_stated: bool) -> None:
        if self.sources and not name_among(language, self.sources):
            found = "no known language" if language == UNDETERMINED else language
            advice = "" if is_stated else "; if that is wrong, give --language"
            reads = f"reads {_listed(self.sources)}"
            raise PolysummError(
                f"{origin}: the text is in {found}, but the translation model {reads}{advice}"
            )


def t5_direction(model: str, to: str) -> Direction:
    code = _target(model, to, tuple(_T5_LANGUAGES))
    return Direction(("en",), prompt=f"translate English to {_T5_LANGUAGES[code]}: ")


def multilingual_direction(model: str, to: str, tokens: tuple[str, ...]) -> Direction:
    return Direction(tokens, start=_target(model, to, tokens))


def marian_direction(model: str, to: str, folder: Path, vocabularies: list[Path]) -> Direction:
    """What the model does not record is taken on trust."""
    settings = read_settings(folder / TOKENIZER_CONFIG)
    sources, targets = _codes(settings, "source_lang"), _codes(settings, "target_lang")
    if not all(map(is_one_language, sources)):
        sources = ()
    tokens = target_tokens(vocabularies)
    if name_among(to, tokens) or (tokens and not name_among(to, targets)):
        return Direction(sources, target_token=_target(model, to, tokens))
    if targets:
        _target(model, to, targets)
    return Direction(sources)


def _codes(settings: dict[str, Any], side: str) -> tuple[str, ...]:
    return tuple(code for code in str(settings.get(side, "")).split("+") if code)


def _target(model: str, to: str, names: tuple[str, ...]) -> str:
    """The one of the model's `names` for the language `to`, or a refusal."""
    name = name_among(to, names)
    if not name:
        raise PolysummError(f"{model}: translates into {_listed(names)}, not {to}")
    script = wanted_script(to)
    written = variety_of(name).script or usual_script(to)
    if script and script != written and script not in CHINESE_SCRIPTS:  # those are converted afterwards
        raise PolysummError(
            f"{model}: cannot be told to write the script of {to}; "
            f"--to {plain_code(name)} leaves the script to the model"
        )
    return name


def _listed(names: tuple[str, ...]) -> str:
    codes = sorted(set(map(plain_code, names)))
    return ", ".join(codes) if len(codes) <= _MOST_LISTED else f"{len(codes)} other languages"
