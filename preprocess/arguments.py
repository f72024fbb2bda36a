"""Options that name a language: CODE, and CODE=FILE."""

import argparse

from polysumm.errors import PolysummError
from polysumm.support.named_paths import named_path
from polysumm.text.languages import normalize_language


def language_code(value: str) -> str:
    """An argparse type."""
    try:
        return normalize_language(value)
    except PolysummError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def by_language(values: list[str], option: str) -> dict[str, str]:
    """The files of an option that is given once for each language."""
    paths = {}
    for code, path in map(named_path, values):
        if not code:
            raise PolysummError(f"{option} takes CODE=FILE, such as de={path}")
        if (language := normalize_language(code)) in paths:
            raise PolysummError(f"{option} is given twice for {language}")
        paths[language] = path
    return dict(sorted(paths.items()))
