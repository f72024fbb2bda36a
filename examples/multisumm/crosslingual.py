"""The paper's cross-lingual test: summarize into another language directly, and by two pipelines.

A stage I model translates for the pipelines. Writes direct.jsonl, trans-summ.jsonl and summ-trans.jsonl.

example, after examples/multisumm.sh:
  python crosslingual.py examples/sample/en.test.jsonl --to de -o runs/en-de \\
    --summarizer runs/multisumm/stage2/checkpoint_best.pt \\
    --translator runs/multisumm/stage1/checkpoint_last.pt
"""

import argparse
from dataclasses import replace
from pathlib import Path

from polysumm import Summarizer
from polysumm.files import output_file
from polysumm.text.languages import language_of
from polysumm.text.reading import read_documents
from polysumm.text.sentences import split_sentences
from polysumm.text.writing import write_summaries

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("documents")
for option in ("--to", "--summarizer", "--translator"):
    parser.add_argument(option, required=True)
parser.add_argument("-o", "--output", required=True, type=Path)
args = parser.parse_args()
summarizer, translator = Summarizer.load(args.summarizer), Summarizer.load(args.translator)


def translate(text: str, language: str) -> str:
    sentences = [sentence.text for sentence in split_sentences(text, language)]
    return " ".join(one.text for one in translator.summarize_all(sentences, language=language, to=args.to))


documents = list(read_documents([args.documents]))
translated = (
    replace(document, text=translate(document.text, language_of(document)), language=args.to, sentences=None)
    for document in documents
)
systems = {
    "direct": summarizer.summarize_all(documents, to=args.to),
    "trans-summ": summarizer.summarize_all(translated),
    "summ-trans": (
        replace(summary, text=translate(summary.text, summary.language), language=args.to)
        for summary in summarizer.summarize_all(documents)
    ),
}
for name, summaries in systems.items():
    with output_file(args.output / f"{name}.jsonl", [args.documents]) as stream:
        write_summaries(summaries, "jsonl", stream)
