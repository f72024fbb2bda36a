"""Where a sentence turns from one thing to another."""

import regex

_BUT = """but however although aber jedoch allerdings pero aunque però porém maar tetapi tapi namun fakat
    nhưng но однако але لكن ولكن אבל लेकिन αλλά 하지만 그러나"""
# These are other words in some language.
_BUT_AFTER_A_COMMA = "yet doch mais mas ma men mutta ale ali ama ancak dar"
_AND = "and also so plus or und auch et y e и а"


def _any_of(*lists: str) -> str:
    return f"(?:{'|'.join(' '.join(lists).split())})"


# Chinese puts a comma where other languages put a full stop.
_TURN = regex.compile(
    rf"(?i),? {_any_of(_BUT)},? |, {_any_of(_BUT_AFTER_A_COMMA)} |[;；] ?|(?<=\p{{Han}})[，,] ?"
    r"|但是|不过|不過|可是|(?<=[すたい])(?:が|けど)、|(?<=지만),? |แต่"
)
_CONTINUATION = regex.compile(
    rf"(?i){_any_of(_BUT, _BUT_AFTER_A_COMMA, _AND)}\b|但|不过|而且|还有|另外|\(?\d\d?[.、)）]|[-–]"
)
# In bytes, which even out the scripts.
_SHORTEST_CLAUSE = 8


def clauses_of(sentence: str) -> list[str]:
    """ "The food was good, but we waited an hour" says two things."""
    clauses = [
        each for each in _TURN.split(sentence) if len(each.encode(errors="ignore")) >= _SHORTEST_CLAUSE
    ]
    return clauses if len(clauses) > 1 else [sentence]


def is_continuation(sentence: str) -> bool:
    """Whether it opens with a conjunction, or as an item of a list."""
    return _CONTINUATION.match(sentence) is not None
