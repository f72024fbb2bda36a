"""Refuse files that pair without a fault, but probably not as they were meant to."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from polysumm.errors import PolysummError
from polysumm.evaluation.examples import GoldExample, Run
from polysumm.evaluation.outputs import Output
from polysumm.readers.records.parsing import field_key
from polysumm.rouge import score_all

# Reads the references' records again, with all their fields.
Records = Callable[[], Iterator[dict[str, Any]]]

_SAMPLE, _CHARACTERS = 200, 1000
# In ROUGE-1, a document's own summary beats that of another document by more than this.
_CLEAR_FACTOR, _CLEAR_POINTS = 1.5, 5
_SYSTEM_FIELD = re.compile("pred|generat|hypoth|candidate|output|system|model")


def check_row_numbers(
    file: Output, examples: Sequence[GoldExample], records: Records, id_names: Sequence[str]
) -> None:
    """A record with no id gets its row number for one, which may happen to be another record's real id."""
    wanted = [example.id for example in examples]
    if file.ids == wanted:
        return
    row_numbers = [str(number) for number in range(1, len(examples) + 1)]
    if wanted == row_numbers and (first := next(records(), None)) is not None:
        has_ids = any(field_key(key) in id_names and value not in (None, "") for key, value in first.items())
        if not has_ids and file.ids != sorted(set(file.ids) & set(wanted), key=int):
            raise PolysummError(
                f"{file.name}: its ids are not the row numbers of the references in order, and those have no "
                f"id ({examples[0].origin}); give both the same ids, or name the field with --id-field"
            )
    is_reordered = row_numbers in (wanted, file.ids) and sorted(file.ids) == sorted(wanted)
    if is_reordered and _fits_better_in_order(file, examples):
        raise PolysummError(
            f"{file.name}: its summaries fit the references in their order far better than by id, so the ids "
            "of one file seem to be mere row numbers; give both the same ids, or take the system's away"
        )


def _fits_better_in_order(file: Output, examples: Sequence[GoldExample]) -> bool:
    by_id = {example.id: example for example in examples}
    moved = [place for place, id in enumerate(file.ids) if id != examples[place].id][:_SAMPLE]

    def fit(partners: list[GoldExample]) -> float:
        summaries = [file.summaries[place][:_CHARACTERS] for place in moved]
        targets = [(" ".join(example.references) or example.text)[:_CHARACTERS] for example in partners]
        return score_all(zip(summaries, targets, strict=True))[:, 0, 2].mean()

    in_order = fit([examples[place] for place in moved])
    with_ids = fit([by_id[file.ids[place]] for place in moved])
    return in_order > max(_CLEAR_FACTOR * with_ids, with_ids + _CLEAR_POINTS)


def check_order(file: Output, examples: Sequence[GoldExample], records: Records, summary_field: str) -> None:
    """Records with no id may have one under another name, and it may show that their order differs."""
    if len(file.records) != len(examples):
        return
    keys = [key for key in file.records[0] if field_key(key) != field_key(summary_field)]
    references = list(records()) if keys else []
    for key in keys:
        ours = _column(file.records, key)
        for theirs in (_column(references, key), [example.id for example in examples]):
            if ours != theirs and len(set(ours)) == len(ours) and set(ours) == set(theirs):
                raise PolysummError(
                    f"{file.name}: by {key!r}, its records are in another order than the references; "
                    "call that field 'id', or name it with --id-field"
                )


def _column(records: Sequence[dict[str, Any]], key: str) -> list[str]:
    return [str(record.get(key, record.get(field_key(key)))) for record in records]


def check_lists(files: Sequence[Output], runs: Sequence[Run], examples: Sequence[GoldExample]) -> None:
    """A list is sentences in a system's file and several references in the other, unless both are alike."""
    listed = [place for place, example in enumerate(examples) if example.is_listed]
    if not listed:
        return
    alike = [file.first_list for file in files if file.first_list]
    alike += [
        run.origins[place]
        for run in runs
        for place in listed
        if run.summaries[place].split() == " ".join(examples[place].references).split()
    ]
    if alike:
        raise PolysummError(
            f"{examples[listed[0]].origin}: the list may be several references, or the sentences of one "
            f"as at {alike[0]}; give --reference-list references or --reference-list sentences"
        )


def check_field(file: Output, run: Run, examples: Sequence[GoldExample], summary_field: str) -> None:
    """Scripts often add their output to a copy of the test set, whose `summary` is still the reference."""
    others = [
        key
        for record in file.records[:1]
        for key, value in record.items()
        if _SYSTEM_FIELD.search(field_key(key))
        and field_key(key) != field_key(summary_field)
        and isinstance(value, str | list)
    ]
    pairs = zip(run.summaries, examples, strict=True)
    if others and all(summary == "\n".join(example.references) for summary, example in pairs):
        raise PolysummError(
            f"{file.name}: its {summary_field!r} is the reference itself; "
            f"name the system's field, as in --system-field {others[0]}"
        )
