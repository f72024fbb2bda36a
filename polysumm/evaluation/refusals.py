"""Files that can be paired, but would get a wrong score in silence."""

import re
from collections.abc import Sequence

from polysumm.errors import PolysummError
from polysumm.evaluation import references
from polysumm.evaluation.examples import GoldExample, Run
from polysumm.evaluation.outputs import Output
from polysumm.readers import ReadOptions
from polysumm.readers.records.parsing import field_key

_SYSTEM_FIELD = re.compile("pred|generat|hypoth|candidate|output|system|model")


def refuse_ambiguous_lists(files: Sequence[Output], examples: Sequence[GoldExample]) -> None:
    """A system's list is sentences, so a reference's may be too. Read as references, it would score low."""
    reference = next((example.origin for example in examples if example.is_listed), None)
    summary = next((file.first_list for file in files if file.first_list), None)
    if reference and summary:
        raise PolysummError(
            f"{reference}: the list may be several references, or the sentences of one "
            f"as at {summary}; give --reference-list references or --reference-list sentences"
        )


def refuse_row_numbers_as_ids(
    file: Output, examples: Sequence[GoldExample], paths: Sequence[str], options: ReadOptions
) -> None:
    """A record with no id gets its row number, and would pair with a summary whose real id is that number."""
    wanted = [example.id for example in examples]
    if not (file.ids and paths) or file.ids == wanted or wanted[:1] != ["1"]:
        return
    summarized = set(file.ids)
    is_in_order = file.ids == [id for id in wanted if id in summarized]
    if not is_in_order and references.lacks_ids(paths[0], options):
        raise PolysummError(
            f"{file.name}: its ids are not the row numbers of the references in order, and those have no "
            f"id ({examples[0].origin}); give both the same ids, or name the field with --id-field"
        )


def refuse_another_order(
    file: Output, examples: Sequence[GoldExample], paths: Sequence[str], options: ReadOptions
) -> None:
    """Records with no id pair by order, though a field such as `url` may show that their orders differ."""
    if file.ids or not file.other_fields:
        return
    records = [record for path in paths for record in references.records_in(path, options)]
    ids = [example.id for example in examples]
    for key, ours in file.other_fields.items():
        same_field = [str(record.get(key, record.get(field_key(key)))) for record in records]
        for theirs in (same_field, ids):
            if ours != theirs and len(set(ours)) == len(ours) and set(ours) == set(theirs):
                raise PolysummError(
                    f"{file.name}: by {key!r}, its records are in another order than the references; "
                    "call that field 'id', or name it with --id-field"
                )


def refuse_copied_references(file: Output, run: Run, examples: Sequence[GoldExample]) -> None:
    """Scripts often add their output to a copy of the test set, whose `summary` is still the reference."""
    written = next((key for key in file.other_fields if _SYSTEM_FIELD.search(field_key(key))), None)
    pairs = zip(run.summaries, examples, strict=True)
    if written and all(summary == "\n".join(example.references) for summary, example in pairs):
        raise PolysummError(
            f"{file.name}: its 'summary' is the reference itself; "
            f"name the system's field, as in --system-field {written}"
        )
