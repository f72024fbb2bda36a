"""Lines on one baseline: the cells of a table, a marker and its item, or prose with wide spaces."""

import re
from itertools import pairwise

from polysumm.readers.documents.pdf.layout.line import Line
from polysumm.text.marks import LIST_MARKER

_LONE_MARKER = re.compile(r"[A-Z]?[\d.]{1,8}|\[\w{1,8}\]|\W|• \W")


def with_whole_rows(lines: list[Line]) -> list[Line]:
    """Neighbours on one baseline become one line, with a tab between the cells of a table."""
    rows = _rows(lines)
    joined: list[Line] = []
    for index, row in enumerate(rows):
        above = joined[-1] if joined else None
        below = rows[index + 1] if index + 1 < len(rows) else []
        if len(row) == 1:
            joined += row
        elif _is_justified(row, above, below):
            text = " ".join(line.text for line in row)
            joined.append(row[0]._replace(text=text, right=row[-1].right))
        elif below and _opens_paragraph(row[-1], below[0]) and "\t" in _joined(row[-2:]).text:
            label, opening = _joined(row[:-1]), row[-1]
            if label.text.endswith(":"):
                joined.append(opening._replace(text=f"{label.text} {opening.text}"))
            else:
                joined += label, opening
        else:
            joined.append(_joined(row))
    return joined


def _rows(lines: list[Line]) -> list[list[Line]]:
    rows: list[list[Line]] = []
    for line in lines:
        if rows and rows[-1][-1].is_level_with(line) and line.left >= rows[-1][-1].right:
            rows[-1].append(line)
        else:
            rows.append([line])
    return rows


def _is_justified(row: list[Line], above: Line | None, below: list[Line]) -> bool:
    """Whether the row is a line of prose that was stretched to the column's width."""
    first = row[0]
    if any(abs(cell.left - row[-1].left) < 1 for cell in below[1:]):  # a table's column
        return False
    if above and above.is_just_above(first) and not above.is_finished:
        is_prose = "\t" not in above.text and (above.text.count(" ") >= 3 or above.text.split()[-1].islower())
        if is_prose and abs(above.left - first.left) + abs(above.right - row[-1].right) < 0.5 * first.size:
            return True
    # A paragraph's first line has no such line above it, but its spaces are all alike.
    gaps = [after.left - before.right for before, after in pairwise(row)]
    is_even = len(gaps) > 1 and max(gaps) - min(gaps) < 0.1 * first.size
    has_lower_case = any(line.text[0].islower() for line in row)
    return is_even and has_lower_case and bool(below) and first.is_just_above(below[0])


def _opens_paragraph(cell: Line, below: Line) -> bool:
    """As beside a label such as "Ruling:", or in a table's column of prose."""
    return cell.is_long and cell.is_just_above(below) and abs(cell.left - below.left) < 1


def _joined(row: list[Line]) -> Line:
    joined = row[0]
    for line in row[1:]:
        is_marker = _LONE_MARKER.fullmatch(joined.text) or LIST_MARKER.fullmatch(joined.text + " ")
        distance = (line.left - joined.right) / line.size
        lower_case_words = sum(word.islower() for word in f"{joined.text} {line.text}".split())
        is_loose_prose = distance < 2 and lower_case_words > 4
        is_set_off = distance < 4 and (is_marker or joined.is_finished)
        gap = " " if is_loose_prose or is_set_off else "\t"
        main = line if is_marker else joined
        joined = main._replace(text=joined.text + gap + line.text, left=joined.left, right=line.right)
    return joined
