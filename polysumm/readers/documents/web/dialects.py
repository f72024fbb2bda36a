"""Markdown as site generators extend it (Jekyll, Hugo, MkDocs, MyST), turned into plain Markdown."""

import re

_CODE = r"(?P<code>^ *+(?P<fence>```|~~~)(?s:.*?)(?:(?P=fence)|\Z)|`[^`\n]*+`)"
# Each has a sign that is quick to look for, a pattern, and what takes its place outside code.
_REWRITES = [
    # A link whose address has a variable or a space, and so would be printed.
    (r"\]\([^()\s]*+ |\{\{", r"\]\((?=[^()\n]{0,300}?(?:\{\{|/[^()\s]*+ [^\"'(]))[^()\n]++\)", "](link)"),
    # Liquid's tags, Hugo's shortcodes and kramdown's attributes.
    (r"\{%", r"\{%-? *+(?:end)?highlight\b[^{}]*+\}", "```"),
    (r"\{%", r"\{%-? *+comment *+-?%\}(?s:.{0,5000}?)endcomment *+-?%\}", ""),
    (r"\{[{%:]", r"\{\{[<%](?s:.{0,1000}?)[>%]\}\}|\{%.{0,500}?%\}|\{:[^{}\n]*+\}", ""),
    # The lines that open and close a box, of which only a title is shown, and kramdown's end of a block.
    (r"!!! |\?\?\?", r"^[!?]{3}\+? [a-z]++(?: \"(?P<title>.*)\")? *+$", r"\g<title>\n"),
    (r":::|\n\^", r"^ *+:::+ *+\{?[.\w-]*+\}?(?P<title>[^{}\n]*).*|^\^$", r"\n\g<title>\n"),
    # MyST's roles.
    (r"\}`", r"\{[a-z:]++\}(?=`)", ""),
    # Markdown inside HTML needs an empty line above it.
    ("markdown=", r"""markdown=["']?(?:1|block|span)["']?(?P<rest>[^<>\n]*+>\n)""", r"\g<rest>\n"),
]


def plain_markdown(text: str) -> str:
    for sign, pattern, replacement in _REWRITES:
        if re.search(sign, text):
            text = _outside_code(pattern, replacement, text)
    return text


def _outside_code(pattern: str, replacement: str, text: str) -> str:
    return re.sub(f"(?m){_CODE}|{pattern}", lambda match: match["code"] or match.expand(replacement), text)
