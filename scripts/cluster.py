#!/usr/bin/env python3
"""Play a match in shards on a Dask cluster, merge the records and report on them.

example:
  scripts/cluster.py --pgnout games.pgn -- --engine cmd=./new name=New \\
      --engine cmd=./old name=Old --each nodes=20000 --rounds 1000 --srand 1
"""

import argparse
import hashlib
import subprocess
import sys
from pathlib import Path

from distributed import Client, as_completed


def play(command: list[str]) -> subprocess.CompletedProcess[bytes]:
    # The records go down a pipe, so a match whose worker was killed ends too.
    return subprocess.run(
        [*command, "--pgnout", "/dev/stdout"], capture_output=True, check=False
    )


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--pgnout", type=Path, required=True, help="where the merged records go")
    add("--json", help="where the result goes")
    add("--sprt", nargs="+", metavar="KEY=VALUE", help="a test of the merged records")
    add("--scheduler", metavar="ADDRESS", help="default: a cluster on this machine")
    add("--shards", type=int, default=32, help="default: %(default)s")
    add("--chaturaji", default="chaturaji", help="the referee, here and on the workers")
    add("match", nargs="+", metavar="FLAG", help="after --, the flags of the match")
    args = parser.parse_args()
    if args.shards < 1:
        parser.error("--shards must be 1 or more")
    if args.pgnout.exists():
        parser.error(f"{args.pgnout} exists, and is never overwritten")
    return args


def play_all(commands: dict[Path, list[str]], scheduler: str | None) -> None:
    """Save the records of each command under its path, as soon as they come."""
    local = {} if scheduler else {"dashboard_address": None}
    with Client(scheduler, **local) as client:  # type: ignore[no-untyped-call]
        paths = {client.submit(play, c, pure=False): p for p, c in commands.items()}
        for future in as_completed(paths):  # type: ignore[no-untyped-call]
            run = future.result()
            sys.stderr.write(run.stderr.decode(errors="replace"))
            if run.returncode != 0:
                sys.exit(2 if run.returncode == 2 else 1)
            records, end, _table = run.stdout.rpartition(b"*\n\n")
            partial = paths[future].with_suffix(".partial")
            partial.write_bytes(records + end)
            partial.replace(paths[future])


def main() -> int:
    args = arguments()
    # Shards wait here for the others, so the same command goes on after a break.
    name = hashlib.sha256(repr((args.match, args.shards)).encode()).hexdigest()[:8]
    folder = Path(f"{args.pgnout}.shards-{name}")
    folder.mkdir(exist_ok=True)
    match = [args.chaturaji, "match", *args.match, "--shard"]
    shards = {
        folder / f"{number}.pgn": [*match, f"{number}/{args.shards}"]
        for number in range(1, args.shards + 1)
    }
    try:
        play_all({p: c for p, c in shards.items() if not p.exists()}, args.scheduler)
        with args.pgnout.open("xb") as merged:
            merged.writelines(path.read_bytes() for path in shards)
        for path in shards:
            path.unlink()
    finally:
        if not any(folder.iterdir()):
            folder.rmdir()
    report = [args.chaturaji, "report", str(args.pgnout)]
    report += ["--json", args.json] if args.json else []
    report += ["--sprt", *args.sprt] if args.sprt else []
    return subprocess.run(report, check=False).returncode


if __name__ == "__main__":
    try:
        sys.exit(main())
    except OSError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit("error: interrupted; the same command goes on from here")
