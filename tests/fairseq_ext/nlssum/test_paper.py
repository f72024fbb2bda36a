import json
import re


def test_the_papers_pipeline_goes_past_stories_with_no_text(run, checkout, toy_marian, bert, tmp_path):
    (stories := tmp_path / "stories").mkdir()
    for number, text in enumerate(["One two.\n\nThree four.", "", "Five one.\n\nTwo four."]):
        (stories / f"{number}.story").write_text(f"{text}\n\n@highlight\n\none two\n")
    (tmp_path / "en-de.txt").write_text("one eins\ntwo zwei\ntwenty one einundzwanzig\n")
    records = [{"text": text, "summary": "eins zwei"} for text in ("", "Eins zwei. Drei vier.")]
    (tmp_path / "de.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    env = {"TRANSLATOR": toy_marian, "TARGETS": "de", "ENCODER": bert, "UPDATES": 1, "OMP_NUM_THREADS": 1}
    env["TRAIN_OPTIONS"] = "--window 24 --document-heads 2 --document-layers 1 --num-workers 0"
    script, out = checkout / "examples/nlssum/paper.sh", tmp_path / "out"
    result = run(script, stories, stories, tmp_path, out, f"de={tmp_path}/de.jsonl", env=env)
    assert re.search(r"skipped .*1\.story", result.stderr)
    assert re.search(r"^NLSSum\s+de\s+1\s", result.stdout, re.MULTILINE)
    assert "hydra" in (out / "train.log").read_text() and "hydra" not in result.stderr
