//! A score as a formula, a win as a condition, and degrees of victory.

use super::purpose;
use crate::Result;
use crate::dice::Streams;
use crate::expr::{Condition, Expected, Fact, Formula, Rolled, Scope, Thrown};
use crate::game::Metric;
use crate::params::{Field, Reader};
use std::ops::{Range, RangeInclusive};

/// A score is kept in hundredths.
pub const POINT: i64 = 100;
const MOST_POINTS: f64 = 4_000_000.0;
const MOST_LEVELS: usize = 12;

pub struct Score {
    pub formula: Rolled<Formula>,
    pub win: Rolled<Condition>,
    pub range: RangeInclusive<i64>,
    /// Lowest first.
    pub levels: Vec<Level>,
    /// The keys under `scoring.points` that say what something earns, and are not a cap or a threshold.
    pub prices: Vec<String>,
    /// The formula and the win each have dice of their own.
    formula_purpose: u32,
    win_purpose: u32,
    /// The number of the fact that is the score itself.
    own_fact: Option<usize>,
}

/// How a finished game came out.
#[derive(Clone, Copy)]
pub struct Verdict {
    /// In hundredths.
    pub score: i64,
    pub is_a_win: bool,
    pub thrown: ScoreDice,
    /// The rolls that those dice took.
    pub rolls: u32,
}

/// What the dice of the formula and of the win showed.
#[derive(Clone, Copy)]
pub struct ScoreDice {
    formula: Thrown,
    win: Thrown,
}

/// A game's name for its score, and the formula and the win that it has unless the author gives others.
pub struct UsualScore {
    pub name: &'static str,
    pub formula: &'static str,
    pub win: &'static str,
}

pub struct Level {
    pub name: String,
    pub scores: Range<i64>,
}

#[inline(always)]
pub fn points(hundredths: i64) -> f64 {
    hundredths as f64 / POINT as f64
}

#[inline(always)]
pub fn hundredths(points: f64) -> i64 {
    (points * POINT as f64).round() as i64
}

impl Score {
    /// The bit of the facts that only the win can ask about, such as the score itself.
    pub const FOR_WIN: u32 = 1 << 31;

    /// Reads `scoring.NAME` and `scoring.win`, which are the `usual` ones if they are not given.
    /// `facts` gives the game's facts for a least and a most score, and `moment` is the bit of those that
    /// are known at the end. `extra` is the least and the most that events may add to the score.
    pub fn read(
        reader: &Reader,
        usual: UsualScore,
        facts: impl Fn(f64, f64) -> Vec<Fact>,
        moment: u32,
        extra: (f64, f64),
    ) -> Result<Self> {
        let name = usual.name;
        if reader.has("scoring.rule") {
            reader
                .at("scoring.rule")
                .about("Scoring: rule")
                .authors()
                .text()?;
        }
        let knobs = reader.knobs_called("scoring.points", "Scoring: ")?;
        let score_name = name.replace('_', " ");
        let field = reader
            .at(format!("scoring.{name}"))
            .or(usual.formula)
            .about(format!("The formula for {score_name}"));
        // The score's range is not yet known, and its own formula cannot ask about it.
        let scope = Scope {
            facts: &facts(0.0, 0.0),
            knobs: &knobs,
            moment,
        };
        let mut formula = field.rolled_formula(&scope, Expected::Number)?;
        field.bound(&mut formula.expression, &scope, MOST_POINTS)?;
        let (least, most) = formula.expression.bounds();
        let (least_extra, most_extra) = extra;
        let least = least + least_extra;
        let most = most + most_extra;
        let range = hundredths(least)..=hundredths(most);
        let facts = &facts(least, most);
        let win = reader
            .at("scoring.win")
            .or(usual.win)
            .about("What counts as a win");
        let keys = reader
            .names("scoring.points")
            .into_iter()
            .map(|name| format!("scoring.points.{name}"));
        Ok(Self {
            win: win.rolled_condition(&Scope {
                facts,
                knobs: &knobs,
                moment: moment | Self::FOR_WIN,
            })?,
            levels: levels(reader, &score_name, &range)?,
            prices: keys.filter(|key| formula.expression.counts(key)).collect(),
            own_fact: facts.iter().position(|fact| fact.name == name),
            formula_purpose: purpose("scoring.formula"),
            win_purpose: purpose("scoring.win"),
            formula,
            range,
        })
    }

    /// Scores a game to which events have added `extra`. The `facts` are given the score, which is 0 until it is known.
    /// The win is judged before the score is rounded, so that a third is a third.
    #[inline(always)]
    pub fn judge(
        &self,
        streams: &impl Streams,
        extra: f64,
        facts: impl Fn(usize, f64) -> f64,
    ) -> Verdict {
        let before = |fact| facts(fact, 0.0);
        let for_score = self
            .formula
            .throw(&mut streams.stream(self.formula_purpose, 0), before);
        let score = self.formula.value(&for_score, before) + extra;
        let after = |fact| facts(fact, score);
        let for_win = self
            .win
            .throw(&mut streams.stream(self.win_purpose, 0), after);
        Verdict {
            score: hundredths(score).clamp(*self.range.start(), *self.range.end()),
            is_a_win: self.win.holds(&for_win, after),
            rolls: self.formula.rolls(&for_score, before) + self.win.rolls(&for_win, after),
            thrown: ScoreDice {
                formula: for_score,
                win: for_win,
            },
        }
    }

    /// Whether a game can be won with less than `score`, in hundredths.
    pub fn may_win_below(&self, score: i64) -> bool {
        // The win is judged before the score is rounded, so the limit is half a hundredth lower.
        let limit = points(2 * score - 1) / 2.0;
        self.own_fact
            .is_none_or(|fact| self.win.expression.may_hold_below(fact, limit))
    }

    /// A replay's line for the formula and for the win, if it has dice.
    pub fn lines(&self, ScoreDice { formula, win }: &ScoreDice) -> Vec<String> {
        let mut lines = Vec::new();
        if self.formula.has_dice() {
            lines.push(format!("The score: {}.", self.formula.told(formula)));
        }
        if self.win.has_dice() {
            lines.push(format!("The win: {}.", self.win.told(win)));
        }
        lines
    }

    /// The level that a `score` earns, if any.
    pub fn level(&self, score: i64) -> Option<&str> {
        self.levels
            .iter()
            .find(|level| level.scores.contains(&score))
            .map(|level| &*level.name)
    }

    /// The score's own metric.
    pub fn metric(&self, name: &str, label: &str) -> Metric {
        Metric {
            denominator: POINT,
            range: self.range.clone(),
            ..Metric::count(name, label, 0)
        }
        .good(true)
        .main()
    }

    pub fn level_metrics(&self) -> impl Iterator<Item = Metric> {
        self.levels.iter().map(|Level { name, .. }| {
            Metric::share(&format!("level_{name}"), &format!("Level: {name}"), 1)
        })
    }

    /// For each of those metrics, 1 if the `score` earns its level, and otherwise 0.
    #[inline(always)]
    pub fn level_cells(&self, score: i64) -> impl Iterator<Item = i64> {
        self.levels
            .iter()
            .map(move |level| level.scores.contains(&score).into())
    }
}

/// Where a level starts, in hundredths.
fn lowest_score(field: &Field, score_name: &str) -> Result<i64> {
    if field
        .value()?
        .to_string()
        .trim()
        .eq_ignore_ascii_case("lowest")
    {
        field.any()?;
        return Ok(i64::MIN);
    }
    let help =
        format!("give the lowest {score_name} for this level, or \"lowest\" for the bottom one");
    let points = field.number(-MOST_POINTS..=MOST_POINTS);
    points.map(hundredths).map_err(|problem| problem.help(help))
}

fn levels(reader: &Reader, score_name: &str, range: &RangeInclusive<i64>) -> Result<Vec<Level>> {
    let mut levels: Vec<Level> = Vec::new();
    for name in reader.names("scoring.levels") {
        let field = reader
            .at(format!("scoring.levels.{name}"))
            .about(format!("Lowest {score_name} for {name}"))
            .step(1.0);
        let from = lowest_score(&field, score_name)?;
        if let Some(twin) = levels.iter().find(|level| level.scores.start == from) {
            let message = format!(
                "the levels `{}` and `{name}` start at the same {score_name}",
                twin.name
            );
            return Err(field.problem(message).help("move one, or remove it"));
        }
        if levels.len() == MOST_LEVELS {
            return Err(field.problem(format!("a scenario may have at most {MOST_LEVELS} levels")));
        }
        levels.push(Level {
            name,
            scores: from..i64::MAX,
        });
    }
    levels.sort_by_key(|level| level.scores.start);
    for above in 1..levels.len() {
        levels[above - 1].scores.end = levels[above].scores.start;
    }
    for Level { name, scores } in &levels {
        if scores.start > *range.end() || scores.end <= *range.start() {
            let [least, most] = [range.start(), range.end()].map(|&end| points(end));
            reader.at(format!("scoring.levels.{name}")).warn(format!(
                "no game can reach the level `{name}`, since the range of {score_name} is {least} to {most} at most; move the levels"
            ));
        }
    }
    Ok(levels)
}
