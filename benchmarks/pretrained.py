"""bart-large-cnn against transformers' `generate`, both with the model's own beam settings."""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from statistics import mean

from benchmarks.harness import Comparison, Run, run_function
from polysumm import Summarizer, rouge
from polysumm.readers import read_documents
from polysumm.text.document import Document
from polysumm.text.sentences import split_sentences

MODEL = "facebook/bart-large-cnn"
DOCUMENTS = 12
# These fit the model's window, so that both sides read the same text.
MOST_CHARACTERS = 4000


def ours(documents: list[Document]) -> Callable[[], list[str]]:
    summarizer = Summarizer.load(MODEL)
    return lambda: [summary.text for summary in summarizer.summarize_all(documents)]


def peer(documents: list[Document]) -> Callable[[], list[str]]:
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(MODEL), AutoModelForSeq2SeqLM.from_pretrained(MODEL)

    def summarize(document: Document) -> str:
        tokens = model.generate(**tokenizer(" ".join(document.text.split()), return_tensors="pt"))
        return tokenizer.decode(tokens[0], skip_special_tokens=True)

    return lambda: list(map(summarize, documents))


def comparisons(corpora: Path, scratch: Path) -> Iterator[Comparison]:
    news = read_documents(corpora / "news" / "en.test.jsonl.gz")
    documents = list(islice((each for each in news if len(each.text) <= MOST_CHARACTERS), DOCUMENTS))
    run_function(ours, [])  # converts the model, which would otherwise count towards our memory
    runs = run_function(ours, documents), run_function(peer, documents)
    quality = "ROUGE-Lsum " + " / ".join(f"{_lsum(run, documents):.1f}" for run in runs)
    yield Comparison(f"bart-large-cnn, {DOCUMENTS} news articles", "transformers", *runs, quality)


def _lsum(run: Run, documents: list[Document]) -> float:
    texts = ("\n".join(each.text for each in split_sentences(text, "en")) for text in run.output)
    pairs = zip(texts, documents, strict=True)
    return mean(rouge.score(text, document.summary, "en")["rougeLsum"].f1 for text, document in pairs)
