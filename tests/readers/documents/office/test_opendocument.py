import pytest

from polysumm.errors import PolysummError

SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "style", "text", "table", "drawing", "presentation", "svg", "fo")
)
STYLES = """<office:automatic-styles>
<style:style style:name="secret"><style:text-properties text:display="none"/></style:style>
<style:style style:name="private" style:parent-style-name="secret"/>
<style:style style:name="up"><style:text-properties style:text-position="33% 58%"/></style:style>
<style:style style:name="gone"><style:text-properties style:text-line-through-style="solid"/></style:style>
<style:style style:name="white"><style:text-properties fo:color="#ffffff"/></style:style>
<style:style style:name="navy"><style:table-cell-properties fo:background-color="#000080"/></style:style>
<style:page-layout style:name="wide">
<style:page-layout-properties fo:page-width="28cm" fo:page-height="16cm"/></style:page-layout>
<style:master-page style:name="plain" style:page-layout-name="wide"/>
<style:style style:name="spare">
<style:drawing-page-properties presentation:visibility="hidden"/></style:style>
</office:automatic-styles>"""
TEXT = """<office:text><text:tracked-changes><text:p>Deleted.</text:p></text:tracked-changes>
<text:p text:style-name="Title">Dams</text:p>
<text:table-of-content><text:index-body><text:p>Size</text:p></text:index-body></text:table-of-content>
<text:h text:outline-level="2">Size</text:h><text:p text:style-name="private">Do not send this.</text:p>
<text:section text:display="none"><text:p>Nor this.</text:p></text:section>
<text:section text:display="condition" text:is-hidden="true"><text:p>Nor this.</text:p></text:section>
<text:p text:style-name="white">Nor this.</text:p>
<text:p>It is<text:s/><text:span text:style-name="gone">not </text:span>10<text:span
text:style-name="up">6</text:span><text:note><text:note-citation>1</text:note-citation><text:note-body><text:p
>Roughly.</text:p></text:note-body></text:note><office:annotation><text:p>Check.</text:p></office:annotation>
litres.</text:p><text:list><text:list-item><text:p>Steel</text:p></text:list-item></text:list>
<table:table><table:table-header-rows><table:table-row><table:table-cell><text:p>10</text:p></table:table-cell>
<table:table-cell table:style-name="navy">
<text:p text:style-name="white">20</text:p></table:table-cell></table:table-row>
</table:table-header-rows></table:table>
</office:text>"""


def content(body):
    return f"<office:document {SPACES}>{STYLES}<office:body>{body}</office:body></office:document>"


def test_a_text_zipped_or_flat(document, blocks, zipped):
    for name, file in ("a.odt", zipped({"content.xml": content(TEXT)})), ("a.fodt", content(TEXT)):
        assert document(name, file).title == "Dams"
        assert blocks(name, file) == [
            ("contents", "Size"), ("heading", "Size"), ("paragraph", "It is 10⁶ litres."),
            ("list item", "Steel"), ("table row", "10 | 20"), ("footnote", "Roughly."),
        ]  # fmt: skip


def test_a_presentation(document):
    frame = '<drawing:frame presentation:class="{}"><text:p>{}</text:p></drawing:frame>'.format
    pages = f"""<drawing:page drawing:style-name="spare">{frame("title", "Spare")}</drawing:page>
    <drawing:page>{frame("title", "Size")}{frame("outline", "It is big.")}
    {frame("footer", "Ann")}</drawing:page>"""
    found = document("a.fodp", content(pages))
    assert (found.text, [block.page for block in found.blocks]) == ("Size\n\nIt is big.", [2, 2])


def test_a_slide_is_read_by_the_places_of_its_boxes(document):
    def box(left, top, text, style=""):
        place = f'svg:x="{left}cm" svg:y="{top}cm" svg:width="10cm" svg:height="2cm"'
        paragraph = f'<text:p text:style-name="{style}">{text}</text:p>'
        return f"<drawing:frame {place}><drawing:text-box>{paragraph}</drawing:text-box></drawing:frame>"

    boxes = [
        box(1, 2, "Do"), box(15, 2, "Don't"), box(1, 5, "Wear gloves."), box(15, 5, "Pour acid away."),
        box(30, 5, "It is off the slide."), box(1, 9, "It is white.", "white"),
    ]  # fmt: skip
    found = document(
        "a.fodp", content(f'<drawing:page drawing:master-page-name="plain">{"".join(boxes)}</drawing:page>')
    )
    assert found.text.split("\n\n") == ["Do:", "Wear gloves.", "Don't:", "Pour acid away."]


def test_a_locked_file(document, zipped):
    parts = {"content.xml": "?", "META-INF/manifest.xml": "<manifest:encryption-data/>"}
    with pytest.raises(PolysummError, match="locked with a password"):
        document("a.odt", zipped(parts))
