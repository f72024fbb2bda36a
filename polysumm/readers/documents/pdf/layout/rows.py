"""Lines on one baseline: the cells of a table, a marker and its item, or prose with wide spaces."""

import re
from collections.abc import Iterator
from itertools import pairwise

from polysumm.readers.documents.pdf.layout.line import Line
from polysumm.text.marks import BREAKS_ANYWHERE, LIST_MARKER

Row = list[Line]

_LONE_MARKER = re.compile(r"[A-Z]?[\d.]{1,8}|\[\w{1,8}\]|\W|• \W")
# Accounts set these at the left of a column whose figures stand at its right.
_CURRENCIES = ("$", "€", "£", "¥")


def with_whole_rows(lines: list[Line]) -> list[Line]:
    """Neighbours on one baseline become one line, with a tab between the cells of a table, empty ones too."""
    rows = list(_cells_by_row(lines))
    joined = [row[0] for row in rows]
    for table in _tables(rows):
        columns = _columns([rows[index] for index in table])
        for index in table:
            text = "\t".join(_texts_by_column(rows[index], columns))
            joined[index] = rows[index][0]._replace(text=text, right=rows[index][-1].right)
    return joined


def _cells_by_row(lines: list[Line]) -> Iterator[Row]:
    rows: list[Row] = []
    for line in lines:
        if rows and rows[-1][-1].is_level_with(line) and line.left >= rows[-1][-1].right:
            rows[-1].append(line)
        else:
            rows.append([line])
    above: Row = []
    for index, (row, below) in enumerate(pairwise([*rows, []])):
        if len(row) == 1:
            cells = row
        elif _is_justified(row, above, below, rows[max(0, index - 6) : index + 7]):
            cells = [row[-1]._replace(text=" ".join(line.text for line in row), left=row[0].left)]
        else:
            cells = _cells(row)
        if len(cells) > 1 and below and _opens_paragraph(cells[-1], below[0]):
            *labels, opening = cells
            if len(labels) == 1 and labels[0].text.endswith(":"):
                opening = opening._replace(text=f"{labels[0].text} {opening.text}")
            else:
                yield labels
            cells = [opening]
        yield cells
        above = cells


def _is_justified(row: Row, above: Row, below: Row, nearby: list[Row]) -> bool:
    """Whether the row is a line of prose that was stretched to the column's width."""
    first, last = row[0], row[-1]
    prose = [other[0] for other in nearby if len(other) == 1 and other[0].text.count(" ") >= 2]
    has_room = not any(
        abs(line.right - last.right) < 0.3 * last.size and line.overlaps(first) for line in prose
    )
    is_in_column = len(below) == len(row) and abs(below[-1].left - last.left) < 1
    if has_room or is_in_column:
        return False
    # All its spaces are alike, but for that after a list's marker.
    words = row[1:] if len(row) > 2 and _is_marker(first) else row
    gaps = [after.left - before.right for before, after in pairwise(words)]
    is_even = max(gaps) - min(gaps) < 0.2 * last.size and not any(
        " " in word.text.removeprefix("• ") for word in words
    )
    if is_even and len(gaps) > 1:
        return not all(word.text[-1].isdigit() for word in words[1:])
    is_continued = len(above) == 1 and above[0].is_just_above(first) and not above[0].is_finished
    is_continued = is_continued and abs(above[0].right - last.right) < 0.3 * last.size
    return (is_even or is_continued) and not last.text[-1].isdigit()


def _is_marker(line: Line) -> bool:
    return bool(_LONE_MARKER.fullmatch(line.text) or LIST_MARKER.fullmatch(line.text + " "))


def _opens_paragraph(cell: Line, below: Line) -> bool:
    """As beside a label such as "Ruling:", or in a table's column of prose."""
    return cell.is_long and cell.is_just_above(below) and abs(cell.left - below.left) < 1


def _cells(row: Row) -> Row:
    """The row's lines, joined where a gap only follows a marker or a sentence, or is a wide space."""
    cells = row[:1]
    for line in row[1:]:
        last = cells[-1]
        is_marker = len(cells) == 1 and _is_marker(last)
        distance = (line.left - last.right) / line.size
        is_loose_prose = distance < 2 and _is_prose(f"{last.text} {line.text}")
        is_set_off = distance < 4 and (is_marker or last.is_finished)
        if is_loose_prose or is_set_off or last.text in _CURRENCIES:
            main = line if is_marker else last
            cells[-1] = main._replace(text=f"{last.text} {line.text}", left=last.left, right=line.right)
        else:
            cells.append(line)
    return cells


def _is_prose(text: str) -> bool:
    return sum(word.islower() for word in text.split()) > 4 or len(BREAKS_ANYWHERE.findall(text)) > 15


def _tables(rows: list[Row]) -> list[list[int]]:
    """The indices of the rows with several cells. A label or a wrapped cell between them ends no table."""
    tables: list[list[int]] = []
    for index, row in enumerate(rows):
        if len(row) > 1 and tables and index - tables[-1][-1] <= 3:
            tables[-1].append(index)
        elif len(row) > 1:
            tables.append([index])
    return tables


def _columns(table: list[Row]) -> Row:
    """The cells of the fullest row. One that starts over the second column, as a header may, gets a first."""
    label, second, *_ = min(table, key=lambda row: row[0].left)
    return max(([label, *row] if _column_of(row[0], [label, second]) else row for row in table), key=len)


def _column_of(cell: Line, columns: Row) -> int:
    overlaps = [min(cell.right, other.right) - max(cell.left, other.left) for other in columns]
    return overlaps.index(max(overlaps))


def _texts_by_column(row: Row, columns: Row) -> list[str]:
    """Each cell in the column that it overlaps most, if that gives each its own."""
    texts = {_column_of(cell, columns): cell.text for cell in row} if len(row) < len(columns) else {}
    if len(texts) < len(row):
        return [cell.text for cell in row]
    return [texts.get(column, "") for column in range(max(texts) + 1)]
