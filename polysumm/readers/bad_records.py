"""What becomes of a bad record: it stops the run, or is listed and skipped."""

import logging
from collections.abc import Iterable, Iterator

from polysumm.errors import PolysummError
from polysumm.text.document import Document

logger = logging.getLogger(__name__)


def good_documents(
    items: Iterable[Document | PolysummError], name: str, skip_bad: bool, require_summary: bool
) -> Iterator[Document]:
    """The documents among `items`, which come from the input `name`."""
    kept = skipped = 0
    for item in items:
        if require_summary and isinstance(item, Document) and not item.summary:
            item = PolysummError(
                f"{item.origin}: the document has no summary; "
                "in a file of records, name its field with --summary-field"
            )
        if isinstance(item, Document):
            kept += 1
            yield item
        elif skip_bad:
            skipped += 1
            logger.warning("skipped %s", item)
        else:
            raise item
    if skipped and not kept:
        raise PolysummError(f"{name}: no document could be read")
    if skipped:
        logger.warning("skipped %d of %d records", skipped, kept + skipped)
