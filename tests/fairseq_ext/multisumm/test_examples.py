import json
import re
import shutil


def test_the_example_runs_from_raw_text_to_scores_and_across_languages(run, checkout, sample, tmp_path):
    (tmp_path / "corpus/parallel").mkdir(parents=True)
    for language in ("de", "en"):
        for file in (*sample.glob(f"{language}.*"), sample / f"parallel/train.{language}.txt"):
            shutil.copy(file, tmp_path / "corpus" / file.relative_to(sample))
    env = {"UPDATES": 30, "TARGET_FIELD": "title"}
    result = run(checkout / "examples/multisumm.sh", tmp_path / "corpus", tmp_path, env=env)
    assert "back_translation_loss" in result.stderr
    assert re.findall(r"^MultiSumm\s+(\w+)\s+3\s", result.stdout, re.MULTILINE) == ["de", "en"]

    options = ["--summarizer", tmp_path / "stage2/checkpoint_best.pt", "--to", "de", "-o", tmp_path]
    options += ["--translator", tmp_path / "stage1/checkpoint_last.pt"]
    run("python", checkout / "examples/multisumm/crosslingual.py", sample / "en.test.jsonl", *options)
    for name in ("direct", "trans-summ", "summ-trans"):
        lines = (tmp_path / f"{name}.jsonl").read_text("utf-8").splitlines()
        assert [json.loads(line)["language"] for line in lines] == ["de"] * 3
