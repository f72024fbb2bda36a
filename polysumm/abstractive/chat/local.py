"""A chat model that runs in this process, with transformers."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple

import torch
import transformers
from jinja2 import TemplateError

from polysumm.abstractive.chat.exchange import Ending, Exchange
from polysumm.abstractive.chat.prompts import Message
from polysumm.abstractive.chat.published import chat_folder
from polysumm.errors import PolysummError
from polysumm.request import Runtime

# Writing a token takes hardly longer for this many replies than for one.
_AT_ONCE = 8
# Reading this many tokens of padding takes about as long as a place in a batch saves.
_MOST_PADDING = 1000
# Of a batch with its padding, to bound the memory.
_BATCH_TOKENS = 16_384
# For a model that states no window.
_USUAL_WINDOW = 4096
# In tokens, with those of a model that reasons although it is asked not to.
_LONGEST_REPLY = 16_384


class _Prompt(NamedTuple):
    exchange: Exchange
    tokens: list[int]
    # What the chat template has written of the reply.
    opening: str


class LocalEngine:
    def __init__(self, name: str, runtime: Runtime) -> None:
        if runtime.device == "cuda" and not torch.cuda.is_available():
            raise PolysummError("--device cuda: torch finds no GPU")
        self._name, self._threads, self._at_once = name, runtime.threads, runtime.at_once or _AT_ONCE
        folder = chat_folder(name)
        transformers.logging.disable_progress_bar()
        transformers.logging.set_verbosity_error()
        with self._one_line_errors("cannot load it"):
            self._tokenizer: Any = transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
            network: Any = transformers.AutoModelForCausalLM.from_pretrained(
                folder, dtype=_number_type(runtime), trust_remote_code=False, use_safetensors=True
            )
            self._network = network.to(runtime.device)
        stated = getattr(network.config.get_text_config(), "max_position_embeddings", _USUAL_WINDOW)
        self._window = min(stated, self._tokenizer.model_max_length)
        ends = network.generation_config.eos_token_id
        self._ends = [*(ends if isinstance(ends, list) else [ends]), self._tokenizer.eos_token_id]
        self._ends = [token for token in self._ends if token is not None]

    def answer(self, exchanges: Iterable[Exchange], on_progress: Callable[[], None]) -> Iterator[Exchange]:
        for batch in self._batches(map(self._fitted, exchanges)):
            self._write(batch, on_progress)
            yield from (prompt.exchange for prompt in batch)

    def _fitted(self, exchange: Exchange) -> _Prompt:
        while True:
            tokens = self._tokens(exchange.messages)
            room = self._window - exchange.task.room_in(self._window)
            if len(tokens) <= room:
                reasons = self._tokenizer.decode(tokens[-8:]).rstrip().endswith("<think>")
                return _Prompt(exchange, tokens, "<think>" if reasons else "")
            exchange.shorten(room / len(tokens))

    def _tokens(self, messages: list[Message]) -> list[int]:
        options = {"add_generation_prompt": True, "sanitize_control_tokens": True, "enable_thinking": False}
        with self._one_line_errors("its chat template fails"):
            try:
                return self._tokenizer.apply_chat_template(messages, return_dict=False, **options)
            except TemplateError:  # some refuse a system message
                joined = [{"role": "user", "content": "\n\n".join(each["content"] for each in messages)}]
                return self._tokenizer.apply_chat_template(joined, return_dict=False, **options)

    def _batches(self, prompts: Iterator[_Prompt]) -> Iterator[list[_Prompt]]:
        batch: list[_Prompt] = []
        for prompt in prompts:
            if batch and not self._go_together([*batch, prompt]):
                yield batch
                batch = []
            batch.append(prompt)
        if batch:
            yield batch

    def _go_together(self, prompts: list[_Prompt]) -> bool:
        lengths = [len(prompt.tokens) for prompt in prompts]
        return (
            len(prompts) <= self._at_once
            and max(lengths) - min(lengths) <= _MOST_PADDING
            and max(lengths) * len(prompts) <= _BATCH_TOKENS
            and max(lengths) + max(each.exchange.task.room_in(self._window) for each in prompts)
            <= self._window
        )

    def _write(self, batch: list[_Prompt], on_progress: Callable[[], None]) -> None:
        width = max(len(prompt.tokens) for prompt in batch)
        padding = self._ends[0]
        tokens = torch.tensor([[padding] * (width - len(each.tokens)) + each.tokens for each in batch])
        is_real = torch.arange(width) >= torch.tensor([[width - len(each.tokens)] for each in batch])

        afterwards = ExitStack()

        def have_ended(so_far: torch.Tensor, scores: Any, **_: Any) -> torch.Tensor:
            """so_far: (prompts, tokens), with the prompts. Gives (prompts,)."""
            for prompt, written in zip(batch, so_far[:, width:].tolist(), strict=True):
                if not prompt.exchange.ending:
                    self._update(prompt, written)
            on_progress()
            if so_far.shape[1] == width + 1 and so_far.is_cpu:
                afterwards.enter_context(self._token_by_token(len(batch)))
            return torch.tensor([bool(prompt.exchange.ending) for prompt in batch], device=so_far.device)

        torch.set_num_threads(self._threads)
        with self._one_line_errors("cannot run it"), afterwards:
            self._network.generate(
                tokens.to(self._network.device),
                attention_mask=is_real.long().to(self._network.device),
                stopping_criteria=[have_ended],
                max_new_tokens=min(_LONGEST_REPLY, self._window - width),
                do_sample=False,
                num_beams=1,
                pad_token_id=padding,
                eos_token_id=self._ends,
            )
        for prompt in batch:
            prompt.exchange.end(Ending.CUT)

    @contextmanager
    def _token_by_token(self, replies: int) -> Iterator[None]:
        """On a CPU, the kernels that read a prompt fastest take up to half as long again to write."""
        mkldnn: Any = torch.backends.mkldnn
        attention, uses_mkldnn = self._network.config._attn_implementation, mkldnn.enabled
        self._network.set_attn_implementation("eager")
        mkldnn.enabled = uses_mkldnn and replies > 1
        try:
            yield
        finally:
            self._network.set_attn_implementation(attention)
            mkldnn.enabled = uses_mkldnn

    def _update(self, prompt: _Prompt, written: list[int]) -> None:
        exchange = prompt.exchange
        exchange.update(prompt.opening + self._tokenizer.decode(written, skip_special_tokens=True))
        if written[-1] in self._ends or exchange.has_enough():
            exchange.end(Ending.FINISHED)
        elif exchange.rambles():
            exchange.end(Ending.CUT)

    @contextmanager
    def _one_line_errors(self, what_failed: str) -> Iterator[None]:
        try:
            yield
        except (MemoryError, BrokenPipeError, PolysummError):
            raise
        except Exception as error:  # torch, safetensors and tokenizers each have their own, or none
            cause = str(error).strip().partition("\n")[0]
            raise PolysummError(f"{self._name}: {what_failed}: {cause}") from None


def _number_type(runtime: Runtime) -> Any:
    """Never 8 bits, in which small models loop. A CPU without bfloat16 is faster in 32 bits."""
    if runtime.precision == "fp32":
        return torch.float32
    if runtime.device == "cuda":
        return "auto"
    has_bfloat16 = any(has for name, has in torch.cpu.get_capabilities().items() if "bf16" in name)
    return torch.bfloat16 if has_bfloat16 else torch.float32
