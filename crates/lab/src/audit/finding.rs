//! What an audit finds, and the answer made of it.

use super::Inquiry;
use crate::gap::Gap;
use crate::search::named;
use crate::{Answer, Quote, wording};
use engine::estimate::{Estimate, Unit};
use engine::figure::Figure;
use engine::game::Metric;
use engine::params::{Param, Source};
use engine::table::{Cell, Table};
use engine::words::listed;
use serde::Serialize;
use serde_json::json;

/// A sentence names no more things than this, and leaves the rest to a table.
const MOST_NAMED: usize = 4;

/// In the order in which they are told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kind {
    Lopsided,
    DominatesScore,
    FreeScore,
    RewardsHarm,
    DecidedByClock,
    DominantPlan,
    OneRightAnswer,
    IdleDecision,
    SkillAndLuck,
    NeverFires,
    RarelyFires,
    IdleRule,
    IdleNumber,
}

#[derive(Serialize)]
pub(super) struct Finding {
    kind: Kind,
    keys: Vec<String>,
    text: String,
    evidence: Vec<Quote>,
}

#[derive(Default)]
pub(super) struct Report {
    pub(super) findings: Vec<Finding>,
    pub(super) tables: Vec<Table>,
    pub(super) frames: Vec<Table>,
    pub(super) figures: Vec<Figure>,
}

impl Finding {
    pub(super) fn new(kind: Kind, keys: impl IntoIterator<Item = impl ToString>, text: String) -> Self {
        Self { kind, keys: keys.into_iter().map(|key| key.to_string()).collect(), text, evidence: Vec::new() }
    }

    pub(super) fn with(mut self, label: String, value: Estimate, unit: Unit) -> Self {
        self.evidence.push(Quote { label, value, unit });
        self
    }
}

impl Report {
    pub(super) fn add(&mut self, other: Self) {
        self.findings.extend(other.findings);
        self.tables.extend(other.tables.into_iter().filter(|table| !table.rows.is_empty()));
        self.frames.extend(other.frames.into_iter().filter(|table| !table.rows.is_empty()));
        self.figures.extend(other.figures);
    }

    pub(super) fn answer(mut self, inquiry: &Inquiry) -> Answer {
        self.findings.sort_by_key(|finding| finding.kind);
        let mut frame = Table::new("findings", "Findings", &["kind", "keys", "finding"]);
        for Finding { kind, keys, text, .. } in &self.findings {
            frame.rows.push(
                [json!(kind).as_str().unwrap_or_default(), &keys.join(" "), text].map(Cell::text).into(),
            );
        }
        let slight = inquiry.headline().into_iter().map(|metric| inquiry.slight_words(metric));
        Answer {
            sentences: self.findings.iter().map(|finding| finding.text.clone()).collect(),
            notes: vec![
                format!(
                    "Each finding comes of changing one thing and replaying the same dice. {}",
                    inquiry.sample()
                ),
                format!("A change counts as slight if it is under {}.", listed(&slight.collect::<Vec<_>>())),
                "A finding holds for the ready-made ways of playing; a player may think of others."
                    .to_owned(),
            ],
            quotes: self.findings.iter().flat_map(|finding| finding.evidence.clone()).collect(),
            json: json!({"findings": self.findings, "games": inquiry.games}),
            tables: self.tables,
            frames: [frame].into_iter().chain(self.frames).collect(),
            figures: self.figures,
            ..Answer::default()
        }
    }
}

impl Inquiry<'_> {
    pub(super) fn sample(&self) -> String {
        let (games, setups) = (wording::games(self.games, self.layout), self.setups(self.tried.len()));
        format!("{games} under each of {setups}, seed {}; ranges are 95% intervals.", self.lab.seed)
    }

    /// "1 point of “Survival”".
    pub(super) fn slight_words(&self, index: usize) -> String {
        let (metric, slight) = (&self.layout.metrics[index], self.slight[index]);
        let point = if metric.unit == Unit::Share { " point" } else { "" };
        format!("{}{point} of {}", slight * metric.unit.factor(), named(metric))
    }
}

/// "raises “Face” by 2.9 (2.8 to 3.0)".
pub(super) fn moves(metric: &Metric, by: Estimate) -> String {
    let gap = Gap { by, unit: metric.unit, games: 0 };
    match by.excludes_zero() {
        true => {
            format!("{} {} by {}", if by.mean > 0.0 { "raises" } else { "lowers" }, named(metric), gap.size())
        }
        false if gap.is_nothing() => format!("leaves {} as it is", named(metric)),
        false => format!("moves {} by less than {}", named(metric), gap.at_most()),
    }
}

/// A parameter's description in quotes, with its dagger.
pub(super) fn quoted(param: &Param) -> String {
    format!("“{}”{}", param.description, if param.source == Source::Assumed { "†" } else { "" })
}

/// "a, b, c, d and 5 more".
pub(super) fn some_of(mut names: Vec<String>) -> String {
    if names.len() > MOST_NAMED + 1 {
        let more = names.split_off(MOST_NAMED).len();
        names.push(format!("{more} more"));
    }
    listed(&names)
}

/// "1 rule is", "2 rules are".
pub(super) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
