import gzip
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from polysumm.errors import PolysummError
from polysumm.readers import ReadOptions, download, read_documents

FETCH = ReadOptions(fetch=True)
HTML = {"Content-Type": "text/html"}
PAGES = {
    "/%D0%BC.md?a=1": (200, {"Content-Type": "text/html; charset=koi8-r"}, "<p>Мост.</p>".encode("koi8-r")),
    "/moved": (302, {"Location": "/a.csv.gz"}, b""),
    "/a.csv.gz": (200, {"Content-Type": "application/octet-stream"}, gzip.compress(b"text\nIt held.")),
    "/excel": (200, {"Content-Type": "application/vnd.ms-excel"}, b"id,text\n1,It held."),
    "/named": (200, {"Content-Disposition": 'attachment; filename="a.csv"'}, b"id,text\n1,It held."),
    "/refresh": (200, HTML, b"<meta http-equiv=Refresh content='0; URL=named'><p>Click here."),
    "/ticker": (200, HTML, b"<meta http-equiv=refresh content='300; url=gone'><p>It held."),
    "/noscript": (200, HTML, b"<noscript><meta http-equiv=refresh content='0;gone'></noscript><p>It held."),
    "/loop": (200, HTML, b"<meta http-equiv=refresh content='0; url=back'>"),
    "/back": (200, HTML, b"<meta http-equiv=refresh content='0; url=loop'>"),
    "/cookie": (302, {"Location": "/cookie", "Set-Cookie": "seen=1"}, b""),
    "/gone": (404, {}, b"Not here."),
    "/huge": (200, {"Content-Length": str(10**9)}, b""),
    "/cut": (200, {"Content-Length": "100"}, b"It held"),
}


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    asked, is_over = [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            if self.path not in PAGES:
                is_over.wait()
                return
            status, headers, body = PAGES["/named" if self.headers["Cookie"] else self.path]
            self.send_response_only(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        server.address, server.asked = f"http://127.0.0.1:{server.server_port}", asked
        yield server
        is_over.set()
        server.shutdown()


def test_the_server_says_what_the_format_and_encoding_are(server):
    addresses = [f"{server.address}/м.md?a=1#top", f"{server.address}/moved"]
    assert [(d.id, d.text) for d in read_documents(addresses, FETCH)] == [
        (addresses[0], "Мост."), (f"{addresses[1]}:1", "It held."),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("gone", "answered 404"),
        ("huge", "limit of 200 MB"),
        ("cut", "dropped"),
        ("silent", "no answer in"),
        ("loop", "keeps redirecting"),
    ],
)
def test_failures_are_named(server, monkeypatch, path, message):
    if path == "silent":
        monkeypatch.setattr(download, "LONGEST_SILENCE", 0.1)
    with pytest.raises(PolysummError, match=f"/{path}: .*{message}"):
        list(read_documents(f"{server.address}/{path}", FETCH))


@pytest.mark.parametrize("path", ["excel", "named", "refresh", "ticker", "noscript", "cookie"])
def test_what_a_browser_would_end_up_with(server, path):
    assert [d.text for d in read_documents(f"{server.address}/{path}", FETCH)] == ["It held."]


def test_a_password_is_neither_sent_nor_printed(server):
    with pytest.raises(PolysummError, match="with a password") as error:
        list(read_documents(server.address.replace("//", "//ann:secret@"), FETCH))
    assert "secret" not in str(error.value)
    assert not server.asked


def test_only_the_command_line_fetches(server, capfd):
    from polysumm.cli import main

    address = f"{server.address}/moved"
    with pytest.raises(PolysummError, match="No such file"):
        list(read_documents(address))
    assert not server.asked
    main(["summarize", address, "--model", "lead"])
    assert capfd.readouterr().out == "It held.\n"
