use super::*;
use crate::eval::nnue::Nets;
use crate::eval::{EvaluatorKind, Model};
use crate::game::Variant;
use crate::host::native::Native;
use crate::parallel::Pool;
use crate::stats::{Sample, fixed};

fn usual() -> Recipe {
    RecipeFile::default().recipe(Variant::Modern, false, 1)
}

#[test]
fn the_default_recipes_are_within_the_limits_of_a_file() {
    for variant in Variant::ALL {
        for (is_from_random, number) in [(false, 1), (true, 1), (true, 30), (true, 1000)] {
            RecipeFile::default().recipe(variant, is_from_random, number).check().unwrap();
        }
    }
    assert_eq!(RecipeFile::default().recipe(Variant::Modern, true, 1000), usual());
}

/// The runs that made the embedded networks, each with its variant and its recipe. The manifests are also the samples
/// of version 1.
fn embedded_runs() -> [(Manifest, Variant, &'static str); 7] {
    macro_rules! run {
        ($name:literal, $variant:ident) => {
            run!($name, $variant, $name)
        };
        ($name:literal, $variant:ident, $recipe:literal) => {{
            let stored = include_str!(concat!("../../tests/nets/manifest-", $name, ".json"));
            let manifest = Manifest::decode(stored.as_bytes()).unwrap();
            assert_eq!(manifest.encode(), stored);
            (
                manifest,
                Variant::$variant,
                include_str!(concat!("recipes/embedded-", $recipe, ".toml")),
            )
        }};
    }
    [
        run!("modern", Modern),
        run!("dice", Chaturaji),
        run!("diceless", Diceless),
        run!("dice-bytes", Chaturaji),
        run!("modern-calibration", Modern, "calibration"),
        run!("diceless-calibration", Diceless, "calibration"),
        run!("dice-calibration", Chaturaji, "calibration"),
    ]
}

#[test]
fn the_embedded_networks_are_the_last_of_their_runs() {
    let [modern, dice, diceless, bytes, modern_fit, diceless_fit, dice_fit] =
        embedded_runs().map(|(manifest, ..)| manifest);
    let checksum = |manifest: &Manifest, number| {
        u32::from_str_radix(&manifest.net(number).unwrap().checksum, 16).unwrap()
    };
    let last = |manifest: &Manifest| checksum(manifest, manifest.latest());
    assert_eq!(last(&modern_fit), Nets::EMBEDDED.net(Variant::Modern).checksum());
    assert_eq!(last(&dice_fit), Nets::EMBEDDED.net(Variant::Chaturaji).checksum());
    for (run, next) in [(&modern, &modern_fit), (&bytes, &diceless_fit), (&diceless_fit, &dice_fit)]
    {
        assert_eq!(last(run), checksum(next, 0));
    }
    // Only the gate of `modern` promoted its last net; docs/dev/learning.md says why the others are embedded.
    assert_eq!(
        [&modern, &dice, &diceless, &bytes].map(|it| it.best() == it.latest()),
        [true, false, false, false]
    );

    // Two runs began with one file, and each changed its own network in it. A CRC-32 is affine, so that of the
    // file with both changes, with which the next run began, follows from those of the three others.
    assert_eq!(checksum(&dice, 0), checksum(&diceless, 0));
    assert_eq!(checksum(&dice, 0) ^ last(&dice) ^ last(&diceless), checksum(&bytes, 0));
}

#[test]
fn the_recipes_of_the_embedded_nets_are_those_that_made_them() {
    for (manifest, variant, recipe) in embedded_runs() {
        let file = RecipeFile::parse(recipe).unwrap();
        for generation in &manifest.generations {
            let recipe = file.recipe(variant, false, generation.number);
            // A generation that is not tested makes no use of these.
            let Recipe { gate_every, calibration_games, gate_rounds, .. } = recipe;
            let used = Recipe { gate_every, calibration_games, gate_rounds, ..generation.recipe };
            assert_eq!(recipe, used, "{variant}, generation {}", generation.number);
        }
    }
}

#[test]
fn a_file_and_its_stages_come_after_the_defaults() {
    let text = "\u{feff}games = 100\r\nending_weight = 4\r\n[[stage]]\r\nfrom = 3\r\nuntil = 4\r\ngames = 200\r\n";
    let file = RecipeFile::parse(text).unwrap();
    let games = [2, 3, 4, 5].map(|number| file.recipe(Variant::Modern, true, number).games);
    assert_eq!(games, [100, 200, 200, 100]);
    assert_eq!(
        file.recipe(Variant::Modern, false, 1),
        Recipe { games: 100, ending_weight: 4.0, ..usual() }
    );
}

#[test]
fn a_bad_recipe_names_its_fault() {
    for (text, cause) in [
        ("nodes = 1\ngmaes = 5", "line 2"),
        ("gmaes = 5", "unknown field `gmaes`"),
        ("rate = 0,001", "line 1"),
        ("games = -1", "expected u32"),
        ("games = 0", "games is 0; expected a number from 8 to 10000000"),
        ("rate = nan", "rate is NaN"),
        ("[[stage]]\nwidth = 200", "width is 200; expected one of [192, 384, 576, 768]"),
        ("player = \"worst\"", "expected `best` or `latest`"),
        ("from = 3", "belong under a line [[stage]]"),
        ("[[stage]]\nfrom = 3\nuntil = 2", "has no generation"),
        ("random = 60\n[[stage]]\nfrom = 7\nlopsided = 50", "from generation 7 on"),
    ] {
        let error = RecipeFile::parse(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

/// Rounds with this mean, and a standard deviation of 0.5.
fn rounds(count: u32, mean: f32) -> Sample {
    let mut sample = Sample::default();
    (0..count).for_each(|round| sample.add(fixed(mean + (round % 2) as f32 - 0.5), 1));
    sample
}

#[test]
fn a_net_must_beat_the_best_and_hold_its_own_against_outsiders() {
    let verdict = |count, duel, outside| {
        let gate = Gate {
            duel: rounds(count, duel),
            new_outside: rounds(count, outside),
            best_outside: rounds(100, 0.5),
        };
        gate.verdict(&usual())
    };
    assert_eq!(verdict(100, 0.1, 0.5), Some(Verdict::Promoted));
    assert_eq!(verdict(100, 0.02, 0.9), Some(Verdict::NotAhead));
    assert_eq!(verdict(100, 0.3, 0.3), Some(Verdict::WorseOutside));
    assert_eq!(verdict(98, 0.1, 0.5), None);
    // Only a clear result ends the gate early, and doubt about the outsiders is played out.
    assert_eq!(verdict(10, 1.0, 0.5), Some(Verdict::Promoted));
    assert_eq!(verdict(10, -1.0, 0.5), Some(Verdict::NotAhead));
    assert_eq!((verdict(10, 1.0, 0.0), verdict(4, 5.0, 0.5)), (None, None));
}

#[test]
fn the_gatekeeper_credits_each_net_with_its_own_games() {
    let recipe = Recipe { gate_rounds: 2, gate_movetime: 1, ..usual() };
    let pool = Pool::default();
    let models = [EvaluatorKind::Points.into(), Model::embedded()];
    let keeper = Gatekeeper::new(&Native, &pool, Variant::Diceless, &recipe, 1, models);
    let mut gate = Gate { best_outside: rounds(1, 1000.5), ..Gate::default() };
    assert!(keeper.advance(&mut gate, &|| true).is_none() && gate.rounds() == 0);
    keeper.advance(&mut gate, &|| false).unwrap();
    let counts = [gate.duel, gate.new_outside, gate.best_outside].map(|sample| sample.groups());
    assert_eq!((counts, gate.verdict(&recipe)), ([2; 3], Some(Verdict::NotAhead)));
}
