"""The bundled models' documents, as JSON Lines on standard output: the corpora, and examples made from them.

The corpora lack what real files have. Their abstracts and leads were taken off, they have no front matter,
their queries are about meetings and stories alone, and their groups are few. The made examples fill the gaps.
"""

import argparse
import json
import random
from collections.abc import Iterator
from math import ceil
from pathlib import Path

import variations
from structure import with_structure
from unspaced import Replacer

from polysumm.readers import read_records

# How many documents each set gives; a small one is repeated. Sets that may train no shipped model are absent.
PLAIN = {
    "news/en": 3908,
    "cnn/en": 3000,
    "news/fr": 5000,
    "headlines/de": 996,
    "headlines/es": 760,
    "headlines/ru": 908,
    "leads/ar": 552,
    "abstracts/en": 600,
    "papers/en": 281,
    "medical/en": 554,
    "cases/en": 300,
    "proposals/en": 431,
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
# For each kind of example, how many are made from each set.
RECIPE = {
    variations.plain: PLAIN,
    variations.first_highlight: {"news/en": 2000},
    variations.title_as_summary: {"news/fr": 1500},
    variations.self_summed: {
        "news/fr": 2500,
        "leads/ar": 276,
        "papers/en": 200,
        "wiki/de": 250,
        "wiki/ja": 250,
        "medical/en": 100,
        "meetings/en": 20,
        "proposals/en": 200,
    },
    variations.scene_set: {
        "news/en": 1600,
        "news/fr": 800,
        "headlines/de": 200,
        "headlines/es": 150,
        "headlines/ru": 200,
    },
    with_structure: {
        "news/en": 500,
        "news/fr": 400,
        "papers/en": 300,
        "medical/en": 400,
        "wiki/de": 250,
        "wiki/ja": 200,
    },
    variations.among_others: {
        "news/fr": 250,
        "news/en": 250,
        "wiki/ja": 100,
        "abstracts/en": 150,
        "medical/en": 100,
    },
    variations.about_a_detail: {"wiki/de": 350, "papers/en": 200, "stories/en": 30},
}
EVENT_GROUPS = 400
# The share of the news that comes again in a script without spaces.
UNSPACED_SHARE = 0.2
VALIDATION_SHARE = 0.07


def records(corpora: Path, split: str, share: float) -> Iterator[dict]:
    rng, replacer = random.Random(0), Replacer()
    share *= 1 if split == "train" else VALIDATION_SHARE
    sets = {
        name: [record for _, record in read_records(corpora / f"{name}.{split}.jsonl.gz")] for name in PLAIN
    }
    for vary, counts in RECIPE.items():
        for name, count in counts.items():
            is_news = name.startswith(("news", "headlines", "leads"))
            drawn = rng.sample(sets[name], len(sets[name]))
            for number in range(ceil(count * share)):
                made = vary(drawn[number % len(drawn)], sets[name], rng)
                yield made | {"id": f"{made['id']} {vary.__name__}"}
                if (
                    is_news
                    and vary not in (with_structure, variations.among_others)
                    and rng.random() < UNSPACED_SHARE
                ):
                    fields = [field for field in ("text", "summary", "title") if made.get(field)]
                    replaced = {field: replacer.replaced(made[field], made["language"]) for field in fields}
                    yield made | replaced | {"language": "zh"}
    yield from variations.event_groups(sets["news/fr"], round(EVENT_GROUPS * share), rng)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("split", choices=["train", "valid"])
    parser.add_argument("--share", type=float, default=1, help="make only this share of the examples")
    args = parser.parse_args()
    for record in records(args.corpora, args.split, args.share):
        print(json.dumps({name: value for name, value in record.items() if value is not None}))
