"""Choose each document's oracle sentences: NLSSum's label set Ua, and Ub, Uc and Ud for each translation.

A record may mark its own sentences instead, with a list of quotes in `key_sentences`.
An interrupted run is taken up again by the same command.

examples:
  polysumm-preprocess label en.train.jsonl -o en.train.labels.jsonl
  polysumm-preprocess label en.train.jsonl --translation de=en.train.de.jsonl --dictionary de=en-de.txt \\
      -o en.train.labels.jsonl
"""

import argparse
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from polysumm.errors import PolysummError
from polysumm.extractive.labels import LabelledDocument, TargetLabels
from polysumm.extractive.split import SplitText, split_document
from polysumm.extractive.translations import Translation, read_translations
from polysumm.readers import ReadOptions, add_reading_arguments, read_documents
from polysumm.readers.bad_records import good_documents
from polysumm.readers.dictionaries import read_dictionary
from polysumm.rouge.oracle import Problem, solve
from polysumm.support.console import positive_int
from polysumm.support.parallel import FileVersion, Workers, add_worker_arguments
from polysumm.text.dictionary import Dictionary, invert, replace_words
from polysumm.text.document import Document
from polysumm.text.sentences import unwrap
from polysumm.text.words import fold

from .arguments import by_language
from .marked import Marked, labellable, marked_sentences
from .resumable import write_resumably

# A document with its translations, one for each target language.
Item = tuple[Document, list[Translation]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs", nargs="+", metavar="DOCUMENTS", help="files or folders; - is standard input"
    )
    for option, meaning in (
        ("--translation", "what `translate` made of the same documents; repeat for more languages"),
        ("--dictionary", "word pairs from the documents' language into CODE; one for each translation"),
    ):
        parser.add_argument(option, action="append", default=[], metavar="CODE=FILE", help=meaning)
    parser.add_argument(
        "-n",
        "--sentences",
        type=positive_int,
        default=3,
        metavar="N",
        help="most in a label set (default: 3)",
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output, with no resuming")
    add_reading_arguments(parser)
    add_worker_arguments(parser)


def run(args: argparse.Namespace) -> None:
    translations = by_language(args.translation, "--translation")
    dictionaries = by_language(args.dictionary, "--dictionary")
    for language in sorted(translations.keys() ^ dictionaries.keys()):
        missing = "--dictionary" if language in translations else "--translation"
        raise PolysummError(f"the label sets for {language} also need {missing} {language}=FILE")
    files = tuple((language, FileVersion.of(path)) for language, path in dictionaries.items())
    read = read_documents(args.inputs, ReadOptions.from_args(args))
    documents = good_documents(map(labellable, read), args.inputs[0], args.skip_bad, require_summary=False)
    write_resumably(
        args.output,
        Labeller(files, args.sentences),
        _paired(documents, translations, args.skip_bad),
        Workers.from_args(args),
        inputs=[*args.inputs, *translations.values()],
        resources=list(dictionaries.values()),
        chunk_size=256,
    )


def _paired(documents: Iterable[Document], paths: Mapping[str, str], skip_bad: bool) -> Iterator[Item]:
    """Translations are in the documents' order, so they pair up without being held in memory."""
    streams = {language: read_translations(path) for language, path in paths.items()}
    for document in documents:
        translations: list[Translation] = []
        for language, stream in streams.items():
            translation = _next_kept(stream, document.id, skip_bad)
            if translation is None:
                raise PolysummError(f"{paths[language]}: ends before {document.id!r} ({document.origin})")
            if problem := _mismatch(document, translation, language, translations):
                raise PolysummError(f"{paths[language]}: {problem} ({document.origin})")
            translations.append(translation)
        yield document, translations
    for language, stream in streams.items():
        if extra := _next_kept(stream, None, skip_bad):
            raise PolysummError(f"{paths[language]}: {extra.id!r} is not among the documents")


def _next_kept(stream: Iterator[Translation], id: str | None, skip_bad: bool) -> Translation | None:
    """`translate` keeps the documents that have no summary, which the reader skips here."""
    return next((each for each in stream if not skip_bad or each.summary or each.id == id), None)


def _mismatch(document: Document, translation: Translation, language: str, others: list[Translation]) -> str:
    name = repr(document.id)
    if translation.id != document.id:
        return f"has {translation.id!r} where the documents have {name}"
    if translation.language != language:
        return f"{name} is translated into {translation.language}, not {language}"
    if translation.summary is None:
        return f"{name} has no translated summary; translate it again"
    if others and translation.source_sentences != others[0].source_sentences:
        return f"{name} is split into other sentences than for {others[0].language}; translate it again"
    if not others and _visible("".join(translation.source_sentences)) != _visible(document.text):
        return f"{name} was translated from another text; translate it again"
    return ""


def _visible(text: str) -> str:
    return "".join(text.split()).replace("\u200b", "").replace("\ufeff", "")


@lru_cache(maxsize=1)
def _load(files: tuple[tuple[str, FileVersion], ...]) -> dict[str, tuple[Dictionary, Dictionary]]:
    """For each target language, the dictionary into it and the one back."""
    forward = {language: read_dictionary(file.path) for language, file in files}
    return {language: (dictionary, invert(dictionary)) for language, dictionary in forward.items()}


@dataclass(frozen=True)
class Labeller:
    dictionaries: tuple[tuple[str, FileVersion], ...]
    limit: int

    def __call__(self, items: list[Item]) -> list[bytes]:
        return [document.to_line() for document in label(items, _load(self.dictionaries), self.limit)]


def label(
    items: Sequence[Item], dictionaries: Mapping[str, tuple[Dictionary, Dictionary]], limit: int
) -> Iterator[LabelledDocument]:
    texts = [_split(document, translations) for document, translations in items]
    marks = [
        marked_sentences(document, text.sentences) for (document, _), text in zip(items, texts, strict=True)
    ]
    texts = list(map(_with_summary, texts, marks))
    posed = [pose(text, own, dictionaries) for text, (_, own) in zip(texts, items, strict=True)]
    originals = solve((problems[0] for problems in posed), limit)
    translated = solve((problem for problems in posed for problem in problems[1:]), limit)
    for (document, translations), text, marked, (a, *others) in zip(
        items, texts, marks, originals, strict=True
    ):
        gains = (a.gains + others.pop().gains) / 2 if text.title else a.gains
        targets = {}
        for translation, d in zip(translations, others, strict=True):
            b, c = next(translated)
            targets[translation.language] = TargetLabels(b.chosen, c.chosen, d.chosen, translation.sentences)
        labelled = LabelledDocument(
            document.id,
            text.language,
            list(text.sentences),
            text.summary or "",
            a.chosen,
            gains.round(6).tolist(),
            targets,
            list(text.places),
            text.title,
            text.query,
        )
        if marked:
            oracle = a.chosen if document.summary else []
            labelled = replace(
                labelled,
                marked=True,
                a=marked.key,
                also=marked.also,
                oracle=oracle,
                dependent=marked.dependent,
            )
        yield labelled


def _with_summary(text: SplitText, marked: Marked | None) -> SplitText:
    """Key sentences stand in for a reference."""
    if text.summary or not marked:
        return text
    return replace(text, summary="\n".join(text.sentences[index] for index in marked.key))


def _split(document: Document, translations: list[Translation]) -> SplitText:
    """Into the sentences that were translated, which an earlier release may have split otherwise."""
    text = split_document(document, document.query).text
    sentences = list(map(unwrap, translations[0].source_sentences)) if translations else text.sentences
    return text if sentences == text.sentences else replace(text, sentences=sentences, places=[])


def pose(
    text: SplitText,
    translations: list[Translation],
    dictionaries: Mapping[str, tuple[Dictionary, Dictionary]],
) -> list[Problem]:
    """The document with summaries for Ua, each Ud and the title; then each translation, for Ub and Uc."""
    summary = text.summary or ""
    summaries, problems = [summary], []
    for translation in translations:
        forward, backward = dictionaries[translation.language]
        # Seeded by the content, so that neither the order of documents nor the workers matter.
        rng = random.Random(" ".join([translation.language, *fold(summary).split()]))
        machine_summary = translation.summary or ""
        replaced = replace_words(summary, [forward], 1, rng)
        problems.append(Problem(translation.sentences, [machine_summary, replaced], translation.language))
        summaries.append(replace_words(machine_summary, [backward], 1, rng))
    if text.title:
        summaries.append(text.title)
    return [Problem(text.sentences, summaries, text.language), *problems]
