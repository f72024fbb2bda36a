"""The protocol and its faults, against a server of our own."""

import pickle
import threading
import time
from email.utils import formatdate

import pytest

from polysumm import PolysummError, Summarizer

TEXT = "The dam above the town held through three days of rain. Engineers had raised it in spring."
KEY = "sk-secret-123"


def error(status, message, headers=()):
    return lambda request: request.answer(status, {"error": {"message": message}}, headers)


def failure(server, text=TEXT):
    with pytest.raises(PolysummError) as raised:
        server.summary(text)
    return str(raised.value)


def test_a_short_document_is_one_request(server):
    assert server.summary(TEXT).text == "The dam held."
    (request,) = server.requests
    assert (request.path, request.body["model"]) == ("/v1/chat/completions", "small")
    assert f"<document>\n{TEXT}\n</document>" in request.prompt
    assert "Authorization" not in request.headers


def test_a_server_that_does_not_stream(server):
    reply = {"choices": [{"message": {"content": [{"type": "text", "text": "It held."}]}}]}
    server.script = [lambda request: request.answer(200, reply)]
    assert server.summary(TEXT).text == "It held."


def test_the_key_is_sent_but_never_shown_or_pickled(server, monkeypatch):
    monkeypatch.setenv("POLYSUMM_API_KEY", f"{KEY}\n")
    pickled = pickle.dumps(server.summarizer())
    assert KEY.encode() not in pickled
    server.script = [f"It held, {KEY}.", error(401, f"Wrong key {KEY[:9]}***"), error(500, f"Bad key {KEY}")]
    assert pickle.loads(pickled).summarize(TEXT) == "It held, [key]."
    assert server.requests[0].headers["Authorization"] == f"Bearer {KEY}"
    assert failure(server).endswith("refuses access (401); check POLYSUMM_API_KEY")
    assert failure(server).endswith("answered 500 (Bad key [key])")


@pytest.mark.parametrize("address", ["http://ann:secret@localhost/v1", "http://localhost/v1?key=secret"])
def test_an_address_with_a_secret_is_refused_and_not_repeated(address):
    with pytest.raises(PolysummError, match="POLYSUMM_API_KEY") as raised:
        Summarizer.load("small", server=address)
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(
    ("model", "address", "message"),
    [
        ("small", "localhost:11434", "such as http://"),
        ("small", "", "such as"),
        (None, "http://localhost", "--model"),
    ],
)
def test_an_incomplete_choice_of_server(model, address, message):
    with pytest.raises(PolysummError, match=message):
        Summarizer.load(model, server=address)


def test_nothing_follows_a_redirect(server, start_server):
    other = start_server()
    server.script = [error(307, "moved", {"Location": f"{other.address}/chat/completions"})]
    assert f"redirects to {other.address}" in failure(server)
    assert not other.requests


def test_nothing_goes_to_a_proxy(server, start_server, monkeypatch):
    proxy = start_server()
    for name in ("http_proxy", "https_proxy", "all_proxy"):
        monkeypatch.setenv(name, proxy.address.removesuffix("/v1"))
    monkeypatch.setenv("no_proxy", "")
    server.summary(TEXT)
    assert (len(server.requests), len(proxy.requests)) == (1, 0)


def test_a_refused_connection(server):
    server.shutdown()
    server.socket.close()
    assert "cannot connect" in failure(server)


def test_an_unknown_model_is_answered_with_the_known_ones(server):
    server.pages["/v1/models"] = {"data": [{"id": "large"}, {"id": "huge"}]}
    server.script = [error(404, "model 'small' not found")]
    assert failure(server).endswith("check --model small, since it has large, huge")


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (lambda request: request.answer(404, "<html>No</html>"), "ends in /v1"),
        (lambda request: request.answer(200, "<html>Welcome</html>"), "no chat completion"),
        (lambda request: (request.begin(), request.add("It held. It")), "broke off"),
        (lambda request: (request.begin(), request.event({"error": "out of memory"})), "(out of memory)"),
        (lambda request: request.write("", "content_filter"), "content filter"),
        (lambda request: request.write("The dam", "length"), "length limit"),
        ("  \n", "empty reply"),
        ("<think>The user wants a summary.", "empty reply"),
        ("the dam " * 500, "loop"),
        (error(400, "the request exceeds the available context size"), "window is too small"),
    ],
)
def test_a_reply_of_no_use(server, lead_selects, step, message):
    server.script = [step]
    assert message in failure(server)


def test_a_busy_server_is_asked_again_when_it_says(server, monkeypatch):
    pauses = []
    monkeypatch.setattr(time, "sleep", pauses.append)
    date = formatdate(time.time() + 60, usegmt=True)
    busy = [error(429, "slow", {"Retry-After": "7"}), error(503, "", {"Retry-After": date}), error(503, "")]
    server.script = [*busy, "It held."]
    assert server.summary(TEXT).text == "It held."
    assert pauses == [7, pytest.approx(50, abs=10), 4]


@pytest.mark.parametrize(
    ("pause", "requests", "message"), [("0", 5, "5 times"), ("3600", 1, "3,600 seconds")]
)
def test_but_not_for_ever(server, pause, requests, message):
    server.script = [error(429, "slow down", {"Retry-After": pause})]
    assert message in failure(server)
    assert len(server.requests) == requests


def test_an_option_that_the_server_refuses_is_left_out(server):
    server.script = [error(400, "Unsupported value: 'temperature'"), "It held."]
    assert server.summary(TEXT).text == "It held."
    assert ["temperature" in request.body for request in server.requests] == [True, False]


def test_reasoning_is_left_out(server):
    def reasoned(request):
        request.begin()
        request.add("Let me see.", "reasoning_content")
        request.add("It held.")
        request.end()

    server.script = [reasoned, "<think>Hm. So. Well.</think>\n\nIt held.", "Hm. So. Well.</think>It held."]
    assert [server.summary(TEXT, sentences=1).text for _ in range(3)] == ["It held."] * 3


@pytest.mark.parametrize(
    ("step", "warning"),
    [
        (lambda request: request.write("It held. It rained. Engineers had", "length"), "length limit"),
        ("It held. " + "It rained. " * 10_000, "loop"),
        ("".join(f"{n}. {'It rained.' if n > 1 else 'It held.'}\n" for n in range(1, 900)), "loop"),
    ],
    ids=["cut", "loop", "numbered loop"],
)
def test_the_good_start_of_a_reply_is_kept_with_a_warning(server, caplog, step, warning):
    server.script = [step]
    assert server.summary(TEXT).text == "It held.\nIt rained."
    assert warning in caplog.text


def test_documents_go_several_at_a_time_and_come_back_in_order(server):
    together = threading.Barrier(3, timeout=30)

    def echo(request):
        text = request.prompt.splitlines()[1]
        together.wait()
        time.sleep(0.05 * text.startswith("Road 0"))
        request.write(text)

    server.script = [echo]
    texts = [f"Road {number} is shut." for number in range(6)]
    assert [each.text for each in server.summarizer(workers=3).summarize_all(texts)] == texts


def test_skip_bad_goes_on_after_a_reply_of_no_use(server, caplog):
    server.script = ["", "It held."]
    summaries = server.summarizer(workers=1).summarize_all([TEXT, TEXT], skip_bad=True)
    assert [each.document.id for each in summaries] == ["2"]
    assert "skipped document 1" in caplog.text


@pytest.mark.usefixtures("lead_selects")
class TestWindow:
    @pytest.mark.parametrize(
        "pages", [{}, {"/v1/models": {"data": [{"id": "small", "max_model_len": 3500}]}}]
    )
    def test_a_text_that_fits_is_read_whole(self, server, long_text, caplog, pages):
        server.pages = pages
        server.summary(long_text, words=30)
        (request,) = server.requests
        assert long_text in request.prompt
        assert not caplog.text

    @pytest.mark.parametrize(
        ("path", "page"),
        [
            ("/v1/models", {"data": [{"id": "other"}, {"id": "small", "max_model_len": 2000}]}),
            ("/v1/models", {"data": [{"id": "any.gguf", "meta": {"n_ctx": 2000}}]}),
            ("/api/ps", {"models": [{"name": "other"}, {"name": "small:latest", "context_length": 2000}]}),
            ("/api/v0/models", {"data": [{"id": "small", "loaded_context_length": 2000}]}),
        ],
    )
    def test_a_stated_window_is_filled_at_the_first_try(self, server, long_text, caplog, path, page):
        server.pages[path] = page
        server.summary(long_text, words=30)
        (request,) = server.requests
        assert 1500 < request.tokens < 1900
        assert "too small for 3,000 words" in caplog.text

    @pytest.mark.parametrize("window", [700, 2048, 2700])
    def test_a_silent_cut_is_found_and_its_reply_is_not_used(self, server, long_text, caplog, window):
        server.window = window
        server.script = [lambda request: request.write("Cut." if request.tokens > window else "Whole.")]
        assert server.summary(long_text, words=30).text == "Whole."
        assert server.requests[-1].tokens > window / 2
        assert "too small" in caplog.text

    @pytest.mark.parametrize(
        "message", ["Over the maximum context length of 1,024 tokens", "Prompt is too long"]
    )
    def test_a_refused_prompt_is_shortened(self, server, long_text, message):
        refuse = error(400, message)
        server.script = [lambda request: refuse(request) if request.tokens > 1024 else request.write("Shut.")]
        assert server.summary(long_text, words=30).text == "Shut."
        assert server.requests[-1].tokens > 512

    def test_reasoning_that_pushes_the_text_out_gets_more_room(self, server, long_text):
        server.pages["/api/ps"] = {"models": [{"name": "small", "context_length": 4096}]}
        server.script = [lambda request: (request.begin(), request.add("Shut."), request.end(written=1200))]
        server.summary(long_text)
        assert [request.tokens + 1200 < 4096 for request in server.requests] == [False, True]

    def test_and_is_reported_if_the_text_is_short_already(self, server, caplog):
        server.pages["/api/ps"] = {"models": [{"name": "small", "context_length": 4096}]}
        server.script = [lambda request: (request.begin(), request.add("Shut."), request.end(written=5000))]
        server.summary(TEXT)
        assert "outgrew its window" in caplog.text

    def test_a_server_that_counts_nothing_is_reported(self, server, long_text, caplog):
        server.window = 0
        server.summary(long_text)
        assert "may have cut" in caplog.text
