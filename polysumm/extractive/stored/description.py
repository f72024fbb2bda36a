"""What a checkpoint or an exported folder says of its networks, in every version of both formats.

An export is a folder of JSON, ONNX, NumPy and tokenizer files, with no pickle.
"""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

from polysumm.encoders.pretrained import Pretrained
from polysumm.errors import PolysummError
from polysumm.extractive.nlssum.settings import NetworkSettings
from polysumm.extractive.words.settings import Weighting, WordSettings
from polysumm.support.manifest import MODEL_MANIFEST, Format


def _without_lead_prior(content: dict[str, Any]) -> dict[str, Any]:
    """In version 1 the scorer's graph applies the lead prior itself, so the selection must not."""
    return content | {"settings": content["settings"] | {"lead_prior": 0.0}}


def _with_words_apart(content: dict[str, Any]) -> dict[str, Any]:
    """Until version 3, NLSSum's part of a word model only adjusted a few scores. It is not run."""
    settings = dict(content["settings"])
    settings.pop("shortlist", None)
    if settings.pop("selection", "blocking") == "blocking":
        return content | {"settings": settings, "words": None}
    weighting = Weighting(chance=0.25, overlap=1.0, crowding=0.0, independence=0.03, dependent=0.25)
    words = WordSettings(settings["encoder"], settings["encoder_revision"], weighting=weighting._asdict())
    return content | {"settings": None, "words": asdict(words)}


CHECKPOINT_FORMAT = Format("polysumm-nlssum-checkpoint", (dict, _with_words_apart))
EXPORT_FORMAT = Format("polysumm-nlssum", (_without_lead_prior, _with_words_apart))


class Networks(NamedTuple):
    """A model has NLSSum, the word network, or both."""

    nlssum: NetworkSettings | None
    words: WordSettings | None

    @property
    def encoder(self) -> Pretrained:
        """Its tokenizer is that of both networks."""
        settings = self.nlssum or self.words
        assert settings
        return Pretrained(settings.encoder, settings.encoder_revision)

    def fields(self) -> dict[str, Any]:
        return {"settings": self.nlssum and asdict(self.nlssum), "words": self.words and asdict(self.words)}

    @classmethod
    def from_fields(cls, fields: dict[str, Any], origin: Path) -> Self:
        try:
            nlssum, words = fields["settings"], fields["words"]
            return cls(nlssum and NetworkSettings(**nlssum), words and WordSettings(**words))
        except (KeyError, TypeError) as error:
            raise PolysummError(f"{origin}: damaged ({error})") from None


@dataclass(frozen=True)
class ExportDescription:
    networks: Networks
    # Whether the encoder has yet to be assembled from its published weights.
    thin: bool

    def write(self, directory: Path) -> None:
        EXPORT_FORMAT.write(directory / MODEL_MANIFEST, self.networks.fields() | {"thin": self.thin})

    @classmethod
    def read(cls, directory: Path) -> Self:
        content = EXPORT_FORMAT.read(directory / MODEL_MANIFEST)
        return cls(Networks.from_fields(content, directory / MODEL_MANIFEST), bool(content.get("thin")))
