"""scripts/layers.py on small crates with one planted fault each."""

import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "scripts" / "layers.py"
SOUND = {
    "lib.rs": "mod game;\nmod host;",
    "game/mod.rs": "mod board;\nmod piece;\npub use board::Board;\npub use piece::Piece;",
    "game/board.rs": "use super::Piece;\npub struct Board;",
    "game/piece.rs": "use std::time::Duration;\npub struct Piece;",
    "host.rs": "use std::fs;\nuse crate::game::Board;",
}


def check(folder, planted):
    for name, code in SOUND.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(code + f"\n{planted}" * (name == "game/piece.rs"))
    command = [sys.executable, SCRIPT, folder]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_a_sound_crate_passes(tmp_path):
    assert check(tmp_path, "").returncode == 0


@pytest.mark.parametrize(
    ("planted", "named"),
    [
        ("use std::fs::File;", "std::fs::File"),
        ("use std::{fmt, process::{self, Command}};", "std::process"),
        ("use std::net as network;", "std::net"),
        ("fn f() { std::thread::spawn(f); }", "std::thread::spawn"),
        ("use rayon_core::ThreadPoolBuilder;", "ThreadPoolBuilder"),
        ("use std::time::{Duration, Instant};", "Instant"),
        ("fn f() { println!(); }", "println!"),
        ("use crate::host;", "uses host"),
        ("use super::Board;", "a ring: game/"),
    ],
)
def test_a_fault_is_named(tmp_path, planted, named):
    run = check(tmp_path, planted)
    assert (run.returncode, named in run.stderr) == (1, True), run.stderr
