"""A chat model as a model that summarizes."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

from polysumm.abstractive.chat.exchange import Engine, Exchange, ReplyError
from polysumm.abstractive.chat.planning import Plan, Planner
from polysumm.encoders.embedding import SentenceEmbedder
from polysumm.request import Model, Request
from polysumm.text.document import Document
from polysumm.text.summary import Summary

logger = logging.getLogger(__name__)


class ChatModel:
    def __init__(self, engine: Engine, open_extractor: Callable[[], Model], threads: int) -> None:
        """The extractive model chooses what to read of a long text, an outline's parts, and themes."""
        self._engine, self._extractor = engine, cache(open_extractor)
        self._embedder = SentenceEmbedder(threads)

    def summarize(self, documents: Sequence[Document], request: Request) -> list[Summary]:
        return list(self.stream(documents, request))

    def stream(
        self,
        documents: Iterable[Document],
        request: Request,
        watch: Callable[[str], None] | None = None,
        skip_bad: bool = False,
    ) -> Iterator[Summary]:
        request.allow_only("outline", "themes", "style", "instructions", "read")
        plans: deque[Plan] = deque()
        ended: set[Exchange] = set()

        def exchanges() -> Iterator[Exchange]:
            for document in documents:
                plans.append(Planner(document, request, self._extractor, self._embedder).plan())
                yield from plans[-1].exchanges

        def on_progress() -> None:
            if watch:
                watch("\n".join(filter(None, (exchange.draft() for exchange in plans[0].exchanges))))

        def finished() -> Iterator[Summary]:
            while plans and ended.issuperset(plans[0].exchanges):
                plan = plans.popleft()
                ended.difference_update(plan.exchanges)
                try:
                    yield plan.finish()
                except ReplyError as error:
                    if not skip_bad:
                        raise
                    logger.warning("skipped %s", error)

        for exchange in self._engine.answer(exchanges(), on_progress):
            ended.add(exchange)
            yield from finished()
        yield from finished()  # a group without themes needs no exchange
