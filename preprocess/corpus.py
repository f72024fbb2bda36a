"""Build a summarization set in one language from saved news: each description, with its title as the summary.

Reads web pages, RSS and Atom feeds, JSON Lines, and folders of them; also a JSON, CSV or Parquet file.
Records have a `description` and a `title`.

example:
  polysumm-preprocess corpus saved-pages/ feed.xml --language hr -o hr-news
"""

import argparse
import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean

from polysumm.errors import PolysummError
from polysumm.support.console import progress
from polysumm.support.files import output_directory
from polysumm.support.manifest import Format
from polysumm.text.languages import detect_language
from polysumm.text.words import words

from .arguments import language_code
from .news import Item, read_news

FORMAT = Format("polysumm-corpus")
MANIFEST = "corpus.json"
REASONS = ("empty", "date", "duplicate")

# 20.05.2019, 20. 5. 2019, 05/20/19, 2019-05-20, 2019年5月20日, 20. svibnja 2019, May 20, 2019
_DATE = re.compile(
    r"""(?<!\d)(?: \d\d?[./-]\ ?\d\d?[./-]\ ?(?:\d\d){1,2} | \d{4}[./年-]\d\d?[./月-]\d\d?日?
    | \d\d?\.?\ [^\W\d]+\.?\ (?:19|20)\d\d | [^\W\d]+\.?\ \d\d?,\ (?:19|20)\d\d )(?!\d)""",
    re.VERBOSE,
)
# "Newsletter, 20.05.2019" says no more than its date.
WORDS_BESIDE_A_DATE = 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", type=Path, metavar="INPUT")
    parser.add_argument("-o", "--output", required=True, metavar="FOLDER")
    parser.add_argument("--language", type=language_code, metavar="CODE", help="default: detected")
    parser.add_argument("--seed", type=int, default=1, help="of the split (default: 1)")
    parser.add_argument(
        "--drop-any-date", action="store_true", help="as the paper does, drop every title with a date in it"
    )


def run(args: argparse.Namespace) -> None:
    with output_directory(args.output, MANIFEST, args.inputs) as folder:
        pairs, dropped = _keep(progress(read_news(args.inputs), unit=" items"), args.drop_any_date)
        losses = ", ".join(f"{dropped[reason]} {reason}" for reason in REASONS)
        if not pairs:
            raise PolysummError(f"{args.inputs[0]}: no description with a title is left ({losses})")
        # The order of the input does not matter.
        order = sorted(pairs, key=lambda key: _digest(f"{args.seed} {key}"))
        sample = (pairs[key].description for key in order[:100])
        language = args.language or Counter(map(detect_language, sample)).most_common(1)[0][0]
        tenth = (len(order) + 5) // 10
        splits = {"train": order[2 * tenth :], "valid": order[:tenth], "test": order[tenth : 2 * tenth]}
        statistics = {}
        for split, keys in splits.items():
            with (folder / f"{language}.{split}.jsonl").open("w", encoding="utf-8", newline="\n") as stream:
                for key in keys:
                    text, title = pairs[key]
                    record = {"id": f"{language}-{key}", "language": language, "text": text, "summary": title}
                    print(json.dumps(record, ensure_ascii=False), file=stream)
            statistics[split] = _statistics([pairs[key] for key in keys])
        FORMAT.write(folder / MANIFEST, {"language": language, "dropped": dropped, "splits": statistics})
    print(f"{language}: kept {len(pairs)} of {len(pairs) + sum(dropped.values())}; dropped {losses}")
    print(f"{'split':<6}{'pairs':>9}{'text words':>12}{'summary words':>15}")
    for split, row in statistics.items():
        print(f"{split:<6}{row['pairs']:>9}{row['text_words']:>12.1f}{row['summary_words']:>15.1f}")


def _keep(items: Iterable[Item], any_date: bool) -> tuple[dict[str, Item], dict[str, int]]:
    """The pairs by a digest of their description's words, and how many were dropped for each reason."""
    pairs: dict[str, Item] = {}
    dropped = dict.fromkeys(REASONS, 0)
    for item in items:
        description = words(item.description)
        undated, dates = _DATE.subn(" ", item.title)
        if not description or not words(item.title):
            dropped["empty"] += 1
        elif dates and (any_date or len(words(undated)) <= WORDS_BESIDE_A_DATE):
            dropped["date"] += 1
        else:
            key = _digest(" ".join(description))
            dropped["duplicate"] += key in pairs
            pairs[key] = min(item, pairs.get(key, item))
    return pairs, dropped


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()


def _statistics(pairs: list[Item]) -> dict[str, float]:
    return {
        "pairs": len(pairs),
        "text_words": round(fmean([len(words(pair.description)) for pair in pairs] or [0]), 1),
        "summary_words": round(fmean([len(words(pair.title)) for pair in pairs] or [0]), 1),
    }
