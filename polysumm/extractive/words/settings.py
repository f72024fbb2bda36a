"""What a stored word network says of itself."""

from dataclasses import dataclass, field
from typing import NamedTuple


class FeatureNames(NamedTuple):
    """The network's input columns, in order. A word has those of a term, and then its own."""

    document: list[str]
    term: list[str]
    word: list[str]
    sentence: list[str]


# A stored model names the features that it reads, so add a new name and never change what one means.
# fmt: off
FEATURES = FeatureNames(
    document=[
        "length", "summary_length", "compression", "sentence_length", "source_count", "turn_share",
        "has_title", "has_headings", "has_query", "relevance",
    ],
    term=[
        "is_pair", "count", "sentence_count", "in_one_sentence", "collocation", "in_first_sentence",
        "first_sentence", "first_block", "first_position", "last_position", "part_count", "source_count",
        "source_share", "count_in_first_block", "count_in_conclusion", "in_title", "in_heading", "in_query",
        "relevance", "relevance_around", "relevance_before",
    ],
    word=[
        "rarity", "piece_rank", "piece_count", "letter_count", "is_number", "is_unspaced",
        "capitalized_share", "place_in_sentence", "frequency", "other_forms", "stem_in_title",
        "stem_in_query",
    ],
    sentence=[
        "is_first", "is_second", "inverse_index", "index", "position", "is_in_last_tenth",
        "inverse_block_index", "opens_block", "index_in_block", "block_size", "inverse_index_in_section",
        "is_before_headings", "is_list_item", "is_turn", "is_heading", "relative_centrality",
        "relative_word_recurrence", "relative_new_word_recurrence", "relative_pair_recurrence",
        "relative_new_pair_recurrence", "relative_pairs_in_other_blocks", "relative_words_in_other_blocks",
        "word_recurrence", "pairs_in_other_blocks", "new_word_share", "length", "relative_length",
        "number_share", "punctuation", "title_word_share", "capitalized_share", "is_finished", "is_question",
        "has_quotes", "speaker_in_query", "relevance", "relevance_around_2", "relevance_before_2",
        "relevance_around_8", "relevance_before_8", "relevance_around_32", "relevance_before_32",
    ],
)
# fmt: on


class Weighting(NamedTuple):
    """How the selection weighs a network's scores."""

    # The powers, in a sentence's worth, of its chances of being a key point and of being the oracle's, and
    # of its overlap with a reference.
    chance: float = 0.35
    oracle: float = 0.0
    overlap: float = 0.5
    # The share of their weight that a chosen sentence takes from those beside it.
    crowding: float = 0.2
    # How far key points count in a headline, from 0 to 1.
    in_headlines: float = 0.0
    # The power of a sentence's odds of standing alone, and the odds below which it needs the one before.
    independence: float = 0.05
    dependent: float = 0.125


@dataclass(frozen=True)
class WordSettings:
    # Whose tokenizer and embeddings it reads.
    encoder: str
    encoder_revision: str
    features: dict[str, list[str]] = field(default_factory=FEATURES._asdict)
    weighting: dict[str, float] = field(default_factory=Weighting()._asdict)

    @property
    def feature_names(self) -> FeatureNames:
        return FeatureNames(**self.features)
