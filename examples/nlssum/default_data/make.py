"""The bundled models' documents, as JSON Lines on standard output: the corpora, and examples made from them.

The corpora lack what real files have. Their abstracts and leads were taken off, their queries are about
meetings and stories alone, and their groups are few. The made examples fill those gaps.
"""

import argparse
import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from unspaced import Replacer

from polysumm.text.reading import read_records
from polysumm.text.sentences import split_sentences
from polysumm.text.words import words

# How many documents each set gives; a small one is repeated. Sets that may train no shipped model are absent.
SETS = {
    "news/en": 3908,
    "news/fr": 5000,
    "headlines/de": 996,
    "headlines/es": 760,
    "headlines/ru": 908,
    "leads/ar": 552,
    "abstracts/en": 600,
    "papers/en": 281,
    "medical/en": 554,
    "wiki/de": 529,
    "wiki/ja": 832,
    "meetings/en": 105,
    "meetings/zh": 354,
    "emails/en": 348,
    "stories/en": 114,
    "query-meetings/en": 314,
    "query-stories/en": 228,
    "multi-reviews/en": 216,
}
# How many documents of each set come again with their reference on top.
SELF_SUMMED = {
    "news/fr": 2500,
    "papers/en": 400,
    "wiki/de": 400,
    "wiki/ja": 400,
    "leads/ar": 276,
    "meetings/en": 20,
}
# How many come again with a scene-setting opening.
SCENE_SET = {"news/en": 1200, "news/fr": 400}
# How many texts of several subjects are made from each set, with a query about one of them.
QUERIED = {"news/fr": 250, "news/en": 250, "wiki/ja": 100, "abstracts/en": 150, "medical/en": 100}
# How many documents, with their lead on top, get a query about one of their details.
DETAILS = {"wiki/de": 350, "papers/en": 200, "stories/en": 30}
# How many English articles come again with their first highlight alone, as a headline.
FIRST_HIGHLIGHTS = 2000
# How many French articles, which lack their lead, come again with their title as the reference.
TITLES = 1500
# The share of the news, made examples included, that comes again in a script without spaces.
UNSPACED_SHARE = 0.2
EVENT_GROUPS = 400


class Maker:
    def __init__(self, corpora: Path, split: str, share: float) -> None:
        self._rng, self._share = random.Random(0), share
        self._sets = {
            name: [record for _, record in read_records(corpora / f"{name}.{split}.jsonl.gz")]
            for name in SETS
        }

        news = [name for name in SETS if name.startswith(("news", "headlines", "leads"))]
        self._news = {record["id"] for name in news for record in self._sets[name]}

    def records(self) -> Iterator[dict]:
        replacer = Replacer()
        for record in self._spaced_records():
            yield record
            is_news = (
                record["id"].split("+")[0] in self._news
                and "query" not in record
                and "documents" not in record
            )
            if is_news and self._rng.random() < UNSPACED_SHARE:
                fields = [name for name in ("text", "summary", "title") if record.get(name)]
                yield (
                    record
                    | {name: replacer.replaced(record[name], record["language"]) for name in fields}
                    | {"language": "zh"}
                )

    def _spaced_records(self) -> Iterator[dict]:
        for record in self._drawn("news/en", FIRST_HIGHLIGHTS):
            yield record | {"summary": record["summary"].split("\n")[0]}
        for record in self._drawn("news/fr", TITLES):
            yield record | {"summary": record["title"], "title": None}
        for name, count in SETS.items():
            yield from map(self._plain, self._drawn(name, count))
        for name, count in SELF_SUMMED.items():
            yield from map(self._self_summed, self._drawn(name, count))
        for name, count in SCENE_SET.items():
            yield from map(self._scene_set, self._drawn(name, count))
        for name, count in QUERIED.items():
            yield from (self._queried(record, name) for record in self._drawn(name, count))
        for name, count in DETAILS.items():
            yield from filter(None, map(self._detail_queried, self._drawn(name, count)))
        yield from self._event_groups(self._sets["news/fr"], round(EVENT_GROUPS * self._share))

    def _drawn(self, name: str, count: int) -> list[dict]:
        records = self._rng.sample(self._sets[name], len(self._sets[name]))
        return [records[number % len(records)] for number in range(round(count * self._share))]

    def _plain(self, record: dict) -> dict:
        """With any one of its references, and as often without its title as with it."""
        summary = self._rng.choice([record["summary"], *record.get("references", [])])
        title = record.get("title") if self._rng.random() < 0.5 else None
        return record | {"summary": summary, "title": title, "references": None}

    def _self_summed(self, record: dict) -> dict:
        """The reference on top, as an abstract or a lead."""
        lead, title = _sentences(record["summary"], record), record.get("title") or ""
        made = self._plain(record) | {
            "id": f"{record['id']}+summed",
            "text": f"{record['summary']}\n{record['text']}",
        }
        if len(lead) <= 2 and len(words(title)) > 5:
            if self._rng.random() < 0.1:  # a text that begins with its own title
                made["text"] = f"{title}\n{made['text']}"
            return made | {"summary": title, "title": None}
        if self._rng.random() < 0.35:  # a short lead, which leaves the rest of the summary to the body
            return made | {"text": f"{' '.join(lead[: self._rng.randint(1, 3)])}\n{record['text']}"}
        # A long lead, of which the summary is the opening and what is most like the title.
        merit = [
            _overlap(sentence, title) + self._rng.random() / 8 + 0.25 / (1 + place)
            for place, sentence in enumerate(lead)
        ]
        best = sorted(range(len(lead)), key=merit.__getitem__, reverse=True)[: self._rng.randint(2, 8)]
        return made | {"summary": "\n".join(lead[index] for index in sorted(best))}

    def _scene_set(self, record: dict) -> dict:
        """Opens with a detail or two that the reference leaves out, and only then comes to the point."""
        sentences = _sentences(record["text"], record)
        is_lead_off = "title" in record
        later = [
            each for each in sentences[2:] if len(each) > 40 and each[0].isalpha() and each.endswith(".")
        ]
        details = sorted(later, key=lambda sentence: _overlap(sentence, record["summary"]))[: len(later) // 2]
        opening = self._rng.sample(details, min(len(details), self._rng.randint(1, 2)))
        text = record["text"]
        for sentence in opening:
            text = text.replace(sentence, "", 1)
        made = self._plain(record) | {"id": f"{record['id']}+scene"}
        return made | {"text": "\n".join([" ".join(opening), record["summary"] * is_lead_off, text]).strip()}

    def _queried(self, record: dict, name: str) -> dict:
        """The text among others. The query is its title, or a few words that it shares with its summary."""
        texts = [other["text"] for other in self._rng.sample(self._sets[name], self._rng.randint(2, 6))]
        others = set(words(" ".join(texts)))
        own = sorted(set(words(record["summary"])) & set(words(record["text"])) - others) or words(
            record["summary"]
        )
        query = " ".join(self._rng.sample(own, min(len(own), self._rng.randint(1, 4))))
        if record.get("title") and self._rng.random() < 0.6:
            query = record["title"]
        texts.insert(self._rng.randint(0, len(texts)), record["text"])
        made = record | {"id": f"{record['id']}+queried", "query": query, "title": None}
        if self._rng.random() < 0.3:
            return made | {"text": None, "documents": texts}
        return made | {"text": "\n".join(texts)}

    def _detail_queried(self, record: dict) -> dict | None:
        """The query is the title with a word that a few sentences have. Some of those are the summary."""
        text = f"{record['summary']}\n{record['text']}"
        having = defaultdict(list)
        for sentence in _sentences(text, record):
            for word in dict.fromkeys(words(sentence)):
                having[word].append(sentence)
        subjects = [word for word, own in having.items() if len(word) > 5 and 3 <= len(own) <= 12]
        if not subjects:
            return None
        subject = self._rng.choice(subjects)
        answer = "\n".join(self._rng.sample(having[subject], min(len(having[subject]), 4)))
        query = f"{record.get('title', '') * (self._rng.random() < 0.7)} {subject}"
        return self._plain(record) | {
            "id": f"{record['id']}+detail",
            "text": text,
            "query": query,
            "summary": answer,
        }

    def _event_groups(self, records: list[dict], count: int) -> Iterator[dict]:
        """Articles whose titles and abstracts share several rare words. The abstracts are the summary."""
        keys = [set(words(f"{record['title']} {record['summary']}")) for record in records]
        having = defaultdict(list)
        for number, own in enumerate(keys):
            for word in own:
                having[word].append(number)
        used: set[int] = set()
        for number, own in enumerate(keys):
            rare = [word for word in sorted(own) if len(having[word]) <= 60]
            shared = Counter(other for word in rare for other in having[word] if other not in used)
            group = [other for other, common in shared.most_common(self._rng.randint(2, 6)) if common >= 5]
            if number in used or len(group) < 2 or not count:
                continue
            used.update(group)
            count -= 1
            yield {
                "id": f"{records[number]['id']}+group",
                "language": records[number]["language"],
                "documents": [records[other]["text"] for other in group],
                "summary": "\n".join(records[other]["summary"] for other in group),
            }


def _sentences(text: str, record: dict) -> list[str]:
    return [sentence.text for sentence in split_sentences(text, record["language"])]


def _overlap(sentence: str, other: str) -> float:
    """The share of their longer words that the two have in common."""
    first, second = ({word for word in words(text) if len(word.encode()) > 2} for text in (sentence, other))
    return len(first & second) / max(len(first | second), 1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("split", choices=["train", "valid"])
    args = parser.parse_args()
    for made in Maker(args.corpora, args.split, 1 if args.split == "train" else 0.07).records():
        print(json.dumps({name: value for name, value in made.items() if value is not None}))
