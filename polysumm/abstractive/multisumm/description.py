"""All that running a MultiSumm model needs but its weights: kept in checkpoints and in exported folders."""

from dataclasses import asdict, dataclass, field
from typing import Any

from polysumm.abstractive.multisumm.vocabulary import Vocabulary, add_no_encoder
from polysumm.support.manifest import Format


def _add_no_pointer(content: dict[str, Any]) -> dict[str, Any]:
    """Version 1 had only the paper's transformer, and wrote across languages whatever it was trained on."""
    network = content["network"] | {"pointer": None}
    vocabulary = add_no_encoder(content["vocabulary"])
    return content | {"network": network, "vocabulary": vocabulary, "translates": True, "habits": {}}


CHECKPOINT_FORMAT = Format("polysumm-multisumm-checkpoint", (_add_no_pointer,))
EXPORT_FORMAT = Format("polysumm-multisumm", (lambda content: _add_no_pointer(content) | {"thin": False},))


@dataclass(frozen=True)
class PointerSettings:
    """Of a network that copies, starts from a pretrained encoder, or both."""

    width: int
    ffn_width: int
    # Of the token vectors: the pretrained encoder's width, or `width`.
    embedding_width: int
    copying: bool
    # 0 where the vocabulary is not an encoder's.
    pretrained_layers: int
    # The source's tokens that are read, EOS included. Of the others, only the words are counted.
    window: int
    # Added to a copied word's log-probability, times the chance that a summary has that word.
    word_bonus: float
    # The shortest summary, as a share of the language's usual length.
    min_length: float


@dataclass(frozen=True)
class Architecture:
    # "full", "partial" or "unshared"
    sharing: str
    layers: int
    heads: int
    pre_norm: bool
    # In tokens, EOS included.
    max_source_positions: int
    max_target_positions: int
    # None for the paper's transformer.
    pointer: PointerSettings | None = None

    @property
    def window(self) -> int:
        return self.pointer.window if self.pointer else self.max_source_positions


@dataclass(frozen=True)
class TargetStatistics:
    """Of the text that a model was taught to write in one language."""

    # The tokens that can be written without copying, the most frequent first.
    frequent_tokens: list[int]
    # A summary's median tokens, without EOS; 0 if the model has seen no summaries in the language.
    length: int = 0

    @classmethod
    def from_content(cls, content: dict[str, Any]) -> "TargetStatistics":
        return cls(content["shortlist"], content["length"])

    def content(self) -> dict[str, Any]:
        return {"shortlist": self.frequent_tokens, "length": self.length}


@dataclass(frozen=True)
class Description:
    network: Architecture
    vocabulary: Vocabulary
    # Those of the vocabulary's languages that the model was trained on, in either stage.
    languages: tuple[str, ...]
    # Whether it has learned to read one language and write another.
    translates: bool = False
    # By language. Only a pointer network has them.
    statistics: dict[str, TargetStatistics] = field(default_factory=dict)

    @classmethod
    def from_content(cls, content: dict[str, Any]) -> "Description":
        network = dict(content["network"])
        if network["pointer"]:
            network["pointer"] = PointerSettings(**network["pointer"])
        return cls(
            Architecture(**network),
            Vocabulary.from_content(content["vocabulary"]),
            tuple(content["languages"]),
            content["translates"],
            {language: TargetStatistics.from_content(own) for language, own in content["habits"].items()},
        )

    def content(self) -> dict[str, Any]:
        return {
            "languages": list(self.languages),
            "translates": self.translates,
            "network": asdict(self.network),
            "vocabulary": self.vocabulary.content(),
            "habits": {language: own.content() for language, own in self.statistics.items()},
        }

    def part(self, language: str) -> int:
        """Which of the model's encoders and decoders serve `language`."""
        return 0 if self.network.sharing == "full" else self.vocabulary.languages.index(language)

    def folder(self, language: str) -> str:
        """Where an exported model keeps the encoder and the decoder of `language`."""
        return "shared" if self.network.sharing == "full" else language

    def folders(self) -> dict[int, str]:
        """The folder of each part that was trained."""
        return {self.part(language): self.folder(language) for language in self.languages}
