"""What `polysumm-preprocess translate` does with T5, but by torch, in batches that keep a GPU busy.

usage: translate.py DOCUMENTS LANGUAGE MODEL OUTPUT
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import torch
import transformers
from torch.nn.utils.rnn import pad_sequence

from polysumm.encoders.pretrained import Pretrained
from polysumm.encoders.tokenizer import open_sentencepiece
from polysumm.readers import read_documents
from polysumm.translation.directions import t5_direction
from polysumm_preprocess.translate import DocumentTranslator

PADDING, END = 0, 1
BATCH_TOKENS = 100_000
# Finished sentences leave the batch after this many steps.
STEPS_TOGETHER = 6


class T5:
    """A translation engine."""

    def __init__(self, model: str, to: str) -> None:
        source = Pretrained(model).pinned()
        self.direction = t5_direction(model, to)
        self.pieces = open_sentencepiece(source.file("spiece.model"))
        folder = source.file("model.safetensors").parent
        network = transformers.T5ForConditionalGeneration.from_pretrained(folder)
        self.network = network.to("cuda", torch.bfloat16) if torch.cuda.is_available() else network
        torch.backends.cuda.enable_cudnn_sdp(False)  # it is planned anew for each shape

    def knows(self, character: str) -> bool:
        return self.pieces.unk_id() not in self.pieces.encode(character)

    def translate(self, lines: list[str], language: str) -> list[str]:
        sources = [[*self.pieces.encode(self.direction.prompt + line), END] for line in lines]
        translations = {}
        waiting = sorted(range(len(lines)), key=lambda number: -len(sources[number]))
        while waiting:
            size = BATCH_TOKENS // len(sources[waiting[0]])
            batch, waiting = waiting[:size], waiting[size:]
            for row, ids in self.greedy([sources[number] for number in batch]):
                text = [each for each in ids if self.pieces.unk_id() < each < len(self.pieces)]
                translations[batch[row]] = self.pieces.decode(text)
        return [translations[number] for number in range(len(lines))]

    @torch.inference_mode()
    def greedy(self, sources: list[list[int]]) -> Iterator[tuple[int, list[int]]]:
        """Each source's number and translation. `generate` would run them all until the last one ends."""
        tokens = pad_sequence(list(map(torch.tensor, sources)), batch_first=True).to(self.network.device)
        real = tokens != PADDING
        encoded = self.network.encoder(input_ids=tokens, attention_mask=real).last_hidden_state
        rows = torch.arange(len(sources), device=tokens.device)
        written, cache = torch.full_like(tokens[:, :1], PADDING), None
        while len(rows):
            for _ in range(STEPS_TOGETHER):
                output = self.network(
                    encoder_outputs=(encoded,),
                    attention_mask=real,
                    decoder_input_ids=written[:, -1:],
                    past_key_values=cache,
                    use_cache=True,
                )
                written, cache = torch.cat([written, output.logits.argmax(-1)], 1), output.past_key_values
            # A model can repeat itself for ever.
            done = (written == END).any(1) | (written.shape[1] > 2 * real.sum(1) + 10)
            for row, ids in zip(rows[done].tolist(), written[done].tolist(), strict=True):
                yield row, ids[: ids.index(END)] if END in ids else ids
            kept = (~done).nonzero()[:, 0]
            rows, written, encoded, real = rows[kept], written[kept], encoded[kept], real[kept]
            cache.batch_select_indices(kept)


if __name__ == "__main__":
    documents, language, model, output = sys.argv[1:]
    transformers.logging.disable_progress_bar()
    translator = DocumentTranslator(T5(model, language), language)
    Path(output).write_bytes(b"".join(translator(list(read_documents([documents])))))
