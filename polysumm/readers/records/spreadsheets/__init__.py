"""The rows of an Excel or LibreOffice workbook, as records."""

import logging
from collections.abc import Iterator

from polysumm.errors import PolysummError
from polysumm.readers import ReadOptions
from polysumm.readers.documents.markup.package import Package
from polysumm.readers.records.parsing import Located
from polysumm.readers.records.spreadsheets.sheet import Sheet
from polysumm.readers.records.tables import table_records
from polysumm.readers.records.text_field import rows_with_text
from polysumm.readers.source import Source

logger = logging.getLogger(__name__)


def read_spreadsheet(source: Source, options: ReadOptions) -> Iterator[Located]:
    """Every visible sheet that has the column with the text."""
    role = options.needed_role
    names = options.fields.names(role)
    sheets = _sheets(source)
    passed_over: list[str] = []
    was_read = False
    for sheet in sheets:
        origin = source.name if len(sheets) == 1 else f"{source.name}: sheet {sheet.name!r}"
        records = table_records(sheet.shown_rows(), origin, [names])
        if records is None:
            column = f"a {names[0]!r} column" + " that is not hidden" * bool(sheet.hidden_columns)
            passed_over.append(f"{origin}: no header row with {column}; name it with --{role}-field")
            continue
        for record in rows_with_text(records, origin, options):
            was_read = True
            yield record
        if sheet.hidden_rows:
            logger.warning(
                "%s: left out the rows that are hidden or filtered out (%d)", origin, len(sheet.hidden_rows)
            )
    if passed_over and not was_read:
        raise PolysummError(passed_over[0])
    for reason in passed_over:
        logger.warning("left out %s", reason)


def _sheets(source: Source) -> list[Sheet]:
    """Each format has a library of its own, which is imported only if it is needed."""
    if not source.head.startswith(b"PK"):
        from polysumm.readers.records.spreadsheets.old_excel import old_excel_sheets

        return old_excel_sheets(source.whole_bytes(), source.name)
    package = Package(source, "a spreadsheet")
    if "content.xml" in package:
        from polysumm.readers.records.spreadsheets.libreoffice import libreoffice_sheets

        return libreoffice_sheets(package)
    from polysumm.readers.records.spreadsheets.excel import excel_sheets

    return excel_sheets(source.whole_bytes(), package)
