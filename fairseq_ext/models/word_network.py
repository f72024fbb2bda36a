"""The word network alone, which is the model `fast`."""

from dataclasses import dataclass
from typing import Any

from fairseq.dataclass import FairseqDataclass
from fairseq.models import BaseFairseqModel, register_model

from polysumm.extractive.nlssum.settings import option
from polysumm.extractive.words.inputs import WordScores
from polysumm.extractive.words.torch_engine import WordModel, WordOutput

from ..data.word_dataset import WordTexts


@dataclass
class WordNetworkConfig(FairseqDataclass):
    dropout: float = option(0.1, "the network's dropout")


@register_model("word_network", dataclass=WordNetworkConfig)
class WordNetworkModel(BaseFairseqModel):
    def __init__(self, word_model: WordModel) -> None:
        super().__init__()
        self.word_model = word_model

    @classmethod
    def build_model(cls, cfg: WordNetworkConfig, task: Any) -> "WordNetworkModel":
        return cls(WordModel(task.adopt(None, with_words=True).words, cfg.dropout))

    def forward(self, sample: dict[str, Any]) -> WordOutput:
        return self.word_model(sample["words"].inputs)


def by_document(output: WordOutput, texts: WordTexts) -> list[WordScores]:
    term_counts = [len(row.inputs.terms) for row in texts.rows]
    sentence_counts = [len(row.indices) for row in texts.rows]
    parts = []
    for name, tensor in output._asdict().items():
        counts = term_counts if name == "terms" else sentence_counts
        parts.append([own.numpy() for own in tensor.detach().float().cpu().split(counts)])
    return [WordScores(*own) for own in zip(*parts, strict=True)]
