"""Word spaces for Korean that was printed without any, as TeX does when it is set up for Chinese."""

import re
from collections import Counter
from importlib.resources import files

_SYLLABLES = re.compile("[\uac00-\ud7a3]+")
_WORD_START = "▁"
# These are log probabilities.
_UNKNOWN_SYLLABLE = -20.0
_OWN_WORD = -12.0
_BONUS_FOR_SPACES = 0.5
_LONGEST_PIECE = 6


def lacks_spaces(paragraphs: list[str]) -> bool:
    """A Korean word has about three syllables, and hardly ever more than eight."""
    lengths = [len(run) for text in paragraphs[:300] for run in _SYLLABLES.findall(text)]
    return sum(length for length in lengths if length > 8) > max(sum(lengths) / 3, 20)


def with_spaces(texts: list[str]) -> list[str]:
    """A short run that recurs between digits or punctuation is a word too, such as a name."""
    runs = Counter(run for text in texts for run in _SYLLABLES.findall(text) if 2 <= len(run) <= 3)
    own_words = {_WORD_START + run: _OWN_WORD for run, count in runs.items() if count > 1}
    scores = own_words | _piece_scores()
    return [_SYLLABLES.sub(lambda run: _likeliest_words(run[0], scores), text) for text in texts]


def _likeliest_words(run: str, scores: dict[str, float]) -> str:
    """Cut the run into its likeliest known pieces, each of which either starts a word or goes on with one."""
    # For each length of the run's beginning: the best score, its last piece's start, and the space there.
    best = [(0.0, 0, "")]
    for end in range(1, len(run) + 1):
        options = [(best[end - 1][0] + _UNKNOWN_SYLLABLE, end - 1, "")]
        for start in range(max(0, end - _LONGEST_PIECE), end):
            piece, so_far = run[start:end], best[start][0]
            if piece in scores:
                options.append((so_far + scores[piece], start, ""))
            if _WORD_START + piece in scores:
                options.append((so_far + scores[_WORD_START + piece] + _BONUS_FOR_SPACES, start, " "))
        best.append(max(options))
    pieces, end = [], len(run)
    while end:
        _, start, space = best[end]
        pieces.append(space + run[start:end])
        end = start
    return "".join(reversed(pieces)).lstrip()


def _piece_scores() -> dict[str, float]:
    rows = files(__package__).joinpath("korean_pieces.txt").read_text("utf-8").splitlines()
    table = (row.split() for row in rows if not row.startswith("#"))
    return {piece: float(score) for score, *pieces in table for piece in pieces}
