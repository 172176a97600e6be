use proptest::prelude::*;

use super::{Reason, ReasonKind, Searched};
use crate::analysis::{Class, Judge, Scrutiny};
use crate::eval::Model;
use crate::game::{
    Dice, Game, History, Kind, Piece, Played, Position, Roll, Square, Step, Turn, Variant, samples,
};
use crate::notation::{file_name, parse_fen, parse_played, rank_name, said};
use crate::search::OnePly;

fn reason(position: &Position, played: Played, depth: u32) -> Option<Reason> {
    let model = Model::embedded();
    let judged = Judge::new(&model, Scrutiny::Depth(depth)).judge(
        (position, &History::default()),
        played,
        &|| false,
    );
    let (verdict, reason) = judged.unwrap();
    assert_eq!(reason.is_some(), verdict.class >= Some(Class::Inaccuracy));
    reason.inspect(|it| {
        assert_eq!([it.line[0].turn, it.best_line[0].turn], [played.turn, verdict.best])
    })
}

/// Each move of a line, which must be legal: the position before its turn, that turn, the piece and what it did.
fn moves(start: &Position, line: &[Played]) -> Vec<(Position, Turn, Piece, Step)> {
    let mut game = Game::new(*start);
    let mut moves = Vec::new();
    for &played in line {
        let before = *game.position();
        game.play(played).unwrap();
        let mut partial = before.begin(Roll::FREE);
        for made in played.turn.moves() {
            let piece = partial.board().at(made.from).unwrap();
            moves.push((before, played.turn, piece, partial.play(made).unwrap()));
        }
    }
    moves
}

fn on(position: &Position, square: Square) -> String {
    let variant = position.variant();
    format!("on {}{}", file_name(variant, square.file()), rank_name(variant, square.rank()))
}

/// Counts the pairs of faces with which the mover can take this piece there.
fn throws(position: &Position, prey: (Square, Piece)) -> String {
    let Some(faces) = position.rules().faces.clone() else { return String::new() };
    let takes = |&turn: &Turn| {
        moves(position, &[Played { dice: None, turn }])
            .iter()
            .any(|(.., step)| step.captures.contains(&prey))
    };
    let pairs = faces.clone().flat_map(|one| faces.clone().map(move |other| [one, other]));
    let rolls = pairs.map(|faces| Dice::new(faces, position.variant()).unwrap().roll());
    format!(
        "with {} throw",
        rolls.filter(|&roll| position.legal_turns(roll).iter().any(takes)).count()
    )
}

/// Whether what the text says happens in the line that it is about.
fn is_true(position: &Position, reason: &Reason) -> bool {
    let says = |words: &str| reason.text.contains(words);
    let mover = position.seat();
    let [played, best] = [&reason.line, &reason.best_line].map(|line| moves(position, line));
    let owned = |piece: Piece| format!("{}'s {}", piece.seat().name(), piece.kind().name());
    let mut losses = played.iter().flat_map(|(before, _, piece, step)| {
        let own = step.captures.iter().filter(|(_, victim)| victim.seat() == mover);
        own.map(move |&prey| (before, *piece, prey))
    });
    let does_it = |(before, turn, _, step): &(Position, Turn, Piece, Step)| {
        let chance = |prey| if before == position { String::new() } else { throws(before, prey) };
        let is_named = |&(square, victim): &(Square, Piece)| {
            let name = if before.is_playing(victim.seat()) {
                owned(victim)
            } else {
                "the dead king".into()
            };
            says(&format!("take {name} {}", on(before, square))) && says(&chance((square, victim)))
        };
        let after = before.after(*turn);
        let seat = before.seat();
        let captured: u16 =
            step.captures.iter().map(|&(_, victim)| u16::from(before.prize(victim))).sum();
        let checks =
            (after.points()[seat.index()] - before.points()[seat.index()]).saturating_sub(captured);
        step.captures.iter().any(is_named)
            || step
                .promotions
                .iter()
                .any(|(_, new)| says("promote a pawn to") && says(new.kind().name()))
            || says("two kings") && checks == 1
            || says("check three kings") && checks == 5
            || says("triumph") && step.captures.len() >= 3
            || says("the three kings") && after.holds_three_kings(seat)
    };
    match reason.kind {
        ReasonKind::PieceLeft => losses.any(|(before, captor, (square, victim))| {
            let by =
                if before.rules().has_dice() { captor.seat().name().into() } else { owned(captor) };
            says(&format!("the {} {}", victim.kind().name(), on(before, square)))
                && says(&by)
                && says(&throws(before, (square, victim)))
        }),
        ReasonKind::KingExposed => losses.any(|(_, captor, (_, victim))| {
            let attacks = |(before, turn, ..): &(Position, Turn, Piece, Step)| {
                let is_other = ![mover, captor.seat()].contains(&before.seat());
                let attackers = super::cause::attackers(&before.after(*turn), mover);
                is_other
                    && !attackers.is_empty()
                    && says(&format!("{}'s {}", before.seat().name(), said(before, *turn)))
            };
            victim.kind() == Kind::King && says(&owned(captor)) && played.iter().any(attacks)
        }),
        ReasonKind::KingChased => {
            let [own, other] = [&played, &best].map(|moves| {
                let is_check = |(before, turn, ..): &&(Position, Turn, Piece, Step)| {
                    let [old, new] = [*before, before.after(*turn)]
                        .map(|it| super::cause::attackers(&it, mover));
                    before.seat() != mover && new.into_iter().any(|from| !old.contains(from))
                };
                moves.iter().filter(is_check).count()
            });
            let other = if other == 0 { "none".to_owned() } else { other.to_string() };
            says(&format!("has {own} checks")) && says(&format!("has {other}."))
        }
        ReasonKind::Trade => losses.any(|(before, captor, (square, victim))| {
            let first = played.iter().filter(|(at, ..)| at == position);
            let gains = first.flat_map(|(.., step)| &step.captures).any(|&(at, _)| at == square);
            gains
                && says(&format!("the {} gets", victim.kind().name()))
                && says(&format!("but {}", captor.seat().name()))
                && says(&throws(before, (square, victim)))
        }),
        ReasonKind::GiftToRival => {
            played.iter().any(|it| says(&format!("lets {}", it.2.seat().name())) && does_it(it))
        }
        ReasonKind::EarlyEnd => {
            let mut game = Game::new(*position);
            reason.line.iter().for_each(|&played| game.play(played).unwrap());
            let last = game.position();
            let end = last.claim().unwrap_or(*last);
            let own = end.points()[mover.index()];
            let place = ["first", "second", "third", "last"]
                [end.points().iter().filter(|&&it| it > own).count()];
            end.is_over()
                && says(&format!("{place} on {own} point"))
                && says("at once") == (reason.line.len() == 1)
                && says(&format!("lets {} claim", last.seat().name())) != last.is_over()
        }
        ReasonKind::MissedClaim => {
            position.claim().is_some() && reason.best_line[0].turn == Turn::RESIGN
        }
        ReasonKind::MissedResignation => reason.best_line[0].turn == Turn::RESIGN,
        ReasonKind::Resignation => reason.line[0].turn == Turn::RESIGN,
        ReasonKind::None => says("no short reason"),
        _ => {
            says(&said(position, reason.best_line[0].turn))
                && best.iter().any(|it| it.2.seat() == mover && does_it(it))
        }
    }
}

proptest! {
    #![proptest_config(samples::seeded(300))]

    #[test]
    fn a_reason_is_true_of_its_lines(seed: u64) {
        let game = samples::game(samples::variant(seed), seed, 1 + (seed / 4 % 100) as usize);
        let (position, played) = game.replay().last().unwrap();
        if let Some(reason) = reason(&position, played, if position.rules().has_dice() { 2 } else { 7 }) {
            prop_assert!(is_true(&position, &reason), "{position} {played}: {reason:?}");
        }
    }
}

#[test]
fn a_reason_gives_the_turns_that_bring_a_piece_to_its_square() {
    let position = parse_fen("bK2bR3yK/bP7/8/8/7gK/7gP/rP7/rK1rR5 r", Variant::Modern).unwrap();
    let text = |played: &[&str]| {
        let turns = [played, &["a2a3"]]
            .map(|line| Vec::from_iter(line.iter().map(|it| it.parse().unwrap())));
        let [played, best] =
            turns.each_ref().map(|turns| Searched { turns, forecast: Default::default() });
        let one_ply = &mut OnePly::new(&Model::embedded());
        super::explain(
            one_ply,
            &mut |_, _| None,
            (&position, &History::default()),
            [&played, &best],
            false,
        )
        .text
    };
    assert!(text(&["c1d1", "d8d1"]).ends_with("to be taken by Blue's boat."));
    let later = text(&["a1b1", "d8d7", "h8g8", "h4g4", "c1d1", "d7d1"]);
    assert!(later.ends_with("the boat on g4 after Rg11-g10, Kk11-j11, Kk7-j7, Rf4-g4."), "{later}");
}

#[test]
fn a_king_that_is_checked_again_and_again_is_a_reason() {
    let position = parse_fen("bK2bR3yK/bP7/8/8/7gK/8/rP7/rK7 r", Variant::Modern).unwrap();
    let chase = "a1b1 d8b8 h8g8 h4g4 b1c1 b8c8";
    let turns =
        [chase, "a2a3"].map(|line| Vec::from_iter(line.split(' ').map(|it| it.parse().unwrap())));
    let [played, best] =
        turns.each_ref().map(|turns| Searched { turns, forecast: Default::default() });
    let one_ply = &mut OnePly::new(&Model::embedded());
    let start = (&position, &History::default());
    let reason = super::explain(one_ply, &mut |_, _| None, start, [&played, &best], false);
    assert!(reason.kind == ReasonKind::KingChased && is_true(&position, &reason), "{reason:?}");
}

#[test]
fn plain_blunders_get_their_plain_reasons() {
    let start = |variant| Position::start(variant).to_string();
    for (variant, fen, turn, text) in [
        (
            Variant::Chaturaji,
            start(Variant::Chaturaji),
            "22:0000",
            "It misses the chance to take Blue's king on a5, by a1–c3 c3–a5.",
        ),
        (
            Variant::Chaturaji,
            "bK2bE4/bP7/8/8/7gK/7gP/rP7/rK1rE5 r".to_owned(),
            "24:c1d1",
            "It leaves the elephant on d1 to Blue, who can take it with 7 throws in 16. In the end Blue gains most.",
        ),
        (
            Variant::Modern,
            "bK2bR3yK/bP7/8/8/7gK/7gP/rP7/rK1rR5 r".to_owned(),
            "c1d1",
            "It leaves the boat on g4 to be taken by Blue's boat.",
        ),
        (
            Variant::Modern,
            "yR7/bN2yKyP2yP/5yNyP1/1bBbP5/4gN2gK/6gP1/rPbKrP2gP2/rRrNrBrK2gPgR y 0,10,9,1 r"
                .to_owned(),
            "a8a7",
            "It leaves the king on g10 to be taken by Blue's bishop.",
        ),
        (
            Variant::Modern,
            "bK7/8/8/8/8/8/1bR6/rR6rK r 9,5,8,0 y,g".to_owned(),
            "a1a2",
            "Resigning would have claimed",
        ),
    ] {
        let position = parse_fen(&fen, variant).unwrap();
        let reason = reason(&position, parse_played(turn, variant).unwrap(), 6).unwrap();
        assert!(reason.text.starts_with(text) && is_true(&position, &reason), "{reason:?}");
    }
}

#[test]
fn a_capture_that_the_played_turn_makes_too_is_not_missed() {
    let fen = "8/4yNyP2/1bP3yP2/yE6gK/4rP1gP1/6gP1/1rPrP3gP1/6rEgE y 9,15,11,8 by,yb,gr 5 10";
    let position = parse_fen(fen, Variant::Chaturaji).unwrap();
    let played = parse_played("43:e7g8a5h5", Variant::Chaturaji).unwrap();
    let reason = reason(&position, played, 5).unwrap();
    assert!(!reason.text.contains("take Green's king"), "{reason:?}");
}

#[test]
fn a_threat_names_the_rival_its_prey_and_the_throws() {
    let one_ply = &mut OnePly::new(&Model::embedded());
    for (variant, fen, text) in [
        (
            Variant::Chaturaji,
            "bK2bE4/bP7/8/8/7gK/7gP/rP7/rK2rE4 r",
            "Blue threatens to take Red's elephant on d1, with 7 throws in 16.",
        ),
        (
            Variant::Modern,
            "bK2bR3yK/bP7/8/8/7gK/7gP/rP7/rK2rR4 r",
            "Blue threatens to take Red's boat on g4, by Rg11xRg4",
        ),
    ] {
        let threats = super::threats(one_ply, &parse_fen(fen, variant).unwrap());
        assert!(threats.iter().any(|it| it.text.starts_with(text)), "{threats:?}");
    }
    assert_eq!(super::threats(one_ply, &Position::start(Variant::Modern)), []);
}
