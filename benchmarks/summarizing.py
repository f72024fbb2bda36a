"""The bundled model against its encoder in transformers, and against two summarizers that people use."""

import os
import sys
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from statistics import mean

from benchmarks.harness import Comparison, Run, run_command, run_function
from benchmarks.inputs import write_book
from polysumm import Summarizer, rouge
from polysumm.encoders.pretrained import MINILM, TESTED_REVISIONS
from polysumm.readers import read_documents
from polysumm.text.document import Document
from polysumm.text.sentences import sentences_of
from polysumm.text.words import words

SENTENCES = {"en": 3, "fr": 1}
ENCODE_ARTICLE = f"""
import sys, torch
from transformers import AutoModel, AutoTokenizer
source = dict(pretrained_model_name_or_path={MINILM!r}, local_files_only=True)
source["revision"] = {TESTED_REVISIONS[MINILM]!r}
tokenizer, model = AutoTokenizer.from_pretrained(**source), AutoModel.from_pretrained(**source)
ids = torch.tensor(tokenizer(open(sys.argv[1], encoding="utf-8").read()).input_ids)
with torch.inference_mode():
    print([model(window[None]).last_hidden_state.shape for window in ids.split(512)])
"""


def news(corpora: Path, each: int) -> list[Document]:
    paths = [corpora / "news" / f"{language}.test.jsonl.gz" for language in SENTENCES]
    return [document for path in paths for document in islice(read_documents([path]), each)]


def lsum(documents: list[Document], run: Run) -> str:
    pairs = zip(run.output, documents, strict=True)
    return f"{mean(rouge.score(text, d.summary, d.language)['rougeLsum'].f1 for text, d in pairs):.2f}"


def ours(
    documents: list[Document], model: Path | str | None = None, precision: str | None = None
) -> Callable:
    summarizer = Summarizer.load(model, precision=precision)
    return lambda: [
        summary.text
        for language, count in SENTENCES.items()
        for summary in summarizer.summarize_all([d for d in documents if d.language == language], count)
    ]


def _minilm(**options: bool) -> tuple:
    from transformers import AutoModel, AutoTokenizer

    revision = TESTED_REVISIONS[MINILM]
    model = AutoModel.from_pretrained(MINILM, revision=revision, **options)
    return AutoTokenizer.from_pretrained(MINILM, revision=revision), model


def forward_pass(documents: list[Document]) -> Callable:
    import torch

    tokenizer, model = _minilm()

    @torch.inference_mode()
    def encode() -> None:
        for document in documents:
            for window in torch.tensor(tokenizer(document.text).input_ids).split(
                512
            ):  # no padding to pay for
                model(window[None])

    return encode


def bert_extractive_summarizer(documents: list[Document]) -> Callable:
    import torch
    import transformers

    tokenizer, model = _minilm(output_hidden_states=True)
    # It imports two classes that transformers has dropped, and does not use them here.
    sys.modules[transformers.__name__].__dict__.update(TransfoXLModel=None, TransfoXLTokenizer=None)
    from summarizer import Summarizer as Peer

    torch.set_grad_enabled(False)
    peer = Peer(custom_model=model, custom_tokenizer=tokenizer)
    return lambda: [
        "\n".join(peer(d.text, num_sentences=SENTENCES[d.language], return_as_list=True)) for d in documents
    ]


def lexrank(documents: list[Document]) -> Callable:
    """With our sentences and words: sumy's own need a download from NLTK."""
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
    from sumy.summarizers.lex_rank import LexRankSummarizer

    class Words:
        to_words = staticmethod(words)

    def summarize(document: Document) -> str:
        sentences = [Sentence(each.text, Words) for each in sentences_of(document, document.language)]
        chosen = LexRankSummarizer()(
            ObjectDocumentModel([Paragraph(sentences)]), SENTENCES[document.language]
        )
        return "\n".join(map(str, chosen))

    return lambda: list(map(summarize, documents))


def comparisons(corpora: Path, scratch: Path) -> Iterator[Comparison]:
    articles = news(corpora, 200)
    papers = list(islice(read_documents([corpora / "papers" / "en.test.jsonl.gz"]), 50))
    run_function(ours, articles[:1])  # fills the cache
    for kind, documents in (("news articles", articles), ("papers", papers)):
        peer = run_function(lexrank, documents)
        for model in ("default", "fast"):
            yield _compared(model, kind, documents, "sumy's LexRank", peer)

    book = write_book(corpora, scratch / "book.txt", 200_000)
    if before := os.environ.get("POLYSUMM_BEFORE"):  # the command of an earlier release
        runs = (run_command([command, "summarize", book]) for command in ("polysumm", before))
        yield Comparison("The default model, a 200,000-word book", "Polysumm 0.1.0", *runs, "")


def _compared(model: str, kind: str, documents: list[Document], name: str, peer: Run) -> Comparison:
    own = run_function(ours, documents, model)
    quality = f"ROUGE-Lsum {lsum(documents, own)} / {lsum(documents, peer)}" if peer.output else ""
    work = f"{'The default model' if model == 'default' else f'`--model {model}`'}, {len(documents)} {kind}"
    return Comparison(work, name, own, peer, quality)


def neural_comparisons(corpora: Path, scratch: Path) -> Iterator[Comparison]:
    documents = news(corpora, 50)
    peers = {
        "MiniLM-L12's fp32 forward pass": forward_pass,
        "bert-extractive-summarizer": bert_extractive_summarizer,
    }
    for name, peer in peers.items():
        yield _compared("default", "news articles", documents, name, run_function(peer, documents))
    article = scratch / "article.txt"
    article.write_text(documents[0].text, "utf-8")
    commands = ["polysumm", "summarize", article], [sys.executable, "-c", ENCODE_ARTICLE, article]
    yield Comparison("One article from the shell", "a transformers script", *map(run_command, commands), "")
