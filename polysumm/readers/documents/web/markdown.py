"""Markdown, read as the page that GitHub would make of it."""

import re
from functools import cache
from html import escape
from itertools import pairwise
from typing import Any

import lxml.html.defs
from markdown_it import MarkdownIt
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from polysumm.errors import PolysummError
from polysumm.readers.documents.markup.untagged import document_from, title_of
from polysumm.readers.documents.transcripts.stamped import has_stamp
from polysumm.readers.documents.web.box import looks_like_prose
from polysumm.readers.documents.web.dialects import plain_markdown
from polysumm.readers.documents.web.parsing import parse_html
from polysumm.readers.documents.web.roles import NO_TEXT
from polysumm.readers.documents.web.walk import pieces_of
from polysumm.readers.source import Source
from polysumm.text.document import Document
from polysumm.text.layout.labels import label_of
from polysumm.text.marks import LIST_MARKER, ends_sentence

_DEEPEST = 100
_BETWEEN_RULES = re.compile(r"\s*+(---|\+\+\+) *+\n(.*?)\n(?:\1|\.\.\.) *+(?:\n|\Z)", re.DOTALL)
_SETTING = re.compile(r"""["']?([\w.-]++(?: [\w-]++)?)["']? *+[:=](?: |$)""")
_TITLE = re.compile(r"""^title *+[:=] *+["']?([^>|\n].*)""", re.IGNORECASE | re.MULTILINE)
_TAG = re.compile(r"</?(\w+)")
_MARKUP = re.compile(r"\]\([^()]*+\)|\*\*")
_END_TAG = re.compile(r"</(\w+)")
# "[!NOTE]" at the start of a paragraph, and "[x]" at the start of an item.
_ALERT = re.compile(r"(<p>)\[![A-Z]+\]\s*")
_TASK_BOX = re.compile(r"(<li>(?:\n<p>)?)\[[ xX]\] ")
_HEADING_ID = re.compile(r" \{[#.][^{}<>\n]*+\}(?=</h\d>)")


def read_markdown(source: Source) -> Document:
    text = source.whole_text()
    settings = ""
    if (top := _BETWEEN_RULES.match(text)) and _is_front_matter(top[2]):
        settings, text = top[2], text[top.end() :]
    markup = _HEADING_ID.sub("", _rendered(plain_markdown(text), source.name))
    markup = _TASK_BOX.sub(r"\1", _ALERT.sub(r"\1", markup))
    pieces = pieces_of(parse_html(f"<body>{markup}", source.name))
    stated = _TITLE.search(settings)
    return document_from(
        pieces, source.name, title_of(pieces) or (stated[1].rstrip(" \"'") if stated else None)
    )


def _rendered(text: str, origin: str) -> str:
    parser = _parser()
    footnotes: dict[str, Any] = {}
    tokens = parser.parse(text, footnotes)
    _keep_prose_above_rules(tokens)
    for token in tokens:
        if token.level >= _DEEPEST - 1:  # the parser would drop the rest
            raise PolysummError(f"{origin}: the Markdown is nested too deeply")
        # People indent prose too, as the body of a note or to line it up, which makes it code.
        if token.type == "code_block" and looks_like_prose(_MARKUP.sub("", token.content), least_share=0.9):
            token.type, token.content = "html_block", _rendered(token.content, origin)
        _escape_named_tags(token)
        _keep_lines_apart(token)
        _keep_signs_inside_words(token)
    return parser.renderer.render(tokens, parser.options, footnotes)


@cache
def _parser() -> MarkdownIt:
    options = {"maxNesting": _DEEPEST, "strikethrough_single_tilde": True}
    parser = MarkdownIt("commonmark", options).enable(["table", "strikethrough"])
    # No address is kept, and encoding each is slow.
    parser.normalizeLink = lambda url: url  # type: ignore[method-assign]
    parser.use(footnote_plugin).use(deflist_plugin)
    # Without these two settings, "$5 or $10" would be a formula.
    parser.use(
        dollarmath_plugin, allow_space=False, allow_digits=False, allow_labels=False, allow_blank_lines=False
    )
    parser.add_render_rule("math_inline", lambda _, tokens, at, *__: escape(f"${tokens[at].content}$"))
    parser.add_render_rule(
        "math_block", lambda _, tokens, at, *__: f'<div class="formula">{escape(tokens[at].content)}</div>'
    )
    return parser


def _is_front_matter(text: str) -> bool:
    """Settings and not prose, which may stand between two rules as well."""
    lines = text.strip("\n").split("\n")
    outer_lines = [line for line in lines if line and line[0] not in " \t-#[]"]
    settings = [_SETTING.match(line) for line in outer_lines]
    if not settings or not (_SETTING.match(lines[0]) or lines[0].startswith("#")):
        return False
    # A quoted value may go on over several lines.
    if sum(bool(setting and setting[1].islower()) for setting in settings) > settings.count(None) / 2:
        return True
    # Paragraphs such as "Note: ..." look like settings, but for their capitals, stops and the lines between.
    return all(settings) and "" not in lines and sum(map(ends_sentence, outer_lines)) < len(outer_lines) / 2


def _keep_prose_above_rules(tokens: list[Any]) -> None:
    """A rule straight below a paragraph underlines it, and so makes a heading of it."""
    for opening, text, closing in zip(tokens, tokens[1:], tokens[2:], strict=False):
        is_underlined = opening.type == "heading_open" and opening.markup == "-"
        if is_underlined and ends_sentence(text.content) and not text.content.endswith(("?", "？")):
            opening.tag = closing.tag = "p"


def _keep_signs_inside_words(token: Any) -> None:
    """In "5*3*2", "H~2~O" and "3~5 or 6~8", the signs neither stress nor strike out what is between them."""
    # For each pair of signs that is open, whether it stands inside a word.
    opened: list[bool] = []
    for before, child in pairwise([token, *(token.children or ())]):
        if child.markup not in ("*", "~") or not child.nesting:
            continue
        if child.nesting > 0:
            last = before.content[-1:] if before.type == "text" else ""
            is_inside = last.isalnum() if child.markup == "~" else last.isdigit()
            opened.append(is_inside)
        else:
            is_inside = opened.pop()
        if is_inside:
            child.type, child.content = "text", child.markup


def _keep_lines_apart(token: Any) -> None:
    """Markdown runs lines together that their writer meant as turns, as rows or as items such as "(a)"."""
    if not token.children or "\n" not in token.content:
        return
    lines, breaks = [""], []
    for child in token.children:
        if child.type in ("softbreak", "hardbreak"):
            lines.append("")
            breaks.append(child)
        else:
            lines[-1] += child.content
    is_item = [line.startswith("|") or LIST_MARKER.match(line) is not None for line in lines]
    labelled = sum(label_of(line) is not None for line in lines)
    is_stamped = has_stamp(lines[0]) or any(has_stamp(line) for line in lines if " " not in line)
    is_transcript = is_stamped or labelled > len(lines) / 2
    is_list = sum(is_item) > 1
    for line_break, opens_item in zip(breaks, is_item[1:], strict=True):
        if is_transcript or (is_list and opens_item):
            line_break.type = "hardbreak"


def _escape_named_tags(token: Any) -> None:
    """A tag that a sentence only names, as in "the <title> of a page" or "List<String>", is text."""
    closed = {name.lower() for name in _END_TAG.findall(token.content)}
    for child in token.children or ():
        tag = _TAG.match(child.content) if child.type == "html_inline" else None
        if not tag or child.content.endswith("/>"):
            continue
        name = tag[1].lower()
        is_unknown = name not in lxml.html.defs.tags and child.content[1] != "/" and "=" not in child.content
        if (name in NO_TEXT or is_unknown) and name not in closed and name not in ("rt", "rp", "rb"):
            child.content = escape(child.content)
