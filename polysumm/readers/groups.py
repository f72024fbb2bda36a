"""Several documents that get one summary."""

import logging
from collections.abc import Iterable

from polysumm.errors import PolysummError
from polysumm.text.document import Document

logger = logging.getLogger(__name__)


def group_of(documents: Iterable[Document], id: str) -> Document:
    """A group among `documents` adds its members. A language or query that all share is the group's."""
    given = list(documents)
    members = tuple(source for document in given for source in document.sources)
    if not members:
        raise PolysummError(f"{id}: there are no documents to combine")
    queries = {document.query for document in given}
    if len(queries) > 1:
        logger.warning("%s: the documents' own queries differ, so none of them is followed", id)
    return Document(
        id=id,
        text="\n\n".join(member.text for member in members),
        language=_shared({member.language for member in members}),
        origin=id,
        query=_shared(queries),
        documents=members,
    )


def _shared(values: set[str | None]) -> str | None:
    return values.pop() if len(values) == 1 else None
