//! Units and plans behave as a club player would have them.

use super::{GURKHAS, MAXIM, PLANS, RIFLES, SIKHS, SWORDS, arranged, setup, setup_with, watch};
use crate::geometry::{Body, point};
use crate::plan::Setup;
use crate::play::{Event, Field, Gait, Observer};
use crate::rules::Role;
use crate::rules::charts::{Modifier, Modifiers, Test};
use crate::rules::ground::Going;
use crate::{Allowed, Question, Side};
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
    let mut counter = Counter(test, 0);
    (0..GAMES).for_each(|game| watch(setup, Dice::new(2, game.into()), &mut counter));
    counter.1
}

#[test]
fn an_ambush_starts_in_the_rough_and_leaves_the_sangars_a_clear_shot() {
    for scenario in ["guru", "karo-pass"] {
        let setup = setup_with(scenario, ["historical", "ambush"], &[]);
        for swords in setup
            .units()
            .filter(|unit| unit.profile.role == Role::Swords)
        {
            assert!(
                setup.ground.going(swords.start.at, false).is(Going::ROUGH),
                "{}",
                swords.name
            );
            for garrison in setup.units().filter(|unit| unit.profile.is_garrison()) {
                assert!(
                    !swords
                        .start
                        .cuts(garrison.start.at, garrison.start.spot(0.0, 24.0))
                );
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
            |event, field| matches!(event, Event::Melee { defender, defending: 0, .. } if field.units[defender].wounded > 0),
        );
        // It can still happen to a handful who move, and are then shot down.
        assert!(unmanned <= GAMES / 50, "{plan}: {unmanned}");
    }
}

#[test]
fn bethune_often_charges_home_and_nobody_is_stuck_at_the_edge() {
    const BETHUNE: usize = 2;
    let karo = setup_with("karo-pass", ["historical"; 2], &[]);
    let mut arrived = false;
    let charges = count(&karo, |event, field| {
        let first = !arrived && field.charging.has(BETHUNE);
        arrived = (arrived || first) && !matches!(event, Event::Lamas { .. } | Event::Begun);
        first
    });
    assert!(charges > GAMES / 3, "{charges}");
    let marches = count(&karo, |event, field| {
        matches!(event, Event::Moved { unit: GURKHAS, .. }) && field.turn <= 2
    });
    assert_eq!(marches, 2 * GAMES);
}

#[test]
fn a_platoon_with_a_shot_does_not_get_up_to_gain_an_inch() {
    let guru = setup_with(
        "guru",
        ["firefight", "historical"],
        &["british.knobs.fire_range=20"],
    );
    let moves_at = |range: f32| {
        let mut battle = arranged(
            &guru,
            0,
            &[(GURKHAS, 36.0, 13.0 + range), (RIFLES, 36.0, 11.0)],
        );
        battle.ask_to_move(&guru, GURKHAS);
        battle.board.field.moved.has(GURKHAS)
    };
    assert_eq!([21.0, 23.5].map(moves_at), [false, true]);
}

#[test]
fn a_maxim_that_has_found_a_shot_does_not_go_back_to_its_post() {
    for plan in ["historical", "frontal", "flank"] {
        let guru = setup_with("guru", [plan, "historical"], &[]);
        let mut battle = arranged(&guru, 0, &[(MAXIM, 26.0, 44.0), (RIFLES, 36.0, 11.0)]);
        let mut player = guru.players()[Side::First];
        player.progress.arrived.set(MAXIM, true);
        let question = Question::Move {
            unit: MAXIM,
            allowed: Allowed::Anything,
        };
        battle.play_card(&mut player, MAXIM, question);
        assert!(!battle.board.field.moved.has(MAXIM), "{plan}");
    }
}

#[test]
fn a_unit_wheeled_off_a_wall_lines_it_again() {
    let guru = setup("guru", &[]);
    let mut battle = arranged(&guru, 0, &[(GURKHAS, 40.0, 30.0), (RIFLES, 36.0, 11.0)]);
    battle.board.place(
        RIFLES,
        Body {
            facing: point(0.6, 0.8),
            ..battle.board.field.units[RIFLES].body
        },
    );
    // The cover is 2" deep, and each inch of this front lies 0.6" deeper than the last: three files of the ten.
    assert_eq!(battle.board.cover(GURKHAS, RIFLES).0, 0.3);
    battle.ask_to_move(&guru, RIFLES);
    assert_eq!(battle.board.cover(GURKHAS, RIFLES).0, 1.0);
}

#[test]
fn chargers_thrown_back_from_one_spot_do_not_lie_on_each_other() {
    let guru = setup("guru", &["troops.tibetan.morale.charge.leader=0"]);
    let mut battle = arranged(
        &guru,
        0,
        &[
            (SIKHS, 36.0, 32.0),
            (SWORDS, 36.0, 30.0),
            (SWORDS + 1, 36.0, 30.0),
        ],
    );
    for id in [SWORDS, SWORDS + 1] {
        battle.board.field.charging.set(id, true);
        battle.board.field.units[id].target = SIKHS as u8;
    }
    battle.board.field.charged.set(SIKHS, true);
    battle.close_combat();
    let [first, second] = [SWORDS, SWORDS + 1].map(|id| battle.board.field.units[id].body);
    assert_eq!([first.at.y, second.at.y], [24.0, 22.0]);
    assert!(!first.overlaps(&second));
}

#[test]
fn a_charged_unit_fires_at_a_charge_on_its_front_and_never_at_one_on_its_flank() {
    let guru = setup("guru", &[]);
    let fires = |flank: bool| {
        // Wherever the charger ends: here, with its middle just off the table.
        let mut battle = arranged(&guru, 0, &[(SIKHS, 36.0, 47.0), (SWORDS, 44.0, 48.1)]);
        battle.board.field.units[SWORDS].target = SIKHS as u8;
        battle.board.field.charging.set(SWORDS, true);
        battle.board.field.charged.set(SIKHS, true);
        battle.board.field.flanking.set(SWORDS, flank);
        battle.ask_to_fire(&guru, SIKHS);
        battle.board.field.shot_at.has(SWORDS)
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
    let karo = setup_with(
        "karo-pass",
        ["historical"; 2],
        &["tibetan.knobs.sangar_jingals=2", orders],
    );
    let duels = |bonus, modifiers| {
        count(&karo, |event, field| {
            matches!(event, Event::Duel { defender: crew, .. } if field.units[crew.unit].going.is(Going::SANGAR)
                && (crew.bonus, crew.modifiers) == (bonus, modifiers))
        })
    };
    assert!(duels(1, Modifiers::NONE.with(Modifier::Building, true)) > 0);
    assert_eq!(duels(0, Modifiers::NONE), 0);
}

#[test]
fn a_platoon_ordered_to_hang_back_comes_on_and_can_be_shot_at_and_charged() {
    for order in [
        "fall_back=always",
        "keep=100",
        "post.y=depth",
        "halt=always",
        "lie_down=always",
    ] {
        let order = format!("british.orders.platoons.{order}");
        let guru = setup_with(
            "guru",
            ["firefight", "rush"],
            &[&order, "tibetan.orders.all.advance=always"],
        );
        let off = |event: Event, field: &Field| {
            matches!(event, Event::Phase("Fire")) && field.waiting.any()
        };
        let charged = |event: Event, _: &Field| {
            matches!(event, Event::Moved { gait: Gait::Charge(charge), .. }
                if charge.reached && usize::from(charge.target) == SIKHS)
        };
        let shot = |event: Event, _: &Field| matches!(event, Event::Volley(volley) if volley.target == SIKHS);
        assert_eq!(count(&guru, off), 0, "{order}");
        assert!(
            count(&guru, charged) > GAMES / 10 && count(&guru, shot) > GAMES / 10,
            "{order}"
        );
    }
}

#[test]
fn nobody_charges_at_one_to_three_at_guru() {
    for (british, tibetan) in PLANS[0]
        .into_iter()
        .flat_map(|british| PLANS[1].map(|tibetan| (british, tibetan)))
    {
        let guru = setup_with("guru", [british, tibetan], &[]);
        let hopeless = count(&guru, |event, field| {
            let figures = |id: usize| field.units[id].figures.total();
            matches!(event, Event::Moved { unit, gait: Gait::Charge(charge), .. }
                if 3 * figures(unit) <= figures(charge.target.into()))
        });
        assert_eq!(hopeless, 0, "{british} against {tibetan}");
    }
}

#[test]
fn swords_do_not_watch_their_army_shot_to_pieces() {
    for plan in PLANS[1] {
        let guru = setup_with("guru", ["firefight", plan], &[]);
        let idle = count(&guru, |event, field| {
            matches!(event, Event::Tested { unit, test: Test::Major, .. }
                if guru.unit(unit).profile.role == Role::Swords && field.units[unit].body.at == guru.unit(unit).start.at
                    && field.units[unit].strength() == 100.0)
        });
        assert!(idle < GAMES / 20, "{plan}: {idle}");
    }
}

#[test]
fn nobody_leapfrogs_a_friend_to_march_on() {
    for plan in ["frontal", "flank"] {
        let karo = setup_with("karo-pass", [plan, "historical"], &[]);
        let came_on = |inside: bool| {
            count(&karo, |event, field| {
                let Event::Moved {
                    unit,
                    gait: Gait::MarchOn,
                    ..
                } = event
                else {
                    return false;
                };
                let body = field.units[unit].body;
                (body.at.y + body.half.y < 47.9) == inside
            })
        };
        assert!(came_on(false) > GAMES / 4 && came_on(true) == 0, "{plan}");
    }
}

#[test]
fn a_masked_platoon_that_cannot_go_forward_goes_sideways() {
    let guru = setup_with("guru", ["firefight", "historical"], &[]);
    let mut battle = arranged(
        &guru,
        0,
        &[
            (GURKHAS, 36.0, 33.0),
            (SIKHS, 36.0, 36.5),
            (RIFLES, 36.0, 11.0),
        ],
    );
    battle.ask_to_move(&guru, SIKHS);
    let at = battle.board.field.units[SIKHS].body.at;
    assert!(at.y == 36.5 && at.x > 38.0, "{at:?}");
}

#[test]
fn a_unit_lines_its_wall_until_an_enemy_is_behind_it() {
    let guru = setup("guru", &[]);
    let facing = |x, y| {
        let mut battle = arranged(&guru, 0, &[(GURKHAS, x, y), (RIFLES, 36.0, 11.0)]);
        battle.ask_to_move(&guru, RIFLES);
        battle.board.field.units[RIFLES].body.facing
    };
    assert_eq!(
        [facing(58.0, 13.5), facing(14.0, 16.0)],
        [point(0.0, 1.0); 2]
    );
    assert!(facing(58.0, 10.5).x > 0.9);
}
