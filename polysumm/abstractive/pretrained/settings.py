"""What a model's own files say about its input and its search, read as transformers reads them."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from polysumm.errors import PolysummError
from polysumm.seq2seq.folders import GENERATION_CONFIG, ORIGINAL_CONFIG, TOKENIZER_CONFIG, read_settings
from polysumm.seq2seq.pieces import JsonPieces

FAMILIES = {"bart": "BART", "t5": "T5", "mt5": "mT5", "pegasus": "Pegasus", "mbart": "mBART"}
# In tokens, for a model that states none. transformers' 20 would cut off the first sentence.
_DEFAULT_LONGEST = 128
# T5's positions are relative, so it need not state a window; this is the one that it was trained with.
_DEFAULT_WINDOW = 512
# A tokenizer that has no limit states a far higher one.
_HIGHEST_WINDOW = 100_000
_LOOSE_SPACE = re.compile(r" (?=[.?!,]|n't|'(?:m|s|ve|re))")
# T5 ends its sentences so, and starts the next in lower case, where the splitter would see no end.
_SPACED_STOP = re.compile(r"(?<=[^.\s] \.) (?=\w)")
_OTHER_TASK = re.compile(r"For(?!ConditionalGeneration)|EncoderModel")


@dataclass(frozen=True)
class Settings:
    # The most tokens that the model reads, special ones included.
    window: int
    prefix: str
    # The decoder's first token and the one that is forced after it.
    decoder_start: str | None
    forced_start: str | None
    # The token of the language that an mBART model writes, if its tokenizer was saved with one.
    target_language: str | None
    # In tokens that the decoder writes, but for the one that closes the text.
    shortest: int
    longest: int
    # The most that it can write, if there is a limit.
    positions: int | None
    # As options of CTranslate2's `translate_batch`.
    search: dict[str, Any]
    # Whether a space before punctuation is dropped. transformers never does that to BART's byte-level text.
    drops_spaces: bool

    @classmethod
    def read(cls, folder: Path, pieces: JsonPieces) -> "Settings":
        config, tokenizer = read_settings(folder / ORIGINAL_CONFIG), read_settings(folder / TOKENIZER_CONFIG)
        # Older models keep their generation settings in the configuration.
        generation = read_settings(folder / GENERATION_CONFIG) or config
        generation = generation | config.get("task_specific_params", {}).get("summarization", {})
        positions = config.get("max_position_embeddings")
        limits = [each for each in (positions, tokenizer.get("model_max_length")) if each]

        def token(setting: str) -> str | None:
            return pieces.token(generation[setting]) if setting in generation else None

        # max_length and min_length count the decoder's first token, which it does not write.
        longest = generation.get("max_new_tokens") or generation.get("max_length", _DEFAULT_LONGEST + 1) - 1
        if "forced_eos_token_id" in generation:  # it takes the last place
            longest -= 1
        suppressed = [[number] for number in generation.get("suppress_tokens", [])]
        banned = generation.get("bad_words_ids", []) + suppressed
        return cls(
            window=min((int(each) for each in limits if each < _HIGHEST_WINDOW), default=_DEFAULT_WINDOW),
            # bart-large-cnn's is one space, which would only change the first token.
            prefix=(generation.get("prefix") or config.get("prefix", "")).lstrip(),
            decoder_start=token("decoder_start_token_id"),
            forced_start=token("forced_bos_token_id"),
            target_language=tokenizer.get("tgt_lang"),
            shortest=generation.get("min_new_tokens") or max(generation.get("min_length", 0) - 1, 0),
            longest=longest,
            positions=positions,
            search={
                "beam_size": generation.get("num_beams", 1),
                "length_penalty": generation.get("length_penalty", 1.0),
                "repetition_penalty": generation.get("repetition_penalty", 1.0),
                "no_repeat_ngram_size": generation.get("no_repeat_ngram_size", 0),
                "suppress_sequences": [list(map(pieces.token, numbers)) for numbers in banned] or None,
            },
            drops_spaces=bool(tokenizer.get("clean_up_tokenization_spaces"))
            and config["model_type"] != "bart",
        )

    def tidy(self, text: str) -> str:
        """Decoded text as it is meant to be read."""
        text = _SPACED_STOP.sub("\n", text)
        if self.drops_spaces:
            text = _LOOSE_SPACE.sub("", text.replace(" ' ", "'"))
        return text.replace("<n>", "\n")  # Pegasus ends a sentence so


def require_summarizer(model: str, config: dict[str, Any]) -> None:
    family = config.get("model_type")
    if not family:
        raise PolysummError(
            f"{model}: has no configuration for transformers; "
            "if it is converted for CTranslate2, name the original instead"
        )
    others = [name for name in config.get("architectures", []) if _OTHER_TASK.search(name)]
    if family not in FAMILIES or others:
        raise PolysummError(
            f"{model}: a {others[0] if others else family} model, "
            f"not a summarizer of the families {', '.join(FAMILIES.values())}, nor one with a chat template"
        )
