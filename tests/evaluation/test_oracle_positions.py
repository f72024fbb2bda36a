import numpy as np
import pytest
from scipy import stats

from polysumm.cli import main
from polysumm.evaluation.oracle_positions import Positions
from polysumm.extractive.labels import LabelledDocument, TargetLabels


def test_the_density_is_scipys_mirrored_at_the_ends():
    positions, grid = np.random.default_rng(0).beta(1, 2, 500), np.linspace(0, 1, 201)
    density = Positions("Ua", "en", positions, np.ones(500)).density(grid)
    kernel = stats.gaussian_kde(positions)
    assert density == pytest.approx(kernel(grid) + kernel(-grid) + kernel(2 - grid), abs=0.005)
    assert np.trapezoid(density, grid) == pytest.approx(1, abs=0.001)


def test_the_command_gives_each_label_set_and_language(tmp_path, capsys):
    labels, plot = tmp_path / "labels.jsonl", tmp_path / "plot.svg"
    targets = {"de": TargetLabels([3], [1, 2], [], list("wxyz"))}
    labels.write_bytes(LabelledDocument("1", "en", list("abcd"), "a", [0, 1], [0] * 4, targets).to_line())
    assert main(["positions", str(labels), "--plot", str(plot)]) == 0
    assert [line.split() for line in capsys.readouterr().out.splitlines()[2:]] == [
        ["Ua", "en", "2", "0.250"],
        ["Ub", "de", "1", "0.875"],
        ["Uc", "de", "2", "0.500"],
    ]
    assert "Ub: both translated" in plot.read_text()
