"""What people's rankings of summaries add up to (NLSSum, section 5.2)."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from polysumm.evaluation.tables import as_json, table


def tally(systems: Sequence[str], sheets: Sequence[Mapping[int, Sequence[int]]]) -> dict[str, Any]:
    """Each sheet maps an item to the systems' ranks. Returns what `rank read --format json` prints."""
    by_item: dict[int, list[Sequence[int]]] = {}
    for sheet in sheets:
        for item, ranks in sheet.items():
            by_item.setdefault(item, []).append(ranks)
    given = np.concatenate(list(by_item.values()))
    # Only the order counts, so a tie for first may be written 1 1 2 or 1 1 3.
    places = 1 + (given[:, None, :] < given[:, :, None]).sum(2)
    agreements = [kendall_w(np.array(ranks)) for ranks in by_item.values() if len(ranks) > 1]
    return {
        "sheets": len(sheets),
        "items": len(by_item),
        "rankings": len(given),
        "kendall_w": float(np.mean(agreements)) if agreements else None,
        "systems": [
            {
                "name": name,
                "rank_shares": (100 * np.bincount(own - 1, minlength=len(systems)) / len(own)).tolist(),
                "mean_rank": float(own.mean()),
            }
            for name, own in zip(systems, places.T, strict=True)
        ],
    }


def kendall_w(ranks: np.ndarray) -> float:
    """The agreement in `ranks` (person, system), from 0 to 1, corrected for ties."""
    # Systems ranked better less systems ranked worse: twice the mid-rank's distance from the mean.
    centred = np.sign(ranks[:, :, None] - ranks[:, None, :]).sum(2)
    if not centred.any():  # everyone finds all summaries equal
        return 1.0
    return float((centred.sum(0) ** 2).sum() / (len(ranks) * (centred**2).sum()))


def ranking_table(result: Mapping[str, Any], format: str) -> str:
    if format == "json":
        return as_json(result)
    rows = [
        {
            "System": system["name"],
            **{f"Rank {place}": f"{share:.1f}%" for place, share in enumerate(system["rank_shares"], 1)},
            "Mean rank": f"{system['mean_rank']:.2f}",
        }
        for system in result["systems"]
    ]
    agreement = "needs two sheets" if result["kendall_w"] is None else f"{result['kendall_w']:.2f}"
    notes = ["Sheets: {sheets}; items: {items}; rankings: {rankings}".format(**result)]
    return table(rows, [*notes, f"Agreement (Kendall's W): {agreement}"], format, labels=1)
