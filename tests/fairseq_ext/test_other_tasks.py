import sys

import torch

from tests.fairseq_ext.multisumm.toy import logged

# One process, since importing fairseq takes longer than the rest. The plugin stays loaded once it is.
SCRIPT = """
import sys
from fairseq import checkpoint_utils
from fairseq.file_io import PathManager
from fairseq_cli import preprocess, train

def run(command, arguments):
    vars(checkpoint_utils.save_checkpoint).clear()
    sys.argv = ["fairseq", *arguments.split()]
    command.cli_main()

plugin, hooks = sys.argv[1], (sys.excepthook, PathManager.copy)
run(preprocess, "-s src -t tgt --trainpref toy --validpref toy --destdir data")
options = '''data --arch lstm --encoder-embed-dim 8 --decoder-embed-dim 8 --decoder-out-embed-dim 8 --cpu
    --optimizer adam --lr 0.1 --batch-size 8 --max-epoch 1 --num-workers 0 --log-format json'''
run(train, f"{options} --save-dir without")
assert "fairseq_ext" not in sys.modules
run(train, f"{options} --save-dir with --user-dir {plugin}")
assert "fairseq_ext" in sys.modules and hooks == (sys.excepthook, PathManager.copy)

from fairseq_ext.tasks.base import PolysummTask
PolysummTask(None)
run(train, f"{options} --save-dir after-ours")
"""


def test_translation_trains_the_same_with_and_without_the_plugin(run, checkout, tmp_path):
    # 21 lines end in a short batch, which fairseq drops and our own tasks keep.
    lines = "".join(f"{number} is {'very ' * (number % 4)}small\n" for number in range(21))
    for side in ("src", "tgt"):
        (tmp_path / f"toy.{side}").write_text(lines)
    (tmp_path / "fairseq_ext").symlink_to(checkout / "fairseq_ext")
    result = run(sys.executable, "-c", SCRIPT, "fairseq_ext", cwd=tmp_path)
    losses = [epoch["loss"] for epoch in logged(result.stdout + result.stderr, "valid")]
    assert losses == [losses[0]] * 3
    stock, *others = (
        torch.load(tmp_path / name / "checkpoint_last.pt", weights_only=False)["model"]
        for name in ("without", "with", "after-ours")
    )
    torch.testing.assert_close(others, [stock, stock], rtol=0, atol=0)
