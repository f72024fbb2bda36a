"""The bundled models' recipe and their evaluation, on the sample dressed as each corpus."""

import gzip
import json
import runpy

import pytest

from polysumm.extractive import BUNDLED_MODEL
from polysumm.readers import read_records


@pytest.fixture
def corpora(checkout, sample, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(checkout / "examples/nlssum/default_data")
    records = [each | {"title": each["summary"]} for _, each in read_records(sample / "en.train.jsonl")]
    for name in runpy.run_module("make")["PLAIN"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        for split in ("train", "valid"):
            (tmp_path / f"{name}.{split}.jsonl.gz").write_bytes(
                gzip.compress("\n".join(map(json.dumps, records)).encode())
            )
    return tmp_path


@pytest.fixture
def key_points(sample, tmp_path):
    """Each article's point is its last sentence."""
    folder = tmp_path / "key-points"
    (folder / "files").mkdir(parents=True)
    with (folder / "labels.jsonl").open("w") as labels:
        for number, (_, record) in enumerate(read_records(sample / "en.train.jsonl")):
            (folder / "files" / f"{number}.txt").write_text(record["text"])
            point = {"point": record["summary"], "quotes": [record["text"][-30:]]}
            facts = {"file": f"{number}.txt", "genre": "news", "language": "en", "repository": str(number)}
            print(json.dumps(facts | {"points": [point], "also": [record["text"][:30]]}), file=labels)
    return folder


def test_the_recipe_gives_a_model_like_the_bundled_one(checkout, run, corpora, key_points, tmp_path):
    recipe, model = checkout / "examples/nlssum", tmp_path / "run" / "model"
    smaller = {"SHARE": 0.001, "TRAIN_OPTIONS": "--encoder-layers 2 --frozen-layers 1"}
    run(recipe / "default_model.sh", corpora, key_points, model.parent, env=smaller)
    assert {path.name for path in model.iterdir()} == {path.name for path in BUNDLED_MODEL.iterdir()} - {
        "NOTICE"
    }
    made, bundled = (json.loads((folder / "model.json").read_text()) for folder in (model, BUNDLED_MODEL))
    assert made == bundled | {"settings": bundled["settings"] | {"encoder_layers": 2, "frozen_layers": 1}}

    table = run("python", recipe / "evaluation/key_points.py", key_points, "--models", "lead", model).stdout
    assert (
        "| **All** | 12 | **100.0** [100, 100] | **100.0** [100, 100] |" in table
    )  # each article fits whole
