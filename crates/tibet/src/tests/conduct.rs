//! Whole battles under the umpire's eye.

use super::any_battle::{Guise, written};
use super::umpire::Umpire;
use super::{BATTLES, OWN_BATTLES, PLANS, read, setup_of, setup_with};
use crate::lanes::fastest;
use crate::plan::Setup;
use crate::play::Position;
use engine::dice::{Dice, Draw, Stream, Streams};
use std::collections::BTreeMap;

/// Each kind of fault, in how many battles it was seen, and where first.
type Faults = BTreeMap<&'static str, (u32, String)>;

fn watch(setup: &Setup, battles: u64, what: &str, faults: &mut Faults) {
    for game in 0..battles {
        let mut umpire = Umpire::new(setup, setup.armies());
        super::watch(setup, Dice::new(3, game), &mut umpire);
        for (fault, seen) in umpire.faults {
            let first = || (0, format!("battle {game} of {what}: {seen}"));
            faults.entry(fault).or_insert_with(first).0 += 1;
        }
    }
}

#[test]
fn play_is_legal_under_every_pair_of_built_in_plans() {
    let mut faults = Faults::new();
    for scenario in BATTLES {
        for plans in PLANS[0]
            .into_iter()
            .flat_map(|british| PLANS[1].map(|tibetan| [british, tibetan]))
        {
            watch(
                &setup_with(scenario, plans, &[]),
                30,
                &format!("{scenario} {plans:?}"),
                &mut faults,
            );
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn play_is_legal_on_any_ground() {
    let mut faults = Faults::new();
    for scenario in OWN_BATTLES {
        for plans in [["attack", "defend"], ["attack", "attack"]] {
            watch(
                &setup_with(scenario, plans, &[]),
                100,
                &format!("{scenario} {plans:?}"),
                &mut faults,
            );
        }
    }
    for nth in 0..80 {
        let guise = Guise {
            quarter_turns: nth % 4,
            is_mirrored: nth % 3 == 0,
            is_swapped: nth % 5 == 0,
        };
        let plans = match guise.is_swapped {
            true => ["defend", "attack"],
            false => ["attack", "defend"],
        };
        watch(
            &setup_of(&written(nth as u64, guise), plans),
            15,
            &format!("table {nth}"),
            &mut faults,
        );
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

fn one_of<'a>(dice: &mut Stream, choices: &[&'a str]) -> &'a str {
    choices[dice.die(choices.len() as u32) as usize - 1]
}

/// Any orders at all, sensible or not, with places often on the very edge of the table.
fn random_orders(dice: &mut Stream, side: &str, whom: &str) -> Vec<String> {
    let mut orders = Vec::new();
    for order in [
        "charge",
        "fall_back",
        "halt",
        "advance",
        "open_order",
        "lie_down",
        "leave_wounded",
        "hold_fire",
    ] {
        let near = dice.die(20);
        let far = dice.die(50);
        let turn = dice.die(8);
        let some = [
            format!("range <= {near}"),
            format!("range > {far}"),
            format!("turn <= {turn}"),
        ];
        let all = [
            "always",
            "never",
            "never",
            "under_fire",
            "not moving",
            "not can_fire",
            &some[0],
            &some[1],
            &some[2],
        ];
        orders.push(format!("{order}={}", one_of(dice, &all)));
    }
    let mut place = |order: &str, most: &str| {
        let tenths = dice.die(15).clamp(3, 13) - 3;
        orders.push(format!("{order}={most} * {tenths} / 10"));
    };
    ["start.x", "via.x", "post.x"]
        .into_iter()
        .for_each(|order| place(order, "width"));
    ["via.y", "post.y", "keep"]
        .into_iter()
        .for_each(|order| place(order, "depth"));
    if side == "tibetan" {
        place("start.y", "setup");
    }
    orders.push(format!(
        "target={}",
        one_of(dice, &["nearest", "easiest", "deadliest"])
    ));
    let share = dice.die(4);
    orders
        .iter()
        .filter(|_| dice.die(6) <= share)
        .map(|order| format!("{side}.orders.{whom}.{order}"))
        .collect()
}

fn random_forces(dice: &mut Stream) -> Vec<String> {
    let most = [
        ("british.sikhs", 6),
        ("british.maxim", 3),
        ("british.senior_officer", 1),
        ("tibetan.rifles", 3),
        ("tibetan.swords", 7),
        ("tibetan.jingal", 3),
    ];
    let mut forces = most
        .map(|(kind, most)| format!("forces.{kind}={}", dice.die(most + 1) - 1))
        .to_vec();
    forces.extend(
        ["gurkhas", "swords"].map(|kind| format!("units.{kind}.figures={}", 4 + dice.die(26))),
    );
    let oddities = [
        "units.sikhs={ leaders = 0, officers = 0 }",
        "options.pinning=true",
        "moving.prone=0",
        "bases.ranks=3",
        "table.depth=36",
    ];
    forces.extend(
        oddities
            .into_iter()
            .filter(|_| dice.die(3) == 1)
            .map(String::from),
    );
    forces
}

/// A battle, a built-in plan for each side, and settings that change the forces and orders at random.
pub(super) fn random_trial(nth: u64) -> (&'static str, [&'static str; 2], Vec<String>) {
    let dice = &mut Dice::new(1904, nth).stream(0, 0);
    let scenario = one_of(dice, &BATTLES);
    let plans = PLANS.map(|plans| one_of(dice, &plans));
    let mut settings = if nth.is_multiple_of(2) {
        random_forces(dice)
    } else {
        Vec::new()
    };
    for whom in ["all", "platoons", "guns", "platoons_1"] {
        settings.extend(random_orders(dice, "british", whom));
    }
    for whom in ["all", "swords", "rifles", "horse"] {
        settings.extend(random_orders(dice, "tibetan", whom));
    }
    (scenario, plans, settings)
}

#[test]
fn play_is_legal_between_random_plans() {
    let mut faults = Faults::new();
    let mut fought = 0;
    for nth in 0..400 {
        let (scenario, plans, settings) = random_trial(nth);
        if let Ok(setup) = read(scenario, plans, &settings) {
            watch(&setup, 10, &format!("trial {nth}, {scenario}"), &mut faults);
            fought += 10;
        }
    }
    assert!(
        faults.is_empty() && fought > 3000,
        "in {fought} battles: {faults:#?}"
    );
}

#[test]
fn the_fastest_instructions_fight_the_same_battle_as_the_plainest() {
    let Some(simd) = fastest() else {
        return assert_ne!(std::env::consts::ARCH, "aarch64", "NEON is unused");
    };
    let compare = |setup: &Setup| {
        for dice in (0..100).map(|game| Dice::new(5, game)) {
            let mut plain = super::opening(setup, dice, ());
            let mut fast = Position::between(setup, setup.armies(), simd, dice, ());
            let ending = plain.play_on(&mut setup.players()).unwrap();
            assert_eq!(fast.play_on(&mut setup.players()), Ok(ending));
            let [plain, fast] = [plain.board.field, fast.board.field].map(|field| {
                (
                    field.turn,
                    field.units.map(|unit| (unit.body, unit.figures)),
                )
            });
            assert_eq!(plain, fast);
        }
    };
    let crowd = [
        "forces.british.sikhs=8",
        "forces.british.maxim=6",
        "forces.tibetan.swords=11",
    ];
    for (scenario, settings) in [
        ("guru", &[][..]),
        ("karo-pass", &[]),
        ("red-idol-gorge", &[]),
        ("guru", &crowd),
    ] {
        for plans in [["historical"; 2], ["flank", "rush"]] {
            compare(&setup_with(scenario, plans, settings));
        }
    }
}
