"""scripts/cluster.py on real Dask clusters. CHATURAJI names the binary."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from distributed import LocalCluster

SCRIPT = Path(__file__).parents[2] / "scripts" / "cluster.py"
CHATURAJI = str(Path(os.environ["CHATURAJI"]).resolve())
MATCH = [
    *("--engine", f"cmd={CHATURAJI}", "name=New", "nodes=300"),
    *("--engine", f"cmd={CHATURAJI}", "name=Old", "nodes=1"),
    *("--each", "option.Hash=1", "--rounds", "4", "--srand", "9"),
]


def run(folder, *command):
    return subprocess.run(
        command, cwd=folder, capture_output=True, text=True, timeout=600, check=False
    )


def on_cluster(folder, instead, *flags):
    """Run four shards. The last to start runs `instead` in its place."""
    referee = folder / "referee"
    referee.write_text(
        f"""#!/bin/sh
        echo "$*" | grep -o '[1-4]/4 ' >>'{folder}/started'
        if [ "$(wc -l <'{folder}/started')" -ge 4 ] && mkdir '{folder}/once' 2>&-; then
            {instead}
        fi
        exec '{CHATURAJI}' "$@"
        """
    )
    referee.chmod(0o755)
    script = [sys.executable, SCRIPT, "--chaturaji", referee, "--shards", "4", *flags]
    return run(folder, *script, "--pgnout", "all.pgn", "--json", "all.json", "--", *MATCH)


def started(folder):
    return (folder / "started").read_text().split()


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    flags = ["--pgnout", "all.pgn", "--json", "all.json"]
    assert run(folder, CHATURAJI, "match", *MATCH, *flags).returncode == 0
    return outcome(folder)


def outcome(folder):
    games = sorted((folder / "all.pgn").read_text().split("*\n\n"))
    return games, (folder / "all.json").read_text()


def test_a_worker_killed_in_mid_run_changes_no_game(tmp_path, whole):
    kill_the_worker = f"""'{CHATURAJI}' "$@" & kill -s KILL $PPID; wait; exit"""
    workers = {"n_workers": 2, "threads_per_worker": 1}
    with LocalCluster(**workers, dashboard_address=None) as cluster:
        scheduler = ("--scheduler", cluster.scheduler_address)
        script = on_cluster(tmp_path, kill_the_worker, *scheduler)
    assert script.returncode == 0, script.stderr
    assert len(started(tmp_path)) > 4
    assert outcome(tmp_path) == whole


def test_the_death_of_a_worker_costs_no_shard_that_is_saved(tmp_path, whole):
    three_are_saved = f"""until [ "$(ls '{tmp_path}'/*.shards-*/*.pgn | wc -l)" = 3 ]
        do sleep 1; done 2>&-"""
    kill_the_worker = f"{three_are_saved}; sleep 1; kill -s KILL $PPID; exit"
    with LocalCluster(n_workers=1, threads_per_worker=1, dashboard_address=None) as cluster:
        script = on_cluster(tmp_path, kill_the_worker, "--scheduler", cluster.scheduler_address)
    assert script.returncode == 0, script.stderr
    *saved, lost, again = started(tmp_path)
    assert (len(saved), again) == (3, lost)
    assert outcome(tmp_path) == whole


def wait_until(holds):
    deadline = time.monotonic() + 120
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_no_match_running_on_the_workers(tmp_path, number):
    referee, pid = tmp_path / "referee", tmp_path / "pid"
    referee.write_text(f"#!/bin/sh\necho $$ >'{pid}'\nexec '{CHATURAJI}' \"$@\"\n")
    referee.chmod(0o755)
    endless = [word.replace("nodes=300", "st=1000") for word in MATCH]
    with LocalCluster(n_workers=1, dashboard_address=None) as cluster:
        flags = ["--scheduler", cluster.scheduler_address, "--chaturaji", referee]
        flags += ["--shards", "1", "--pgnout", "all.pgn", "--", *endless]
        script = subprocess.Popen(
            ["env", "--default-signal", sys.executable, SCRIPT, *flags], cwd=tmp_path
        )
        wait_until(lambda: pid.exists() and pid.read_text())
        script.send_signal(number)
        assert script.wait() == 1
        wait_until(lambda: not Path("/proc", pid.read_text().strip()).exists())


def test_after_a_failure_the_same_command_goes_on(tmp_path, whole):
    one_is_saved = f"until ls '{tmp_path}'/*/*.pgn >/dev/null 2>&1; do sleep 1; done"
    script = on_cluster(tmp_path, f"{one_is_saved}; echo no luck >&2; exit 1")
    assert (script.returncode, "no luck" in script.stderr) == (1, True)
    saved = [f"{path.stem}/4" for path in tmp_path.glob("*/*.pgn")]

    script = on_cluster(tmp_path, ":")
    assert script.returncode == 0, script.stderr
    assert {started(tmp_path).count(shard) for shard in saved} == {1}
    assert outcome(tmp_path) == whole
    assert "never overwritten" in on_cluster(tmp_path, ":").stderr


def test_selfplay_gives_the_files_that_each_shard_would(tmp_path):
    flags = ["--variant", "cubic", "--games", "5", "--seed", "3"]
    script = [sys.executable, SCRIPT, "--chaturaji", CHATURAJI, "--shards", "2"]
    done = run(tmp_path, *script, "--selfplay", "data", "--", *flags)
    assert done.returncode == 0, done.stderr
    names = done.stdout.split()
    assert len(names) == 2
    for number, name in enumerate(names, 1):
        shard = ["--shard", f"{number}/2"]
        run(tmp_path, CHATURAJI, "selfplay", str(number), *flags, *shard)
        assert (tmp_path / name).read_bytes() == (tmp_path / str(number)).read_bytes()


def test_learn_has_its_games_played_by_its_own_net_on_the_workers(tmp_path):
    (tmp_path / "recipe.toml").write_text("games = 12\ngate_every = 100\n")
    learn = [CHATURAJI, "learn", "run", "--variant", "modern", "--from", "random"]
    learn += ["--recipe", "recipe.toml", "--generations", "1"]
    # The workers are in another folder, where the net's path leads nowhere.
    with LocalCluster(n_workers=1, dashboard_address=None) as cluster:
        script = [sys.executable, SCRIPT, "--chaturaji", CHATURAJI, "--shards", "2"]
        done = run(tmp_path, *learn, "--", *script, "--scheduler", cluster.scheduler_address)
    assert "generation 1: 12 games" in done.stdout, done.stderr
    files = list(tmp_path.glob("run/games/0001/*/*.games"))
    shards = [path.read_bytes() for path in files if path.name != "local.games"]
    checksum = (tmp_path / "run/nets/0000.net").read_bytes()[-4:]
    assert [shard[56:60] for shard in shards] == [checksum] * 2
