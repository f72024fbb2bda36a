"""The one table of metrics. A new metric is a module in this folder and a row here."""

from polysumm.evaluation.metrics.base import CorpusMetric, Metric, SummaryMetric
from polysumm.evaluation.metrics.bertscore import BertScore
from polysumm.evaluation.metrics.bleu import Bleu, Chrf
from polysumm.evaluation.metrics.length import SummaryLength
from polysumm.evaluation.metrics.novelty import Novelty
from polysumm.evaluation.metrics.rouge import Rouge

__all__ = ["METRICS", "CorpusMetric", "Metric", "SummaryMetric"]

# In the order of their columns.
METRICS: tuple[type[Metric], ...] = (
    Rouge,
    BertScore,
    SummaryLength,
    Novelty,
    Bleu,
    Chrf,
)
