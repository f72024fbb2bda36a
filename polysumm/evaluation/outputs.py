"""One file of a system's summaries: JSON, plain lines, or what fairseq-generate printed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from polysumm.errors import PolysummError
from polysumm.evaluation.entries import (
    JSON_FORMATS,
    LINE_FORMATS,
    entries,
    line_entries,
    located_lines,
    refuse_escapes,
    texts_in,
)
from polysumm.readers import ReadOptions
from polysumm.readers.formats import format_of
from polysumm.readers.records.fields import USUAL_NAMES, Fields, id_of
from polysumm.readers.records.parsing import field_key
from polysumm.readers.records.values import string_of
from polysumm.readers.source import open_source

_GENERATED = re.compile(r"^([STHD])-(\d+)\t(.*)")


@dataclass
class Output:
    name: str
    summaries: list[str] = field(default_factory=list)
    origins: list[str] = field(default_factory=list)
    # Empty where only the order pairs the summaries with their references.
    ids: list[str] = field(default_factory=list)
    # The "file:line" of the first summary that came as a list of several sentences.
    first_list: str = ""
    has_records: bool = False
    # The records' other fields. Their values are kept only where there are no ids, as they may be ids.
    other_fields: dict[str, list[str]] = field(default_factory=dict)
    # fairseq-generate prints these too.
    sources: list[str] = field(default_factory=list)
    targets: list[str] = field(default_factory=list)


def read_output(path: str, options: ReadOptions, summary_field: str = "summary") -> Output:
    id_names = (*options.fields.names("id"), *USUAL_NAMES["id"])
    options = replace(options, fields=Fields(summary=summary_field), require_text=False)
    with open_source(path, options.encoding) as source:
        format = format_of(source)
        values: Iterable[tuple[str, Any]]
        if format.name in JSON_FORMATS:
            values = entries(source, format, options)
        elif format.name in LINE_FORMATS:
            lines = located_lines(source)
            if any(line.startswith("H-") and _GENERATED.match(line) for _, line in lines):
                return _from_generated(source.name, lines)
            values = line_entries(lines)
        else:
            kind = "a table" if format.holds_many else format.name
            raise PolysummError(f"{source.name}: give a system's summaries as JSON or text, not as {kind}")
        return _from_values(source.name, values, field_key(summary_field), id_names)


def _from_values(
    name: str, values: Iterable[tuple[str, Any]], summary_name: str, id_names: tuple[str, ...]
) -> Output:
    output, ids = Output(name), []
    for origin, value in values:
        summary, id = value, ""
        if isinstance(value, dict):
            summary_key, id_key = _keys(tuple(value), summary_name, id_names)
            if summary_key is None:
                raise PolysummError(
                    f"{origin}: the record has no {summary_name!r}; name its field with --system-field"
                )
            summary, id = value[summary_key], id_of(value.get(id_key), origin)
            output.has_records = True
            for key, other in value.items():
                if key not in (summary_key, id_key) and isinstance(other, str | int | list):
                    output.other_fields.setdefault(key, []).append("" if id else str(other))
        if isinstance(summary, str):
            summary = string_of(summary, "the summary", origin)
            if summary.startswith(('"', '["')) and summary.endswith(('"', '"]')):  # made JSON twice
                refuse_escapes(summary, origin)
        else:
            sentences = texts_in(summary, origin)
            summary = "\n".join(sentences)
            if len(sentences) > 1:
                output.first_list = output.first_list or origin
        ids.append(id)
        output.summaries.append(summary)
        output.origins.append(origin)
    if any(ids):
        if not all(ids):
            raise PolysummError(f"{output.origins[ids.index('')]}: the record has no 'id', though others do")
        output.ids = ids
    return output


@lru_cache(maxsize=64)
def _keys(keys: tuple[str, ...], summary_name: str, id_names: tuple[str, ...]) -> tuple[Any, Any]:
    """The keys of the summary and of the id, as records with these `keys` spell them."""
    spelled = {field_key(key): key for key in keys}
    return spelled.get(summary_name), next((spelled[name] for name in id_names if name in spelled), None)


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
