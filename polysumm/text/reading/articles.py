"""A record of paragraphs, for the PDF reader."""

from typing import Any


def record_of(paragraphs: list[str], title: str | None) -> dict[str, Any]:
    """A title is kept apart from the text, since it is no sentence of it, unless there is nothing else."""
    paragraphs = list(filter(None, paragraphs))
    if len(paragraphs) > 1 and paragraphs[0] == title:
        del paragraphs[0]
    return {"text": "\n\n".join(paragraphs), "title": title}
