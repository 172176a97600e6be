"""The actions and the planes, against their description in the manual."""

import numpy as np
import pytest

import chaturaji
from chaturaji import PASS, RESIGN, Decision, Position, Record, Seat, Turn


def seen_from(square, seat):
    """The rank and the file, once the board is turned."""
    file = ord(square[0]) - ord("a")
    rank = int(square[1]) - 1
    for _ in range(seat):
        file, rank = 7 - rank, file
    return rank, file


def turns_of(decision):
    for action in decision.actions():
        after = decision.play(action)
        yield from [after] if isinstance(after, Turn) else turns_of(after)


def test_the_actions_lead_to_each_legal_turn_once(variant, random_game):
    for position, dice, turn in random_game(variant, 6).turns()[::3]:
        decision = Decision(position, dice)
        reached = [str(it) for it in turns_of(decision) if it != Turn("resign")]
        assert sorted(reached) == sorted(map(str, position.legal_turns(dice)))
        assert np.flatnonzero(decision.mask()).tolist() == decision.actions()
        squares = [
            seen_from(left, position.seat) + seen_from(to, position.seat) for left, to in turn.moves
        ]
        numbers = [np.ravel_multi_index(it, (8, 8, 8, 8)) for it in squares]
        assert turn.actions(position.seat) == (numbers or [PASS])


def test_every_action_outside_the_mask_is_refused(variant, random_game):
    position, dice, _ = random_game(variant, 7, turns=30).turns()[-1]
    decision = Decision(position, dice)
    for action in np.flatnonzero(~decision.mask()):
        with pytest.raises(ValueError, match=f"action {action}"):
            decision.play(action)


def test_the_planes_are_those_of_the_manual(variant, random_game):
    for position, dice, _ in random_game(variant, 8).turns()[::7]:
        pieces = position.pieces()
        for observer in Seat:
            expected = np.zeros((8, 8, chaturaji.PLANES), np.uint8)
            for square, (letter, kind) in pieces.items():
                steps = ("rbyg".index(letter) - observer) % 4
                plane = 5 * steps + "PBNEK".index(kind.replace("R", "E"))
                expected[(*seen_from(square, observer), plane)] = 1
            for steps in range(4):
                seat = (observer + steps) % 4
                has_pieces = any(piece[0] == "rbyg"[seat] for piece in pieces.values())
                expected[..., 20 + steps] = position.is_out(seat) or not has_pieces
                expected[..., 24 + steps] = position.points[seat]
                for further in range(3):
                    victim = (seat + 1 + further) % 4
                    expected[..., 32 + 3 * steps + further] = position.has_taken_king(seat, victim)
            for face in dice or ():
                expected[..., 28 + {1: 5, 6: 4}.get(face, face) - 2] += 1
            expected[..., 44] = position.quiet_turns
            expected[..., 47] = (position.seat - observer) % 4
            assert np.array_equal(Decision(position, dice).observation(observer), expected)


def test_a_first_move_shows_in_the_planes():
    start = Position(Position().fen().replace("- 0", "- 9"))
    for move, unused, quiet in [("b1c3", [0, 0, 0, 1], 9), ("a2a3", [0, 1, 0, 0], 0)]:
        second = Decision(start, (3, 5)).play(*Turn(move).actions(Seat.RED))
        planes = second.observation()[0, 0]
        assert (planes[28:32].tolist(), planes[44:].tolist()) == (unused, [quiet, 0, 1, 0])
        assert (second.seat, second.position, second.play(PASS)) == (
            0,
            start.play(move),
            Turn(move),
        )


def test_a_record_shows_that_a_position_has_stood_before():
    record = Record(Position("bK7/8/8/8/8/8/rP7/rR1rK5 r 300,3,4,0 y,g"))
    for turn in ["c1d1", "a8b8", "d1c1", "b8a8"]:
        assert Decision(record).observation()[0, 0, 45] == 0
        record.play(turn)
    assert Decision(record).observation()[0, 0, [24, 45]].tolist() == [255, 1]


def test_resigning_is_an_action_only_as_a_claim_of_the_win():
    board = "bK7/8/8/8/8/8/8/rK6gK r"
    assert Decision(Position(f"{board} 9,2,8,0 y,g", "modern")).play(RESIGN) == Turn("resign")
    assert RESIGN not in Decision(Position(f"{board} 8,2,8,0 y,g", "modern")).actions()
