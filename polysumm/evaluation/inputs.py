"""Read the systems and their references, pair them, and settle each example's language."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from polysumm.errors import PolysummError
from polysumm.evaluation import references, refusals
from polysumm.evaluation.examples import GoldExample, System
from polysumm.evaluation.outputs import Output, read_output
from polysumm.evaluation.pairing import runs_of
from polysumm.readers import ReadOptions
from polysumm.readers.source import name_of
from polysumm.support.named_paths import named_path
from polysumm.text.languages import UNDETERMINED, detect_language, normalize_language

logger = logging.getLogger(__name__)

# What a list in a reference's `summary` can stand for.
LIST_MEANINGS = ("references", "sentences")

_LANGUAGE_SAMPLE = 200
# A reference of this many bytes tells its own language, which need not be its document's.
_ENOUGH_BYTES = 60
# Short texts are often taken for a neighbouring language, so a clear majority speaks for all.
_MAJORITY = 0.8


def read_evaluation(
    systems: Sequence[str],
    paths: Sequence[str],
    options: ReadOptions,
    *,
    system_field: str | None = None,
    reference_list: str | None = None,
    language: str | None = None,
    keep_text: bool = False,
    scoring: bool = True,
) -> tuple[list[GoldExample], list[System]]:
    """`systems` are "FILE" or "NAME=FILE". `paths` hold references or, without `scoring`, documents."""
    options = replace(options, require_text=not scoring)
    field = system_field or "summary"
    outputs = {
        name: [read_output(path, options, field) for path in own] for name, own in _named(systems).items()
    }
    all_files = [file for files in outputs.values() for file in files]
    examples = _examples(paths, options, all_files, keep_text)
    if options.skip_bad:
        examples = _without_skipped(examples, all_files)
    if scoring:
        _settle_references(examples, reference_list)
        _settle_languages(examples, normalize_language(language) if language else "")
        if not reference_list:
            refusals.refuse_ambiguous_lists(all_files, examples)
    for file in all_files:
        refusals.refuse_row_numbers_as_ids(file, examples, paths, options)
        refusals.refuse_another_order(file, examples, paths, options)
    paired = [System(name, runs_of(files, examples)) for name, files in outputs.items()]
    if scoring and not system_field:
        for system in paired:
            refusals.refuse_copied_references(outputs[system.name][0], system.runs[0], examples)
    return examples, paired


def _named(systems: Sequence[str]) -> dict[str, list[str]]:
    """Unless it is given, a system's name is its file's, or the whole path where two files' are the same."""
    given = [named_path(system) for system in systems]
    stems = [Path(Path(name_of(path)).name.removesuffix(".gz")).stem for _, path in given]
    names = [name or stem for (name, _), stem in zip(given, stems, strict=True)]
    files: dict[str, list[str]] = {}
    for number, ((name, path), stem) in enumerate(zip(given, stems, strict=True), 1):
        if not name:
            name = stem if names.count(stem) == 1 else name_of(path)
            name = f"{name} ({number})" if name in files else name
        if any(Path(path).resolve() == Path(other).resolve() for other in files.get(name, ())):
            raise PolysummError(f"{name_of(path)}: given twice for the system {name}")
        files.setdefault(name, []).append(path)
    return files


def _examples(
    paths: Sequence[str], options: ReadOptions, files: Sequence[Output], keep_text: bool
) -> list[GoldExample]:
    if not paths:
        return references.from_generated(files)
    if not all(references.holds_lines(path, options, files[0]) for path in paths):
        return references.from_documents(paths, options, keep_text)
    if with_ids := next((file for file in files if file.ids), None):
        raise PolysummError(f"{with_ids.name}: its records pair by id, which plain lines of references lack")
    examples = references.from_lines(paths, options)
    for example, source in zip(examples, files[0].sources, strict=False):
        example.text = example.text or source
    return examples


def _without_skipped(examples: list[GoldExample], files: Sequence[Output]) -> list[GoldExample]:
    """A reference needs no text, but `summarize --skip-bad` wrote no summary for a document without one."""
    summarized = {id for file in files for id in file.ids}
    if not summarized or not any(example.opening.strip() for example in examples):
        return examples
    kept = []
    for example in examples:
        if example.opening.strip() or example.id in summarized:
            kept.append(example)
        else:
            logger.warning("skipped %s: the document has no text", example.origin)
    return kept


def _settle_references(examples: list[GoldExample], reference_list: str | None) -> None:
    for example in examples:
        if not example.references:
            raise PolysummError(f"{example.origin}: no reference summary")
        if example.is_listed and reference_list == "sentences":
            example.references = ["\n".join(example.references)]


def _settle_languages(examples: list[GoldExample], given: str) -> None:
    unknown = []
    for example in examples:
        example.language = example.group = given or example.language
        if not example.language:
            unknown.append(example)
    group, languages = guess_languages(list(map(_evidence, unknown)))
    for example, language in zip(unknown, languages, strict=True):
        example.language, example.group = language, group


def _evidence(example: GoldExample) -> str:
    reference = example.references[0]
    return reference if len(reference.encode()) >= _ENOUGH_BYTES else example.opening or reference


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
