"""The bundled models beside sumy's LexRank and their encoder in sentence-transformers, as whole commands."""

import json
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from benchmarks.harness import WITHOUT_EXTRAS, Comparison, Run, run_command
from benchmarks.inputs import encoder_folder, write_book, write_records
from polysumm import rouge
from polysumm.encoders.reranking import Reranker
from polysumm.readers import read_documents
from polysumm.text.document import Document

NEWS = {"French": "news/fr", "Indonesian": "news/id", "English": "cnn/en"}
SENTENCES = 3
# Of each language. The peer takes about a second for three.
ENCODED_ARTICLES = 40
SUMY, ENCODER = "sumy's LexRank", "sentence-transformers"

# sumy's own sentences and words need a download from NLTK, and take longer than these.
LEXRANK_PEER = rf"""{WITHOUT_EXTRAS}
import json, re
from sentencex import segment
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.summarizers.lex_rank import LexRankSummarizer
class Words:
    to_words = re.compile(r"\w+").findall
for record in map(json.loads, open(sys.argv[1], "rb")):
    texts = segment(record["language"], record["text"])
    sentences = [Sentence(text, Words) for text in texts if text.strip()]
    chosen = LexRankSummarizer()(ObjectDocumentModel([Paragraph(sentences)]), {SENTENCES})
    print(json.dumps({{"summary": "\n".join(map(str, chosen))}}))
"""
# It only encodes, and chooses nothing. Given all sentences at once, it batches those of like length.
ENCODER_PEER = """
import json, sys
from sentence_transformers import SentenceTransformer
from sentencex import segment
records = map(json.loads, open(sys.argv[1], "rb"))
sentences = [text for each in records for text in segment(each["language"], each["text"]) if text.strip()]
print(len(SentenceTransformer(sys.argv[2]).encode(sentences)))
"""


def fast_comparisons(corpora: Path, scratch: Path) -> Iterator[Comparison]:
    for language, name in NEWS.items():
        documents = list(_articles(corpora, name))
        path = write_records(documents, scratch / "news.jsonl")
        peer, work = _lexrank(path), f"`--model fast`, {len(documents):,} {language} articles"
        for suffix, options in ("", []), (", in one process", ["--workers=1"]):
            ours = _summarize(path, "--model=fast", *options)
            yield Comparison(work + suffix, SUMY, ours, peer, _lsum(documents, ours, peer))


def default_comparisons(corpora: Path, scratch: Path) -> Iterator[Comparison]:
    each_language = (islice(_articles(corpora, name), ENCODED_ARTICLES) for name in NEWS.values())
    documents = list(chain.from_iterable(each_language))
    article = write_records(documents[:1], scratch / "article.jsonl")
    _summarize(article)  # fills the cache

    path = write_records(documents, scratch / "news.jsonl")
    ours, lexrank, work = _summarize(path), _lexrank(path), f"The default model, {len(documents)} articles"
    yield Comparison(work, SUMY, ours, lexrank, _lsum(documents, ours, lexrank))
    yield _beside_encoder(work, ours, path)

    text = write_book(corpora, scratch / "long.txt", 10_000).read_text("utf-8")
    path = write_records([Document("long", text, "fr")], scratch / "long.jsonl")
    yield _beside_encoder("The default model, a text of 10,000 words", _summarize(path), path)


def _articles(corpora: Path, name: str) -> Iterable[Document]:
    return read_documents([corpora / f"{name}.test.jsonl.gz"])


def _summarize(path: Path, *options: str) -> Run:
    return run_command(["polysumm", "summarize", path, "-n", SENTENCES, "--format=jsonl", *options])


def _lexrank(path: Path) -> Run:
    return run_command([sys.executable, "-c", LEXRANK_PEER, path])


def _beside_encoder(work: str, ours: Run, path: Path) -> Comparison:
    """The default model's encoder is the re-ranker, with its upper layers tuned."""
    peer = run_command([sys.executable, "-c", ENCODER_PEER, path, encoder_folder(Reranker.source)])
    return Comparison(work, ENCODER, ours, peer, f"the peer only encodes {int(peer.output):,} sentences")


def _lsum(documents: list[Document], *runs: Run) -> str:
    means = []
    for run in runs:
        summaries = (json.loads(line)["summary"] for line in run.output.rstrip("\n").split("\n"))
        pairs = [(text, each.summary, each.language) for text, each in zip(summaries, documents, strict=True)]
        means.append(rouge.score_all(pairs)[:, rouge.MEASURES.index("rougeLsum"), -1].mean())
    return "ROUGE-Lsum " + " / ".join(f"{mean:.1f}" for mean in means)
