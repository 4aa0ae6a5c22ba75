//! Teaches the built-in veteran from nothing, and writes `configs/policies/tibet/veteran.toml`.
//! It gives the same file on any machine: `cargo run --release -p tibet --example train`.

mod battles;

use engine::dice::{Dice, Draw, Streams};
use engine::game::{Game, Totals};
use engine::learning::{self, JUDGEMENT, Lesson, Pupil};
use engine::moves::Move;
use engine::scenario::{Library, Policy, Scenario};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::sync::Arc;

fn env(name: &str, usual: f64) -> f64 {
    std::env::var(name).map_or(usual, |it| it.parse().unwrap())
}
const FILE: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../configs/policies/tibet/veteran.toml"
);
const GAMES_A_LESSON: u64 = 16;
const LESSONS_A_STEP: u64 = 16;

/// One battle: between two veterans, and with a veteran against each written plan.
struct Ground {
    between_veterans: Arc<dyn Game>,
    against_plans: Vec<Arc<dyn Game>>,
}

fn veteran(scenario: &Scenario, side: usize, weights: &[f32]) -> Policy {
    let key = format!("{}.{JUDGEMENT}", scenario.sides()[side]);
    Policy::default().changed(&Move::set(key, learning::written(weights)))
}

fn load(text: String) -> Option<Scenario> {
    let files = Arc::new(BTreeMap::from([("battle.toml".to_owned(), text)]));
    let library = Library::new(vec![tibet::RULESET], configs::files()).reading(files);
    library.scenario("battle.toml").ok()
}

fn between_veterans(scenario: &Scenario, weights: &[f32]) -> Option<engine::scenario::Built> {
    let [first, second] = [0, 1].map(|side| veteran(scenario, side, weights));
    scenario
        .with_policy(0, &first)
        .with_policy(1, &second)
        .with_spare_knobs()
        .build()
        .ok()
}

impl Ground {
    fn new(text: String, weights: &[f32]) -> Option<Self> {
        let scenario = load(text)?;
        let built = between_veterans(&scenario, weights)?;
        let mut against_plans = Vec::new();
        for side in 0..2 {
            for policy in scenario.built_in_policies(side).ok()? {
                let plans = policy
                    .plans()
                    .into_iter()
                    .filter_map(|plan| built.read_plan(side, plan).ok());
                against_plans.extend(plans.map(|it| built.game.with_plan(side, &it.plan)));
            }
        }
        Some(Self {
            between_veterans: built.game,
            against_plans,
        })
    }
}

fn wins(game: &dyn Game, games: usize) -> f64 {
    let layout = game.layout();
    let mut rows = vec![0; games * layout.width()];
    game.play(1, 0, &mut rows, None);
    let mut totals = Totals::new(layout);
    totals.add(&rows, layout.width());
    100.0 * totals.estimates(layout)[layout.score].mean
}

fn report(weights: &[f32]) {
    let lines: Vec<String> = ["guru", "karo-pass"]
        .par_iter()
        .map(|name| {
            let scenario = load(format!("extends = '{name}'")).unwrap();
            let with = |pair: [&Policy; 2]| {
                wins(
                    &*scenario
                        .with_policy(0, pair[0])
                        .with_policy(1, pair[1])
                        .build()
                        .unwrap()
                        .game,
                    1500,
                )
            };
            let veterans = [0, 1].map(|side| veteran(&scenario, side, weights));
            let experts = [0, 1].map(|side| scenario.find_policy(side, "expert").unwrap());
            format!(
                "{name}: v-e {:.0} e-v {:.0} v-v {:.0}",
                with([&veterans[0], &experts[1]]),
                with([&experts[0], &veterans[1]]),
                with([&veterans[0], &veterans[1]])
            )
        })
        .collect();
    println!("{}", lines.join("   "));
}

fn main() {
    let steps = env("STEPS", 1000.0) as u64;
    let start = std::time::Instant::now();
    let weights = match std::env::var("FROM") {
        Ok(path) => std::fs::read(path)
            .unwrap()
            .as_chunks()
            .0
            .iter()
            .map(|&it| f32::from_le_bytes(it))
            .collect(),
        Err(_) => tibet::untaught(),
    };
    let mut pupil = Pupil::new(weights);
    let grounds = |count: u64, text: fn(u64) -> String| -> Vec<Ground> {
        (0..count)
            .into_par_iter()
            .filter_map(|nth| Ground::new(text(nth), &pupil.weights))
            .collect()
    };
    let schools = [
        grounds(48, battles::like_guru),
        grounds(48, battles::like_karo_pass),
        grounds(env("RANDOM", 500.0) as u64, battles::invented),
    ];
    println!(
        "{:?} {:?}",
        schools.each_ref().map(Vec::len),
        start.elapsed()
    );
    let seed = env("SEED", 0.0) as u64;
    for step in 0..steps {
        let progress = step as f32 / steps as f32;
        let between = |first: f64, last: f64| first as f32 + (last - first) as f32 * progress;
        let curiosity = between(env("C0", 0.004), env("C1", 0.001));
        let lesson = |nth: u64| {
            let seed = (seed << 40) + step * LESSONS_A_STEP + nth;
            let mut dice = Dice::new(seed, 0).stream(0, 0);
            let mut pick = |count: usize| dice.die(count as u32) as usize - 1;
            let school = &schools[nth as usize % 3];
            let ground = &school[pick(school.len())];
            let game = match pick(5) < 3 {
                true => &ground.between_veterans,
                false => &ground.against_plans[pick(ground.against_plans.len())],
            };
            let lesson = Lesson {
                seed,
                games: GAMES_A_LESSON,
                curiosity,
            };
            game.school()
                .expect("a battle has one")
                .practise(&pupil.weights, lesson)
        };
        let lessons: Vec<_> = (0..LESSONS_A_STEP).into_par_iter().map(lesson).collect();
        pupil.learn(&lessons, between(env("R0", 0.002), env("R1", 0.0005)));
        if (step + 1) % env("EVERY", 500.0) as u64 == 0 {
            print!("{} {:.0?} ", step + 1, start.elapsed());
            report(&pupil.settled);
            std::fs::write(
                std::env::var("TO").unwrap(),
                Vec::from_iter(pupil.settled.iter().flat_map(|it| it.to_le_bytes())),
            )
            .unwrap();
            let text = format!(
                "format = 1\ndescription = \"Sets up and fights by his own judgement, learned from millions of battles of every kind.\"\n# Made by `cargo run --release -p tibet --example train`.\n{JUDGEMENT} = {}\n",
                learning::written(&pupil.settled).to_toml()
            );
            std::fs::write(std::env::var("TO").unwrap() + ".toml", text).unwrap();
        }
    }
    let _ = FILE;
}
