//! What a modifier reaches and when, and whose answer a choice gets, each against a closed form.

use super::*;
use engine::params::Value;
use engine::testing::signature;
use proptest::sample::select;
use std::collections::BTreeMap;

/// An event that adds 1 to `n` at the start, by `chance`, while a modifier does `change` to that chance.
fn modified(chance: &str, change: &str) -> Scenario {
    let event = format!("events.e={{ moment = 'start', chance = '{chance}', add.n = 1 }}");
    quiet(
        "S",
        &format!("counters.n=0; counters.guide=1; {event}; modifiers.m={{ {change} }}"),
    )
}

/// The scenario `my.toml`, among these `files` of the author's.
fn own(files: &[(&str, &str)]) -> Scenario {
    let files: BTreeMap<String, String> = files
        .iter()
        .map(|&(name, text)| (name.into(), text.into()))
        .collect();
    library()
        .reading(Arc::new(files))
        .scenario("my.toml")
        .unwrap()
}

#[test]
fn a_bare_number_smaller_than_the_die_is_pips_and_any_other_is_per_cent() {
    for (chance, added, expected, printed) in [
        ("5+", "1", 0.5, "+1 pip: 5+ becomes 4+"),
        ("5+", "-1", 1.0 / 6.0, "-1 pip: 5+ becomes 6+"),
        ("5+", "5", 1.0, "+5 pips: 5+ becomes 1+"),
        ("5+", "'1%'", 1.0 / 3.0 + 0.01, "+1%"),
        ("5+", "-20", 1.0 / 3.0 - 0.2, "-20%"),
        ("1 in 6", "2", 0.5, "+2 pips: 1 in 6 becomes 3 in 6"),
        (
            "8+ on 2d6",
            "1",
            21.0 / 36.0,
            "+1 pip: 8+ on 2d6 becomes 7+ on 2d6",
        ),
        (
            "1+ on 2d6",
            "-2",
            35.0 / 36.0,
            "-2 pips: 2+ on 2d6 becomes 3+ on 2d6",
        ),
        ("d6 >= 5", "1", 0.5, "+1 pip: 5+ on d6 becomes 4+ on d6"),
        ("01-30", "5", 0.35, "+5%"),
        ("30", "5", 0.35, "+5%"),
        ("men", "16", 0.5, "+16%"),
        ("d6 + guide >= 6", "1", 0.5, "+1 pip"),
        ("d6 < 2 + guide", "1", 0.5, "+1 pip"),
        ("6+ on d6 + guide", "'10%'", 1.0 / 3.0 + 0.1, "+10%"),
    ] {
        let scenario = modified(chance, &format!("add.events.e.chance = {added}"));
        assert_means(&scenario, &[("n", expected, 0.0)]);
        let built = scenario.build().unwrap();
        let tables = built.game.printed(&built.params);
        let table = tables
            .iter()
            .find(|table| table.name == "modifiers")
            .unwrap();
        assert_eq!(table.rows[0][3].show(), printed, "{chance}");
    }
    for (chance, added, words) in [
        ("5+", "0.2", "\"20%\" or \"0.2%\""),
        ("d6 > 4 or d8 > guide", "1", "no pips to add to"),
    ] {
        let problem = modified(chance, &format!("add.events.e.chance = {added}"))
            .build()
            .err()
            .unwrap();
        assert!(problem.to_string().contains(words), "{problem}");
    }
}

#[test]
fn a_sweep_keeps_an_addition_in_the_unit_that_it_was_typed_in_and_so_does_its_file() {
    let key = "modifiers.m.add.events.e.chance";
    for (typed, swept, expected) in [
        ("20", 2, 1.0 / 3.0 + 0.02),
        ("'20%'", 2, 1.0 / 3.0 + 0.02),
        ("1", 2, 2.0 / 3.0),
    ] {
        let swept = modified("5+", &format!("add.events.e.chance = {typed}"))
            .with_values([(key, swept.into())]);
        assert_means(&swept, &[("n", expected, 0.0)]);
        let again = own(&[("my.toml", &swept.build().unwrap().resolved_toml())]);
        assert_eq!(
            signature(&built(&again), 300),
            signature(&built(&swept), 300),
            "{typed}"
        );
    }
}

#[test]
fn a_search_that_writes_a_chance_in_other_dice_leaves_the_addition_in_its_unit() {
    let respelt = |typed: &str, chosen: Value| {
        modified(typed, "add.events.e.chance = 5").with_values([("events.e.chance", chosen)])
    };
    let in_dice = respelt("30", "4+ on d6".into());
    assert_means(&in_dice, &[("n", 0.55, 0.0)]);
    assert_means(
        &own(&[("my.toml", &in_dice.build().unwrap().resolved_toml())]),
        &[("n", 0.55, 0.0)],
    );
    assert_means(
        &respelt("15+ on d20", "11+ on d20".into()),
        &[("n", 0.75, 0.0)],
    );
    for scenario in [
        respelt("15+ on d20", 30.into()),
        modified("count(3d6 == 6) >= 1", "add.events.e.chance = 1"),
    ] {
        assert!(
            scenario
                .build()
                .err()
                .unwrap()
                .message()
                .contains("no pips to add to")
        );
    }
}

#[test]
fn a_modifier_reaches_formulas_ranges_and_the_roll_on_a_table() {
    let with = |parts: &str, change: &str| {
        quiet(
            "S",
            &format!(
                "counters.n=0; events.e={{ moment = 'start', {parts} }}; modifiers.m={{ {change} }}"
            ),
        )
    };
    let table = "roll = 'd6', rows = { '1-4' = 'Nothing', '5-6' = { add.n = 1 } }";
    for (parts, change, expected) in [
        ("add.n = '1-3'", "add.events.e.add.n = 2", 4.0),
        ("add.n = 'men + d6'", "add.events.e.add.n = -4", 33.5),
        (
            "add.n = 1, chance = 'men'",
            "set.events.e.chance = '1 in 4'",
            0.25,
        ),
        (
            "add.n = 1, chance = 10",
            "set.events.e.chance = '2 * men'",
            0.68,
        ),
        (
            "add.n = 1, chance = 'men'",
            "add = { 'events.*.chance' = 6 }",
            0.4,
        ),
        (table, "add.events.e.roll = 2", 4.0 / 6.0),
    ] {
        assert_means(&with(parts, change), &[("n", expected, 0.0)]);
    }
}

#[test]
fn a_modifier_on_a_counter_holds_from_the_moment_that_the_counter_changes() {
    let games = |settings: &str| {
        let game = built(&printed(&format!("counters.ford=0; {settings}")));
        totals(&game, 2000).estimates(game.layout())[game.layout().metric("drowned").unwrap()].mean
    };
    let ford = "modifiers.bad={ when = 'ford == 1', set.river.die = 20 }";
    let always = games("river.die=20");
    assert_eq!(
        games(&format!(
            "events.pick={{ moment = 'at_bank', set.ford = 1 }}; {ford}"
        )),
        always
    );
    assert!(games(ford) < always - 10.0);

    for moment in ["start", "morning", "after_hazards", "at_bank", "evening"] {
        let first =
            format!("events.first={{ moment = '{moment}', when = 'day == 1', set.on = 1 }}");
        let second = format!(
            "events.second={{ moment = '{moment}', when = 'day == 1', chance = 10, add.n = 1 }}"
        );
        let modifier =
            "modifiers.m={ when = 'on == 1 and d6 >= 4', set.events.second.chance = 90 }";
        let scenario = quiet(
            "S",
            &format!("counters.on=0; counters.n=0; {first}; {second}; {modifier}"),
        );
        assert_means(&scenario, &[("n", 0.5, 0.0)]);
    }
}

#[test]
fn a_modifier_that_would_pass_a_limit_is_refused_unless_that_cannot_come_about() {
    let raises = |name: &str, when: &str| {
        format!("modifiers.{name}={{ when = '{when}', add.river.die = 8 }}")
    };
    assert!(
        refusal("modifiers.m={ add.river.die = 20 }").contains("would be 26, past its limit of 20")
    );
    assert!(
        refusal(&format!(
            "{}; {}",
            raises("a", "day > 3"),
            raises("b", "day > 5")
        ))
        .contains("would be 22")
    );
    let by_turns = printed(&format!(
        "{}; {}",
        raises("a", "day < 3"),
        raises("b", "day > 5")
    ));
    assert_eq!(by_turns.build().unwrap().warnings, Vec::<String>::new());
}

const RICE: &str = "extends = 'sittang'\nenergy.start = 16\n[events.rice]\nmoment = 'morning'\nwhen = 'day == 5'\n\
                    choice = 'Take the free rice'\nwho = 'everyone'\ngain_energy = 6\n";

#[test]
fn every_policy_keeps_the_scenarios_answer_unless_it_gives_another() {
    // `reserve` is also a knob of the built-in policies, with other values.
    let answer =
        "[policy]\nwhen.rice = 'men >= few and reserve == 9'\nknobs = { few = 2, reserve = 9 }";
    let scenario = own(&[
        ("my.toml", &format!("{RICE}{answer}")),
        ("no.toml", "extends = 'night-owl'\nwhen.rice = 'never'"),
        ("lot.toml", "mix = { selfless = 50, night-owl = 50 }"),
    ]);
    let games = |scenario: &Scenario| signature(&*scenario.build().unwrap().game, 200);
    let mut policies = scenario.built_in_policies(0).unwrap();
    policies.push(scenario.find_policy(0, "lot.toml").unwrap());
    for policy in policies {
        let played = scenario.with_policy(0, &policy);
        assert_eq!(
            games(&played),
            games(&edited(
                &played.clone().with_spare_knobs(),
                "policy.when.rice=always"
            ))
        );
        assert_ne!(
            games(&played),
            games(&edited(
                &played.clone().with_spare_knobs(),
                "policy.when.rice=never"
            ))
        );
        let written = played.build().unwrap().changes_toml("Again");
        assert_eq!(
            games(&own(&[("my.toml", &written)])),
            games(&played),
            "{written}"
        );
    }
    let refuses = scenario
        .with_policy(0, &scenario.find_policy(0, "no.toml").unwrap())
        .build()
        .unwrap();
    assert_eq!(
        refuses.params.get("policy.when.rice").unwrap().value,
        Value::from("never")
    );

    let later = own(&[
        (
            "base.toml",
            &format!("{RICE}[policy]\nwhen.rice = 'always'"),
        ),
        ("my.toml", "extends = 'base.toml'\npolicy = 'night-owl'"),
    ]);
    assert_eq!(
        later
            .build()
            .unwrap()
            .params
            .get("policy.when.rice")
            .unwrap()
            .value,
        Value::from("always")
    );
}

#[test]
fn a_counter_may_share_its_name_with_a_built_in_knob_until_the_author_uses_that_name() {
    let scenario = own(&[("my.toml", "extends = 'sittang'\ncounters.reserve = 0")]);
    let first = scenario.build().unwrap();
    let again = own(&[("my.toml", &first.resolved_toml())]).build().unwrap();
    assert_eq!((first.warnings.len(), again.warnings.len()), (0, 0));
    let problem = edited(&scenario, "policy.when.rest=reserve > day")
        .build()
        .err()
        .unwrap();
    assert!(
        problem.to_string().contains("could be the counter"),
        "{problem}"
    );
}

#[test]
fn only_the_sets_of_modifiers_that_can_come_about_are_built() {
    let copies = |conditions: &[&str]| {
        let modifier =
            |(when, nth)| format!("modifiers.m{nth}={{ when = '{when}', add.river.die = 1 }}");
        let modifiers: Vec<_> = conditions.iter().zip(0..).map(modifier).collect();
        built(&printed(&format!("counters.n=0; {}", modifiers.join("; "))))
            .setup
            .river_dice()
            .count()
    };
    assert_eq!(
        copies(&[
            "day > 1", "day > 2", "day > 3", "day > 4", "day > 5", "day > 6", "day > 7", "day > 8"
        ]),
        9
    );
    assert_eq!(copies(&["in_paddy", "in_village", "in_road"]), 4);
    assert_eq!(copies(&["n == 1", "n == 2", "crossed"]), 6);
    assert_eq!(copies(&["d6 > 3", "d6 <= 3"]), 4);
    assert_eq!(copies(&["n == 1 and in_river", "in_paddy"]), 4);
}

/// Eight modifiers that dice set off, each with a key of its own.
fn independent(keys: [&str; 8]) -> String {
    let modifier =
        |(nth, key)| format!("modifiers.m{nth}={{ when = 'd6 > 3', add = {{ '{key}' = 1 }} }}");
    let modifiers: Vec<_> = keys.into_iter().enumerate().map(modifier).collect();
    modifiers.join("; ")
}

#[test]
fn independent_modifiers_cost_less_than_twice_the_rules_without_them() {
    let cost = |settings: &str| {
        let scenario = printed(settings);
        let mut game = None;
        allocation_counter::measure(|| {
            let built = scenario.build().unwrap();
            engine::testing::rows(&*built.game, 1, 10);
            game = Some(built);
        })
    };
    let plain = cost("").bytes_current;
    for keys in [
        [
            "hazards.*.air",
            "artillery.hit",
            "air.hit_open",
            "combat.hit",
            "air.hit_cover",
            "guerrillas.talk",
            "food.village",
            "posture.noticed",
        ],
        [
            "hazards.yomas.air",
            "hazards.paddy_day.air",
            "hazards.paddy_night.air",
            "hazards.scrub.air",
            "hazards.chaung.air",
            "hazards.road.air",
            "hazards.river.air",
            "hazards.far_bank.air",
        ],
    ] {
        let modified = cost(&independent(keys)).bytes_current;
        assert!(modified < 2 * plain, "{modified} bytes against {plain}");
    }
}

#[test]
fn modifiers_on_different_events_and_rules_all_hold_at_once() {
    let events = "counters.n=0; events.a={ moment = 'start', chance = 0, add.n = 1 }; \
                  events.b={ moment = 'start', add.n = 0 }";
    let modifiers = "modifiers.a={ when = 'd6 > 3', set.events.a.chance = 100 }; \
                     modifiers.b={ when = 'd6 > 4', add.events.b.add.n = 3 }; \
                     modifiers.c={ when = 'd6 > 5', add.events.b.add.n = 6, add.river.die = 1 }";
    let scenario = quiet("S", &format!("{events}; {modifiers}"));
    assert_means(&scenario, &[("n", 0.5 + 1.0 + 1.0, 0.0)]);
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        cases: 60,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    /// A die that always passes changes no game, but has every set of modifiers built.
    #[test]
    fn leaving_out_the_impossible_sets_changes_no_game(
        conditions in proptest::collection::vec((select(&TESTS[..]), select(&["and", "or", "and not"][..]), select(&TESTS[..])), 2..5),
    ) {
        let games = |die: &str| {
            let modifier = |((first, joint, second), nth)| {
                format!("modifiers.m{nth}={{ when = '({first} {joint} {second}){die}', add.combat.lethality = {} }}", 20 << nth)
            };
            let modifiers: Vec<_> = conditions.iter().copied().zip(0..).map(modifier).collect();
            let counting = "counters.n=0; events.e={ moment = 'after_hazards', chance = 40, add.n = 1 }";
            let game = built(&printed(&format!("{counting}; {}", modifiers.join("; "))));
            engine::testing::rows_without_rolls(&game, 1, 200)
        };
        proptest::prop_assert_eq!(games(""), games(" and d6 > 0"));
    }
}

const TESTS: [&str; 10] = [
    "day > 3",
    "day == 4-9",
    "date < 22 July",
    "in_paddy",
    "in_yomas",
    "mean_energy < 12.5",
    "men > fit_men",
    "n == 1",
    "n >= 2",
    "n != 3",
];

#[test]
fn a_counter_with_no_range_reaches_as_far_as_its_events_and_their_modifiers_can_take_it() {
    let reach = |settings: &str| {
        let event =
            "events.e={ moment = 'evening', for_each_man = true, who = 'everyone', add.n = 2 }";
        let game = built(&printed(&format!("counters.n=5; {event}; {settings}")));
        engine::testing::conforms(&game, 50);
        *game.layout().metrics.last().unwrap().range.end()
    };
    assert_eq!(reach(""), 5 + 2 * 35 * 32);
    assert_eq!(
        reach("modifiers.m={ when = 'day > 2', add.events.e.add.n = 7 }"),
        5 + 9 * 35 * 32
    );
    assert_eq!(reach("events.e.add.n=n"), 1_000_000);
}
