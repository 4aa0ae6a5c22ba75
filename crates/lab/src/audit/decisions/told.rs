//! The decisions in words, a table and a chart.

use super::{Verdict, Weighed};
use crate::audit::Inquiry;
use crate::audit::finding::{Finding, Kind, Report, counted, moves, quoted, some_of};
use crate::gap::{self, scaled};
use crate::search::named;
use engine::estimate::Unit;
use engine::figure::{Axis, Figure, Mark, Plot, Ranking, Scale};
use engine::table::{Cell, Table};
use engine::words::{capital, listed};

pub(super) fn report(inquiry: &Inquiry, weighed: &[Weighed]) -> Report {
    if weighed.is_empty() {
        return Report::default();
    }
    let idle: Vec<_> = weighed.iter().filter(|it| matches!(it.verdict, Verdict::Idle)).collect();
    let idle = (!idle.is_empty()).then(|| {
        let names = some_of(idle.iter().map(|it| it.quoted(inquiry)).collect());
        let text = format!(
            "{} little or no difference, whichever way the player goes: {names}.",
            counted(idle.len(), "decision makes", "decisions make")
        );
        Finding::new(Kind::IdleDecision, idle.iter().map(|it| &it.decision.param.key), text)
    });
    Report {
        findings: weighed.iter().filter_map(|it| it.finding(inquiry)).chain(idle).collect(),
        tables: vec![table(inquiry, weighed)],
        figures: vec![figure(inquiry, weighed)],
        ..Report::default()
    }
}

impl Weighed<'_> {
    /// The decision's name, after its side if there are two.
    fn label(&self, inquiry: &Inquiry) -> String {
        let side = capital(inquiry.built().scenario.sides()[self.decision.side]);
        let description = &self.decision.param.description;
        if inquiry.is_duel() && !description.starts_with(&side) {
            format!("{side}: {description}")
        } else {
            capital(description)
        }
    }

    fn quoted(&self, inquiry: &Inquiry) -> String {
        format!("“{}”", self.label(inquiry))
    }

    /// Whether the answer that scores best makes the story worse.
    fn harms(&self, inquiry: &Inquiry) -> bool {
        let good = |metric: usize| {
            scaled(self.gains[metric], gap::direction(&inquiry.layout.metrics[metric], self.decision.side))
        };
        let (story, score) = (inquiry.layout.story, inquiry.layout.score);
        good(story).high < -inquiry.slight[story] && good(score).low > 0.0
    }

    /// A sentence on the main result, beyond story and score, that the best answer harms most.
    fn cost(&self, inquiry: &Inquiry) -> String {
        let metrics = inquiry.layout.metrics.iter().enumerate();
        let others = metrics.filter(|(index, metric)| {
            !inquiry.is_duel() && metric.main && metric.good.is_some() && !inquiry.headline().contains(index)
        });
        let harms = others.map(|(index, metric)| {
            let good = scaled(self.gains[index], gap::direction(metric, self.decision.side));
            (-good.high / inquiry.slight[index], moves(metric, self.gains[index]))
        });
        let worst = harms.filter(|(harm, _)| *harm > 1.0).max_by(|a, b| a.0.total_cmp(&b.0));
        worst.map(|(_, words)| format!(" It also {words}.")).unwrap_or_default()
    }

    fn finding(&self, inquiry: &Inquiry) -> Option<Finding> {
        let (layout, name, best, next) = (inquiry.layout, self.quoted(inquiry), self.best, self.next);
        let shown: Vec<usize> = inquiry.headline().into_iter().rev().collect();
        let effects: Vec<_> =
            shown.iter().map(|&metric| moves(&layout.metrics[metric], self.gains[metric])).collect();
        let effects = format!("on average “{best}” rather than “{next}” {}", listed(&effects));
        let mut keys = vec![&self.decision.param.key];
        let (kind, text) = match self.verdict {
            _ if self.harms(inquiry) => (
                Kind::RewardsHarm,
                format!("The score rewards what the story condemns at {name}: {effects}."),
            ),
            Verdict::Free(price) => {
                keys.push(&price.key);
                let score = layout.metrics[layout.score].label.to_lowercase();
                (
                    Kind::FreeScore,
                    format!(
                        "{name} is free {score}: it earns {} and costs nothing that matters. {}.",
                        quoted(price),
                        capital(&effects)
                    ),
                )
            }
            Verdict::OneAnswer => (
                Kind::OneRightAnswer,
                format!(
                    "{name} has one right answer for the score, which no ready-made way of deciding beats: {effects}.{}",
                    self.cost(inquiry)
                ),
            ),
            _ => return None,
        };
        Some(shown.into_iter().fold(Finding::new(kind, keys, text), |finding, index| {
            let metric = &layout.metrics[index];
            finding.with(
                format!("Change in {} from {name}: {best}, not {next}", named(metric)),
                self.gains[index],
                metric.unit,
            )
        }))
    }
}

fn table(inquiry: &Inquiry, weighed: &[Weighed]) -> Table {
    let shown = inquiry.headline().into_iter().rev().map(|index| (index, &inquiry.layout.metrics[index]));
    let mut table =
        Table::new("decisions", "What each decision is worth", &["Decision", "Best answer", "Next best"]);
    table.columns.extend(shown.clone().map(|(_, metric)| match metric.unit {
        Unit::Share => format!("{}, change in points", metric.label),
        Unit::Plain => format!("{}, change", metric.label),
    }));
    table.columns.push("Verdict".into());
    for it in weighed {
        let verdict = match it.verdict {
            Verdict::Idle => "hardly matters".to_owned(),
            Verdict::Depends(setup) => format!("it depends: {} does better otherwise", setup.name()),
            Verdict::Close => "a close choice".to_owned(),
            Verdict::OneAnswer => "one right answer".to_owned(),
            Verdict::Free(_) => "one right answer, and free".to_owned(),
        };
        let names = [it.label(inquiry), it.best.to_string(), it.next.to_string()].map(Cell::text);
        let gains = shown.clone().map(|(index, metric)| {
            Cell::estimate(scaled(it.gains[index], metric.unit.factor()), Unit::Plain)
        });
        table.rows.push(names.into_iter().chain(gains).chain([Cell::text(verdict)]).collect());
    }
    table.notes.push(format!(
        "Each change is from the next best answer to the best, averaged over {}.",
        inquiry.setups(inquiry.tried.len())
    ));
    table
}

fn figure(inquiry: &Inquiry, weighed: &[Weighed]) -> Figure {
    let (index, score) = (inquiry.layout.score, &inquiry.layout.metrics[inquiry.layout.score]);
    let row = |it: &Weighed| {
        let gain = scaled(it.gains[index], score.unit.factor() * gap::direction(score, it.decision.side));
        (format!("{} ({})", it.label(inquiry), it.best), gain)
    };
    let mut rows: Vec<_> = weighed.iter().map(row).collect();
    rows.sort_by(|a, b| b.1.mean.total_cmp(&a.1.mean));
    let points = if score.unit == Unit::Share { ", in points" } else { "" };
    let label = if inquiry.is_duel() {
        "Gain in the chance of winning".to_owned()
    } else {
        format!("{} gained", score.label)
    };
    Figure {
        name: "decisions".into(),
        title: "What each decision is worth".into(),
        caption: format!(
            "What the best answer, in brackets, gains over the next best on the same dice. {}",
            inquiry.sample()
        ),
        plot: Plot::Ranking(Ranking {
            x: Axis::new(label + points, Scale::Number),
            rows,
            marks: vec![Mark { at: 0.0, label: String::new() }],
        }),
    }
}
