"""A record dressed as a report: front matter, perhaps a summary of its own, and headings.

The headings and the lines of front matter below are model-written. The network sees their words only
through the encoder's embeddings, which carry the lesson over to other languages and wordings.
"""

from collections import Counter
from random import Random

from variations import gist, plain, sentences_in

from polysumm.text.words import words

SUMMARY_HEADINGS = {
    "en": [
        "Abstract",
        "Summary",
        "Executive summary",
        "Executive Summary",
        "Overview",
        "Key findings",
        "Highlights",
        "In brief",
        "Synopsis",
    ],
    "fr": ["Résumé", "Synthèse", "En bref", "L'essentiel", "Principaux résultats"],
    "de": ["Zusammenfassung", "Kurzfassung", "Überblick", "Das Wichtigste in Kürze"],
    "ja": ["要旨", "要約", "摘要", "まとめ"],
}
FRONT_HEADINGS = {
    "en": [
        "Foreword",
        "Preface",
        "Acknowledgements",
        "Acknowledgments",
        "About the authors",
        "Disclaimer",
        "Dedication",
        "Copyright",
    ],
    "fr": ["Avant-propos", "Préface", "Remerciements", "Avertissement", "Mentions légales"],
    "de": ["Vorwort", "Danksagung", "Impressum", "Grußwort", "Haftungsausschluss"],
    "ja": ["まえがき", "序文", "謝辞", "免責事項"],
}
# In each, {} stands for some of the document's own commonest words.
FRONT_LINES = {
    "en": [
        "Prepared by the {} working group.",
        "Written for the {} committee by its staff.",
        "Presented by the {} team",
        "We thank everyone who helped with this work on {}.",
        "I am glad to introduce this study of {}.",
        "The views given here on {} are the authors' own.",
        "Good morning, and welcome to this session on {}.",
        "I am grateful to my colleagues for their patience and support.",
        "Please send any comments to the {} office.",
        "This work was funded by a grant from the {} foundation.",
        "Second edition, revised by the {} department.",
        "No part of this text on {} may be copied without permission.",
        "Introduction to {}",
    ],
    "fr": [
        "Document préparé par le groupe {}.",
        "Nous remercions tous ceux qui ont contribué à ce travail sur {}.",
        "J'ai le plaisir de présenter cette étude sur {}.",
        "Les opinions exprimées sur {} n'engagent que les auteurs.",
    ],
    "de": [
        "Erstellt von der Arbeitsgruppe {}.",
        "Wir danken allen, die an dieser Arbeit über {} mitgewirkt haben.",
        "Ich freue mich, Ihnen diesen Bericht über {} vorzulegen.",
        "Alle Angaben zu {} sind ohne Gewähr.",
    ],
    "ja": ["本書は{}の作業部会が作成した。", "{}についてご協力いただいた皆様に感謝いたします。"],
}


def with_structure(record: dict, others: list[dict], rng: Random) -> dict:
    language, made = record["language"], plain(record, others, rng)
    common = _common_words(record)

    def drawn(table: dict[str, list[str]]) -> str:
        return rng.choice(table[language])

    def front_line() -> str:
        return drawn(FRONT_LINES).format(" ".join(rng.sample(common, min(len(common), rng.randint(1, 3)))))

    blocks = [front_line() for _ in range(rng.choice([0, 0, 1, 2]))]
    for _ in range(rng.choice([0, 1, 1, 2])):
        foreign = sentences_in(rng.choice(others))
        lines = [
            front_line() if rng.random() < 0.5 else rng.choice(foreign) for _ in range(rng.randint(1, 4))
        ]
        blocks += f"## {drawn(FRONT_HEADINGS)}", " ".join(lines)
    if rng.random() < 0.6:
        if rng.random() < 0.75:
            blocks.append(f"## {drawn(SUMMARY_HEADINGS)}")
        blocks.append(
            " ".join(each if each[-1] in ".。" else f"{each}." for each in sentences_in(record, "summary"))
        )
        made["summary"] = gist(record, rng)
    for number, paragraph in enumerate(filter(str.strip, record["text"].split("\n"))):
        if not number or rng.random() < len(paragraph) / 1500:
            own = _common_words({"text": paragraph})[: rng.randint(1, 3)]
            blocks.append(f"## {' '.join(own).capitalize() or number}")
        blocks.append(paragraph)
    return made | {"text": "\n\n".join(blocks)}


def _common_words(record: dict) -> list[str]:
    longer = Counter(word for word in words(record["text"]) if len(word) > 5 or "\u4e00" <= word <= "\u9fff")
    return [word.capitalize() for word, _ in longer.most_common(8)]
