//! Mixes, from the file to the finding, on the toys' known odds.

use super::{library, raid};
use crate::{Found, Prepared};
use engine::scenario::{Built, Library};
use engine::testing::{conforms, rows};
use request::Request;
use std::collections::BTreeMap;
use std::sync::Arc;

fn reading(files: &[(&str, &str)]) -> Arc<Library> {
    let files = files
        .iter()
        .map(|(path, text)| (path.to_string(), text.to_string()));
    library().reading(Arc::new(files.collect::<BTreeMap<_, _>>()))
}

fn request(line: &str) -> Request {
    Request::parse(line, &["policy", "red", "blue"]).unwrap()
}

fn built(files: &[(&str, &str)], flags: &str) -> Result<Built, String> {
    let rules = request(&format!("run {flags}")).rules;
    crate::built(&reading(files), flags.split(' ').next().unwrap(), &rules)
        .map_err(|why| why.to_string())
}

fn is_near(built: &Built, expected: f64) -> bool {
    let total: i64 = rows(&*built.game, 1, 100_000)
        .iter()
        .map(|row| row[0])
        .sum();
    let mean = total as f64 / 1e5 / built.game.layout().metrics[0].denominator as f64;
    (mean - expected).abs() < 0.005
}

const HALVES: &str = "[mix]\nhistorical = 50\nrush = '50%'";

#[test]
fn the_sides_draw_apart_and_as_often_as_their_shares_say() {
    let files = [
        ("halves.toml", HALVES),
        (
            "own.toml",
            "nerve = 3\n[mix.a]\nchance = 10\nplan = 'hold'\n[mix.b]\nextends = 'rush'\n[mix.c]\nplan = 'flee'",
        ),
        ("over.toml", "extends = 'own'\nnerve = 8\nmix.a = 100"),
        (
            "table.toml",
            "extends = 'duel'\n[red.mix.a]\nchance = 25\nnerve = 7\n[red.mix.rush]\nchance = 75",
        ),
    ];
    for (flags, expected) in [
        // One roll for both would give (50 + 80) / 2.
        ("duel --red halves --blue halves", 0.45),
        ("duel --red own", 0.1 * 0.5 + 0.45 * 0.3 + 0.45 * 0.1),
        ("duel --red over", 0.45),
        ("table", 0.25 * 0.46 + 0.75 * 0.3),
        ("duel --red halves --set red.nerve=9 --set luck=-4", 0.3),
        ("duel --red halves --set red.mix.rush.plan=flee", 0.3),
        ("duel --red own --set red.mix.a.chance=0", 0.2),
    ] {
        let built = built(&files, flags).unwrap();
        conforms(&*built.game, 50);
        assert!(
            is_near(&built, expected) && built.warnings.is_empty(),
            "{flags}"
        );
    }
}

#[test]
fn each_game_is_the_game_of_the_plan_that_its_replay_names() {
    let files = [("m.toml", "[mix]\ncareful = 30\ngreedy = 70")];
    let mix = built(&files, "raid --policy m").unwrap().game;
    conforms(&*mix, 200);
    let plain = ["careful", "greedy"]
        .map(|name| built(&[], &format!("raid --policy {name}")).unwrap().game);
    let mut counts = vec![0; mix.layout().counters];
    let mut expected = vec![0; plain[0].layout().counters];
    for game in 0..200 {
        let replay = mix.replay(3, game);
        let drawn = ["careful", "greedy"]
            .iter()
            .position(|it| replay.story == [format!("Policy drawn by lot: {it}.")]);
        let mut row = replay.row.clone();
        plain[drawn.unwrap()].play(3, game, &mut row, Some(&mut expected));
        assert_eq!(row, replay.row);
        mix.play(3, game, &mut row, Some(&mut counts));
    }
    assert_eq!(counts, expected);
}

#[test]
fn every_file_that_is_written_plays_the_same() {
    let mix = "[mix.historical]\nchance = 40\n[mix.'my own']\nextends = 'greedy'\ndescription = 'Mine'\nwhen.loot = 'die > 4'";
    let first = built(
        &[("m.toml", mix)],
        "raid --policy m --set policy.knobs.pace=3",
    )
    .unwrap();
    assert!(is_near(
        &first,
        0.56 * (0.4 * 0.95 + 0.6 * (1.0 - 0.1 / 3.0))
    ));
    for (text, flags) in [
        (first.resolved_toml(), "again"),
        (first.editable_toml("Again"), "again"),
        (first.changes_toml("Again"), "again"),
        (first.policy_toml(0, "Again"), "raid --policy again"),
    ] {
        let again = built(&[("again.toml", &text)], flags).unwrap();
        assert_eq!(
            rows(&*again.game, 1, 300),
            rows(&*first.game, 1, 300),
            "{text}"
        );
        assert_eq!(
            (again.choices(0), again.warnings),
            (first.choices(0), vec![]),
            "{text}"
        );
    }
}

#[test]
fn a_sweep_moves_one_plan_or_all_or_a_share() {
    let library = reading(&[(
        "m.toml",
        "[mix.historical]\nchance = 50\n[mix.b]\nextends = 'rush'",
    )]);
    for (vary, expected) in [
        ("red.nerve=3,9", [0.4, 0.34]),
        ("red.mix.b.nerve=3,9", [0.4, 0.37]),
        ("red.mix.historical.chance=0,100", [0.3, 0.5]),
    ] {
        let asked = request(&format!("sweep duel --red m --vary {vary} --games 100k"));
        let Found::Sweep(sweep) = Prepared::new(&asked, &library).unwrap().answer(&()).found else {
            panic!()
        };
        let found = [0, 1].map(|at| sweep.lines[0].points[at].metrics[0].mean);
        assert!(
            found
                .iter()
                .zip(expected)
                .all(|(a, b)| (a - b).abs() < 0.005),
            "{vary}: {found:?}"
        );
    }
}

#[test]
fn a_mix_among_the_plans_compared_draws_apart_from_the_mix_of_them() {
    // Red's best is `halves` 3 times in 4, else `historical`, which makes hold 5 times in 8.
    let library = reading(&[("halves.toml", HALVES)]);
    let asked = request(
        "compare duel --red halves --red historical --blue historical --blue rush --games 200k",
    );
    let Found::Compare(found) = Prepared::new(&asked, &library).unwrap().answer(&()).found else {
        panic!()
    };
    assert!(
        (found.grids[0].best.as_ref().unwrap().metrics[0].mean - 0.425).abs() < 0.005,
        "{found:?}"
    );
}

#[test]
fn a_knob_for_the_whole_mix_need_only_be_of_use_to_one_plan() {
    let files = [(
        "m.toml",
        "extends = 'historical'\nmix.a.when.loot = 'die <= odd'\nmix.a.knobs.odd = 1\nmix.careful = 50",
    )];
    assert!(is_near(
        &built(&files, "raid --policy m --set policy.knobs.odd=6").unwrap(),
        0.56 * 0.95
    ));
    let unused = built(&files, "raid --policy m --set policy.knobs.even=6")
        .err()
        .unwrap();
    assert!(
        unused.contains("nothing uses `policy.knobs.even`"),
        "{unused}"
    );
    assert_eq!(raid(&[]).policy(0).plans().len(), 1);
}

#[test]
fn a_faulty_mix_is_refused_with_its_line() {
    let many: String = (0..13)
        .map(|plan| format!("mix.p{plan}.extends = 'rush'\n"))
        .collect();
    for (text, line, cause) in [
        ("mix.rush = 60\nmix.flee = 60", 2, "come to 120%"),
        ("mix.rush = 0.5\nmix.flee = 0.5", 1, "could be 50% or 0.5%"),
        ("mix.rush = 20\nmix.flee = 20", 2, "come to 40%"),
        ("mix.rush = -5\nmix.flee = 105", 1, "from 0 to 100"),
        ("mix.rsuh = 100", 1, "did you mean `rush`"),
        ("mix.halves = 100", 1, "a mix inside a mix"),
        (
            "mix.a.extends = 'rush'\nmix.a.mix.b.chance = 5",
            2,
            "a mix inside a mix",
        ),
        ("mix.a.extends = 'm'", 1, "cycle"),
        (
            "mix.a.extends = 'rush'\nmix.a.nerv = 5",
            2,
            "with `a` drawn: there is no parameter `red.nerv`",
        ),
        (&many, 13, "at most 12"),
    ] {
        let told = built(&[("m.toml", text), ("halves.toml", HALVES)], "duel --red m")
            .err()
            .unwrap();
        assert!(
            told.contains(cause) && told.contains(&format!("m.toml:{line}")),
            "{text}: {told}"
        );
    }
    let told = built(
        &[("m.toml", HALVES)],
        "duel --red m --set red.mix.rash.nerve=1",
    )
    .err()
    .unwrap();
    assert!(
        told.contains("no plan `rash`") && told.contains("`rush`"),
        "{told}"
    );
}
