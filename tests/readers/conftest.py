import io
import zipfile

import pytest

from polysumm.readers import read_documents


@pytest.fixture
def document(save):
    """`document("a.html", content)`: the one document of a new file, whose blocks are checked to tile it."""

    def read(name, content, encoding="utf-8"):
        [document] = read_documents(save(name, content, encoding))
        end = 0
        for block in document.blocks:
            assert end <= block.start < block.end
            assert not document.text[end : block.start].strip()
            end = block.end
        assert end == len(document.text) or not document.blocks
        return document

    return read


@pytest.fixture
def blocks(document):
    """Like `document`, but gives each block's kind and text."""

    def read(name, content):
        found = document(name, content)
        return [(block.kind, found.text[block.start : block.end]) for block in found.blocks]

    return read


@pytest.fixture
def zipped():
    def pack(parts):
        with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for name, part in parts.items():
                archive.writestr(name, part)
        return content.getvalue()

    return pack
