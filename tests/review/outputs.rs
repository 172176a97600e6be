//! The table, the page and the annotated record.

use crate::desk::{ANNOTATED, BLUNDER, Desk};

#[test]
fn the_table_has_each_turn_and_each_seat() {
    let shown = Desk::with(&format!("[Red \"Asha\"] {BLUNDER} 44:0000")).succeed("review in.pgn");
    let row = |start: &str| {
        let found = shown.lines().find(|line| line.trim_start().starts_with(start));
        found.unwrap_or_else(|| panic!("{shown}")).split_whitespace().collect::<Vec<_>>()
    };
    assert_eq!(row("1 ")[..6], ["1", "1", "Red", "22", "0000", "a1c3c3a5"]);
    assert_eq!([row("1 ").last(), row("2 ").last()], [Some(&"blunder"), Some(&"forced")]);
    assert_eq!(row("Red ")[6..], ["0", "0", "1", "Asha"]);
    assert!(shown.contains("Turn 1 cost Red"));
}

#[test]
fn the_page_stands_alone_with_a_chart_and_a_diagram_of_each_blunder() {
    let name = "<script>alert(1)</script>&";
    let desk = Desk::with(&format!("[Red \"{name}\"] {BLUNDER} * 22:a1c3c3a5 * {BLUNDER} *"));
    desk.succeed("review in.pgn --depth 2 --html out.html");
    let page = desk.read("out.html");
    assert_eq!(page.matches("<polyline").count(), 3 * 4);
    assert_eq!(page.matches("class=\"diagram\"").count(), 2);
    assert!(page.contains("boat a1–c3; boat c3–a5, taking Blue's king"));
    assert!(page.contains("&lt;script&gt;alert(1)&lt;/script&gt;&amp;"));
    assert!(["<script", "src=", "url(", "@import"].iter().all(|word| !page.contains(word)));
    for link in page.split("href=\"").skip(1) {
        let target = link.split('"').next().unwrap().strip_prefix('#').unwrap();
        assert!(page.contains(&format!("id=\"{target}\"")), "{target}");
    }
    assert!(page.trim_end().ends_with("</html>"));
}

#[test]
fn the_page_has_an_index_and_names_costly_turns_without_a_blunder() {
    let game = |name| format!("[Red \"{name}\"] 55:a2a3 55:b5c5 35:0000 * ");
    let desk = Desk::with(&["Asha", "Bela"].map(game).concat());
    let page = desk.succeed("review in.pgn --depth 2 --html -");
    assert!(page.contains("href=\"#game-2\""), "{page}");
    assert!(
        page.find("Asha") < page.find("<polyline") && page.contains("Round 1, Yellow"),
        "{page}"
    );
}

#[test]
fn a_blunder_links_to_its_diagram_and_the_page_counts_in_rounds() {
    let desk = Desk::with(&format!("{} {BLUNDER} *", "44:0000 ".repeat(4)));
    let page = desk.succeed("review in.pgn --depth 2 --html -");
    let after = |start: &str| page.split_once(start).unwrap_or_else(|| panic!("{page}")).1;
    assert!(after("href=\"#blunder-1-5\">").starts_with("In round 2"));
    assert!(after("<figure id=\"blunder-1-5\">").starts_with("<svg class=\"diagram\""));
    assert!(page.contains("Round 2: Red") && !page.contains("Turn 5"), "{page}");
}

#[test]
fn the_page_speaks_of_intervals_only_where_it_has_some() {
    let page = |games: &[(&str, &str)]| {
        let game = |(name, turn): &(&str, &str)| format!("[Red \"{name}\"] {turn} * ");
        Desk::with(&String::from_iter(games.iter().map(game)))
            .succeed("review in.pgn --depth 1 --html -")
    };
    let single = page(&[("Asha", "55:a2a3"), ("Bela", "55:b2b3")]);
    assert!(single.contains("All games") && !single.contains("intervals"), "{single}");
    let several = page(&[("Asha", "55:a2a3"), ("Asha", "55:b2b3"), ("Asha", "55:c2c3")]);
    assert!(several.contains("intervals") && several.contains('±'), "{several}");
}

#[test]
fn the_boards_old_stand_ins_for_a_name_are_no_players() {
    let game = |turn| format!("[Red \"Guest\"] [Blue \"Blue\"] [Green \"Ada\"] {turn} * ");
    let answer =
        Desk::with(&["55:a2a3", "55:b2b3"].map(game).concat()).answer("review in.pgn --depth 1");
    assert_eq!(answer["players"].as_array().unwrap().len(), 1);
    assert_eq!(answer["players"][0]["name"], "Ada");
}

#[test]
fn the_annotated_record_keeps_what_was_there_and_reads_back() {
    let tags = "[Event \"Club\"]\n[Annotator \"Asha\"]";
    let desk = Desk::with(&format!("{tags}\n{BLUNDER} {{oops [sic]}} 35: *"));
    let first = desk.answer("review in.pgn --depth 2 --pgnout once.pgn");
    let once = desk.read("once.pgn");
    for kept in ["[Event \"Club\"]", "\"Asha; chaturaji review", "best a1c3c3a5", " 35: *"] {
        assert!(once.contains(kept), "{once}");
    }
    assert!(once.contains("22:0000 {oops [sic] [%review ?? blunder, loss "), "{once}");
    assert_eq!(desk.answer("review once.pgn --depth 2 --pgnout twice.pgn"), first);
    assert_eq!(desk.read("twice.pgn"), once, "a second review replaces the first");
}

#[test]
fn the_comments_of_the_first_release_are_replaced() {
    let desk = Desk::with(ANNOTATED);
    desk.succeed("review in.pgn --depth 1 --pgnout out.pgn");
    let notes = |record: &str| record.matches("[%review ").count();
    assert!(notes(ANNOTATED) > 40);
    assert_eq!(notes(&desk.read("out.pgn")), notes(ANNOTATED));
}

#[test]
fn help_has_an_example() {
    for command in ["review", "rollout"] {
        let help = Desk::with("").succeed(&format!("{command} --help"));
        assert!(help.contains("Example") && help.contains(&format!("  chaturaji {command} ")));
    }
}
