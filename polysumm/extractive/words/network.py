"""The word network: which of a text's terms its summary has, and which of its sentences.

Words are pooled into sentences, sentences into blocks and the document, and each term then hears from the
sentences that have it. So the whole document is weighed at once, in time linear in its length.

Two linear heads learn from marked sentences: which are key points, and which stand alone. Such labels are
few, so the heads' gradients do not reach the rest, which would learn those labels by heart.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import layer_norm, relu

from polysumm.extractive.words.inputs import OPENING_WORDS, STATE_WIDTH
from polysumm.extractive.words.settings import FeatureNames

_MEANING_WIDTH = 13
# A piece's vector has its meaning, a column for each of a sentence's first words, and one for key points.
_OPENING_COLUMNS = slice(_MEANING_WIDTH, _MEANING_WIDTH + OPENING_WORDS)
PIECE_WIDTH = _MEANING_WIDTH + OPENING_WORDS + 1
_WORD_WIDTH = 24
_TERM_WIDTH = 48
_MESSAGES = 4


def _two_layers(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs))


def _zeroed(layer: nn.Module) -> nn.Module:
    """A head adds nothing until there are labels for it."""
    for weight in layer.parameters():
        nn.init.zeros_(weight)
    return layer


def _sums(values: Tensor, groups: Tensor, like: Tensor) -> Tensor:
    """(len(like), width): `values`, (items, width), summed by their `groups`, (items,)."""
    return values.new_zeros(like.shape[0], values.shape[1]).index_add(0, groups, values)


def _means(values: Tensor, groups: Tensor, like: Tensor) -> Tensor:
    return _sums(values, groups, like) / _sums(torch.ones_like(values[:, :1]), groups, like).clamp(min=1)


class PieceReader(nn.Module):
    """The little that the word network keeps of a piece's embedding. An export stores it for every piece."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.meaning = nn.Linear(width, _MEANING_WIDTH)
        nn.init.normal_(self.meaning.weight, std=0.02)
        self.opening = _two_layers(width, 32, OPENING_WORDS)
        _zeroed(self.opening[-1])
        self.key = _zeroed(nn.Linear(width, 1, bias=False))

    def forward(self, embedded: Tensor) -> Tensor:
        """(pieces, PIECE_WIDTH), from (pieces, width)."""
        embedded = layer_norm(embedded, embedded.shape[-1:])
        return torch.cat([self.meaning(embedded), self.opening(embedded), self.key(embedded)], 1)


class WordNetwork(nn.Module):
    def __init__(self, names: FeatureNames, dropout: float) -> None:
        super().__init__()
        opening = (OPENING_WORDS + 2) * _MEANING_WIDTH  # with the heading's two words
        self.dropout = nn.Dropout(dropout)
        self.word = _two_layers(len(names.term) + len(names.word) + _MEANING_WIDTH, 48, _WORD_WIDTH)
        self.sentence = nn.Linear(
            len(names.sentence) + _WORD_WIDTH + opening + len(names.document), STATE_WIDTH
        )
        self.contexts = nn.ModuleList(
            _two_layers(5 * STATE_WIDTH, STATE_WIDTH, STATE_WIDTH) for _ in range(2)
        )
        self.norm = nn.LayerNorm(STATE_WIDTH)
        self.messages = nn.Linear(STATE_WIDTH, _MESSAGES)
        self.term = nn.Linear(len(names.term) + _MESSAGES, _TERM_WIDTH)
        self.first_part = nn.Linear(_WORD_WIDTH, _TERM_WIDTH, bias=False)
        self.second_part = nn.Linear(_WORD_WIDTH, _TERM_WIDTH, bias=False)
        self.document = _two_layers(len(names.document) + STATE_WIDTH, 32, _TERM_WIDTH)
        self.term_output = _two_layers(_TERM_WIDTH, 24, 2)
        self.heads = _zeroed(nn.Linear(len(names.sentence) + STATE_WIDTH, 2))

    def forward(
        self,
        document: Tensor,
        words: Tensor,
        word_pieces: Tensor,
        terms: Tensor,
        term_parts: Tensor,
        term_document: Tensor,
        sentences: Tensor,
        sentence_pieces: Tensor,
        heading_pieces: Tensor,
        sentence_links: Tensor,
        sentence_document: Tensor,
        token_word: Tensor,
        token_sentence: Tensor,
        entry_term: Tensor,
        entry_sentence: Tensor,
    ) -> tuple[Tensor, ...]:
        """The tensors of `WordScores`, from those of `WordInput`.

        Pieces come as vectors, with a last axis of PIECE_WIDTH, so that the run time can keep their table.
        """
        word = self.word(torch.cat([words, word_pieces[:, :_MEANING_WIDTH]], 1))
        pooled = _means(word.index_select(0, token_word), token_sentence, sentences)
        opening = torch.cat([sentence_pieces, heading_pieces], 1)[..., :_MEANING_WIDTH].flatten(1)
        own_document = document.index_select(0, sentence_document)
        state = self.sentence(torch.cat([sentences, pooled, self.dropout(opening), own_document], 1))

        before, after, block = sentence_links.unbind(1)
        for context in self.contexts:
            seen = self.dropout(relu(state))
            around = [
                seen.index_select(0, before),
                seen.index_select(0, after),
                _means(seen, block, sentences).index_select(0, block),
                _means(seen, sentence_document, document).index_select(0, sentence_document),
            ]
            state = state + context(torch.cat([seen, *around], 1))
        state = self.norm(state)

        messages = self.messages(state)
        heard = _sums(messages.sigmoid().index_select(0, entry_sentence), entry_term, terms)
        whole = self.document(torch.cat([document, _means(state, sentence_document, document)], 1))
        first, second = term_parts.unbind(1)
        term = (
            self.term(torch.cat([terms, (heard + 0.01).log()], 1))
            + self.first_part(word).index_select(0, first)
            + self.second_part(word).index_select(0, second)
            + whole.index_select(0, term_document)
        )
        # The first message is y-hat itself, so a term hears how likely its sentences are to be chosen.
        y_hat = messages[:, 0]

        key, independence = self.heads(torch.cat([sentences, state.detach()], 1)).unbind(1)
        by_words = _means(word_pieces[:, -1:].index_select(0, token_word), token_sentence, sentences)
        # What a document's sentences share is mostly its language and its topic.
        shared = _means(by_words, sentence_document, document).index_select(0, sentence_document)
        key = y_hat.detach() + key + (by_words - shared)[:, 0]
        own_columns = sentence_pieces[..., _OPENING_COLUMNS] * torch.eye(OPENING_WORDS).to(state)
        return self.term_output(relu(term)), y_hat, independence + own_columns.sum((1, 2)), state, key
