"""The manual's and the pipelines' commands, run as a reader would."""

import re
import sys

import pytest


@pytest.fixture
def workplace(checkout, tmp_path):
    """Looks like the checkout, but takes the output."""
    for name in ("examples", "fairseq_ext"):
        (tmp_path / name).symlink_to(checkout / name)
    return tmp_path


def code(page, language):
    return "".join(
        re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)
    )


def test_the_tutorial(checkout, run, workplace):
    output = run("bash", "-euc", code(checkout / "docs/research/tutorial.md", "sh"), cwd=workplace).stdout
    assert re.search(r"^mine .*\bde\b", output, re.MULTILINE)


def test_the_readmes_commands(checkout, run, workplace):
    """Its set-up lines, marked as console, are what CI itself runs."""
    assert "Lead" in run("bash", "-euc", code(checkout / "README.md", "sh"), cwd=workplace).stdout
    assert "<html" in (workplace / "runs/summary.html").read_text("utf-8")


@pytest.mark.parametrize("page", ["README.md", "docs/guide/summarizing.md"])
def test_python_examples(checkout, run, page):
    assert "dam" in run(sys.executable, "-c", code(checkout / page, "python")).stdout


def test_the_nlssum_pipeline_on_the_sample(run, workplace):
    output = run("examples/nlssum.sh", cwd=workplace).stdout
    for language in ("en", "de", "fr", "ru", "zh"):
        assert re.search(rf"^NLSSum .*\b{language}\b", output, re.MULTILINE)


def test_links_lead_somewhere(checkout):
    for page in (checkout / "README.md", *checkout.glob("docs/**/*.md")):
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
