import pytest

from polysumm.text.speech import fluent


@pytest.mark.parametrize(
    ("language", "said", "written"),
    [
        ("en", "Um , so uh we {vocalsound} sell the the T_V_ , right ?", "So we sell the TV, right?"),
        ("en", "We should, um, close the Leeds office.", "We should close the Leeds office."),
        ("en", "If you if you look , they're quite they're quite big .", "If you look, they're quite big."),
        ("en", "I, I think th that b-but it's {disfmarker} fine, uh.", "I think that but it's fine."),
        ("en", "[laughter] It costs .5 euros (applause)", "It costs .5 euros"),
        ("en", "Okay, so we buy the flip screen.", "So we buy the flip screen."),
        ("de", "Ähm, wir wir treffen uns äh um acht.", "Wir treffen uns um acht."),
        ("fr", "Euh, on on ferme le le bureau ?", "On ferme le bureau ?"),
        ("es", "Eh, cerramos la oficina de de Madrid.", "Cerramos la oficina de Madrid."),
        ("ru", "Мы э-э закрываем офис.", "Мы закрываем офис."),
        ("zh", "嗯，我们我们呃决定关闭这个这个工厂。", "我们决定关闭这个工厂。"),
        ("ja", "えーと、工場をあのー閉鎖します。", "工場を閉鎖します。"),
    ],
)
def test_hesitations_go(language, said, written):
    assert fluent(said, language) == written


@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("en", 'She had had 5 mm of it in the ER, and said "um" twice.'),
        ("en", "In twenty twenty it was fifty fifty, again and again and again."),
        ("en", "We re-read the pre- and post-war plan [the 1950 one] of a T-test (no music)."),
        ("en", "The list for the mm-wave band is in Plan B, by the way."),
        ("en", "Um."),
        ("de", "Er kam um acht, als die, die es wussten, gingen."),
        ("fr", "Nous nous sommes vus, et il a eu tort."),
        ("pt", "Temos um plano."),
        ("id", "Anak anak pergi."),
    ],
)
def test_words_that_mean_something_stay(language, said):
    assert fluent(said, language) == said
