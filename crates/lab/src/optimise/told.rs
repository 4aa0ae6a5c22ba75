//! The policy found, in words, tables, a chart and a policy file.

use super::Optimise;
use super::menu::Candidate;
use crate::gap::{self, Gap};
use crate::search::{self, named};
use crate::target::Target;
use crate::variants::Measured;
use crate::{Answer, Lab, Quote, wording};
use engine::figure::{Figure, Plot, Ranking};
use engine::game::Layout;
use engine::table::{Cell, Table};
use engine::words::{capital, listed};
use serde_json::json;

const FOUND: &str = "Best found";
/// The metric of a game that a lone player can win or lose, whatever the score.
const WIN: &str = "win";

struct Outcome<'o> {
    asked: &'o Optimise,
    layout: &'o Layout,
    found: &'o Measured,
    /// The policies that it had to beat, the best first; their differences are from the one found.
    rivals: Vec<(&'o str, &'o Measured)>,
}

pub(super) fn answer(asked: &Optimise, lab: &Lab, found: &Candidate, played: &[Measured]) -> Answer {
    let (goal, side, layout) = (&asked.goal, asked.menu.side, found.built.game.layout());
    let mut rivals: Vec<_> =
        asked.menu.rivals.iter().map(|(policy, _)| policy.name.as_str()).zip(&played[1..]).collect();
    rivals.sort_by(|a, b| {
        (goal.sign * b.1.metrics[goal.metric].mean).total_cmp(&(goal.sign * a.1.metrics[goal.metric].mean))
    });
    let outcome = Outcome { asked, layout, found: &played[0], rivals };
    let (metric, value) = (&layout.metrics[goal.metric], played[0].metrics[goal.metric]);
    let confirmed = search::confirmed_on(played[0].games, layout, lab);
    let rival_json = |(name, played): &(&str, &Measured)| {
        let metrics = wording::metrics_json(layout, &played.metrics);
        json!({"name": name, "metrics": metrics, "difference": played.differences_json(layout)})
    };
    let description = format!("Found by a search for {}.", outcome.aim());
    let mut tables = vec![outcome.standings()];
    tables.splice(0..0, (!found.recipe.settings.is_empty()).then(|| outcome.changes(found)));
    Answer {
        sentences: outcome.sentences(found),
        tables,
        figures: vec![outcome.figure(&confirmed)],
        notes: [confirmed].into_iter().chain(outcome.doubts()).collect(),
        files: vec![("policy.toml".to_owned(), found.built.commented_policy_toml(side, &description))],
        quotes: vec![Quote { label: capital(&outcome.aim()), value, unit: metric.unit }],
        json: json!({
            "set": search::set_json(&found.recipe.settings),
            "metrics": wording::metrics_json(layout, &played[0].metrics),
            "meets_requirements": goal.allows(&played[0].metrics),
            "side": found.built.scenario.sides()[side],
            "from": asked.menu.rivals[found.recipe.base].0.name,
            "rivals": outcome.rivals.iter().map(rival_json).collect::<Vec<_>>(),
            "games": played[0].games,
            "fresh_seed": lab.confirming().seed,
        }),
        ..Answer::default()
    }
}

impl Outcome<'_> {
    /// "the highest “Face”, keeping “Officer survives” at least 60%".
    fn aim(&self) -> String {
        let goal = &self.asked.goal;
        let limits: Vec<_> = goal.limits.iter().map(|limit| self.limit(limit)).collect();
        let limits = if limits.is_empty() { String::new() } else { format!(" with {}", listed(&limits)) };
        let most = if goal.sign > 0.0 { "highest" } else { "lowest" };
        format!("the {most} {}{limits}", named(&self.layout.metrics[goal.metric]))
    }

    fn limit(&self, limit: &Target) -> String {
        format!("{} {}", named(&self.layout.metrics[limit.metric]), limit.show(self.layout))
    }

    /// "policy", or "British plan".
    fn noun(&self) -> String {
        match self.asked.menu.start().scenario.sides() {
            [_] => "policy".to_owned(),
            sides => format!("{} plan", capital(sides[self.asked.menu.side])),
        }
    }

    fn result(&self, played: &Measured, metric: usize) -> String {
        played.metrics[metric].show_mean(self.layout.metrics[metric].unit)
    }

    fn sentences(&self, found: &Candidate) -> Vec<String> {
        let (goal, scenario) = (&self.asked.goal, &found.built.scenario);
        let at = |metric: usize| {
            format!("{} to {}", named(&self.layout.metrics[metric]), self.result(self.found, metric))
        };
        let shown: indexmap::IndexSet<_> =
            [goal.metric].into_iter().chain(goal.limits.iter().map(|limit| limit.metric)).collect();
        let results = listed(&shown.into_iter().map(at).collect::<Vec<_>>());
        let against = match scenario.sides() {
            [_] => String::new(),
            sides => {
                let other = 1 - self.asked.menu.side;
                format!(" against the {} plan {}", capital(sides[other]), scenario.policy(other).name)
            }
        };
        let noun = self.noun();
        let mut sentences = if goal.allows(&self.found.metrics) {
            vec![format!("The best {noun} found{against} brings {results}.")]
        } else {
            let limits: Vec<_> = goal.limits.iter().map(|limit| self.limit(limit)).collect();
            vec![format!(
                "No {noun} was found{against} that keeps {}. The nearest brings {results}.",
                listed(&limits)
            )]
        };
        sentences.extend(self.defeat());
        match self.rivals.iter().find(|(_, played)| goal.allows(&played.metrics)) {
            Some((name, played)) => sentences.push(self.beside(name, played)),
            None => sentences.push(format!("No ready-made {noun} meets the requirements.")),
        }
        let (start, story) = (&self.asked.menu.rivals[0].0.name, self.layout.story);
        if let Some((_, before)) = self
            .rivals
            .iter()
            .find(|(name, _)| name == start)
            .filter(|_| story != goal.metric && goal.limits.iter().all(|limit| limit.metric != story))
            && before.difference(story).excludes_zero()
        {
            let (label, [was, is]) =
                (named(&self.layout.metrics[story]), [*before, self.found].map(|it| self.result(it, story)));
            sentences.push(format!("{label} is then {is}, against {was} with {start}."));
        }
        sentences
    }

    /// A warning, if the policy found wins under half as often as a ready-made one and nobody asked about that.
    fn defeat(&self) -> Option<String> {
        let (goal, win) = (&self.asked.goal, self.layout.metric(WIN).ok()?);
        let wins = |played: &Measured| played.metrics[win].mean;
        let (name, best) = self.rivals.iter().max_by(|a, b| wins(a.1).total_cmp(&wins(b.1)))?;
        let is_asked = goal.metric == win || goal.limits.iter().any(|limit| limit.metric == win);
        (!is_asked && 2.0 * self.found.metrics[win].high < wins(best)).then(|| {
            format!(
                "But {}: {} is {}, against {} with {name}. For the best {} that also wins, add --require '{WIN}>={}%'.",
                if wins(self.found) == 0.0 { "it lost every game played" } else { "it loses most of its games" },
                named(&self.layout.metrics[win]),
                self.result(self.found, win),
                self.result(best, win),
                self.noun(),
                (100.0 * wins(best)).floor().min(50.0)
            )
        })
    }

    /// How it stands to the best of the ready-made policies that keep the limits.
    fn beside(&self, name: &str, played: &Measured) -> String {
        let goal = &self.asked.goal;
        let unit = self.layout.metrics[goal.metric].unit;
        let gap = Gap { by: played.difference(goal.metric), unit, games: played.games };
        let within = if goal.limits.is_empty() { "" } else { " that meets the requirements" };
        let rival = format!("{name} ({}), the best ready-made one{within}", self.result(played, goal.metric));
        match (gap.by.excludes_zero(), goal.gains(gap.by, 0.0)) {
            _ if gap.is_nothing() => format!("The search found nothing better than {rival}."),
            (false, _) => format!("Between it and {rival}, it is too close to call: {}.", gap.doubt()),
            (true, false) => format!("That beats {rival}, by {}.", gap.size()),
            (true, true) => format!(
                "That falls short of {rival}, by {}: let more keys move, or raise --effort.",
                gap.size()
            ),
        }
    }

    fn doubts(&self) -> impl Iterator<Item = String> {
        let straddled = |limit: &&Target| {
            let found = self.found.metrics[limit.metric];
            [limit.low, limit.high].iter().any(|end| found.low < *end && *end < found.high)
        };
        let doubt = |limit| {
            format!(
                "Whether it keeps {} is too close to call; more --games would settle it.",
                self.limit(limit)
            )
        };
        let caveat = "A search shows what can be done, not that nothing better exists.".to_owned();
        self.asked.goal.limits.iter().filter(straddled).map(doubt).chain([caveat])
    }

    fn changes(&self, found: &Candidate) -> Table {
        let (start, base) = &self.asked.menu.rivals[found.recipe.base];
        let mut table = Table::new(
            "changes",
            &format!("How it differs from {}", start.name),
            &["Decision", "Key", "Before", FOUND],
        );
        for param in found.recipe.settings.iter().filter_map(|(key, _)| found.built.params.get(key)) {
            let before = base.params.get(&param.key).filter(|old| !old.idle);
            let before = before.map(|old| Cell::text(old.show(&old.value))).unwrap_or_default();
            let after = Cell::text(param.show(&param.value));
            table.rows.push(vec![
                Cell::text(capital(&param.description)),
                Cell::text(&param.key),
                before,
                after,
            ]);
        }
        table
    }

    fn rows(&self) -> impl Iterator<Item = (String, &Measured)> {
        let label = |name: &str, played: &Measured| match self.asked.goal.allows(&played.metrics) {
            true => name.to_owned(),
            false => format!("{name} (fails a requirement)"),
        };
        [(FOUND, self.found)]
            .into_iter()
            .chain(self.rivals.iter().copied())
            .map(move |(name, played)| (label(name, played), played))
    }

    fn standings(&self) -> Table {
        let (goal, layout) = (&self.asked.goal, self.layout);
        let limited = goal.limits.iter().map(|limit| limit.metric);
        let shown: indexmap::IndexSet<_> = [goal.metric]
            .into_iter()
            .chain(limited)
            .chain([layout.story, layout.score])
            .chain(layout.metric(WIN))
            .collect();
        let mut table =
            Table::new("policies", "Beside the ready-made ones, on fresh dice", &[&capital(&self.noun())]);
        table.columns.extend(shown.iter().map(|&metric| layout.metrics[metric].label.clone()));
        for (name, played) in self.rows() {
            let cells = shown
                .iter()
                .map(|&metric| Cell::estimate(played.metrics[metric], layout.metrics[metric].unit));
            table.rows.push([Cell::text(name)].into_iter().chain(cells).collect());
        }
        table
    }

    fn figure(&self, confirmed: &str) -> Figure {
        let (index, sides) = (self.asked.goal.metric, self.asked.menu.start().scenario.sides().len());
        Figure {
            name: "optimise".into(),
            title: format!("The best {} found", self.noun()),
            caption: format!("The search was for {}. {confirmed}", self.aim()),
            plot: Plot::Ranking(Ranking {
                x: gap::axis(&self.layout.metrics[index]),
                rows: self.rows().map(|(name, played)| (name, played.metrics[index])).collect(),
                marks: gap::reference(self.layout, index, sides).into_iter().collect(),
            }),
        }
    }
}
