import os
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[1]

# Tests run the installed commands as a user would, whether or not the environment is activated.
os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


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
