import numpy as np
import pytest

from polysumm.errors import PolysummError
from polysumm.readers import ReadOptions
from polysumm.readers.objects import documents_from
from polysumm.text.document import Document


def pairs(items, **options):
    return [(document.id, document.text) for document in documents_from(items, ReadOptions(**options))]


def test_every_kind_of_item(save):
    path = save("a.txt", "E.")
    items = [
        np.str_("A."),
        np.array(["B.", "b."]),
        {"id": np.int64(7), "text": "C."},
        Document("d", "D."),
        path,
    ]
    assert pairs(items) == [("1", "A."), ("2", "B.\nb."), ("7", "C."), ("d", "D."), (str(path), "E.")]
    assert pairs(path) == [(str(path), "E.")]
    assert pairs([{"documents": (path, "F.")}]) == [("1", "E.\n\nF.")]
    assert pairs([]) == []


def test_a_string_that_only_names_a_file_is_refused(save):
    name = str(save("report.txt", "A."))
    for item in name, [name, name], {"documents": [name]}, name.removesuffix("report.txt"):
        with pytest.raises(PolysummError, match=r"document 1: .* is the name of a file; pass Path"):
            pairs([item])
    assert pairs([{"text": name}, "gone.pdf", "a\0b"]) == [("1", name), ("2", "gone.pdf"), ("3", "a\0b")]


@pytest.mark.parametrize("missing", [None, float("nan"), np.float32("nan")])
def test_a_missing_item_is_named_and_can_be_skipped(missing):
    with pytest.raises(PolysummError, match="document 2: the text is missing"):
        pairs(["A.", missing])
    assert pairs(["A.", missing, "C."], skip_bad=True) == [("1", "A."), ("3", "C.")]


@pytest.mark.parametrize("items", [None, 5, "A text.", {"text": "A."}])
def test_one_document_is_no_collection(items):
    with pytest.raises(PolysummError, match="expected several documents"):
        documents_from(items)


@pytest.mark.parametrize("dtype", [object, "string"])
def test_the_rows_of_a_data_frame(dtype):
    pandas = pytest.importorskip("pandas")
    texts = pandas.Series(["A.", None, "C."], index=[10, 20, 30], dtype=dtype)
    frame = pandas.DataFrame({"Stars": [1, 2, 3], "Text": texts})
    for items in frame, texts, [frame]:
        with pytest.raises(PolysummError, match="row 20: "):
            pairs(items)
        assert pairs(items, skip_bad=True) == [("10", "A."), ("30", "C.")]
    assert next(documents_from(frame)).columns == (("Stars", 1), ("Text", "A."))
    with pytest.raises(PolysummError, match=r"no 'text' column among \['Stars'\]"):
        pairs(frame[["Stars"]])
    assert pairs([frame.loc[30]]) == [("1", "C.")]
    assert pairs(frame.dropna().itertuples()) == [("1", "A."), ("2", "C.")]
