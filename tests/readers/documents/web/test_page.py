import json

import pytest

PROSE = [
    f"On day {day} the engineers checked the dam above the town, and found that it had held."
    for day in range(12)
]


def paragraphs(first, last):
    return "".join(f"<p>{text}</p>" for text in PROSE[first:last])


@pytest.mark.parametrize(
    ("markup", "seen"),
    [
        ("Leave by <time datetime='2026-05-03'>3 May</time>.", "Leave by 3 May."),
        ("It is <s>not</s> <del>20</del><ins>15</ins> euros.", "It is 15 euros."),
        ("It is <span style='TEXT-DECORATION: line-through'>not</span> open.", "It is open."),
        ("It is <span class='gone'>not</span> 10<span class='up'>6</span>.", "It is 10⁶."),
        ("It is <span hidden>not</span><i style='display: none'>at all</i> open.", "It is open."),
        ("It is <span class='tab on'>open</span><span class='sr-only'>link</span>.", "It is open."),
        (
            "It costs <span aria-hidden='true'>$5</span><i aria-hidden='true' class='icon'>euro</i>.",
            "It costs $5.",
        ),
        ("It is 10<sup>-6</sup> m<sup>2</sup> of H<sub>2</sub>O.", "It is 10⁻⁶ m² of H₂O."),
        ("On the 1<sup>st</sup>, 2<sup>k</sup> is e<sup>i/2</sup>.", "On the 1st, 2ᵏ is e^(i/2)."),
        ("In 2019<sup class='reference'><a href='#c'>[41]</a></sup> it held.", "In 2019 it held."),
        ("In 2019<sup><a href='#1'>1</a>,<a href='#2'>2</a></sup> it held.", "In 2019 it held."),
        ("In 2019<a href='#n'><sup>1</sup></a> it held <a href='#b'>[2]</a>.", "In 2019 it held."),
        ("It held.<sup>3</sup> So<sup>[who?]</sup> they say.", "It held. So they say."),
        ("See note <a href='#note3'>3</a> and <a href='#s2'>2</a>.", "See note 3 and 2."),
        ("<ruby>町<rp>(</rp><rt>まち</rt><rp>)</rp></ruby>の\n図書館です。", "町の図書館です。"),
        ("It holds if <img class='latex' alt='p < 40'>.", "It holds if p < 40."),
        ("<span style='display: block'>Dam</span>It held.", "Dam\nIt held."),
        ("The Ost&shy;see is <q>cold</q>.", "The Ostsee is “cold”."),
        (
            "It is safe while <span style='display:none'><math><semantics><mrow>"
            "<msup><mi>x</mi><mn>2</mn></msup>"
            "<mo>&lt;</mo><mfrac><mrow><mi>a</mi><mo>+</mo><mi>b</mi></mrow><mn>2</mn></mfrac></mrow>"
            "<annotation>x^2</annotation></semantics></math></span><img alt='x^2'> holds.",
            "It is safe while x²<(a+b)/2 holds.",
        ),
        ("It is <b class='a b'>not</b> <i class='c'>at all</i> <u class='a d'>open</u>.", "It is open."),
        ("It is <span class='line-through'>not</span> 10<span class='sup'>6</span>.", "It is 10⁶."),
        ("It is 10<span style='vertical-align: top; font-size: 70%'>6</span>.", "It is 10⁶."),
        ("It is <span style='vertical-align: top; font-size: 14px'>6</span>.", "It is 6."),
        ("It is <i style='font-size: 0'>not</i><i style='left: -9999px'>yet</i> open.", "It is open."),
        ("On the 2<sup>nd</sup>, M<sup>me</sup> Roy had e<sup>ix</sup>.", "On the 2nd, Mme Roy had eⁱˣ."),
        ("It held<span class='footnote-mark'>3</span> well.<a href='#x4'>4</a>", "It held well."),
        ("It held.<sup>b</sup> So they say.", "It held. So they say."),
        ("<ruby>漢<rt>かん<rb>字<rt>じ</ruby>です。", "漢字です。"),
        ("It holds if <img alt='x > 3'><img alt='Home > News'>.", "It holds if x > 3."),
        ("<img src='a.jpg'><small>© Agency</small>It held.", "© Agency\n\nIt held."),
        ("Never press <button>Delete</button> twice.<button>Share</button>", "Never press Delete twice."),
        ("<span style='display: block; float: left'>I</span>t held.", "It held."),
        (
            "It is <i style='opacity: 0'>not</i><i style='max-height: 0; overflow: hidden'>yet</i> open.",
            "It is open.",
        ),
        ("It is <span style='color: #FFF'>not</span><font color=white>yet</font> open.", "It is open."),
        ("It is <span style='background: navy'><b style='color: white'>open</b></span>.", "It is open."),
        ("It is <i data-old>not</i> <i class='more'>open</i>.", "It is open."),
        ("It is" + " " * 40_000 + "open.", "It is open."),
    ],
    ids=lambda value: value[:30],
)
def test_the_text_is_what_a_browser_shows(document, markup, seen):
    style = """.gone {text-decoration: line-through} span.up {vertical-align: super}
    .tab {display: none} .tab.on {display: inline} @media print { .on {display: none} }
    .a.b, body p > .c, nav .d, body > .d {text-decoration: line-through}
    i[data-old] {content: "}"; display: none} .more:not(.open) {display: none}"""
    assert document("a.html", f"<style>{style}</style><p>{markup}</p>").text == seen


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_the_article_without_the_site(document, encoding):
    content = f"""<html><head><title>Café – The Post</title><script>var tracking = "on";</script></head>
    <body><div class="cookie-banner">We use cookies to make this site better for you. Accept them all.</div>
    <nav><a href="/">Home</a> <a href="/sport">Sport</a></nav>
    <article><h1>Café</h1>{paragraphs(0, 5)}</article>
    <section id="comments"><h2>Comments</h2>
    <p>I walked over that dam last year, and it looked fine.</p></section>
    <footer>All rights reserved by the publisher.</footer></body></html>"""
    found = document("a.html", content, encoding)
    kinds = {found.text[block.start : block.end]: block.kind for block in found.blocks}
    assert found.title == "Café"
    assert [text for text, kind in kinds.items() if kind != "notice"] == PROSE[:5]
    assert "I walked over that dam last year, and it looked fine." in kinds


def test_the_kinds_of_blocks(blocks):
    content = f"""<main><h1>Dam</h1><div role="note" class="hatnote">For the film, see Dam (film).</div>
    <table class="infobox"><tr><th colspan="2">The dam</th></tr><tr><td>Opened</td><td>1788</td></tr></table>
    <p><span><img src="a.jpg"><span class="attribution">Picture Agency</span></span> {PROSE[0]}</p>
    <div id="toc"><ul><li><a href="#a">References</a></li></ul></div><h2>Repairs<a href="#r">¶</a></h2>
    <p>It was raised in 2019. It held.</p>{paragraphs(1, 4)}<div class="ad-slot">Buy our boats now.</div>
    <figure><img src="b.png"><figcaption>The dam in 1931.</figcaption></figure>
    <ul><li>Steel<ol type="a"><li>Bars</li></ol></li></ul><pre><code>x = f(1)</code></pre>
    <p><math><mi>a</mi><mo>=</mo><mn>1</mn></math></p><p><b>What comes next</b></p>{paragraphs(4, 5)}
    <ol class="references"><li>Smith, J. Dams.</li></ol>
    <section role="doc-endnotes">
    <p>Measured twice.<a href="#f" role="doc-backlink">back</a></p></section></main>"""
    assert blocks("a.html", content) == [
        ("aside", "For the film, see Dam (film)."), ("table row", "The dam"), ("table row", "Opened | 1788"),
        ("caption", "Picture Agency"), ("paragraph", PROSE[0]), ("contents", "References"),
        ("heading", "Repairs"), ("paragraph", "It was raised in 2019. It held."),
        *[("paragraph", text) for text in PROSE[1:4]], ("aside", "Buy our boats now."),
        ("caption", "The dam in 1931."), ("list item", "Steel"), ("list item", "Bars"), ("code", "x = f(1)"),
        ("formula", "a=1"), ("heading", "What comes next"), ("paragraph", PROSE[4]),
        ("reference", "Smith, J. Dams."), ("footnote", "Measured twice."),
    ]  # fmt: skip


def sections(opening, closing):
    ids = ["start", "social-impact", "related-work", "cookie-policy", "end", "comments-received"]
    return "".join(opening.format(id) + paragraphs(2 * n, 2 * n + 2) + closing for n, id in enumerate(ids))


WHOLE_PAGES = {
    "sections": sections("<section id='{0}'>", "</section>"),
    "sections with classes": sections("<section class='{0}'><h2>{0}</h2>", "</section>"),
    "divisions": sections("<div class='section' id='{0}'><span id='x'></span><h2>{0}</h2>", "</div>"),
    "bare divisions": sections("<div id='{0}'>", "</div>"),
    "a last section on comments": f"<main><section><h2>Plan</h2>{paragraphs(0, 10)}</section>"
    f"<section id='comments'><h2>Comments</h2>{paragraphs(10, 12)}</section></main>",
    "a section among paragraphs": f"<article>{paragraphs(0, 5)}<div id='sidebar-design'><h2>Design</h2>"
    f"{paragraphs(5, 6)}</div><section class='credit'><h2>Credit</h2>{paragraphs(6, 7)}</section>"
    f"{paragraphs(7, 12)}</article>",
    "a last part with a long id": f"<div id='intro'>{paragraphs(0, 11)}</div>"
    f"<div id='comments-from-the-board'>{paragraphs(11, 12)}</div>",
    "a letter in a layout table": f"<table><tr><td></td><td>{'<br><br>'.join(PROSE)}<br>Ann</table>",
    "faded in by a script": f"<script src='a.js'></script><div style='opacity: 0'>{paragraphs(0, 12)}</div>",
    "a row of sentences": f"<table><tr><td>{PROSE[0]}<td>It was a relief to all.</table>{paragraphs(1, 12)}",
    "two pages": f"<html><body>{paragraphs(0, 2)}</body></html><html><body>{paragraphs(2, 12)}</body></html>",
    "unclosed fonts": "".join("<font>" * 300 + f"{text}<br>" for text in PROSE),
    "unclosed menu": f"<nav><a href='/'>Home</a>{paragraphs(0, 12)}",
    "unclosed link": f"<a href='/'><div>{paragraphs(0, 12)}",
    "unclosed heading": f"<h2>Diary<span>{paragraphs(0, 12)}",
    "unclosed caption": f"<figure><figcaption>The dam{paragraphs(0, 12)}",
    "empty script": f"<script src='a.js'/><title/>{paragraphs(0, 12)}",
    "misleading class": f"<div class='has-toc'><div class='page-author'>{paragraphs(0, 12)}</div></div>",
    "form": f"<form><div><a href='/'>Home</a></div>{paragraphs(0, 12)}</form>",
    "layout table": f"<table><tr><td><a href='/'>Home</a></td><td>{paragraphs(0, 12)}</td></tr></table>",
    "typed text": "<pre>" + "\n\n".join(PROSE) + "</pre>",
    "hidden until loaded": f"<body style='display: none'>{paragraphs(0, 12)}",
}


@pytest.mark.parametrize("name", WHOLE_PAGES)
def test_no_part_vanishes(blocks, name):
    found = blocks("a.html", WHOLE_PAGES[name])
    assert [text for kind, text in found if kind == "paragraph" and text.startswith("On")] == PROSE


def test_each_figure_stays_under_its_heading(blocks):
    content = """<table><tr><td><td><td colspan=3>2024<td><td colspan=3>2023
    <tr><td rowspan=2>Sales<td><td>$<td>120<td><td><td>$<td>(100<td>)
    <tr><td><td><td><td><td><td colspan=2>75<td>%</table>
    <table><tr><td>●<td>Costs fell by a tenth</table>"""
    assert blocks("a.html", content) == [
        ("table row", "| 2024 | 2023"), ("table row", "Sales | $120 | $(100)"), ("table row", "| | 75%"),
        ("list item", "● Costs fell by a tenth"),
    ]  # fmt: skip


def test_a_line_break_ends_a_block_unless_the_sentence_goes_on(blocks):
    content = (
        "<p>Opening hours<br><br>We are closed on Mondays and on<br>public holidays.<br>Come back soon.</p>"
    )
    assert [text for _, text in blocks("a.html", content)] == [
        "Opening hours", "We are closed on Mondays and on\npublic holidays.", "Come back soon.",
    ]  # fmt: skip


def test_a_page_that_a_script_fills(document):
    data = json.dumps({"@type": "NewsArticle", "articleBody": "\n\n".join(PROSE)})
    content = f'<script type="application/ld+json">{data}</script><div id="root">Loading</div>'
    assert document("a.html", content).text == "\n\n".join(PROSE)


def test_an_interview_has_turns(document):
    content = "<p><b>Ann:</b> Did it hold?</p><p><b>Ben:</b> It did.</p>" * 2
    assert [block.speaker for block in document("a.html", content).blocks] == ["Ann", "Ben"] * 2


@pytest.mark.parametrize(
    ("declared", "encoding", "text"),
    [
        ("windows-1251", "cp1251", "Мост."),
        ("ISO-8859-9", "cp1254", "Köprü şu."),
        ("latin1", "cp1252", "It’s 5 €."),
        ("windows-1251", "utf-8", "Мост."),
        ("gb2312", "gb18030", "朱镕基说𠀀好。"),
        ("EUC-JP", "euc_jis_2004", "①の板は八㎝です。"),
        ("TIS-620", "tis-620", "สะพานปิด"),
    ],
)
def test_a_declared_encoding(document, declared, encoding, text):
    content = f'<html><meta charset="{declared}"><style>{"p {} " * 30_000}</style><p>{text}</p>'
    assert document("a.html", content, encoding).text == text


@pytest.mark.parametrize("charset", ["utf-8", "shift_jis"])
def test_a_stray_byte_costs_one_character(document, charset):
    content = f"<meta charset={charset}><p>橋は開いた。".encode(charset) + b"\x81</p>"
    assert document("a.html", content).text == "橋は開いた。\ufffd"


def test_a_declaration_counts_wherever_it_stands_but_in_a_comment(document):
    head = f'<!-- <meta charset="latin1"> --><style>{"p {} " * 30_000}</style><meta charset="koi8-r">'
    assert document("a.html", f"{head}<p>Мост.</p>", "koi8-r").text == "Мост."


def test_readers_comments_are_no_section(blocks):
    comments = "<div class='comment'><p>I walked over that dam last year, and it looked fine.</p></div>"
    content = f"""<section><h2>Dam</h2>{paragraphs(0, 5)}</section>
    <section id="comments"><h2>Comments</h2>{comments * 3}</section>"""
    assert {kind for kind, text in blocks("a.html", content) if "walked" in text} == {"notice"}
