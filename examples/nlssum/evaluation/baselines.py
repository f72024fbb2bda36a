"""The baselines of the equal-length gain. Each gives the indices of a text's sentences, best first."""

from collections import Counter

import numpy as np
from scipy import sparse

from polysumm.extractive.split import SplitText
from polysumm.text.words import words

DAMPING = 0.85
SATURATION, LENGTH_SHARE = 1.2, 0.75


def lead(text: SplitText) -> list[int]:
    return list(range(len(text.sentences)))


def lexrank(text: SplitText) -> list[int]:
    """Continuous LexRank (Erkan and Radev 2004): PageRank over the sentences' tf-idf cosines."""
    counts, _ = _counts(text)
    size = counts.shape[0]
    weighted = counts.multiply(np.log((size + 1) / (counts > 0).sum(0))).tocsr()
    unit = weighted.multiply(1 / (sparse.linalg.norm(weighted, axis=1)[:, None] + 1e-9)).tocsr()
    degrees = unit @ (unit.T @ np.ones(size)) + 1e-9
    scores = np.full(size, 1 / size)
    for _ in range(50):
        scores = (1 - DAMPING) / size + DAMPING * (unit @ (unit.T @ (scores / degrees)))
    return _best_first(scores)


def bm25(text: SplitText) -> list[int]:
    counts, columns = _counts(text)
    asked = counts[
        :, [columns[word] for word in words(text.query, text.language) if word in columns]
    ].toarray()
    spread, lengths = (asked > 0).sum(0), counts.sum(1)[:, None]
    rarity = np.log1p((len(asked) - spread + 0.5) / (spread + 0.5))
    damping = SATURATION * (1 - LENGTH_SHARE + LENGTH_SHARE * lengths / lengths.mean())
    return _best_first((rarity * asked * (SATURATION + 1) / (asked + damping)).sum(1))


def baselines_for(text: SplitText) -> dict:
    return {"Lead": lead, "LexRank": lexrank} | ({"BM25": bm25} if text.query else {})


def _counts(text: SplitText) -> tuple[sparse.csr_array, dict[str, int]]:
    """(sentences, words), and each word's column."""
    columns: dict[str, int] = {}
    cells = Counter(
        (row, columns.setdefault(word, len(columns)))
        for row, sentence in enumerate(text.sentences)
        for word in words(sentence, text.language)
    )
    shape = len(text.sentences), len(columns)
    return sparse.csr_array((list(cells.values()), tuple(zip(*cells, strict=True))), shape, float), columns


def _best_first(scores: np.ndarray) -> list[int]:
    return np.argsort(-scores, kind="stable").tolist()
