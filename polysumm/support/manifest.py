"""The JSON file that names a stored folder's format and version."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from polysumm.errors import PolysummError

# Every exported model has this file; its "format" says which kind of model it is.
MODEL_MANIFEST = "model.json"

# The command that writes each format, so that a step that is given something else can say what comes first.
_WRITTEN_BY = {
    "polysumm-translations": "polysumm-preprocess translate",
    "polysumm-labels": "polysumm-preprocess label",
    "polysumm-nlssum-data": "polysumm-preprocess binarize nlssum",
    "polysumm-nlssum-checkpoint": "fairseq-train --task nls_extractive",
    "polysumm-multisumm-vocabulary": "polysumm-preprocess bpe",
    "polysumm-multisumm-data": "polysumm-preprocess binarize multisumm",
    "polysumm-multisumm-checkpoint": "fairseq-train --task multisumm",
}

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
        found = content.get("format") if isinstance(content, Mapping) else None
        if found != self.name:
            writer = _WRITTEN_BY.get(str(found))
            problem = f"this is what `{writer}` writes" if writer else f"not in the format {self.name}"
            raise self.refusal(f"{origin}: {problem}")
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
        try:
            content = read_manifest(path)
        except PolysummError as error:
            raise self.refusal(str(error)) from None
        return self.check(content, path)

    def refusal(self, problem: str) -> PolysummError:
        """For something that is not in this format at all."""
        writer = _WRITTEN_BY.get(self.name)
        return PolysummError(
            f"{problem}; run `{writer}` first, and give what it writes" if writer else problem
        )


def read_manifest(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except FileNotFoundError:
        raise PolysummError(f"{path.parent}: no {path.name} there, so Polysumm did not write it") from None
    except NotADirectoryError:
        raise PolysummError(f"{path.parent}: a file, where a folder is needed") from None
    except (ValueError, TypeError) as error:
        raise PolysummError(f"{path}: damaged, or another kind of file ({error})") from None
