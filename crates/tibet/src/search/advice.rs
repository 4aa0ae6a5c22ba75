//! A plan's parts, as orders that a magazine could print.

use super::group::Group;
use crate::geometry::Point;
use crate::plan::orders::{Measure, OrderKey, When, Words};
use crate::plan::{PlannedUnit, Setup, phrase};
use crate::rules::Side;
use crate::rules::address::Address;
use engine::expr::Clause;
use engine::moves::Advice;
use engine::params::{Params, Value};
use engine::words::{capital, listed};

impl Group<'_> {
    /// "all units", "swords", "Sikhs 2".
    fn name(&self) -> String {
        match self.units[..] {
            _ if self.is_whole_army() => "all units".to_owned(),
            [unit] if self.is_one_unit() || unit.profile.is_gun() => unit.name.clone(),
            _ => self.addresses[0]
                .written(&self.setup.kinds)
                .replace('_', " "),
        }
    }

    /// The `place` of each of its units, if all have one.
    fn places(&self, place: impl Fn(&PlannedUnit) -> Option<Point>) -> Option<Vec<Point>> {
        self.units.iter().map(|unit| place(unit)).collect()
    }
}

/// From the least to the most, to the nearest inch.
fn span(places: &[Point], axis: fn(&Point) -> f32) -> String {
    let inches = || places.iter().map(|place| axis(place).round() as i32);
    let least = inches().min().unwrap_or(0);
    let most = inches().max().unwrap_or(0);
    if least == most {
        format!("{least}\"")
    } else {
        format!("{least}–{most}\"")
    }
}

fn from_the_west(places: &[Point]) -> String {
    format!("{} from the west edge", span(places, |at| at.x))
}

fn from_both_edges(places: &[Point]) -> String {
    let depth = span(places, |at| at.y);
    format!("{} and {depth} from the north", from_the_west(places))
}

/// A piece of advice, before it is given its topic.
struct Wording {
    title: String,
    words: String,
}

fn wording(title: impl Into<String>, words: impl Into<String>) -> Wording {
    Wording {
        title: title.into(),
        words: words.into(),
    }
}

pub(crate) fn advice(setup: &Setup, key: &str, params: &Params) -> Option<Advice> {
    let parts: Vec<&str> = key.split('.').collect();
    let side = Side::BOTH
        .into_iter()
        .find(|side| setup.sides[*side].key == parts[0])?;
    let group = |table: &str| {
        let address = Address::parse(table, &setup.kinds)?;
        Some(Group::new(setup, side, &[address], params))
    };
    let Wording { title, words } = match parts[1..] {
        ["when", _] => {
            // An event's `range` is between the armies, and not a unit's own.
            let of_the_game = |fact: &str, holds| phrase(fact, holds).filter(|_| fact != "range");
            let events = &setup.house.events;
            let phrase =
                |fact: &str, holds| events.phrase(fact, holds).or(of_the_game(fact, holds));
            return events.advice(key, params, &phrase);
        }
        ["knobs", "sangar_jingals"] => {
            let jingals = params.get(key).and_then(|knob| knob.number());
            sangars(jingals.unwrap_or(0.0) as u32)
        }
        ["attach", guests] => {
            let name = |host: &Value| {
                let typed = host.to_string();
                group(&typed).map_or(typed, |group| group.name())
            };
            let hosts = match params.get(key).map(|param| &param.value) {
                Some(Value::List(hosts)) => hosts.iter().map(name).collect(),
                Some(host) => vec![host.to_string()],
                None => vec!["the first units of the army".to_owned()],
            };
            let words = format!("Put the {guests} with {}", listed(&hosts));
            wording(format!("the {guests}"), words)
        }
        ["orders", table, order, ..] => {
            let group = group(table).filter(|group| !group.units.is_empty())?;
            let Wording { title, words } = obeyed(&group, OrderKey::called(order)?)?;
            wording(title, format!("{}: {words}", capital(&group.name())))
        }
        _ => return None,
    };
    Some(Advice {
        topic: parts[..parts.len().min(4)].join("."),
        title,
        words,
    })
}

fn sangars(jingals: u32) -> Wording {
    let words = match jingals {
        0 => "Keep the jingals with the infantry, and man the sangars with riflemen".to_owned(),
        1 => "Put one jingal in a sangar".to_owned(),
        _ => format!("Put {jingals} jingals in the sangars"),
    };
    wording("the sangars", words)
}

/// The `order` that `group` now obeys.
fn obeyed(group: &Group, order: OrderKey) -> Option<Wording> {
    Some(match order {
        OrderKey::Measure(Measure::StartX | Measure::StartY) => {
            let starts = group.places(|unit| Some(unit.start.at))?;
            match group.units[0].entry {
                Some(edge) => {
                    let along = match edge.runs_east() {
                        true => from_the_west(&starts),
                        false => format!("{} from the north edge", span(&starts, |at| at.y)),
                    };
                    let by = match group.setup.briefs[group.side].edges.len() {
                        1 => String::new(),
                        _ => format!("by the {} edge, ", edge.key()),
                    };
                    wording("the approach", format!("march on {by}{along}"))
                }
                None => wording("the set-up", format!("set up {}", from_both_edges(&starts))),
            }
        }
        OrderKey::Measure(Measure::ViaX | Measure::ViaY) => {
            match group.places(|unit| unit.orders.via) {
                Some(ways) => {
                    let words = format!("go by way of a point {}", from_both_edges(&ways));
                    wording("the way round", words)
                }
                None => wording("the straight way", "go straight to the post"),
            }
        }
        OrderKey::Measure(Measure::PostX | Measure::PostY) => {
            let posts = group.places(|unit| Some(unit.orders.post))?;
            wording("the post", format!("take post {}", from_both_edges(&posts)))
        }
        OrderKey::Measure(Measure::Keep) => {
            let written = group.heard(order).and_then(|text| text.parse().ok());
            let inches = written.unwrap_or(group.units[0].orders.keep);
            let title = if inches > 15.0 {
                "long range"
            } else {
                "close range"
            };
            wording(title, format!("advance no nearer than {inches}\""))
        }
        OrderKey::Named(_) => return None,
        OrderKey::Target => match group.heard(order).as_deref() {
            Some("easiest") => wording("easy targets", "fire at whoever is easiest to hit"),
            Some("deadliest") => wording("deadly targets", "fire at the most dangerous enemy"),
            _ => wording("near targets", "fire at the nearest enemy"),
        },
        OrderKey::When(when) => condition(
            when,
            group.heard(order).as_deref().unwrap_or("never"),
            group.params,
        ),
    })
}

fn condition(when: When, written: &str, params: &Params) -> Wording {
    let phrase =
        |fact: &str, holds| phrase(fact, holds).filter(|_| !params.is_authors_name(fact, ""));
    let Words { deed, title, .. } = when.words();
    let clause = Clause::parse(written);
    if !clause.tests().is_empty() {
        wording(title, format!("{deed} when {}", clause.words(&phrase)))
    } else if clause == Clause::fixed(false) {
        wording(format!("no {title}"), format!("never {deed}"))
    } else {
        wording(title, format!("always {deed}"))
    }
}
