import json
import re
import shutil

from tests.fairseq_ext.multisumm import toy


def test_the_example_runs_from_raw_text_to_scores_and_across_languages(run, checkout, sample, tmp_path):
    (tmp_path / "corpus/parallel").mkdir(parents=True)
    for language in ("de", "en"):
        for file in (*sample.glob(f"{language}.*"), sample / f"parallel/train.{language}.txt"):
            shutil.copy(file, tmp_path / "corpus" / file.relative_to(sample))
    env = {"UPDATES": 30, "TARGET_FIELD": "title"}
    result = run(checkout / "examples/multisumm.sh", tmp_path / "corpus", tmp_path, env=env)
    assert "back_translation_loss" in result.stderr
    assert result.stdout.count("ROUGE-1") == 1
    rows = re.findall(r"^(First-words|MultiSumm)\s+(de|en)\s+3\s", result.stdout, re.MULTILINE)
    assert len(set(rows)) == 4

    options = ["--summarizer", tmp_path / "stage2/checkpoint_best.pt", "--to", "de", "-o", tmp_path]
    options += ["--translator", tmp_path / "stage1/checkpoint_last.pt"]
    run("python", checkout / "examples/multisumm/crosslingual.py", sample / "en.test.jsonl", *options)
    for name in ("direct", "trans-summ", "summ-trans"):
        lines = (tmp_path / f"{name}.jsonl").read_text("utf-8").splitlines()
        assert [json.loads(line)["language"] for line in lines] == ["de"] * 3


def test_the_headline_recipe_takes_a_users_own_corpus(run, checkout, sample, tmp_path):
    (tmp_path / "corpus").mkdir()
    for file in sample.glob("de.*"):
        shutil.copy(file, tmp_path / "corpus")
    env = {"ENCODER": toy.bert(tmp_path / "encoder", positions=100), "LAYERS": 1}
    result = run(checkout / "examples/multisumm/headlines.sh", tmp_path / "corpus", tmp_path / "out", env=env)
    assert re.findall(r"^\| (\w+) \| (\d+) \|", result.stdout, re.MULTILINE) == [("de", "3"), ("Mean", "3")]
    assert json.loads((tmp_path / "out/model/model.json").read_bytes())["languages"] == ["de"]
    assert not (tmp_path / "out/vectors.sqlite").exists()


def test_the_experiments_report_judges_claims_by_the_kept_figures(run, checkout, tmp_path):
    (tmp_path / "seed1").mkdir()
    systems = {"full": [20, 20], "multi-baseline": [15, 15], "no-lm": [25, 25], "partial": [19, 21]}
    for name, scores in systems.items():
        test = dict.fromkeys(("rouge1", "rouge2", "rougeL", "words"), 1) | {"documents": scores * 20}
        figures = {"tests": dict.fromkeys(("fr", "en", "de", "hr"), test)}
        (tmp_path / f"seed1/{name}.json").write_text(json.dumps(figures))
    report = run("python", checkout / "examples/multisumm/experiment/report.py", tmp_path).stdout
    assert "| MultiSumm beats Multi-baseline in rich languages | yes | +5.0 | 0.000 |" in report
    assert "| The language model adds little | no | -5.0 | 0.000 |" in report
    assert "| Partial and full sharing are about equal | yes | +0.0 | 1.000 |" in report
    assert "| The auto-encoder helps | not run |" in report
