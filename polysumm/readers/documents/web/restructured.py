"""reStructuredText, read as the page that docutils makes of it."""

import re

from docutils.core import publish_parts
from docutils.parsers.rst import Parser
from docutils.parsers.rst.languages import en

from polysumm.readers.documents.markup.untagged import document_from, title_of
from polysumm.readers.documents.web.parsing import parse_html
from polysumm.readers.documents.web.walk import pieces_of
from polysumm.readers.source import Source
from polysumm.text.document import Document

_SETTINGS = {
    # The text may name other files and addresses, which are not opened.
    "file_insertion_enabled": False,
    "raw_enabled": False,
    "_disable_config": True,
    # Errors go into the page, each with the text that caused it.
    "report_level": 3,
    "halt_level": 5,
    "warning_stream": False,
    "line_length_limit": 10**8,
    "doctitle_xform": False,
    "initial_header_level": 1,
    "syntax_highlight": "none",
    "math_output": "mathjax mathjax.js",
    "embed_stylesheet": False,
}
# Sphinx and its extensions add roles and directives, whose text docutils would refuse.
_ROLE = re.compile(r":(?!su[bp]|math|pep|rfc)[\w:+.-]{1,40}:`[~!]?([^`<]++)(?:<[^`]*+)?`")
_DIRECTIVE = re.compile(r"(?m)^( *+)\.\. ([\w:-]+?)::(?=\s)(.*)(?:\n\1 ++:[\w-]++:.*)*")
# The wording of errors, and the numbers of notes.
_ADDED = "//*[@class='system-message']/p | //*[@class='system-messages' or @class='label']"
_NO_TEXT = ("toctree", "index", "highlight", "currentmodule", "literalinclude", "auto")
_CODE = ("code-block", "sourcecode", "doctest", "testcode")


def read_restructured(source: Source) -> Document:
    text = _ROLE.sub(lambda role: f"``{' '.join(role[1].split())}``", source.whole_text())
    text = _DIRECTIVE.sub(_known_directive, text)
    parser = Parser(rfc2822=True)  # proposals open with fields such as "Author:"
    parts = publish_parts(text, parser=parser, writer="html5", settings_overrides=_SETTINGS)
    tree = parse_html(parts["html_body"], source.name)
    for added in tree.xpath(_ADDED):
        added.drop_tree()
    for fields in tree.xpath("//dl[contains(@class, 'rfc2822') or contains(@class, 'docinfo')]"):
        fields.tag = "aside"
    for note in tree.xpath("//aside[contains(@class, 'admonition')]"):
        note.tag = "div"  # a note or a warning is part of the text
    pieces = pieces_of(tree)
    return document_from(pieces, source.name, title_of(pieces))


def _known_directive(directive: re.Match[str]) -> str:
    indent, name, argument = directive.groups()
    if name in _CODE:
        return f"{indent}.. code:: text"
    if name.lower() in en.directives:
        return directive[0]
    if name.startswith(_NO_TEXT):
        return f"{indent}.. a comment"
    # What is indented below a paragraph is a quotation, which is read like any text.
    return f"{indent}{argument.strip()}\n"
