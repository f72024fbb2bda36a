"""NLSSum's four label sets by our oracle, and by a plain greedy oracle on Python sets, as in PreSumm.

Both sides start from the same sentences and the same four summaries of each document, and find the words
themselves. The German side is the dictionary's word-by-word rendering, so that no translation model is
needed; the oracle's work does not depend on how good a translation is.
"""

import pickle
import random
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from benchmarks.harness import Comparison, run_function
from polysumm.extractive.split import split_document
from polysumm.extractive.translations import Translation
from polysumm.readers import read_documents
from polysumm.readers.dictionaries import read_dictionary
from polysumm.rouge.oracle import Problem, solve
from polysumm.text.dictionary import invert, replace_words
from polysumm_preprocess.label import pose

REPEATS = 5
WORD = re.compile(r"[^\W_]+")


def plain_oracle(sentences: Sequence[str], summary: str, limit: int = 3) -> list[int]:
    def ngram_sets(text: str) -> tuple[set, set]:
        words = WORD.findall(unicodedata.normalize("NFKC", text).replace("\u00ad", "").casefold())
        return set(words), set(zip(words, words[1:], strict=False))  # noqa: RUF007

    def f1(candidate: set, reference: set) -> float:
        return 2 * len(candidate & reference) / max(len(candidate) + len(reference), 1)

    unigrams, bigrams = ngram_sets(summary)
    sets = [ngram_sets(sentence) for sentence in sentences]
    chosen: list[int] = []
    reached = 0.0
    for _ in range(limit):
        best = None
        for index in range(len(sentences)):
            if index not in chosen:
                trial = [*chosen, index]
                rouge1 = f1(set.union(*(sets[i][0] for i in trial)), unigrams)
                rouge2 = f1(set.union(*(sets[i][1] for i in trial)), bigrams)
                if (measure := round((rouge1 + rouge2) / 2, 12)) > reached:
                    best, reached = index, measure
        if best is None:
            break
        chosen.append(best)
    return chosen


def write_problems(corpora: Path, path: Path) -> int:
    forward = read_dictionary(corpora / "dictionaries" / "en-de.txt.gz")
    dictionaries, rng = {"de": (forward, invert(forward))}, random.Random(0)
    posed = []
    for document in read_documents(
        [corpora / "news" / f"en.{split}.jsonl.gz" for split in ("valid", "test")]
    ):
        split = split_document(document).text
        source = list(split.sentences)
        summary, *sentences = (replace_words(text, [forward], 1, rng) for text in [document.summary, *source])
        posed.append(pose(split, [Translation(document.id, "de", source, sentences, summary)], dictionaries))
    path.write_bytes(pickle.dumps([problem for problems in posed for problem in problems]))
    return len(posed) * REPEATS


def _problems(path: Path) -> list[Problem]:
    return [problem for _ in range(REPEATS) for problem in pickle.loads(path.read_bytes())]


def ours(path: Path) -> Callable[[], list[list[int]]]:
    problems = _problems(path)
    return lambda: [solution.chosen for solutions in solve(problems) for solution in solutions]


def peer(path: Path) -> Callable[[], list[list[int]]]:
    problems = _problems(path)
    return lambda: [plain_oracle(each.sentences, summary) for each in problems for summary in each.summaries]


def comparisons(corpora: Path, scratch: Path) -> Iterator[Comparison]:
    path = scratch / "labelling.pickle"
    documents = write_problems(corpora, path)
    fast, plain = run_function(ours, path), run_function(peer, path)
    differing = sum(a != b for a, b in zip(fast.output, plain.output, strict=True))
    quality = f"{differing} of {len(plain.output)} label sets differ" if differing else "same labels"
    work = f"Four label sets of {documents:,} documents"
    yield Comparison(work, "greedy oracle on Python sets", fast, plain, quality)
