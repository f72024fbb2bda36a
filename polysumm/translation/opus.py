"""The normalization that OPUS-MT's training text went through, so that its models know little else."""

import re

import regex

_PLAIN = str.maketrans(
    dict.fromkeys("“”「」《》", '"')
    | {"。": ". ", "．": ". ", "、": ",", "’": "'", "∶": ":", "…": "...", "━": "-"}
    | {"〈": "<", "〉": ">", "【": "[", "】": "]"}
)
_FULL_WIDTH = re.compile("[，：；？！（）％～０-９]")
_FULL_WIDTH_OFFSET = ord("，") - ord(",")
_INVISIBLE = regex.compile(r"\p{C}")


def normalized(line: str) -> str:
    line = _FULL_WIDTH.sub(lambda wide: chr(ord(wide[0]) - _FULL_WIDTH_OFFSET), line.translate(_PLAIN))
    return " ".join(_INVISIBLE.sub(" ", line).split())
