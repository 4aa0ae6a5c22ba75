//! `playtest params`: what can I change, and who chose that number?

use crate::failure::Outcome;
use crate::flags::{Output, Rules};
use crate::{driver, terminal};
use clap::Args;
use engine::params::{Kind, Param, Params, Source};
use engine::scenario::Library;
use engine::table::{Cell, Table};
use engine::{Problem, Result, suggest};
use lab::Answer;
use report::Look;
use serde_json::{Value, json};
use std::sync::Arc;
use wildmatch::WildMatch;

pub(super) const EXAMPLES: &str = "\
Any key listed here can be set in a scenario file or with --set, and varied with sweep or tune.

Examples:
  playtest params sittang
  playtest params sittang 'hazards.*.air'
  playtest params guru --assumed --out guru-numbers";

#[derive(Args)]
pub(crate) struct Parameters {
    /// A built-in scenario (see `playtest list`), or your own file or folder
    scenario: String,
    /// Only these: a key, a heading such as hazards, or a pattern with * in it
    #[arg(value_name = "KEYS")]
    filter: Option<String>,
    /// Only the numbers that are assumed, because the article gives none
    #[arg(long)]
    assumed: bool,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    output: Output,
}

impl Parameters {
    pub(super) fn execute(&self, library: &Arc<Library>) -> Outcome {
        let built = self.rules.built(library, &self.scenario)?;
        let mut params = self.matching(&built.params)?;
        params.retain(|param| !self.assumed || param.source == Source::Assumed);
        let folder = self.output.folder("params", None)?;

        let mut sources: Vec<_> = params.iter().map(|param| param.source).collect();
        sources.sort_by_key(|source| *source as usize);
        let counts = sources.chunk_by(PartialEq::eq).map(|same| format!("{} {}", same.len(), same[0].name()));
        let sentence = match params.len() {
            0 => "None of these is assumed.".to_owned(),
            _ => format!("Parameters by source: {}.", counts.collect::<Vec<_>>().join(", ")),
        };
        let answer = Answer {
            sentences: vec![sentence],
            tables: vec![table("params", &built.scenario.title, &params)],
            json: json!({ "params": params.iter().map(|param| entry(param)).collect::<Value>() }),
            ..Answer::default()
        };
        let printed = terminal::print_answer(&answer, self.output.json);
        driver::write(answer, folder, &Look::default(), &self.output).and(printed)
    }

    fn matching<'p>(&self, params: &'p Params) -> Result<Vec<&'p Param>> {
        let filter = self.filter.as_deref().unwrap_or("*").trim();
        let patterns = [WildMatch::new(filter), WildMatch::new(&format!("{filter}.*"))];
        let wanted = |param: &&Param| patterns.iter().any(|pattern| pattern.matches(&param.key));
        let found: Vec<_> = params.iter().filter(wanted).collect();
        if found.is_empty() {
            let keys = params.iter().map(|param| &param.key);
            return Err(Problem::new(format!("no parameter matches `{filter}`")).help(suggest(filter, keys)));
        }
        Ok(found)
    }
}

pub(crate) fn table(name: &str, title: &str, params: &[&Param]) -> Table {
    let row = |param: &&Param| {
        let range = match (&param.kind, param.plausible()) {
            (Kind::Choice(choices), _) => choices.join(", "),
            (_, Some((low, high))) => [low, high].map(|end| param.show(&param.value_at(end))).join(" to "),
            _ => String::new(),
        };
        let words = [param.source.name(), &range, &param.description].map(Cell::text);
        [Cell::text(&param.key), param.cell()].into_iter().chain(words).collect()
    };
    let columns = ["Key", "Value", "Source", "Plausible", "Description"];
    Table { rows: params.iter().map(row).collect(), ..Table::new(name, title, &columns) }
}

fn entry(param: &Param) -> Value {
    let mut entry = json!({
        "key": param.key,
        "value": param.value,
        "source": param.source.name(),
        "description": param.description,
        "printed": param.printed,
        "plausible": param.plausible().map(|(low, high)| [low, high].map(|end| param.value_at(end))),
    });
    if let Kind::Choice(choices) = &param.kind {
        entry["choices"] = json!(choices);
    }
    entry
}
