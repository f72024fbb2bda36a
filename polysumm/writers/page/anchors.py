"""The ids within one article of the page, by which its summary links to its document."""

from typing import NamedTuple

from polysumm.text.summary import ScoredSentence


class Anchors(NamedTuple):
    article: str

    @property
    def summary(self) -> str:
        return f"{self.article}-summary"

    @property
    def row(self) -> str:
        """The article's row in the index."""
        return f"{self.article}-row"

    def source(self, number: int) -> str:
        return f"{self.article}-source-{number}"

    def part(self, number: int) -> str:
        return f"{self.article}-part-{number}"

    def sentence(self, sentence: ScoredSentence) -> str:
        return f"{self.article}-{sentence.document}-{sentence.index}"
