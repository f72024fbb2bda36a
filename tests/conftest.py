import os
import random
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import settings

CHECKOUT = Path(__file__).resolve().parents[1]

# Tests run the installed commands as a user would, whether or not the environment is activated.
os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

# Models are prepared in the checkout, not in the user's cache; `--cache-clear` has them prepared again.
# The hub's files stay where they are, so that nothing is downloaded twice.
os.environ.setdefault("HF_HOME", f"{os.environ.get('XDG_CACHE_HOME') or Path.home() / '.cache'}/huggingface")
os.environ["XDG_CACHE_HOME"] = str(CHECKOUT / ".pytest_cache" / "d")
os.environ.pop("POLYSUMM_CACHE", None)

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# The quick tier leaves out the tests that train, start other programs or read the real corpora.
SLOW_FOLDER = CHECKOUT / "tests" / "fairseq_ext"
SLOW_FIXTURES = {"run", "browser", "scheduler", "corpora"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="no training, other programs or real corpora")


def pytest_ignore_collect(collection_path, config):
    if config.getoption("quick") and collection_path == SLOW_FOLDER:
        return True
    return None


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        slow = [item for item in items if SLOW_FIXTURES.intersection(item.fixturenames)]
        config.hook.pytest_deselected(items=slow)
        items[:] = [item for item in items if item not in slow]


@pytest.fixture(scope="session")
def checkout():
    return CHECKOUT


@pytest.fixture(scope="session")
def sample():
    return CHECKOUT / "examples" / "sample"


@pytest.fixture(scope="session")
def corpora():
    """The real corpora, which are not part of the repository."""
    path = CHECKOUT.parent / "shared" / "corpora"
    if not path.is_dir():
        pytest.skip("the real corpora are not beside the checkout")
    return path


@pytest.fixture(scope="session")
def run():
    """`run("polysumm", "score", path)`: run a command, and fail unless it exits with `status`."""

    def run_command(*command, status=0, input="", env=None, timeout=600, **options):
        result = subprocess.run(
            [str(word) for word in command],
            input=input,
            capture_output=True,
            encoding=None if isinstance(input, bytes) else "utf-8",
            env=os.environ | {name: str(value) for name, value in (env or {}).items()},
            timeout=timeout,
            **options,
        )
        assert result.returncode == status, result.stderr[-4000:]
        return result

    return run_command


@pytest.fixture(scope="session")
def refusal(run):
    """`refusal("polysumm", ...)`: the one-line error of a command that must fail with no output."""

    def run_refused(*command, **options):
        result = run(*command, status=1, **options)
        assert not result.stdout
        assert len(result.stderr.splitlines()) == 1, result.stderr
        return result.stderr

    return run_refused


@pytest.fixture(scope="session")
def toy_marian(run, tmp_path_factory):
    """The decoder configuration of a model that Marian trains to put numbers into German."""
    if not find_spec("pymarian"):
        pytest.skip("Marian has no wheel for this platform")
    folder = tmp_path_factory.mktemp("marian")
    pairs = [("one", "eins"), ("two", "zwei"), ("three", "drei"), ("four", "vier"), ("five", "fünf")]
    rng = random.Random(0)
    lines = [rng.sample(pairs, rng.randint(1, 3)) for _ in range(3000)]
    for side, name in enumerate(["train.en", "train.de"]):
        text = "".join(" ".join(pair[side] for pair in line) + "\n" for line in lines)
        (folder / name).write_text(text, "utf-8")
    options = """--type transformer --model model.npz --train-sets train.en train.de
        --vocabs both.spm both.spm --dim-vocabs 48 48 --sentencepiece-options=--hard_vocab_limit=false
        --dim-emb 32 --enc-depth 1 --dec-depth 1 --transformer-dim-ffn 64 --transformer-heads 2
        --mini-batch 32 --after 1000u --learn-rate 0.003 --seed 1 --cpu-threads 1 --workspace 128"""
    run("pymarian", "train", *options.split(), cwd=folder)
    return folder / "model.npz.decoder.yml"


@pytest.fixture(scope="session")
def scheduler(tmp_path_factory):
    from tests.cluster import Cluster

    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture
def cluster(scheduler):
    """A Dask cluster with two workers, whatever an earlier test did to them."""
    scheduler.ensure_workers(2)
    return scheduler


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver, driver.chromium.launch(executable_path=program) as browser:
        yield browser


@pytest.fixture
def save(tmp_path):
    """`save("a.txt", text_or_bytes)`: the path of a new file."""

    def save_file(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save_file
