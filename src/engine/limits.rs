//! From the words of a `go` to the limits of a search.

use std::time::Duration;

use crate::game::Seat;
use crate::protocol::Go;
use crate::search::{Clock, Limits, MAX_DEPTH};

/// How long a `go` with no limit thinks.
const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// Longer times are cut to a year, so that no sum of them overflows.
const LONGEST_MILLISECONDS: u64 = 365 * 24 * 60 * 60 * 1000;

fn duration(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds.min(LONGEST_MILLISECONDS))
}

fn clock(go: &Go, mover: Seat, overhead: Duration) -> Option<Clock> {
    let own = go.times.get(mover.index()).copied().flatten();
    let left = own.or_else(|| go.times.into_iter().flatten().min())?;
    let left = duration(left.try_into().unwrap_or(0));
    // A clock that has run out means "move now", whatever would be added afterwards.
    let increment = go.increments.get(mover.index()).copied().flatten().filter(|_| !left.is_zero());
    let increment = duration(increment.unwrap_or(0));
    Some(Clock { left, increment, turns_to_go: go.movestogo, overhead })
}

/// The limits of depth, nodes and time.
pub fn of(go: &Go, mover: Seat, overhead: Duration) -> Limits {
    let clock = clock(go, mover, overhead);
    let is_bare = !go.infinite && go.depth.is_none() && go.nodes.is_none() && clock.is_none();
    Limits {
        depth: go.depth.map(|depth| depth.min(MAX_DEPTH)),
        nodes: go.nodes,
        movetime: go.movetime.map(duration).or(is_bare.then_some(DEFAULT_TIME)),
        clock,
        ..Limits::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Variant;
    use crate::protocol::Command;

    fn limits(line: &str, mover: Seat) -> Limits {
        let Ok(Command::Go(go)) = Command::parse(line, Variant::Chaturaji) else { panic!() };
        of(&go, mover, Duration::ZERO)
    }

    #[test]
    fn the_movers_clock_is_used_or_else_the_smallest() {
        for (line, mover, expected) in [
            ("go rtime 9 btime 8 ytime 7 gtime 6 rinc 1 binc 2", Seat::Blue, (8, 2)),
            ("go p1time 9 p3time 70 p3inc 3", Seat::Yellow, (70, 3)),
            ("go wtime 9 btime 8 winc 4", Seat::Red, (9, 4)),
            ("go wtime 9 btime 8 winc 4 binc 4", Seat::Green, (8, 0)),
            ("go rtime -40 rinc 5000", Seat::Red, (0, 0)),
        ] {
            let clock = limits(line, mover).clock.unwrap();
            assert_eq!((clock.left.as_millis(), clock.increment.as_millis()), expected, "{line}");
        }
    }

    #[test]
    fn only_a_go_without_a_limit_thinks_for_one_second() {
        for line in ["go", "go searchmoves 0000", "go rinc 5 movestogo 3"] {
            assert_eq!(limits(line, Seat::Red).movetime, Some(DEFAULT_TIME), "{line}");
        }
        for line in ["go infinite", "go depth 9", "go nodes 9", "go gtime 9"] {
            assert_eq!(limits(line, Seat::Red).movetime, None, "{line}");
        }
    }
}
