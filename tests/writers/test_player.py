import wave

import pytest

NAME = 'talk #1 <"é">'
CUES = """WEBVTT\n\n00:05.000 --> 00:08.000\nThe dam held all night.\n
01:10.500 --> 01:15.000\nThe town slept well."""


@pytest.fixture
def page(browser, run, save, tmp_path):
    run("polysumm", "summarize", save(f"{NAME}.vtt", CUES), "--model", "lead", "-o", tmp_path / "page.html")
    assert tmp_path.name not in (tmp_path / "page.html").read_text("utf-8")
    page = browser.new_page()
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "page.html").as_uri())
    assert len(requests) == 1
    yield page
    page.close()


def test_a_time_plays_the_recording_once_it_lies_beside_the_page(page, tmp_path):
    page.locator("aside time").last.click()
    page.get_by_text("No recording of").wait_for()
    with wave.open(str(tmp_path / f"{NAME}.wav"), "wb") as recording:
        recording.setparams((1, 1, 8000, 0, "NONE", ""))
        recording.writeframes(bytes(120 * 8000))
    for time, start in (page.locator("aside time").last, 70.5), (page.locator(".text time").first, 5):
        time.press("Enter")
        now = "document.querySelector('audio').currentTime"
        page.wait_for_function(f"() => {start} < {now} && {now} < {start + 4}", timeout=4000)
