#!/usr/bin/env python3
"""Play a match or self-play in shards on a Dask cluster.

A match's records are merged and reported on. Self-play gives a file for each shard.

examples:
  scripts/cluster.py --pgnout games.pgn -- --engine cmd=./new name=New \\
      --engine cmd=./old name=Old --each nodes=20000 --rounds 1000 --srand 1
  scripts/cluster.py --selfplay data -- --variant diceless --games 100000 --seed 7
  chaturaji learn runs/modern --variant modern -- scripts/cluster.py --shards 64
"""

import argparse
import hashlib
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from subprocess import PIPE

from distributed import Client, as_completed, get_worker


def play(command: list[str], net: bytes) -> subprocess.CompletedProcess[bytes]:
    """Run a shard on a worker, for as long as someone waits for it."""
    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    with tempfile.TemporaryFile() as stdin:
        stdin.write(net)
        stdin.seek(0)
        # The games go down a pipe, so a shard whose worker was killed ends too.
        shard = subprocess.Popen(command, stdin=stdin, stdout=PIPE, stderr=PIPE)
    with shard:
        while True:
            try:
                output = shard.communicate(timeout=0.5)
                return subprocess.CompletedProcess(command, shard.returncode, *output)
            except subprocess.TimeoutExpired:
                if task.state == "cancelled":
                    shard.terminate()


def write_whole(path: Path, parts: Iterable[bytes]) -> None:
    """Make a new file whole or not at all."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        with draft.open("wb") as file:
            file.writelines(parts)
        if os.path.lexists(path):
            raise FileExistsError(f"{path} exists, and is never overwritten")
        draft.rename(path)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    output = parser.add_mutually_exclusive_group(required=True).add_argument
    output("--pgnout", type=Path, help="play a match; where the merged records go")
    output(
        "--selfplay",
        type=Path,
        metavar="FOLDER",
        help="run selfplay; where its files go",
    )
    add("--net", type=Path, help="the net for selfplay, which is sent to the workers")
    add("--json", help="where the result goes")
    add("--sprt", nargs="+", metavar="KEY=VALUE", help="a test of the merged records")
    add("--scheduler", metavar="ADDRESS", help="default: a cluster on this machine")
    add("--shards", type=int, default=32, help="default: %(default)s")
    add("--chaturaji", default="chaturaji", help="the program, here and on the workers")
    add("flags", nargs="+", metavar="FLAG", help="after --, those of match or selfplay")
    args = parser.parse_args()
    if args.shards < 1:
        parser.error("--shards must be 1 or more")
    if args.selfplay and (args.json or args.sprt):
        parser.error("--json and --sprt are for a match")
    if args.pgnout and args.net:
        parser.error("--net is for selfplay")
    if args.pgnout and os.path.lexists(args.pgnout):
        parser.error(f"{args.pgnout} exists, and is never overwritten")
    return args


def play_all(commands: dict[Path, list[str]], scheduler: str | None, net: bytes = b"") -> None:
    """Save the games of each command under its path, as soon as they come."""
    local = {} if scheduler else {"dashboard_address": None}
    with Client(scheduler, **local) as client:  # type: ignore[no-untyped-call]
        # As a task, the net travels once, and outlives any worker.
        stdin = client.submit(bytes, net)
        paths = {client.submit(play, c, stdin, pure=False): p for p, c in commands.items()}
        for future in as_completed(paths):  # type: ignore[no-untyped-call]
            path = paths.pop(future)
            run = future.result()
            # The cluster plays a shard again if its worker dies while the result is held.
            future.release()
            sys.stderr.write(run.stderr.decode(errors="replace"))
            if run.returncode != 0:
                sys.exit(2 if run.returncode == 2 else 1)
            parts = [run.stdout]
            if path.suffix == ".pgn":
                # The table of results follows the last record.
                parts = [*run.stdout.rpartition(b"*\n\n")[:2]]
            write_whole(path, parts)


def shards_of(args: argparse.Namespace, *command: str) -> dict[int, list[str]]:
    return {
        number: [
            args.chaturaji,
            *command,
            *args.flags,
            "--shard",
            f"{number}/{args.shards}",
        ]
        for number in range(1, args.shards + 1)
    }


def selfplay(args: argparse.Namespace, name: str) -> int:
    args.selfplay.mkdir(parents=True, exist_ok=True)
    net = args.net.read_bytes() if args.net else b""
    flags = ["--threads=1"]
    if args.net:
        name += "-" + hashlib.sha256(net).hexdigest()[:8]
        flags.append("--net=-")
    commands = shards_of(args, "selfplay", "/dev/stdout", *flags)
    shards = {args.selfplay / f"{name}-{n}.games": c for n, c in commands.items()}
    play_all({p: c for p, c in shards.items() if not p.exists()}, args.scheduler, net)
    print(*shards, sep="\n")
    return 0


def match(args: argparse.Namespace, name: str) -> int:
    folder = Path(f"{args.pgnout}.shards-{name}")
    folder.mkdir(exist_ok=True)
    commands = shards_of(args, "match")
    shards = {folder / f"{n}.pgn": [*c, "--pgnout", "/dev/stdout"] for n, c in commands.items()}
    try:
        play_all({p: c for p, c in shards.items() if not p.exists()}, args.scheduler)
        write_whole(args.pgnout, (path.read_bytes() for path in shards))
        for path in shards:
            path.unlink()
    finally:
        if not any(folder.iterdir()):
            folder.rmdir()
    report = [args.chaturaji, "report", str(args.pgnout)]
    report += ["--json", args.json] if args.json else []
    report += ["--sprt", *args.sprt] if args.sprt else []
    return subprocess.run(report, check=False).returncode


def main() -> int:
    args = arguments()
    # Finished shards are kept under this name, so the same command goes on after a break.
    name = hashlib.sha256(repr((args.flags, args.shards)).encode()).hexdigest()[:8]
    return selfplay(args, name) if args.selfplay else match(args, name)


if __name__ == "__main__":
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)
    try:
        sys.exit(main())
    except OSError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit("error: interrupted; the same command goes on from here")
