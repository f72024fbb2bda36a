import pytest

from polysumm.errors import PolysummError

SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "style", "text", "table", "drawing", "presentation")
)
STYLES = """<office:automatic-styles>
<style:style style:name="secret"><style:text-properties text:display="none"/></style:style>
<style:style style:name="private" style:parent-style-name="secret"/>
<style:style style:name="up"><style:text-properties style:text-position="33% 58%"/></style:style>
<style:style style:name="gone"><style:text-properties style:text-line-through-style="solid"/></style:style>
<style:style style:name="spare">
<style:drawing-page-properties presentation:visibility="hidden"/></style:style>
</office:automatic-styles>"""
TEXT = """<office:text><text:tracked-changes><text:p>Deleted.</text:p></text:tracked-changes>
<text:p text:style-name="Title">Dams</text:p>
<text:table-of-content><text:index-body><text:p>Size</text:p></text:index-body></text:table-of-content>
<text:h text:outline-level="2">Size</text:h><text:p text:style-name="private">Do not send this.</text:p>
<text:section text:display="none"><text:p>Nor this.</text:p></text:section>
<text:p>It is<text:s/><text:span text:style-name="gone">not </text:span>10<text:span
text:style-name="up">6</text:span><text:note><text:note-citation>1</text:note-citation><text:note-body><text:p
>Roughly.</text:p></text:note-body></text:note><office:annotation><text:p>Check.</text:p></office:annotation>
litres.</text:p><text:list><text:list-item><text:p>Steel</text:p></text:list-item></text:list>
<table:table><table:table-header-rows><table:table-row><table:table-cell><text:p>10</text:p></table:table-cell>
<table:table-cell><text:p>20</text:p></table:table-cell></table:table-row>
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


def test_a_locked_file(document, zipped):
    parts = {"content.xml": "?", "META-INF/manifest.xml": "<manifest:encryption-data/>"}
    with pytest.raises(PolysummError, match="locked with a password"):
        document("a.odt", zipped(parts))
