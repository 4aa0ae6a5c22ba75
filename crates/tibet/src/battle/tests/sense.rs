//! Units and plans behave as a club player would have them.

use super::{GURKHAS, MAXIM, RIFLES, SIKHS, SWORDS, arranged, setup, setup_with};
use crate::battle::{Battle, Event, Field, Observer};
use crate::geometry::{Body, point};
use crate::setup::Setup;
use crate::setup::charts::Modifier;
use crate::setup::forces::Role;
use crate::setup::ground::Going;
use engine::dice::Dice;

const GAMES: u32 = 300;

/// How many events of so many battles pass `test`.
fn count(setup: &Setup, test: impl FnMut(Event, &Field) -> bool) -> u32 {
    struct Counter<T>(T, u32);
    impl<T: FnMut(Event, &Field) -> bool> Observer for Counter<T> {
        fn see(&mut self, event: Event, field: &Field) {
            self.1 += u32::from(self.0(event, field));
        }
    }
    let watch = |counter, game: u32| {
        let mut battle = Battle::new(setup, Dice::new(2, game.into()), counter);
        battle.fight();
        battle.observer
    };
    (0..GAMES).fold(Counter(test, 0), watch).1
}

#[test]
fn an_ambush_starts_in_the_rough_and_leaves_the_sangars_a_clear_shot() {
    for scenario in ["guru", "karo-pass"] {
        let setup = setup_with(scenario, ["historical", "ambush"], &[]);
        for swords in setup.units.iter().filter(|unit| unit.role == Role::Swords) {
            assert!(setup.ground.going(swords.start.at, false).is(Going::ROUGH), "{}", swords.name);
            for garrison in setup.units.iter().filter(|unit| unit.is_garrison()) {
                assert!(!swords.start.cuts(garrison.start.at, garrison.start.spot(0.0, 24.0)));
            }
        }
    }
}

#[test]
fn platoons_do_not_meet_swords_with_every_man_carrying_wounded() {
    for plan in ["historical", "frontal", "firefight", "flank"] {
        let setup = setup_with("karo-pass", [plan, "ambush"], &[]);
        let unmanned = count(
            &setup,
            |event, field| matches!(event, Event::Melee { defender, figures: [_, 0], .. } if field.units[defender].wounded > 0),
        );
        assert!(unmanned <= 1, "{plan}: {unmanned}");
    }
}

#[test]
fn bethune_often_charges_home_and_nobody_is_stuck_at_the_edge() {
    const BETHUNE: usize = 2;
    let karo = setup_with("karo-pass", ["historical"; 2], &[]);
    let mut arrived = false;
    let charges = count(&karo, |event, field| {
        let first = !arrived && field.charging.has(BETHUNE);
        arrived = (arrived || first) && !matches!(event, Event::Lamas { .. });
        first
    });
    assert!(charges > GAMES / 3, "{charges}");
    let marches =
        count(&karo, |event, field| matches!(event, Event::Moved { unit: GURKHAS, .. }) && field.turn <= 2);
    assert_eq!(marches, 2 * GAMES);
}

#[test]
fn a_platoon_with_a_shot_does_not_get_up_to_gain_an_inch() {
    let guru = setup_with("guru", ["firefight", "historical"], &[]);
    let moves_at = |range: f32| {
        let mut battle = arranged(&guru, 0, &[(GURKHAS, 36.0, 13.0 + range), (RIFLES, 36.0, 11.0)]);
        battle.command(GURKHAS);
        battle.field.moved.has(GURKHAS)
    };
    assert_eq!([21.0, 23.5].map(moves_at), [false, true]);
}

#[test]
fn a_maxim_that_has_found_a_shot_does_not_go_back_to_its_post() {
    for plan in ["historical", "frontal", "flank"] {
        let guru = setup_with("guru", [plan, "historical"], &[]);
        let mut battle = arranged(&guru, 0, &[(MAXIM, 26.0, 44.0), (RIFLES, 36.0, 11.0)]);
        battle.field.arrived.set(MAXIM, true);
        battle.command(MAXIM);
        assert!(!battle.field.moved.has(MAXIM), "{plan}");
    }
}

#[test]
fn a_unit_wheeled_off_a_wall_has_no_cover_until_it_lines_it_again() {
    let guru = setup("guru", &[]);
    let mut battle = arranged(&guru, 0, &[(GURKHAS, 40.0, 30.0), (RIFLES, 36.0, 11.0)]);
    battle.place(RIFLES, Body { facing: point(0.6, 0.8), ..battle.field.units[RIFLES].body });
    assert_eq!(battle.class(GURKHAS, RIFLES).0, 0);
    battle.command(RIFLES);
    assert_eq!(battle.class(GURKHAS, RIFLES).0, 3);
}

#[test]
fn chargers_thrown_back_from_one_spot_do_not_lie_on_each_other() {
    let guru = setup("guru", &["troops.tibetan.morale.charge.leader=0"]);
    let mut battle =
        arranged(&guru, 0, &[(SIKHS, 36.0, 32.0), (SWORDS, 36.0, 30.0), (SWORDS + 1, 36.0, 30.0)]);
    for id in [SWORDS, SWORDS + 1] {
        battle.field.charging.set(id, true);
        battle.field.units[id].target = SIKHS as u8;
    }
    battle.field.charged.set(SIKHS, true);
    battle.close_combat();
    let [first, second] = [SWORDS, SWORDS + 1].map(|id| battle.field.units[id].body);
    assert_eq!([first.at.y, second.at.y], [24.0; 2]);
    assert!(!first.overlaps(&second));
}

#[test]
fn a_charged_unit_fires_at_a_charge_on_its_front_and_never_at_one_on_its_flank() {
    let guru = setup("guru", &[]);
    let fires = |flank: bool| {
        // Wherever the charger ends: here, with its middle just off the table.
        let mut battle = arranged(&guru, 0, &[(SIKHS, 36.0, 47.0), (SWORDS, 44.0, 48.1)]);
        battle.field.units[SWORDS].target = SIKHS as u8;
        battle.field.charging.set(SWORDS, true);
        battle.field.charged.set(SIKHS, true);
        battle.field.flanking.set(SWORDS, flank);
        battle.fire(SIKHS);
        battle.field.shot_at.has(SWORDS)
    };
    assert_eq!([false, true].map(fires), [true, false]);
    let at_flankers = count(&guru, |event, field| {
        matches!(event, Event::Volley(volley) if (field.charging & field.flanking).has(volley.target)
            && usize::from(field.units[volley.target].target) == volley.unit)
    });
    assert_eq!(at_flankers, 0);
}

#[test]
fn a_jingal_crew_defends_its_sangar_as_a_building() {
    let orders = "british.orders.platoons={ hold_fire = 'always', charge = 'range < 8' }";
    let karo = setup_with("karo-pass", ["historical"; 2], &["tibetan.knobs.sangar_jingals=2", orders]);
    let duels = |bonus, modifiers| {
        count(&karo, |event, field| {
            matches!(event, Event::Duel { blows: [_, crew], .. } if field.units[crew.unit].going.is(Going::SANGAR)
                && (crew.bonus, crew.modifiers) == (bonus, modifiers))
        })
    };
    assert!(duels(1, 1 << Modifier::Building as u8) > 0);
    assert_eq!(duels(0, 0), 0);
}
