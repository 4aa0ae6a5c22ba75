use crate::findings::{Compare, Found};
use crate::toy::{ask, prepared, refused, stopped};

fn compare(line: &str) -> Compare {
    let Found::Compare(found) = ask(&format!("compare {line}")) else {
        panic!()
    };
    found
}

fn names(found: &Compare) -> Vec<&str> {
    found.arms.iter().map(|arm| arm.name.as_str()).collect()
}

#[test]
fn intervals_cover_the_exact_values_95_times_in_100() {
    let mut question = prepared("compare raid raid+men=12+hazards.air=30 --games 400").unwrap();
    let before = 0.7 * 0.8 * 0.95;
    let after = 0.6 * 0.8 * 0.95;
    let mut covered = [0; 5];
    for seed in 0..1_000 {
        question.seed = seed;
        let Found::Compare(found) = question.answer(&()).found else {
            panic!()
        };
        let exact = [
            (found.estimate(1, "survival"), after),
            (found.estimate(1, "officer_survives"), after),
            (found.difference(1, "survival"), after - before),
            (found.difference(1, "officer_survives"), after - before),
            (found.difference(1, "face"), 12.0 * after - 10.0 * before),
        ];
        for (count, (found, value)) in covered.iter_mut().zip(exact) {
            *count += u32::from(found.low <= value && value <= found.high);
        }
    }
    // Three standard deviations either side of 950.
    assert!(
        covered.iter().all(|count| (929..=971).contains(count)),
        "{covered:?}"
    );
}

#[test]
fn few_games_and_rare_results_are_covered_too() {
    let survival = |air: f64| (0.9 - air / 100.0) * 0.8 * 0.95;
    for (games, air) in [(2, 60), (3, 60), (5, 30), (10, 30), (40, 30), (100, 22)] {
        let line = format!("compare raid raid+hazards.air={air} --games {games}");
        let mut question = prepared(&line).unwrap();
        let before = survival(20.0);
        let after = survival(air.into());
        let mut covered = [0; 3];
        for seed in 0..400 {
            question.seed = seed;
            let Found::Compare(found) = question.answer(&()).found else {
                panic!()
            };
            let exact = [
                (found.estimate(1, "survival"), after),
                (found.difference(1, "survival"), after - before),
                (found.difference(1, "officer_survives"), after - before),
            ];
            for (count, (found, value)) in covered.iter_mut().zip(exact) {
                *count += u32::from(found.low <= value && value <= found.high);
            }
        }
        // Three standard deviations under 380.
        assert!(
            covered.iter().all(|&count| count >= 367),
            "{line}: {covered:?}"
        );
    }
}

#[test]
fn a_result_that_never_varied_has_room_for_one_that_was_missed() {
    let found = compare("raid+men=10+river.drown=0 raid --games 100");
    let drowned = found.estimate(0, "drowned");
    // All ten men could drown in 3 games in 100, and none be seen.
    assert!(
        drowned.mean == 0.0 && (0.25..0.35).contains(&drowned.high),
        "{drowned:?}"
    );
}

#[test]
fn a_change_that_changes_nothing_gives_exactly_nothing() {
    let differences = &compare("raid raid+idle=9 --games 3").arms[1]
        .played
        .differences;
    assert!(differences.iter().all(|by| by.unwrap().is_nothing()));
    // A price can change only the score.
    let priced = compare("raid raid+prize=20 --games 3");
    assert!(
        priced.difference(1, "survival").is_nothing() && !priced.difference(1, "face").is_nothing()
    );
    assert_eq!(names(&compare("raid raid --games 9")), ["raid", "raid (2)"]);
    let differences = &compare("raid raid+idle=9 --games 2k").arms[1]
        .played
        .differences;
    assert!(differences.len() == 4 && differences.iter().all(|by| by.unwrap().is_nothing()));
}

#[test]
fn common_dice_narrow_the_interval() {
    let found = compare("raid raid+hazards.air=21 --games 5k");
    let [before, after] = [0, 1].map(|arm| found.estimate(arm, "survival").half_width());
    assert!(found.difference(1, "survival").half_width() < before.hypot(after) / 5.0);
}

#[test]
fn the_default_comes_first_and_each_headline_has_its_own_order() {
    let found = compare("raid");
    assert_eq!(names(&found), ["historical", "careful", "greedy"]);
    assert_eq!(
        [found.order("survival"), found.order("face")],
        [[1, 0, 2], [2, 0, 1]]
    );
    assert_eq!(
        names(&compare("raid --policy greedy --games 10")),
        ["historical", "greedy"]
    );
}

#[test]
fn the_first_two_are_paired_even_when_neither_is_the_first_arm() {
    let found = compare("raid --policy greedy --policy careful --policy careful --games 1k");
    assert!(found.leads[0].unwrap().is_nothing() && found.leads[1].unwrap().excludes_zero());
}

#[test]
fn the_grid_gives_the_mix_and_value_found_on_paper() {
    let grids = compare("duel duel+luck=5 --games 100k").grids;
    for (side, plan, share) in [(0, 0, 0.625), (1, 0, 0.75), (0, 1, 0.0)] {
        let plan = &grids[0].plans[side][plan];
        assert!(
            (plan.share - share).abs() < 0.01 && !plan.is_close,
            "{plan:?}"
        );
    }
    let [printed, lucky] = [0, 1].map(|grid| grids[grid].best.clone().unwrap());
    assert!(
        (printed.metrics[0].mean - 0.425).abs() < 0.004
            && (lucky.difference(0).mean - 0.05).abs() < 0.004
    );
}

#[test]
fn named_plans_restrict_the_grid_and_the_second_side_wants_the_score_low() {
    let found = compare("duel --red historical --games 5k");
    assert_eq!(
        names(&found)[found.order("red_win")[0]],
        "historical v rush"
    );
    assert!(found.arms.len() == 3 && found.grids.is_empty());
}

#[test]
fn a_stop_reports_the_games_finished_and_no_best_play() {
    for scenario in ["raid", "duel"] {
        let Found::Compare(found) = stopped(&format!("compare {scenario} --games 1M"), 5_000)
        else {
            panic!()
        };
        assert!(
            found.arms[0].played.games < 10_000
                && found.grids.iter().all(|grid| grid.best.is_none())
        );
    }
}

#[test]
fn a_scenario_s_own_policy_is_warned_of_only_where_it_is_dropped() {
    for (line, warned) in [
        ("run MINE --policy greedy", true),
        ("compare MINE --policy greedy --policy careful", true),
        ("compare MINE --policy greedy", false),
        ("run MINE", false),
        ("run raid+policy='\"greedy\"' --policy greedy", false),
    ] {
        let line = line.replace("MINE", "raid+policy.knobs.pace=4");
        let warnings = prepared(&line).unwrap().warnings;
        assert_eq!(
            warnings
                .iter()
                .any(|it| it.contains("--policy replaces the [policy]")),
            warned,
            "{line}"
        );
    }
}

#[test]
fn bad_input_is_refused() {
    refused(&[
        ("compare raid duel", "different games"),
        ("compare raid --policy historical", "only one thing"),
        ("compare raid --metric survivl", "did you mean `survival`"),
        ("compare raid --games 1e11", "limit"),
    ]);
}
