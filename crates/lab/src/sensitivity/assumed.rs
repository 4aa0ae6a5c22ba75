//! How far the results and conclusions depend on the numbers that we had to guess.

use super::claims::{Claim, Verdict, claims};
use super::draws::{draw, guesses};
use super::spread::Spread;
use crate::lineup::{Arm, Lineup};
use crate::range::Vary;
use crate::variants::{Games, Measured, chosen_metrics, games_each};
use crate::{Answer, Lab, Question, Quote, wording};
use engine::estimate::{Estimate, Unit, grouped};
use engine::game::Game;
use engine::params::Source;
use engine::scenario::Built;
use engine::table::{Cell, Table};
use engine::{Problem, Result};
use rayon::prelude::*;
use serde_json::json;

const USUAL_DRAWS: u64 = 200;
const MOST_DRAWS: u64 = 10_000;
/// Draws built at once.
const LOT: usize = 8;
/// The rules as they stand get this many draws' worth of games.
const STANDING: u64 = 10;
/// The dice that draw the guesses.
const GUESSING: u64 = u64::from_be_bytes(*b"guessing");

/// What to ask about the guesses. Texts are as typed.
#[derive(Clone, Debug, Default)]
pub struct Guesswork {
    pub metrics: Vec<String>,
    pub claims: Vec<String>,
    /// Draw the readings of unclear rules too.
    pub rulings: bool,
    pub draws: Option<u64>,
}

pub struct Assumed {
    arms: Vec<Arm>,
    guesses: Vec<Vary>,
    metrics: Vec<usize>,
    claims: Vec<Claim>,
    draws: u64,
    games: u64,
}

impl Assumed {
    pub fn new(lineup: &Lineup, asked: &Guesswork, games: Games) -> Result<Self> {
        let arms = lineup.arms()?;
        if arms.len() > 2 {
            return Err(Problem::new(format!(
                "--assumed sets two policies against each other, not {}",
                arms.len()
            ))
            .help("name one or two"));
        }
        let draws = asked.draws.unwrap_or(USUAL_DRAWS);
        if !(2..=MOST_DRAWS).contains(&draws) {
            return Err(Problem::new(format!("--draws must be from 2 to {}", grouped(MOST_DRAWS)))
                .help(format!("leave it out for {USUAL_DRAWS}")));
        }
        let guesses = guesses(&arms[0].built, asked.rulings)?;
        if guesses.is_empty() {
            return Err(Problem::new("this scenario has no assumed numbers left to vary")
                .help("a number that you have changed is yours, and is held still"));
        }
        let layout = arms[0].built.game.layout();
        let metrics = chosen_metrics(&asked.metrics, layout, [layout.story, layout.score])?;
        let claims = claims(lineup, &arms, &metrics, &asked.claims)?;
        let games = games_each(games, (draws + STANDING) * arms.len() as u64)?;
        Ok(Self { arms, guesses, metrics, claims, draws, games })
    }

    /// The finished draws, and how many of them lost a guess to a clash. Each has dice of its own,
    /// so that draws are independent, and the arms of one draw share them.
    fn play(&self, lab: &Lab) -> (Vec<Vec<Measured>>, usize) {
        let (mut draws, mut clashes, seed) = (Vec::new(), 0, lab.fresh(GUESSING).seed);
        let numbers: Vec<u64> = (0..self.draws).collect();
        for lot in numbers.chunks(LOT).take_while(|_| !lab.watch.stopped()) {
            let built: Vec<_> =
                lot.par_iter().map(|&number| draw(&self.guesses, &self.arms, seed, number)).collect();
            for (number, (arms, clashed)) in lot.iter().zip(built) {
                let first = (STANDING + number) * self.games;
                let measured = self.measure(lab, arms.iter(), first..first + self.games);
                if measured[0].games < self.games {
                    return (draws, clashes);
                }
                draws.push(measured);
                clashes += usize::from(clashed);
            }
        }
        (draws, clashes)
    }

    fn measure<'b>(
        &self,
        lab: &Lab,
        arms: impl Iterator<Item = &'b Built>,
        games: std::ops::Range<u64>,
    ) -> Vec<Measured> {
        let arms: Vec<&dyn Game> = arms.map(|built| &*built.game).collect();
        lab.measure_like(self.arms[0].built.game.layout(), &arms, games)
    }

    fn conclude(&self, stand: &[Measured], draws: &[Vec<Measured>], answer: &mut Answer) {
        let columns = ["Conclusion", "As it stands", "Holds", "Fails", "Too close", "Share that holds"];
        let mut table = Table::new("conclusions", "How often each conclusion holds", &columns);
        let (mut documents, all) = (Vec::new(), draws.len() as u64);
        for claim in self.claims.iter().map(|claim| claim.for_leader(stand)) {
            let count = |verdict| draws.iter().filter(|arms| claim.judge(arms) == verdict).count() as u64;
            let counts @ [holds, fails, close] =
                [Verdict::Holds, Verdict::Fails, Verdict::TooClose].map(count);
            let (words, share) = (claim.words(&self.arms), Estimate::wilson(holds, all));
            let stands = ["holds", "fails", "too close to call"][claim.judge(stand) as usize];
            let reading = match (holds, fails) {
                _ if holds * 20 >= all * 19 => "It belongs to the game, not to our guesses",
                _ if fails * 20 >= all * 19 => "Other guesses would not rescue it",
                _ if holds * 20 >= all && fails * 20 >= all => "It depends on our guesses",
                _ if close * 2 > all => "More --games are needed to say",
                _ if holds > fails => "It seldom depends on our guesses",
                _ => "Other guesses would seldom rescue it",
            };
            let unsure =
                if close > 0 { format!(" and is too close to call in {close}") } else { String::new() };
            answer.sentences.push(format!(
                "“{words}” holds in {holds} of {all} sets of guesses, or {}; it fails in {fails}{unsure}. {reading}.",
                share.show(Unit::Share)
            ));
            let counts = counts.map(|count| Cell::number(count as f64, count.to_string()));
            table.rows.push(
                [
                    &[Cell::text(&words), Cell::text(stands)][..],
                    &counts,
                    &[Cell::estimate(share, Unit::Share)],
                ]
                .concat(),
            );
            documents.push(json!({
                "claim": words, "as_it_stands": stands, "holds": holds, "fails": fails, "too_close": close, "share": share,
            }));
            answer.quotes.push(Quote {
                label: format!("Guesses that bear out “{words}”"),
                value: share,
                unit: Unit::Share,
            });
        }
        answer.json["conclusions"] = json!(documents);
        answer.tables.extend((!table.rows.is_empty()).then_some(table));
    }

    fn frame(&self, draws: &[Vec<Measured>]) -> Table {
        let metrics = &self.arms[0].built.game.layout().metrics;
        let mut frame = Table::new("draws", "Every metric under each set of guesses", &["draw", "policy"]);
        frame.columns.extend(metrics.iter().map(|metric| metric.name.clone()));
        for (arms, number) in draws.iter().zip(1..) {
            for (arm, measured) in self.arms.iter().zip(arms) {
                let head = [Cell::number(f64::from(number), number.to_string()), Cell::text(&arm.name)];
                let estimates =
                    measured.metrics.iter().zip(metrics).map(|(it, metric)| Cell::estimate(*it, metric.unit));
                frame.rows.push(head.into_iter().chain(estimates).collect());
            }
        }
        frame
    }

    fn what_is_drawn(&self) -> String {
        let rulings = self.guesses.iter().filter(|guess| guess.param.source == Source::Ruling).count();
        let numbers = self.guesses.len() - rulings;
        let rulings = match rulings {
            0 => "Rulings stay as they are; --rulings varies them too".to_owned(),
            count => format!("The {count} rulings are drawn too"),
        };
        format!(
            "Each set draws {numbers} assumed numbers, each by itself and evenly over its plausible range. {rulings}."
        )
    }
}

impl Question for Assumed {
    fn games(&self) -> u64 {
        (self.draws + STANDING) * self.arms.len() as u64 * self.games
    }

    fn answer(&self, lab: &Lab) -> Answer {
        lab.watch.expect("Trying other guesses", self.games());
        let stand = self.measure(lab, self.arms.iter().map(|arm| &arm.built), 0..STANDING * self.games);
        let (draws, clashes) = self.play(lab);
        let partial = (draws.len() as u64) < self.draws;
        let json = json!({
            "draws": draws.len(), "games": self.games, "seed": lab.seed, "clashes": clashes, "partial": partial,
            "varied": self.guesses.iter().map(|guess| &guess.param.key).collect::<Vec<_>>(),
        });
        let mut answer = Answer { json, partial, frames: vec![self.frame(&draws)], ..Answer::default() };
        if draws.is_empty() {
            answer.sentences.push("Play stopped before any set of guesses was finished.".to_owned());
            return answer;
        }
        let games = wording::games(self.games, self.arms[0].built.game.layout());
        let sample =
            format!("{} sets of guesses with {games} each, seed {}", grouped(draws.len() as u64), lab.seed);
        self.conclude(&stand, &draws, &mut answer);
        Spread { arms: &self.arms, stand: &stand, draws: &draws }.tell(&self.metrics, &sample, &mut answer);
        answer.notes = vec![format!("{sample}. Brackets hold 95% intervals."), self.what_is_drawn()];
        if clashes > 0 {
            answer.notes.push(format!(
                "In {clashes} sets some number clashed with another rule, and kept its usual value."
            ));
        }
        answer.notes.push(
            "The plausible ranges are guesses too, and a rule that the game lacks is in none of them."
                .to_owned(),
        );
        answer.notes.push(wording::rests_on_assumptions(&self.arms[0].built.params));
        answer
    }
}
