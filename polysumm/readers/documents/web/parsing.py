"""HTML as a tree that has all the text that a browser would show."""

import re
from typing import Any

import lxml.etree
import lxml.html

from polysumm.errors import PolysummError

# A browser reads on after these, and the parser does not.
_ENDS = re.compile(r"</(?:body|html)\s*+>", re.IGNORECASE)
# XHTML may write these empty. To an HTML parser, the rest of the page is then their content.
_EMPTY = re.compile(r"<(?:title|script|style|textarea|iframe)\b[^<>]*+(?<=/)>", re.IGNORECASE)
# Old pages open one on every line and close none.
_FORMATTING = re.compile(r"</?(?:font|b|i|u|em|strong|small|big|center)\b[^<>]*+>", re.IGNORECASE)
# A ruby's next base ends the reading before it, though not to the parser.
_RUBY_BASE = re.compile(r"<(?=rb[\s>])", re.IGNORECASE)


def parse_html(markup: str, name: str) -> Any:
    markup = _EMPTY.sub("", _ENDS.sub("", markup))
    markup = _RUBY_BASE.sub("</rt></rp><", markup)
    tree = _parsed(markup)
    if tree is None:
        tree = _parsed(_FORMATTING.sub("", markup))
    if tree is None:
        raise PolysummError(f"{name}: the HTML is nested too deeply")
    return tree


def _parsed(markup: str) -> Any:
    """None if it is nested more deeply than the parser goes."""
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # The usual choice of a class for each element is a call into Python.
    parser.set_element_class_lookup(lxml.etree.ElementDefaultClassLookup(element=lxml.html.HtmlElement))
    try:
        tree = lxml.html.document_fromstring(markup.encode(errors="replace"), parser)
    except lxml.etree.ParserError:  # nothing but space and comments
        return lxml.html.Element("html")
    return None if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log) else tree
