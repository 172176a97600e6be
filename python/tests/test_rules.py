"""Positions, turns, dice and records."""

import copy
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest

import chaturaji
from chaturaji import DiceRng, Position, Record, Seat, Turn


def test_a_position_lists_turns_and_plays_them_or_their_text():
    start = Position()
    assert [str(turn) for turn in start.legal_turns((2, 4))] == ["0000", "a1c3"]
    after = start.play("a1c3c3a5")
    assert after == start.play(Turn("a1c3c3a5"), (2, 2)) == start.play("22:Ba1-c3 c3xa5")
    assert (after.seat, after.points, after.piece_at("a5")) == (Seat.BLUE, (5, 0, 0, 0), "rB")
    assert after.has_taken_king(Seat.RED, Seat.BLUE)
    assert after.places == (1, 3, 3, 3)
    assert after.leads == pytest.approx((5, -5 / 3, -5 / 3, -5 / 3))
    assert (len(start.pieces()), len(after.pieces())) == (32, 31)
    assert Turn("a1c3c3a5").moves == [("a1", "c3"), ("c3", "a5")]


def test_a_fen_shows_its_variant_by_its_pieces():
    start = Position(variant="modern")
    assert Position(start.fen()) == Position(start.fen4()) == start != Position()
    assert start.play("resign").is_out(Seat.RED)


def test_positions_and_turns_hash_and_pickle(variant, random_game):
    record = random_game(variant, 1)
    positions = [position for position, _, _ in record.turns()] + [record.position]
    for values in (positions, [turn for _, _, turn in record.turns()]):
        copies = pickle.loads(pickle.dumps(values))
        assert copies == values == copy.deepcopy(values)
        assert list(map(hash, copies)) == list(map(hash, values))
        assert eval(repr(values[5])) == values[5]
    assert len(set(positions)) == len(positions)


def test_a_position_draws_every_piece_with_shapes_that_it_holds(variant):
    position = Position(variant=variant).play("b1c3")
    picture = ElementTree.fromstring(position._repr_svg_())
    names = {"#" + element.get("id", "") for element in picture.iter()}
    assert {it.get("href") for it in picture.iter() if it.get("href")} <= names
    drawn = [it for it in picture if it.tag.endswith("use") and it.get("href") != "#heading"]
    assert len(drawn) == 32
    assert "3  .  .  rN" in str(position)


def test_the_picture_of_a_record_has_none_of_its_text():
    record = Record()
    record.set_tag("Red", "<script>")
    record.add_comment("<script>")
    assert record._repr_svg_() == Position().svg()


def test_dice_are_those_of_the_engine_and_their_chances_add_up(variant):
    assert DiceRng(1).throw() == (3, 2)
    assert sum(chance for _, chance in chaturaji.rolls(variant)) == pytest.approx(1)
    assert (DiceRng().throw(variant) is not None) == Position(variant=variant).has_dice


def test_a_record_is_read_as_it_was_written(variant, random_game):
    record = random_game(variant, 2)
    record.set_tag("Red", "Ada")
    record.add_comment("the end")
    again = Record.parse(str(record))
    assert again == record
    assert again.tags()["Red"] == "Ada"
    assert again.comments() == {len(record.turns()): "the end"}
    before, dice, turn = record.turns()[-1]
    shorter = record.copy()
    assert shorter.undo() == (dice, turn)
    assert (shorter.position, record.position.is_over) == (before, True)


def test_pgn4_goes_both_ways(random_game):
    record = random_game("modern", 3)
    assert Record.parse(record.pgn4()).turns() == record.turns()
    assert "1. c2c3 resign" in str(Record.parse("1. f5-f6 .. R"))
    assert "'T' is left out" in Record.parse("1. R .. R .. R .. T").warnings[0]


def test_the_games_after_a_bad_one_are_read_on_any_thread(tmp_path):
    path = tmp_path / "club.pgn"
    path.write_text("35:a2a3 *\n35:a2a5 *\n55:b2b3 *\n", encoding="utf-16")
    games = chaturaji.read_records(path)
    assert str(next(games).turns()[0][2]) == "a2a3"
    with pytest.raises(ValueError, match="club.pgn, line 2"):
        next(games)
    with ThreadPoolExecutor() as pool:
        assert [game.turns()[0][1] for game in pool.submit(list, games).result()] == [(5, 5)]
    assert len(list(chaturaji.parse_records("a2a3 *\nb2b3 *"))) == 2


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Position(variant="chess"), "'chess'"),
        (lambda: Position("8/8 r"), "2 ranks"),
        (lambda: Position(Position().fen(), "modern"), "the variant is modern"),
        (lambda: Position().legal_turns(), "none were given"),
        (lambda: Position().legal_turns((1, 5)), "2 to 5, not 1"),
        (lambda: Position().legal_turns((-1, 5)), r"\(-1, 5\) is not a throw"),
        (lambda: Position().legal_turns((3, 5, 5)), "two faces"),
        (lambda: Position().legal_turns(35), "two faces"),
        (lambda: Position(variant="modern").legal_turns((3, 5)), "modern has no dice"),
        (lambda: Position().play("a2a5"), "cannot move to a5"),
        (lambda: Position().play("a2a3", (2, 2)), "no unused die"),
        (lambda: Position().play("35:a2a3", (5, 5)), "carries the dice 35"),
        (lambda: Position().play("Ka2a3"), "wrong letter"),
        (lambda: Position().play("resign"), "only in the variant modern"),
        (lambda: Position().play(None), "None is not a turn"),
        (lambda: Position().piece_at("i9"), "'i9'"),
        (lambda: Position().is_out(4), "4 is not a seat"),
        (lambda: Position().fen4(), "FEN4 is for modern"),
        (lambda: Turn("e4"), "'e4' is not a turn"),
        (lambda: DiceRng(-1), "-1 is not a seed"),
        (lambda: Record().pgn4(), "PGN4 is for modern"),
        (lambda: Record().undo(), "no turn"),
        (lambda: Record("a2a3"), "Record.parse"),
        (lambda: Record(Position(), variant="cubic"), "not both"),
        (lambda: Record().set_tag("Points", "1"), "'Points' cannot be set"),
        (lambda: Record.parse("a2a3 *\nb2b3 *"), "2 games"),
        (lambda: next(chaturaji.read_records("missing.pgn")), "'missing.pgn' cannot be read"),
        (lambda: next(chaturaji.read_records(".")), "not a regular file"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_damaged_text_is_read_or_raises_value_error(variant, random_game):
    rng = random.Random(4)
    record = random_game(variant, 4, turns=20)
    refused = 0
    for text, read in [(record.position.fen(), Position), (str(record), Record.parse)] * 300:
        at = rng.randrange(len(text))
        damage = rng.choice(["", "9", "/", " ", "{", "é", "\0", "\ud800", "rK", "9" * 30])
        try:
            read(text[:at] + damage + text[at + 1 :])
        except ValueError:
            refused += 1
    assert 300 < refused < 600
