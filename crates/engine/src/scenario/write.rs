//! Writing checked rules back out as files that give the same games.

use super::{Built, FORMAT, NO_POLICY};
use crate::params::{Form, Kind, Param, Source, Value};
use indexmap::IndexMap;

impl Built {
    /// Every number and both policies, so that the file alone reproduces a run.
    pub fn resolved_toml(&self) -> String {
        self.scenario_toml(&self.scenario.title, |_| true, |_| true)
    }

    /// Every rule and no policy: a copy to edit.
    pub fn editable_toml(&self, title: &str) -> String {
        self.scenario_toml(title, |_| true, |side| self.policy_is_own(side))
    }

    /// Only what differs from the built-in scenario.
    pub fn changes_toml(&self, title: &str) -> String {
        self.scenario_toml(title, Param::changed, |side| self.policy_is_own(side))
    }

    /// The side's policy, with any settings and without idle knobs, as a file of its own.
    pub fn policy_toml(&self, side: usize, description: &str) -> String {
        let head = format!("format = {FORMAT}\ndescription = {}\n", Value::from(description).to_toml());
        let used = self.of_side(Some(side)).filter(|param| !param.idle);
        head + &self.tables(used, self.scenario.sides()[side].len() + 1, "")
    }

    fn of_side(&self, side: Option<usize>) -> impl Iterator<Item = &Param> {
        self.params.iter().filter(move |param| self.scenario.side_of(&param.key) == side)
    }

    /// Whether the side plays anything but its default.
    fn policy_is_own(&self, side: usize) -> bool {
        let policy = self.scenario.policy(side);
        !policy.built_in
            || policy.name != super::DEFAULT_POLICY
            || self.of_side(Some(side)).any(Param::changed)
    }

    fn scenario_toml(
        &self,
        title: &str,
        rule: impl Fn(&Param) -> bool,
        policy: impl Fn(usize) -> bool,
    ) -> String {
        let quoted = |text: &str| Value::from(text).to_toml();
        let mut text = format!(
            "format = {FORMAT}\nextends = {}\ntitle = {}\n",
            quoted(self.scenario.base()),
            quoted(title)
        );
        text += &self.tables(self.of_side(None).filter(|param| rule(param)), 0, "");
        for (side, table) in self.scenario.sides().iter().enumerate().filter(|(side, _)| policy(*side)) {
            let own = self.scenario.policy(side);
            let (name, description) = (quoted(&own.name), quoted(&own.description));
            text += &format!(
                "\n[{table}]\nextends = \"{NO_POLICY}\"\nname = {name}\ndescription = {description}\n"
            );
            text += &self.tables(self.of_side(Some(side)), 0, table);
        }
        text
    }

    /// `params` under their headings, less the first `skip` bytes of each key, starting in the table `open`.
    fn tables<'p>(&self, params: impl Iterator<Item = &'p Param>, skip: usize, open: &'p str) -> String {
        let mut tables = IndexMap::from([(open, String::new())]);
        for param in params {
            let key = &param.key[skip..];
            let (table, name) = key.rsplit_once('.').unwrap_or(("", key));
            *tables.entry(table).or_default() += &line(name, param);
        }
        let heading = |table: &str| match self.scenario.rules.headings.get(table) {
            _ if table == open => String::new(),
            Some(about) if skip == 0 => format!("\n[{}]  # {about}\n", dotted(table)),
            _ => format!("\n[{}]\n", dotted(table)),
        };
        tables.into_iter().map(|(table, lines)| heading(table) + &lines).collect()
    }
}

fn dotted(key: &str) -> String {
    key.split('.').map(|part| toml_edit::Key::new(part).to_string()).collect::<Vec<_>>().join(".")
}

fn line(name: &str, param: &Param) -> String {
    let value = match param.kind {
        // With its sign, a chance under one per cent is read back without a warning.
        Kind::Number { form: Form::Percent, .. } if param.number().is_some_and(|n| n > 0.0 && n < 1.0) => {
            Value::Text(param.show(&param.value))
        }
        _ => param.value.clone(),
    };
    let mut note = param.source.name().to_owned();
    if let Some((low, high)) = param.stated_range {
        note += &format!(", plausible {low}..{high}");
    }
    if let Some(step) = param.stated_step {
        note += &format!(", step {step}");
    }
    note += &format!(": {}", param.description);
    if let (Source::Edited, Some(printed @ (Value::Number(_) | Value::Bool(_)))) =
        (param.source, &param.printed)
    {
        note += &format!(" (was {printed})");
    }
    format!("{:<28}  # {note}\n", format!("{} = {}", dotted(name), value.to_toml()))
}
