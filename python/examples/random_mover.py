"""An engine for every variant, which plays any legal turn."""

import random

import chaturaji


def choose(position: chaturaji.Position, dice: chaturaji.Dice | None) -> chaturaji.Turn:
    return random.choice(position.legal_turns(dice))


chaturaji.serve(choose, name="Random")
