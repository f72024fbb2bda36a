import pytest

SPACES = 'xmlns:p="presentation" xmlns:a="drawing" xmlns:r="relations"'


def shape(role, *paragraphs, hidden="0"):
    placeholder = f'<p:ph type="{role}"/>' if role else ""
    text = "".join(f"<a:p>{each if '<' in each else run(each)}</a:p>" for each in paragraphs)
    description = f'<p:cNvPr hidden="{hidden}"/><p:nvPr>{placeholder}</p:nvPr>'
    return f"<p:sp><p:nvSpPr>{description}</p:nvSpPr><p:txBody>{text}</p:txBody></p:sp>"


def run(text, style=""):
    return f"<a:r><a:rPr {style}/><a:t>{text}</a:t></a:r>"


def slide(*shapes, show="1"):
    return f'<p:sld {SPACES} show="{show}"><p:cSld><p:spTree>{"".join(shapes)}</p:spTree></p:cSld></p:sld>'


def test_the_slides_that_are_shown_in_their_order(document, zipped):
    point = run("It holds 10") + run("6", 'baseline="30000"') + run(" not", 'strike="sngStrike"')
    cells = "".join(f"<a:tc><a:txBody><a:p>{run(text)}</a:p></a:txBody></a:tc>" for text in ("10", "20"))
    ids = "".join(f'<p:sldId id="{300 + n}" r:id="r{n}"/>' for n in (3, 2, 1))
    relations = "".join(f'<r Id="r{n}" Type="x/slide" Target="slides/{n}.xml"/>' for n in (1, 2, 3))
    parts = {
        "ppt/presentation.xml": f"<p:presentation {SPACES}><p:sldIdLst>{ids}</p:sldIdLst></p:presentation>",
        "ppt/_rels/presentation.xml.rels": f"<r>{relations}</r>",
        "ppt/slides/3.xml": slide(shape("ctrTitle", "Dams"), shape("subTitle", "Ann Example")),
        "ppt/slides/2.xml": slide(shape("title", "Spare"), show="0"),
        "ppt/slides/1.xml": slide(
            shape("body", point), shape("title", "Size"), shape("sldNum", "3"),
            shape("", "Draft", hidden="1"), f"<p:grpSp>{shape('', 'It is old.')}</p:grpSp>",
            f"<p:graphicFrame><a:tbl><a:tr>{cells}</a:tr></a:tbl></p:graphicFrame>",
        ),
        "ppt/slides/_rels/1.xml.rels": '<r><r Id="n" Type="x/notesSlide" Target="../notes/1.xml"/></r>',
        "ppt/notes/1.xml": slide(shape("body", "That is a lot."), shape("sldNum", "3")),
    }  # fmt: skip
    found = document("a.pptx", zipped(parts))
    assert found.title == "Dams"
    assert [(block.page, block.kind, found.text[block.start : block.end]) for block in found.blocks] == [
        (1, "aside", "Ann Example"), (3, "heading", "Size"), (3, "list item", "It holds 10⁶"),
        (3, "paragraph", "It is old."), (3, "table row", "10 | 20"), (3, "paragraph", "That is a lot."),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("boxes", "title", "kinds"),
    [
        ([["A guide to", "Dams"], ["Presented by:"]], "A guide to Dams", ["aside"]),
        ([["The dam held."], ["Roads are shut"]], None, ["list item"] * 2),
        ([["Dams", "Roads", "Schools"]], None, ["list item"] * 3),
    ],
)
def test_a_title_slide_may_have_its_title_in_an_ordinary_box(document, zipped, boxes, title, kinds):
    ids = '<p:sldIdLst><p:sldId id="300" r:id="r1"/></p:sldIdLst>'
    parts = {
        "ppt/presentation.xml": f"<p:presentation {SPACES}>{ids}</p:presentation>",
        "ppt/_rels/presentation.xml.rels": '<r><r Id="r1" Type="x/slide" Target="slides/1.xml"/></r>',
        "ppt/slides/1.xml": slide(*(shape("body", *lines) for lines in boxes)),
    }
    found = document("a.pptx", zipped(parts))
    assert (found.title, [block.kind for block in found.blocks]) == (title, kinds)


def place(left, top, width=30, height=10):
    return f'<a:xfrm><a:off x="{left}" y="{top}"/><a:ext cx="{width}" cy="{height}"/></a:xfrm>'


def filled(colour):
    return f'<a:solidFill><a:schemeClr val="{colour}"/></a:solidFill>'


def box(where, *paragraphs, fill=""):
    properties = f'<p:spPr>{where}<a:prstGeom prst="rect"/>{fill}</p:spPr>'
    return shape("", *paragraphs).replace("<p:txBody>", f"{properties}<p:txBody>")


@pytest.fixture
def shown(document, zipped):
    """The texts of a slide of 100 by 100, whose layout has a place for a body on the right."""

    def read(*shapes, decoration="", after=""):
        def relation(type, target):
            return f'<r><r Id="r1" Type="x/{type}" Target="{target}"/></r>'

        size = '<p:sldIdLst><p:sldId id="300" r:id="r1"/></p:sldIdLst><p:sldSz cx="100" cy="100"/>'
        body = shape("body").replace("<p:txBody>", f"<p:spPr>{place(60, 20)}</p:spPr><p:txBody>")
        colours = '<lt1><sysClr lastClr="FFFFFF"/></lt1><dk1><srgbClr val="101030"/></dk1>'
        parts = {
            "ppt/presentation.xml": f"<p:presentation {SPACES}>{size}</p:presentation>",
            "ppt/_rels/presentation.xml.rels": relation("slide", "1.xml"),
            "ppt/1.xml": slide(shape("title", "Plan"), *shapes).replace("</p:sld>", f"{after}</p:sld>"),
            "ppt/_rels/1.xml.rels": relation("slideLayout", "layout.xml"),
            "ppt/layout.xml": slide(body),
            "ppt/_rels/layout.xml.rels": relation("slideMaster", "master.xml"),
            "ppt/master.xml": slide(decoration).replace(
                "</p:sld>", '<p:clrMap bg1="lt1" tx1="dk1"/></p:sld>'
            ),
            "ppt/_rels/master.xml.rels": relation("theme", "theme.xml"),
            "ppt/theme.xml": f"<theme><all><clrScheme>{colours}</clrScheme></all></theme>",
        }
        return document("a.pptx", zipped(parts)).text.split("\n\n")

    return read


IN_WHITE = f"<a:r><a:rPr>{filled('bg1')}</a:rPr><a:t>It is shut.</a:t></a:r>"
SHUT = box(place(10, 50), "It is shut.")
DARK_PANEL = box(place(0, 40, 60, 30), fill=filled("tx1"))


def test_text_that_the_audience_does_not_see(shown):
    is_open = box(place(10, 20), "It is open.")
    moved = place(120, 0, 100, 100).replace(
        "</a:xfrm>", '<a:chOff x="0" y="0"/><a:chExt cx="100" cy="100"/></a:xfrm>'
    )
    for hidden in (
        box(place(110, 50), "It is shut."),
        f"<p:grpSp><p:grpSpPr>{moved}</p:grpSpPr>{SHUT}</p:grpSp>",
        box(place(10, 50), IN_WHITE),
        SHUT + DARK_PANEL,
    ):
        assert shown(is_open, hidden) == ["It is open."]


def test_text_that_only_seems_hidden(shown):
    animation = '<p:timing><p:set><p:spTgt spid="4"/></p:set></p:timing>'
    for found in (
        shown(box(place(90, 50), "It is shut.")),
        shown(box(place(10, 50), IN_WHITE, fill=filled("tx1"))),
        shown(DARK_PANEL, box(place(10, 50), IN_WHITE)),
        shown(box(place(10, 50), IN_WHITE), decoration=DARK_PANEL),
        shown(SHUT, DARK_PANEL, after=animation),
    ):
        assert found == ["It is shut."]


@pytest.mark.parametrize(
    "places",
    [
        [(5, 20), (5, 35), (55, 20), (55, 35)],
        [(5, 20), (5, 70), (36, 20), (36, 70)],
        [(5, 20), (60, 20), (5, 31), (60, 31)],
    ],
    ids=["columns", "close columns", "rows"],
)
def test_each_label_stays_with_its_text(shown, places):
    texts = ["Do", "Wear gloves.", "Don't", "Pour acid away."]
    boxes = [box(place(*corner), text) for corner, text in zip(places, texts, strict=True)]
    closing = box(place(5, 85, width=90), "Ask if in doubt.")
    assert shown(closing, *reversed(boxes)) == ["Do:", texts[1], "Don't:", texts[3], "Ask if in doubt."]


def test_a_placeholder_has_its_layouts_place(shown):
    assert shown(shape("body", "It is right."), box(place(5, 20), "It is left.")) == [
        "It is left.",
        "It is right.",
    ]


def test_an_item_introduces_those_that_are_indented_under_it(shown):
    indented = f'<a:pPr lvl="1"/>{run("Pour acid away.")}'
    assert shown(shape("body", "Don't", indented)) == ["Don't:", "Pour acid away."]
