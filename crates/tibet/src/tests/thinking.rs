//! `veteran` and `master` in battles.

use super::any_battle::{Guise, written};
use super::umpire::Umpire;
use super::{OWN_BATTLES, built, read, scenario, scenario_of, setup_of, setup_with, totals};
use crate::network::{FACTS, Judgement, OPINIONS};
use crate::plan::Setup;
use crate::play::{Event, Field, Gait, Intent, Observer};
use crate::rules::{BySide, Side};
use crate::thinking::{Battle, Contest};
use engine::dice::{Dice, Draw, Streams};
use engine::learning::{JUDGEMENT, Lesson, Pupil};
use engine::moves::Move;
use engine::scenario::Scenario;
use engine::testing::{conforms, rows};
use fearless_simd::Fallback;

fn paired(scenario: &Scenario, players: [&str; 2]) -> Scenario {
    let with = |scenario: Scenario, (side, name)| {
        scenario.with_policy(side, &scenario.find_policy(side, name).unwrap())
    };
    players.into_iter().enumerate().fold(scenario.clone(), with)
}

/// The first side's, as a percentage.
fn wins(scenario: &Scenario, players: [&str; 2], games: usize) -> f64 {
    let built = paired(scenario, players).build().unwrap();
    100.0 * totals(&built, games).estimates(built.game.layout())[0].mean
}

#[test]
fn a_veteran_does_clearly_better_than_the_expert_on_each_side() {
    for name in ["guru", "karo-pass"] {
        let battle = scenario(name, &[""; 0]).unwrap();
        let experts = wins(&battle, ["expert", "expert"], 3000);
        let british = wins(&battle, ["veteran", "expert"], 3000);
        let tibetan = wins(&battle, ["expert", "veteran"], 3000);
        // Four standard errors of either difference are 5 points.
        assert!(
            british > experts + 5.0,
            "{name}: {british} against {experts}"
        );
        assert!(
            tibetan < experts - 5.0,
            "{name}: {tibetan} against {experts}"
        );
    }
}

/// These battles come from another generator than those that he learned from.
#[test]
fn a_veteran_beats_the_plans_in_nine_of_ten_new_battles() {
    const BATTLES: u64 = 40;
    let lead = |nth: u64| {
        let guise = Guise {
            quarter_turns: nth as usize % 4,
            ..Guise::default()
        };
        let battle = scenario_of(&written(nth, guise)).unwrap();
        wins(&battle, ["veteran", "defend"], 300) - wins(&battle, ["attack", "veteran"], 300)
    };
    let leads: Vec<f64> = (0..BATTLES).map(lead).collect();
    println!("{leads:.0?}");
    // Two standard errors of that lead are 8 points at most.
    let clear = leads.iter().filter(|&&lead| lead > 8.0).count() as u64;
    assert!(10 * clear >= 9 * BATTLES, "{leads:.0?}");
}

#[test]
fn their_play_passes_the_umpire() {
    let built_in = ["guru", "karo-pass", "red-idol-gorge"]
        .into_iter()
        .chain(OWN_BATTLES);
    let built_in = built_in.flat_map(|name| {
        let masters = [["veteran"; 2], ["master"; 2]].into_iter().zip([150, 1]);
        masters.map(move |(players, games)| (setup_with(name, players, &[]), games))
    });
    let invented = (0..24).map(|nth| {
        (
            setup_of(&written(nth, Guise::default()), ["veteran"; 2]),
            30,
        )
    });
    for (nth, (setup, games)) in built_in.chain(invented).enumerate() {
        let contest = Contest::new(setup);
        for game in 0..games {
            let setup = contest.setup_of(1, game);
            let mut umpire = Umpire::new(&setup, setup.armies());
            Battle::new(&contest, 1, game, &mut umpire).play_to_the_end();
            assert!(
                umpire.faults.is_empty(),
                "table {nth}, battle {game}: {:#?}",
                umpire.faults
            );
        }
    }
}

#[test]
fn their_battles_conform_and_do_not_depend_on_the_instructions() {
    let battle = scenario("karo-pass", &[""; 0]).unwrap();
    for (players, games) in [
        (["veteran", "veteran"], 40),
        (["expert", "veteran"], 20),
        (["master", "rush"], 2),
    ] {
        conforms(&*paired(&battle, players).build().unwrap().game, games);
    }
    let game = paired(&battle, ["veteran"; 2]).build().unwrap().game;
    let contest = Contest::new(setup_with("karo-pass", ["veteran"; 2], &[]));
    let width = game.layout().width();
    let mut plain = vec![0; 100 * width];
    contest.play_plainly(1, 0, plain.chunks_exact_mut(width), &mut ());
    assert_eq!(rows(&*game, 1, 100).concat(), plain);
}

/// A battle of one turn that only an event decides: a sure `safe` per cent, or else a gamble of 30%.
fn gamble(player: &str, safe: u32) -> f64 {
    let settings = [
        "victory.turns=1".to_owned(),
        "counters={ gambled = 0, won = 0 }".to_owned(),
        "events.offer={ moment = 'start', side = 'british', choice = 'Gamble', set.gambled = 1 }"
            .to_owned(),
        "events.gamble={ moment = 'start', when = 'gambled == 1', chance = 30, set.won = 1 }"
            .to_owned(),
        format!(
            "events.safe={{ moment = 'start', when = 'gambled == 0', chance = {safe}, set.won = 1 }}"
        ),
        "scoring={ victory_points = 'won', win = 'won == 1' }".to_owned(),
        "forces.british={ sikhs = 0, maxim = 0 }".to_owned(),
    ];
    wins(
        &scenario("guru", &settings).unwrap(),
        [player, "historical"],
        1000,
    )
}

#[test]
fn neither_sees_the_dice_and_both_take_the_better_odds() {
    for player in ["veteran", "master"] {
        // With the dice in sight they would win 37% and 72%. Three standard errors are 4.5 points.
        let taken = gamble(player, 10);
        let refused = gamble(player, 60);
        assert!((taken - 30.0).abs() < 4.5, "{player}: {taken}");
        assert!((refused - 60.0).abs() < 4.5, "{player}: {refused}");
    }
}

/// How often each unit has charged, and fallen back.
#[derive(Default)]
struct Deeds {
    charges: [u32; 32],
    retreats: [u32; 32],
}

impl Observer for Deeds {
    fn see(&mut self, event: Event, _: &Field) {
        if let Event::Moved { unit, gait, .. } = event {
            self.charges[unit] += u32::from(matches!(gait, Gait::Charge(_)));
            self.retreats[unit] += u32::from(gait == Gait::March(Intent::FallBack));
        }
    }
}

fn deeds(setup: Setup) -> BySide<[u32; 2]> {
    let contest = Contest::new(setup);
    let mut deeds = Deeds::default();
    for game in 0..60 {
        Battle::new(&contest, 1, game, &mut deeds).play_to_the_end();
    }
    let second = contest.setup.first_unit(Side::Second);
    BySide::new(|side| {
        let units = if side == Side::First {
            0..second
        } else {
            second..32
        };
        [deeds.charges, deeds.retreats].map(|counts| counts[units.clone()].iter().sum())
    })
}

#[test]
fn what_is_forbidden_or_ordered_is_obeyed() {
    let guru = |settings: &[&str]| deeds(setup_with("guru", ["veteran"; 2], settings));
    let free = guru(&[]);
    assert!(free[Side::Second][0] > 0 && free[Side::First][1] > 0);
    let forbidden = guru(&[
        "tibetan.forbid=['charging']",
        "british.forbid=['falling_back']",
    ]);
    assert_eq!(
        [forbidden[Side::Second][0], forbidden[Side::First][1]],
        [0, 0]
    );
    assert_eq!(
        guru(&["tibetan.orders.all.halt=always"])[Side::Second],
        [0, 0]
    );
}

#[test]
fn a_damaged_judgement_or_an_unknown_habit_is_refused() {
    for (setting, words) in [
        ("british.judgement=AAAA", "damaged"),
        ("british.forbid=['chargin']", "`charging`"),
    ] {
        let problem = read("guru", ["veteran"; 2], &[setting]).err().unwrap();
        assert!(problem.to_string().contains(words), "{problem}");
    }
}

#[test]
fn the_gradient_is_that_of_finite_differences() {
    let mut dice = Dice::new(1, 0).stream(0, 0);
    let mut random = || dice.draw() as f32 / u32::MAX as f32 * 2.0 - 1.0;
    let weights = crate::untaught();
    let facts: [f32; FACTS] = std::array::from_fn(|_| random().max(0.0));
    let wanted: [f32; OPINIONS] = std::array::from_fn(|_| random());
    let simd = Fallback::new();
    let merit = |weights: &[f32]| -> f32 {
        let opinions = Judgement::of(weights).think(simd, &facts).opinions;
        opinions
            .iter()
            .zip(wanted)
            .map(|(opinion, wanted)| opinion * wanted)
            .sum()
    };
    let judgement = Judgement::of(&weights);
    let mut gradient = Judgement::blank();
    judgement.learn(simd, &judgement.think(simd, &facts), &wanted, &mut gradient);
    let mut telling = 0;
    for (nth, slope) in gradient.weights().into_iter().enumerate().step_by(7) {
        let moved = |by: f32| {
            let mut weights = weights.clone();
            weights[nth] += by;
            merit(&weights)
        };
        let measured = (moved(0.001) - moved(-0.001)) / 0.002;
        assert!(
            (measured - slope).abs() < 0.002,
            "weight {nth}: {measured} against {slope}"
        );
        telling += usize::from(slope.abs() > 0.01);
    }
    assert!(telling > 100, "{telling}");
}

#[test]
fn practice_makes_a_player_of_one_who_knows_nothing() {
    let guru = built("guru", &[]).scenario;
    let with = |weights: &[f32]| {
        let learned = Move::set(
            format!("british.{JUDGEMENT}"),
            engine::learning::written(weights),
        );
        let veteran = engine::scenario::Policy::default().changed(&learned);
        guru.with_policy(0, &veteran).build().unwrap()
    };
    let wins = |weights: &[f32]| {
        let built = with(weights);
        totals(&built, 500).estimates(built.game.layout())[0].mean
    };
    let mut pupil = Pupil::new(crate::untaught());
    let before = wins(&pupil.weights);
    let game = with(&pupil.weights).game;
    for seed in 0..400 {
        let lesson = Lesson {
            seed,
            games: 48,
            curiosity: 0.003,
        };
        let taught = game.school().unwrap().practise(&pupil.weights, lesson);
        pupil.learn(&[taught], 0.003);
    }
    let after = wins(&pupil.weights);
    assert!(after > before + 0.3, "{before} and then {after}");
}
