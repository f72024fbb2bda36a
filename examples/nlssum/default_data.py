"""The two files that the default model's recipe derives from the news corpora."""

import argparse
import json
import re
from collections import Counter
from itertools import islice

from polysumm.extractive.translations import read_translations
from polysumm.text.reading import read_documents


def true_leads(path: str, count: int) -> None:
    """Articles with their abstract back on top and their title as reference: openings that sum up."""
    for document in islice(read_documents([path]), count):
        text = f"{document.summary}\n\n{document.text}"
        record = {"id": document.id, "language": document.language, "text": text, "summary": document.title}
        print(json.dumps(record))


def word_list(path: str, count: int) -> None:
    """The commonest words, as one document for `translate`."""
    texts = (f"{document.summary} {document.text}" for document in read_documents([path]))
    counts = Counter(word for text in texts for word in re.findall(r"\b[a-z]{2,}\b", text))
    print(json.dumps({"language": "en", "sentences": [word for word, _ in counts.most_common(count)]}))


def dictionary(path: str, count: int) -> None:
    """The translated word list in MUSE's format, without the words that came out as phrases."""
    translation = next(read_translations(path))
    for word, translated in islice(
        zip(translation.source_sentences, translation.sentences, strict=True), count
    ):
        if translated.isalpha():
            print(word, translated.lower())


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (true_leads, word_list, dictionary)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("path")
    parser.add_argument("count", type=int)
    args = parser.parse_args()
    jobs[args.job](args.path, args.count)
