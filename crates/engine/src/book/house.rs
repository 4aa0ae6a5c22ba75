//! The author's events as numbered rules, from the tables that [`crate::house`] prints.

use super::plain::plain;
use super::values::Values;
use super::{Passage, Words};
use crate::params::{Param, Role, below};
use crate::table::{Cell, Content, Table};
use crate::words::capital;

/// One event, by the table that holds its keys: `events.leeches`.
struct Event<'v> {
    values: &'v Values,
    table: &'v str,
}

/// A rule for each event at `moment`, with any table of its own. The table `events` has a row for each printed event.
pub(super) fn rules(values: &Values, moment: &str, tables: &[Table]) -> Vec<Passage> {
    let called = |name: &str| tables.iter().find(|table| table.name == name);
    let rows = called("events").into_iter().flat_map(|table| &table.rows);
    let mut passages = Vec::new();
    let mut tables_so_far = 0;
    let mut decks_so_far = 0;
    for row in rows {
        let [title, _, chance, who, effect] = &row[..] else {
            continue;
        };
        let table = chance.key.strip_suffix(".chance").unwrap_or_default();
        let event = Event { values, table };
        let own_table = if event.part("roll").is_some() {
            tables_so_far += 1;
            called(&format!("rolls-{tables_so_far}"))
        } else if values.has_any_under(&event.key("cards")) {
            decks_so_far += 1;
            called(&format!("cards-{decks_so_far}"))
        } else {
            None
        };
        if event
            .part("moment")
            .is_none_or(|it| it.value.to_string() != moment)
        {
            continue;
        }
        // What is changed is printed in bold.
        let name = Words {
            text: format!("{}. ", title.show()),
            changed: true,
        };
        let sentence = Words::plain(event.sentence(&who.show(), &effect.show()));
        passages.push(Passage::Rule(vec![name, sentence]));
        if let Some(own) = own_table {
            passages.push(Passage::Table(Table {
                title: title.show(),
                ..in_words(own)
            }));
        }
    }
    passages
}

impl Event<'_> {
    fn key(&self, part: &str) -> String {
        format!("{}.{part}", self.table)
    }

    fn part(&self, part: &str) -> Option<&Param> {
        self.values.params.get(&self.key(part))
    }

    fn in_words(&self, part: &str) -> String {
        self.values.in_words(&self.key(part)).show()
    }

    /// `who` and `effect` are its cells in the table `events`.
    fn sentence(&self, who: &str, effect: &str) -> String {
        let character = crate::house::character(&self.values.params, self.table);
        let is_on_him = character.is_some_and(|title| capital(&title) == who);
        let whom = if is_on_him {
            Some(format!("for {who}"))
        } else {
            whom(who)
        };
        let clauses: Vec<_> = [self.condition(), whom, self.chance()]
            .into_iter()
            .flatten()
            .collect();
        let mut outcome = self.outcome(effect);
        if is_on_him {
            outcome = of_one_man(&outcome);
        }
        let rule = match &clauses[..] {
            [] => outcome,
            _ => format!("{}: {outcome}", clauses.join(", ")),
        };
        let story = self.part("text").map(|text| format!("{} ", text.value));
        format!(
            "{}{}.{}",
            story.unwrap_or_default(),
            capital(&rule),
            self.knobs()
        )
    }

    fn condition(&self) -> Option<String> {
        match &*self.in_words("when") {
            "" | "always" => None,
            when => Some(format!("if {when}")),
        }
    }

    fn chance(&self) -> Option<String> {
        let chance = self.part("chance")?;
        if matches!(chance.role, Some(Role::Test { .. })) {
            return Some(format!("if {}", self.in_words("chance")));
        }
        match chance.number() {
            None => Some(format!(
                "with a chance of {} per cent",
                self.in_words("chance")
            )),
            Some(100.0) => None,
            Some(_) => Some(format!("on {}", self.values.band(&chance.key).show())),
        }
    }

    fn outcome(&self, effect: &str) -> String {
        let (offer, effect) = effect
            .rsplit_once(". ")
            .filter(|_| self.part("choice").is_some())
            .unwrap_or(("", effect));
        let mut effect = effects(effect).replace("from its deck", "from the deck below");
        if self.part("roll").is_some()
            && let Some(start) = effect.rfind("roll ")
        {
            let roll = format!("roll {} on the table below", self.in_words("roll"));
            effect.replace_range(start.., &roll);
        }
        match offer.split_once(": ") {
            Some((kind, offer)) => {
                format!(
                    "there is {}: “{offer}”. If it is taken, {effect}",
                    uncapital(kind)
                )
            }
            None => effect,
        }
    }

    /// Knobs are spelt out in what it asks, but not in what it does, so each of those gets a sentence.
    fn knobs(&self) -> String {
        let parts = || {
            let params = self.values.params.iter();
            params.filter_map(|param| Some((below(&param.key, self.table)?, param)))
        };
        let is_in_an_effect = |name: &str| {
            parts()
                .filter(|(part, _)| !["when", "chance", "roll"].contains(part))
                .any(|(_, param)| param.value.to_string().contains(name))
        };
        parts()
            .filter_map(|(part, knob)| Some((below(part, "knobs")?, knob)))
            .filter(|(name, _)| is_in_an_effect(name))
            .map(|(name, knob)| format!(" Here {} is {}.", plain(name), knob.cell().show()))
            .collect()
    }
}

fn of_one_man(effects: &str) -> String {
    effects
        .replace("they are ", "he is ")
        .replace("they become stretcher cases", "he becomes a stretcher case")
        .replace("they drop out", "he drops out")
}

/// "roll for each of the men", for "Men, rolled for each".
fn whom(who: &str) -> Option<String> {
    // What has "of the" in it begins with a name, which keeps its capital.
    let who = if who.contains(" of the ") {
        who.to_owned()
    } else {
        uncapital(who)
    };
    match who.strip_suffix(", rolled for each") {
        Some(each) if each.starts_with("everyone") => Some(format!("roll for {each}")),
        Some(each) => Some(format!("roll for each of the {each}")),
        // "The platoon" and "the battle" go without saying.
        None if who.starts_with("the ") => None,
        None if who.contains("the ") || who.starts_with("everyone") => Some(format!("for {who}")),
        None => Some(format!("for the {who}")),
    }
}

/// The same table, with its conditions and effects in words.
pub fn in_words(table: &Table) -> Table {
    let mut table = table.clone();
    for (column, heading) in table.columns.iter().enumerate() {
        let reword: fn(&str) -> String = match heading.as_str() {
            "When" | "While" | "Only if" => plain,
            "Effect" => effects,
            _ => continue,
        };
        for cell in table.rows.iter_mut().filter_map(|row| row.get_mut(column)) {
            if let Content::Text(text) = &cell.content {
                *cell = Cell {
                    content: Content::Text(capital(&reword(text))),
                    ..cell.clone()
                };
            }
        }
    }
    table
}

/// A list of effects, with `; ` between them.
fn effects(listed: &str) -> String {
    let said: Vec<_> = listed.split("; ").map(effect_on_whom).collect();
    said.join("; ")
}

/// Brackets at the end say whom an effect strikes, unless they are a part of its formula.
fn effect_on_whom(text: &str) -> String {
    let is_whom = |whom: &str| {
        whom.trim_end_matches('†').ends_with(char::is_alphabetic) && !whom.contains(['+', '*'])
    };
    match text.strip_suffix(')').and_then(|it| it.rsplit_once(" (")) {
        Some((text, whom)) if is_whom(whom) => format!("{} ({whom})", effect(text)),
        _ => effect(text),
    }
}

/// "lose 1d6 energy" for "Lose energy: 1d6".
fn effect(text: &str) -> String {
    let text = uncapital(text);
    let Some((words, amount)) = text.split_once(": ") else {
        return match &*text {
            "men drop out" => "they drop out".to_owned(),
            _ => text,
        };
    };
    let bare_amount = amount.trim_end_matches('†');
    match words.split_once(' ') {
        Some((verb @ ("lose" | "gain"), "pool")) => format!("the pool {verb}s {}", plain(amount)),
        Some(("gain", "men")) if bare_amount == "1" => {
            "a man who has dropped out rejoins".to_owned()
        }
        Some(("gain", "men")) => format!(
            "up to {} of the men who have dropped out rejoin",
            plain(amount)
        ),
        Some((verb @ ("lose" | "gain"), things)) => {
            let things = match bare_amount {
                "1" => things.trim_end_matches('s'),
                _ => things,
            };
            format!("{verb} {} {things}", plain(amount))
        }
        None if words == "wound" => match bare_amount {
            "killed" => "they are killed".to_owned(),
            "stretcher" => "they become stretcher cases".to_owned(),
            "light" => "they are lightly wounded".to_owned(),
            _ => format!("they are hit by a {amount}"),
        },
        _ => text,
    }
}

fn uncapital(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_lowercase)
        .chain(letters)
        .collect()
}
