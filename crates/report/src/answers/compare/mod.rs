//! Which arm is best: a ranking for each headline metric, or else plan against plan.

mod grid;
mod overlay;
mod ranking;

use super::{Answer, versions, words};
use crate::frame::{Frame, Table};
use crate::styling::SeriesChoice;
use engine::game::Metric;
use lab::Finding;
use lab::findings::{Arm, Compare, Subject};

struct Compared<'c> {
    compare: &'c Compare,
    /// The first arm's.
    subject: &'c Subject,
    /// What sentences and pictures call each arm. Data files keep its name.
    titles: Vec<String>,
    frame: Frame,
    games: u64,
    /// "100,000 breakouts each on the same dice, seed 1".
    sample: String,
}

pub(super) fn answer(finding: &Finding, compare: &Compare) -> Answer {
    let subject = &compare.arms[0].subject;
    let games = compare.arms[0].played.games;
    let sample = format!(
        "{} each on the same dice, seed {}",
        words::games(games, subject),
        finding.seed
    );
    let frame = versions::frame(
        compare
            .arms
            .iter()
            .map(|arm| (&arm.name, &arm.subject, &arm.played)),
    );
    let data = Table::new("compare", "Every metric of every arm")
        .with(&frame, [("name", "arm")])
        .with(
            &frame,
            ["scenario", "metric", "games", "value", "difference"].map(|field| (field, field)),
        );
    let notes = vec![format!("{sample}. Brackets hold 95% intervals.")];
    let mut answer = Answer {
        data: vec![data],
        notes,
        ..Answer::default()
    };
    let compared = Compared {
        compare,
        subject,
        titles: titles(compare),
        frame,
        games,
        sample,
    };
    if compare.grids.is_empty() {
        compared.rank(&mut answer);
        answer.charts.extend(compared.overlays());
    } else {
        compared.tell_grids(&mut answer);
    }
    let renamed = compare
        .arms
        .iter()
        .zip(&compared.titles)
        .filter(|(arm, title)| arm.name != **title);
    for (arm, title) in renamed {
        let choice = SeriesChoice {
            of: arm.name.clone(),
            name: Some(title.clone()),
            ..Default::default()
        };
        answer
            .charts
            .iter_mut()
            .for_each(|chart| chart.styling.series.push(choice.clone()));
    }
    for Metric {
        name, label, unit, ..
    } in compared.headlines()
    {
        for (place, arm) in compare.arms.iter().enumerate() {
            answer.quote(
                format!("{label}: {}", arm.name),
                compare.estimate(place, name),
                *unit,
            );
        }
    }
    answer
}

/// A scenario goes by its title, unless another has the same one.
fn titles(Compare { arms, .. }: &Compare) -> Vec<String> {
    let title = |Arm { name, subject, .. }: &Arm| {
        let is_own = arms
            .iter()
            .filter(|other| other.subject.title == subject.title)
            .count()
            == 1;
        if is_own && *name == subject.name {
            subject.title.clone()
        } else {
            name.clone()
        }
    };
    arms.iter().map(title).collect()
}

impl Compared<'_> {
    fn headlines(&self) -> impl Iterator<Item = &Metric> {
        self.compare
            .headlines
            .iter()
            .map(|name| &self.subject.metrics[self.compare.place(0, name)])
    }
}
