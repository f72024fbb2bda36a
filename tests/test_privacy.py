import os
import subprocess

from huggingface_hub.constants import HF_HUB_CACHE

from polysumm import Summarizer
from polysumm.support.cache import cache_path


def test_a_run_and_its_workers_write_nothing_but_the_output(tmp_path):
    """ONNX Runtime, left to itself, stores a device id and events for upload under the home or the cache."""
    Summarizer.load()  # prepares the model, if no other test has
    home = tmp_path / "home"
    (home / ".cache").mkdir(parents=True)
    (home / ".cache" / "polysumm").symlink_to(cache_path())
    (home / "report.html").write_text("<p>The dam held through three days of rain. Nobody was hurt.</p>")
    before = set(home.rglob("*"))
    env = {"PATH": os.environ["PATH"], "HOME": home, "TMPDIR": home, "HF_HUB_CACHE": HF_HUB_CACHE}
    for workers in "12":
        command = ["polysumm", "summarize", "report.html", "--workers", workers, "-o", "summary.txt"]
        subprocess.run(command, env=env, cwd=home, check=True)
    assert set(home.rglob("*")) - before == {home / "summary.txt"}
