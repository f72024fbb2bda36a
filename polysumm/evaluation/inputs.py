"""Pair systems' summaries with their references, by id or by order, and refuse whatever does not pair."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from polysumm.errors import PolysummError
from polysumm.evaluation.outputs import Output, checked_lines, holds_records, read_output
from polysumm.named_paths import named_path
from polysumm.text.languages import UNDETERMINED, detect_language, normalize_language
from polysumm.text.reading import ReadOptions, read_documents
from polysumm.text.reading.source import open_source

_TABLE_SUFFIXES = (".json", ".csv", ".tsv", ".parquet", ".story")
_LANGUAGE_SAMPLE = 200
_OPENING = 400
# A reference of this many bytes tells its own language, which need not be its document's.
_TELLING_BYTES = 60
# Short texts are often taken for a neighbouring language, so a clear majority speaks for all.
_MAJORITY = 0.8


@dataclass(slots=True)
class Example:
    id: str
    references: Sequence[str]
    origin: str
    text: str = ""
    language: str = ""
    # The row that it counts in: its language, unless that was detected in a file of mixed languages.
    group: str = ""
    # The start of the document, which tells its language better than a short reference does.
    opening: str = ""


class System(NamedTuple):
    """Summaries and their "file:line", in the order of the examples."""

    name: str
    summaries: list[str]
    origins: list[str]


def read_evaluation(
    systems: Sequence[str],
    references: Sequence[str],
    options: ReadOptions,
    *,
    language: str | None = None,
    keep_text: bool = False,
    scoring: bool = True,
) -> tuple[list[Example], list[System]]:
    """`systems` are "FILE" or "NAME=FILE". Without `scoring`, `references` are only the documents."""
    outputs = {
        name: [read_output(path, options) for path in paths] for name, paths in _named(systems).items()
    }
    first = next(iter(outputs.values()))[0]
    by_line = bool(references) and all(_is_plain(path, options, first) for path in references)
    if by_line:
        examples = _from_lines(references, options.encoding, scoring)
        for example, source in zip(examples, first.sources, strict=False):
            example.text = example.text or source
    elif references:
        examples = _from_documents(references, options, keep_text, scoring)
    else:
        examples = _from_generated([output for files in outputs.values() for output in files])
    if scoring:
        if bare := next((example for example in examples if not example.references), None):
            raise PolysummError(f"{bare.origin}: no reference summary")
        _settle_languages(examples, normalize_language(language) if language else "")
    return examples, [_paired(name, files, examples, by_line) for name, files in outputs.items()]


def _named(systems: Sequence[str]) -> dict[str, list[str]]:
    """Unless it is given, a system's name is its file's, or the whole path where two files' are the same."""
    given = [named_path(system) for system in systems]
    stems = [Path(Path(path).name.removesuffix(".gz")).stem for _, path in given]
    names = [name or stem for (name, _), stem in zip(given, stems, strict=True)]
    files: dict[str, list[str]] = {}
    for number, ((name, path), stem) in enumerate(zip(given, stems, strict=True), 1):
        if not name:
            name = "stdin" if path == "-" else stem if names.count(stem) == 1 else path
            name = f"{name} ({number})" if name in files else name
        files.setdefault(name, []).append(path)
    return files


def _is_plain(path: str, options: ReadOptions, system: Output) -> bool:
    """Whether a file of references has one a line, rather than documents."""
    if options.format:
        return options.format == "text"
    if Path(path).is_dir() or path.lower().removesuffix(".gz").endswith(_TABLE_SUFFIXES):
        return False
    if not Path(path).is_file():  # a pipe can be read only once
        return system.ids is None
    with open_source(path, options.encoding) as source:
        return not holds_records(source)


def _from_lines(paths: Sequence[str], encoding: str | None, scoring: bool) -> list[Example]:
    files = []
    for path in paths:
        with open_source(path, encoding) as source:
            files.append(checked_lines(source))
        if not files[-1]:
            raise PolysummError(f"{source.name}: the file is empty")
        if len(files[-1]) != len(files[0]):
            raise PolysummError(f"{source.name}: {len(files[-1])} lines, but {paths[0]} has {len(files[0])}")
    examples = []
    for number, lines in enumerate(zip(*files, strict=True), 1):
        texts = [text for _, text in lines if text.strip()]
        examples.append(Example(str(number), texts, lines[0][0], "" if scoring else "\n".join(texts)))
    return examples


def _from_documents(
    paths: Sequence[str], options: ReadOptions, keep_text: bool, scoring: bool
) -> list[Example]:
    examples: dict[str, Example] = {}
    for document in read_documents(paths, replace(options, require_text=not scoring)):
        if document.id in examples:
            earlier = examples[document.id].origin
            raise PolysummError(f"{document.origin}: the id {document.id!r} is also at {earlier}")
        references = (document.summary, *document.other_summaries) if document.summary else ()
        text = document.text if keep_text else ""
        examples[document.id] = Example(
            document.id,
            references,
            document.origin,
            text,
            document.language or "",
            opening=document.text[:_OPENING],
        )
    return list(examples.values())


def _from_generated(outputs: list[Output]) -> list[Example]:
    first = outputs[0]
    if not any(first.targets):
        raise PolysummError(f"{first.name}: no references in it; give --references")
    for output in outputs[1:]:
        for origin, ours, theirs in zip(output.origins, output.targets, first.targets, strict=False):
            if ours != theirs:
                raise PolysummError(f"{origin}: another reference than in {first.name}; give --references")
    rows = zip(first.targets, first.origins, first.sources, strict=True)
    return [
        Example(str(id), [target] if target else [], origin, source)
        for id, (target, origin, source) in enumerate(rows)
    ]


def _settle_languages(examples: list[Example], given: str) -> None:
    unknown = []
    for example in examples:
        example.language = example.group = given or example.language
        if not example.language:
            unknown.append(example)
    group, languages = guess_languages(list(map(_evidence, unknown)))
    for example, language in zip(unknown, languages, strict=True):
        example.language, example.group = language, group


def _evidence(example: Example) -> str:
    reference = example.references[0]
    return reference if len(reference.encode()) >= _TELLING_BYTES else example.opening or reference


def guess_languages(texts: Sequence[str]) -> tuple[str, list[str]]:
    """The language of a test set as a whole ("und" if it is mixed), and the one to score each text in."""
    # Sorted, so that the order of the texts does not matter.
    sample = sorted(texts)[:: len(texts) // _LANGUAGE_SAMPLE + 1]
    votes = Counter(map(detect_language, sample))
    del votes[UNDETERMINED]
    for language, count in votes.items():
        if count >= _MAJORITY * votes.total():
            return language, [language] * len(texts)
    return UNDETERMINED, list(map(detect_language, texts))


def _paired(name: str, files: list[Output], examples: list[Example], by_line: bool) -> System:
    summaries = [summary for output in files for summary in output.summaries]
    origins = [origin for output in files for origin in output.origins]
    if any(output.ids is None for output in files):
        if len(summaries) != len(examples):
            both = min(len(summaries), len(examples))
            left = origins[both] if len(summaries) > both else examples[both].origin
            counts = f"{len(summaries)} summaries for {len(examples)} references"
            raise PolysummError(f"{files[0].name}: {counts}; the first left over is {left}")
        return System(name, summaries, origins)
    if by_line:
        raise PolysummError(f"{files[0].name}: its records pair by id, which plain lines of references lack")
    places: dict[str, int] = {}
    known = {example.id for example in examples}
    for place, id in enumerate(id for output in files for id in output.ids or ()):
        if id in places:
            raise PolysummError(f"{origins[place]}: the id {id!r} is also at {origins[places[id]]}")
        if id not in known:
            raise PolysummError(f"{origins[place]}: the id {id!r} is not among the references")
        places[id] = place
    if missing := next((example for example in examples if example.id not in places), None):
        raise PolysummError(f"{files[0].name}: no summary for the id {missing.id!r} ({missing.origin})")
    order = [places[example.id] for example in examples]
    return System(name, [summaries[place] for place in order], [origins[place] for place in order])
