"""Whether the paper's two devices do what they are meant to: word replacement, and the label weights."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, islice
from pathlib import Path
from typing import Any

import numpy as np
import torch
from fairseq.checkpoint_utils import load_model_ensemble_and_task
from fairseq.utils import apply_to_sample
from torch import Tensor
from torch.nn.functional import normalize

from fairseq_ext.data.nls_dataset import LABEL_SETS
from polysumm import rouge
from polysumm.extractive.nlssum.encoder import SentenceEncoder
from polysumm.extractive.nlssum.label_search import label_weights, pool_sets
from polysumm.extractive.nlssum.windows import pack_windows
from polysumm.extractive.stored.trained import checkpoint_engines
from polysumm.extractive.translations import read_translations
from polysumm.readers import read_lines
from polysumm.support.checkpoints import read_checkpoint

# Croatian has no dictionary, so no training text is ever replaced into it.
ALIGNED_LANGUAGES = ("de", "es", "fr", "ru", "tr", "zh", "hr")
ALIGNED_LINES = 400
WEIGHED_LANGUAGES = ("de", "fr")
WEIGHED_DOCUMENTS = 400


@torch.inference_mode()
def alignment(
    checkpoint: Path, ntrex: Path, device: str, trained: bool = True
) -> dict[str, dict[str, float]]:
    """For each language, how near the encoder puts its lines to the English ones that they translate."""
    engine, _ = checkpoint_engines(read_checkpoint(checkpoint))
    encoder = (engine.network.sentences if trained else SentenceEncoder(engine.settings).eval()).to(device)

    def vectors_of(language: str) -> Tensor:
        """(lines, width). Each line is read on its own."""
        lines = list(islice(read_lines(ntrex / f"{language}.txt.gz"), ALIGNED_LINES))
        sentences = engine.tokenizer.encode(lines)
        windows = [pack_windows([ids], engine.tokenizer, engine.settings.window)[0] for ids in sentences]
        return torch.cat(encoder.encode(windows)).cpu()

    english = vectors_of("en")
    return {language: nearness(english, vectors_of(language)) for language in ALIGNED_LANGUAGES}


def nearness(english: Tensor, translated: Tensor) -> dict[str, float]:
    """Both are (lines, width). Their common mean is taken off, or every cosine would be near 1."""
    centre = torch.cat([english, translated]).mean(0)
    cosines = normalize(translated - centre) @ normalize(english - centre).T
    found = cosines.argmax(1) == torch.arange(len(english))
    return {
        "cosine": round(cosines.diag().mean().item(), 3),
        "found": round(100 * found.float().mean().item(), 1),
    }


@torch.inference_mode()
def weights(
    checkpoint: Path, data: Path, device: str, languages: Sequence[str] = WEIGHED_LANGUAGES
) -> dict[str, Any]:
    """For each target language, counts of how the weights order pairs of sentences, and each set's beta."""
    figures = {}
    for language in languages:
        overrides = {"data": str(data), "target_languages": language}
        (model,), _, task = load_model_ensemble_and_task([str(checkpoint)], overrides)
        model.eval().to(device)
        task.load_dataset("train")
        dataset = task.dataset("train")
        counts: Counter[str] = Counter()
        betas = []
        translations = read_translations(data.parent / f"en.{language}.jsonl")
        for number, translation in enumerate(islice(translations, WEIGHED_DOCUMENTS)):
            sample = dataset.collater([dataset[number]])
            (document,) = sample["texts"].documents
            sets = sample["sets"]
            if not sets.any(2).all():
                continue
            weight, beta = _learned_weights(model, apply_to_sample(lambda each: each.to(device), sample))
            labelled = sets.any(1)[0].numpy()
            english = _quality(document.sentences, document.summary, document.language)
            target = _quality(translation.sentences, translation.summary, language)
            counts.update(count_pairs(weight[labelled], english[labelled], target[labelled]))
            betas.append(beta)
        beta = dict(zip(LABEL_SETS, np.mean(betas, 0, dtype=float).round(3).tolist(), strict=True))
        figures[language] = {"pairs": counts, "beta": beta}
    return figures


def _learned_weights(model: Any, sample: dict[str, Any]) -> tuple[np.ndarray, np.ndarray]:
    """Equation 5's weights (sentences,) and beta (4,), for a batch of one short document."""
    vectors, *_ = model(sample)
    sets = sample["sets"]
    alpha = model.sentence_weigher(vectors, sample["real"]).sigmoid()
    examples = torch.cat([sets, sample["negatives"]], 1)
    beta = model.set_weigher(pool_sets(vectors, examples), examples.any(2))[:, : len(LABEL_SETS)].sigmoid()
    return label_weights(alpha, beta, sets)[0].cpu().numpy(), beta[0].cpu().numpy()


def _quality(sentences: list[str], summary: str, language: str) -> np.ndarray:
    """(sentences,): the mean of ROUGE-1 and ROUGE-2 F1 that each has alone."""
    scores = rouge.score_all((sentence, summary, language) for sentence in sentences)
    return scores[:, [rouge.MEASURES.index("rouge1"), rouge.MEASURES.index("rouge2")], 2].mean(1)


def count_pairs(weight: np.ndarray, english: np.ndarray, target: np.ndarray) -> Counter[str]:
    """Among pairs of sentences with no tie, those whose heavier one is better in the target language.

    A pair is "disputed" if the other sentence is the better one in English.
    """
    counts: Counter[str] = Counter()
    for first, second in combinations(range(len(weight)), 2):
        signs = [np.sign(values[first] - values[second]) for values in (weight, english, target)]
        if all(signs):
            by_weight, by_english, by_target = signs
            kind = "agreed" if by_english == by_target else "disputed"
            counts[kind] += 1
            counts[f"{kind}_followed"] += int(by_weight == by_target)
    return counts
