"""Beam search with a least length, as transformers does it.

CTranslate2 forbids the closing token before it takes the softmax, so a hypothesis that should have ended
goes on at no cost and crowds out better ones. Here hypotheses may end early, and those are thrown away.
"""

from collections.abc import Sequence
from typing import Any

from polysumm.seq2seq.network import Network, Task

BATCH_SIZE = 4
# Most searches are over by this multiple of the least length, and a few tokens.
_USUAL_END, _SPARE_TOKENS = 1.25, 6

Tokens = list[str]


def best_outputs(network: Network, tasks: Sequence[Task], options: dict[str, Any]) -> list[Tokens]:
    beam = options["beam_size"]
    if beam == 1 or not any(task.shortest for task in tasks):
        return [hypotheses[0] for hypotheses in network.write(tasks, BATCH_SIZE, **options)]
    # CTranslate2 stops at a count of hypotheses, and how many will end early is not known beforehand.
    # So a first search stops at a length instead, and is repeated with the count if that was too soon.
    stops = [min(int(task.shortest * _USUAL_END) + _SPARE_TOKENS, task.longest) for task in tasks]
    trials = [
        task._replace(shortest=0, longest=stop, hypotheses=beam * max(stops))
        for task, stop in zip(tasks, stops, strict=True)
    ]
    found = network.write(trials, BATCH_SIZE, **options)
    repeats = {}
    for index, (task, stop) in enumerate(zip(tasks, stops, strict=True)):
        lengths = [len(tokens) for tokens in found[index]]
        if stop < task.longest and sum(task.shortest <= length < stop for length in lengths) < beam:
            early = sum(length < task.shortest for length in lengths)
            repeats[index] = task._replace(shortest=0, hypotheses=early + beam)
    repeated = network.write(list(repeats.values()), BATCH_SIZE, **options)
    for index, hypotheses in zip(repeats, repeated, strict=True):
        found[index] = hypotheses
    return [_best(hypotheses, task.shortest, beam) for hypotheses, task in zip(found, tasks, strict=True)]


def _best(hypotheses: list[Tokens], shortest: int, beam: int) -> Tokens:
    """The best of the first `beam` that ended at a permitted length. `hypotheses` are best first."""
    permitted = [tokens for tokens in hypotheses if len(tokens) >= shortest] or [max(hypotheses, key=len)]
    last = sorted(map(len, permitted))[:beam][-1]
    return next(tokens for tokens in permitted if len(tokens) <= last)
