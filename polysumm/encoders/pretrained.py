"""Files of a pretrained encoder, from a folder or the hub."""

from dataclasses import dataclass
from pathlib import Path

from polysumm.errors import PolysummError
from polysumm.support.hub import DownloadError, download

MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
RERANKER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
TESTED_REVISIONS = {
    RERANKER: "1427fd652930e4ba29e8149678df786c240d8825",
    MINILM: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "FacebookAI/xlm-roberta-large": "c23d21b0620b635a76227c604d44e43a9f0ee389",
}
_NEEDED_FILES = "--include model.safetensors --include '*.json' --include '*.model'"


@dataclass(frozen=True)
class Pretrained:
    name: str
    # A commit on the hub; empty for a folder.
    revision: str = ""

    def pinned(self) -> "Pretrained":
        """The same encoder, under a name that means the same files tomorrow and from any directory."""
        if Path(self.name).is_dir():
            return Pretrained(str(Path(self.name).resolve()))
        asked = Pretrained(self.name, self.revision or TESTED_REVISIONS.get(self.name, ""))
        return Pretrained(self.name, asked.file("config.json").parent.name)

    def file(self, *names: str) -> Path:
        """The first of `names` that the encoder has. At a pinned revision, a cached file needs no network."""
        for name in names:
            path = Path(self.name, name) if Path(self.name).is_dir() else self._download(name)
            if path and path.is_file():
                return path
        raise PolysummError(f"{self.name}: the encoder has no {' or '.join(names)}")

    def _download(self, name: str) -> Path | None:
        try:
            return download(self.name, name, self.revision)
        except DownloadError as error:
            revision = f" --revision {self.revision}" if self.revision else ""
            advice = f"or copy it from a machine that ran: hf download {self.name} {_NEEDED_FILES}{revision}"
            if self.name in (MINILM, RERANKER):  # the default model's
                advice = f"or summarize with --model fast, which needs a download only for --themes; {advice}"
            raise DownloadError(f"{error}; {advice}") from None
