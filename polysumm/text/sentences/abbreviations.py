# ruff: noqa: SIM905
"""Which words may be followed by a full stop that does not end the sentence."""

import re
from functools import lru_cache

from polysumm.text.sentences.openers import OPENERS

# A word in lower case counts in any case, and one with a capital only with it or all in capitals.
_BALKAN = "br dipl doc gđa gosp ing mil mlrd mr npr odn sc str sv tj tzv ul"
_NORWEGIAN = "adm avd ca dvs ekskl evt hhv inkl jf kap kl mill mrd pga pr"
_DEVANAGARI = "डॉ प्रो श्री सौ ए बी सी डी ई एफ जी एच आई जे एल एम एन पी आर एस टी यू वी डब्ल्यू वाई"
_ABBREVIATIONS = {
    "en": """Adm Amb approx Assn Asst Atty Ave Blvd Brig Bros Calif Capt cf Cir Cmdr Col Colo Conn Cpl Dept
        Det Dist Drs eg esp Esq Exec fig figs Fla Fr Ft Gen Gov Hon ie incl Insp Lt Maj Messrs Minn Mt
        Pfc pp Pres Pub Pvt Rd Rep Reps Rt Sen Sens Sgt Supt Univ viz Wis""",
    "fr": "apr av bd cf chap env éd fig Me mgr mlle mlles mme mmes pp pr resp ste tél",
    "de": """abb abs allg anh anm aufl az bd bgbl bspw bzgl bzw ca chr dipl einschl evtl exkl fa ff fr Frl geb
        gem gest ggf halbs hl hr hrsg ing inkl insb kap lgbl lt Mag mio mrd rdn rdnr rn sog std str tsd vgl
        ziff zzgl""",
    "es": "aprox av avda cía dña dpto dra ee excma excmo gral ilmo ing lic mons sra sres srta sta ud uds",
    "pt": "av des dra eng exa exma exmo exmos fls inc Min profa Rel sra sras srs",
    "gl": "av dna excma excmo sra",
    "ca": "av dra excm hble sra srs",
    "it": "arch avv cav cfr dott egr geom ing mons On pag rag sen sig sigg spett",
    "nl": "bijv blz ca dhr drs evt excl incl ing ir mevr mr mw resp zgn",
    "ro": "alin bd dl dna ing str",
    "sv": "ang ca dvs exkl inkl jfr kl resp",
    "da": "ang ca dvs ekskl evt fr hhv hr inkl jf kl mia mio pga pr",
    "no": _NORWEGIAN,
    "nb": _NORWEGIAN,
    "nn": _NORWEGIAN,
    "fi": "esim huom ks ml ns os vrt ao em ko",
    "pl": "al doc gen hab inż ks mgr np płk pt św tj tzn tzw ul ust wg woj zob",
    "cs": "bc doc ing judr mgr mudr např odst phdr resp sv tj tzv ul",
    "sk": "bc doc ing judr mgr mudr napr ods phdr resp sv tj tzv ul",
    "hu": "ifj ill kb ld pl ún",
    "el": "αριθ αριθμ βλ δηλ εκατ καθ περ",
    "ru": "акад англ ген гр доц им лат напр нем обл пер пос проф рис св стр ст табл тов ул фр",
    "uk": "акад англ вул грн доц ім напр обл проф рис св ст табл",
    "bg": "акад бул вж ген гр доц инж напр проф св ул",
    "tr": "alb av bkz cad doç gen hz mah no op org sn sok uzm vb vs yrd örn",
    "id": "bpk dra drs hj ir jl kab kec sdr",
    "hi": _DEVANAGARI,
    "mr": _DEVANAGARI,
    "bs": _BALKAN,
    "hr": _BALKAN,
    "sr": _BALKAN,
}
_IN_ANY_LANGUAGE = frozenset("dr Jr Mr Mrs Ms Ph prof Rev Sr st vs".split())
# These are words too, or often end a sentence, so they count only before a number.
_BEFORE_NUMBERS = frozenset(
    """al art arts ca cap ch cl ed eq fed id kap lit max min mom no nos nr nro num núm nº op pag pág para
    paras pg pkt pos pt ref reg sec sect stat stk supp tel ver vol vols παρ σελ см руб долл млн млрд гг др тел
    тыс чл ал jan feb mar apr jun jul aug sep sept oct okt nov dec dez
    etc usw ecc enz osv jne itd itp itn atd apod stb utt тощо κλπ""".split()
)
_COMPANIES = ("Co", "Corp", "Inc", "Ltd")
_NO_VOWEL = re.compile("[bcçćčdđfgğhjklłmnńňpqrřsşśštťvwxzźżžбвгджзклмнпрстфхцчшщ]{2,5}")
# In these, r and l can be a word's only vowel: "vrh", "vlk".
_SYLLABIC_CONSONANTS = ("bs", "cs", "hr", "mk", "sk", "sl", "sr")


@lru_cache(maxsize=50_000)
def is_abbreviation(word: str, language: str, before_number: bool) -> bool:
    """Whether a full stop after `word` may leave the sentence open."""
    if before_number and (word.lower() in _BEFORE_NUMBERS or word.endswith("str")):  # Hauptstr. 5
        return True
    if word in _COMPANIES:  # with no openers to tell, the likelier case is that the name ends the sentence
        return language in OPENERS
    if word == "MM":  # Messieurs
        return language == "fr"
    forms = {word, word.lower(), word.capitalize() if word.isupper() else word}
    return not forms.isdisjoint(_listed(language))


def is_unpronounceable(word: str, language: str) -> bool:
    """A word with no vowel, such as "krş" or "bzgl", is an abbreviation. In English it is rather a "hmm"."""
    if language == "en" or language not in OPENERS:
        return False
    if not _NO_VOWEL.fullmatch(word) or word in _BEFORE_NUMBERS or word in ("km", "mm"):
        return False
    return language not in _SYLLABIC_CONSONANTS or not re.search("[rlрл]", word)


@lru_cache
def _listed(language: str) -> frozenset[str]:
    """A text whose language is not known is most often short, and English."""
    return _IN_ANY_LANGUAGE.union(_ABBREVIATIONS.get("en" if language == "und" else language, "").split())
