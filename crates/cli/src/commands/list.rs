//! `playtest list`: the built-in scenarios and policies.

use crate::failure::Outcome;
use crate::terminal;
use clap::Args;
use engine::scenario::Library;
use engine::table::{Cell, Table};
use lab::Answer;
use serde_json::{Value, json};
use std::sync::Arc;

pub(super) const EXAMPLES: &str = "\
Examples:
  playtest list
  playtest list guru --json";

#[derive(Args)]
pub(crate) struct List {
    /// Only this scenario and its policies
    scenario: Option<String>,
    /// Print one JSON document instead
    #[arg(long)]
    json: bool,
}

impl List {
    pub(super) fn execute(&self, library: &Arc<Library>) -> Outcome {
        let names = self.scenario.as_deref().map_or_else(|| library.scenario_names(), |name| vec![name]);
        let mut scenarios = Table::new("scenarios", "Scenarios", &["Name", "Title", "Description"]);
        // Each set of policies once, with the scenarios that share it.
        let mut sets: Vec<(Table, Vec<String>)> = Vec::new();
        let mut entries = Vec::new();
        for name in names {
            let scenario = library.scenario(name)?;
            scenarios
                .rows
                .push([&scenario.name, &scenario.title, &scenario.description].map(Cell::text).into());
            let mut sides = json!({});
            for (side, flag) in scenario.sides().iter().enumerate() {
                let policies = scenario.built_in_policies(side)?;
                let rows =
                    policies.iter().map(|policy| [&policy.name, &policy.description].map(Cell::text).into());
                let set = Table { rows: rows.collect(), ..Table::new(flag, "", &["Name", "Description"]) };
                match sets.iter_mut().find(|(seen, _)| *seen == set) {
                    Some((_, users)) => users.push(scenario.name.clone()),
                    None => sets.push((set, vec![scenario.name.clone()])),
                }
                let entry = |policy: &engine::scenario::Policy| json!({ "name": policy.name, "description": policy.description });
                sides[flag] = policies.iter().map(entry).collect::<Value>();
            }
            entries.push(json!({
                "name": scenario.name,
                "title": scenario.title,
                "description": scenario.description,
                "policies": sides,
            }));
        }
        let titled = |(set, users): (Table, Vec<String>)| Table {
            title: format!("Choices for --{} in {}", set.name, users.join(", ")),
            ..set
        };
        let tables = [scenarios].into_iter().chain(sets.into_iter().map(titled)).collect();
        terminal::print_answer(
            &Answer { tables, json: json!({ "scenarios": entries }), ..Answer::default() },
            self.json,
        )
    }
}
