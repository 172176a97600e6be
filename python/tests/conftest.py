"""The tests run against the installed package. `CHATURAJI` names the program that they compare with."""

import os
import random
import subprocess

import pytest

import chaturaji


@pytest.fixture(params=chaturaji.VARIANTS)
def variant(request):
    return request.param


@pytest.fixture(scope="session")
def program_path():
    return os.environ.get("CHATURAJI") or pytest.skip("CHATURAJI does not name the program")


@pytest.fixture(scope="session")
def program(program_path):
    def run(*arguments, text=""):
        command = [program_path, *map(str, arguments)]
        done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def random_game():
    def play(variant, seed, turns=100_000):
        rng = random.Random(seed)
        throws = chaturaji.DiceRng(seed)
        record = chaturaji.Record(variant=variant)
        for _ in range(turns):
            if record.position.is_over:
                break
            dice = throws.throw(variant)
            record.play(rng.choice(record.position.legal_turns(dice)), dice)
        return record

    return play
