//! A small evaluation that a person can follow: armies, and pieces under attack.

use super::{Bounds, Calibration, Evaluator, Forecast, Threats};
use crate::game::{Die, Kind, Piece, Position, Seat};
use crate::profile::Profile;

/// The share of the points on the board that is ever scored.
const HARVEST: f32 = 0.8;
/// With fewer turns than this left before the no-progress rule, the harvest shrinks.
const HARVEST_TURNS: f32 = 30.0;

pub struct Handmade;

impl Evaluator for Handmade {
    fn estimate(&mut self, position: &Position) -> Forecast {
        let threats = Threats::on(position);
        let (mut to_come, mut force, mut worth) = ([0.0; 4], [0.0; 4], 0.0);
        for (square, piece) in position.board().iter() {
            let points = f32::from(position.prize(piece));
            let mut survives = 1.0;
            for attacker in (0..4).map(|steps| position.seat().plus(steps)) {
                let attacks = |&kind: &Kind| threats.by_kind(attacker, kind).contains(square);
                let cheapest = position.rules().kinds.into_iter().find(attacks);
                let Some(kind) = cheapest.filter(|_| attacker != piece.seat()) else { continue };
                let guarded = threats.against(attacker).contains(square);
                let taken = survives * capture_chance(position, (attacker, kind), piece, guarded);
                to_come[attacker.index()] += taken * points;
                survives -= taken;
            }
            if position.is_playing(piece.seat()) {
                force[piece.seat().index()] +=
                    survives * Profile::of(position.variant()).force[piece.kind().index()];
            }
            worth += survives * points;
        }
        let time_left = (f32::from(position.quiet_turns_left()) / HARVEST_TURNS).min(1.0);
        let harvest = HARVEST * worth * time_left;
        let all_force = force.iter().sum::<f32>().max(1.0);
        for seat in 0..4 {
            to_come[seat] += harvest * force[seat] / all_force;
        }
        let bounds = Bounds::of(position);
        let points = bounds.points(to_come);
        let spread = 0.5 + 0.6 * harvest.sqrt();
        let logits = points.map(|points| points / spread);
        let calibration = Calibration::unfitted(position.variant());
        Forecast::from_logits(position, &bounds, points, logits, calibration)
    }
}

fn capture_chance(position: &Position, by: (Seat, Kind), victim: Piece, guarded: bool) -> f32 {
    let ((attacker, kind), variant) = (by, position.variant());
    let allowed = variant.rules().rolls.iter().filter(|(roll, _)| roll.allows(Die::moving(kind)));
    let rolled: f32 = allowed.map(|(_, chance)| chance).sum();
    let owner_first = position.is_playing(victim.seat())
        && victim.seat().after(position.seat()) < attacker.after(position.seat());
    let stays = if owner_first { Profile::of(variant).victim_stays } else { 1.0 };
    // A recapture is about as likely as the capture, and puts off a dearer attacker.
    let is_dearer = variant.rules().points(kind) > variant.rules().points(victim.kind());
    let willing = if guarded && is_dearer { 1.0 - rolled } else { 1.0 };
    0.9 * rolled * stays * willing
}
