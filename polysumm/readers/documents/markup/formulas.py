"""A formula in MathML or in Office's math markup, as one line of plain text."""

import re
from typing import Any

from polysumm.readers.documents.markup.inline import subscript, superscript
from polysumm.readers.documents.markup.package import attribute, local_name

_SIMPLE = re.compile(r"[\d.]*|\w|\([^()]*\)")


def from_mathml(element: Any) -> str:
    name = local_name(element)
    if name in ("annotation", "annotation-xml", "mphantom"):
        return ""
    if name == "mspace":
        return " "
    if not len(element):
        text = element.text or ""
        # U+2061 applies a function: "sin x".
        return text if name == "mtext" else text.strip().replace("\u2061", " ")
    parts = [from_mathml(child) for child in element]
    match name, parts:
        case ("msup" | "mover", [base, above]):
            return base + superscript(above)
        case ("msub" | "munder", [base, below]):
            return base + subscript(below)
        case ("msubsup" | "munderover", [base, below, above]):
            return base + subscript(below) + superscript(above)
        case ("mfrac", [above, below]):
            return _fraction(above, below)
        case ("mroot", [base, degree]):
            return _root(base, degree)
        case ("msqrt", _):
            return _root("".join(parts), "")
        case ("mfenced", _):
            return element.get("open", "(") + ", ".join(parts) + element.get("close", ")")
        case ("mtable", _):
            return "; ".join(parts)
        case ("mtr", _):
            return " ".join(parts)
    return _joined(element, parts, "mfrac")


def from_office_math(element: Any) -> str:
    name = local_name(element)
    if name == "t":
        return element.text or ""
    if name.endswith("Pr") or name in ("del", "moveFrom") or (name == "r" and _is_struck(element)):
        return ""
    parts = [from_office_math(child) for child in element]
    part = dict(zip(map(local_name, element), parts, strict=True))
    base = part.get("e", "")
    scripts = subscript(part.get("sub", "")) + superscript(part.get("sup", ""))
    entries = [
        text for child, text in zip(element, parts, strict=True) if not local_name(child).endswith("Pr")
    ]
    match name:
        case "sSup" | "sSub" | "sSubSup":
            return base + scripts
        case "sPre":
            return scripts + base
        case "f":
            return _fraction(part.get("num", ""), part.get("den", ""))
        case "rad":
            return _root(base, part.get("deg", ""))
        case "d":
            inside = _sign(element, "sepChr", "|").join(entries)
            return _sign(element, "begChr", "(") + inside + _sign(element, "endChr", ")")
        case "nary":
            return f"{_sign(element, 'chr', '∫')}{scripts} {base}"
        case "acc":
            return base + _sign(element, "chr", "\u0302")
        case "limLow":
            return base + subscript(part.get("lim", ""))
        case "func" | "mr":
            return " ".join(entries)
        case "m" | "eqArr" | "oMathPara":
            return "; ".join(entries)
    return _joined(element, parts, "f")


def _is_struck(run: Any) -> bool:
    line = run.find("{*}rPr/{*}strike")
    return line is not None and attribute(line, "val") not in ("0", "false", "off")


def _sign(element: Any, name: str, default: str) -> str:
    setting = element.find(f"*/{{*}}{name}")
    return default if setting is None else attribute(setting, "val") or ""


def _joined(element: Any, parts: list[str], fraction: str) -> str:
    """A fraction gets brackets where it touches a letter or a digit: 2(1/2) is not 21/2."""
    written = []
    for index, (child, text) in enumerate(zip(element, parts, strict=True)):
        before = parts[index - 1][-1:] if index else ""
        after = parts[index + 1][:1] if index + 1 < len(parts) else ""
        touches = before.isalnum() or after.isalnum()
        written.append(f"({text})" if touches and _unwrapped_name(child) == fraction else text)
    return "".join(written)


def _unwrapped_name(element: Any) -> str:
    while len(element) == 1 and local_name(element) in ("mrow", "mstyle"):
        element = element[0]
    return local_name(element)


def _fraction(above: str, below: str) -> str:
    return f"{_grouped(above)}/{_grouped(below)}"


def _root(base: str, degree: str) -> str:
    return f"{superscript(degree)}√{_grouped(base)}"


def _grouped(text: str) -> str:
    return text if _SIMPLE.fullmatch(text) else f"({text})"
