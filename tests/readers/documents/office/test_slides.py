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
