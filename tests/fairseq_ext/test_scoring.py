import json
import sys

# Three fairseq commands in one process, since importing fairseq takes longer than all of them.
PIPELINE = """
import sys
from fairseq_cli import generate, preprocess, train
for command, arguments in zip((preprocess, train, generate), sys.argv[1:]):
    sys.argv = ["fairseq", *arguments.split()]
    command.cli_main()
"""


def test_fairseq_generate_prints_what_polysumm_score_finds_in_its_output(run, checkout, tmp_path):
    lines = "".join(f"{animal} спят дома\n" for animal in ["кошки", "собаки", "кошка", "собака"] * 4)
    for side in ("src", "tgt"):
        (tmp_path / f"toy.{side}").write_text(lines, "utf-8")
    (tmp_path / "fairseq_ext").symlink_to(checkout / "fairseq_ext")
    run(
        sys.executable,
        "-c",
        PIPELINE,
        "-s src -t tgt --trainpref toy --validpref toy --testpref toy --destdir data",
        "data --arch lstm --encoder-embed-dim 8 --decoder-embed-dim 8 --decoder-out-embed-dim 8 --cpu "
        "--optimizer adam --lr 0.1 --batch-size 1 --max-update 16 --num-workers 0",
        "data --user-dir fairseq_ext --path checkpoints/checkpoint_last.pt --cpu --max-len-b 5 "
        "--num-workers 0 --scoring rouge --rouge-stem --results-path .",
        cwd=tmp_path,
    )
    output = tmp_path / "generate-test.txt"
    [row] = json.loads(run("polysumm", "score", output, "--stem", "--format", "json").stdout)["systems"]
    assert (row["documents"], row["language"]) == (16, "ru") and 0 < row["rouge2"]["f1"] < 100
    printed = output.read_text("utf-8").splitlines()[-1]
    assert f"ROUGE-1 = {row['rouge1']['f1']:.2f}, ROUGE-2 = {row['rouge2']['f1']:.2f}" in printed
    assert "variant:unicode|stem:snowball" in printed
