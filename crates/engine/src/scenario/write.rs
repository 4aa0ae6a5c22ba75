//! Writing checked rules back out as files that give the same games.

use super::comments::Comments;
use super::{Built, FORMAT, NO_POLICY, TomlEditor, is_edge};
use crate::house::relabelled;
use crate::params::{Param, Source, Value, is_within, row_of};
use crate::words::{one_line, printable};
use indexmap::IndexMap;

/// A title is repeated in the note of each key under it, which must not take a file past the limit of its size.
const LONGEST_NOTE: usize = 400;

impl Built {
    /// Every number and both policies, so that the file alone reproduces a run.
    pub fn resolved_toml(&self) -> String {
        self.scenario_toml(
            &self.scenario.title,
            |_| true,
            |_| true,
            Comments::default(),
        )
    }

    /// Every rule and no policy, with the author's comments: a copy to edit.
    pub fn editable_toml(&self, title: &str) -> String {
        self.scenario_toml(
            title,
            |_| true,
            |side| self.policy_is_own(side),
            self.comments(),
        )
    }

    /// The author's file with the settings made in it, or else only what differs from the built-in
    /// scenario. What came from other files is written out, so that it plays the same from any folder.
    pub fn changes_toml(&self, title: &str) -> String {
        self.edited_toml(title).unwrap_or_else(|| {
            self.scenario_toml(
                title,
                Param::changed,
                |side| self.policy_is_own(side),
                self.comments(),
            )
        })
    }

    /// The side's policy, with any settings and without idle knobs, as a file of its own.
    pub fn policy_toml(&self, side: usize, description: &str) -> String {
        self.policy_with(side, description, Comments::default())
    }

    /// The same, with the comments of the author's policy file.
    pub fn commented_policy_toml(&self, side: usize, description: &str) -> String {
        let mut comments = Comments::default();
        comments.read(
            &self.scenario.policy(side).files,
            &self.scenario.sides()[side],
        );
        self.policy_with(side, description, comments)
    }

    fn policy_with(&self, side: usize, description: &str, mut comments: Comments) -> String {
        let table = self.scenario.sides()[side].as_str();
        let mut text = comments.head(table);
        text += &format!(
            "format = {FORMAT}\ndescription = {}\n",
            Value::from(description).to_toml()
        );
        let used = self.of_side(Some(side)).filter(|param| !param.idle);
        text += &self.tables(used, table.len() + 1, "", &mut comments);
        text + &comments.rest()
    }

    fn comments(&self) -> Comments {
        let mut comments = Comments::default();
        comments.read(&self.scenario.files, "");
        for (policy, table) in self.scenario.policies.iter().zip(self.scenario.sides()) {
            comments.read(&policy.files, table);
        }
        comments
    }

    /// `None` unless the rules come from just one file of the author's.
    fn edited_toml(&self, title: &str) -> Option<String> {
        let [file] = &self.scenario.files[..] else {
            return None;
        };
        let mut editor = TomlEditor::parse(file.name(), &printable(file.text())).ok()?;
        let mut comments = self.comments();
        let sides = self.scenario.sides();
        // Policies are written afresh, since a flag may have replaced them.
        sides.iter().try_for_each(|table| editor.lift_out(table))?;
        comments.keep_only(sides);
        editor.set("title", &title.into(), "")?;
        let is_new = |param: &&Param| match param.is_part {
            true => editor.has(&param.key),
            false => self.is_set(param) && !is_edge(&param.key),
        };
        for param in Vec::from_iter(self.of_side(None).filter(is_new)) {
            editor.set(&param.key, &param.spelt(), &format!("  # {}", note(param)))?;
        }
        self.relabel(&mut editor)?;
        let format = if editor.has("format") {
            String::new()
        } else {
            format!("format = {FORMAT}\n")
        };
        let rules = format!("{format}{}\n", editor.to_string().trim_end());
        // An example, unlike a base, may bring a policy of its own.
        let on_base = editor.get("extends") == Some(self.scenario.base().into());
        let policies = self.policies(|side| !on_base || self.policy_is_own(side), &mut comments);
        Some(rules + &policies + &comments.rest())
    }

    /// Whether a setting gives `param` or, if it is a list, any part of a list in its table.
    fn is_set(&self, param: &Param) -> bool {
        let table = param.key.rsplit_once('.').map_or("", |(table, _)| table);
        let is_a_set_part = |part: &Param| {
            part.is_part && is_within(&part.key, table) && self.scenario.is_set(&part.key)
        };
        let is_a_list = matches!(param.value, Value::List(_));
        self.scenario.is_set(&param.key) || (is_a_list && self.params.iter().any(is_a_set_part))
    }

    /// Labels each row of the tables in `editor` as its edges now stand. `None` if one is in another file.
    pub fn relabel(&self, editor: &mut TomlEditor) -> Option<()> {
        relabelled(&self.params)
            .iter()
            .try_for_each(|(table, labels)| editor.relabel(table, labels))
    }

    fn of_side(&self, side: Option<usize>) -> impl Iterator<Item = &Param> {
        self.params
            .iter()
            .filter(move |param| self.scenario.side_of(&param.key) == side)
    }

    /// Whether the side plays anything but its default.
    fn policy_is_own(&self, side: usize) -> bool {
        let policy = self.scenario.policy(side);
        !policy.built_in
            || policy.name != self.scenario.default_policy(side)
            || self.of_side(Some(side)).any(Param::changed)
    }

    fn scenario_toml(
        &self,
        title: &str,
        rule: impl Fn(&Param) -> bool,
        policy: impl Fn(usize) -> bool,
        mut comments: Comments,
    ) -> String {
        // Written out, a ready-made table would become the author's own.
        let is_ready_made = |param: &Param| {
            !param.changed()
                && self
                    .scenario
                    .rules
                    .ready_made
                    .iter()
                    .any(|table| is_within(&param.key, table))
        };
        let base = quoted(self.scenario.base());
        let title = quoted(title);
        let mut text =
            comments.head("") + &format!("format = {FORMAT}\nextends = {base}\ntitle = {title}\n");
        text += &self.tables(
            self.of_side(None)
                .filter(|param| rule(param) && !is_ready_made(param)),
            0,
            "",
            &mut comments,
        );
        text + &self.policies(policy, &mut comments) + &comments.rest()
    }

    fn policies(&self, wanted: impl Fn(usize) -> bool, comments: &mut Comments) -> String {
        let mut text = String::new();
        for (side, table) in self
            .scenario
            .sides()
            .iter()
            .enumerate()
            .filter(|(side, _)| wanted(*side))
        {
            let head = comments.head(table);
            let name = quoted(&self.scenario.policy(side).name);
            let description = quoted(&self.scenario.policy(side).description);
            text += &format!(
                "\n{head}[{table}]\nextends = \"{NO_POLICY}\"\nname = {name}\ndescription = {description}\n"
            );
            text += &self.tables(self.of_side(Some(side)), 0, table, comments);
        }
        text
    }

    /// `params` under their headings, less the first `skip` bytes of each key, starting in the table `open`.
    fn tables<'p>(
        &self,
        params: impl Iterator<Item = &'p Param>,
        skip: usize,
        open: &'p str,
        comments: &mut Comments,
    ) -> String {
        let mut tables = IndexMap::from([(open, String::new())]);
        let labels = relabelled(&self.params);
        for param in params.filter(|param| !is_edge(&param.key) && !param.is_part) {
            let key = &param.key[skip..];
            let (table, name) = key.rsplit_once('.').unwrap_or(("", key));
            let lines = tables.entry(table).or_insert_with(|| {
                let about = self
                    .scenario
                    .rules
                    .headings
                    .get(table)
                    .filter(|_| skip == 0);
                let about = about
                    .map(|about| format!("  # {about}"))
                    .unwrap_or_default();
                let above = comments.above(&param.key[..skip + table.len()], &about);
                // A row whose edges have moved goes under its new label.
                let moved = row_of(&param.key).and_then(|(rows, old)| {
                    let new = labels.get(rows)?.get(old)?;
                    let inner = table.strip_prefix(&format!("{rows}.{old}"))?;
                    Some(format!("{rows}.{new}{inner}"))
                });
                format!(
                    "\n{above}[{}]{about}\n",
                    dotted(moved.as_deref().unwrap_or(table))
                )
            });
            let pair = format!("{} = {}", dotted(name), param.spelt().to_toml());
            let note = note(param);
            *lines += &format!(
                "{}{pair:<28}  # {note}\n",
                comments.above(&param.key, &note)
            );
        }
        tables.into_values().collect()
    }
}

fn quoted(text: &str) -> String {
    Value::from(text).to_toml()
}

fn dotted(key: &str) -> String {
    super::splice::dotted(&key.split('.').collect::<Vec<_>>())
}

fn note(param: &Param) -> String {
    let mut note = param.source.name().to_owned();
    if let Some((low, high)) = param.stated_range {
        note += &format!(", plausible {low}..{high}");
    }
    if let Some(step) = param.stated_step {
        note += &format!(", step {step}");
    }
    note += ": ";
    note.extend(one_line(&param.description).chars().take(LONGEST_NOTE));
    if let (Source::Edited, Some(printed @ (Value::Number(_) | Value::Bool(_)))) =
        (param.source, &param.printed)
    {
        note += &format!(" (was {printed})");
    }
    note
}
