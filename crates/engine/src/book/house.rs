//! The author's events as numbered rules, from the tables that [`crate::house`] prints.

use super::plain::plain;
use super::{Passage, Words};
use crate::params::{Params, Role, below};
use crate::table::{Cell, Content, Table};
use crate::words::capital;

/// A rule for each event at `moment`, with any table of its own. The table `events` has a row for each,
/// and `said` fills in a piece of text.
pub(super) fn rules(
    params: &Params,
    said: &dyn Fn(&str) -> String,
    moment: &str,
    tables: &[Table],
) -> Vec<Passage> {
    let table = |name: &str| tables.iter().find(|table| table.name == name);
    let events = params
        .iter()
        .filter(|param| param.key.starts_with("events."));
    let events =
        events.filter_map(|param| Some((param.key.strip_suffix(".moment")?, &param.value)));
    let events = events.filter(|(key, _)| key.matches('.').count() == 1);
    let (mut passages, mut rolls) = (Vec::new(), 0);
    for ((key, at), row) in events.zip(table("events").into_iter().flat_map(|table| &table.rows)) {
        let has_table = params.get(&format!("{key}.roll")).is_some();
        rolls += usize::from(has_table);
        let ([title, _, _, who, effect], true) = (&row[..], at.to_string() == moment) else {
            continue;
        };
        let text = sentence(params, said, key, &who.show(), &effect.show());
        let name = Words {
            text: format!("{}. ", title.show()),
            changed: true,
        };
        passages.push(Passage::Rule(vec![
            name,
            Words {
                text,
                changed: false,
            },
        ]));
        let own = table(&format!("rolls-{rolls}")).filter(|_| has_table);
        passages.extend(own.map(|own| {
            Passage::Table(Table {
                title: title.show(),
                ..in_words(own)
            })
        }));
    }
    passages
}

fn sentence(
    params: &Params,
    said: &dyn Fn(&str) -> String,
    key: &str,
    who: &str,
    effect: &str,
) -> String {
    let part = |name: &str| params.get(&format!("{key}.{name}"));
    let when =
        Some(said(&format!("{{={key}.when}}"))).filter(|it| !["", "always"].contains(&&**it));
    let chance = match part("chance") {
        Some(chance) if matches!(chance.role, Some(Role::Test { .. })) => {
            Some(said(&format!("if {{={key}.chance}}")))
        }
        Some(chance) if chance.number().is_none() => Some(said(&format!(
            "with a chance of {{={key}.chance}} per cent"
        ))),
        Some(chance) if chance.number() != Some(100.0) => {
            Some(said(&format!("on {{%{key}.chance}}")))
        }
        _ => None,
    };
    let who = if who.contains(" of the ") {
        who.to_owned()
    } else {
        uncapital(who)
    };
    let whom = match who.strip_suffix(", rolled for each") {
        Some(each) if each.starts_with("everyone") => Some(format!("roll for {each}")),
        Some(each) => Some(format!("roll for each of the {each}")),
        // "The platoon" and "the battle" go without saying.
        None if who.starts_with("the ") => None,
        None if who.contains("the ") || who.starts_with("everyone") => Some(format!("for {who}")),
        None => Some(format!("for the {who}")),
    };
    let clauses: Vec<_> = when
        .map(|when| format!("if {when}"))
        .into_iter()
        .chain(whom)
        .chain(chance)
        .collect();
    let lead = if clauses.is_empty() {
        String::new()
    } else {
        clauses.join(", ") + ": "
    };

    let (offer, effect) = effect
        .rsplit_once(". ")
        .filter(|_| part("choice").is_some())
        .unwrap_or(("", effect));
    let mut effect = effects(effect);
    if let Some(at) = effect.rfind("roll ").filter(|_| part("roll").is_some()) {
        effect.replace_range(
            at..,
            &said(&format!("roll {{={key}.roll}} on the table below")),
        );
    }
    let text = match offer.split_once(": ") {
        Some((kind, offer)) => format!(
            "there is {}: “{offer}”. If it is taken, {effect}",
            uncapital(kind)
        ),
        None => effect,
    };
    // Knobs are spelt out in what it asks, but not in what it does.
    let own = || {
        params
            .iter()
            .filter_map(|param| Some((below(&param.key, key)?, param)))
    };
    let is_done = |name: &str| {
        own().any(|(part, it)| {
            !["when", "chance", "roll"].contains(&part) && it.value.to_string().contains(name)
        })
    };
    let knobs = own().filter_map(|(part, knob)| Some((part.strip_prefix("knobs.")?, knob)));
    let knobs = knobs.filter(|(name, _)| is_done(name));
    let knobs: String = knobs
        .map(|(name, knob)| format!(" Here {} is {}.", plain(name), knob.cell().show()))
        .collect();
    let story = part("text")
        .map(|it| format!("{} ", it.value))
        .unwrap_or_default();
    format!("{story}{}.{knobs}", capital(&(lead + &text)))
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

/// "lose 1d6 energy" for "Lose energy: 1d6".
fn effects(listed: &str) -> String {
    let effect = |effect: &str| {
        let is_whom = |(_, whom): &(&str, &str)| {
            whom.trim_end_matches('†').ends_with(char::is_alphabetic) && !whom.contains(['+', '*'])
        };
        let bracketed = effect.strip_suffix(')').and_then(|it| it.rsplit_once(" ("));
        let (effect, whom) = bracketed.filter(is_whom).unwrap_or((effect, ""));
        let effect = uncapital(effect);
        let said = match effect
            .split_once(": ")
            .map(|(words, amount)| (words.split_once(' '), words, amount))
        {
            Some((Some((verb @ ("lose" | "gain"), "pool")), _, amount)) => {
                format!("the pool {verb}s {}", plain(amount))
            }
            Some((Some((verb @ ("lose" | "gain"), what)), _, amount)) => {
                let what = if amount.trim_end_matches('†') == "1" {
                    what.trim_end_matches('s')
                } else {
                    what
                };
                format!("{verb} {} {what}", plain(amount))
            }
            Some((_, "wound", kind)) => match kind.trim_end_matches('†') {
                "killed" => "they are killed".to_owned(),
                "stretcher" => "they become stretcher cases".to_owned(),
                "light" => "they are lightly wounded".to_owned(),
                _ => format!("they are hit by a {kind}"),
            },
            None if effect == "men drop out" => "they drop out".to_owned(),
            _ => effect.clone(),
        };
        if whom.is_empty() {
            said
        } else {
            format!("{said} ({whom})")
        }
    };
    listed
        .split("; ")
        .map(effect)
        .collect::<Vec<_>>()
        .join("; ")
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
