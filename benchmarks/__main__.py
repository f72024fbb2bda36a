"""Run Polysumm and each peer on the same documents and threads, and print a Markdown table.

example:
  python -m benchmarks ../shared/corpora --only summarizing scoring
"""

import argparse
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks import sizes

PARTS = ("summarizing", "nlssum", "scoring", "labelling", "multisumm", "pretrained", "translation", "text")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path, help="the folder with news/, ntrex/ and dictionaries/")
    parser.add_argument("--only", nargs="+", choices=[*PARTS, "sizes"], default=[*PARTS, "sizes"])
    args = parser.parse_args()
    print("| Work | Peer | Seconds, ours / peer | Ratio | Target | Peak MB | Output, ours / peer |")
    print("|---|---|---|---|---|---|---|")
    for part in args.only:
        with tempfile.TemporaryDirectory() as scratch:
            if part == "sizes":
                sizes.report(args.corpora.resolve(), Path(scratch))
                continue
            for row in import_module(f"benchmarks.{part}").comparisons(args.corpora.resolve(), Path(scratch)):
                ours, peer = row.ours, row.peer
                print(
                    f"| {row.work} | {row.peer_name} | {ours.seconds:.2f} / {peer.seconds:.2f} "
                    f"| {peer.seconds / ours.seconds:.1f}x | {f'{row.target:g}x' if row.target else ''} "
                    f"| {ours.peak_megabytes:.0f} / {peer.peak_megabytes:.0f} | {row.quality} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
