"""Run Polysumm and each peer on the same documents and threads, and print a Markdown table.

example:
  python -m benchmarks ../shared/corpora --only fast scoring
"""

import argparse
import tempfile
from pathlib import Path
from pkgutil import resolve_name

from benchmarks.harness import Comparison
from benchmarks.sizes import TABLES, report

# Each part's function, which yields its comparisons.
PARTS = {
    "fast": "summarizing:fast_comparisons",
    "default": "summarizing:default_comparisons",
    "questions": "questions:comparisons",
    "scoring": "scoring:comparisons",
    "bertscore": "scoring:bertscore_comparisons",
    "recordings": "media:recording_comparisons",
    "scans": "media:scan_comparisons",
    **{
        name: f"{name}:comparisons"
        for name in ("nlssum", "labelling", "multisumm", "pretrained", "translation", "text")
    },
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path, help="laid out as docs/research/corpora.md says")
    parser.add_argument("--only", nargs="+", choices=[*PARTS, *TABLES], default=[*PARTS, *TABLES])
    parser.add_argument(
        "--runs", type=int, default=3, help="a comparison shows the run with the median ratio"
    )
    args = parser.parse_args()
    corpora = args.corpora.resolve()
    if parts := [part for part in args.only if part in PARTS]:
        _print_comparisons(parts, corpora, args.runs)
    for table in filter(None, map(TABLES.get, args.only)):
        with tempfile.TemporaryDirectory() as scratch:
            report(table, corpora, Path(scratch))


def _print_comparisons(parts: list[str], corpora: Path, run_count: int) -> None:
    print("| Work | Peer | Seconds, ours / peer | Ratio | Peak MB | Output, ours / peer |")
    print("|---|---|---|---|---|---|")
    for part in parts:
        for runs in zip(*(_run(part, corpora) for _ in range(run_count)), strict=True):
            row = sorted(runs, key=lambda each: each.ratio)[(len(runs) - 1) // 2]
            ours, peer = row.ours, row.peer
            seconds = f"{ours.seconds:.2f} / {peer.seconds:.2f}"
            memory = f"{ours.peak_megabytes:.0f} / {peer.peak_megabytes:.0f}"
            cells = row.work, row.peer_name, seconds, f"{row.ratio:.1f}x", memory, row.quality
            print("|", " | ".join(cells), "|", flush=True)


def _run(part: str, corpora: Path) -> list[Comparison]:
    with tempfile.TemporaryDirectory() as scratch:
        return list(resolve_name(f"benchmarks.{PARTS[part]}")(corpora, Path(scratch)))


if __name__ == "__main__":
    main()
