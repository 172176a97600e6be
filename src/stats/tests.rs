//! Seeded simulations. `cargo test --lib stats -- --nocapture` prints their rates.

use std::f64::consts::TAU;

use super::sample::student;
use super::sprt::ELO_PER_DEVIATION;
use super::*;
use crate::game::Rng;

const ONE: i64 = 10_000;

fn uniform(rng: &mut Rng) -> f64 {
    (rng.below(1 << 30) as f64 + 0.5) / f64::from(1 << 30)
}

fn normal(rng: &mut Rng) -> f64 {
    (-2.0 * uniform(rng).ln()).sqrt() * (TAU * uniform(rng)).cos()
}

/// Mean 0 and deviation 1, with the long tail that a three-kings win gives.
fn skewed(rng: &mut Rng) -> f64 {
    let jump = if rng.below(10) == 0 { 0.9 } else { -0.1 };
    0.8 * normal(rng) + 2.0 * jump
}

/// The share of 4,000 trials in which the interval holds `truth`.
fn coverage(name: &str, truth: f64, mut trial: impl FnMut(&mut Rng) -> Estimate) -> f64 {
    let mut rng = Rng::seeded(3, 0);
    let holds = |found: &Estimate| (found.value - truth).abs() <= found.ci95.unwrap_or(f64::MAX);
    let rate = (0..4000).map(|_| trial(&mut rng)).filter(holds).count() as f64 / 4000.0;
    println!("{name}: the interval holds the truth in {:.1}%", 100.0 * rate);
    rate
}

/// Deals whose games share most of their luck, and one in five of which is not finished.
fn leads(rng: &mut Rng, deals: usize) -> Estimate {
    let mut sample = Sample::default();
    for _ in 0..deals {
        let games = if rng.below(5) == 0 { 1 + rng.below(3) as u32 } else { 4 };
        let shared = 5.0 * skewed(rng);
        let total: f64 = (0..games).map(|_| 1.5 + shared + 3.0 * normal(rng)).sum();
        sample.add((total * ONE as f64) as i64, games);
    }
    sample.mean(ONE)
}

fn wins(rng: &mut Rng) -> Estimate {
    let mut sample = Sample::default();
    for _ in 0..100 {
        let chance = 0.1 + 0.4 * uniform(rng);
        sample.add((0..4).filter(|_| uniform(rng) < chance).count() as i64, 4);
    }
    sample.mean(1)
}

#[test]
fn intervals_hold_the_truth_95_times_in_100() {
    let rates = [
        coverage("lead, 10 deals", 1.5, |rng| leads(rng, 10)),
        coverage("lead, 100 deals", 1.5, |rng| leads(rng, 100)),
        coverage("win share, 100 deals", 0.3, wins),
        coverage("Elo, 100 deals", 400.0 * (0.9f64 / 0.7).log10(), |rng| {
            elo(wins(rng), 1.0).unwrap()
        }),
    ];
    assert!(rates.iter().all(|rate| (0.93..0.965).contains(rate)), "{rates:?}");
}

/// The share of 1,500 tests that end with `wrong`.
fn error_rate(sprt: Sprt, true_elo: f64, noise: fn(&mut Rng) -> f64, wrong: Verdict) -> f64 {
    let mut rng = Rng::seeded(4, 0);
    let mut test = || {
        let mut sample = Sample::default();
        while sprt.verdict(sprt.llr(&sample)) == Verdict::Open {
            sample.add(((true_elo / ELO_PER_DEVIATION + noise(&mut rng)) * ONE as f64) as i64, 1);
        }
        sprt.verdict(sprt.llr(&sample))
    };
    (0..1500).filter(|_| test() == wrong).count() as f64 / 1500.0
}

#[test]
fn sprt_keeps_its_alpha_and_beta() {
    for (elos, alpha, beta) in [([0.0, 40.0], 0.05, 0.05), ([-50.0, 10.0], 0.02, 0.15)] {
        for (shape, noise) in [("normal", normal as fn(&mut Rng) -> f64), ("skewed", skewed)] {
            let sprt = Sprt::new(elos, alpha, beta).unwrap();
            let false_h1 = error_rate(sprt, elos[0], noise, Verdict::H1);
            let false_h0 = error_rate(sprt, elos[1], noise, Verdict::H0);
            println!("{elos:?} {shape}: {false_h1:.3} for {alpha}, {false_h0:.3} for {beta}");
            for (found, risk) in [(false_h1, alpha), (false_h0, beta)] {
                let noise = 2.5 * (risk * (1.0 - risk) / 1500.0_f64).sqrt();
                assert!((0.4 * risk..risk + noise).contains(&found), "{found} for {risk}");
            }
        }
    }
}

#[test]
fn a_few_deals_alike_decide_nothing_and_many_dead_heats_decide_for_h0() {
    let sprt = Sprt::new([0.0, 20.0], 0.05, 0.05).unwrap();
    let after = |deals, total| {
        let mut sample = Sample::default();
        (0..deals).for_each(|_| sample.add(total, 1));
        sprt.verdict(sprt.llr(&sample))
    };
    assert_eq!([after(0, 0), after(20, 7), after(20, 0)], [Verdict::Open; 3]);
    assert_eq!([after(100, 7), after(2000, 0)], [Verdict::H1, Verdict::H0]);
}

#[test]
fn an_interval_is_that_of_student() {
    let mut sample = Sample::default();
    sample.add(4, 4);
    assert_eq!(sample.mean(1), Estimate { value: 1.0, ci95: None });
    [8, 99, 24].into_iter().for_each(|total| sample.add(total, 4));
    sample.remove(99, 4);
    // The deals' means are 1, 2 and 6, with variance 7.
    assert!((sample.mean(1).ci95.unwrap() - 4.3027 * (7.0f64 / 3.0).sqrt()).abs() < 1e-9);
    for (freedom, quantile) in [(6, 2.4469), (10, 2.2281), (30, 2.0423), (1000, 1.9623)] {
        assert!((student(freedom) - quantile).abs() < 1e-3);
    }
}

#[test]
fn elo_is_the_same_from_both_sides() {
    let rating = |value, seats| elo(Estimate { value, ci95: None }, seats).map(|elo| elo.value);
    assert_eq!(rating(0.25, 1.0), Some(0.0));
    assert!((rating(10.0 / 13.0, 1.0).unwrap() - 400.0).abs() < 1e-9);
    assert!((rating(1.0 / 13.0, 3.0).unwrap() + 400.0).abs() < 1e-9);
    assert_eq!([rating(0.0, 1.0), rating(1.0 / 3.0, 3.0), rating(0.25, 4.0)], [None; 3]);
}

#[test]
fn a_figure_is_shown_with_only_the_possible_part_of_its_interval() {
    let place = |value, ci95| Estimate { value, ci95 }.within(Possible::PLACE);
    assert_eq!(format!("{:.2}", place(2.1, Some(0.4))), "2.10 ± 0.40");
    assert_eq!(format!("{:.2}", place(4.0, Some(0.0))), "4.00 ± 0.00");
    assert_eq!(format!("{:.2}", place(3.25, Some(1.52))), "3.25 (1.73 to 4.00)");
    assert_eq!(format!("{:.2}", place(3.25, Some(2.5))), "3.25");
    assert_eq!(format!("{:+.1}", place(3.0, None)), "+3.0");
    let wins = Estimate { value: -0.1, ci95: Some(1.028) }.within(Possible::SHARE);
    assert_eq!(wins.percent(), Bounded { value: 0.0, ci95: None, interval: None });
}

#[test]
fn a_gain_is_sure_also_where_its_interval_is_cut_and_never_without_one() {
    let gain = |value, ci95| Estimate { value, ci95 }.within(Possible::PLACE).map(|it| 2.5 - it);
    assert_eq!(format!("{:+.2}", gain(1.1, Some(0.2))), "+1.40 (+1.20 to +1.50)");
    assert_eq!(format!("{:+.2}", gain(2.501, Some(0.2))), "+0.00 ± 0.20");
    let gains = [gain(1.1, Some(0.2)), gain(3.9, Some(0.2)), gain(2.4, Some(0.2)), gain(1.0, None)];
    assert_eq!(gains.map(|it| it.is_positive()), [true, false, false, false]);
    assert_eq!(gains.map(|it| it.is_negative()), [false, true, false, false]);
}

#[test]
fn a_few_groups_that_agree_give_no_interval() {
    let interval = |totals: &[i64]| {
        let mut sample = Sample::default();
        totals.iter().for_each(|&total| sample.add(total, 4));
        sample.unless_flat(sample.mean(1)).ci95
    };
    assert_eq!((interval(&[2; 3]), interval(&[2; 10])), (None, Some(0.0)));
    assert!(interval(&[2, 2, 3]) > Some(0.0));
}
