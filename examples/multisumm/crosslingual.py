"""The paper's cross-lingual test: summarize into another language directly, and by two pipelines.

A stage I model translates for the pipelines. Writes direct.jsonl, trans-summ.jsonl and summ-trans.jsonl.

example, after examples/multisumm.sh:
  python crosslingual.py examples/sample/en.test.jsonl --to de -o runs/en-de \\
    --summarizer runs/multisumm/stage2/checkpoint_best.pt \\
    --translator runs/multisumm/stage1/checkpoint_last.pt
"""

import argparse
import json
from pathlib import Path

from polysumm.models import open_model
from polysumm.readers import read_documents
from polysumm.request import Runtime
from polysumm.support.files import output_file
from polysumm.support.parallel import thread_share
from polysumm.text.languages import language_of, normalize_language
from polysumm.text.sentences import split_sentences

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("documents")
parser.add_argument("--to", required=True, type=normalize_language)
for option in ("--summarizer", "--translator"):
    parser.add_argument(option, required=True)
parser.add_argument("-o", "--output", required=True, type=Path)
args = parser.parse_args()
# Not through Summarizer, which would call on another translator where these have not learned to translate.
runtime = Runtime(threads=thread_share())
summarizer, translator = open_model(args.summarizer, runtime), open_model(args.translator, runtime)


def summarize(text: str, source: str, target: str) -> str:
    return summarizer.generate([text], source, target)[0]


def translate(text: str, source: str) -> str:
    sentences = [sentence.text for sentence in split_sentences(text, source)]
    return " ".join(translator.generate(sentences, source, args.to))


systems = {
    "direct": lambda text, source: summarize(text, source, args.to),
    "trans-summ": lambda text, source: summarize(translate(text, source), args.to, args.to),
    "summ-trans": lambda text, source: translate(summarize(text, source, source), source),
}
documents = list(read_documents([args.documents]))
for name, system in systems.items():
    with output_file(args.output / f"{name}.jsonl", [args.documents]) as stream:
        for document in documents:
            summary = system(document.text, language_of(document))
            record = {"id": document.id, "language": args.to, "summary": summary}
            stream.write(json.dumps(record, ensure_ascii=False).encode() + b"\n")
