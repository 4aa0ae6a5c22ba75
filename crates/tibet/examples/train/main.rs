//! Teaches the built-in veteran from nothing, and writes `configs/policies/tibet/veteran.toml`.
//! Under the same rules it gives the same file on any machine: `cargo run --release -p tibet --example train`.

mod battles;

use engine::dice::{Dice, Draw, Streams};
use engine::game::{Game, Totals};
use engine::learning::{self, JUDGEMENT, Lesson, Pupil};
use engine::moves::Move;
use engine::scenario::{Library, Policy, Scenario};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::sync::Arc;

const FILE: &str = "configs/policies/tibet/veteran.toml";
const HEADING: &str = "\
# Made by `cargo run --release -p tibet --example train`.
format = 1
description = \"Sets up and fights by his own judgement, learned from millions of battles of every kind.\"
";
const STEPS: u64 = 32_000;
const STEPS_A_REPORT: u64 = 2_000;
const GAMES_A_LESSON: u64 = 16;
/// The school of each lesson of a step: battles like Karo Pass, which are the slowest to learn, like Guru, and invented.
const TIMETABLE: [usize; 16] = [0, 1, 2, 0, 2, 1, 0, 2, 0, 2, 1, 0, 2, 1, 0, 2];
/// At the first step and at the last: how far a weight may move, and the reward for keeping several orders in use.
const RATES: [f32; 2] = [0.002, 0.00005];
const CURIOSITY: [f32; 2] = [0.005, 0.0005];

/// One battle: between two veterans, and with a veteran against each written plan.
struct Ground {
    between_veterans: Arc<dyn Game>,
    against_plans: Vec<Arc<dyn Game>>,
}

fn load(text: String) -> Option<Scenario> {
    let files = Arc::new(BTreeMap::from([("battle.toml".to_owned(), text)]));
    let library = Library::new(vec![tibet::RULESET], configs::files()).reading(files);
    Some(library.scenario("battle.toml").ok()?.with_spare_knobs())
}

fn veteran(scenario: &Scenario, side: usize, weights: &[f32]) -> Policy {
    let key = format!("{}.{JUDGEMENT}", scenario.sides()[side]);
    Policy::default().changed(&Move::set(key, learning::written(weights)))
}

impl Ground {
    /// `None` if the rules refuse the battle, as they do a few of the invented ones.
    fn new(text: String, weights: &[f32]) -> Option<Self> {
        let scenario = load(text)?;
        let [first, second] = [0, 1].map(|side| veteran(&scenario, side, weights));
        let veterans = scenario.with_policy(0, &first).with_policy(1, &second);
        let built = veterans.build().ok()?;
        let mut against_plans = Vec::new();
        for side in 0..2 {
            for policy in scenario.built_in_policies(side).ok()? {
                let plans = policy.plans().into_iter();
                let plans = plans.filter_map(|plan| built.read_plan(side, plan).ok());
                against_plans.extend(plans.map(|it| built.game.with_plan(side, &it.plan)));
            }
        }
        Some(Self {
            between_veterans: built.game,
            against_plans,
        })
    }
}

/// The British wins in a built-in battle: as veterans against the experts, the other way round, and between veterans.
fn standing(name: &str, weights: &[f32]) -> String {
    let scenario = load(format!("extends = '{name}'")).expect("it is built in");
    let wins = |british: &Policy, tibetan: &Policy| {
        let paired = scenario.with_policy(0, british).with_policy(1, tibetan);
        let game = paired.build().expect("they are built in").game;
        let layout = game.layout();
        let mut rows = vec![0; 2_000 * layout.width()];
        game.play(1, 0, &mut rows, None);
        let mut totals = Totals::new(layout);
        totals.add(&rows, layout.width());
        100.0 * totals.estimates(layout)[layout.score].mean
    };
    let [ours, theirs] = [0, 1].map(|side| veteran(&scenario, side, weights));
    let [our_expert, their_expert] = [0, 1].map(|side| {
        scenario
            .find_policy(side, "expert")
            .expect("it is built in")
    });
    format!(
        "{name} {:.0}% {:.0}% {:.0}%",
        wins(&ours, &their_expert),
        wins(&our_expert, &theirs),
        wins(&ours, &theirs)
    )
}

fn main() -> std::io::Result<()> {
    let mut pupil = Pupil::new(tibet::untaught());
    let school = |count: u64, text: fn(u64) -> String| -> Vec<Ground> {
        let ground = |nth| Ground::new(text(nth), &pupil.weights);
        (0..count).into_par_iter().filter_map(ground).collect()
    };
    let schools = [
        school(48, battles::like_karo_pass),
        school(48, battles::like_guru),
        school(800, battles::invented),
    ];
    println!("British wins: veteran against expert, expert against veteran, and between veterans");
    for step in 0..STEPS {
        let progress = step as f32 / STEPS as f32;
        let by_now = |[first, last]: [f32; 2]| first + (last - first) * progress;
        let practise = |(nth, &school): (usize, &usize)| {
            let seed = step * TIMETABLE.len() as u64 + nth as u64;
            let mut dice = Dice::new(seed, 0).stream(0, 0);
            let mut pick = |count: usize| dice.die(count as u32) as usize - 1;
            let ground = &schools[school][pick(schools[school].len())];
            let game = match pick(2) {
                0 => &ground.between_veterans,
                _ => &ground.against_plans[pick(ground.against_plans.len())],
            };
            let lesson = Lesson {
                seed,
                games: GAMES_A_LESSON,
                curiosity: by_now(CURIOSITY),
            };
            let school = game.school().expect("every battle has one");
            school.practise(&pupil.weights, lesson)
        };
        let lessons = TIMETABLE
            .par_iter()
            .enumerate()
            .with_max_len(1)
            .map(practise);
        pupil.learn(&lessons.collect::<Vec<_>>(), by_now(RATES));
        if (step + 1) % STEPS_A_REPORT == 0 {
            let standings = ["guru", "karo-pass"].map(|name| standing(name, &pupil.settled));
            println!("{:3.0}% done: {}", 100.0 * progress, standings.join(", "));
            let judgement = learning::written(&pupil.settled).to_toml();
            std::fs::write(FILE, format!("{HEADING}{JUDGEMENT} = {judgement}\n"))?;
        }
    }
    Ok(())
}
