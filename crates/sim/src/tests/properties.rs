//! What holds under any valid rules.

use super::*;
use engine::params::{Kind, Value};
use engine::testing::{conforms, rows};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

const ROUTES: [&str; 8] = [
    "shortest",
    "safest",
    "villages",
    "cover",
    "random",
    "nearest_village",
    "road",
    "row 2",
];

const HOUSE_RULES: &str = "terrain.swamp={ letter = \"W\", cost = 2, night_cost = 3 }; \
    events.a={ moment = \"morning\", chance = 10, for_each_man = true, who = \"everyone\", lose_energy = 1, lose_poles = 1, lose_face = 1 }; \
    events.b={ moment = \"after_hazards\", chance = 10, how_many = 2, wound = \"bullet\", lose_days = 1, gain_rations = 1 }; \
    events.c={ moment = \"evening\", chance = 10, gain_energy = 1, gain_face = \"1d6\", lose_rations = 1 }; \
    events.d={ moment = \"evening\", chance = 2, for_each_man = true, straggle = true }; \
    scoring.levels={ low = \"lowest\", high = 5 }; \
    policy.switch.weak={ when = \"mean_energy < 12 and lowest_energy > 2\", route = \"villages\", share = \"bearers\" }";

fn maps() -> impl Strategy<Value = String> {
    (1..9usize, 1..6usize).prop_flat_map(|(columns, rows)| {
        let row = prop::collection::vec(
            select(&['Y', 'P', 'P', 'V', 'V', 'T', 'C', 'R', 'W', '.', 'S'][..]),
            columns,
        );
        prop::collection::vec(row.prop_map(|row| String::from_iter(row) + "S\n"), rows)
            .prop_map(|rows| rows.concat())
    })
}

/// Moves the chosen parameters to a chosen place in their legal range, often an end of it.
fn shaken(mut scenario: Scenario, edits: &[(Index, f64)]) -> Scenario {
    let Ok(built) = scenario.build() else {
        return scenario;
    };
    let params: Vec<_> = built.params.iter().collect();
    for (which, place) in edits {
        let param = which.get(&params);
        let place = place.clamp(0.0, 1.0);
        let value = match &param.kind {
            Kind::Number { least, most, .. } => param.value_at(
                (least + (most - least) * place.powi(3))
                    .round()
                    .clamp(*least, *most),
            ),
            Kind::Switch => Value::Bool(place > 0.5),
            Kind::Choice(names) => names[(place * (names.len() - 1) as f64).round() as usize]
                .as_str()
                .into(),
            Kind::Condition => if place > 0.5 { "always" } else { "never" }.into(),
            Kind::Other => continue,
        };
        let edited = scenario.with_values([(param.key.as_str(), value)]);
        if edited.build().is_ok() {
            scenario = edited;
        }
    }
    scenario
}

fn holds_up(game: &Sittang) {
    conforms(game, 24);
    let rows = rows(game, 1, 24);
    for row in &rows {
        assert_eq!(
            row[1..8].iter().sum::<i64>(),
            i64::from(game.setup.rules.men),
            "a man is unaccounted for: {row:?}"
        );
    }
    let mut portable = vec![0; rows.concat().len()];
    watch(
        game,
        1,
        0,
        &mut portable,
        &mut None::<crate::results::Tally>,
    );
    assert_eq!(
        portable,
        rows.concat(),
        "the vector and portable paths differ"
    );
}

proptest! {
    #![proptest_config(Config { cases: 96, rng_seed: RngSeed::Fixed(1945), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_man_is_accounted_for_on_either_path(
        map in maps(),
        route in select(&ROUTES[..]),
        men in 1..=63u32,
        edits in prop::collection::vec((any::<Index>(), -0.3..1.3), 0..12),
    ) {
        let scenario = printed(&format!("{HOUSE_RULES}; map.grid={map}; policy.route={route}; force.men={men}"));
        match shaken(scenario, &edits).build() {
            Ok(built) => holds_up(Sittang::of(&*built.game).unwrap()),
            Err(problem) => {
                let is_of_the_map = ["no way", "does not run to the river"].map(|it| problem.message().contains(it));
                prop_assert!(is_of_the_map.contains(&true), "{problem}")
            }
        }
    }

    #[test]
    fn no_map_or_route_text_panics(map in "[YPVsr.é \n\r]{0,24}", route in "[A-Ca-c0-3é ,\\[\\]]{0,12}|row ?-?[0-9]{1,25}") {
        if let Ok(built) = printed("").with_values([("map.grid", map.as_str().into()), ("policy.route", route.as_str().into())]).build() {
            holds_up(Sittang::of(&*built.game).unwrap());
        }
    }
}

#[test]
fn the_largest_legal_numbers_overflow_nothing() {
    let most = "calendar.start=1 January; calendar.end=19 July; energy.start=1000; officer.burn_costs=0.01; \
        officer.burn_gives=100; officer.stagger_gives=100; food.ration=100; food.capped=false; link_up.first_roll=30; \
        link_up.easier_by=0; policy.when.burn=always; policy.when.rest=day > 20; policy.route=shortest; combat.lethality=0";
    let event = |effect: &str| {
        format!(
            "events.e={{ moment = \"evening\", for_each_man = true, who = \"everyone\", {effect} }}"
        )
    };
    for (men, effect) in [
        (1, "gain_energy = 1000, gain_rations = 100"),
        (63, "gain_energy = 1000, gain_face = 100, lose_days = 100"),
        (63, "lose_energy = 1000, lose_poles = 100"),
        (
            63,
            "gain_energy = '1000 * day', gain_face = '100 * day', gain_pool = '1000 * day', gain_poles = '100 * day'",
        ),
        (
            63,
            "lose_energy = '1000 * day', lose_face = '100 * day', gain_rations = '100 * day', lose_days = '100 * day'",
        ),
    ] {
        holds_up(&built(&printed(&format!(
            "{most}; force.men={men}; {}",
            event(effect)
        ))));
    }
    let gifts = built(&printed(&format!(
        "{most}; force.men=1; {}",
        event("gain_energy = 1000")
    )));
    let mut played = Played::default();
    watch(
        &gifts,
        1,
        0,
        &mut vec![0; gifts.layout().width()],
        &mut played,
    );
    assert!((100..=200).all(|day| (50_000.0..=50_200.0).contains(&played.energies(day)[0])));
}

#[test]
fn every_route_crosses_the_largest_map() {
    let letter =
        |hex: u64| ['Y', 'P', 'V', 'T', 'C', 'R'][(engine::dice::fresh_seed(1, hex) % 6) as usize];
    let map: String = (0..64)
        .map(|row| {
            (0..63)
                .map(|column| letter(row * 64 + column))
                .collect::<String>()
                + "S\n"
        })
        .collect();
    for route in ROUTES {
        let rules = format!(
            "map.grid={map}; policy.route={route}; energy.start=300; calendar.end=31 December; combat.lethality=1%"
        );
        assert!(
            rows(&built(&printed(&rules)), 1, 3)
                .iter()
                .all(|row| row[1] > 0),
            "{route}"
        );
    }
}

#[test]
fn a_game_allocates_nothing() {
    let game = built(&printed(&format!("{HOUSE_RULES}; policy.route=random")));
    let mut rows = vec![0; 500 * game.layout().width()];
    let mut counts = vec![0; game.layout().counters];
    // The rules under a set of modifiers are put together when play first meets it.
    game.play(1, 0, &mut rows, None);
    let allocations = allocation_counter::measure(|| game.play(1, 0, &mut rows, Some(&mut counts)));
    assert_eq!(allocations.count_total, 0);
}
