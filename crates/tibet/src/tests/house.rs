//! House rules in a battle: events, arrivals, modifiers, victory points and the ready-made units.

use super::umpire::Umpire;
use super::*;
use crate::play::situation;
use crate::rules::house::EFFECTS;
use crate::rules::situation::Extent;
use engine::testing::{conforms, rows};

const BATTLES: usize = 3000;

/// Each metric must lie within four standard errors of its figure.
#[track_caller]
fn assert_means(settings: &[&str], expected: &[(&str, f64)]) {
    let built = built("guru", &[&["counters.n=0"], settings].concat());
    let layout = built.game.layout();
    let totals = totals(&built, BATTLES);
    for &(metric, figure) in expected {
        let estimate = totals.estimates(layout)[layout.metric(metric).unwrap()];
        assert!(
            (estimate.mean - figure).abs() <= 2.04 * estimate.half_width() + 1e-9,
            "{metric}: {estimate:?}"
        );
    }
}

fn played(name: &str, settings: &[&str]) -> Vec<Vec<i64>> {
    rows(&*built(name, settings).game, 1, 200)
}

#[test]
fn any_space_may_part_a_side_from_its_units() {
    let jams = |who| {
        played(
            "guru",
            &[&format!(
                "events.e={{ moment = 'turn_start', who = '{who}', jam = true }}"
            )],
        )
    };
    assert_eq!(jams("british\u{a0}guns"), jams("british guns"));
    assert_ne!(jams("british\u{a0}guns"), jams("tibetan\u{a0}swords"));
}

#[test]
fn events_come_at_each_moment_and_roll_on_tables() {
    let each_turn =
        |moment| format!("events.e={{ moment = '{moment}', chance = '5+', add.n = 1 }}");
    for (moment, times) in [("start", 1.0), ("turn_start", 3.0), ("turn_end", 3.0)] {
        assert_means(
            &["victory.turns=3", &each_turn(moment)],
            &[("n", times / 3.0)],
        );
    }
    let table = "events.e={ moment = 'start', roll = '2d6', rows = { '2-9' = 'Nothing', '10+' = { who = 'swords', hits = 'd3' } } }";
    assert_means(
        &["victory.turns=1", table],
        &[("losses_to_events", 3.0 * 2.0 / 6.0)],
    );
    let each = "events.e={ moment = 'start', who = 'british', for_each_unit = true, chance = 'unit_figures', add.n = 1 }";
    assert_means(&["victory.turns=1", each], &[("n", 0.45)]);
}

#[test]
fn units_can_be_shaken_pinned_and_jammed() {
    let struck = |effect: &str| {
        let setup = setup(
            "guru",
            &[
                &format!(
                    "events.e={{ moment = 'turn_end', who = ['maxim', 'tibetan rifles'], {effect} = true }}"
                ),
                "victory.turns=1",
            ],
        );
        let mut battle = super::opening(&setup, Dice::new(1, 1), ());
        battle.play_on(&mut setup.players()).unwrap();
        battle.board.field
    };
    let both = 1 << MAXIM | 1 << RIFLES;
    assert_eq!(
        [
            struck("shake").shaken.0,
            struck("pin").pinned.0,
            struck("jam").jammed.0
        ],
        [both, both, 1 << MAXIM]
    );
}

#[test]
fn a_plan_sees_counters_and_answers_choices() {
    let offer = "events.e={ moment = 'start', choice = 'Parley', side = 'tibetan', set.n = 1 }";
    assert_means(&["victory.turns=1", offer], &[("n", 0.0)]);
    let silent = [
        "british.orders={ all.hold_fire = 'n == 1', sikhs.hold_fire = 'n == 1' }",
        "tibetan.orders.swords.charge=never",
    ];
    assert_means(
        &[
            offer,
            "tibetan.when.e=lamas >= 1",
            silent[0],
            silent[1],
            "victory.turns=2",
        ],
        &[("n", 1.0), ("tibetan_losses", 0.0)],
    );
}

#[test]
fn a_unit_arrives_on_its_turn_or_its_roll() {
    let count = "events.e={ moment = 'turn_end', when = 'british_units == 4', add.n = 1 }";
    let late = |when: &str| format!("arrivals.a={{ who = 'fusiliers', {when} }}");
    let column = "forces.british.fusiliers=1";
    let harmless = [
        "tibetan.orders.all.hold_fire=always",
        "tibetan.orders.swords.charge=never",
        "victory.turns=3",
    ];
    let with = |arrival: &str, turns| {
        assert_means(
            &[&harmless[..], &[column, count, arrival]].concat(),
            &[("n", turns)],
        )
    };
    with(&late("turn = 2"), 2.0);
    with(&late("turn = 2, chance = '5+'"), 1.0 / 3.0 + 5.0 / 9.0);
    with(&late("when = 'n > 5'"), 0.0);
    // Until it comes, the battle is the one without it.
    let never = played("guru", &[column, &late("chance = 0")]);
    assert_eq!(never, played("guru", &[]));
    let all = scenario("guru", &["arrivals.a={ who = 'british' }"])
        .unwrap()
        .build();
    assert!(all.err().unwrap().to_string().contains("no infantry"));
}

#[test]
fn latecomers_and_new_units_play_legally() {
    let late = "arrivals.t={ who = ['swords_1', 'horse'], turn = 2, chance = '4+' }";
    for (name, settings) in [
        (
            "guru-points",
            &[
                late,
                "forces.tibetan={ khampo = 1, horse = 1, khampo_horse = 1 }",
            ][..],
        ),
        ("karo-dusk", &[late]),
    ] {
        let setup = setup_with(name, ["historical"; 2], settings);
        for game in 0..60 {
            let mut umpire = Umpire::new(&setup, setup.armies());
            watch(&setup, Dice::new(1, game), &mut umpire);
            assert!(
                umpire.faults.is_empty(),
                "{name} {game}: {:?}",
                umpire.faults
            );
        }
        conforms(&*built(name, settings).game, 30);
    }
}

#[test]
fn a_modifier_that_always_holds_plays_as_the_edited_rules_do() {
    let dusk = "add = { 'weapons.*_rifle.range' = -6, 'weapons.maxim.long_range' = -12 }, set = { 'troops.tibetan.morale.major' = 9 }";
    let edits = [
        "imperial_rifle.range=18",
        "tibetan_rifle.range=18",
        "maxim.long_range=24",
    ]
    .map(|it| format!("weapons.{it}"));
    let edited = played(
        "guru",
        &[
            &edits[0],
            &edits[1],
            &edits[2],
            "troops.tibetan.morale.major=9",
        ],
    );
    assert_eq!(
        played("guru", &[&format!("modifiers.m={{ {dusk} }}")]),
        edited
    );
    let but_rolls = |settings: &[&str]| {
        engine::testing::rows_without_rolls(&*super::built("guru", settings).game, 1, 300)
    };
    assert_eq!(
        but_rolls(&[&format!("modifiers.m={{ when = 'd6 > 6', {dusk} }}")]),
        but_rolls(&[])
    );
    assert_ne!(edited, played("guru", &[]));
}

#[test]
fn scoring_changes_the_verdict_and_nothing_else() {
    let scoring = [
        "scoring.victory_points=tibetan_losses - 3 * british_losses",
        "scoring.win=victory_points > 0",
        "scoring.levels.fine=10",
    ];
    let layout = built("guru", &scoring).game.layout().clone();
    let mut overturned = [0, 0];
    for (scored, plain) in played("guru", &scoring).iter().zip(played("guru", &[])) {
        let cell = |name| scored[layout.metric(name).unwrap()];
        let points = plain[5] - 3 * plain[4];
        assert_eq!(
            (&scored[3..17], cell("victory_points")),
            (&plain[3..17], 100 * points)
        );
        assert_eq!(
            [cell("british_win"), cell("level_fine")],
            [points > 0, points >= 10].map(i64::from)
        );
        assert_eq!(scored[..3].iter().sum::<i64>(), 1);
        assert_eq!(
            cell("tibetan_win_on_points"),
            i64::from(plain[0] == 1 && points <= 0)
        );
        assert!(cell("tibetan_win_on_points") <= cell("tibetan_win_on_time"));
        overturned[plain[0] as usize] += i64::from(plain[0] != cell("british_win"));
    }
    assert!(
        overturned.iter().all(|&battles| battles > 0),
        "{overturned:?}"
    );
}

#[test]
fn ground_and_leaders_are_counted() {
    let score = |formula: &str, more: &str| {
        played(
            "karo-pass",
            &[
                &format!("scoring.victory_points={formula}"),
                "victory.turns=1",
                "forces.british.maxim=0",
                more,
            ],
        )[0][18]
            / 100
    };
    let wiped = "events.e={ moment = 'start', who = 'gurkhas', hits = 100 }";
    assert_eq!(
        score("tibetan_in_west_sangar + 10 * british_in_zone", wiped),
        1
    );
    // Its officer and sergeant, and the commander who is with it.
    assert_eq!(
        score("10 * british_leaders_lost + british_commanders_lost", wiped),
        31
    );
}

#[test]
fn an_authors_unit_takes_nothing_from_the_ready_made_one_of_its_name() {
    let own = |name: &str| {
        let unit = format!(
            "units.{name}={{ role = 'swords', troops = 'tibetan', weapon = 'none', figures = 15 }}"
        );
        played("guru", &[&unit, &format!("forces.tibetan.{name}=2")])
    };
    assert_eq!(own("khampo"), own("hillmen"));
    let smaller = setup(
        "guru",
        &["forces.tibetan.khampo=1", "units.khampo.figures=12"],
    );
    let unit = smaller.units().last().unwrap();
    assert_eq!(
        (
            unit.figures.total(),
            unit.figures.has_leader(),
            &*unit.profile.troops.key
        ),
        (12, true, "khampo")
    );
}

#[test]
fn the_manual_names_every_fact_and_effect() {
    let page = std::fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../docs/house-rules-tibet.md"
    ))
    .unwrap();
    let setup = setup("guru", &["terrain.rough_ground.present=false"]);
    let facts = situation::facts(&Extent::printed(&setup));
    let words = facts
        .iter()
        .map(|fact| &*fact.name)
        .filter(|name| !name.starts_with("tibetan_"))
        .chain(EFFECTS.map(|verb| verb.key));
    let missing: Vec<_> = words
        .filter(|word| !page.contains(&format!("`{word}`")))
        .collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn a_modifier_that_picks_among_rows_names_them() {
    let params = built("karo-dusk", &[]).params;
    let about = &params
        .get("modifiers.dusk.add.weapons.*_musket.range")
        .unwrap()
        .description;
    assert!(
        about.contains("Tibetan musket") && !about.contains("every row"),
        "{about}"
    );
}
