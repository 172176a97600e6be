//! `chaturaji tune`.

use crate::sandbox::Sandbox;

#[test]
fn a_tuning_resumes_and_prints_what_the_engine_takes() {
    let sandbox = Sandbox::new();
    let tune = |file: &str, games: u32| {
        format!(
            "tune {file} --variant modern --only cpuct,policy_share --params cpuct=3 --nodes 40 --threads 1 --games {games}"
        )
    };
    let whole = sandbox.expect(&tune("whole.json", 16), 0, "After 16 games");
    sandbox.expect(&tune("parts.json", 8), 0, "After 8 games");
    assert_eq!(sandbox.expect(&tune("parts.json", 16), 0, ""), whole);
    let numbers = &sandbox.json("parts.json")["spsa"]["numbers"];
    assert!(
        numbers[0]["start"] == 3.0 && numbers[0]["mean"] != 3.0 && numbers[2].is_null(),
        "{numbers}"
    );

    let option = whole.lines().last().unwrap().strip_prefix("option.").unwrap();
    sandbox.write("list.txt", "startpos\n");
    let analyse = "analyse list.txt --variant modern --depth 9 --format csv";
    assert_ne!(
        sandbox.expect(&format!("{analyse} --option {option}"), 0, ""),
        sandbox.expect(analyse, 0, "")
    );

    sandbox.write("notes.json", r#"{"format": "mine"}"#);
    for (line, status, cause) in [
        ("tune parts.json --variant modern --games 20", 1, "it was begun with --variant modern"),
        ("tune notes.json", 2, "is never overwritten"),
        ("tune new.json --only cpuct", 2, "does not read cpuct in chaturaji"),
        ("tune new.json --only cpcut", 2, "'cpcut' is no number of the search"),
        ("tune new.json --params margin=-1", 2, "expected a number from 0.05 to 20"),
        ("tune new.json --variant modern --net old.net", 1, "has not learned modern"),
    ] {
        sandbox.expect_untouched(line, status, cause);
    }
}

#[test]
fn a_tuning_of_version_1_is_read_whole_and_goes_on() {
    let sandbox = Sandbox::new();
    let sample = include_bytes!("tuning-1.json");
    sandbox.write("a.json", sample);
    sandbox.write("modern.net", include_bytes!("../nets/version-2.net"));
    let tune = "tune a.json --variant modern --net modern.net --only cpuct,policy_share --nodes 40";
    sandbox.expect(&format!("{tune} --games 8"), 0, "After 8 games");
    assert_eq!(sandbox.read("a.json"), sample);
    sandbox.expect(&format!("{tune} --games 10"), 0, "After 10 games");
}

#[test]
fn the_number_for_other_rivals_is_listed_but_tuned_only_by_name() {
    let sandbox = Sandbox::new();
    let tune = "tune --variant modern --nodes 40 --games 2";
    sandbox.expect("tune --list --variant modern", 0, "rival_cpuct");
    assert!(!sandbox.expect(&format!("{tune} all.json"), 0, "root_cpuct").contains("rival_cpuct"));
    sandbox.expect(&format!("{tune} one.json --only rival_cpuct"), 0, "rival_cpuct=");
}

#[test]
fn the_list_has_the_numbers_of_the_chosen_search() {
    let sandbox = Sandbox::new();
    assert!(!sandbox.expect("tune --list --variant modern", 0, "root_cpuct").contains("shrinkage"));
    assert!(!sandbox.expect("tune --list", 0, "shrinkage").contains("cpuct"));
}
