"""Which languages a model translates between, and how each family is told the ones that are meant."""

from dataclasses import dataclass
from pathlib import Path

from polysumm.errors import PolysummError
from polysumm.seq2seq.folders import TOKENIZER_CONFIG, read_settings
from polysumm.seq2seq.language_tokens import is_one_language, name_among, plain_code, target_tokens
from polysumm.text.languages import UNDETERMINED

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
    opening: str = ""
    # M2M100's: the token that each translation starts with. Each sentence then starts with its own.
    start: str = ""

    def tokens_before(self, language: str) -> list[str]:
        token = name_among(language, self.sources) if self.start else self.opening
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
    if to not in _T5_LANGUAGES:
        raise _cannot_write(model, to, tuple(_T5_LANGUAGES))
    return Direction(("en",), prompt=f"translate English to {_T5_LANGUAGES[to]}: ")


def multilingual_direction(model: str, to: str, tokens: tuple[str, ...]) -> Direction:
    if not (start := name_among(to, tokens)):
        raise _cannot_write(model, to, tokens)
    return Direction(tokens, start=start)


def marian_direction(model: str, to: str, folder: Path, vocabularies: list[Path]) -> Direction:
    """What the model does not record is taken on trust."""
    settings = read_settings(folder / TOKENIZER_CONFIG)
    sources, targets = (
        tuple(filter(None, str(settings.get(side, "")).split("+"))) for side in ("source_lang", "target_lang")
    )
    tokens = target_tokens(vocabularies)
    opening = name_among(to, tokens)
    if not opening and (tokens or targets) and not name_among(to, targets):
        raise _cannot_write(model, to, tokens or targets)
    return Direction(sources if all(map(is_one_language, sources)) else (), opening=opening or "")


def _cannot_write(model: str, to: str, names: tuple[str, ...]) -> PolysummError:
    return PolysummError(f"{model}: translates into {_listed(names)}, not {to}")


def _listed(names: tuple[str, ...]) -> str:
    codes = sorted(set(map(plain_code, names)))
    return ", ".join(codes) if len(codes) <= _MOST_LISTED else f"{len(codes)} other languages"
