//! What is broken in the rules: a sentence for each fault, the gravest first, and the tables behind them.

mod balance;
mod best;
mod decisions;
mod interest;
mod playable;
mod rules;
mod score;

use super::words::{self, all, counted, if_share, named};
use super::{Answer, Quote};
use crate::frame::Table;
use crate::row;
use engine::estimate::{Estimate, Unit};
use engine::words::capital;
use lab::Finding;
use lab::findings::{Audit, Subject};
use serde::Serialize;

/// In the order in which they are given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Lopsided,
    DominatesScore,
    FreeScore,
    RewardsHarm,
    LevelsDisagree,
    DecidedByClock,
    DominantPlan,
    BestPlay,
    MastersLead,
    Rolls,
    CannotBeRolled,
    OneWayToPlay,
    OneRightAnswer,
    IdleDecision,
    SeveralWaysToPlay,
    SkillAndLuck,
    WhenDecided,
    DecisionsThatMatter,
    NeverFires,
    RarelyFires,
    IdleRule,
    IdleNumber,
}

#[derive(Serialize)]
pub(crate) struct Fault {
    kind: Kind,
    keys: Vec<String>,
    text: String,
    evidence: Vec<Quote>,
}

struct Audited<'a> {
    subject: &'a Subject,
    audit: &'a Audit,
    seed: u64,
}

pub(super) fn answer(finding: &Finding, audit: &Audit) -> Answer {
    let audited = Audited {
        subject: &finding.subject,
        audit,
        seed: finding.seed,
    };
    let faults = faults(finding, audit);
    let rows = faults.iter().map(|it| {
        row![
            serde_json::json!(it.kind).as_str(),
            it.keys.join(" "),
            &it.text
        ]
    });
    let mut answer = Answer {
        sentences: faults.iter().map(|fault| fault.text.clone()).collect(),
        notes: vec![
            format!(
                "Each finding comes of changing one thing and replaying the same dice. {}",
                audited.sample()
            ),
            format!("A change counts as slight if it is under {}.", audited.slight()),
            "A finding holds for the ready-made ways of playing and the strongest that a short search found; `playtest optimise` searches for longer.".to_owned(),
        ],
        data: vec![Table::of("findings", "Findings", &["kind", "keys", "finding"], rows)],
        quotes: faults.iter().flat_map(|fault| fault.evidence.clone()).collect(),
        ..Answer::default()
    };
    for ((side, _), found) in finding
        .subject
        .sides
        .iter()
        .zip(audit.best.iter().flat_map(|best| &best.sides))
    {
        answer
            .files
            .push((format!("best-{side}.toml"), found.file.clone()));
    }
    audited.show_firings(&mut answer);
    audited.show_score(&mut answer);
    audited.show_decisions(&mut answer);
    audited.show_interest(&mut answer);
    audited.show_rolls(&mut answer);
    audited.show_levels(&mut answer);
    audited.show_idle(&mut answer);
    let evidence = answer
        .quotes
        .iter()
        .map(|it| row![&it.label, (it.value, it.unit)]);
    let evidence = Table::of(
        "evidence",
        "The figures behind the findings",
        &["Measure", "Result"],
        evidence,
    );
    answer
        .tables
        .push(evidence.noted(["A change in a percentage is in points."]));
    answer.tables.retain(|table| table.height() > 0);
    answer
        .data
        .retain(|table| table.height() > 0 || table.name == "findings");
    answer
}

pub(crate) fn faults(finding: &Finding, audit: &Audit) -> Vec<Fault> {
    let it = Audited {
        subject: &finding.subject,
        audit,
        seed: finding.seed,
    };
    let all = [
        it.balance_faults(),
        it.best_faults(),
        it.firing_faults(),
        it.score_faults(),
        it.decision_faults(),
        it.number_faults(),
        it.interest_faults(),
        it.playable_faults(),
    ];
    let mut faults: Vec<_> = all.into_iter().flatten().collect();
    faults.sort_by_key(|fault| fault.kind);
    faults
}

impl Fault {
    fn new(kind: Kind, text: String) -> Self {
        Self {
            kind,
            keys: Vec::new(),
            text: capital(&text),
            evidence: Vec::new(),
        }
    }

    fn about<'k>(self, keys: impl IntoIterator<Item = &'k String>) -> Self {
        Self {
            keys: keys.into_iter().cloned().collect(),
            ..self
        }
    }

    fn with(mut self, label: impl Into<String>, value: Estimate, unit: Unit) -> Self {
        self.evidence.push(Quote {
            label: label.into(),
            value,
            unit,
        });
        self
    }
}

impl Audited<'_> {
    fn is_duel(&self) -> bool {
        self.subject.sides.len() > 1
    }

    /// One of the ways of playing that were tried, for a sentence.
    fn playing(&self, setup: &str) -> String {
        words::playing(self.subject, setup)
    }

    /// "8 policies", "16 pairings of plans".
    fn setups(&self, count: usize) -> String {
        let [one, many] = if self.is_duel() {
            ["pairing of plans", "pairings of plans"]
        } else {
            ["policy", "policies"]
        };
        counted(count as u64, one, many)
    }

    /// "each of 8 policies".
    fn each_setup(&self, count: usize) -> String {
        format!(
            "{}{}",
            if count > 1 { "each of " } else { "" },
            self.setups(count)
        )
    }

    fn sample(&self) -> String {
        let games = words::games(self.audit.games, self.subject);
        let setups = self.each_setup(self.audit.tried);
        format!(
            "Up to {games} under {setups}, seed {}; ranges are 95% intervals.",
            self.seed
        )
    }

    /// "1 point of survival and 0.5 of face".
    fn slight(&self) -> String {
        all(self.subject.headline().into_iter().map(|at| {
            let metric = &self.subject.metrics[at];
            format!(
                "{}{} of {}",
                self.audit.slight[at] * metric.unit.factor(),
                if_share(metric.unit, " point"),
                named(metric)
            )
        }))
    }

    /// "raises face by 2.9".
    fn moves(&self, metric: usize, by: Estimate) -> String {
        super::gap::moves(&self.subject.metrics[metric], by)
    }

    /// `fault` with a change in each of `metrics` as its evidence.
    fn changing(
        &self,
        fault: Fault,
        metrics: &[usize],
        from: &str,
        by: impl Fn(usize) -> Estimate,
    ) -> Fault {
        metrics.iter().fold(fault, |fault, &at| {
            let metric = &self.subject.metrics[at];
            fault.with(
                format!("Change in {} from {from}", words::titled(metric)),
                by(at),
                metric.unit,
            )
        })
    }
}
