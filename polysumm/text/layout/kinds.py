"""What a piece of plain text is, by its own look. In doubt it is prose, since only prose is summarized."""

import re

from polysumm.text.document import Kind
from polysumm.text.layout.headers import is_attribution
from polysumm.text.layout.lines import INNER_STOP
from polysumm.text.marks import BREAKS_ANYWHERE, BULLETS, LIST_MARKER, ends_sentence

FIGURE_WORDS = """figure fig table tab chart exhibit listing algorithm abbildung abb tabelle tableau figura
    tabla cuadro tabela tabella figuur figur tabel tabell rysunek rys obrázek tabulka slika tablica şekil
    tablo kuva taulukko рисунок рис таблица табл таблиця 图 圖 表 図 그림 표
    شكل الشكل جدول الجدول""".split()  # noqa: SIM905
_CAPTION = re.compile(
    rf"(?i:{'|'.join(FIGURE_WORDS)})\.?\s?(?:[A-Z]?\d+(?:[.-]\d+)*|[IVX]+)[a-z]?"
    r"(?:\s?[:：|]|\.? [-–—] |\.\s+[^\sa-zа-я]|\u3000|$)"
)
_CREDIT = re.compile(r"(?i)\(?(?:photo|photograph|image|picture|foto|bild|фото)(?: credit| caption)? ?: ")
_RULE = re.compile(r"([-=_*~#+])(?: ?\1){2,}")
_TIME_STAMP = re.compile(r"[\[(]?\d\d?(?::\d\d){1,2}[\])]?")
# How the lines start or end that Meet, Otter and Teams add to a transcript.
_NOTICE_STARTS = (
    "This editable transcript ",
    "Meeting ended after 0",
    "Transcription ended after ",
    "Transcribed by http",
)
_NOTICE_ENDS = (" started transcription", " stopped transcription")
_LEADER = re.compile(r"(?:\. ?\. ?\. ?\.|……|····|____)\s*(?:\d{1,4}|[ivxlc]{1,6})$")
_CELL_GAP = re.compile(r"(?<=[^\s.!?])(?: *\t\s*| {3,}| \| )(?=\S)")
_DIGIT = re.compile(r"\d")
_NUMBER = re.compile(r"(?<!\S)[-+−±(]?[$€£]?\d[\d.,]*%?\)?(?!\S)")
_OPERATOR = re.compile("[=≈≠≤≥∑∏∫√∈∀∃→⇒]")
_LONG_WORD = re.compile(r"(?<![\\\w])[^\W\d_]{4,}(?![\w(])|[\u3040-\u9fff\uac00-\ud7af]")
# A sentence may have no long word: "It is safe if p = 4."
_SHORT_WORDS = re.compile(r"[A-Z][a-z]+ [a-z]{2,} ")
_LETTER = re.compile(r"[^\W\d_]")
_ASIDE = re.compile(
    r"(?:©|(?i:copyright:? (?:©|\(c\)|\d{4}(?! [a-z])|by ))|\([Cc]\) \d{4}).*"
    r"|(?i:(?:.{0,80}\. )?all rights reserved\.?)"
    r"|(?:https?://|www\.)\S+|\S{1,64}@\S+\.\w+"
    r"|(?:From|To|Cc|Sent|Subject): .{0,100}[^.!?]"
    r"|\[[^\[\]]+\]"
)
_BYLINE = re.compile(r"(?i:by|von|par|por|door|автор:) (.{3,80})")
_SECTION_NUMBER = re.compile(r"(\d{1,2}(?:\.\d{1,2})*|[A-Z](?:\.\d{1,2})+|[IVX]{1,5}(?=\.))\.?\s+(?=\D)")
REFERENCES_HEADING = re.compile(
    r"(?i)[#\dIVX. ]*(?:references?|bibliography|works cited|literature cited|literatur(?:verzeichnis)?"
    r"|références(?: bibliographiques)?|bibliographie|refer[eê]ncias|bibliograf[ií]a|kaynakça|kaynaklar"
    r"|(?:список )?литератур[аы]|参考文献|參考文獻|참고 ?문헌|المراجع):?"
)
CITATION = re.compile(r"^\[\w+\]|\b(?:1[6-9]|20)\d\d[a-z]?[.,;)]|\b(?:19|20)\d\d$|https?://|\bdoi\b")
# In characters.
_LONGEST_HEADING, _LONGEST_ROW, _LONGEST_CAPTION = 80, 300, 500


def kind_of_line(line: str) -> Kind | None:
    """The kind of a line that is a block by itself, however long the lines around it are."""
    if len(line) > _LONGEST_ROW:
        return None
    if line[0] == line[-1] == "|":
        return Kind.TABLE_ROW
    if line.startswith(_NOTICE_STARTS) or line.endswith(_NOTICE_ENDS):
        return Kind.NOTICE
    if ends_sentence(line):
        return None
    if _RULE.fullmatch(line) or _TIME_STAMP.fullmatch(line):
        return Kind.ASIDE
    if _LEADER.search(line[-16:]):
        return Kind.CONTENTS
    if "\t" in line or "   " in line or " | " in line:
        cells = _CELL_GAP.split(line)
        # Justified text has wide gaps too, but neither tabs nor a column of numbers.
        is_tabular = "   " not in line or any(map(_NUMBER.fullmatch, cells[1:]))
        if len(cells) > 2 and is_tabular and max(map(len, cells)) < 60:
            return Kind.TABLE_ROW
    return None


def kind_of_paragraph(text: str) -> Kind:
    if len(text) > _LONGEST_CAPTION:
        return Kind.LIST_ITEM if _is_item(text) else Kind.PARAGRAPH
    if _CAPTION.match(text) or _CREDIT.match(text):
        return Kind.CAPTION
    if is_formula(text):
        return Kind.FORMULA
    if not ends_sentence(text) and is_row_of_numbers(text):
        return Kind.TABLE_ROW
    if text[0] in BULLETS:
        return Kind.LIST_ITEM
    if not _LETTER.search(text) or _is_aside(text) or is_attribution(text):
        return Kind.ASIDE
    return Kind.LIST_ITEM if _is_item(text) else Kind.PARAGRAPH


def is_formula(text: str) -> bool:
    if not _OPERATOR.search(text) or (_SHORT_WORDS.match(text) and ends_sentence(text)):
        return False
    words = _LONG_WORD.findall(text)
    return sum(map(len, words)) < 0.25 * len(text) and len(words) < (2 if ends_sentence(text) else 4)


def is_row_of_numbers(text: str) -> bool:
    numbers = len(_NUMBER.findall(text)) if _DIGIT.search(text) else 0  # which is far quicker to look for
    return numbers >= 3 and numbers > 0.55 * len(text.split()) and not BREAKS_ANYWHERE.search(text[-1])


def could_be_heading(text: str) -> bool:
    """Short, and neither a sentence nor a part of one."""
    if len(text) > _LONGEST_HEADING or ends_sentence(text) or text[0].islower():
        return False
    if text[-1] in ",;:-–—，、；：" or text[0] in "\"“„«'‘-–—(（「":
        return False
    size = len(text.split()) + len(BREAKS_ANYWHERE.findall(text)) / 2
    return size <= 12 and not INNER_STOP.search(text, 5)


def numbered_level(heading: str) -> int:
    """1 for "2. Method", 2 for "2.1 Data", and 0 for a heading without a number."""
    if number := _SECTION_NUMBER.match(heading):
        return number[1].count(".") + 1
    return 0


def _is_item(text: str) -> bool:
    """A long dash opens a line of dialogue more often than an item."""
    return text[0] not in "–—" and LIST_MARKER.match(text) is not None


def _is_aside(text: str) -> bool:
    if byline := _BYLINE.fullmatch(text):
        names = [word for word in byline[1].split() if word not in ("and", "und", "et", "y", "&")]
        return not ends_sentence(text) and len(names) > 1 and all(name[0].isupper() for name in names)
    return len(text) <= _LONGEST_ROW and _ASIDE.fullmatch(text) is not None
