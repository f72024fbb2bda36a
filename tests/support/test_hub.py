"""The hub's real client, against a server of our own that misbehaves."""

import hashlib
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants

from polysumm.support.hub import DownloadError, download, download_folder

WEIGHTS = b"weights " * 1000
COMMIT = "0" * 40


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.agents.append(self.headers["User-Agent"])
        self.send_response(self.server.status)
        self.send_header("X-Repo-Commit", COMMIT)
        self.send_header("ETag", hashlib.sha256(WEIGHTS).hexdigest())
        self.send_header("Content-Length", len(WEIGHTS))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.server.body)

    def do_CONNECT(self):
        self.send_error(407)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.status, server.body, server.agents = 200, WEIGHTS, []
        server.address = f"http://127.0.0.1:{server.server_port}"
        template = server.address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
        monkeypatch.setattr(time, "sleep", lambda seconds: None)  # between the client's retries
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def fetch():
    return download("some/model", "model.safetensors", COMMIT)


def test_a_damaged_copy_is_fetched_again_and_leftovers_go(hub):
    blob = fetch().resolve()
    blob.write_bytes(WEIGHTS[:100])
    blob.with_name(f"{blob.name}.0a1b2c3d.incomplete").touch()
    assert fetch().read_bytes() == WEIGHTS
    assert list(blob.parent.iterdir()) == [blob]
    assert not any("torch/" in agent for agent in hub.agents)  # which the client tells as telemetry


def test_a_folder_is_checked_too(hub, monkeypatch):
    path = fetch()
    path.resolve().write_bytes(WEIGHTS[:100])
    monkeypatch.setattr("huggingface_hub.snapshot_download", lambda *_, **__: path.parent)
    assert (download_folder("some/model", ["*.safetensors"]) / path.name).read_bytes() == WEIGHTS


@pytest.mark.parametrize(
    ("status", "body", "message"),
    [
        (200, WEIGHTS[:100], r"the download failed \(peer closed connection.*run again"),
        (200, WEIGHTS.upper(), "arrives damaged"),
        (403, b"", r"refused the download \(HTTP 403\)"),
    ],
    ids=["dropped", "damaged", "refused"],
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
    env |= {"HF_HUB_CACHE": tmp_path / "hub"}
    *notes, error = run("polysumm", "summarize", input="It rained.", env=env, status=1).stderr.splitlines()
    assert len(notes) <= 1
    assert "the proxy refused the download (407" in error
    assert "--model fast" in error
