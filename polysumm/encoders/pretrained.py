"""Files of a pretrained encoder, from a folder or the hub."""

from dataclasses import dataclass
from pathlib import Path

from polysumm.errors import PolysummError

MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
TESTED_REVISIONS = {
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
        from huggingface_hub import errors, hf_hub_download, try_to_load_from_cache

        try:
            if self.revision and (cached := try_to_load_from_cache(self.name, name, revision=self.revision)):
                return Path(cached) if isinstance(cached, str) else None  # it also knows what is absent
            return Path(hf_hub_download(self.name, name, revision=self.revision or None))
        except errors.RemoteEntryNotFoundError:
            return None
        except (errors.HFValidationError, errors.RepositoryNotFoundError, errors.RevisionNotFoundError):
            raise PolysummError(f"{self.name}: no such folder, nor such an encoder on the hub") from None
        except (errors.LocalEntryNotFoundError, errors.HfHubHTTPError):
            revision = f" --revision {self.revision}" if self.revision else ""
            raise PolysummError(
                f"{self.name}: {name} is not cached and the hub cannot be reached; "
                f"fetch it with: hf download {self.name} {_NEEDED_FILES}{revision}"
            ) from None
