"""Measure support and unsupported names across languages, on news that was translated line for line.

FOLDER has NTREX-128 as LANGUAGE.txt.gz and document_ids.txt.gz. A line's translation stands in for a written
sentence. It is checked as it is, and again with one of its names replaced by a name from another document.
"""

import argparse
import random
import re
from collections import Counter
from itertools import groupby
from pathlib import Path

from polysumm.abstractive.chat.reading import Source
from polysumm.abstractive.support import checked
from polysumm.abstractive.unsupported import is_everyday_word
from polysumm.encoders.embedding import SentenceEmbedder
from polysumm.readers import read_lines
from polysumm.text.document import Document
from polysumm.text.summary import WrittenSentence

PAIRS = [("de", "en"), ("ru", "en"), ("ar", "en"), ("zh", "en"), ("en", "es"), ("en", "ru")]
# The limits were chosen on the documents before these.
FIRST_DOCUMENT = 60
# After the headline.
LINES = (1, 2)
# The second word of two with capitals, after one without: most often a surname.
SURNAME = re.compile(r"(?<=[a-zа-я] )[A-ZА-Я][a-zа-я]+ ([A-ZА-Я][a-zа-я]{3,})\b")
CAPITALIZED = re.compile(r"(?<=\w )[A-ZА-Я][a-zа-я]+\b")


def measure(documents: list[list[int]], languages: tuple[str, str], folder: Path) -> Counter:
    originals, translations = (list(read_lines(folder / f"{language}.txt.gz")) for language in languages)
    surnames = SURNAME.findall("\n".join(translations[: documents[0][0]]))
    embedder, rng, counts = SentenceEmbedder(1), random.Random(0), Counter()
    for numbers in documents:
        lines = tuple(originals[number] for number in numbers)
        document = Document("", "\n".join(lines), languages[0], lines)
        translation = " ".join(translations[number] for number in numbers)
        sentences = Source(document, None, None).sentences
        for index in LINES:
            line = translations[numbers[index]]
            name = rng.choice([each for each in surnames if each not in translation])
            written = list(map(WrittenSentence, [line, CAPITALIZED.sub(name, line, count=1)]))
            true, false = checked(written, languages[1], document, sentences, embedder, is_everyday_word)
            counts["lines"] += 1
            counts["supported"] += bool(true.support) and true.support[0].index == index
            counts["wrongly marked"] += bool(true.unsupported)
            counts["replaced"] += false.text != line
            counts["found"] += any(name in each for each in false.unsupported)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    ids = list(read_lines(folder / "document_ids.txt.gz"))
    documents = [list(own) for _, own in groupby(range(len(ids)), ids.__getitem__)][FIRST_DOCUMENT:]
    documents = [numbers for numbers in documents if len(numbers) > max(LINES)]
    print(
        "| Source | Written | Sentences | Right support first, % | Wrongly marked, % | Wrong name found, % |"
    )
    print("|---" * 6 + "|")
    for pair in PAIRS:
        counts = measure(documents, pair, folder)
        shares = [counts[name] / counts["lines"] for name in ("supported", "wrongly marked")]
        shares.append(counts["found"] / counts["replaced"])
        print("|", " | ".join([*pair, str(counts["lines"]), *(f"{100 * each:.0f}" for each in shares)]), "|")


if __name__ == "__main__":
    main()
