"""Plays a game with the package that is installed in the folder named by the argument."""

import sys
from importlib.resources import files
from pathlib import Path

import chaturaji

assert Path(chaturaji.__file__).resolve().is_relative_to(Path(sys.argv[1]).resolve())
assert all(files("chaturaji").joinpath(name).is_file() for name in ("py.typed", "_native.pyi"))
engine = chaturaji.Engine(level=0, seed=1)
dice = chaturaji.DiceRng(1)
for variant in ("chaturaji", "modern"):
    record = chaturaji.Record(variant=variant)
    while not record.position.is_over:
        throw = dice.throw(variant)
        record.play(engine.search(record, throw).best, throw)
    assert chaturaji.Record.parse(str(record)).position == record.position
    print(f"{Path(sys.argv[1]).name}: {record!r} ended with {record.position.points}")
