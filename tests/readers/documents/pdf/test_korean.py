from polysumm.readers.documents.pdf.korean import lacks_spaces, with_spaces

TEXT = "정부는 오늘 새로운 계획을 발표했다. 많은 사람들이 이러한 결정을 환영했다. 공사는 내년 3월에 시작된다."


def test_only_text_without_spaces_is_found_lacking():
    assert not lacks_spaces([TEXT] * 3)
    assert lacks_spaces([TEXT.replace(" ", "")] * 3)


def test_spaces_are_restored():
    assert with_spaces(["정부는오늘새로운계획을발표했다. OK"]) == ["정부는 오늘 새로운 계획을 발표했다. OK"]
