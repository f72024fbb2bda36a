"""Descriptions and titles out of saved news: pages, RSS and Atom feeds, and records."""

import io
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from polysumm.abstractive.multisumm.vocabulary import normalize
from polysumm.errors import PolysummError
from polysumm.readers import ReadOptions
from polysumm.readers.documents.web.parsing import parse_html
from polysumm.readers.formats import FORMAT_BY_SUFFIX, format_of
from polysumm.readers.records.parsing import field_key
from polysumm.readers.source import open_source
from polysumm.support.files import suffix_of

# What is read of a folder. A saved page's other files, such as its JSON, are not news.
SUFFIXES = {".xml", ".rss", ".atom"} | {
    suffix for suffix, name in FORMAT_BY_SUFFIX.items() if name in ("html", "jsonl")
}
_RECORD_FORMATS = ("jsonl", "json", "csv", "parquet")
_ROOT_ELEMENT = re.compile(r"<(rss|feed|rdf:rdf|html|head|meta|title|body)[\s>]", re.IGNORECASE)
# Each list is in order of preference: a page's <title> often has the site's name in it as well.
_PAGE_DESCRIPTIONS = ("og:description", "description", "twitter:description")
_PAGE_TITLES = ("og:title", "twitter:title")
_RECORD_DESCRIPTIONS = ("description", "summary", "abstract", "text")
_RECORD_TITLES = ("title", "headline")


class Item(NamedTuple):
    """Either may be empty."""

    description: str
    title: str


class _NewsOptions(ReadOptions):
    @property
    def needed_role(self) -> str:
        return "title"


def read_news(paths: list[Path]) -> Iterator[Item]:
    for path in paths:
        if not path.is_dir():
            yield from _read_file(path)
            continue
        files = [
            file for file in sorted(path.rglob("[!.]*")) if file.is_file() and suffix_of(file) in SUFFIXES
        ]
        if not files:
            raise PolysummError(f"{path}: no file there ends in {', '.join(sorted(SUFFIXES))}")
        for file in files:
            yield from _read_file(file)


def _read_file(path: Path) -> Iterator[Item]:
    with open_source(path) as source:
        format = format_of(source)
        if format.name in _RECORD_FORMATS:
            records = format.load(source.name)(source, _NewsOptions())
            yield from (_from_record(record, origin) for origin, record in records)
        elif not source.start.strip():
            yield Item("", "")
        elif not (root := _ROOT_ELEMENT.search(source.start)):
            raise PolysummError(f"{path}: neither a web page, nor a feed, nor JSON Lines or a table")
        elif root[1].lower() in ("rss", "feed", "rdf:rdf"):
            yield from _from_feed(source.whole_text(), path)
        else:
            yield _from_page(parse_html(source.whole_text(), source.name))


def _from_record(record: Any, origin: str) -> Item:
    if isinstance(record, PolysummError):
        raise record
    if not isinstance(record, Mapping):
        raise PolysummError(f"{origin}: not a JSON object")
    fields = {field_key(name): value for name, value in record.items()}
    description, title = (
        next((fields[name] for name in names if name in fields), None) or ""
        for names in (_RECORD_DESCRIPTIONS, _RECORD_TITLES)
    )
    if not isinstance(description, str) or not isinstance(title, str):
        raise PolysummError(f"{origin}: the description and the title must be strings")
    return Item(normalize(description), normalize(title))


def _from_page(page: Any) -> Item:
    meta = {
        (tag.get("property") or tag.get("name") or "").lower(): tag.get("content", "")
        for tag in page.iter("meta")
    }
    titles = [*map(meta.get, _PAGE_TITLES), page.xpath("string(//h1)"), page.findtext(".//title")]
    return Item(_first([*map(meta.get, _PAGE_DESCRIPTIONS)]), _first(titles))


def _first(candidates: list[str | None]) -> str:
    return next(filter(None, (normalize(text or "") for text in candidates)), "")


def _from_feed(text: str, path: Path) -> Iterator[Item]:
    import feedparser

    # As a stream: feedparser would take a string for an address to fetch.
    feed = feedparser.parse(
        io.BytesIO(text.strip().encode()), response_headers={"content-type": "application/xml; charset=utf-8"}
    )
    if feed.bozo and not feed.entries:
        raise PolysummError(f"{path}: a damaged feed ({feed.bozo_exception})")
    for entry in feed.entries:
        yield Item(*(_plain(entry.get(f"{name}_detail"), path) for name in ("summary", "title")))


def _plain(detail: Any, path: Path) -> str:
    if not detail or "html" not in detail.type:
        return normalize(detail.value) if detail else ""
    page = parse_html(f"<div>{detail.value}</div>", str(path))
    for block in page.iter("p", "br", "li", "div"):
        block.tail = f" {block.tail or ''}"
    return normalize(page.text_content())
