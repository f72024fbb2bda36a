"""One file of a system's summaries: JSON Lines, plain lines, or what fairseq-generate printed."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from polysumm.errors import PolysummError
from polysumm.text.reading import ReadOptions
from polysumm.text.reading.fields import USUAL_NAMES, id_of
from polysumm.text.reading.records import field_key, json_lines, json_values
from polysumm.text.reading.source import Source, open_source

_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"')
_GENERATED = re.compile(r"^([STHD])-(\d+)\t(.*)")
_key = lru_cache(maxsize=64)(field_key)


@dataclass
class Output:
    name: str
    summaries: list[str] = field(default_factory=list)
    origins: list[str] = field(default_factory=list)
    # None where only the order pairs the summaries with their references.
    ids: list[str] | None = None
    # fairseq-generate prints these too.
    sources: list[str] = field(default_factory=list)
    targets: list[str] = field(default_factory=list)


def holds_records(source: Source) -> bool:
    return source.name.lower().removesuffix(".gz").endswith(".jsonl") or bool(_JSON_START.match(source.start))


def checked_lines(source: Source) -> list[tuple[str, str]]:
    """Each line's "file:line" and text."""
    located = ((f"{source.name}:{number}", line) for number, line in enumerate(source.lines(), 1))
    return [(origin, source.check_decoded(line, origin)) for origin, line in located]


def read_output(path: str, options: ReadOptions) -> Output:
    with open_source(path, options.encoding) as source:
        if holds_records(source):
            is_array = source.start.lstrip().startswith("[")
            records = (json_values if is_array else json_lines)(source)
            return _from_records(source.name, records, [*options.fields.names("id"), *USUAL_NAMES["id"]])
        if path.lower().removesuffix(".gz").endswith((".csv", ".tsv", ".parquet")):
            raise PolysummError(f"{path}: give a system's summaries as JSON Lines or text, not as a table")
        lines = checked_lines(source)
    if any(line.startswith("H-") and _GENERATED.match(line) for _, line in lines):
        return _from_generated(source.name, lines)
    return Output(source.name, [line for _, line in lines], [origin for origin, _ in lines])


def _from_records(name: str, records: Iterable[tuple[str, Any]], id_names: Sequence[str]) -> Output:
    output, ids = Output(name), []
    for origin, record in records:
        if isinstance(record, PolysummError):
            raise record
        values = {_key(key): value for key, value in record.items()} if isinstance(record, dict) else {}
        if "summary" not in values:
            raise PolysummError(f"{origin}: the record has no 'summary'")
        summary = values["summary"]
        if not isinstance(summary, str):
            sentences = [] if summary is None else summary
            if not isinstance(sentences, list) or not all(isinstance(each, str) for each in sentences):
                raise PolysummError(f"{origin}: the summary is neither a string nor a list of sentences")
            summary = "\n".join(sentences)
        ids.append(id_of(next((values[key] for key in id_names if key in values), None), origin))
        output.summaries.append(summary)
        output.origins.append(origin)
    if any(ids):
        if not all(ids):
            raise PolysummError(f"{output.origins[ids.index('')]}: the record has no 'id', though others do")
        output.ids = ids
    return output


def _from_generated(name: str, lines: list[tuple[str, str]]) -> Output:
    """Examples come in order of length, each as S(ource), T(arget), H(ypothesis) and D(etokenized) lines."""
    examples: dict[int, dict[str, str]] = {}
    current = None
    for origin, line in lines:
        # An editor may have trimmed the tab before an empty text.
        if not (match := _GENERATED.match(line + "\t")):
            continue
        kind, id, text = match[1], int(match[2]), match[3]
        if id in examples and (id != current or (kind in "ST" and "H" in examples[id])):
            raise PolysummError(f"{origin}: example {id} is there twice")
        current = id
        # With --nbest, the best hypothesis is the first.
        example = examples.setdefault(id, {"origin": origin})
        example.setdefault(kind, (text.partition("\t")[2] if kind in "HD" else text).strip())
    output = Output(name)
    for id in range(len(examples)):
        if "H" not in (example := examples.get(id, {})):
            raise PolysummError(f"{name}: example {id} is missing")
        output.summaries.append(example.get("D", example["H"]))
        output.origins.append(example["origin"])
        output.sources.append(example.get("S", ""))
        output.targets.append(example.get("T", ""))
    return output
