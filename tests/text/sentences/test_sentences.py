# ruff: noqa: E501
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import text as ntrex
from polysumm.readers.objects import documents_from
from polysumm.text.marks import BLANKS
from polysumm.text.sentences import LONGEST_SENTENCE, sentence_texts, sentences_of, split_sentences, unwrap

# A bar stands where a sentence ends.
CASES = [
    ("en", "Dr. Smith met Mrs. Jones at 5 p.m. on Friday.| They left."),
    ("en", "J. K. Rowling and George W. Bush paid $3.50 each.| It rained."),
    ("en", "The U.S. Army is based in the U.S.| The navy is too."),
    ("en", "See Fig. 2 and No. 7, e.g. the first.| He said no.| Peter agreed with me.| Anna did not."),
    ("en", "It runs on Node.js, ASP.NET and .NET, says CNN.com.| See https://x.org/A.Html?Q=1 or a.B@x.org."),
    ("en", "Call fmt.Println(x) on a pandas.DataFrame or torch.Tensor.| A torch.Tensor is an array."),
    ("en", '"We lost.| We will be back.| Count on it," he said.| "Really?" she asked.'),
    ("en", 'He said "never.| The quote is not closed.| It goes on.'),
    ("en", "Wait... what?| Yes!| It is (see p. 4. Or not) true.[1]| iPhones sell."),
    ("en", "It was 30°C.| Smith took vitamin C.| The day was Smith's.| Jones agreed."),
    ("en", "the whole text is in lower case.| it still has sentences.| dr. smith wrote them."),
    ("en", "Police arrived late .| officers left ."),
    ("en", "The tokens </s> and [SEP] stay.| So do <b>tags</b>."),
    ("fr", "M. Dupont et MM. Martin et Petit ont vu M. Le Pen.| Il pleuvait."),
    ("fr", "Il vit à Paris.|Dans un entretien, il nie.|Macron se tait.|M. Roy aussi.|À suivre."),
    ("fr", 'Il a dit : "Je pars."|Le maire se tait.|"Tant pis", dit-elle.|"Bien."|"Merci."'),
    ("fr", "Il a dit : « Je pars.| Adieu ! »| Elle a ri.| « Pourquoi ? » demanda-t-il."),
    ("fr", "Le moteur a cédé.|Renault mis en cause|Le véhicule vendu sur LinkedIn datait de 2005."),
    ("de", "Am 3. Mai kam z. B. Prof. Dr. Weiß zum 1. FC Köln.| Er wurde 2.| Das Spiel endete 3:1.| Bayern jubelte."),
    ("de", "„Wir gehen.| Es reicht.“| Sie ging 2019.| Niemand folgte.| »Gut«, sagte er."),
    ("es", "El Sr. García viajó a EE. UU. el lunes.| ¿Por qué?| ¡Nadie lo sabe!| Está bien.| Juan calla."),
    ("ru", "А. С. Пушкин жил в г. Москве, т. е. в столице.| Он писал в 1830 г.| Это известно."),
    ("ru", "Яндекс.Такси работает в МГУ им. Ломоносова.| «Хорошо», — сказал он."),
    ("tr", "21. yüzyılda 2. Dünya Savaşı unutuldu.| Doç. Dr. Ak böyle dedi."),
    ("tr", "Bu sonuç için krş. Ek B ve sonrası.| Sonuçlar için bkz. Tablo 4.| Kent hızla büyüdü."),
    ("en", "The bus stops at Mt. Pleasant and Ft. Myers.| It is free.| See Pub. L. 92-318, 86 Stat. 235."),
    ("ko", "기구는 2020. 3. 11. 대유행을 선언했다.| 각국은 국경을 닫았다.|\n가. 파기 방법은 같다."),
    ("pt", "Ver o RE 575, Rel. Min. Roy, de 2010.| Nada mudou."),
    ("de", "B. Da gilt Kap. 6 Rdn. 21 des Buchs.| Das ist Kunst und Art.| Peter weiß es."),
    ("hy", "Կամուրջը փակ է:| Աշխատանքները կսկսվեն 10:30-ին:"),
    ("de", "Dr. med. Beispiel spricht vom 2.–4. Mai.| Das Paket wiegt 5 kg.| Anna trägt es."),
    ("es", "La factura N°. 4512 sigue sin pagar."),
    ("es", "• 1. Lava bien la fruta|\n• 2. Corta el pan"),
    ("en", "1.) Wash the fruit| 2.) Cut the bread"),
    ("en", "1. Set the dial to 2.| Press start."),
    ("en", 'The report asks "who will pay?" (Harbour Board 12).| Figure 1. The roof is old ... 200 years old.'),
    ("en", "The diet lacks vitamin D.| Doctors met at 5 p.m.| Nurses came at 6 p.m. Monday.¹| Nobody left."),
    ("en", "Bring the\nblue folder tomorrow."),
    ("en", "Shares fell.|The firm SentinelOne said little."),
    ("pl", "Kupił chleb, masło itd.| Potem wrócił do domu."),
    ("sv", "Vi köpte bröd, smör osv.| Lena betalade."),
    ("da", "Firmaet hedder Nord & Co.| Det åbnede i maj."),
    ("fr", "La lettre est adressée à LL.AA.SS. les princes."),
    ("es", "Las FF.AA. y los RR.HH. pagan la factura Nº. 4512 a la Cía. Naviera."),
    ("de", "Das gilt gem. Ziff. 3 lt. Vertrag für die Fa. Roy in der Hauptstr. 5 in Köln."),
    ("de", "Es reichte für Platz 3.| Trainer Roy kommt am Montag 4. Mai zu Kölns 2. Spiel."),
    ("pl", "Wyniki pokazuje wykres 4.| Miasto gra w 1. Lidze."),
    ("tr", "Ayrıntılar için bkz. s. 34.| Kent büyüdü."),
    ("ru", "Купил хлеб, масло и т. д.| Вечером вернулся."),
    ("vi", "Anh ấy mua bánh, bơ v.v.| Sau đó anh về nhà."),
    ("en", "She got an A.| So did I.| Teachers met in Block C.| Plans by I. M. Pei won."),
    ("en", 'He said "we [...] Europe must act" today.| It cost ... $200.| "Who pays?" [Board 12].'),
    ("en", "(1). Wash it.|\n(2). Cut it."),
    ("de", "Bring die\nMappe morgen mit."),
    ("pt", "Ele sabe quem é.| Maria não sabe."),
    ("hr", "Zakon je donesen 2019. godine, tzv. Lex Agrokor.| Ušli su u NATO-u.| Ivan je vidio ga.| Marko nije."),
    ("zh", "他说：“我们输了。|我们会回来的。”|增长了3.5%！|真的吗？|“是的。”林委说。"),
    ("ja", "今日は晴れです。|「行こう。」と彼は言った。|本当？"),
    ("hi", "डॉ. शर्मा दिल्ली गए।| वे कल लौटेंगे।"),
    ("ar", "هل وصل الوفد؟| نعم، وصل أمس."),
    ("el", "Πού είσαι;| Είμαι εδώ."),
    ("th", "สภาเมืองลงมติเมื่อวันอังคารให้สร้างสะพานเก่าขึ้นใหม่แล้ว| เขากล่าวว่า งานจะเริ่มในเดือนหน้า และจะใช้เวลาสองปี"),
    ("en", "Results|\nWe found three things:|\n- apples are red|\n- pears are green|\n1. First step|\n2. Go on.| Stop."),
    ("en", "# A heading in a file that is long enough|\nand text below it."),
    ("en", "Dear John,|\nThanks for writing."),
    ("en", "One headline about the city council and its vote|\nAnother headline about the weather|\nA third"),
    ("ru", "Кирк Дуглас в 1963 году|\nКирк Дуглас скончался в своём доме в среду, 5 февраля 2020 года."),
    ("zh", "一、程序报道|\n大会举行第三次全体会议。|\n新华社"),
]  # fmt: skip
PROSE = {
    "en": "The council met Mr. Anderson of the U.S. Navy on Tuesday - a well-known critic of the New York Port "
    "Authority - and voted 7 to 2. Work on the Harbour Bridge starts in 2031. It will cost $4.5 million, the "
    'mayor said. "We have waited too long," she told the Evening Post. Not everyone in Lower Town agrees.',
    "de": "Der Stadtrat hat am 3. Mai den Neubau der Alten Brücke beschlossen. Die Kosten trägt laut Prof. Weiß "
    "das Land Hessen. Im Herbst beginnen die Arbeiten am Ufer, und im Frühjahr 2031 soll der Verkehr wieder "
    "rollen. Die Anwohner bleiben skeptisch, weil die Stadt schon zweimal Termine verschoben hat.",
    "zh": "市议会周二投票决定重建这座已有百年历史的旧桥。工程将于明年春天开始，预计两年完工。市长说：“我们已经等得太久了。”"
    * 4,
    "hi": "नगर परिषद ने मंगलवार को पुराने पुल को फिर से बनाने का फैसला किया। काम अगले साल वसंत में शुरू होगा। " * 4,
}


def texts(text, language):
    return [unwrap(sentence.text) for sentence in split_sentences(text, language)]


@pytest.mark.parametrize(("language", "marked"), CASES)
def test_sentence_ends(language, marked):
    assert texts(marked.replace("|", ""), language) == [unwrap(part.strip()) for part in marked.split("|")]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \n  "])
@pytest.mark.parametrize("language", PROSE)
def test_wrapping_changes_nothing(language, line_end):
    expected = ["Heading", *texts(PROSE[language], language)]
    for width in range(30, 101):
        lines = ["Heading", *textwrap.wrap(PROSE[language], width)]
        assert texts(line_end.join(lines), language) == expected, width


def test_wrapped_list_items_stay_apart():
    items = [f"- {word} is an item that is long enough to be wrapped once" for word in ("This", "That", "It")]
    text = "\n".join(textwrap.fill(item, 30, subsequent_indent="  ") for item in items)
    assert texts(text, "en") == items


def assert_nothing_is_lost(text, sentences):
    assert all(text[start:end] == piece == piece.strip() != "" for start, end, piece in sentences)
    edges = [0, *(offset for sentence in sentences for offset in sentence[:2]), len(text)]
    assert edges == sorted(edges)
    between = "".join(text[end:start] for end, start in zip(edges[::2], edges[1::2], strict=True))
    assert not between.replace("\u200b", "").replace("\ufeff", "").strip()
    assert all(0 < len(unwrap(sentence.text)) <= LONGEST_SENTENCE for sentence in sentences)
    assert all(len(unwrap(sentence.text).splitlines()) == 1 for sentence in sentences)


PIECES = [*".!?…。！।;,\"'«»“”()-#*\n\r\t\xa0\u200b\u2028\x1c😀", " ", " ", ". ", "\n\n", "The", "Le", "M", "Dr", "3",
          "word", "well-\n", "a long line of prose that goes on\n", "中文", "ไทย", "[1]", "U.S."]  # fmt: skip


@settings(max_examples=600)
@given(
    st.lists(st.sampled_from(PIECES), max_size=60).map("".join) | st.text(),
    st.sampled_from(["en", "fr", "de", "zh", "th", "el", "und"]),
)
def test_offsets_are_exact_and_no_text_is_lost(text, language):
    sentences = split_sentences(text, language)
    assert_nothing_is_lost(text, sentences)
    trimmed = (piece.strip(BLANKS) for piece in sentence_texts(text, language))
    assert list(filter(None, trimmed)) == [sentence.text for sentence in sentences]


@pytest.mark.parametrize("unit", ["x", "中", ".", "a.", '"Go ', "(", "word, ", " ", "»", "word word word\n"])
def test_a_megabyte_without_sentences_is_cut_up(unit):
    text = "A" + unit * (1_000_000 // len(unit) // (10 if unit == "a." else 1)) + "z"
    assert_nothing_is_lost(text, split_sentences(text, "en"))


def test_given_sentences_are_respected():
    document = next(documents_from([["One. Still one", " ", "Two\nlines"]]))
    assert sentences_of(document, "en") == [(0, 14, "One. Still one"), (15, 24, "Two lines")]
    assert document.text == "One. Still one\nTwo lines"


@pytest.mark.parametrize("language", ntrex.LANGUAGES)
def test_agreement_with_ntrex(corpora, language):
    f1 = ntrex.boundary_f1(ntrex.our_ends, ntrex.documents(corpora, language), language)
    assert f1 > (40 if language == "th" else 90)
