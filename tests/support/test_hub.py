"""The hub's real client, against a server of our own that misbehaves."""

import hashlib
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants

from polysumm import PolysummError
from polysumm.support.hub import DownloadError, download, download_folder

WEIGHTS = b"weights " * 1000
COMMIT = "0" * 40
FILES = ("spiece.model", "model.safetensors")


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self, body=WEIGHTS):
        server, token = self.server, self.headers["Authorization"]
        server.agents.append(self.headers["User-Agent"])
        is_let_in = token == "Bearer valid" or (not token and server.is_public)
        self.send_response(server.status if is_let_in else 401)
        if token and not is_let_in:
            self.send_header("X-Error-Message", server.complaint)
        self.send_header("X-Repo-Commit", COMMIT)
        self.send_header("ETag", hashlib.sha256(WEIGHTS).hexdigest())
        self.send_header("Content-Length", len(body))
        self.end_headers()

    def do_GET(self):
        if "/resolve/" in self.path:
            self.do_HEAD()
            self.wfile.write(self.server.body)
            return
        files = [{"type": "file", "path": name, "size": len(WEIGHTS), "oid": COMMIT} for name in FILES]
        body = json.dumps(files if "/tree/" in self.path else {"id": "some/model", "sha": COMMIT}).encode()
        self.do_HEAD(body)
        self.wfile.write(body)

    def do_CONNECT(self):
        self.send_error(407)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.status, server.body, server.agents = 200, WEIGHTS, []
        server.is_public, server.complaint = True, "Invalid credentials in Authorization header"
        server.address = f"http://127.0.0.1:{server.server_port}"
        template = server.address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", server.address)
        monkeypatch.setattr(constants, "HF_TOKEN_PATH", str(tmp_path / "token"))
        monkeypatch.delenv("HF_TOKEN", raising=False)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(time, "sleep", lambda seconds: None)  # between the client's retries
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def fetch():
    return download("some/model", "model.safetensors", COMMIT)


def test_a_pinned_file_is_fetched_once_and_without_telemetry(hub):
    assert fetch().read_bytes() == WEIGHTS
    assert hub.agents and not any("torch/" in agent for agent in hub.agents)
    hub.status = 500
    assert fetch().read_bytes() == WEIGHTS


@pytest.mark.parametrize("complaint", ["Invalid credentials in Authorization header", "The token is expired"])
@pytest.mark.parametrize("ways", [("file",), ("folder", "folder")])
def test_a_stale_token_does_not_block_a_public_model(hub, monkeypatch, complaint, ways):
    monkeypatch.setenv("HF_TOKEN", "stale")
    hub.complaint = complaint
    for way, name in zip(ways, FILES, strict=False):  # the second finds a part of the folder in the cache
        path = download("some/model", name) if way == "file" else download_folder("some/model", [name]) / name
        assert path.read_bytes() == WEIGHTS


def test_a_private_model_needs_a_valid_token(hub, monkeypatch):
    hub.is_public = False
    monkeypatch.setenv("HF_TOKEN", "stale")
    with pytest.raises(PolysummError, match=r"rejects your token.*hf auth login"):
        fetch()
    monkeypatch.setenv("HF_TOKEN", "valid")
    assert fetch().read_bytes() == WEIGHTS


@pytest.mark.parametrize(
    ("status", "body", "message"),
    [
        (200, WEIGHTS[:100], r"the download failed \(peer closed connection.*run again"),
        (403, b"", r"refused the download \(HTTP 403\); check that your token"),
        (503, b"", r"refused the download \(HTTP 503\); try again later"),
    ],
    ids=["dropped", "refused", "down"],
)
def test_a_failure_is_one_line_and_a_rerun_succeeds(hub, capfd, status, body, message):
    hub.status, hub.body = status, body
    with pytest.raises(DownloadError, match=f"^some/model: .*{message}[^\n]*$"):
        fetch()
    assert "resume" not in capfd.readouterr().err
    hub.status, hub.body = 200, WEIGHTS
    assert fetch().read_bytes() == WEIGHTS


def test_a_proxys_refusal_on_first_use_names_the_model_that_needs_no_download(hub, run, tmp_path):
    env = dict.fromkeys(["HTTPS_PROXY", "https_proxy"], hub.address) | {"NO_PROXY": "", "no_proxy": ""}
    env |= {"HF_ENDPOINT": hub.address.replace("http", "https"), "HF_HOME": tmp_path, "HF_HUB_OFFLINE": 0}
    env |= {"HF_HUB_CACHE": tmp_path / "hub", "POLYSUMM_CACHE": tmp_path / "cache"}
    result = run("polysumm", "summarize", input="It rained.", env=env, status=1)
    *notes, error = result.stderr.splitlines()
    assert len(notes) <= 1
    assert "the proxy refused the download (407" in error
    assert "--model fast" in error
