"""What sets two sentences apart that share most of their words: a denial, or another number."""

from typing import NamedTuple

import regex

# Only ever compared between sentences that are alike, so a word that is harmless in another language does
# no harm here.
_NEGATIONS = r"""not no never none nor neither nobody nothing cannot without nicht kein\w* nie niemals ohne
    ne pas jamais aucun\w* sans nunca jamás ningún ninguna sin não nenhum\w* sem non mai senza niet geen nooit
    inte ikke ej ei nem nu değil yok hiç tidak bukan không не нет ни ні никогда без δεν όχι
    لا لم لن ليس לא אין नहीं 안 못"""
_NEGATION = regex.compile(
    rf"(?i)\b(?:{'|'.join(_NEGATIONS.split())})\b|n['’]t\b|\bn['’]|[不没沒未無无않없]|ない|ません|なかっ|ไม่"
)
_NUMBER = regex.compile(r"[-−]?\d+(?:[.,]\d+)*")


class Claim(NamedTuple):
    is_negated: bool
    numbers: frozenset[str]

    def differs_from(self, other: "Claim") -> bool:
        """A figure that only one of them gives is no difference."""
        has_other_numbers = bool(self.numbers - other.numbers and other.numbers - self.numbers)
        return self.is_negated != other.is_negated or has_other_numbers


def claim_of(sentence: str) -> Claim:
    numbers = frozenset(regex.sub("[.,]", "", number) for number in _NUMBER.findall(sentence))
    return Claim(_NEGATION.search(sentence) is not None, numbers)
