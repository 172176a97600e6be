//! Seeded games and positions for the tests of every module.

use proptest::test_runner::{Config, RngSeed};

use super::{Board, Game, KingsTaken, Piece, Played, Position, Rng, Roll, Seat, Turn, Variant};

/// A property test that runs the same `cases` every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1030), failure_persistence: None, ..Config::default() }
}

/// Up to `turns` random turns from the start. Every other turn grabs the most points, so that
/// captures, promotions and endings all come up.
pub fn game(variant: Variant, seed: u64, turns: usize) -> Game {
    let mut rng = Rng::seeded(seed, 0);
    let mut game = Game::new(Position::start(variant));
    while game.turns().len() < turns && !game.position().is_over() {
        let (position, dice) = (*game.position(), rng.throw(variant));
        let mut legal = position.legal_turns(Roll::of(dice));
        if rng.below(2) == 0 {
            let score = |turn: &_| position.after(*turn).points()[position.seat().index()];
            let most = legal.iter().map(score).max();
            legal.retain(|turn| Some(score(turn)) == most);
        }
        let resigns = variant.rules().allows_resigning() && rng.below(150) == 0;
        let turn = if resigns { Turn::RESIGN } else { legal[rng.below(legal.len())] };
        game.play(Played { dice, turn }).expect("the turn is listed as legal");
    }
    game
}

pub fn variant(seed: u64) -> Variant {
    Variant::ALL[seed as usize % Variant::ALL.len()]
}

/// An unfinished position from anywhere in a game; the seed picks the variant too.
pub fn position(seed: u64) -> Position {
    let game = game(variant(seed), seed, 1 + (seed / 4 % 120) as usize);
    game.replay().last().expect("the start is not over").0
}

/// The rows of a file in `tests/vectors`, split into their columns.
pub fn rows(file: &'static str) -> impl Iterator<Item = Vec<&'static str>> {
    let lines = file.lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.split('|').map(str::trim).collect())
}

/// The same position with the board turned, so that Blue's army is Red's.
pub fn quarter_turn(position: &Position) -> Position {
    let mut setup = position.setup();
    setup.board = Board::EMPTY;
    for (square, piece) in position.board().iter() {
        let turned = Piece::new(piece.seat().plus(3), piece.kind());
        setup.board.put(square.seen_from(Seat::Blue), turned);
    }
    setup.kings_taken = KingsTaken::default();
    for (captor, victim) in position.kings_taken().iter() {
        setup.kings_taken.insert(captor.plus(3), victim.plus(3));
    }
    setup.out = position.out().iter().map(|seat| seat.plus(3)).collect();
    setup.seat = setup.seat.plus(3);
    setup.points.rotate_left(1);
    setup.validate(position.variant()).expect("turning keeps a position legal")
}
