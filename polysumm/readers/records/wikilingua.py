"""WikiLingua as it is published: articles made of sections, and GEM's pairs across languages."""

from collections.abc import Mapping
from typing import Any

from polysumm.errors import PolysummError
from polysumm.readers.records.values import language_code_of


def sections_of(article: Any, origin: str) -> list[dict[str, Any]] | None:
    """A record for each section, or None if `article` is not made of sections."""
    if isinstance(article, dict) and isinstance(article.get("document"), list):
        columns = {name: column for name, column in article.items() if isinstance(column, list)}
        if len(set(map(len, columns.values()))) > 1:
            raise PolysummError(f"{origin}: the lists in 'article' differ in length")
        article = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    if article in ([], {}):
        raise PolysummError(f"{origin}: the article is empty")
    is_list = isinstance(article, list) and all(isinstance(section, dict) for section in article)
    return article if is_list else None


def aligned_language(record: Mapping[Any, Any], text: Any) -> str | None:
    """GEM's older files state no language, but have the text again under its code."""
    versions = record.get("source_aligned")
    if not isinstance(versions, Mapping):
        return None
    return next((code for code, version in versions.items() if version == text), None)


def target_in(language: str | None, record: Mapping[Any, Any], target: Any, origin: str) -> Any:
    """The summary in `language`, for a record whose `target` may be in another; None if it has none."""
    if versions := record.get("target_aligned"):
        if not isinstance(versions, Mapping):  # flattened to a table's cell
            return None
        if not language:  # every pair is English and one other language, which is the document's
            language = next((code for code in versions if code != "en" and versions[code]), "en")
        return versions.get(language)
    target_language = language_code_of(record.get("target_language"), origin)
    return None if language and target_language and target_language != language else target
