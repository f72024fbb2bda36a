"""All that running a MultiSumm model needs but its weights: kept in checkpoints and in exported folders."""

from dataclasses import asdict, dataclass
from typing import Any

from polysumm.abstractive.multisumm.vocabulary import Vocabulary
from polysumm.manifest import Format

CHECKPOINT_FORMAT = Format("polysumm-multisumm-checkpoint")
EXPORT_FORMAT = Format("polysumm-multisumm")
WEIGHTS_FILE = "weights.npz"


@dataclass(frozen=True)
class Network:
    # "full", "partial" or "unshared"
    sharing: str
    layers: int
    heads: int
    pre_norm: bool
    # In tokens, EOS included.
    max_source_positions: int
    max_target_positions: int


@dataclass(frozen=True)
class Description:
    network: Network
    vocabulary: Vocabulary
    # Those of the vocabulary's languages that the model was trained on, in either stage.
    languages: tuple[str, ...]

    @classmethod
    def from_content(cls, content: dict[str, Any]) -> "Description":
        vocabulary = Vocabulary.from_content(content["vocabulary"])
        return cls(Network(**content["network"]), vocabulary, tuple(content["languages"]))

    def content(self) -> dict[str, Any]:
        return {
            "languages": list(self.languages),
            "network": asdict(self.network),
            "vocabulary": self.vocabulary.content(),
        }

    def part(self, language: str) -> int:
        """Which of the model's encoders and decoders serve `language`."""
        return 0 if self.network.sharing == "full" else self.vocabulary.languages.index(language)

    def folder(self, language: str) -> str:
        """Where, in an exported model, CTranslate2 finds what summarizes `language` in the same language."""
        return "shared" if self.network.sharing == "full" else language
