"""A control for collapse.sh: the same training with transformers' own model, a linear layer and torch's Adam.

usage: plain_encoder.py DATA      It prints the spread of the validation sentences' vectors every 20 updates.
"""

import random
import sys
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from transformers import AutoModel, PreTrainedModel

from fairseq_ext.precision import mixed_precision
from polysumm.encoders.tokenizer import Tokenizer, load_tokenizer
from polysumm.extractive.nlssum.binarized import DataDescription, Split
from polysumm.extractive.nlssum.network import spread
from polysumm.extractive.nlssum.windows import pack_windows

RATE, WARM_UP, UPDATES, BATCH, WINDOW = 1e-4, 20, 60, 2, 512


def first_token_vectors(
    encoder: PreTrainedModel, tokenizer: Tokenizer, sentences: list[np.ndarray]
) -> Tensor:
    """(sentences, width)"""
    windows = [torch.from_numpy(np.concatenate(each)) for each in pack_windows(sentences, tokenizer, WINDOW)]
    with mixed_precision(encoder):
        rows = [encoder(ids[None]).last_hidden_state[0, ids == tokenizer.first] for ids in windows]
    return torch.cat(rows).float()


@torch.no_grad()
def mean_spread(encoder: PreTrainedModel, tokenizer: Tokenizer, split: Split) -> float:
    documents = [first_token_vectors(encoder, tokenizer, split.sentences(n))[None] for n in range(len(split))]
    spreads = [spread(vectors, torch.ones(vectors.shape[:2], dtype=torch.bool)) for vectors in documents]
    return 100 * torch.cat(spreads).mean().item()


def main(data: Path) -> None:
    torch.manual_seed(1)
    train, valid = Split(data, "train"), Split(data, "valid")
    tokenizer = load_tokenizer(data)
    encoder = AutoModel.from_pretrained(DataDescription.read(data).encoder)
    encoder.embeddings.requires_grad_(False)
    output = torch.nn.Linear(encoder.config.hidden_size, 1)
    optimizer = torch.optim.Adam([*encoder.parameters(), *output.parameters()], RATE)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1 / WARM_UP, total_iters=WARM_UP)
    order = iter(random.Random(1).sample(range(len(train)), UPDATES * BATCH))
    print(f"before training: {mean_spread(encoder.eval(), tokenizer, valid):.1f}", flush=True)
    for update in range(1, UPDATES + 1):
        for number in (next(order) for _ in range(BATCH)):
            logits = output(first_token_vectors(encoder.train(), tokenizer, train.sentences(number)))[:, 0]
            labels = torch.zeros_like(logits)
            labels[train.document(number).a] = 1
            (binary_cross_entropy_with_logits(logits, labels, reduction="sum") / BATCH).backward()
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        if update % 20 == 0:
            print(f"update {update}: {mean_spread(encoder.eval(), tokenizer, valid):.1f}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
