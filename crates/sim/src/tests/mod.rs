//! Each rule on its own with scripted dice, then whole games against answers found another way.

mod accounts;
mod book;
mod cards;
mod characters;
mod columns;
mod curves;
mod events;
mod fights;
mod figures;
mod house;
mod input;
mod lanes;
mod manual;
mod march;
mod meanings;
mod modifiers;
mod pairing;
mod parameters;
mod places;
mod players;
mod properties;
mod rivals;
mod river;
mod rolling;
mod routes;
mod scoring;
mod search;
mod secrets;
mod thinking;

use crate::RULESET;
use crate::energy::points;
use crate::game::Sittang;
use crate::men::Men;
use crate::play::lanes::{Lanes, PORTABLE};
use crate::play::note::{Note, Observer};
use crate::play::platoon::{Fate, Platoon};
use crate::play::{Breakout, Purpose};
use crate::rules::terrain::Hazard;
use engine::game::{Game, Narrate, Play, Print, Totals};
use engine::scenario::{Library, Scenario};
use engine::testing::Script;
use std::sync::{Arc, LazyLock};

const EXAMPLES: [&str; 12] = [
    "dysentery",
    "bring-them-home",
    "supply-dump",
    "heavy-launcher",
    "village-guide",
    "ammunition",
    "monsoon",
    "rafts",
    "breaking-off",
    "sergeant",
    "jungle",
    "ferry",
];

fn library() -> Arc<Library> {
    Library::new(vec![RULESET], configs::files())
}

/// `settings` are `key=value`, separated by semicolons.
fn edited(scenario: &Scenario, settings: &str) -> Scenario {
    let settings = settings
        .split(';')
        .map(str::trim)
        .filter(|setting| !setting.is_empty());
    settings.fold(scenario.clone(), |scenario, setting| {
        scenario.with_setting(setting).unwrap()
    })
}

fn printed(settings: &str) -> Scenario {
    static PRINTED: LazyLock<Scenario> = LazyLock::new(|| library().scenario("sittang").unwrap());
    edited(&PRINTED, settings)
}

fn built(scenario: &Scenario) -> Sittang {
    let built = scenario
        .build()
        .unwrap_or_else(|problem| panic!("{problem}"));
    Sittang::of(&*built.game).unwrap().clone()
}

/// A one-row `map` with no hazards and an officer who never burns, then `settings`.
fn quiet(map: &str, settings: &str) -> Scenario {
    static QUIET: LazyLock<Scenario> = LazyLock::new(|| {
        let plain = printed("policy.route=shortest; policy.when.burn=never");
        let params = plain.build().unwrap().params;
        let cells = params
            .iter()
            .filter(|param| param.key.starts_with("hazards.") && !param.is_blank());
        plain.with_values(cells.map(|param| (param.key.as_str(), 0.into())))
    });
    edited(&QUIET, &format!("map.grid={map}; {settings}"))
}

fn refusal(settings: &str) -> String {
    printed(settings)
        .build()
        .err()
        .unwrap_or_else(|| panic!("accepted: {settings}"))
        .to_string()
}

/// Unscripted dice show their highest face: nothing under 100% happens, villages are occupied,
/// a hit is a light wound on the last man, gifts are 6, and the first link-up roll succeeds.
#[derive(Clone, Default)]
struct Rolls(Script);

impl Rolls {
    fn d6(self, purpose: Purpose, faces: &[u32]) -> Self {
        Self(self.0.with(
            purpose as u32,
            &faces.iter().map(|&face| (face, 6)).collect::<Vec<_>>(),
        ))
    }

    fn of(self, purpose: Purpose, rolls: &[(u32, u32)]) -> Self {
        Self(self.0.with(purpose as u32, rolls))
    }

    fn during(self, hazard: Hazard, rolls: &[(u32, u32)]) -> Self {
        Self(self.0.with(hazard as u32, rolls))
    }
}

/// The roll on which `count` of `tries` at `percent` succeed, from the binomial formula.
fn hits(count: u32, tries: u32, percent: f64) -> (u32, u32) {
    let chance = percent / 100.0;
    let exactly = |k: u32| {
        let ways: f64 = (0..k)
            .map(|i| f64::from(tries - i) / f64::from(i + 1))
            .product();
        ways * chance.powi(k as i32) * (1.0 - chance).powi((tries - k) as i32)
    };
    let middle = (count + 1..=tries).map(exactly).sum::<f64>() + exactly(count) / 2.0;
    ((middle * 1e9) as u32 + 1, 1_000_000_000)
}

const KILLED: (u32, u32) = (1, 100);
const STRETCHER: (u32, u32) = (40, 100);
const LIGHT: (u32, u32) = (100, 100);
const HIGH: (u32, u32) = (100, 100);

/// A game played with scripted dice.
#[derive(Default)]
struct Played {
    /// The platoon at each nightfall, then at the end.
    nights: Vec<Platoon>,
    /// Each volley of a firefight: its round, whether it was ours, its shots and their percentage.
    volleys: Vec<(u32, bool, u32, f64)>,
    face: f64,
    win: bool,
}

impl Observer for Played {
    fn note(&mut self, note: Note, platoon: &Platoon, _: impl Lanes) {
        match note {
            Note::Nightfall | Note::End { .. } => self.nights.push(platoon.clone()),
            Note::Volley {
                round,
                ours,
                shots,
                chance,
                ..
            } => {
                self.volleys
                    .push((round, ours, shots, (chance * 1e5).round() / 1e3));
            }
            _ => {}
        }
    }
}

/// Plays with the portable instructions, for `observer` to see.
fn watch(game: &Sittang, seed: u64, first: u64, rows: &mut [i64], observer: &mut impl Observer) {
    let rows = rows.chunks_exact_mut(game.layout().width());
    crate::results::play_rows(
        &game.setup,
        &game.plan,
        PORTABLE,
        seed,
        first,
        rows,
        observer,
    );
}

/// Every scripted roll must be used.
#[track_caller]
fn play(scenario: &Scenario, rolls: Rolls) -> Played {
    let game = built(scenario);
    let mut played = Played::default();
    let verdict = Breakout::new(
        &game.setup,
        game.plan.command(),
        rolls.0.clone(),
        PORTABLE,
        &mut played,
    )
    .play();
    assert_eq!(
        rolls.0.unused(),
        0,
        "some scripted rolls were never asked for"
    );
    Played {
        face: verdict.score as f64 / 100.0,
        win: verdict.is_a_win,
        ..played
    }
}

impl Played {
    fn night(&self, day: usize) -> &Platoon {
        &self.nights[day - 1]
    }

    fn end(&self) -> &Platoon {
        self.night(self.nights.len())
    }

    fn who(&self, fate: Fate) -> u32 {
        self.end().men_who(fate)
    }

    /// The energy of each man who is present and not a stretcher case, in roster order.
    fn energies(&self, day: usize) -> Vec<f64> {
        let platoon = self.night(day);
        platoon
            .sharers()
            .each()
            .map(|man| points(platoon.energy.of(man)))
            .collect()
    }

    fn officer(&self, day: usize) -> f64 {
        points(self.night(day).officer_energy)
    }

    fn pool(&self, day: usize) -> f64 {
        points(self.night(day).pool)
    }
}

fn men(numbers: &[u32]) -> Men {
    Men(numbers.iter().map(|number| 1 << number).sum())
}

fn totals(game: &dyn Game, games: usize) -> Totals {
    let mut totals = Totals::new(game.layout());
    let width = game.layout().width();
    let mut rows = vec![0; games * width];
    game.play(1, 0, &mut rows, Some(&mut totals.counts));
    totals.add(&rows, width);
    totals
}

/// Each metric must lie within four standard errors of its figure, and `slack` more.
#[track_caller]
fn assert_means(scenario: &Scenario, expected: &[(&str, f64, f64)]) {
    let game = built(scenario);
    let estimates = totals(&game, 40_000).estimates(game.layout());
    for &(metric, figure, slack) in expected {
        let estimate = estimates[game.layout().metric(metric).unwrap()];
        let room = 2.04 * estimate.half_width() + slack + 1e-9;
        assert!(
            (estimate.mean - figure).abs() <= room,
            "{metric} is {estimate:?}, not {figure}"
        );
    }
}

/// The cells of one column in the first so many games.
fn column(game: &Sittang, name: &str, games: u64) -> Vec<i64> {
    let layout = game.layout();
    let metrics = layout.metrics.iter().map(|metric| &metric.name);
    let mut names = metrics.chain(layout.details.iter().map(|detail| &detail.name));
    let place = names.position(|it| it == name).expect("no such column");
    let rows = engine::testing::rows(game, 1, games);
    rows.iter().map(|row| row[place]).collect()
}

/// The share of `outcomes` that are true must lie within four standard errors of the `chance`.
#[track_caller]
fn assert_share(outcomes: impl IntoIterator<Item = bool>, chance: f64) {
    let outcomes = Vec::from_iter(outcomes);
    let count = outcomes.len() as f64;
    let share = outcomes.iter().filter(|&&it| it).count() as f64 / count;
    let room = 4.0 * (chance * (1.0 - chance) / count).sqrt();
    assert!(
        (share - chance).abs() <= room,
        "{share} of {count}, not {chance}"
    );
}

/// Each of the `settings` is refused, with those words.
#[track_caller]
fn assert_refusals(cases: &[(&str, &str)]) {
    for (settings, words) in cases {
        let problem = refusal(settings);
        assert!(problem.contains(words), "{settings}: {problem}");
    }
}

/// All that the printed rules and their tables say.
fn all_in_print(scenario: &Scenario) -> String {
    let built = scenario.build().unwrap();
    let mut tables = built.game.printed(&built.params);
    let mut said = String::new();
    let book = built.game.book(&built.params).unwrap();
    for passage in book.sections.into_iter().flat_map(|it| it.passages) {
        match passage {
            engine::book::Passage::Rule(words) => said.extend(words.into_iter().map(|it| it.text)),
            engine::book::Passage::Table(table) => tables.push(table),
            engine::book::Passage::Prose(text) => said += &text,
        }
    }
    for table in tables {
        let cells = table.rows.iter().flatten().map(|cell| cell.show());
        let words: Vec<_> = [table.title]
            .into_iter()
            .chain(cells)
            .chain(table.notes)
            .collect();
        said += &words.join(" | ");
    }
    said
}

/// Every line of the replay of one game.
fn replayed(scenario: &Scenario, game: u64) -> String {
    let chapters = built(scenario).replay(1, game).chapters;
    let lines: Vec<_> = chapters.into_iter().flat_map(|it| it.lines).collect();
    lines.join("\n")
}
