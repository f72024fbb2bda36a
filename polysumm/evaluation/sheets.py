"""The sheet on which people rank summaries without knowing the systems, and the key that unblinds it."""

import csv
import hashlib
import io
import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from polysumm.errors import PolysummError
from polysumm.evaluation.examples import GoldExample, System
from polysumm.readers import read_table
from polysumm.support.files import PathLike
from polysumm.support.manifest import Format
from polysumm.writers.table import as_cell

KEY_FORMAT = Format("polysumm-ranking-key")
COLUMNS = ("item", "document", "summary", "rank", "code")
# Excel's cell holds 32,767 UTF-16 units, and a character may take two.
_CELL_CHARACTERS = 16_000
_RANK = re.compile(r"(\d{1,4})(?:[.,]0*|st|nd|rd|th)?")
# Only consonants, so that no spreadsheet takes a code for a number, a date or a word to correct.
_CODE_LETTERS = str.maketrans("0123456789abcdef", "bcdfghjklmnpqrst")


@dataclass(frozen=True)
class Key:
    systems: list[str]
    # For each item, its document's `id` and the `codes` of its rows in the order of `systems`.
    items: list[dict]

    @classmethod
    def read(cls, path: PathLike) -> "Key":
        if not Path(path).is_file():
            raise PolysummError(f"{path}: no such key file")
        match KEY_FORMAT.read(Path(path)):
            case {"systems": list(systems), "items": list(items)} if all(
                isinstance(item, dict) and len(item.get("codes", ())) == len(systems) for item in items
            ):
                return cls(systems, items)
        raise PolysummError(f"{path}: the key is damaged")


def make_sheet(
    examples: Sequence[GoldExample], systems: Sequence[System], count: int, seed: int
) -> tuple[bytes, Key]:
    """A CSV file of `count` random documents, each with the systems' summaries in a random order."""
    rng = random.Random(seed)
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(COLUMNS)
    items = []
    for number, place in enumerate(rng.sample(range(len(examples)), min(count, len(examples))), 1):
        example = examples[place]
        if not example.text:
            raise PolysummError(f"{example.origin}: ranking needs the document's text")
        codes, rows = [""] * len(systems), []
        for row, system in enumerate(rng.sample(range(len(systems)), len(systems))):
            summary = systems[system].runs[0].summaries[place]
            # From the row's content too, so that another sheet's key does not fit this one.
            digest = hashlib.sha256(ascii((seed, number, row, example.id, summary)).encode()).hexdigest()
            codes[system] = digest[:10].translate(_CODE_LETTERS)
            rows.append((as_cell(summary), "", codes[system]))
        text = f"Query: {example.query}\n\n{example.text}" if example.query else example.text
        pieces = [text[start : start + _CELL_CHARACTERS] for start in range(0, len(text), _CELL_CHARACTERS)]
        for piece, cells in zip_longest(pieces, rows):
            writer.writerow([number, as_cell(piece), *(cells or ("", "", ""))])
        items.append({"id": example.id, "codes": codes})
    # Without the byte-order mark, Excel takes UTF-8 for the local code page.
    return sheet.getvalue().encode("utf-8-sig", "replace"), Key([system.name for system in systems], items)


def read_ranks(path: PathLike, key: Key) -> dict[int, list[int]]:
    """For each item that was ranked, its ranks in the order of `key.systems`. Rows may be in any order."""
    places = {code: (i, j) for i, item in enumerate(key.items) for j, code in enumerate(item["codes"])}
    most = len(key.systems)
    ranks: dict[int, list[int]] = {}
    seen = set()
    for origin, row in read_table(path, ["code", "rank"]):
        code, rank = row["code"].strip().lower(), row["rank"].strip().lower()
        if not code and not rank:
            continue
        if code not in places:
            raise PolysummError(
                f"{origin}: the code {code[:20]!r} is not in the key; is it this sheet's key?"
            )
        if code in seen:
            raise PolysummError(f"{origin}: the code {code!r} is there twice; give each person's sheet alone")
        seen.add(code)
        if rank:
            if not (match := _RANK.fullmatch(rank)) or not 1 <= int(match[1]) <= most:
                raise PolysummError(
                    f"{origin}: the rank {rank[:20]!r} is not a whole number from 1 to {most}"
                )
            item, system = places[code]
            ranks.setdefault(item, [0] * most)[system] = int(match[1])
    for item, own in ranks.items():
        if 0 in own:
            code = key.items[item]["codes"][own.index(0)]
            raise PolysummError(
                f"{path}: item {item + 1} is partly ranked; the row with code {code} has no rank"
            )
    if not ranks:
        raise PolysummError(f"{path}: no rank is filled in")
    return ranks
