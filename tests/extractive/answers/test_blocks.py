"""What a summary passes over can still answer, and comes with the context that it needs."""

import pytest

SHOP = """\
# Price list

All prices include tax, and we deliver on every weekday.

| Product | Price | Weight |
|---|---|---|
| Oak table | 420 euros | 31 kg |
| Pine shelf | 85 euros | 9 kg |

## Returns

The following cannot be returned:

- Cut fabric
- Opened paint
- Mattresses

Everything else may be sent back within 30 days.

## Opening hours

Mon-Fri 9-18

## Brands

- Alba
- Norr
- Kivi
- Teak & Co

## Contact

| Phone | 555 0134 |
|---|---|
| Fax | 555 0199 |
"""
RULES = """\
Staff who travel for work must book their trips through the office at least a week ahead.

Hotel limit: 120 euros a night
Wifi: guest123

The office pays the money back with the next salary.
"""
TALK = """\
Ann: We went through the plans for the new warehouse in some detail last week.
Bob: Do we need a fire inspection before we open?
Ann: No.
Bob: The roof will be made of steel and the floor of concrete, as the builder suggested.
Ann: The deadline is 4 June.
Bob: I will send the drawings to the builder after lunch and ask about the schedule.
"""
MAIL = """\
From: Ann Lee <ann@example.org>
Subject: Re: Offsite

That works for me. I will book the train for all six of us on Monday.

--\x20
Ann Lee, phone +44 20 7946 0321

On Mon, 6 Mar 2023, Bob wrote:
> We start at nine. The offsite is in Bristol.
"""
FILES = {"shop.md": SHOP, "rules.txt": RULES, "talk.txt": TALK, "mail.eml": MAIL}
RETURNS = "The following cannot be returned:"


@pytest.mark.parametrize(
    ("name", "query", "lines"),
    [
        (
            "shop.md",
            "How much is the pine shelf?",
            ["Product | Price | Weight", "Pine shelf | 85 euros | 9 kg"],
        ),
        ("shop.md", "Which brands are there?", ["Brands: Alba", "Norr", "Kivi", "Teak & Co"]),
        ("shop.md", "fax", ["Fax | 555 0199"]),
        ("shop.md", "Can I return a mattress?", [RETURNS, "Mattresses"]),
        ("shop.md", "What cannot be returned?", [RETURNS, "Cut fabric", "Opened paint", "Mattresses"]),
        ("shop.md", "What are the opening hours?", ["Mon-Fri 9-18"]),
        ("rules.txt", "What is the hotel limit?", ["Hotel limit: 120 euros a night"]),
        ("rules.txt", "What is the wifi password?", ["Wifi: guest123"]),
        ("talk.txt", "What is the deadline?", ["Ann: The deadline is 4 June."]),
        ("talk.txt", "Is a fire inspection needed?", TALK.splitlines()[1:3]),
        ("mail.eml", "Where is the offsite?", ["The offsite is in Bristol."]),
    ],
)
def test_the_answer_and_its_context(summarizer, save, name, query, lines):
    (summary,) = summarizer.summarize_all([save(name, FILES[name])], query=query)
    assert (summary.answered, summary.text.splitlines()) == (True, lines)


def test_a_signature_can_answer(summarizer, save):
    assert "7946" in summarizer.summarize(save("mail.eml", MAIL), 1, query="What is her phone number?")


def test_with_room_for_one_sentence_it_is_the_answer_and_not_its_context(summarizer, save):
    answer = summarizer.summarize(save("shop.md", SHOP), 1, query="How much is the pine shelf?")
    assert answer == "Pine shelf | 85 euros | 9 kg"


@pytest.mark.parametrize("text", ["Yes.", "42", "Why?", "Note:", "a | b | c"])
def test_a_text_of_one_scrap_is_its_own_nearest_passage(summarizer, text):
    (summary,) = summarizer.summarize_all([text], query="Who came?")
    assert summary.text == text
