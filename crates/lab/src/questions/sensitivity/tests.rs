use super::*;
use crate::toy::{ask, raid, refused};
use engine::params::Source;
use std::sync::atomic::AtomicU64;

fn tornado(flags: &str) -> findings::Sensitivity {
    let Found::Sensitivity(found) = ask(&format!("sensitivity raid {flags}")) else {
        panic!()
    };
    found
}

#[test]
fn swings_match_the_closed_form_and_come_largest_first() {
    let effects = tornado("").effects;
    let effect = |key| effects.iter().find(|effect| effect.param.key == key);
    for (key, source, swing) in [
        ("rulings.river", Source::Ruling, 0.7 * 0.2 * 0.95),
        ("river.drown", Source::Assumed, 0.7 * 0.2 * 0.95),
        ("rulings.cover", Source::Ruling, 0.15 * 0.8 * 0.95),
        ("hazards.air", Source::Article, 0.1 * 0.8 * 0.95),
        ("start", Source::Article, 0.7 * 0.06 * 0.95),
    ] {
        let found = effect(key).unwrap();
        assert!(
            (found.swing() - swing).abs() < 0.003 && found.param.source == source,
            "{found:?}"
        );
    }
    assert!(
        effects[2].param.key == "rulings.cover" && (effects[0].base.mean - 0.532).abs() < 0.004
    );
    assert!(effect("idle").unwrap().is_nothing());
    assert!(effect("hazards.tank").is_none() && effect("policy.knobs.greed").is_none());
}

#[test]
fn an_illegal_end_is_stepped_inwards_unless_it_was_typed() {
    let found = tornado("--set hazards.air=80 --vary hazards.air");
    assert!(
        found.effects[0]
            .ends
            .iter()
            .map(|end| end.value.to_string())
            .eq(["55", "90"])
    );
    assert_eq!(found.stepped_in, ["hazards.air"]);
    refused(&[
        (
            "sensitivity raid --vary hazards.air=0..95",
            "at hazards.air = 95",
        ),
        ("sensitivity raid --rulings", "add --assumed"),
    ]);
}

#[test]
fn policy_keys_move_when_asked_for() {
    let most = &tornado("--vary policy.*").effects[0];
    assert!(most.param.key == "policy.when.loot" && (most.swing() - 0.056).abs() < 0.003);
}

/// The toy's own parameters among `idle` copies of one that does nothing, played until so many games are spent.
fn crowded(idle: usize, most: u64) -> Vec<Effect> {
    struct Until<'u>(&'u AtomicU64, u64);
    impl crate::Watch for Until<'_> {
        fn stopped(&self) -> bool {
            self.0.load(std::sync::atomic::Ordering::Relaxed) >= self.1
        }
    }
    let built = raid(&[]).build().unwrap();
    let played = &AtomicU64::default();
    let vary = (0..idle)
        .map(|_| vec!["idle".to_owned()])
        .chain([Vec::new()]);
    let factors = vary
        .flat_map(|vary| ends::factors(&built, &vary).unwrap())
        .collect();
    let question = Sensitivity {
        built,
        factors,
        metric: 0,
        games: 8_000,
    };
    let Found::Sensitivity(found) = question.answer(&Lab::new(1, &Until(played, most), played))
    else {
        panic!()
    };
    found.effects
}

#[test]
fn screening_finds_the_few_that_matter_and_measures_them_on_fresh_dice() {
    let all = crowded(130, u64::MAX);
    assert_eq!(all.len(), 139);
    assert_eq!([0, 20, 60].map(|at| all[at].look), [2, 1, 0]);
    // The crowd change no game, so they stop after a quarter of the first look's games.
    assert_eq!([0, 20, 60].map(|at| all[at].games), [8_000, 125, 125]);
    assert_eq!(all[2].param.key, "rulings.cover");
    assert_ne!(all[0].base, crowded(0, u64::MAX)[0].base);
}

#[test]
fn a_stop_falls_back_on_the_last_look_that_was_finished() {
    for (after, params) in [(1, 16), (60_000, 139)] {
        let all = crowded(130, after);
        assert!(all.len() == params && all[0].games <= 500, "{}", all.len());
    }
}
