"""The manual's and the pipelines' commands, run as a reader would."""

import re
import sys
from pkgutil import resolve_name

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


@pytest.mark.parametrize("page", ["README.md", "docs/reference/python.md"])
def test_python_examples(checkout, run, page):
    assert "dam" in run(sys.executable, "-c", code(checkout / page, "python")).stdout


def test_the_nlssum_pipeline_on_the_sample(run, workplace):
    output = run("examples/nlssum.sh", cwd=workplace).stdout
    for language in ("en", "de", "fr", "ru", "zh"):
        assert re.search(rf"^NLSSum .*\b{language}\b", output, re.MULTILINE)


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def links(page):
    """Each link within the project, as the file and the anchor that it leads to."""
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / name).resolve() if name else page, anchor


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_to_a_file_and_a_heading(checkout):
    broken = [
        f"{page.name}: {target.name}#{anchor}"
        for page in (*checkout.glob("*.md"), *checkout.glob("docs/**/*.md"))
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert not broken, "\n".join(broken)


def test_the_index_lists_every_page(checkout):
    index = checkout.resolve() / "docs/README.md"
    assert set(index.parent.rglob("*.md")) - {target for target, _ in links(index)} == {index}


@pytest.mark.parametrize(
    "name",
    [
        "polysumm.abstractive.runtime:AbstractiveModel",
        "polysumm.errors:PolysummError",
        "polysumm.extractive.labels:read_labelled",
        "polysumm.extractive.translations:read_translations",
        "polysumm.rouge.oracle:greedy_oracle",
        "polysumm.rouge.oracle:sentence_gains",
        "polysumm.text.languages:language_of",
        "polysumm.text.reading:ReadOptions",
        "polysumm.text.reading:read_documents",
        "polysumm.text.sentences:sentences_in_blocks",
        "polysumm.text.sentences:sentences_of",
        "polysumm.text.sentences:split_sentences",
        "polysumm.text.sentences:unwrap",
    ],
)
def test_names_that_a_released_manual_showed_can_be_imported(name):
    assert callable(resolve_name(name))
