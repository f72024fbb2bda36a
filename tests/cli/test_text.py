import json


def test_offsets_point_into_the_text_that_is_printed(run, tmp_path):
    page = tmp_path / "a.html"
    page.write_text(
        "<h2>Rain</h2><p>The dam <b>held</b> &amp; the café opened.</p><p>Tolls start in May.</p>"
    )
    summary = json.loads(run("polysumm", "summarize", page, "--model", "lead", "--format", "jsonl").stdout)
    text = run("polysumm", "text", page).stdout
    found = [text[sentence["start"] : sentence["end"]] for sentence in summary["sentences"]]
    assert found[-2:] == ["The dam held & the café opened.", "Tolls start in May."]
    record = json.loads(run("polysumm", "text", page, "--format", "jsonl").stdout)
    assert (record["text"] + "\n", record["blocks"][-1]["kind"]) == (text, "paragraph")


def test_a_name_that_promises_another_format_is_refused(refusal, tmp_path):
    for command, name in ("text", "a.docx"), ("summarize", "a.pdf"):
        assert name in refusal("polysumm", command, "-o", tmp_path / name, input="It rained.")
    assert not list(tmp_path.iterdir())
