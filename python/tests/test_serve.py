"""A callable as an engine."""

import json
import os
import shlex
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import chaturaji

RANDOM_MOVER = Path(__file__).parents[1] / "examples" / "random_mover.py"
ENGINE = [f"cmd={sys.executable}", f"args={shlex.quote(str(RANDOM_MOVER))}"]


def talk(choose, lines):
    code = f"import chaturaji; chaturaji.serve({choose})"
    command = [sys.executable, "-c", code]
    return subprocess.run(
        command, input=lines, capture_output=True, text=True, timeout=60, check=False
    )


def test_the_example_passes_check_engine(program):
    said = program("check-engine", sys.executable, RANDOM_MOVER)
    assert "ok    plays the other variants that it lists" in said
    assert "ok    knows the rules" in said


def test_it_plays_whole_games_in_a_match(variant, program):
    players = ["--engine", *ENGINE, "name=A", "--engine", *ENGINE, "name=B", "--each", "tc=60+1"]
    text = program("match", "--variant", variant, *players, "--rounds", 1, "--pgnout", "-")
    games = list(chaturaji.parse_records(text))
    assert len(games) == 4
    assert all(game.position.is_over and game.position.variant == variant for game in games)


def test_a_request_has_the_limits_and_printing_goes_to_stderr():
    shown = "request.clock, request.increment, request.depth, request.turns, request.record.turns()[0][2]"
    choose = f"lambda position, dice, request: print(dice, {shown}) or 'Na7-c6'"
    go = "go rtime 9 btime 1500 binc 250 depth 3 searchmoves a7c6"
    done = talk(choose, f"position startpos moves a2a3\nroll 3 5\n{go}\n")
    assert done.stdout == "bestmove a7c6\n"
    assert done.stderr == "(3, 5) 1.5 0.25 3 (Turn('a7c6'),) a2a3\n"


def test_stop_reaches_the_callable_and_ends_an_infinite_go():
    choose = "lambda position, dice, request: request.stop.wait() and 'pass'"
    done = talk(choose, "roll 35\ngo\nstop\ngo infinite\nisready\nquit\n")
    assert sorted(done.stdout.splitlines()) == ["bestmove 0000", "bestmove 0000", "readyok"]


def test_a_bad_line_is_refused_and_no_other_position_is_answered_for():
    lines = ["roll 1 9", "go", "position startpos moves a2a5", "go", "ucinewgame", "go depth x"]
    lines += ["position startpos moves " + "0000 " * 300_000, "fen", "hello", "isready"]
    said = talk("lambda position, dice: 'pass'", "\n".join(lines)).stdout.splitlines()
    causes = ["not 1", "'roll' was refused", "bestmove (none)", "cannot move to a5"]
    causes += ["'position' was refused", "bestmove (none)", "'x' is not valid", "bestmove (none)"]
    causes += ["over 1048576", "'position' was refused", "fen (none)", "'hello'", "readyok"]
    for line, cause in zip(said, causes, strict=True):
        assert cause in line


def test_an_illegal_turn_ends_the_engine_with_its_cause():
    done = talk("lambda position, dice: 'a2a3'", "roll 2 2\ngo\n")
    assert (done.returncode, done.stdout) == (1, "")
    assert "ValueError: a2a3 is illegal: no unused die" in done.stderr


def test_it_plays_on_the_board(program_path, tmp_path):
    command = [program_path, "board", "--no-open", "--port", "0", "--engine", *ENGINE, "name=Mine"]
    environment = os.environ | {"CHATURAJI_DATA": str(tmp_path)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as board:
        try:
            host = urlsplit(board.stdout.readline().strip()).netloc

            def ask(path, action=None):
                with closing(HTTPConnection(host, timeout=120)) as link:
                    body = action and json.dumps(action)
                    headers = {"Content-Type": "application/json"}
                    link.request("POST" if action else "GET", path, body, headers)
                    return link.getresponse().read().decode()

            game = '[Variant "modern"] [Blue "Mine"] a2a3'
            view = json.loads(ask("/api/action", {"do": "load", "record": game, "number": 1}))
            play_on = {"do": "play-on", "players": view["players"], "pace": 20}
            view = json.loads(ask("/api/action", play_on))
            while view["frame"]["ply"] < 2:
                assert not view["faults"]
                view = json.loads(ask(f"/api/view/{view['version']}"))
            assert chaturaji.Record.parse(ask("/api/record")).position.seat == chaturaji.Seat.YELLOW
        finally:
            board.terminate()
