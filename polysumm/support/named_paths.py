"""Arguments of the form [NAME=]FILE, where the name is a system's or a language's."""

from pathlib import Path


def named_path(argument: str) -> tuple[str | None, str]:
    """A file with "=" in its own name is taken as that file."""
    name, _, path = argument.partition("=")
    if not name or not path or "/" in name or Path(argument).exists():
        return None, argument
    # The shell leaves a "~" after "=" alone.
    return name, str(Path(path).expanduser())
