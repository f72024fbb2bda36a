# ruff: noqa: SIM905
"""The few words that decide whether a full stop ends a sentence."""

from functools import lru_cache

import sentencex

# Languages that write an ordinal as a number and a full stop.
DOTTED_ORDINALS = frozenset("bs cs da de et eu fi fo hr hu is lb lv nb nn no pl sk sl sr tr".split())
# Languages that close a quotation „so“ or »so«.
REVERSED_QUOTES = frozenset("bs cs da de et hr hu is lb lt pl sk sl sr".split())

_BALKAN_OPENERS = """A Ako Ali Bila Bilo Bio Dok I Iako Iz Kad Kada Kako Međutim Na Naime Nakon No O Od On Ona
    Oni Osim Ova Ovaj Ovo Prema Prije S Sada Ta Taj Tada Tako To U Uz Za Zatim"""
# Words that are capitalized only where a sentence starts.
_OPENERS = {
    "en": """A According After All Also Although An And As At Because Before Both But By Despite During For
        From He Her Here His How However I If In It Its Last Many Meanwhile More Most My No Now On Once One
        Our She Since So Some That The Their Then There These They This Those To Two We What When Where
        While Who Why With Yet You Your""",
    "fr": """A À Ainsi Alors Après Au Aujourd Aucun Aussi Autre Avant Avec C Car Ce Cela Celle Celui
        Cependant Certains Ces Cet Cette Comme Comment Contacté D Dans De Depuis Des Deux Dès Du Elle Elles
        En Enfin Et Face Il Ils Interrogé J Je L La Le Les Leur Lors Lui Mais Malgré Même Nous On Or Par
        Parmi Pas Pendant Plus Plusieurs Pour Pourquoi Pourtant Puis Qu Quand Que Quelques Qui S Sa Sans
        Selon Ses Si Son Sur Tous Tout Toutefois Un Une Vous""",
    "de": """Aber Allerdings Als Am Auch Auf Aus Außerdem Bei Beim Bereits Bis Da Dabei Daher Damit Danach
        Dann Das Dazu Dem Den Denn Der Deshalb Die Dies Diese Dieser Dieses Doch Dort Durch Ein Eine Er Es
        Für Hier Ich Ihr Im In Laut Man Mit Nach Nun Sein Seine Seit Sie So Trotz Um Und Unter Von Vor Was
        Wenn Wie Wir Während Zu Zudem Zum Zur""",
    "es": """A Además Al Ante Así Aunque Como Con Cuando De Desde Después Durante El Ella Ellos En Entre Es
        Esa Ese Eso Esta Estas Este Esto Estos La Las Lo Los No Para Pero Por Se Según Si Sin Su Sus También
        Tras Un Una Y Ya Él""",
    "it": """A Anche Con Dopo E Gli I Il In L La Le Lo Ma Nel Nella Non Per Questa Questo Secondo Si Un Una
        È""",
    "nl": "Als Daarna Dat De Deze Die Dit Een En Er Het Hij Ik In Maar Na Ook Op Volgens We Ze Zij",
    "pt": """A Além As Com De Depois E Ela Ele Em Essa Esse Esta Este Isso Mas Na No Não O Os Para Segundo
        Um Uma""",
    "ru": """А В Во Все Для До Его Если Еще Ещё Её За И Из К Как Когда Кроме Мы На Но Об Однако Он Она Они
        По После При Ранее С Сейчас Согласно Так Также Там Тогда У Эта Эти Это Этот Я""",
    "tr": "Ama Ancak Ardından Ayrıca Ben Biz Bu Buna Bunu Bunun Daha Fakat O Sonra Yani Çünkü Şimdi Şu",
    "bs": _BALKAN_OPENERS,
    "hr": _BALKAN_OPENERS,
    "sr": _BALKAN_OPENERS,
}
OPENERS = {language: frozenset(words.split()) for language, words in _OPENERS.items()}

_BALKAN_ABBREVIATIONS = "br dipl doc dr gđa gosp ing mil mlrd mr npr odn prof sc str sv tj tzv ul"
# What sentencex's lists lack.
_ABBREVIATIONS = {
    "en": "approx cf fig figs pp vol",
    "fr": "apr bd cf chap env fig mgr mlle mme pp pr ste tél",
    "de": "abb abs bspw evtl ggf hl inkl sog str vgl",
    "es": "art av avda ee gral ing lic núm pág sr sra sres srta sta ud uds",
    "ru": "акад англ гр им млн млрд нем обл проф рис св стр ст табл тов фр",
    "tr": "alb av bkz cad doç gen hz mah no op org sn sok uzm vb vs yrd örn",
    "hi": "डॉ प्रो श्री",
    "bs": _BALKAN_ABBREVIATIONS,
    "hr": _BALKAN_ABBREVIATIONS,
    "sr": _BALKAN_ABBREVIATIONS,
}
_ABBREVIATIONS_ANYWHERE = "Dr Jr Mr Mrs Ms Prof Sr St vs".split()
# Abbreviations that are words too, or that often end a sentence: these count only before a number.
_BEFORE_NUMBERS = frozenset(
    """al arc art auto bien con contra de etc id ill is km man mar mass may me mich min miss mm no ok ore pa
    post sat sec sun un usw vol wash wed yum им см руб долл млн млрд гг др""".split()
)


@lru_cache(maxsize=50_000)
def is_abbreviation(word: str, language: str, before_number: bool) -> bool:
    """Whether a full stop after `word` may leave the sentence open."""
    if word.lower() in _BEFORE_NUMBERS and word != "MM":  # Messieurs
        return before_number or word == "им"
    if word in _ABBREVIATIONS_ANYWHERE or word.lower() in _ABBREVIATIONS.get(language, "").split():
        return True
    # A language without a list of its own is given the English one, where "ga" and "la" are states.
    if language != "en" and word.islower() and _is_listed(word, "en") and not before_number:
        return word in ("dr", "prof", "st")
    return _is_listed(word, language)


def _is_listed(word: str, language: str) -> bool:
    """sentencex keeps abbreviations for some thirty languages, but shows them only by how it splits."""
    return len(sentencex.segment(language, f"Xxxx xxxx {word}. Xxxx xxxx.")) == 1
