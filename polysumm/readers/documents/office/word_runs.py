"""The text of a Word paragraph as it is printed, with tracked changes accepted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from polysumm.readers.documents.markup.formulas import from_office_math
from polysumm.readers.documents.markup.inline import NOTE_MARK, shifted
from polysumm.readers.documents.markup.package import attribute, local_name
from polysumm.readers.documents.office.colours import as_seen
from polysumm.readers.documents.office.word_backgrounds import Backgrounds
from polysumm.readers.documents.office.word_styles import Settings, WordStyles, is_on
from polysumm.readers.documents.office.word_symbols import TEXT_ELEMENTS, text_of

# What tracked changes removed, ruby readings, and the copy of a drawing that is kept for old programs.
UNSEEN = {"del", "moveFrom", "rt", "Fallback", "pPr", "sdtPr"}
_HIDING = {"vanish", "strike", "dstrike"}
# In half points.
_TOO_SMALL = ("1", "2")
_CITATION_FIELD = re.compile(r"\s*(?:NOTEREF|CITATION|ADDIN .{0,20}CIT)")
_NUMBERS = re.compile(r"[\d\s,;–\[\]-]+")
_LIFT = re.compile(r"[4-9]|1\d")
# Ruby as older files have it: EQ \o\ad(\s\up 9(reading),base)
_RUBY_FIELD = re.compile(r"\s*EQ .*\\s\\up ?\d+\([^()]*\)[,;]([^()]*)\)\s*")


@dataclass
class Runs:
    """What was found in one paragraph."""

    paragraph: Any
    parts: list[str] = field(default_factory=list)
    is_bold: bool = True
    is_formula: bool = True
    # Text boxes and diagrams, which are read after it.
    drawings: list[Any] = field(default_factory=list)


@dataclass
class _Field:
    """A field has a code, which is never shown, and then a result."""

    code: str = ""
    is_in_result: bool = False


class RunReader:
    def __init__(self, styles: WordStyles, backgrounds: Backgrounds) -> None:
        self._backgrounds = backgrounds
        self._styles = styles
        # A field may span paragraphs.
        self._fields: list[_Field] = []
        # The notes that visible text refers to, such as ("footnote", "2").
        self.notes: set[tuple[str, str | None]] = set()

    def is_in_field(self, pattern: str) -> bool:
        return any(re.match(pattern, field.code[:200]) for field in self._fields)

    def read(self, paragraph: Any, settings: Settings) -> Runs:
        runs = Runs(paragraph)
        self._read_children(paragraph, settings, runs)
        for open_field in self._fields:  # a code that never ends must not hide the rest
            open_field.is_in_result = True
        return runs

    def _read_children(self, parent: Any, paragraph: Settings, runs: Runs) -> None:
        for child in parent:
            name = local_name(child)
            if name == "r":
                self._read_run(child, paragraph, runs)
            elif name in ("oMath", "oMathPara"):
                if not _is_hidden_formula(child):
                    runs.parts.append(from_office_math(child))
            elif name == "fldSimple":
                self._fields.append(_Field(attribute(child, "instr") or "", True))
                self._read_children(child, paragraph, runs)
                del self._fields[-1:]
            elif name not in UNSEEN and not is_placeholder(child):
                self._read_children(child, paragraph, runs)

    def _read_run(self, run: Any, paragraph: Settings, runs: Runs) -> None:
        settings = self._styles.of_run(run, paragraph)
        is_seen = not any(is_on(settings, name) for name in _HIDING.intersection(settings))
        is_seen = is_seen and settings.get("sz") not in _TOO_SMALL
        is_mark = is_on(settings, "noteMark")
        for child in run:
            name = local_name(child)
            if name in ("fldChar", "instrText"):
                text = self._follow_field(child)
                if text and is_seen:
                    self._write(text, settings, is_mark, runs)
            elif not is_seen or name == "rPr" or not all(field.is_in_result for field in self._fields):
                continue
            elif name in ("footnoteReference", "endnoteReference"):
                self.notes.add((name.removesuffix("Reference"), attribute(child, "id")))
                runs.parts.append(NOTE_MARK)
                is_mark = is_mark or attribute(child, "customMarkFollows") in ("1", "true", "on")
            elif name == "object" and _is_old_equation(child):
                runs.parts.append("[equation]")
            elif name == "ruby":
                self._read_children(child, paragraph, runs)
            elif name in TEXT_ELEMENTS:
                self._write(text_of(child, settings), settings, is_mark, runs)
            elif (emoji := child.find("{*}Choice/{*}symEx")) is not None:
                self._write(text_of(emoji, settings), settings, is_mark, runs)
            else:
                runs.drawings += _drawings(child)

    def _write(self, text: str, settings: Settings, is_mark: bool, runs: Runs) -> None:
        # Automatic text is black, and turns white on dark shading but not on a highlight.
        colour = settings.get("color", "auto")
        if colour == "auto" and settings.get("highlight") == "black":
            colour = "000000"
        if colour != "auto":
            text = as_seen(text, colour, self._backgrounds.behind(runs.paragraph, settings))
        if not text.strip():
            runs.parts.append(text)
            return
        position = settings.get("vertAlign")
        # Converters from PDF lift a power by some half points instead.
        if _LIFT.fullmatch(settings.get("position", "")) and _NUMBERS.fullmatch(text):
            position = "superscript"
        is_cited = any(_CITATION_FIELD.match(field.code) for field in self._fields)
        is_set_off = position == "superscript" or (text.startswith("[") and text.endswith("]"))
        # A citation in the author-year style is part of its sentence.
        is_citation_mark = is_cited and is_set_off and _NUMBERS.fullmatch(text)
        if is_citation_mark or (is_mark and len(text) < 6):
            runs.parts.append(NOTE_MARK + " " * text.endswith(" "))
            return
        runs.parts.append(shifted(text, position))
        runs.is_bold = runs.is_bold and is_on(settings, "b")
        runs.is_formula = runs.is_formula and not any(map(str.isalpha, text))

    def _follow_field(self, element: Any) -> str:
        """The text, if any, that a field which ends here shows without having a result."""
        step = attribute(element, "fldCharType")
        if step == "begin":
            self._fields.append(_Field())
        elif not self._fields:
            return ""
        elif step == "separate":
            self._fields[-1].is_in_result = True
        elif step == "end":
            ended = self._fields.pop()
            if not ended.is_in_result and (ruby := _RUBY_FIELD.fullmatch(ended.code[:300])):
                return ruby[1]
        elif len(self._fields[-1].code) < 200:
            self._fields[-1].code += element.text or ""
        return ""


def is_placeholder(element: Any) -> bool:
    """A form's "Click here to enter text"."""
    return local_name(element) == "sdt" and element.find("{*}sdtPr/{*}showingPlcHdr") is not None


def _is_old_equation(element: Any) -> bool:
    """MathType and Word's old editor leave no text, but the sentence should show its gap."""
    return any(inserted.get("ProgID", "").startswith("Equation") for inserted in element.iter("{*}OLEObject"))


def _is_hidden_formula(formula: Any) -> bool:
    return any(attribute(mark, "val") not in ("0", "false", "off") for mark in formula.iter("{*}vanish"))


def _drawings(element: Any) -> Iterator[Any]:
    name = local_name(element)
    if name == "txbxContent" or (name == "graphicData" and element.find("{*}relIds") is not None):
        yield element
    elif name not in UNSEEN and element.find("{*}docPr[@hidden='1']") is None:
        for child in element:
            yield from _drawings(child)
