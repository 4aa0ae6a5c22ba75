//! The count of rolls, shooting by fives, and what cannot be rolled.

use super::*;
use crate::rules::shooting::{Shooting, d20_needed};
use engine::game::Unrollable;

/// Two marches to the river and one beyond it, with nothing to roll.
const WALK: &str = "link_up.first_roll=1";

/// The mean rolls of each rule that asks for any.
fn rolls_by_rule(scenario: &Scenario) -> Vec<(String, f64)> {
    const GAMES: usize = 2_000;
    let game = built(scenario);
    let rules = game.rolls(&totals(&game, GAMES).counts).into_iter();
    rules
        .filter(|rule| rule.times > 0)
        .map(|rule| (rule.label, rule.times as f64 / GAMES as f64))
        .collect()
}

#[track_caller]
fn assert_rolls(settings: &str, expected: &[(&str, f64)]) {
    let counted = rolls_by_rule(&quiet("Y Y S", &format!("{WALK}; {settings}")));
    let counted: Vec<_> = counted.iter().map(|(rule, it)| (&**rule, *it)).collect();
    assert_eq!(counted, expected, "{settings}");
}

#[test]
fn what_is_certain_or_impossible_takes_no_roll() {
    assert_rolls("", &[]);
    assert_rolls(
        "hazards.yomas.artillery=100; artillery.hit=0; hazards.yomas.air=50; air.unseen_cover=100",
        &[("The hazard table", 2.0)],
    );
}

#[test]
fn a_house_rule_is_rolled_for_even_on_days_when_it_does_not_strike() {
    let omen = "events.omen.moment=morning; events.omen.when=day > 1; events.omen.gain_face=1";
    // The walk takes four days, and 34 men are rolled for on three of them.
    assert_rolls(
        &format!("{omen}; events.omen.chance=0.1%; events.omen.for_each_man=true"),
        &[("Omen", 102.0)],
    );
    assert_rolls(&format!("{omen}; events.omen.chance=5"), &[("Omen", 3.0)]);
}

#[test]
fn dice_that_are_added_are_one_roll_and_dice_that_are_counted_are_one_each() {
    let omen = "events.omen.moment=morning; events.omen.gain_face";
    assert_rolls(&format!("{omen}=3d6"), &[("Omen", 4.0)]);
    assert_rolls(&format!("{omen}=count(3d6 >= 5)"), &[("Omen", 12.0)]);
}

#[test]
fn a_modifier_is_rolled_for_once_a_day_however_often_it_is_judged() {
    assert_rolls(
        "modifiers.rain.when=d6 >= 4; modifiers.rain.set.air.hit_open=5; \
         events.omen.moment=morning; events.omen.gain_face=1",
        &[("Other house rules", 4.0)],
    );
}

#[test]
fn shelling_is_a_roll_for_each_person_and_one_for_each_hit() {
    let shelled = "hazards.river.artillery=100; wounds.fragments.killed=100; \
        wounds.fragments.stretcher=0; artillery.hit=20; pool.gift=0";
    let rolls = rolls_by_rule(&quiet("Y Y S", &format!("{WALK}; {shelled}")));
    assert_eq!(rolls[0], ("Shelling".to_owned(), 35.0));
    assert!(
        rolls.len() == 2 && (rolls[1].1 - 7.0).abs() < 0.2,
        "{rolls:?}"
    );
}

#[test]
fn five_shots_make_a_d20_to_the_nearest_five_and_never_none() {
    let dice = [0, 1, 2, 7, 8, 41].map(|shots| Shooting::ByFives.rolls(shots));
    assert_eq!(dice, [0, 1, 1, 1, 2, 8]);
    let needed = [0.0, 0.001, 0.022, 0.035, 0.078, 0.26].map(d20_needed);
    assert_eq!(needed, [0, 1, 2, 4, 8, 20]);
    assert!(refusal("rulings.roll_each_shot=false; combat.lethality=400").contains("24%"));
}

#[test]
fn by_fives_every_volley_needs_a_number_from_the_printed_table() {
    let game = built(&printed(
        "rulings.roll_each_shot=false; policy.when.talk=never; policy.when.slip_past=never",
    ));
    let mut played = Played::default();
    watch(
        &game,
        1,
        0,
        &mut vec![0; 300 * game.layout().width()],
        &mut played,
    );
    let needed = |ours: bool| {
        let volleys = played.volleys.iter().filter(|volley| volley.1 == ours);
        let needed = volleys.map(|&(.., percent)| (percent / 5.0).to_string());
        Vec::from_iter(needed.collect::<std::collections::BTreeSet<_>>())
    };
    assert_eq!(needed(true), ["3", "6"]);
    assert_eq!(needed(false), ["2", "3", "4", "6", "8"]);
}

#[test]
fn shooting_by_fives_keeps_survival_within_a_point_under_every_policy() {
    let each_shot = printed("");
    for policy in each_shot.built_in_policies(0).unwrap() {
        let survival = |settings: &str| {
            let game = built(&printed(settings).with_policy(0, &policy));
            totals(&game, 60_000).estimates(game.layout())[0].mean
        };
        let change = survival("rulings.roll_each_shot=false") - survival("");
        assert!(change.abs() < 0.01, "{}: {change}", policy.name);
    }
}

#[test]
fn a_loads_extra_cost_is_rounded_to_a_half_only_by_the_ruling() {
    let extra = |settings: &str| {
        let game = built(&printed(settings));
        let mut terrains = game.setup.rules.ground.terrains.iter();
        let paddy = terrains.find(|terrain| terrain.key == "paddy").unwrap();
        points(paddy.march(true).bearer_extra)
    };
    assert_eq!(extra(""), 0.75);
    assert_eq!(extra("rulings.exact_load_costs=false"), 0.5);
    assert_eq!(
        extra("rulings.exact_load_costs=false; energy.bearer_extra=55"),
        1.0
    );
}

#[test]
fn each_thing_that_cannot_be_rolled_is_found_and_the_mends_leave_none() {
    let found = |scenario: &Scenario| {
        let built = scenario.build().unwrap();
        let mut all = built.game.unrollable(&built.params);
        all.extend(Unrollable::chances(&built.params));
        all
    };
    let awkward = printed(
        "combat.lethality=110; hazards.road.armour=5+; hazards.river.rise=2.5%; food.village=33.3; \
         events.heat.moment=morning; events.heat.lose_energy=0.2",
    );
    let all = found(&awkward);
    let mut keys: Vec<_> = all.iter().map(|it| &*it.keys[0]).collect();
    keys.sort_unstable();
    assert_eq!(
        keys,
        [
            "combat.lethality",
            "events.heat.lose_energy",
            "food.village",
            "hazards.river.rise",
            "hazards.road.armour",
            "pool.least",
            "pool.portion",
            "rulings.exact_load_costs",
            "rulings.roll_each_shot",
        ]
    );
    let mends = all.iter().flat_map(|it| &it.mend);
    let mended = awkward.with_values(mends.map(|(key, value)| (&**key, value.clone())));
    let left = found(&mended);
    assert!(left.is_empty(), "{left:?}");
}
