"""The JSON file that names a stored folder's format and version."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from polysumm.errors import PolysummError

# Every exported model has this file; its "format" says which kind of model it is.
MODEL_MANIFEST = "model.json"


@dataclass(frozen=True)
class Format:
    name: str
    version: int

    def stamp(self, content: Mapping[str, Any]) -> dict[str, Any]:
        return {"format": self.name, "version": self.version, **content}

    def check(self, content: Any, origin: object) -> dict[str, Any]:
        """Return stamped content without its stamp, if this release can read it."""
        if not isinstance(content, Mapping) or content.get("format") != self.name:
            raise PolysummError(f"{origin}: not in the format {self.name}")
        if content.get("version") != self.version:
            raise PolysummError(
                f"{origin}: version {content.get('version')} of {self.name}, but this Polysumm reads "
                f"version {self.version}; upgrade Polysumm"
            )
        return {key: value for key, value in content.items() if key not in ("format", "version")}

    def write(self, path: Path, content: Mapping[str, Any]) -> None:
        path.write_text(json.dumps(self.stamp(content), indent=2, ensure_ascii=False) + "\n", "utf-8")

    def read(self, path: Path) -> dict[str, Any]:
        return self.check(read_manifest(path), path)


def read_manifest(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except FileNotFoundError:
        raise PolysummError(f"{path.parent}: no {path.name} there, so Polysumm did not write it") from None
    except (ValueError, TypeError) as error:
        raise PolysummError(f"{path}: damaged ({error})") from None
