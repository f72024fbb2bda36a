"""sacreBLEU's corpus-level BLEU and chrF, each with sacreBLEU's own signature."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, ClassVar

from polysumm.evaluation.examples import GoldExample
from polysumm.evaluation.metrics.base import CorpusMetric

# sacreBLEU's own tokenizers for Japanese and Korean need MeCab, and it has none for the others.
_TOKENIZERS = {"zh": "zh"} | dict.fromkeys(("ja", "th", "lo", "km", "my"), "char")


class Bleu(CorpusMetric):
    option, help = "bleu", "add sacreBLEU's BLEU"
    titles: ClassVar = {"bleu": "BLEU"}

    def figures(self, examples: Sequence[GoldExample], summaries: Sequence[str]) -> dict[str, Any]:
        from sacrebleu.metrics import BLEU

        scorer = BLEU(tokenize=_TOKENIZERS.get(examples[0].group, "13a"), force=True)
        return {"bleu": _corpus_score(scorer, examples, summaries)}


class Chrf(CorpusMetric):
    option, help = "chrf", "add sacreBLEU's chrF"
    titles: ClassVar = {"chrf": "chrF"}

    def figures(self, examples: Sequence[GoldExample], summaries: Sequence[str]) -> dict[str, Any]:
        from sacrebleu.metrics import CHRF

        return {"chrf": _corpus_score(CHRF(), examples, summaries)}


def _corpus_score(scorer: Any, examples: Sequence[GoldExample], summaries: Sequence[str]) -> dict[str, Any]:
    # sacreBLEU takes all first references, then all second ones, with None where there is none.
    streams = zip_longest(*(_on_one_line(example.references) for example in examples))
    result = scorer.corpus_score(_on_one_line(summaries), list(streams))
    return {"score": result.score, "signature": str(scorer.get_signature())}


def _on_one_line(texts: Sequence[str]) -> list[str]:
    """BLEU's tokenizer would join a line that ends in a hyphen to the next."""
    return [text.replace("\n", " ") for text in texts]
