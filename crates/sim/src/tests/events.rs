//! House rules, each effect against a closed form, and the worked examples.

use super::*;

/// The river on day 1, with an event that morning.
fn event(parts: &str, settings: &str) -> Scenario {
    quiet(
        "S",
        &format!(
            "events.test={{ moment = \"morning\", when = \"day == 1\", {parts} }}; {settings}"
        ),
    )
}

const MARCHES: f64 = 899.0 / 324.0;

#[test]
fn lost_energy_drowns_by_the_dice() {
    // Scores of 6 less a d6 drown on 1/6, 2/6 ... 6/6.
    assert_means(
        &event("lose_energy = \"1d6\", chance = 50", "energy.start=5"),
        &[("drowned", 34.0 * 0.5 * 3.5 / 6.0, 0.0)],
    );
}

#[test]
fn gained_energy_saves_each_man_on_his_own_roll() {
    let scenario = event(
        "gain_energy = 3, chance = 25, for_each_man = true",
        "energy.start=2",
    );
    assert_means(&scenario, &[("drowned", 34.0 * 0.75 * 0.5, 0.0)]);
}

#[test]
fn lost_poles_lower_the_score_but_not_below_none() {
    assert_means(
        &event("lose_poles = 1", "energy.start=5"),
        &[("drowned", 34.0 / 6.0, 0.0)],
    );
    assert_means(
        &event("lose_poles = 5", "energy.start=5"),
        &[("drowned", 34.0 * 2.0 / 6.0, 0.0)],
    );
}

#[test]
fn wounds_follow_their_table_and_count_against_the_event() {
    let bullets = event(
        "wound = \"bullet\", how_many = \"2d6\"",
        "policy.when.carry=never",
    );
    assert_means(
        &bullets,
        &[
            ("killed", 7.0 * 0.35, 0.0),
            ("left_wounded", 7.0 * 0.3, 0.0),
            ("lost_to_test", 7.0 * 0.65, 0.0),
        ],
    );
    assert_means(
        &event("wound = \"killed\", who = \"officer\", chance = 30", ""),
        &[("officer_survives", 0.7, 0.0), ("killed", 0.0, 0.0)],
    );
}

#[test]
fn stragglers_are_stranded_and_can_be_scored() {
    let scenario = event(
        "straggle = true, chance = 10, for_each_man = true",
        "scoring.face=0 - stragglers",
    );
    assert_means(
        &scenario,
        &[
            ("stranded", 3.4, 0.0),
            ("lost_to_test", 3.4, 0.0),
            ("face", -3.4, 0.0),
        ],
    );
}

#[test]
fn lost_days_delay_the_march_and_cannot_make_it_endless() {
    assert_means(
        &event("lose_days = \"1d6\", chance = 50", ""),
        &[("days", 1.0 + MARCHES + 1.75, 0.0)],
    );
    assert_means(
        &event("lose_days = 100", "events.test.when=always"),
        &[("days", 32.0, 0.0), ("stranded", 34.0, 0.0)],
    );
}

#[test]
fn a_day_lost_after_the_crossing_is_not_a_second_crossing() {
    let scenario = event(
        "lose_days = 1",
        "events.test.when=day == 2; energy.start=4; food.start=1",
    );
    let game = play(&scenario, Rolls::default().d6(Purpose::River, &[1; 35]));
    assert_eq!(
        (game.who(Fate::Arrived), game.end().day, game.end().rations),
        (34, 3, 1)
    );
}

#[test]
fn rations_come_and_go() {
    let eats = "policy.when.rest=rations > 0; events.test.moment=evening; events.test.when=day == 2 and times == 0";
    // Five platoons in six are still out to eat them.
    assert_means(
        &event("gain_rations = \"1d6\"", eats),
        &[("days", 1.0 + MARCHES + 3.5 * 5.0 / 6.0, 0.0)],
    );
    assert_means(
        &event("lose_rations = 5", &format!("{eats}; food.start=2")),
        &[("days", 1.0 + MARCHES, 0.0)],
    );
}

#[test]
fn face_is_added_to_any_formula() {
    assert_means(
        &event("gain_face = \"2d6\", chance = 20", ""),
        &[("face", 9.0 + 1.4, 0.0)],
    );
    assert_means(
        &event(
            "lose_face = 0.5, chance = 10, for_each_man = true",
            "scoring.face=0",
        ),
        &[("face", -1.7, 0.0)],
    );
}

#[test]
fn the_three_moments_fall_around_the_hazards_and_the_river() {
    let rules =
        "energy.start=5; hazards.river.artillery=100; artillery.hit=0; artillery.hit_exhausted=100";
    let at = |moment| {
        play(
            &event(
                "lose_energy = 3",
                &format!("{rules}; events.test.moment={moment}"),
            ),
            Rolls::default(),
        )
    };
    assert_eq!(at("morning").night(1).wounded.count(), 34);
    assert_eq!(at("after_hazards").who(Fate::Drowned), 34);
    assert_eq!(at("evening").energies(1), [1.0; 34]);
}

#[test]
fn an_event_moves_no_other_dice() {
    let rows =
        |settings: &str| engine::testing::rows_without_rolls(&built(&printed(settings)), 1, 500);
    let idle = "events.idle={ moment = \"morning\", chance = 50, lose_energy = 0 }";
    let flux = "events.flux={ moment = \"evening\", chance = 5, for_each_man = true, lose_energy = \"1d6\" }";
    assert_eq!(rows(idle), rows(""));
    assert_eq!(rows(&format!("{idle}; {flux}")), rows(flux));
}

#[test]
fn new_terrain_has_its_own_cost_cover_and_rows() {
    let swamp = "terrain.swamp={ letter = \"w\", cover = true, cost = 2, night_cost = 3 }; hazards.swamp_day.air=100";
    assert_eq!(
        play(
            &quiet("W S", &format!("{swamp}; policy.when.night=always")),
            Rolls::default()
        )
        .officer(1),
        17.0
    );
    let by_day = quiet("W S", &format!("{swamp}; policy.when.night=not next_swamp"));
    assert_eq!(play(&by_day, Rolls::default()).officer(1), 18.0);
    assert_means(&by_day, &[("killed", 34.0 * 0.5 * 0.05 * 0.2, 0.0)]);
}

#[test]
fn the_worked_examples_do_what_the_cookbook_says() {
    let mean = |name: &str, settings: &str, metric: &str| {
        let game = built(&edited(&library().scenario(name).unwrap(), settings));
        totals(&game, 10_000).estimates(game.layout())[game.layout().metric(metric).unwrap()].mean
    };
    assert!(mean("dysentery", "", "survival") < mean("sittang", "", "survival") - 0.1);
    assert!(mean("dysentery", "", "lost_to_straggling") > 1.0);
    assert!(
        mean("bring-them-home", "", "face")
            > mean("bring-them-home", "policy.when.carry=never", "face") + 3.0
    );
    assert!(
        mean("supply-dump", "", "survival")
            > mean("supply-dump", "events.supplies.chance=0", "survival")
    );
    let cost = |name| {
        mean(name, "policy.when.take_launcher=never", "survival") - mean(name, "", "survival")
    };
    assert!(cost("sittang") < 0.0 && cost("heavy-launcher") > 0.01);
}

#[test]
fn an_event_that_weakens_is_never_listed_as_costing_none() {
    for effect in ["lose_energy = 1", "wound = 'light'"] {
        let game = built(&event(effect, ""));
        let table = game.describe(&totals(&game, 10), &[]).tables.remove(0);
        assert!(
            table.rows.iter().all(|row| !row[0].show().contains("Test")),
            "{effect}"
        );
        assert!(
            table.notes[1]
                .starts_with("The rule “Test” comes into play on 1.0 days a game and weakens"),
            "{effect}"
        );
    }
    let game = built(&event("wound = 'bullet'", ""));
    assert_eq!(
        game.describe(&totals(&game, 10), &[]).tables[0].rows[0][0].show(),
        "Test (directly)"
    );
}

#[test]
fn the_authors_numbers_are_described_by_what_they_belong_to() {
    let params = event(
        "lose_energy = 1, knobs.too_weak = 3",
        "events.test.when=day < too_weak",
    )
    .build()
    .unwrap()
    .params;
    assert_eq!(
        params
            .get("events.test.knobs.too_weak")
            .unwrap()
            .description,
        "Test: too weak"
    );
}

#[test]
fn a_condition_that_is_seen_at_a_glance_plays_as_one_that_must_be_worked_out() {
    for (moment, when) in [
        ("morning", "day > 3 and next_paddy"),
        ("morning", "day == 2 or not officer_present"),
        ("evening", "marching and in_paddy"),
        ("evening", "not marching or in_yomas and day < 3"),
    ] {
        let games = |when: String| {
            let event = format!("{{ moment = '{moment}', when = '{when}', lose_energy = 1 }}");
            let scenario = printed(&format!("counters.luck=0; events.test={event}"));
            engine::testing::rows(&built(&scenario), 1, 300)
        };
        // Nothing that is seen at a glance settles this, since it hangs on a counter either way.
        let hidden = format!("({when}) and luck == 0 or luck == 1");
        assert_eq!(games(when.to_owned()), games(hidden), "{when}");
        assert_ne!(games(when.to_owned()), games("luck == 1".to_owned()));
    }
}
