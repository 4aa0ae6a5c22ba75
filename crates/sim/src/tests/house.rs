//! Counters, choices, tables, modifiers and the later moments, each against a closed form.

use super::*;
use engine::testing::{rows, rows_without_rolls};

/// The mean marches on the far bank.
const MARCHES: f64 = 899.0 / 324.0;

/// The river on day 1, a counter `n`, and an event at the start.
fn event(parts: &str, settings: &str) -> Scenario {
    quiet(
        "S",
        &format!("counters.n=0; events.test={{ moment = 'start', {parts} }}; {settings}"),
    )
}

fn table(roll: &str, labels: &[&str]) -> String {
    let rows: Vec<_> = labels
        .iter()
        .zip(1..)
        .map(|(label, nth)| format!("'{label}' = {{ set.n = {nth} }}"))
        .collect();
    format!("roll = '{roll}', rows = {{ {} }}", rows.join(", "))
}

#[track_caller]
fn assert_refused(scenario: &Scenario, words: &[&str]) {
    let problem = scenario.build().err().expect("it was accepted").to_string();
    assert!(
        words.iter().all(|words| problem.contains(words)),
        "{problem}"
    );
}

#[test]
fn a_counter_is_a_fact_a_total_and_a_metric_and_stays_in_its_range() {
    assert_means(
        &event("add.n = '2d6'", "scoring.face=2 * n"),
        &[("n", 7.0, 0.0), ("face", 14.0, 0.0)],
    );
    assert_means(&event("add.n = 'd6 - 4'", ""), &[("n", 0.5, 0.0)]);
    assert_means(&event("set.n = '1d6x1000'", ""), &[("n", 3500.0, 0.0)]);
    assert_means(
        &event("set.m = 'd6 - 4'", "counters.m={ min = -2, max = 1 }"),
        &[("m", -0.5, 0.0)],
    );
    assert_means(
        &event("add.n = 1, for_each_man = true, chance = '5+'", ""),
        &[("n", 34.0 / 3.0, 0.0)],
    );
    // Half the platoons leave the launcher, and its three face.
    assert_means(
        &event(
            "set.n = 1, chance = '1/2'",
            "policy.when.take_launcher=n == 1",
        ),
        &[("face", 7.5, 0.0)],
    );
}

#[test]
fn dice_may_stand_in_a_condition_a_chance_and_the_score() {
    assert_means(
        &event("when = '2d6 >= 8', add.n = 1", ""),
        &[("n", 15.0 / 36.0, 0.0)],
    );
    assert_means(
        &event("chance = '1d6x10', add.n = 1", ""),
        &[("n", 0.35, 0.0)],
    );
    assert_means(
        &event("chance = '10% + 2% * men', add.n = 1", ""),
        &[("n", 0.78, 0.0)],
    );
    assert_means(
        &quiet("S", "scoring.face=d6; scoring.win=face + d6 >= 8"),
        &[("face", 3.5, 0.0), ("win", 15.0 / 36.0, 0.0)],
    );
    assert_refused(&printed("policy.when.rest=d6 > 3"), &["never roll dice"]);
}

#[test]
fn a_chance_for_each_man_sees_that_man() {
    let after = |first: &str, chance: &str| {
        let second = format!(
            "events.second={{ moment = 'at_bank', for_each_man = true, chance = '{chance}', add.n = 1 }}"
        );
        event(first, &second)
    };
    assert_means(
        &after("how_many = 10, wound = 'light'", "if(man_wounded, 50, 10)"),
        &[("n", 5.0 + 2.4, 0.0)],
    );
    assert_means(
        &after("how_many = 4, lose_energy = 9", "man_energy"),
        &[("n", 0.4 + 5.7, 0.0)],
    );
    assert_means(
        &after("how_many = 3, wound = 'stretcher'", "100 * man_bearing"),
        &[("n", 6.0, 0.0)],
    );
    assert_refused(
        &event("chance = 'man_energy', add.n = 1", ""),
        &["not known at this moment", "each man"],
    );
}

#[test]
fn a_choice_is_taken_only_if_the_policy_says_so() {
    let offer = |settings| event("choice = 'Try it', chance = 50, add.n = 1", settings);
    assert_means(&offer(""), &[("n", 0.0, 0.0)]);
    assert_means(&offer("policy.when.test=men > 30"), &[("n", 0.5, 0.0)]);
    assert_refused(
        &printed("events.rest={ moment = 'start', choice = 'Rest', lose_days = 1 }"),
        &["own decisions"],
    );
}

#[test]
fn a_table_gives_each_row_its_share_of_the_dice() {
    let rows = ["2-4", "5-9", "10+"];
    assert_means(&event(&table("2d6", &rows), ""), &[("n", 2.0, 0.0)]);
    assert_means(
        &event(&table("2d6 + m", &rows), "counters.m=1"),
        &[("n", (3.0 + 2.0 * 23.0 + 3.0 * 10.0) / 36.0, 0.0)],
    );
    assert_means(
        &event(&table("2d6", &rows), "events.test.rows.5-9.from=7"),
        &[("n", (15.0 + 2.0 * 15.0 + 3.0 * 6.0) / 36.0, 0.0)],
    );
    assert_means(
        &event(&table("d66", &["11-26", "31-66"]), ""),
        &[("n", 5.0 / 3.0, 0.0)],
    );
    assert_means(
        &event(&table("d%", &["01-30", "31-00"]), ""),
        &[("n", 1.7, 0.0)],
    );
    // Beyond either end, the nearest row.
    assert_means(
        &event(&table("d6 + m", &["1-3", "4-6"]), "counters.m=50"),
        &[("n", 2.0, 0.0)],
    );
    assert_means(
        &event(&table("d6 - men", &["1-3", "4-6"]), ""),
        &[("n", 1.0, 0.0)],
    );
}

#[test]
fn a_row_falls_on_those_whom_its_event_struck() {
    let rows = "roll = 'd6', rows = { '1-4' = 'Nothing', '5-6' = { wound = 'killed' } }";
    assert_means(
        &event(&format!("for_each_man = true, {rows}"), ""),
        &[("killed", 34.0 / 3.0, 0.0)],
    );
    assert_means(
        &event(&format!("how_many = 6, {rows}"), ""),
        &[("lost_to_test", 2.0, 0.0)],
    );
}

#[test]
fn a_gap_or_an_overlap_is_refused_by_its_numbers() {
    for (roll, labels, words) in [
        ("2d6", &["2-4", "7-12"][..], "can roll 5-6"),
        ("2d6", &["3-6", "7-11"], "can roll 2 and 12"),
        ("2d6 + n", &["3-6", "7+"], "can roll 2"),
        ("d66 + n", &["11-26", "31+"], "can roll 27-30"),
        ("2d6", &["2-6", "5-12"], "both hold 5-6"),
        ("2d6", &["6-2", "7+"], "lowest first"),
    ] {
        assert_refused(&event(&table(roll, labels), ""), &[words]);
    }
    assert_refused(
        &event(&table("d6", &["1-3", "4-6"]), "events.test.rows.4-6.from=1"),
        &["at least one total"],
    );
    assert_refused(
        &event("add.guide = 1", ""),
        &["no counter `guide`", "[counters]"],
    );
    assert_refused(
        &event("when = 'ammunition > 0', add.n = 1", ""),
        &["`ammunition`", "[counters]"],
    );
    assert_refused(
        &event("when = 'broke_off', add.n = 1", ""),
        &["not known at this moment", "after a fight"],
    );
    assert_refused(&printed("counters.win=0"), &["already has a meaning"]);
}

#[test]
fn new_rows_replace_those_that_they_overlap() {
    let moved = "events.test.rows={ '1' = { set.n = 10 }, '2-4' = { set.n = 0 } }";
    assert_means(
        &event(&table("d6", &["1-2", "3-4", "5-6"]), moved),
        &[("n", (10.0 + 6.0) / 6.0, 0.0)],
    );
}

#[test]
fn a_modifier_that_always_holds_plays_as_the_edited_rules_do() {
    let play = |settings: &str| rows(&built(&printed(settings)), 1, 400);
    for (modifier, edit) in [
        (
            "add = { 'combat.lethality' = 50, 'river.die' = 6 }",
            "combat.lethality=150; river.die=12",
        ),
        (
            "add = { 'hazards.road.*' = 80 }",
            "hazards.road={ armour = 100, patrol = 100, rise = 85 }",
        ),
        (
            "add = { 'hazards.road.air' = 30, 'patrols.men' = 5 }",
            "hazards.road.air=30; patrols.men=4d10+5",
        ),
        (
            "set = { 'terrain.scrub.cover' = false, 'air.unseen_open' = '5+' }",
            "terrain.scrub.cover=false; air.unseen_open=5+",
        ),
    ] {
        assert_eq!(
            play(&format!("modifiers.m={{ {modifier} }}")),
            play(edit),
            "{modifier}"
        );
        assert_eq!(
            play(&format!("modifiers.m={{ when = 'day > 40', {modifier} }}")),
            play(""),
            "{modifier}"
        );
        assert_ne!(play(edit), play(""));
    }
}

#[test]
fn modifiers_hold_only_on_their_days_and_add_up() {
    let dear = "add.energy.day_march = 1, when = 'day >= 2'";
    let dearer = "add.energy.day_march = 2, when = 'day == 3'";
    let game = play(
        &quiet(
            "Y Y Y Y S",
            &format!("modifiers.a={{ {dear} }}; modifiers.b={{ {dearer} }}"),
        ),
        Rolls::default(),
    );
    assert_eq!(
        [1, 2, 3, 4].map(|day| game.officer(day)),
        [19.0, 17.0, 13.0, 11.0]
    );
    let halved = "events.test.moment=morning; events.test.when=day == 1; modifiers.m.add.events.test.chance=-30";
    assert_means(&event("chance = 60, add.n = 1", halved), &[("n", 0.3, 0.0)]);
}

#[test]
fn a_modifier_that_cannot_be_played_is_refused() {
    for (modifier, words) in [
        ("add.force.men = 1", "cannot change during a game"),
        ("add.hazards.rood.air = 1", "hazards.road.air"),
        ("add.posture.meeting = 60", "more than 100%"),
        ("add.river.die = 0.5", "whole number"),
        ("when = 'day > 1'", "changes nothing"),
    ] {
        assert_refused(&printed(&format!("modifiers.m={{ {modifier} }}")), &[words]);
    }
}

#[test]
fn a_day_at_the_bank_puts_off_the_crossing_and_poles_help() {
    let rafts = |parts| event(parts, "events.test.moment=at_bank; energy.start=2");
    // A score of 1 and 2 poles drowns on half the faces.
    assert_means(&rafts("gain_poles = 2"), &[("drowned", 34.0 / 6.0, 0.0)]);
    let game = play(
        &rafts("lose_days = 2, gain_poles = 3, who = 'everyone', add.n = 1"),
        Rolls::default(),
    );
    assert_eq!(
        (
            game.night(2).river_day,
            game.end().river_day,
            game.end().day
        ),
        (0, 3, 4)
    );
    assert_eq!(
        (game.who(Fate::Arrived), game.end().memory.counters[0]),
        (34, 1)
    );
    let watched = "events.test.moment=at_bank; hazards.river.artillery=100; artillery.hit=0; events.day={ moment = 'after_hazards', when = 'in_river', add.n = 1 }";
    assert_means(
        &event("lose_days = 'd6'", watched),
        &[("n", 4.5, 0.0), ("days", 4.5 + MARCHES, 0.0)],
    );
}

#[test]
fn the_pool_is_fed_before_it_is_shared_at_the_bank() {
    let fed = |parts| event(parts, "events.test.moment=at_bank; energy.start=2");
    assert_means(&fed("gain_pool = 34"), &[("drowned", 34.0 / 3.0, 0.0)]);
    assert_eq!(
        play(
            &event(
                "gain_pool = 5",
                "events.b={ moment = 'start', lose_pool = 9 }"
            ),
            Rolls::default()
        )
        .pool(1),
        0.0
    );
}

#[test]
fn after_a_fight_a_rule_knows_how_it_went() {
    let counts = ["all", "beaten", "fled", "foes", "theirs"]
        .map(|name| format!("counters.{name}=0"))
        .join("; ");
    let adds = "add = { all = 1, beaten = 'won', fled = 'broke_off', foes = 'guerrillas + patrol + lorries', theirs = 'won and hits_made == 0' }";
    let rules = format!(
        "{counts}; events.count={{ moment = 'after_fight', {adds} }}; scoring.face=fights_won"
    );
    for (policy, flees) in [("never", false), ("always", true)] {
        let game = built(&printed(&format!(
            "{rules}; policy.when.break_off={policy}"
        )));
        let layout = game.layout();
        let rows = rows(&game, 1, 2000);
        let cell = |row: &[i64], name| row[layout.metric(name).unwrap()];
        let fights = layout.metrics.len()
            + layout
                .details
                .iter()
                .position(|it| it.name == "fights")
                .unwrap();
        for row in rows.iter().filter(|row| cell(row, "arrived") > 0) {
            assert_eq!(
                ["all", "foes", "theirs"].map(|name| cell(row, name)),
                [row[fights], row[fights], 0]
            );
            assert_eq!(100 * cell(row, "beaten"), cell(row, "face"));
        }
        assert_eq!(rows.iter().any(|row| cell(row, "fled") > 0), flees);
    }
}

#[test]
fn an_authors_knob_wins_over_a_newer_name() {
    for name in ["won", "d6", "dav", "floor", "x", "mod", "man_energy"] {
        let knob = event(
            &format!("knobs.{name} = 30, when = '{name} == 30', add.n = 1"),
            "",
        );
        assert_means(&knob, &[("n", 1.0, 0.0)]);
    }
}

#[test]
fn a_new_rule_moves_no_other_roll() {
    let rules = "counters.n=0; events.a={ moment = 'after_fight', when = 'd6 > 2', roll = 'd6', rows = { '1-6' = { add.n = 'd6' } } }; \
        modifiers.m={ when = 'd6 > 3', add.air.hit_open = 0 }";
    let without = |mut row: Vec<i64>| (row.remove(12), row).1;
    let with: Vec<_> = rows_without_rolls(&built(&printed(rules)), 1, 500)
        .into_iter()
        .map(without)
        .collect();
    assert_eq!(with, rows_without_rolls(&built(&printed("")), 1, 500));
}

#[test]
fn no_rule_overflows_a_tally_or_goes_on_for_ever() {
    let greedy = |nth| {
        format!(
            "events.e{nth}={{ moment = 'morning', for_each_man = true, gain_pool = 'n', gain_energy = 'n * n', gain_poles = 100, \
            gain_rations = 'd6!', lose_days = 'n', add.n = '100d10000' }}"
        )
    };
    let rules = (0..8).map(greedy).collect::<Vec<_>>().join("; ");
    let scenario = printed(&format!(
        "counters.n={{ start = 9, max = 1000000 }}; force.men=63; calendar.end=31 December; {rules}"
    ));
    engine::testing::conforms(&built(&scenario), 1);
    assert_eq!(play(&scenario, Rolls::default()).end().day, 170);
}

#[test]
fn a_replay_shows_each_roll_row_and_counter() {
    let lines = |name: &str| {
        let game = built(&library().scenario(name).unwrap());
        (0..30)
            .flat_map(|number| game.replay(1, number).chapters)
            .flat_map(|chapter| chapter.lines)
            .collect::<Vec<_>>()
            .join("\n")
    };
    for (name, told) in [
        (
            "village-guide",
            &[
                "Choice: Hire a guide for a ration? Yes.",
                "Guide: from 0 to 1.",
                "rolling 7, comes to 9: row 9+, Rice.",
            ][..],
        ),
        (
            "ammunition",
            &[
                "on d6, needing 4+",
                "Ammunition: from 4 to 0 (-round).",
                "comes into force",
            ],
        ),
    ] {
        let lines = lines(name);
        assert!(told.iter().all(|told| lines.contains(told)), "{lines}");
    }
}

#[test]
fn the_examples_do_what_the_cookbook_says() {
    let mean = |name: &str, settings: &str, metric: &str| {
        let game = built(&edited(&library().scenario(name).unwrap(), settings));
        totals(&game, 10_000).estimates(game.layout())[game.layout().metric(metric).unwrap()].mean
    };
    for (name, worse, metric) in [
        ("village-guide", "policy.when.hire_guide=never", "survival"),
        ("ammunition", "counters.ammunition=0", "survival"),
        ("monsoon", "modifiers.monsoon.add.river.die=6", "survival"),
        ("rafts", "policy.when.rafts=never", "survival"),
        ("breaking-off", "policy.when.break_off=always", "face"),
        ("sergeant", "events.rounding_up.gain_men=0", "survival"),
        (
            "ferry",
            "events.boats.gain_poles=0; energy.start=12",
            "survival",
        ),
    ] {
        assert!(mean(name, "", metric) > mean(name, worse, metric), "{name}");
    }
}
