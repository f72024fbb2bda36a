"""Put a system's summaries in the order of the examples, by id or by order, and tell its runs apart."""

from collections.abc import Sequence

from polysumm.errors import PolysummError
from polysumm.evaluation.examples import GoldExample, Run
from polysumm.evaluation.outputs import Output


def runs_of(files: Sequence[Output], examples: Sequence[GoldExample]) -> list[Run]:
    """Files that cover different examples are parts of one run; those that cover them again are more runs."""
    with_ids = [file for file in files if file.ids]
    without_ids = [file for file in files if file.summaries and not file.ids]
    if with_ids and without_ids:
        raise PolysummError(
            f"{without_ids[0].name}: its summaries have no ids, though {with_ids[0].name}'s do"
        )
    return _by_id(with_ids, examples) if with_ids else _by_order(files, examples)


def _by_order(files: Sequence[Output], examples: Sequence[GoldExample]) -> list[Run]:
    runs = []
    summaries: list[str] = []
    origins: list[str] = []
    for file in files:
        summaries += file.summaries
        origins += file.origins
        # An editor may have left blank lines at the end.
        while len(summaries) > len(examples) and not summaries[-1].strip() and not file.has_records:
            del summaries[-1], origins[-1]
        if len(summaries) == len(examples):
            runs.append(Run(summaries, origins))
            summaries, origins = [], []
        elif len(summaries) > len(examples) or file is files[-1]:
            is_too_long = len(summaries) > len(examples)
            left = origins[len(examples)] if is_too_long else examples[len(summaries)].origin
            counts = f"{len(summaries)} summaries for {len(examples)} references"
            raise PolysummError(f"{file.name}: {counts}; the first left over is {left}")
    return runs


def _by_id(files: Sequence[Output], examples: Sequence[GoldExample]) -> list[Run]:
    wanted = [example.id for example in examples]
    if all(file.ids == wanted for file in files):
        return [Run(file.summaries, file.origins) for file in files]
    runs: list[list[Output]] = []
    for file in files:
        if file.ids != wanted:
            _check_ids(file, set(wanted))
        for parts in runs:
            if all(set(part.ids).isdisjoint(file.ids) for part in parts):
                parts.append(file)
                break
        else:
            runs.append([file])
    note = "; files of one system that share ids are separate runs" if len(runs) > 1 else ""
    return [_joined(parts, examples, note) for parts in runs]


def _check_ids(file: Output, known: set[str]) -> None:
    seen: dict[str, str] = {}
    for id, origin in zip(file.ids, file.origins, strict=True):
        if id in seen:
            raise PolysummError(f"{origin}: the id {id!r} is also at {seen[id]}")
        if id not in known:
            raise PolysummError(f"{origin}: the id {id!r} is not among the references")
        seen[id] = origin


def _joined(parts: Sequence[Output], examples: Sequence[GoldExample], note: str) -> Run:
    ids = [id for part in parts for id in part.ids]
    summaries = [summary for part in parts for summary in part.summaries]
    origins = [origin for part in parts for origin in part.origins]
    place_of = {id: place for place, id in enumerate(ids)}
    if len(ids) < len(examples):
        missing = next(example for example in examples if example.id not in place_of)
        raise PolysummError(f"{parts[0].name}: no summary for the id {missing.id!r} ({missing.origin}){note}")
    order = [place_of[example.id] for example in examples]
    return Run([summaries[place] for place in order], [origins[place] for place in order])
