"""The JSON file that names a stored folder's format and version."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from polysumm.errors import PolysummError

# Every exported model has this file; its "format" says which kind of model it is.
MODEL_MANIFEST = "model.json"

Migration = Callable[[dict[str, Any]], dict[str, Any]]


@dataclass(frozen=True)
class Format:
    """The version follows from the migrations, so none can be raised without a way to open the last one."""

    name: str
    # The first turns the content of version 1 into that of version 2, and so on.
    migrations: tuple[Migration, ...] = ()

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def stamp(self, content: Mapping[str, Any]) -> dict[str, Any]:
        return {"format": self.name, "version": self.version, **content}

    def check(self, content: Any, origin: object) -> dict[str, Any]:
        """Stamped content of this or any earlier version, as this version has it and without its stamp."""
        if not isinstance(content, Mapping) or content.get("format") != self.name:
            raise PolysummError(f"{origin}: not in the format {self.name}")
        version = content.get("version")
        if type(version) is not int or version < 1:
            raise PolysummError(f"{origin}: damaged ({version!r} is no version of {self.name})")
        if version > self.version:
            raise PolysummError(
                f"{origin}: version {version} of {self.name}, but this Polysumm reads up to "
                f"version {self.version}; upgrade Polysumm"
            )
        fields = {key: value for key, value in content.items() if key not in ("format", "version")}
        try:
            for migrate in self.migrations[version - 1 :]:
                fields = migrate(fields)
        except (KeyError, TypeError) as error:
            raise PolysummError(f"{origin}: damaged ({error})") from None
        return fields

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
