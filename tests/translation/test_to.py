"""`--to`, from the command and the API."""

import json

from polysumm import Summarizer

T5 = "google-t5/t5-small"
TEXT = "The house is small. Thank you."
LEAD = ("polysumm", "summarize", "--model", "lead", "-n", "1", "--language", "en")


def test_english_to_german_and_french_from_the_api():
    summarizer = Summarizer.load("lead", translator=T5)
    assert summarizer.summarize(TEXT, 1, language="en", to="de") == "Das Haus ist klein."
    (summary,) = summarizer.summarize_all([TEXT], 1, language="en", to="French")
    assert (summary.language, summary.text) == ("fr", "La maison est petite.")
    assert summary.original.text == summary.sentences[0].text == "The house is small."


def test_english_to_german_and_french_from_the_command(run):
    assert run(*LEAD, "--translator", T5, "--to", "de", input=TEXT).stdout == "Das Haus ist klein.\n"
    record = json.loads(run(*LEAD, "--translator", T5, "--to", "fr", "--format", "jsonl", input=TEXT).stdout)
    assert (record["language"], record["summary"]) == ("fr", "La maison est petite.")
    assert record["original"] == {"language": "en", "text": "The house is small."}


def test_the_default_translator_is_fetched_only_when_it_is_needed(run, refusal, tmp_path):
    offline = {"HF_HUB_OFFLINE": 1, "HF_HOME": tmp_path, "XDG_CACHE_HOME": tmp_path}
    assert run(*LEAD, "--to", "en", input=TEXT, env=offline).stdout == "The house is small.\n"
    assert "facebook/m2m100_418M: it is not downloaded" in refusal(
        *LEAD, "--to", "ja", input=TEXT, env=offline
    )


def test_zh_tw_gives_traditional_chinese(run):
    simplified, traditional = "这里的经济发展很快。", "這裡的經濟發展很快。"
    assert Summarizer.load("lead").summarize(simplified, to="zh-TW") == traditional
    command = "polysumm", "summarize", "--model", "lead", "--to", "zh_tw", "--format", "jsonl"
    record = json.loads(run(*command, input=simplified).stdout)
    assert (record["language"], record["summary"]) == ("zh-Hant", traditional)


def test_a_translator_needs_a_language(refusal):
    assert "--translator needs --to" in refusal(*LEAD, "--translator", T5, input=TEXT)
