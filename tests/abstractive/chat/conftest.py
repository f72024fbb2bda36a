import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from polysumm import Summarizer, models
from polysumm.request import Runtime


class Server(ThreadingHTTPServer):
    """An OpenAI-compatible server on loopback, for which a word is a token.

    Each request takes the next of `script`, and the last one again and again. That is a reply's text, or a
    function that is given the request and answers it.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Request)
        self.address = f"http://127.0.0.1:{self.server_port}/v1"
        self.script = ["The dam held."]
        # What it answers to GET, by path.
        self.pages = {}
        # The most tokens that it reads. It drops the others without a word.
        self.window = 10**9
        # All but those that only count tokens.
        self.requests = []

    def summarizer(self, **options):
        return Summarizer.load("small", server=self.address, **options)

    def summary(self, text, **options):
        documents = text if isinstance(text, list) else [text]
        return next(self.summarizer().summarize_all(documents, **options))

    @property
    def command(self):
        return "polysumm", "summarize", "--server", self.address, "--model", "small"

    def handle_error(self, request, address):
        """A client may hang up."""


class Request(BaseHTTPRequestHandler):
    def do_GET(self):
        page = self.server.pages.get(self.path)
        self.answer(200 if page else 404, page or "no such page")

    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.prompt = self.body["messages"][-1]["content"]
        self.tokens = sum(len(message["content"].split()) for message in self.body["messages"])
        if self.body.get("max_tokens") == 1:
            self.write("A", "length")
            return
        self.server.requests.append(self)
        script = self.server.script
        step = script.pop(0) if len(script) > 1 else script[0]
        self.write(step) if isinstance(step, str) else step(self)

    def answer(self, status, content, headers=()):
        self.send_response(status)
        for name, value in dict(headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write((content if isinstance(content, str) else json.dumps(content)).encode())

    def write(self, text, finish_reason="stop"):
        self.begin()
        self.add(text)
        self.end(finish_reason)

    def begin(self):
        self.answer(200, "", {"Content-Type": "text/event-stream"})

    def add(self, text, field="content"):
        for start in range(0, len(text), 4):
            self.event({"choices": [{"delta": {field: text[start : start + 4]}}]})

    def end(self, finish_reason="stop", written=5):
        self.event({"choices": [{"delta": {}, "finish_reason": finish_reason}]})
        usage = {"prompt_tokens": min(self.tokens, self.server.window), "completion_tokens": written}
        self.event({"choices": [], "usage": usage})
        self.wfile.write(b"data: [DONE]\n\n")

    def event(self, content):
        self.wfile.write(f"data: {json.dumps(content)}\n\n".encode())

    def wait_for_hang_up(self):
        with suppress(OSError):
            self.rfile.read(1)

    def log_message(self, *_):
        pass


@pytest.fixture
def start_server(monkeypatch):
    monkeypatch.delenv("POLYSUMM_API_KEY", raising=False)
    servers = []

    def start():
        servers.append(Server())
        threading.Thread(target=servers[-1].serve_forever, args=[0.01], daemon=True).start()
        return servers[-1]

    yield start
    for each in servers:
        each.shutdown()
        each.socket.close()


@pytest.fixture
def server(start_server):
    return start_server()


@pytest.fixture
def lead_selects(monkeypatch):
    """The first sentences count as the best, so a test knows what is chosen."""
    monkeypatch.setattr(models, "_open_extractor", lambda runtime: models.open_model("lead", Runtime()))


@pytest.fixture(scope="session")
def long_text():
    """Of 3,000 words."""
    return " ".join(f"Road {number} to the north was shut for a day." for number in range(300))


@pytest.fixture(scope="session")
def smol_folder():
    from polysumm.abstractive.chat.published import chat_folder

    return chat_folder("HuggingFaceTB/SmolLM2-135M-Instruct")
