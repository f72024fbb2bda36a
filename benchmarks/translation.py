"""The translate step against transformers' `generate`, both with t5-small, greedy, in sorted batches."""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from benchmarks.harness import Comparison, run_function
from polysumm.readers import read_lines
from polysumm.support.parallel import chunks_of
from polysumm.translation.ctranslate import BATCH_SIZE, CTranslate2

MODEL = "google-t5/t5-small"
SENTENCES = 256


def ours(lines: list[str]) -> Callable[[], list[str]]:
    engine = CTranslate2.load(MODEL, "de", 1, "cpu")
    engine.translate(["Load the model."], "en")
    return lambda: engine.translate(lines, "en")


def peer(lines: list[str]) -> Callable[[], list[str]]:
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(MODEL), AutoModelForSeq2SeqLM.from_pretrained(MODEL)

    def translate() -> list[str]:
        prompts = {line: f"translate English to German: {line}" for line in lines}
        translated = {}
        for batch in chunks_of(sorted(lines, key=lambda line: len(tokenizer.tokenize(line))), BATCH_SIZE):
            inputs = tokenizer([prompts[line] for line in batch], padding=True, return_tensors="pt")
            tokens = model.generate(**inputs, num_beams=1, max_new_tokens=2 * inputs.input_ids.shape[1] + 10)
            translated.update(
                zip(batch, tokenizer.batch_decode(tokens, skip_special_tokens=True), strict=True)
            )
        return [translated[line] for line in lines]

    return translate


def comparisons(corpora: Path, scratch: Path) -> Iterator[Comparison]:
    from sacrebleu import corpus_chrf

    english, german = (
        list(islice(read_lines(corpora / "ntrex" / f"{code}.txt.gz"), SENTENCES)) for code in ("en", "de")
    )
    runs = run_function(ours, english), run_function(peer, english)
    quality = "chrF " + " / ".join(f"{corpus_chrf(run.output, [german]).score:.1f}" for run in runs)
    yield Comparison(f"Translate {SENTENCES} news sentences into German", "transformers", *runs, quality)
