//! Each parameter, with the control that edits it.

use super::DraftRules;
use super::removable::removal_of;
use super::schema::{WORDS, leaf, top};
use super::words::in_words;
use crate::protocol::{self, Choice, Control, NumberControl, NumberRange, Source, Value};
use engine::learning::JUDGEMENT;
use engine::params::{self, Form, Kind, Param, below};
use engine::words::label;
use std::collections::HashSet;

/// A slider of dates goes this far either way.
const DAYS_OF_REACH: f64 = 14.0;
const MOST_STOPS: usize = 200;

/// Those that the game has read, and then any other keys that are given, such as a mistake has left unread.
pub(crate) fn params(rules: &DraftRules) -> Vec<protocol::Param> {
    let params = &rules.built.params;
    let listed: HashSet<_> = params.iter().map(|param| param.key.as_str()).collect();
    let unlisted = rules.given().filter(|key| !listed.contains(key));
    let read = params.iter().map(|param| read(rules, param));
    let all = read.chain(unlisted.map(|key| unread(rules, key)));
    all.filter(|param| !is_for_no_box(param)).collect()
}

/// What a veteran has learned cannot be typed, and each number of a list of places has a box of its own.
fn is_for_no_box(param: &protocol::Param) -> bool {
    let is_text = |item: &params::Value| matches!(item, params::Value::Text(_));
    let is_a_place =
        matches!(&param.value.0, params::Value::List(items) if !items.iter().all(is_text));
    is_a_place || leaf(&param.key) == JUDGEMENT
}

fn unread(rules: &DraftRules, key: &str) -> protocol::Param {
    let value = rules.value(key).cloned();
    protocol::Param {
        key: key.to_owned(),
        about: label(leaf(key)),
        heading: rules.heading(key),
        value: Value(value.unwrap_or_else(|| "".into())),
        printed: None,
        was: None,
        source: Source::Player,
        idle: false,
        own: rules.is_own(key),
        removal: removal_of(rules, key),
        odds: None,
        words: None,
        control: written(rules, key, leaf(key) == "when"),
    }
}

fn read(rules: &DraftRules, param: &Param) -> protocol::Param {
    let key = &param.key;
    let control = match &param.kind {
        &Kind::Number {
            form,
            least,
            most,
            step,
        } => {
            let legal = NumberRange {
                first: least,
                last: most,
                least,
                most,
                step,
            };
            Control::Number(number(param, form, legal))
        }
        Kind::Switch => Control::Switch,
        Kind::Choice(_) if rules.forms.names_for(key).is_some() => written(rules, key, false),
        Kind::Choice(names) => list(rules, key, labelled(rules, names)),
        Kind::Condition => written(rules, key, true),
        Kind::Other => written(rules, key, false),
    };
    protocol::Param {
        key: key.clone(),
        about: rules.about(key),
        heading: rules.heading(key),
        value: Value(rules.value(key).unwrap_or(&param.value).clone()),
        printed: param.printed.clone().map(Value),
        was: param.printed.as_ref().map(|printed| param.show(printed)),
        source: source(param.source),
        idle: param.idle,
        own: rules.is_own(key),
        removal: removal_of(rules, key),
        words: in_words(rules, param),
        odds: rules.built.params.figures(param).map(|it| it.to_string()),
        control,
    }
}

fn source(source: params::Source) -> Source {
    match source {
        params::Source::Article => Source::Article,
        params::Source::BaseGame => Source::BaseGame,
        params::Source::Assumed => Source::Assumed,
        params::Source::Ruling => Source::Ruling,
        params::Source::Policy => Source::Player,
        params::Source::Edited => Source::Edited,
        params::Source::Author => Source::Author,
    }
}

/// A side or a character goes by its title.
fn labelled(rules: &DraftRules, names: &[String]) -> Vec<Choice> {
    let title = |name: &String| {
        let side = rules.sides().iter().position(|side| side == name);
        side.map_or_else(|| rules.title("characters", name), |it| rules.adjective(it))
    };
    names.iter().map(|it| Choice::new(it, title(it))).collect()
}

/// A value that is none of the `choices` is among them too, so that the list shows what is played.
fn list(rules: &DraftRules, key: &str, mut choices: Vec<Choice>) -> Control {
    let now = match rules.value(key) {
        Some(params::Value::List(items)) => {
            Vec::from_iter(items.iter().map(ToString::to_string)).join(", ")
        }
        value => value.map(ToString::to_string).unwrap_or_default(),
    };
    if choices.iter().all(|choice| choice.value != now) {
        choices.push(Choice::new(&now, label(&now)));
    }
    Control::List { choices }
}

fn written(rules: &DraftRules, key: &str, is_a_condition: bool) -> Control {
    let offers = rules.outline.as_ref().map(|it| &it.offers);
    if WORDS.contains(&leaf(key)) || leaf(key) == "choice" || top(key) == "print" {
        return Control::Prose;
    }
    if let Some(names) = offers.and_then(|offers| offers.names.get(key)) {
        return list(rules, key, labelled(rules, names));
    }
    if let Some(names) = rules.forms.names_for(key) {
        let choices = names.iter().map(|it| Choice::new(&it.written, &it.label));
        return list(rules, key, choices.collect());
    }
    if !is_a_condition && let Some(params::Value::Bool(_)) = rules.value(key) {
        return Control::Switch;
    }
    // Each plan of a mix may name what the side's one plan could.
    let side = top(key);
    let in_a_mix = below(key, &format!("{side}.mix")).and_then(|rest| rest.split_once('.'));
    let key = in_a_mix.map_or(key.to_owned(), |(_, rest)| format!("{side}.{rest}"));
    let facts = offers.and_then(|offers| offers.facts.get(&key)).copied();
    match is_a_condition {
        true => Control::Condition { facts },
        false => Control::Formula { facts },
    }
}

fn number(param: &Param, form: Form, legal: NumberRange) -> NumberControl {
    let range = slider(param, form, legal);
    let stops: Option<Vec<_>> = match (param.pips(), form) {
        (Some(pips), _) => {
            let scale = param.scale(&pips).into_iter();
            Some(scale.map(|(_, value)| Value(value)).collect())
        }
        (None, Form::Date | Form::Dice(_)) => {
            let places = (range.first as i64..=range.last as i64).take(MOST_STOPS);
            Some(places.map(|it| Value(param.value_at(it as f64))).collect())
        }
        (None, _) => None,
    };
    NumberControl {
        is_percent: form == Form::Percent || param.is_signed(),
        is_chance: param.is_chance,
        may_be_factor: form == Form::Percent && param.could_be_a_factor(1.0),
        range: stops.is_none().then_some(range),
        stops,
    }
}

/// A slider goes well past what is plausible, but not so far that it is too coarse to use.
fn slider(param: &Param, form: Form, legal: NumberRange) -> NumberRange {
    let NumberRange {
        least, most, step, ..
    } = legal;
    if form == Form::Percent && most == 100.0 {
        return legal;
    }
    let now = param.number().unwrap_or(least);
    let printed = param.printed.as_ref().and_then(|it| param.position(it));
    let middle = printed.unwrap_or(now);
    let reach = if form == Form::Date {
        DAYS_OF_REACH
    } else {
        let plausible = param.plausible().map_or(0.0, |(low, high)| high - low);
        let reach = middle.abs().max(plausible).max(4.0 * step);
        (reach / step).ceil() * step
    };
    let may_be_negative = middle < 0.0 || param.key.contains(".add.");
    let floor = if may_be_negative {
        least
    } else {
        least.max(0.0)
    };
    NumberRange {
        first: (middle - reach).max(floor).min(now),
        last: (middle + reach).min(most).max(now),
        ..legal
    }
}
