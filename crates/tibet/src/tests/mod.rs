//! What the tests share: scenarios as the rest of the program sees them, and tables arranged unit by unit.

mod allocation;
mod any_battle;
mod bad_input;
mod book;
mod charts;
mod columns;
mod conduct;
mod cover;
mod decks;
mod directions;
mod every_parameter;
mod foresight;
mod house;
mod luck;
mod maps;
mod modifiers;
mod moves;
mod odds;
mod orders;
mod pairing;
mod positions;
mod progress;
mod properties;
mod records;
mod refusals;
mod rivals;
mod sense;
mod signatures;
mod symmetry;
mod tape;
mod thinking;
mod umpire;
mod victory;
mod warnings;

use crate::geometry::{Body, point};
use crate::plan::{PlanPlayer, Setup};
use crate::play::{Allowed, Decision, Next, Observer, Position, Question, Units};
use crate::results::{Rows, play_rows};
use engine::Result;
use engine::dice::Dice;
use engine::game::Totals;
use engine::scenario::{Built, Files, Library, Ruleset, Scenario};
use fearless_simd::Fallback;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

const PLANS: [[&str; 4]; 2] = [
    ["historical", "frontal", "firefight", "flank"],
    ["historical", "rush", "ambush", "reserve"],
];

/// The units of Guru, and of Karo Pass up to its Maxim.
const GURKHAS: usize = 0;
const SIKHS: usize = 1;
const MAXIM: usize = 2;
const RIFLES: usize = 3;
const MUSKETS: usize = 4;
const SWORDS: usize = 6;

fn setup_with(scenario: &str, plans: [&str; 2], settings: &[&str]) -> Setup {
    read(scenario, plans, settings).unwrap_or_else(|problem| panic!("{problem}"))
}

/// The battle that an author's file with this `text` makes.
fn setup_of(text: &str, plans: [&str; 2]) -> Setup {
    read_with(own_file(text), OWN_FILE, plans, &[""; 0])
        .unwrap_or_else(|why| panic!("{why}\n{text}"))
}

fn scenario_of(text: &str) -> Result<Scenario> {
    let library = Library::new(vec![crate::RULESET], configs::files());
    library.reading(own_file(text)).scenario(OWN_FILE)
}

const OWN_FILE: &str = "mine.toml";

fn own_file(text: &str) -> Arc<dyn Files> {
    Arc::new(BTreeMap::from([(OWN_FILE.to_owned(), text.to_owned())]))
}

fn read(scenario: &str, plans: [&str; 2], settings: &[impl AsRef<str>]) -> Result<Setup> {
    read_with(Arc::new(BTreeMap::new()), scenario, plans, settings)
}

fn read_with(
    files: Arc<dyn Files>,
    scenario: &str,
    plans: [&str; 2],
    settings: &[impl AsRef<str>],
) -> Result<Setup> {
    thread_local!(static READ: RefCell<Option<Setup>> = const { RefCell::new(None) });
    let build = |reader: &engine::params::Reader| {
        READ.set(Some(Setup::read(reader)?));
        (crate::RULESET.build)(reader)
    };
    let rulesets = vec![Ruleset {
        build,
        ..crate::RULESET
    }];
    let library = Library::new(rulesets, configs::files()).reading(files);
    let mut scenario = library.scenario(scenario).unwrap();
    for (side, plan) in plans.into_iter().enumerate() {
        scenario = scenario.with_policy(side, &scenario.find_policy(side, plan).unwrap());
    }
    let edited = settings.iter().fold(scenario, |scenario, setting| {
        scenario.with_setting(setting.as_ref()).unwrap()
    });
    edited.build().map(|_| READ.take().unwrap())
}

/// With no commanders, so that each unit is just its own figures.
fn setup(scenario: &str, settings: &[&str]) -> Setup {
    let plain = [
        "forces.british.senior_officer=0",
        "forces.tibetan.senior_leader=0",
        "british.orders.sikhs.hold_fire=never",
    ];
    setup_with(scenario, ["historical"; 2], &[&plain, settings].concat())
}

/// Turn 1 with only these units on the table, each at a place, in close order and facing the enemy's edge.
fn arranged<'s>(setup: &'s Setup, game: u64, places: &[(usize, f32, f32)]) -> Position<'s> {
    arranged_before((), setup, game, places)
}

fn arranged_before<'s, O: Observer>(
    observer: O,
    setup: &'s Setup,
    game: u64,
    places: &[(usize, f32, f32)],
) -> Position<'s, O> {
    let mut battle = opening(setup, Dice::new(1, game), observer);
    battle.board.field.begin_turn();
    battle.board.field.present = Units::default();
    battle.board.field.open = Units::default();
    battle.board.field.waiting = Units::default();
    for &(id, x, y) in places {
        battle.board.field.present.set(id, true);
        battle.put(id, x, y);
    }
    battle
}

fn opening<O: Observer>(setup: &Setup, dice: Dice, observer: O) -> Position<'_, O> {
    Position::between(setup, setup.armies(), Fallback::new(), dice, observer)
}

fn play_plainly(setup: &Setup, seed: u64, first: u64, rows: Rows, observer: &mut dyn Observer) {
    play_rows(setup, Fallback::new(), seed, first, rows, observer);
}

fn watch(setup: &Setup, dice: Dice, observer: &mut dyn Observer) {
    let ending = opening(setup, dice, observer).play_on(&mut setup.players());
    ending.unwrap();
}

#[expect(private_bounds, reason = "only this crate watches a battle")]
impl<O: Observer> Position<'_, O> {
    fn put(&mut self, id: usize, x: f32, y: f32) {
        let board = &mut self.board;
        board.field.units[id].charged_from = point(x, y);
        let body = Body {
            at: point(x, y),
            half: board.rulebook.rules.footprint(board.figures(id), false),
            facing: board.field.units[id].home.inward(),
        };
        board.place(id, body);
    }

    /// Has the plan answer `question` about one unit, and any others that follow on the same card.
    fn play_card(&mut self, player: &mut PlanPlayer, id: usize, question: Question) {
        let side = self.board.profile(id).side;
        let mut next = Next::Decide(Decision { side, question });
        while let Next::Decide(decision) = next {
            next = self.ask(player, decision).unwrap();
        }
    }

    fn ask_to_move(&mut self, setup: &Setup, unit: usize) {
        let player = &mut setup.players()[self.board.profile(unit).side];
        let allowed = Allowed::Anything;
        self.play_card(player, unit, Question::Move { unit, allowed });
    }

    fn ask_to_fire(&mut self, setup: &Setup, unit: usize) {
        let player = &mut setup.players()[self.board.profile(unit).side];
        self.play_card(player, unit, Question::Fire { unit });
    }
}

const BATTLES: [&str; 3] = ["guru", "karo-pass", "red-idol-gorge"];

/// The plans that serve every side.
const FOR_ANY_BATTLE: [&str; 4] = ["attack", "defend", "veteran", "master"];

/// Those with sides, goals and ground of their own.
const OWN_BATTLES: [&str; 3] = ["chang-lo", "gyantse-jong", "chamdo"];

/// The examples of house rules.
const EXAMPLES: [&str; 2] = ["guru-points", "karo-dusk"];

/// House rules for Karo Pass with what the examples lack: choices, effects, and Tibetans who come late.
const EVENTFUL: [&str; 9] = [
    "counters.nerve=0",
    r#"events.rocks={ moment = "turn_start", when = "turn >= 3", side = "tibetan", choice = "Roll rocks", who = "british platoons", how_many = 1, hits = "1d3", add.nerve = 1 }"#,
    r#"events.shells={ moment = "turn_end", chance = 50, side = "british", choice = "Shell them", who = "tibetan", how_many = 1, pin = true }"#,
    r#"events.panic={ moment = "turn_start", chance = 10, how_many = 1, shake = true, jam = true }"#,
    r#"modifiers.bold={ when = "nerve >= 2", add = { "troops.tibetan.move.close" = 1, "weapons.jingal.long_range" = -6 } }"#,
    r#"arrivals.monks={ who = "swords_2", turn = 3, chance = 50 }"#,
    r#"arrivals.column={ who = "sikhs_2", turn = 2, chance = 50 }"#,
    "tibetan.when.rocks=times < 3 and range < 30",
    "british.when.shells=turn >= 2 and nerve < 3",
];

fn scenario<S: AsRef<str>>(name: &str, settings: &[S]) -> Result<Scenario> {
    let library = Library::new(vec![crate::RULESET], configs::files());
    settings
        .iter()
        .try_fold(library.scenario(name)?, |scenario, setting| {
            scenario.with_setting(setting.as_ref())
        })
}

fn built(name: &str, settings: &[&str]) -> Built {
    scenario(name, settings)
        .and_then(|scenario| scenario.build())
        .unwrap_or_else(|problem| panic!("{problem}"))
}

fn totals(built: &Built, games: usize) -> Totals {
    let layout = built.game.layout();
    let mut totals = Totals::new(layout);
    let mut rows = vec![0; games * layout.width()];
    built.game.play(1, 0, &mut rows, Some(&mut totals.counts));
    totals.add(&rows, layout.width());
    totals
}

/// They have tests of their own, and are too slow for every pairing.
const THINKERS: [&str; 2] = ["veteran", "master"];

/// The scenario under each pair of its written built-in plans.
fn under_every_plan(scenario: &Scenario) -> Vec<Scenario> {
    let [british, tibetan] = [0, 1].map(|side| {
        let mut plans = scenario.built_in_policies(side).unwrap();
        plans.retain(|plan| !THINKERS.contains(&&*plan.name));
        plans
    });
    let against = |ours| {
        tibetan
            .iter()
            .map(move |theirs| scenario.with_policy(0, ours).with_policy(1, theirs))
    };
    british.iter().flat_map(against).collect()
}
