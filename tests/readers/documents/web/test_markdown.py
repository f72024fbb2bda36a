import pytest


def test_the_kinds_of_blocks(document, blocks):
    content = """---\nauthor: x\n\ntags: [a]\n---\n# Dam\n![photo](a.png)\n
The [town **council**](https://x.org) said[^1] that it
is ~~not~~ open.\n```\ncode()\n```\nCosts {#costs}\n---\n<!-- a note -->\n
> [!NOTE]\n> It costs $5 or $10, and $a_1 * b_2$ more.\n\n$$x = 1$$\n
- [x] one\n- `two`\n\n| a | b |\n|---|---|\n| 10 | 20 |\n\n[^1]: On Monday.\n"""
    assert document("a.md", content).title == "Dam"
    assert blocks("a.md", content) == [
        ("paragraph", "The town council said that it is open."), ("code", "code()"), ("heading", "Costs"),
        ("paragraph", "It costs $5 or $10, and $a_1 * b_2$ more."), ("formula", "x = 1"),
        ("list item", "one"), ("list item", "two"), ("table row", "a | b"), ("table row", "10 | 20"),
        ("footnote", "On Monday."),
    ]  # fmt: skip


@pytest.mark.parametrize(
    "between",
    [
        "Note: this is a draft.\n\nThe dam held.",
        "Note: the dam held.",
        "Ann: It held.\n\nBen: It did.",
        "# Notes\n\n- The dam held.",
    ],
)
def test_text_between_two_rules_is_no_front_matter(document, between):
    assert "held." in document("a.md", f"---\n{between}\n\n---\n\nThe end.").text


def test_a_transcript_keeps_its_turns(document):
    found = document("a.md", "**Ann:** did it hold\n**Ben:** it did\n" * 2)
    assert [block.speaker for block in found.blocks] == ["Ann", "Ben"] * 2


def test_a_named_tag_swallows_nothing(document):
    text = "Set the <title> and a <script> first.\n\nThen save."
    assert document("a.md", text).text == text


def test_indented_prose_is_prose(blocks):
    assert blocks("a.md", "It says:\n\n    The dam held all night.")[1] == (
        "paragraph",
        "The dam held all night.",
    )


@pytest.mark.parametrize(
    ("content", "title", "text"),
    [
        ("# Dam", "Dam", "Dam"),
        ("# One\nA.\n# Two\nB.", None, "One\n\nA.\n\nTwo\n\nB."),
        ('+++\ntitle = "Dam"\n+++\nA.', "Dam", "A."),
    ],
)
def test_titles(document, content, title, text):
    found = document("a.md", content)
    assert (found.title, found.text) == (title, text)


@pytest.mark.parametrize(
    ("typed", "seen"),
    [
        ("It is ~not~ open.", "It is open."),
        ("It has H~2~O for 3~5 or 6~8 days, or ~5 to ~7.", None),
        ("A List<String> of 5*3*2 names.", None),
        ("It held.\n---\nIt is open.", "It held.\n\nIt is open."),
    ],
)
def test_signs_that_may_or_may_not_be_markup(blocks, typed, seen):
    assert blocks("a.md", typed) == [("paragraph", text) for text in (seen or typed).split("\n\n")]


@pytest.mark.parametrize(
    "content",
    [
        '{% include banner.html %}\n\nThe **dam**{: .term} held.\n\n{{< figure src="a.png"\n  wide=1 >}}',
        "{% comment %}Check this.{% endcomment %}\nThe [dam]({{ site.url }}/a b.html) held.",
        "![The dam](pictures/the dam.png)\n\n::: {.note}\nThe dam held.\n:::",
        "!!! note\n    The **dam** held.",
        '<div markdown="1">\nThe [dam](a.html) held.\n</div>',
        '---\ntitle: Dam\nexcerpt: "It was\na long night."\n---\nThe dam held.',
    ],
    ids=range(6),
)
def test_what_a_site_generator_would_not_print(blocks, content):
    assert blocks("a.md", content) == [("paragraph", "The dam held.")]


def test_a_generators_tags_stay_in_code(document):
    assert document("a.md", "Write `{% raw %}` first.").text == "Write {% raw %} first."


def test_items_and_rows_that_markdown_would_run_together(blocks):
    content = "(a) It is raised by\nMarch.\n(b) It is paid for.\n\n| Deck | 4 |\n| Rail | 2 |"
    assert blocks("a.md", content) == [
        ("list item", "(a) It is raised by March."), ("list item", "(b) It is paid for."),
        ("table row", "| Deck | 4 |"), ("table row", "| Rail | 2 |"),
    ]  # fmt: skip


def test_an_empty_cell_keeps_its_place(document):
    content = "| Region | 2023 | 2024 |\n|---|---|---|\n| East | | 75 |"
    assert document("a.md", content).text == "Region | 2023 | 2024\n\nEast | | 75"


def test_speakers_in_headings(document):
    found = document("a.md", "### Ann:\nIt held.\n\nIt is old.\n\n### Ben:\nIt did.\n\n" * 2)
    assert [(block.kind, block.speaker) for block in found.blocks] == [
        ("turn", name) for name in ["Ann", "Ann", "Ben"] * 2
    ]


def test_a_sentence_keeps_the_heading_of_its_column(document):
    content = "| Do | Don't |\n|---|---|\n| Wear your goggles. | Pour acid down the drain. |"
    assert document("a.md", content).text.endswith(
        "Do: Wear your goggles.\n\nDon't: Pour acid down the drain."
    )
