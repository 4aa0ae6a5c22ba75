//! Volleys, duels, morale and moves against odds worked out on paper.

use super::{GURKHAS, MAXIM, MUSKETS, RIFLES, SIKHS, SWORDS, arranged, setup};
use crate::figures::Rank;
use crate::geometry::point;
use crate::play::{Cards, Event, Field, Observer, Phase, Purpose, Units};
use crate::rules::Side;
use crate::rules::charts::Test;
use engine::dice::Dice;

const TRIALS: u64 = 12_000;

/// The average of `trial` is within four standard errors of `exact`.
#[track_caller]
fn averages(exact: f64, trial: impl Fn(u64) -> f64) {
    let values: Vec<f64> = (0..TRIALS).map(trial).collect();
    let mean = values.iter().sum::<f64>() / TRIALS as f64;
    let variance = values
        .iter()
        .map(|value| (value - mean).powi(2))
        .sum::<f64>()
        / TRIALS as f64;
    assert!(
        (mean - exact).abs() <= 4.0 * (variance / TRIALS as f64).sqrt() + 1e-9,
        "{mean}, not {exact}"
    );
}

fn choose(n: i32, k: i32) -> f64 {
    (1..=k)
        .map(|nth| f64::from(n - k + nth) / f64::from(nth))
        .product()
}

#[test]
fn a_volley_is_binomial_and_hearts_kill() {
    let setup = setup("guru", &[]);
    let fired = |game| {
        let mut battle = arranged(&setup, game, &[(SIKHS, 36.0, 30.0), (RIFLES, 36.0, 11.0)]);
        battle.ask_to_fire(&setup, RIFLES);
        battle.board.field
    };
    // Twenty rifles at close order in the open, hitting on 6.
    for hits in [2, 6, 9] {
        let exact = choose(20, hits) * 0.3f64.powi(hits) * 0.7f64.powi(20 - hits);
        averages(exact, |game| {
            (fired(game).tolls[Side::First].lost == hits as u32).into()
        });
    }
    averages(6.0 / 4.0, |game| {
        fired(game).tolls[Side::First].killed.into()
    });
    averages(6.0 * 0.75, |game| fired(game).units[SIKHS].wounded.into());
    averages((1.0 - 0.3 / 13.0f64).powi(20), |game| {
        fired(game).units[SIKHS].figures[Rank::Officer].into()
    });
}

#[test]
fn each_weapon_rolls_its_own_dice() {
    let hits = |settings: &[&str], firer, target, y: f32, exact| {
        let setup = setup("guru", settings);
        let places = if firer < RIFLES {
            [(firer, 62.0, y), (target, 62.0, 5.0)]
        } else {
            [(target, 62.0, y), (firer, 62.0, 5.0)]
        };
        averages(exact, |game| {
            let mut battle = arranged(&setup, game, &places);
            battle.ask_to_fire(&setup, firer);
            (battle.board.field.tolls[Side::First].lost
                + battle.board.field.tolls[Side::Second].lost)
                .into()
        });
    };
    hits(&[], SIKHS, SWORDS, 20.0, 19.0 * 0.35);
    hits(&[], SIKHS, SWORDS, 14.0, 21.0 * 0.35);
    hits(
        &["rulings.indian_rifles=true"],
        SIKHS,
        SWORDS,
        20.0,
        19.0 * 0.3,
    );
    hits(&[], SIKHS, SWORDS, 31.5, 0.0);
    hits(&[], MUSKETS, GURKHAS, 20.0, 10.0 * 0.25);
    hits(
        &["rulings.muskets=reload"],
        MUSKETS,
        GURKHAS,
        20.0,
        20.0 * 0.25,
    );
    hits(&[], MAXIM, SWORDS, 25.0, 5.0 / 6.0 * 12.0 * 0.4);
    hits(&[], MAXIM, SWORDS, 25.5, 5.0 / 6.0 * 12.0 * 0.3);
    hits(&[], RIFLES, MAXIM, 31.5, 0.0);
}

#[test]
fn only_those_who_bear_fire_from_a_wall() {
    let setup = setup("guru", &[]);
    // The platoon's nearest back corner is 10" ahead and 12" east of the middle of a 10" front: 3 files have it in their arc.
    averages(6.0 * 0.3, |game| {
        let mut battle = arranged(&setup, game, &[(SIKHS, 53.0, 20.0), (RIFLES, 36.0, 11.0)]);
        battle.ask_to_fire(&setup, RIFLES);
        battle.board.field.tolls[Side::First].lost.into()
    });
}

#[test]
fn men_beyond_the_walls_end_have_no_cover_from_fire_or_in_melee() {
    let plain = [
        "charging.straggler_dice=0",
        "units.swords.leaders=0",
        "units.sikhs.leaders=0",
        "units.sikhs.officers=0",
    ];
    let setup = setup("guru", &plain);
    // The wall ends at 51", so 3 files of the 10 are beyond it.
    let places = [(SIKHS, 46.0, 30.0), (SWORDS, 49.0, 11.0)];
    averages(20.0 * (0.7 * 0.15 + 0.3 * 0.35), |game| {
        let mut battle = arranged(&setup, game, &places);
        battle.ask_to_fire(&setup, SIKHS);
        battle.board.field.tolls[Side::Second].lost.into()
    });
    struct Walled(Vec<bool>);
    impl Observer for Walled {
        fn see(&mut self, event: Event, _: &Field) {
            if let Event::Duel { defender, .. } = event {
                self.0.push(defender.bonus == 1);
            }
        }
    }
    let mut battle = super::arranged_before(Walled(Vec::new()), &setup, 0, &places);
    battle.melee(Units::one(SIKHS), SWORDS, false);
    assert_eq!(
        battle.observer.0[..20]
            .iter()
            .filter(|&&walled| walled)
            .count(),
        14
    );
}

#[test]
fn reloading_muskets_fire_every_other_turn() {
    let setup = setup(
        "guru",
        &["rulings.muskets=reload", "weapons.tibetan_musket.hit.I=0"],
    );
    let mut battle = arranged(&setup, 0, &[(SIKHS, 36.0, 30.0), (MUSKETS, 36.0, 11.0)]);
    let volleys = [(); 4].map(|()| {
        battle.ask_to_fire(&setup, MUSKETS);
        battle.board.field.begin_turn();
        battle.board.field.units[MUSKETS].volleys[0]
    });
    assert_eq!(volleys, [1, 1, 2, 2]);
}

#[test]
fn face_cards_take_key_figures_and_carriers_do_not_fire() {
    let setup = setup("guru", &[]);
    averages((1.0 - 0.35 * 3.0 / 13.0f64).powi(13), |game| {
        let mut battle = arranged(&setup, game, &[(SIKHS, 62.0, 25.0), (SWORDS, 62.0, 5.0)]);
        battle.board.field.units[SWORDS].figures[Rank::Lama] = 1;
        battle.board.field.units[SIKHS].wounded = 6;
        battle.board.field.moved.set(SIKHS, true);
        battle.ask_to_fire(&setup, SIKHS);
        battle.board.field.units[SWORDS].figures[Rank::Lama].into()
    });
}

/// The chance that `ours` figures outlast `theirs`, if each duel is won with chance `duel`.
fn outlast(ours: i32, theirs: i32, duel: f64) -> f64 {
    (0..ours)
        .map(|lost| choose(theirs - 1 + lost, lost) * duel.powi(theirs) * (1.0 - duel).powi(lost))
        .sum()
}

#[test]
fn melees_follow_from_the_odds_of_a_duel() {
    let plain = [
        "charging.straggler_dice=0",
        "units.swords.leaders=0",
        "units.sikhs.leaders=0",
        "units.sikhs.officers=0",
    ];
    let wins =
        |more: &[&str], (attacker, defender): (usize, usize), y: f32, flank: bool, duel: f64| {
            for (ours, theirs) in [(1, 1), (6, 4)] {
                let setup = setup("guru", &[&plain, more].concat());
                averages(outlast(ours, theirs, duel), |game| {
                    let mut battle =
                        arranged(&setup, game, &[(SIKHS, 36.0, y + 2.0), (SWORDS, 36.0, y)]);
                    battle.board.field.units[attacker].figures[Rank::Man] = ours as u8;
                    battle.board.field.units[defender].figures[Rank::Man] = theirs as u8;
                    battle.melee(Units::one(attacker), defender, flank).into()
                });
            }
        };
    // Of the 36 throws, 21 are at least level, 15 are at least one ahead and 10 at least two.
    wins(&[], (SWORDS, SIKHS), 30.0, false, 15.0 / 36.0);
    wins(&[], (SWORDS, SIKHS), 30.0, true, 21.0 / 36.0);
    wins(
        &["units.swords.troops=khampo"],
        (SWORDS, SIKHS),
        30.0,
        false,
        21.0 / 36.0,
    );
    wins(
        &["troops.tibetan.melee.wins_ties=false"],
        (SWORDS, SIKHS),
        30.0,
        false,
        10.0 / 31.0,
    );
    wins(&[], (SIKHS, SWORDS), 30.0, false, 21.0 / 36.0);
    wins(&[], (SIKHS, SWORDS), 11.0, false, 15.0 / 36.0);
    wins(
        &["troops.tibetan.melee.wall=2"],
        (SIKHS, SWORDS),
        11.0,
        false,
        10.0 / 36.0,
    );
}

#[test]
fn the_losers_own_die_decides_his_fate() {
    let setup = setup(
        "guru",
        &[
            "units.swords.figures=1",
            "units.sikhs.figures=1",
            "units.sikhs.officers=0",
        ],
    );
    let fought = |game| {
        let mut battle = arranged(&setup, game, &[(SIKHS, 36.0, 32.0), (SWORDS, 36.0, 30.0)]);
        battle.melee(Units::one(SIKHS), SWORDS, false);
        battle.board.field.tolls
    };
    // Two leaders, the charger winning ties: the defender loses with a 1 to any die, and with a 2 to five.
    averages(6.0 / 36.0, |game| fought(game)[Side::Second].killed.into());
    averages(11.0 / 36.0, |game| fought(game)[Side::Second].lost.into());
    averages(9.0 / 36.0, |game| fought(game)[Side::First].lost.into());
}

#[test]
fn morale_tests_pass_as_often_as_the_dice_allow() {
    let passes = |settings: &[&str], test, leaders: u8, lamas: u8, in_36: f64| {
        let setup = setup("guru", settings);
        averages(in_36 / 36.0, |game| {
            let mut battle = arranged(&setup, game, &[(SWORDS, 36.0, 5.0)]);
            let figures = &mut battle.board.field.units[SWORDS].figures;
            figures[Rank::Leader] = leaders;
            figures[Rank::Lama] = lamas;
            battle.passes(SWORDS, test, 0).into()
        });
    };
    passes(&[], Test::Major, 1, 0, 15.0);
    passes(&[], Test::Major, 0, 1, 21.0);
    passes(
        &["rulings.lama_major_morale=false"],
        Test::Major,
        1,
        1,
        15.0,
    );
    passes(&[], Test::Critical, 1, 0, 21.0);
    passes(&[], Test::Critical, 1, 1, 26.0);
    passes(&[], Test::Pinned, 0, 1, 15.0);
    passes(&["rulings.lama_leads=true"], Test::Pinned, 0, 1, 26.0);
    passes(&[], Test::Rally, 1, 0, 18.0);
    passes(&[], Test::Charge, 1, 2, 30.0);
    passes(&[], Test::Stand, 0, 0, 12.0);
    passes(&["units.swords.troops=khampo"], Test::Stand, 1, 0, 24.0);
}

#[test]
fn a_commander_leads_within_six_inches() {
    let setup = setup("guru", &["units.swords.leaders=0"]);
    let led = |y| {
        let mut battle = arranged(&setup, 0, &[(SWORDS, 36.0, 2.0), (RIFLES, 36.0, y)]);
        battle.board.field.units[RIFLES].figures[Rank::Commander] = 1;
        battle.board.led(SWORDS)
    };
    assert_eq!([led(10.0), led(10.5)], [true, false]);
}

#[test]
fn rough_ground_takes_the_highest_die_and_a_wall_takes_one() {
    let setup = setup("guru", &[]);
    let inches = |id: usize, x, y, exact| {
        averages(exact, |game| {
            let mut battle = arranged(&setup, game, &[(id, x, y)]);
            let route = crate::play::Route {
                from: point(x, y),
                heading: setup.unit(id).home.inward(),
                distance: 99.0,
                open: false,
                facing: crate::play::Facing::Ahead,
            };
            let roll = battle.roll_move(Purpose::Move, id, 3);
            battle
                .board
                .over_ground(id, roll, &route, route.heading)
                .inches
                .into()
        });
    };
    inches(SIKHS, 36.0, 45.0, 10.5);
    // The highest of three dice averages 119/24.
    inches(SIKHS, 14.0, 28.0, 10.5 - 119.0 / 24.0);
    inches(SWORDS, 14.0, 5.0, 10.5);
    inches(SWORDS, 36.0, 11.0, 7.0);
}

#[test]
fn lamas_come_on_the_articles_die_and_cards_are_even() {
    let setup = setup("guru", &[]);
    for (lamas, share) in [(1, 3.0 / 6.0), (2, 2.0 / 6.0), (3, 1.0 / 6.0)] {
        averages(share, |game| {
            let mut battle = arranged(&setup, game, &[]);
            battle.dice_for_lamas();
            (battle.board.field.lamas == lamas).into()
        });
    }
    // Both British units act before the one Tibetan only if the first two cards are red.
    averages(26.0 / 52.0 * 25.0 / 51.0, |game| {
        let british = Units::one(GURKHAS) | Units::one(SIKHS);
        let all = british | Units::one(RIFLES);
        let mut cards = Cards::new(Phase::Move, all, Dice::new(1, game), 1);
        let is_red = |_| cards.turn(british).0 == Side::First;
        (0..2).all(is_red).into()
    });
}
