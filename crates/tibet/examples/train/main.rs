//! Teaches the built-in veterans from nothing, and writes each `veteran.toml` under `configs/policies`.
//! Under the same rules it gives the same files on any machine: `cargo run --release -p tibet --example train`.
//! After an interruption, name the course to go on from, such as `karo-pass`.

mod battles;

use engine::dice::{Dice, Draw, Streams};
use engine::game::{Game, Totals};
use engine::learning::{self, JUDGEMENT, Lesson, Pupil};
use engine::moves::Move;
use engine::scenario::{Library, Policy, Scenario};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::error::Error;
use std::sync::Arc;

const STEPS_A_REPORT: u64 = 2_000;
const GAMES_A_LESSON: u64 = 16;

/// The battles of a lesson.
#[derive(Clone, Copy)]
enum School {
    LikeKaroPass,
    LikeGuru,
    /// Karo Pass as printed, where the only written plans are the experts'.
    KaroPassExperts,
    Invented,
    Obstructed,
}

/// The making of one veteran.
struct Course {
    name: &'static str,
    /// The rules or the battle whose veteran it makes.
    folder: &'static str,
    description: &'static str,
    /// The folder of the veteran who takes it. With none, the pupil knows nothing.
    after: Option<&'static str>,
    steps: u64,
    /// The lessons of one step.
    timetable: &'static [(School, usize)],
    /// One lesson in so many is between veterans, and the rest are against written plans.
    between_veterans: usize,
    /// At the first step and at the last: how far a weight may move, and the reward for keeping several orders in use.
    rates: [f32; 2],
    curiosity: [f32; 2],
}

const OF_EVERY_KIND: &str =
    "Sets up and fights by his own judgement, learned from millions of battles of every kind.";

const COURSES: [Course; 4] = [
    Course {
        name: "basics",
        folder: "tibet",
        description: OF_EVERY_KIND,
        after: None,
        steps: 18_000,
        timetable: &[
            (School::LikeKaroPass, 5),
            (School::Invented, 6),
            (School::LikeGuru, 5),
        ],
        between_veterans: 2,
        rates: [0.002, 0.00005],
        curiosity: [0.005, 0.0005],
    },
    in_one_battle("guru", &[(School::LikeGuru, 15), (School::Invented, 1)]),
    in_one_battle(
        "karo-pass",
        &[
            (School::LikeKaroPass, 9),
            (School::KaroPassExperts, 6),
            (School::Invented, 1),
        ],
    ),
    Course {
        name: "any-battle",
        folder: "tibet",
        description: OF_EVERY_KIND,
        after: Some("tibet"),
        steps: 10_000,
        timetable: &[
            (School::Obstructed, 8),
            (School::Invented, 7),
            (School::LikeGuru, 1),
        ],
        between_veterans: 2,
        rates: [0.0015, 0.00005],
        curiosity: [0.003, 0.0005],
    },
];

const fn in_one_battle(name: &'static str, timetable: &'static [(School, usize)]) -> Course {
    Course {
        name,
        folder: name,
        description: "Sets up and fights by his own judgement, learned from millions of battles and most of all from this one.",
        after: Some("tibet"),
        steps: 12_000,
        timetable,
        between_veterans: 3,
        rates: [0.0015, 0.00005],
        curiosity: [0.003, 0.0005],
    }
}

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
    fn new(text: String, weights: &[f32], is_a_partner: fn(&Policy) -> bool) -> Option<Self> {
        let scenario = load(text)?;
        let [first, second] = [0, 1].map(|side| veteran(&scenario, side, weights));
        let veterans = scenario.with_policy(0, &first).with_policy(1, &second);
        let built = veterans.build().ok()?;
        let mut against_plans = Vec::new();
        for side in 0..2 {
            let policies = scenario.built_in_policies(side).ok()?;
            for policy in policies.into_iter().filter(is_a_partner) {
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

/// The weights of the veteran in a folder.
fn graduate(folder: &str) -> Result<Vec<f32>, Box<dyn Error>> {
    let file = std::fs::read_to_string(file_of(folder))?;
    let battle = format!("extends = 'guru'\nbritish = './{folder}.toml'");
    let files = [
        ("battle.toml".to_owned(), battle),
        (format!("{folder}.toml"), file),
    ];
    let library = Library::new(vec![tibet::RULESET], configs::files());
    let scenario = library
        .reading(Arc::new(BTreeMap::from(files)))
        .scenario("battle.toml")?;
    let game = scenario.build()?.game;
    let judgement = game.school().and_then(|school| school.judgement());
    Ok(judgement.ok_or("the file holds no veteran")?)
}

fn file_of(folder: &str) -> String {
    format!("configs/policies/{folder}/veteran.toml")
}

impl Course {
    fn give(&self, schools: &[Vec<Ground>; 5]) -> Result<(), Box<dyn Error>> {
        let known = self.after.map(graduate).transpose()?;
        let mut pupil = Pupil::new(known.unwrap_or_else(tibet::untaught));
        let periods = self.timetable.iter();
        let timetable = Vec::from_iter(periods.flat_map(|&(school, count)| vec![school; count]));
        for step in 0..self.steps {
            let progress = (step + 1) as f32 / self.steps as f32;
            let by_now = |[first, last]: [f32; 2]| first + (last - first) * progress;
            let practise = |(nth, &school): (usize, &School)| {
                let lesson = Lesson {
                    seed: step * timetable.len() as u64 + nth as u64,
                    games: GAMES_A_LESSON,
                    curiosity: by_now(self.curiosity),
                };
                let game = self.battle(&schools[school as usize], lesson.seed);
                let school = game.school().expect("every battle has one");
                school.practise(&pupil.weights, lesson)
            };
            let lessons = timetable.par_iter().enumerate().with_max_len(1);
            pupil.learn(
                &lessons.map(practise).collect::<Vec<_>>(),
                by_now(self.rates),
            );
            if (step + 1) % STEPS_A_REPORT == 0 {
                let standings = ["guru", "karo-pass"].map(|name| standing(name, &pupil.settled));
                let done = 100.0 * progress;
                println!("{}, {done:3.0}% done: {}", self.name, standings.join(", "));
            }
        }
        let text = format!(
            "# Made by `cargo run --release -p tibet --example train`.\nformat = 1\ndescription = {:?}\n{JUDGEMENT} = {}\n",
            self.description,
            learning::written(&pupil.settled).to_toml()
        );
        Ok(std::fs::write(file_of(self.folder), text)?)
    }

    /// The one of the `grounds` for a lesson, with its players.
    fn battle<'g>(&self, grounds: &'g [Ground], seed: u64) -> &'g dyn Game {
        let mut dice = Dice::new(seed, 0).stream(0, 0);
        let mut pick = |count: usize| dice.die(count as u32) as usize - 1;
        let ground = &grounds[pick(grounds.len())];
        match pick(self.between_veterans) {
            0 => &*ground.between_veterans,
            _ => &*ground.against_plans[pick(ground.against_plans.len())],
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let untaught = tibet::untaught();
    let school = |count: u64, text: fn(u64) -> String| -> Vec<Ground> {
        let ground = |nth| Ground::new(text(nth), &untaught, |_| true);
        (0..count).into_par_iter().filter_map(ground).collect()
    };
    let schools = [
        school(48, battles::like_karo_pass),
        school(48, battles::like_guru),
        Vec::from_iter(Ground::new(
            "extends = 'karo-pass'".to_owned(),
            &untaught,
            |it| it.name == "expert",
        )),
        school(800, battles::invented),
        school(800, battles::obstructed),
    ];
    println!("British wins: veteran against expert, expert against veteran, and between veterans");
    let first = std::env::args().nth(1);
    let is_done = |course: &&Course| first.as_ref().is_some_and(|name| name != course.name);
    let mut courses = COURSES.iter().skip_while(is_done);
    courses.try_for_each(|course| course.give(&schools))
}
