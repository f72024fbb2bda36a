import pytest

from polysumm.errors import PolysummError

BOOK = {
    "mimetype": "application/epub+zip",
    "META-INF/container.xml": '<container><rootfiles><rootfile full-path="b/p.opf"/></rootfiles></container>',
    "b/p.opf": """<package xmlns="http://www.idpf.org/2007/opf"><metadata><title>Dams</title></metadata>
    <manifest><item id="2" href="a.html"/><item id="1" href="text/z%20z.html"/>
    <item id="n" href="n.html" properties="nav"/></manifest>
    <spine><itemref idref="n"/><itemref idref="1"/><itemref idref="2"/></spine></package>""",
    "b/n.html": "<p>First things</p>",
    "b/s.css": ".up { vertical-align: super }",
    "b/text/z z.html": """<?xml version="1.0"?><html><head><title/>
    <link rel="stylesheet" href="../s.css"/></head>
    <body><h1>One</h1><p>It holds 10<span class="up">6</span><a epub:type="noteref" href="#n">1</a> li<span
    epub:type="pagebreak">17</span>tres.</p>
    <aside epub:type="footnote"><p>Roughly.</p></aside></body></html>""",
    "b/a.html": "<h1>Two</h1><p>It held.</p>",
}


def test_chapters_in_reading_order(document, blocks, zipped):
    assert document("book", zipped(BOOK)).title == "Dams"
    assert blocks("a.epub", zipped(BOOK)) == [
        ("contents", "First things"), ("heading", "One"), ("paragraph", "It holds 10⁶ litres."),
        ("footnote", "Roughly."), ("heading", "Two"), ("paragraph", "It held."),
    ]  # fmt: skip


def test_a_name_that_is_not_marked_as_utf8(document, zipped):
    book = {
        name.replace("a.html", "XYZ.html"): part.replace("a.html", "章.html") for name, part in BOOK.items()
    }
    assert document("a.epub", zipped(book).replace(b"XYZ", "章".encode())).text.endswith("It held.")


def test_a_locked_book_and_a_missing_chapter(document, zipped):
    locked = BOOK | {"META-INF/encryption.xml": '<encryption><CipherReference URI="b/a.html"/></encryption>'}
    with pytest.raises(PolysummError, match="locked with DRM"):
        document("a.epub", zipped(locked))
    with pytest.raises(PolysummError, match=r"b/a\.html is missing"):
        document("a.epub", zipped({name: part for name, part in BOOK.items() if name != "b/a.html"}))
