"""A question on a long document, against the same two models in sentence-transformers."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import mean

from benchmarks.harness import Comparison, run_command, run_function

WORDS, DOCUMENTS = 10_000, 3
PEER = "sentence-transformers"
PEER_SCRIPT = """
import sys
from pathlib import Path
from benchmarks.questions import peer
print(peer(*sys.argv[3:])(Path(sys.argv[1]), sys.argv[2]))
"""

# From a file and a question, the sentence that answers.
Answerer = Callable[[Path, str], str]


def ours() -> Answerer:
    from polysumm import Summarizer

    summarizer = Summarizer.load()
    return lambda path, question: summarizer.summarize(path, 1, query=question)


def peer(retriever_folder: str, reranker_folder: str, candidates: str) -> Answerer:
    """It re-ranks as many sentences as we do, but reads each only once, without its context."""
    from sentence_transformers import CrossEncoder, SentenceTransformer
    from sentencex import segment

    retriever, reranker = SentenceTransformer(retriever_folder), CrossEncoder(reranker_folder)

    @cache
    def read(path: Path) -> tuple:
        sentences = [each.strip() for each in segment("en", path.read_text("utf-8")) if each.strip()]
        return sentences, retriever.encode(sentences, normalize_embeddings=True)

    def answer(path: Path, question: str) -> str:
        sentences, vectors = read(path)
        nearest = (-vectors @ retriever.encode(question)).argsort()[: int(candidates)]
        return sentences[nearest[reranker.predict([(question, sentences[i]) for i in nearest]).argmax()]]

    return answer


def asking(load: Callable[..., Answerer], arguments: tuple, asked: list[tuple[Path, str]]) -> Callable:
    """The work gives each answer with its seconds."""
    answer = load(*arguments)

    def timed(path: Path, question: str) -> tuple[str, float]:
        start = time.perf_counter()
        return answer(path, question), time.perf_counter() - start

    return lambda: [timed(path, question) for path, question in asked]


def _peer_arguments() -> tuple[str, ...]:
    from benchmarks.inputs import encoder_folder
    from polysumm.encoders.embedding import Retriever
    from polysumm.encoders.reranking import Reranker
    from polysumm.extractive.answers.search import CANDIDATES

    pooling = "modules.json", "1_Pooling/config.json", "sentence_bert_config.json"
    return (
        str(encoder_folder(Retriever.source, *pooling)),
        str(encoder_folder(Reranker.source)),
        str(CANDIDATES),
    )


def _write_documents(corpora: Path, scratch: Path) -> list[tuple[Path, list[str]]]:
    """Each is some of XQuAD's English texts and then papers, with the questions on those texts."""
    from polysumm.readers import read_documents, read_lines

    texts = list(map(json.loads, read_lines(corpora / "answers" / "en.test.jsonl.gz")))
    papers = read_documents([corpora / "papers" / "en.test.jsonl.gz"])
    written = []
    for number, record in enumerate(texts[:DOCUMENTS]):
        text = record["text"]
        while len(text.split(" ")) < WORDS:
            text += f"\n\n{next(papers).text}"
        path = scratch / f"{number}.txt"
        path.write_text(" ".join(text.split(" ")[:WORDS]), "utf-8")
        written.append((path, [each["question"] for each in record["questions"]]))
    return written


def comparisons(corpora: Path, scratch: Path) -> Iterator[Comparison]:
    documents, arguments = _write_documents(corpora, scratch), _peer_arguments()
    (scratch / "short.txt").write_text("The dam held. It rained.")
    warming = [(scratch / "short.txt", "What held?")]
    run_function(asking, ours, (), warming)  # fills the cache

    path, (question, *_) = documents[0]
    own = run_command(["polysumm", "summarize", path, "-n", 1, "--query", question])
    other = run_command([sys.executable, "-c", PEER_SCRIPT, path, question, *arguments])
    yield Comparison(f"A question on {WORDS:,} words", PEER, own, other, "")

    first = [(path, questions[0]) for path, questions in documents]
    further = [(path, question) for path, questions in documents for question in questions[1:5]]
    asked = [*warming, *first, *further]
    runs = run_function(asking, ours, (), asked), run_function(asking, peer, arguments, asked)
    for kind, span in ("first", slice(1, -len(further))), ("further", slice(-len(further), None)):
        own, other = (run.output[span] for run in runs)
        same = sum(mine.endswith(theirs[-30:]) for (mine, _), (theirs, _) in zip(own, other, strict=True))
        each = (replace(run, seconds=mean(seconds for _, seconds in run.output[span])) for run in runs)
        work = f"A {kind} question on {WORDS:,} words, with the models loaded"
        yield Comparison(work, PEER, *each, f"{same} of {len(own)} answers the same")
