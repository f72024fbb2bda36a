"""fairseq's search for a pointer network. It chooses among a batch's candidates, not the whole vocabulary."""

from typing import Any

import numpy as np
import torch
from fairseq.models import BaseFairseqModel, FairseqEncoder, FairseqIncrementalDecoder
from fairseq.sequence_generator import SequenceGenerator
from torch import Tensor

from polysumm.abstractive.multisumm.pointer.candidates import OutputVocabulary, shortest_output, word_bonus
from polysumm.abstractive.multisumm.pointer.network import Step
from polysumm.abstractive.multisumm.pointer.signals import STARTS_A_WORD
from polysumm.abstractive.multisumm.vocabulary import START
from polysumm.errors import PolysummError


class PointerPair(BaseFairseqModel):
    def __init__(self, model: Any, source_language: int, target_language: int) -> None:
        super().__init__()
        statistics = model.statistics[model.vocabulary.languages[target_language]]
        self.settings, self.outputs = model.settings, OutputVocabulary.of([statistics])
        self.shortest = shortest_output(model.settings, statistics, model.network.max_target_positions - 1)
        bonus = word_bonus(model.settings, statistics, source_language == target_language)
        self.encoder = _SourceEncoder(model, source_language, bonus)
        self.decoder = _CandidateDecoder(model, target_language, self.outputs)

    def choices(self, window: np.ndarray) -> dict[str, np.ndarray]:
        """What one source offers the search."""
        candidates, slots = self.outputs.candidates(window)
        spaceless, in_a_word = self.encoder.model.reader.word_edges(window.tolist(), candidates.tolist())
        return {"candidates": candidates, "slots": slots, "spaceless": spaceless, "in_a_word": in_a_word}

    def max_decoder_positions(self) -> int:
        return self.decoder.longest

    def get_normalized_probs(self, net_output: Any, log_probs: bool, sample: Any = None) -> Tensor:
        """They are not normalized again: what went to UNK, and the bonuses, are to count."""
        return net_output[0] if log_probs else net_output[0].exp()


class PointerGenerator(SequenceGenerator):
    min_len: int

    def generate(self, models: Any, sample: dict[str, Any], **options: Any) -> list[list[dict[str, Tensor]]]:
        pair, *others = self.model.models
        if options.get("prefix_tokens") is not None or self.lm_model is not None:
            raise PolysummError(
                "--prefix-size and --lm-path do not work with --copying or --pretrained-layers"
            )
        for other in others:
            same_tokens = np.array_equal(other.outputs.tokens, pair.outputs.tokens)
            if not same_tokens or other.settings.window != pair.settings.window:
                raise PolysummError("the models of an ensemble need the same output vocabulary and --window")
        source = sample["net_input"]["src_tokens"]
        windows = pair.encoder.model.windows(source)
        rows = [pair.choices(window) for window in windows.tokens.cpu().numpy()]
        stacked = {name: np.stack([row[name] for row in rows]) for name in rows[0]}
        choices = {name: torch.from_numpy(values).to(source.device) for name, values in stacked.items()}
        self.vocab_size = choices["candidates"].shape[1]
        self.min_len = max(self.min_len, pair.shortest)
        net_input = sample["net_input"] | {"windows": windows, "choices": choices}
        results = super().generate(models, sample | {"net_input": net_input}, bos_token=START)
        for tokens, hypotheses in zip(choices["candidates"], results, strict=True):
            for hypothesis in hypotheses:
                hypothesis["tokens"] = tokens[hypothesis["tokens"]]
        return results


class _SourceEncoder(FairseqEncoder):
    def __init__(self, model: Any, language: int, bonus: float) -> None:
        super().__init__(None)
        self.model, self.language, self.bonus = model, language, bonus

    def forward_torchscript(self, net_input: dict[str, Any]) -> dict[str, Tensor]:
        windows = net_input["windows"]
        languages = torch.full_like(windows.tokens[:, 0], self.language)
        memory, selection = self.model.encode(windows, languages)
        bonuses = self.bonus * selection.float().sigmoid() * windows.signals[..., STARTS_A_WORD]
        return net_input["choices"] | {"tokens": windows.tokens, "memory": memory, "bonuses": bonuses}

    def reorder_encoder_out(self, encoded: dict[str, Tensor], order: Tensor) -> dict[str, Tensor]:
        if len(order) == len(encoded["tokens"]):  # hypotheses only change places within their own source
            return encoded
        return {name: values.index_select(0, order) for name, values in encoded.items()}


class _CandidateDecoder(FairseqIncrementalDecoder):
    output_tokens: Tensor
    priors: Tensor

    def __init__(self, model: Any, language: int, outputs: OutputVocabulary) -> None:
        super().__init__(None)
        part = language % len(model.decoders)
        self.step, self.table, self.language = Step(model.decoders[part]), model.table(part), language
        self.longest = model.network.max_target_positions
        self.register_buffer("output_tokens", torch.from_numpy(outputs.tokens).to(model.output_tokens))
        self.register_buffer("priors", torch.from_numpy(outputs.priors).to(model.priors))

    def forward(
        self, chosen: Tensor, encoder_out: dict[str, Tensor], incremental_state: Any
    ) -> tuple[Tensor]:
        """From the candidates so far (batch, steps) to the next one's scores (batch, 1, candidates)."""
        written, memory = encoder_out["candidates"].gather(1, chosen), encoder_out["memory"]
        if "past" not in incremental_state:
            decoder = self.step.decoder
            incremental_state["past"] = memory.new_zeros(
                len(decoder.layers), len(chosen), 0, 2 * decoder.width
            )
            incremental_state["output_vectors"] = self.table(self.output_tokens)
        scores, incremental_state["past"] = self.step(
            self.table(written[:, -1:]),
            written,
            incremental_state["past"],
            chosen.new_tensor([self.language]),
            encoder_out["tokens"],
            memory,
            encoder_out["bonuses"],
            incremental_state["output_vectors"],
            self.priors,
            encoder_out["slots"],
            encoder_out["spaceless"],
            encoder_out["in_a_word"],
        )
        return (scores[:, None],)

    def reorder_incremental_state_scripting(self, incremental_state: Any, order: Tensor) -> None:
        incremental_state["past"] = incremental_state["past"].index_select(1, order)
