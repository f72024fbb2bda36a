"""What sets two sentences apart that share most of their words: a denial, or another number."""

from typing import NamedTuple

import regex

# Only ever compared between sentences that are alike, so a word that is harmless in another language does
# no harm here.
_NEGATIONS = r"""not no never none nor neither nobody nothing cannot without nicht kein\w* nie niemals ohne
    niemand nichts nadie ninguém nessun\w* никто ничего
    ne pas jamais aucun\w* sans nunca jamás ningún ninguna sin não nenhum\w* sem non mai senza niet geen nooit
    inte ikke ej ei nem nu değil yok hiç tidak bukan không не нет ни ні никогда без δεν όχι
    لا لم لن ليس לא אין नहीं 안 못"""
_NEGATION = regex.compile(
    rf"(?i)\b(?:{'|'.join(_NEGATIONS.split())})\b|n['’]t\b|\bn['’]|[不没沒未無无않없]|ない|ません|なかっ|ไม่"
)
# From two to ten, above which figures are usual. The words for one are articles too.
_COUNTING = """two three four five six seven eight nine ten
    zwei drei vier fünf sechs sieben acht neun zehn
    deux trois quatre cinq six sept huit neuf dix
    dos tres cuatro cinco seis siete ocho nueve diez
    dois três quatro cinco seis sete oito nove dez
    due tre quattro cinque sei sette otto nove dieci
    twee drie vier vijf zes zeven acht negen tien
    два три четыре пять шесть семь восемь девять десять
    двое трое четверо пятеро шестеро семеро восьмеро девятеро десятеро
    两 三 四 五 六 七 八 九 十"""
_FIGURES = {word: str(value) for line in _COUNTING.splitlines() for value, word in enumerate(line.split(), 2)}
_NUMBER_OR_WORD = regex.compile(r"([-−]?\d+(?:[.,]\d+)*)|(\p{Han}|[\p{Latin}\p{Cyrillic}]+)")


class Claim(NamedTuple):
    is_negated: bool
    numbers: frozenset[str]

    def differs_from(self, other: "Claim") -> bool:
        """A figure that only one of them gives is no difference."""
        has_other_numbers = bool(self.numbers - other.numbers and other.numbers - self.numbers)
        return self.is_negated != other.is_negated or has_other_numbers


def claim_of(sentence: str) -> Claim:
    found = _NUMBER_OR_WORD.findall(sentence.lower())
    numbers = {regex.sub("[.,]", "", number) for number, _ in found if number}
    spelled = {_FIGURES[word] for _, word in found if word in _FIGURES}
    return Claim(is_denial(sentence), frozenset(numbers | spelled))


def is_denial(sentence: str) -> bool:
    return _NEGATION.search(sentence) is not None
