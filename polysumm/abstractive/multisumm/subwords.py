"""Cut text into the pieces of a learned subword model."""

import base64
import io
from collections.abc import Callable

import regex

SPACE = "▁"
LONGEST_PIECE = 33
# subword-nmt remembers every word, and in a script without spaces nearly every clause is a new one.
CACHED_WORDS = 200_000

# Unlike re's, this \w includes combining marks, such as the vowels of Hindi and Thai.
_CHUNK = regex.compile(rf"{SPACE}?(?:\w{{1,{LONGEST_PIECE - 1}}}|[^\w{SPACE}])")


def chunks(normalized: str) -> list[str]:
    """Words and punctuation for subword-nmt, which needs a tokenizer. Each keeps the space before it."""
    return _CHUNK.findall(SPACE + normalized.replace(" ", SPACE))


def segmenter(method: str, model: str) -> Callable[[str], list[str]]:
    """A function from normalized text to its pieces."""
    if method == "sentencepiece":
        from sentencepiece import SentencePieceProcessor

        processor = SentencePieceProcessor(model_proto=base64.b64decode(model))
        return lambda text: processor.encode(text, out_type=str)
    from subword_nmt.apply_bpe import BPE

    merges = BPE(io.StringIO(model), separator="")

    def segment(text: str) -> list[str]:
        if len(merges.cache) > CACHED_WORDS:
            merges.cache.clear()
        return merges.segment_tokens(chunks(text))

    return segment
