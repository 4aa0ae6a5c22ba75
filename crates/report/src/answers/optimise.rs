//! The policy found, in words, tables, a chart and a policy file.

use super::gap::Gap;
use super::words::{self, all, highest, named, reference};
use super::{Answer, advice, versions};
use crate::frame::{Datum, Table};
use crate::row;
use engine::game::Metric;
use engine::words::capital;
use indexmap::IndexSet;
use lab::Finding;
use lab::findings::{Measured, Optimise, Subject, Target};

const FOUND: &str = "Best found";
/// The metric of a game that a lone player can win or lose, whatever the score.
const WIN: &str = "win";

struct Search<'s> {
    subject: &'s Subject,
    found: &'s Optimise,
    /// "policy", or "British plan".
    noun: String,
}

pub(super) fn answer(finding @ Finding { subject, .. }: &Finding, found: &Optimise) -> Answer {
    let Optimise {
        goal,
        played,
        rivals,
        ..
    } = found;
    let noun = if subject.sides.len() == 1 {
        "policy".to_owned()
    } else {
        format!(
            "{} plan",
            engine::words::label(&subject.sides[found.side].0)
        )
    };
    let search = Search {
        subject,
        found,
        noun,
    };
    let metric = &subject.metrics[goal.metric];
    let limits = all(goal.limits.iter().map(|limit| search.limit(limit)));
    let aim = |name: fn(&Metric) -> String| {
        let limit = |it: &Target| {
            format!(
                "{} {}",
                name(&subject.metrics[it.metric]),
                it.show(&subject.metrics)
            )
        };
        let with = if limits.is_empty() { "" } else { " with " };
        format!(
            "the {} {}{with}{}",
            highest(goal.sign),
            name(metric),
            all(goal.limits.iter().map(limit))
        )
    };
    let confirmed = words::confirmed(finding, played.games, found.fresh_seed);
    let mut answer = Answer {
        sentences: search.sentences(&limits),
        notes: vec![confirmed.clone()],
        files: vec![("policy.toml".to_owned(), found.file.clone())],
        ..Answer::default()
    };
    answer.quote(
        capital(&aim(words::titled)),
        played.metrics[goal.metric],
        metric.unit,
    );

    advice::show(&mut answer, finding, found);
    let changes = found.changes.iter().map(|(now, was)| {
        row![
            capital(&now.description),
            Datum::key(&now.key),
            was.as_ref().map(|was| was.show(&was.value)),
            now.show(&now.value)
        ]
    });
    let changes = changes.chain(
        found
            .dropped
            .iter()
            .map(|key| row!["", Datum::key(key), "given", "left out"]),
    );
    let changes = Table::of(
        "changes",
        &format!("How it differs from {}", found.from),
        &["Decision", "Key", "Before", FOUND],
        changes,
    );
    answer
        .tables
        .extend(Some(changes).filter(|table| table.height() > 0));
    let policies = [(FOUND, played)]
        .into_iter()
        .chain(rivals.iter().map(|(name, played)| (name.as_str(), played)));
    let frame = versions::frame(policies.map(|(name, played)| {
        (
            format!(
                "{name}{}",
                if goal.allows(&played.metrics) {
                    ""
                } else {
                    " (fails a requirement)"
                }
            ),
            subject,
            played,
        )
    }));
    let of = |at: usize| frame.only("metric", &subject.metrics[at].name);
    let table = Table::new("policies", "Beside the ready-made ones, on fresh dice")
        .with(&of(goal.metric), [("name", capital(&search.noun))]);
    let shown: IndexSet<_> = search
        .asked()
        .into_iter()
        .chain(subject.headline())
        .chain(subject.metric(WIN))
        .collect();
    answer
        .tables
        .push(shown.into_iter().fold(table, |table, at| {
            table.with(&of(at), [("value", &subject.metrics[at].label)])
        }));
    let title = format!("The best {} found", search.noun);
    let caption = format!("The search was for {}. {confirmed}", aim(named));
    answer.charts.push(
        versions::ranking(&of(goal.metric), metric, reference(subject, goal.metric))
            .titled("optimise", title, caption),
    );

    for limit in &goal.limits {
        let value = played.metrics[limit.metric];
        if [limit.low, limit.high]
            .into_iter()
            .flatten()
            .any(|end| value.low < end && end < value.high)
        {
            answer.notes.push(format!(
                "Whether it keeps {} is too close to call; more --games would settle it.",
                search.limit(limit)
            ));
        }
    }
    answer
        .notes
        .push("A search shows what can be done, not that nothing better exists.".to_owned());
    answer
}

impl Search<'_> {
    /// The metrics that the goal speaks of.
    fn asked(&self) -> IndexSet<usize> {
        [self.found.goal.metric]
            .into_iter()
            .chain(self.found.goal.limits.iter().map(|limit| limit.metric))
            .collect()
    }

    fn name(&self, metric: usize) -> String {
        named(&self.subject.metrics[metric])
    }

    fn limit(&self, limit: &Target) -> String {
        format!(
            "{} {}",
            self.name(limit.metric),
            limit.show(&self.subject.metrics)
        )
    }

    fn result(&self, played: &Measured, metric: usize) -> String {
        played.metrics[metric].spoken(self.subject.metrics[metric].unit)
    }

    fn sentences(&self, limits: &str) -> Vec<String> {
        let Self { subject, noun, .. } = self;
        let Optimise {
            goal,
            played,
            rivals,
            side,
            ..
        } = self.found;
        let results = all(self
            .asked()
            .into_iter()
            .map(|at| format!("{} to {}", self.name(at), self.result(played, at))));
        let against = subject
            .sides
            .get(1 - side)
            .map(|(_, plan)| format!(" against {}", words::leader_of(subject, 1 - side, plan)));
        let against = against.unwrap_or_default();
        let name = &self.found.name;
        let mut sentences = vec![match goal.allows(&played.metrics) {
            true => format!("The best {noun} found{against}, “{name}”, brings {results}."),
            false => {
                format!(
                    "No {noun} was found{against} that keeps {limits}. The nearest brings {results}."
                )
            }
        }];
        sentences.extend(self.defeat());
        sentences.push(
            match rivals
                .iter()
                .find(|(_, played)| goal.allows(&played.metrics))
            {
                Some((name, played)) => self.beside(name, played),
                None => format!("No ready-made {noun} meets the requirements."),
            },
        );
        let outcome = subject.outcome;
        if let Some((start, before)) = rivals
            .iter()
            .find(|(name, _)| *name == subject.sides[*side].1)
            && !self.asked().contains(&outcome)
            && before.difference(outcome).excludes_zero()
        {
            let [was, is] = [before, played].map(|it| self.result(it, outcome));
            sentences.push(format!(
                "{} is then {is}, against {was} with {start}.",
                self.name(outcome)
            ));
        }
        sentences
    }

    /// A warning, if the policy found wins under half as often as a ready-made one and nobody asked about that.
    fn defeat(&self) -> Option<String> {
        let played = &self.found.played;
        let win = self
            .subject
            .metric(WIN)
            .filter(|win| !self.asked().contains(win))?;
        let wins = |played: &Measured| played.metrics[win].mean;
        let (name, best) = self
            .found
            .rivals
            .iter()
            .max_by(|a, b| wins(&a.1).total_cmp(&wins(&b.1)))?;
        (2.0 * played.metrics[win].high < wins(best)).then(|| {
            format!(
                "But {}: {} is {}, against {} with {name}. For the best {} that also wins, add --require \"{WIN}>={}%\".",
                if wins(played) == 0.0 { "it lost every game played" } else { "it loses most of its games" },
                self.name(win),
                self.result(played, win),
                self.result(best, win),
                self.noun,
                (100.0 * wins(best)).floor().min(50.0)
            )
        })
    }

    /// How it stands to the best of the ready-made policies that keep the limits.
    fn beside(&self, name: &str, played: &Measured) -> String {
        let goal = &self.found.goal;
        let gap = Gap {
            by: played.difference(goal.metric),
            unit: self.subject.metrics[goal.metric].unit,
        };
        let within = if goal.limits.is_empty() {
            ""
        } else {
            " that meets the requirements"
        };
        let rival = format!(
            "{name} ({}), the best ready-made one{within}",
            self.result(played, goal.metric)
        );
        match (gap.by.excludes_zero(), goal.gains(gap.by, 0.0)) {
            _ if gap.by.is_nothing() => format!("The search found nothing better than {rival}."),
            (false, _) => {
                format!(
                    "Between it and {rival}, it is too close to call: {}.",
                    gap.doubt(played.games)
                )
            }
            (true, false) => format!("That beats {rival}, by {}.", gap.size()),
            (true, true) => format!(
                "That falls short of {rival}, by {}: let more keys move, or raise --effort.",
                gap.size()
            ),
        }
    }
}
