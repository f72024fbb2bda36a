"""ROUGE for `fairseq-generate --scoring rouge`, equal to what `polysumm score` gives for its output."""

from dataclasses import dataclass, field

from fairseq.dataclass import ChoiceEnum, FairseqDataclass
from fairseq.scoring import BaseScorer, register_scorer

from polysumm.evaluation.inputs import guess_languages
from polysumm.rouge import MEASURES, Pair, score_all
from polysumm.rouge.scorer import TITLES
from polysumm.rouge.variants import VARIANTS, variant_named

VARIANT_CHOICES = ChoiceEnum(list(VARIANTS))


@dataclass
class RougeConfig(FairseqDataclass):
    rouge_variant: VARIANT_CHOICES = field(default="unicode", metadata={"help": "how ROUGE reads the text"})  # type: ignore[valid-type]
    rouge_stem: bool = field(default=False, metadata={"help": "stem words before comparing them"})


@register_scorer("rouge", dataclass=RougeConfig)
class RougeScorer(BaseScorer):
    def __init__(self, cfg: RougeConfig) -> None:
        super().__init__(cfg)
        self.variant = variant_named(str(cfg.rouge_variant), cfg.rouge_stem)

    def score(self) -> float:
        """ROUGE-L F1."""
        return self._f1()["rougeL"]

    def result_string(self) -> str:
        figures = ", ".join(f"{TITLES[measure]} = {value:.2f}" for measure, value in self._f1().items())
        return f"{figures} ({self.variant.signature()})"

    def _f1(self) -> dict[str, float]:
        _, languages = guess_languages(self.ref)
        scores = score_all(map(Pair, self.pred, self.ref, languages), self.variant.name, self.variant.stem)
        return dict(zip(MEASURES, (scores[..., 2].sum(0) / max(len(scores), 1)).tolist(), strict=True))
