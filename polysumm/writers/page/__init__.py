"""One self-contained HTML page: each summary beside its document, in which its sentences are marked."""

from collections.abc import Iterable, Iterator
from importlib.resources import files
from tempfile import SpooledTemporaryFile

from polysumm.text.summary import Summary
from polysumm.writers.markup import escaped
from polysumm.writers.names import title_of
from polysumm.writers.page.anchors import Anchors
from polysumm.writers.page.article import article_html
from polysumm.writers.page.index import Index, fits_in_a_row
from polysumm.writers.paragraphs import one_or_several
from polysumm.writers.wording import counted

_HELD_IN_MEMORY = 50_000_000
# A longer list of warnings starts closed.
_FEW_WARNINGS = 5


def page(summaries: Iterator[Summary], warnings: Iterable[str]) -> Iterator[str | bytes]:
    """The articles wait until the last is made, since the warnings and the index stand above them."""
    alone, summaries = one_or_several(summaries)
    index = Index()
    with SpooledTemporaryFile(_HELD_IN_MEMORY) as articles:
        for number, summary in enumerate(summaries, 1):
            if not alone and fits_in_a_row(summary):
                index.add_whole(summary)
                continue
            anchors = Anchors(f"s{number}")
            articles.write(article_html(summary, anchors, has_index=not alone).encode(errors="replace"))
            if not alone:
                index.add_link(summary, anchors)
        yield _opening(title_of(alone.document) if alone else "Summaries")
        yield _warnings_html(list(warnings))
        if not alone:
            yield from index.html()
        articles.seek(0)
        yield from articles
    yield f"""</main>
<footer>Summarized by Polysumm</footer>
<script>
{_resource("page.js")}
{_resource("player.js")}</script>
</body>
</html>
"""


def _opening(title: str) -> str:
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; media-src 'self' file:">
<title>{escaped(title)}</title>
<style>
{_resource("page.css")}</style>
</head>
<body>
<main>
"""


def _warnings_html(warnings: list[str]) -> str:
    if not warnings:
        return ""
    state = " open" if len(warnings) <= _FEW_WARNINGS else ""
    label = counted(len(warnings), "warning")
    lines = "".join(f"<p>{escaped(warning)}</p>" for warning in warnings)
    return f'<details class="warnings"{state}><summary>{label}</summary>{lines}</details>\n'


def _resource(name: str) -> str:
    return files(__name__).joinpath(name).read_text("utf-8")
