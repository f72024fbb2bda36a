import json
from datetime import UTC, date, datetime

import pytest

from polysumm.errors import PolysummError
from polysumm.readers import ReadOptions, read_documents
from polysumm.readers.groups import group_of
from polysumm.readers.records.fields import Fields
from polysumm.text.document import Document


@pytest.fixture
def read(save):
    def read_records(*records, name="a.jsonl", **options):
        path = save(name, "".join(json.dumps(record) + "\n" for record in records))
        return list(read_documents(path, ReadOptions(**options)))

    return read_records


def test_a_group_with_a_query(read):
    members = ["A.", ["B.", "C."], "", {"id": "x", "text": "D.", "language": "fr"}]
    [group] = read({"id": "g", "language": "de", "query": " Why? ", "summary": "S.", "documents": members})
    assert (group.text, group.query, group.summary) == ("A.\n\nB.\nC.\n\n\n\nD.", "Why?", "S.")
    assert [(each.id, each.text, each.language) for each in group.documents] == [
        ("g.1", "A.", "de"), ("g.2", "B.\nC.", "de"), ("g.3", "", "de"), ("x", "D.", "fr"),
    ]  # fmt: skip
    assert group.documents[1].sentences == ("B.", "C.")
    hash(group)


@pytest.mark.parametrize(
    ("members", "message"),
    [([], "'documents' is empty"), ([" "], "has no text"), (["A.", {"story": "B."}], "document 2: a member")],
)
def test_a_bad_group(read, members, message):
    with pytest.raises(PolysummError, match=f"a.jsonl:1: .*{message}"):
        read({"documents": members})


def test_a_json_file_that_only_wraps_its_documents_is_a_corpus(read):
    wrapped = {"documents": [{"text": "A."}, {"text": "B."}]}
    assert [each.text for each in read(wrapped, name="a.json")] == ["A.", "B."]
    for group in [wrapped], wrapped | {"query": "Why?"}:
        assert [each.text for each in read(group, name="a.json")] == ["A.\n\nB."]


def test_a_json_file_may_wrap_bare_texts(read):
    wrapped = {"tags": ["dams", "rain"], "data": ["It held.", "It fell."]}
    assert [each.text for each in read(wrapped, name="a.json")] == ["It held.", "It fell."]


def test_a_json_array_as_python_writes_it(read):
    records = [{"text": "It held \ud83d", "score": float("nan"), "id": 10**30}]
    assert [(each.id, each.text) for each in read(records, name="a.json")] == [
        (str(10**30), "It held \ufffd")
    ]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("2024-02-01", date(2024, 2, 1)),
        ("1.2.2024", date(2024, 2, 1)),
        ("2024-02-01T09:30:00Z", datetime(2024, 2, 1, 9, 30, tzinfo=UTC)),
        ("1/2/2024", None),
        ("1706011200", None),
        (2024, None),
    ],
)
def test_a_date_is_taken_only_if_it_is_beyond_doubt(read, value, expected):
    [group] = read({"documents": [{"text": "A.", "Published": value}], "date": value})
    assert group.date == group.documents[0].date == expected


def test_groups_combine_into_one():
    first, second, third = (Document(id, f"{id}.", "en", query="Why?") for id in "abc")
    group = group_of([group_of([first, second], "ab"), third], "all")
    assert (group.documents, group.language, group.query) == ((first, second, third), "en", "Why?")
    assert group_of([first, Document("d", "D.", "de")], "all").language is None


def test_a_summary_can_be_required(read):
    records = {"text": "A."}, {"text": "B.", "summary": "S."}
    with pytest.raises(PolysummError, match=r"a\.jsonl:1: the document has no summary"):
        read(*records, require_summary=True)
    assert [each.id for each in read(*records, require_summary=True, skip_bad=True)] == ["2"]


GEM = {"source": "Es regnete.", "target": "Rain."}
ALIGNED = GEM | {
    "source_aligned": {"en": "It rained.", "de": "Es regnete."},
    "target_aligned": {"en": "Rain.", "de": "Regen."},
}


def test_gem_gives_the_summary_in_the_documents_language(read):
    for options in {}, {"require_text": False}:
        assert [(each.language, each.summary) for each in read(ALIGNED, **options)] == [("de", "Regen.")]
    assert read(GEM | {"source_language": "de", "target_language": "de"})[0].summary == "Rain."
    assert read(ALIGNED, fields=Fields(summary="target"))[0].summary == "Rain."


def test_gem_pairs_no_languages_unasked(read):
    crossed = GEM | {"source_language": "de", "target_language": "en"}
    assert read(crossed)[0].summary is None
    for options in {"require_text": False}, {"require_summary": True}:
        with pytest.raises(PolysummError, match="--summary-field"):
            read(crossed, **options)
        assert read(crossed, fields=Fields(summary="target"), **options)[0].summary == "Rain."


def test_empty_parts_of_wikilingua_cost_only_themselves(read, caplog):
    empty = {"article": {"document": [], "summary": []}}
    holed = {"article": {"document": ["A.", "", "C."], "summary": ["S.", "T.", "U."]}}
    assert [each.id for each in read(empty, holed, skip_bad=True)] == ["2.1", "2.3"]
    assert "a.jsonl:1: the article is empty" in caplog.text
    assert "a.jsonl:2: section 2: the document has no text" in caplog.text
