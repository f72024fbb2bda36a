"""What an HTML element is for, going by its tag, its ARIA or EPUB role, and the words of its class."""

import re
from functools import lru_cache
from itertools import islice
from typing import Any

from polysumm.text.document import Kind

HEADINGS = {f"h{level}": level for level in range(1, 7)}
BLOCKS = {
    *HEADINGS, "address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details",
    "dialog", "div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header", "hgroup",
    "hr", "html", "legend", "li", "main", "menu", "nav", "ol", "p", "pre", "section", "summary", "table",
    "tbody", "td", "tfoot", "th", "thead", "tr", "ul",
}  # fmt: skip
# Code, controls, stand-ins for media, ruby readings and what is struck out.
NO_TEXT = {
    "script", "style", "title", "template", "noscript", "noembed", "button", "select", "datalist", "textarea",
    "svg", "iframe", "audio", "video", "canvas", "rt", "rp", "rtc", "del", "s", "strike",
}  # fmt: skip

_KIND_BY_TAG = {
    **dict.fromkeys(HEADINGS, Kind.HEADING),
    **dict.fromkeys(("caption", "figcaption", "legend"), Kind.CAPTION),
    **dict.fromkeys(("aside", "address", "footer"), Kind.ASIDE),
    "li": Kind.LIST_ITEM,
    "nav": Kind.CONTENTS,
    "pre": Kind.CODE,
}
# A name counts if it is one of these or ends in one: "caption", "wp-caption", "doc-footnote".
_NAMES = {
    Kind.CAPTION: r"\w*caption(?:-text)?|\w*credits?|attribution|gallerytext",
    Kind.FOOTNOTE: r"(?:foot|end|rear|side|margin)notes?(?:text)?",
    Kind.REFERENCE: r"references|reflist|refbegin|ref-list|\w*bibliography|biblioentry|csl-bib-body",
    Kind.CONTENTS: r"toc|table-of-contents|doc-index|landmarks|page-list",
    Kind.FORMULA: r"equation|formula|math-display",
    Kind.ASIDE: r"hatnote|dablink|ambox|byline|dateline|authors?|copyright(?:-page)?|legalnotice|colophon"
    r"|imprint|pull-?quote|complementary|contentinfo|pg-boilerplate|sitesub",
}
_KIND_BY_NAME = [(re.compile(rf"(?:^|[-_])(?:{names})$"), kind) for kind, names in _NAMES.items()]
# These say something of a page, and do not name a part of it.
_STATE = re.compile(r"(?:^|[-_])(?:has|with|without|no|show|hide|is|category|tag)[-_]")
_NOTE_MARKS = {"doc-noteref", "noteref", "doc-biblioref", "biblioref", "footnote-ref", "footnote-reference",
               "footnoteref", "msofootnotereference", "msoendnotereference", "fnanchor"}  # fmt: skip
_CONTROLS = {"doc-backlink", "footnote-backref", "footnote-back", "mw-cite-backlink", "mw-editsection",
             "headerlink", "doc-pagebreak", "pagebreak", "pagenum"}  # fmt: skip
_FURNITURE_ROLES = {"navigation", "search", "dialog", "alertdialog", "menu", "menubar", "toolbar"}
_FORMULA_PICTURE = re.compile(r"\b(?:tex|latex|math|equation)\b")
_OPERATOR_OR_COMMAND = re.compile(r"[=<>≤≥^]|\\[a-z]")
_LONG_WORD = re.compile(r"(?<![\\\w])[^\W\d_]{4}")
_DRAWN = re.compile("icon|symbols|katex|mjx|mathjax")
_MARK = re.compile(r"\[[^\[\]]{1,12}\]|[*†‡§¶#↩↑^\ufe0e\ufe0f]+")
_NUMBER = re.compile(r"[(\[]?\d{1,3}[)\]]?")
_WORD_END = re.compile(r"[a-zß-ÿа-я]{3}[.,;:!?]?$")
_NOTE_TARGET = re.compile(r"#_?(?:fn|ftn|edn|foot|note|cite|ref|bib)", re.IGNORECASE)


def names_of(element: Any) -> list[str]:
    return (
        f"{element.get('class', '')} {element.get('role', '')} {element.get('epub:type', '')}".lower().split()
    )


def marked_kind(element: Any, names: list[str]) -> Kind | None:
    if element.tag in ("html", "body", "main", "article"):
        return None
    id = element.get("id", "").lower()
    for name in [*names, id] if id in ("toc", "footnotes", "sitesub") else names:
        kind = kind_of_name(name)
        # A section that is called "credit" or "formula" is only about one.
        if kind and not (kind in (Kind.CAPTION, Kind.FORMULA) and heading_of(element) is not None):
            return kind
    return Kind.HEADING if "heading" in names and element.get("role") else _KIND_BY_TAG.get(element.tag)


def floating_kind(element: Any, names: list[str]) -> Kind | None:
    """The kind of a picture's credit or a side note, which stands inside a paragraph but is no part of it."""
    kind = next(filter(None, map(kind_of_name, names)), None) if names else None
    if kind is Kind.FOOTNOTE:
        return kind
    is_credit = (element.text or "").lstrip().startswith("©")
    if is_credit and kind in (Kind.CAPTION, Kind.ASIDE):
        return Kind.CAPTION
    if kind is Kind.CAPTION or is_credit:
        return Kind.CAPTION if _has_picture(element) or _has_picture(element.getprevious()) else None
    # Markdown has no captions, so people set one in italics after its picture.
    if element.tag in ("em", "i", "small") and _has_picture(picture := element.getprevious()):
        is_alone = not f"{element.getparent().text or ''}{picture.tail or ''}{element.tail or ''}".strip()
        return Kind.CAPTION if is_alone else None
    return None


def _has_picture(element: Any) -> bool:
    return element is not None and next(element.iter("img"), None) is not None


def heading_of(element: Any) -> Any:
    """The heading that it opens with, perhaps after an anchor or inside a header, or None."""
    return next((inner for inner in islice(element.iterdescendants(), 3) if inner.tag in HEADINGS), None)


@lru_cache(maxsize=4096)
def kind_of_name(name: str) -> Kind | None:
    if _STATE.search(name):
        return None
    return next((kind for pattern, kind in _KIND_BY_NAME if pattern.search(name)), None)


def is_furniture(element: Any) -> bool:
    """Whether it belongs to the site and not to the page's text."""
    if element.tag in ("nav", "dialog") or element.get("role") in _FURNITURE_ROLES:
        return True
    return element.tag == "footer" and next(element.iterancestors("article", "blockquote"), None) is None


def is_named_button(element: Any) -> bool:
    """A button in the middle of a sentence is one of its words."""
    if element.tag != "button":
        return False
    return any(map(str.isalpha, _text_before(element))) and bool((element.tail or "").strip())


def _text_before(element: Any) -> str:
    previous = element.getprevious()
    return (element.getparent().text if previous is None else previous.tail) or ""


def is_formula_picture(element: Any) -> bool:
    """Not one that only repeats the MathML beside it."""
    before = element.getprevious()
    if element.get("aria-hidden") == "true" or (before is not None and before.find("math") is not None):
        return False
    is_named = any(_FORMULA_PICTURE.search(name) for name in names_of(element))
    return is_named or _is_typed_formula(element.get("alt", ""))


def _is_typed_formula(text: str) -> bool:
    is_short = 3 <= len(text) <= 200 and any(map(str.isalnum, text))
    return is_short and bool(_OPERATOR_OR_COMMAND.search(text)) and not _LONG_WORD.search(text)


def is_control(element: Any, names: list[str]) -> bool:
    """A link to edit or to go back, a printed page's number, an icon, the picture of a formula."""
    if not _CONTROLS.isdisjoint(names):
        return True
    # This hides it from screen readers only, so it may well be words that everyone else sees.
    if element.get("aria-hidden") != "true" or element.tag in BLOCKS:
        return False
    is_drawn = any(_DRAWN.search(name) for name in [element.tag, *names])
    return is_drawn or not any(map(str.isalnum, element.text_content()))


def is_note_mark(element: Any, names: list[str]) -> bool:
    """Whether it is the mark of a footnote or of a citation."""
    if not _NOTE_MARKS.isdisjoint(names):
        return True
    if element.tag == "sup":
        is_named = any(word in name for name in names for word in ("ref", "note", "cit"))
        return _is_short(element) and (is_named or element.find(".//a[@href]") is not None)
    is_named = any("footnote" in name or "endnote" in name for name in names)
    if is_named and _is_short(element) and _NUMBER.fullmatch(element.text_content().strip()):
        return element.tag not in BLOCKS
    link = element.get("href", "") if element.tag == "a" else ""
    if "#" not in link or not _is_short(element):
        return False
    text = element.text_content().strip()
    if _MARK.fullmatch(text) or element.findtext(".//sup", "").strip() == text != "":
        return True
    # A bare number may be part of the sentence, as in "see note 3", unless it clings to a word.
    before = _text_before(element)
    if not _NUMBER.fullmatch(text) or before[-1:].isspace():
        return False
    return bool(_NOTE_TARGET.search(link) or _WORD_END.search(before[-4:]))


def _is_short(element: Any) -> bool:
    size = 0
    for text in element.itertext():
        size += len(text.strip())
        if size > 30:
            return False
    return True
