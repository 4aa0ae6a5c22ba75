//! Reading and checking the author's own words: `[print]`, and each `rule`.

use super::Writer;
use super::template::rule_names;
use crate::names::is_in_a_word;
use crate::params::{Field, Kind, Param, Params, Reader, below};
use crate::wording::{Blank, blanks, is_a_score};
use crate::words::listed;
use crate::{Result, suggest};

/// Reads `[print]`, once all the rules have been read. `sides` may each have a briefing.
/// `writer` is called only if the author has reworded a rule of the game's `template`.
pub fn read_authors_words(
    reader: &Reader,
    sides: &[&str],
    template: &str,
    writer: impl FnOnce(&Params) -> Writer,
) -> Result<()> {
    let mut fields = read_print(reader, sides, template)?;
    let first_house_rule = fields.len();
    fields.extend(house_rules(reader).map(|key| reader.at(key)));
    if fields.is_empty() {
        return Ok(());
    }
    let params = reader.so_far();
    let is_reworded = !reader.keys("print.wording").is_empty();
    let built_in = is_reworded.then(|| writer(&params).numbers_of_rules(template));
    for (nth, field) in fields.iter().enumerate() {
        let (table, name) = field.key().rsplit_once('.').unwrap_or_default();
        let named = numbers_named(field, table, &params)?;
        let numbers = match (table, &built_in) {
            ("print.wording", Some(rules)) => match rules.get(name) {
                Some(keys) => keys.iter().filter_map(|key| params.get(key)).collect(),
                None => {
                    field.has_no_effect("this scenario does not print that rule");
                    continue;
                }
            },
            _ if nth >= first_house_rule => own_numbers(table, &params, reader),
            _ => continue,
        };
        warn_of_those_left_out(field, table, &numbers, &named);
    }
    Ok(())
}

fn read_print<'r>(reader: &'r Reader, sides: &[&str], template: &str) -> Result<Vec<Field<'r>>> {
    let given = reader.keys("print");
    if given.is_empty() {
        return Ok(Vec::new());
    }
    let mut known = vec![
        ("credits".to_owned(), "Credits".to_owned()),
        ("introduction".to_owned(), "Introduction".to_owned()),
    ];
    known.extend(sides.iter().map(|side| match sides.len() {
        1 => ("briefing".to_owned(), "Briefing".to_owned()),
        _ => (format!("briefing.{side}"), format!("Briefing: {side}")),
    }));
    let wording = |name| {
        (
            format!("wording.{name}"),
            format!("Wording of the rule: {name}"),
        )
    };
    known.extend(rule_names(template).map(wording));
    let mut fields = Vec::new();
    for part in given {
        let field = reader.at(format!("print.{part}"));
        let Some((_, about)) = known.iter().find(|(key, _)| key == part) else {
            let problem = field.problem(format!("[print] has no `{part}`"));
            let start = part.split('.').next().unwrap_or(part);
            let all = known.iter().map(|(key, _)| key);
            let alike: Vec<_> = all.clone().filter(|key| key.starts_with(start)).collect();
            return Err(problem.help(match alike.is_empty() {
                true => suggest(part, all),
                false => suggest(part, alike),
            }));
        };
        let field = field.about(about).authors();
        field.text()?;
        fields.push(field);
    }
    Ok(fields)
}

/// The key of each `rule` that has been read.
fn house_rules(reader: &Reader) -> impl Iterator<Item = String> {
    let of_table = |table: &'static str| {
        let is_a_rule = |key: &&str| key.split_once('.').is_some_and(|(_, part)| part == "rule");
        let keys = reader.keys(table).into_iter().filter(is_a_rule);
        keys.map(move |key| format!("{table}.{key}"))
    };
    let scoring = reader
        .has("scoring.rule")
        .then(|| "scoring.rule".to_owned());
    ["events", "modifiers", "arrivals"]
        .into_iter()
        .flat_map(of_table)
        .chain(scoring)
}

/// The parameters that stand in the sentence. Its own are under `table`.
fn numbers_named<'p>(field: &Field, table: &str, params: &'p Params) -> Result<Vec<&'p Param>> {
    let text = field.value()?.to_string();
    let key = field.key();
    let blanks = blanks(&text).map_err(|at| {
        let problem =
            field.problem_in(at..at + 1, format!("in `{key}`: this brace has no partner"));
        problem.help("put a number's name between two, as in {chance}; to print a brace, double it")
    })?;
    let find = |blank: &Blank| {
        blank.find(table, params).ok_or_else(|| {
            let cause = format!("in `{key}`: there is no number `{}`", blank.name);
            let names = params.iter().map(|param| short_name(&param.key, table));
            field
                .problem_in(blank.span.clone(), cause)
                .help(suggest(blank.name, names))
        })
    };
    blanks.iter().map(find).collect()
}

/// What a sentence of the rule under `table` may call `key`.
fn short_name<'k>(key: &'k str, table: &str) -> &'k str {
    let own = below(key, table).unwrap_or(key);
    below(own, "knobs").or(below(own, "points")).unwrap_or(own)
}

/// The numbers that the author gave the rule under `table`, but for those that its rows, cards and levels print.
fn own_numbers<'p>(table: &str, params: &'p Params, reader: &Reader) -> Vec<&'p Param> {
    let is_own = |param: &&Param| {
        let Some(part) = below(&param.key, table) else {
            return false;
        };
        let has_a_table = ["rows", "cards", "levels"]
            .iter()
            .any(|it| below(part, it).is_some());
        // Nobody would tune the 1 that stands for "you now have a guide".
        let is_a_flag = table.starts_with("events.")
            && part.starts_with("set.")
            && param.number().is_some_and(|it| it == 0.0 || it == 1.0);
        // A formula's numbers are its knobs.
        let is_a_formula =
            is_a_score(&param.key) || words_of(param).any(|it| is_a_knob(table, it, params));
        is_a_number(param) && reader.has(&param.key) && !has_a_table && !is_a_flag && !is_a_formula
    };
    params.iter().filter(is_own).collect()
}

pub(super) fn is_a_number(param: &Param) -> bool {
    let is_an_amount = param.kind == Kind::Other && param.role.is_some();
    let has_a_figure = param
        .value
        .to_string()
        .contains(|it: char| it.is_ascii_digit());
    !param.idle && (matches!(param.kind, Kind::Number { .. }) || (is_an_amount && has_a_figure))
}

fn words_of(param: &Param) -> impl Iterator<Item = &str> {
    let text = match &param.value {
        crate::params::Value::Text(text) => text.as_str(),
        _ => "",
    };
    text.split(|letter| !is_in_a_word(letter))
}

fn is_a_knob(table: &str, name: &str, params: &Params) -> bool {
    params
        .get(&format!("{table}.knobs.{}", name.to_lowercase()))
        .is_some()
}

fn warn_of_those_left_out(field: &Field, table: &str, numbers: &[&Param], named: &[&Param]) {
    let is_said = |number: &Param| {
        let name = short_name(&number.key, table);
        let is_within_it = |other: &Param| words_of(other).any(|it| it.eq_ignore_ascii_case(name));
        named
            .iter()
            .any(|it| it.key == number.key || is_within_it(it))
    };
    let left_out = numbers.iter().filter(|number| !is_said(number));
    let blank = |number: &&Param| {
        let name = short_name(&number.key, table);
        format!("{{{name}}} (now {})", number.show(&number.value))
    };
    let left_out: Vec<_> = left_out.map(blank).collect();
    if !left_out.is_empty() {
        field.warn(format!(
            "`{}` leaves out {}, so the printed rule may not be the one that is played; put {} in the sentence",
            field.key(),
            listed(&left_out),
            if left_out.len() == 1 { "that" } else { "those" },
        ));
    }
}
