//! What every answer says in the same way.

use engine::estimate::{Estimate, Unit, grouped};
use engine::figure::{Axis, Mark};
use engine::game::Metric;
use engine::master::THINKERS;
use engine::nouns::Nouns;
use engine::params::{Param, Source, Value};
use engine::words::listed;
use lab::Finding;
use lab::findings::Subject;

/// The name under which what a search has found appears in data.
pub(crate) const FITTED: &str = "best";

/// A sentence names no more things than this, and leaves the rest to a table.
pub(super) const MOST_NAMED: usize = 4;

/// "1,000,000 breakouts".
pub(super) fn games(count: u64, subject: &Subject) -> String {
    counted(count, &subject.one, &subject.many)
}

pub(super) fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}

/// The same to open a sentence: "one rule", "three rules".
pub(super) fn spelt(count: usize, one: &str, many: &str) -> String {
    let noun = if count == 1 { one } else { many };
    format!("{} {noun}", engine::words::spelt(count as u64))
}

pub(super) fn all(items: impl IntoIterator<Item = String>) -> String {
    listed(&items.into_iter().collect::<Vec<_>>())
}

/// "a, b, c, d and 5 more".
pub(super) fn some(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<_> = items.into_iter().collect();
    if items.len() > MOST_NAMED + 1 {
        let more = items.split_off(MOST_NAMED).len();
        items.push(format!("{more} more"));
    }
    listed(&items)
}

/// " with selfless", if there are so many `names` that it must be told from another.
pub(super) fn with(subject: &Subject, name: &str, names: usize) -> String {
    if names > 1 {
        format!(" with {}", playing(subject, name))
    } else {
        String::new()
    }
}

/// A pair such as "flank v rush" in words. A policy keeps its `name`, unless a search found it.
pub(super) fn playing(subject: &Subject, name: &str) -> String {
    let is_found = name == FITTED && subject.thinks.get(name) != Some(&false);
    match (&subject.sides[..], name.split_once(" v ")) {
        ([_, _], Some((first, second))) => pairing(subject, [first, second]),
        ([_, _], None) if is_found => "the fitted veteran".to_owned(),
        _ if is_found => "the strongest policy found".to_owned(),
        _ => name.to_owned(),
    }
}

/// "flank plan", but "veteran": one who thinks for himself follows no plan.
fn leader(subject: &Subject, name: &str) -> String {
    match thinks(subject, name) {
        false => format!("{name} plan"),
        true if name == FITTED => "fitted veteran".to_owned(),
        true if THINKERS.iter().any(|kind| name.ends_with(kind)) => name.to_owned(),
        true => format!("{name} veteran"),
    }
}

/// A name that the request did not give is one of ours.
fn thinks(subject: &Subject, name: &str) -> bool {
    let is_ours = || name == FITTED || THINKERS.contains(&name);
    subject.thinks.get(name).copied().unwrap_or_else(is_ours)
}

/// "the British flank plan", "the Tibetan veteran".
pub(super) fn leader_of(subject: &Subject, side: usize, name: &str) -> String {
    let whose = engine::words::label(&subject.sides[side].0);
    format!("the {whose} {}", leader(subject, name))
}

/// "the historical plan on both sides", "the British flank plan against the Tibetan rush plan".
pub(super) fn pairing(subject: &Subject, plans: [&str; 2]) -> String {
    if plans[0] == plans[1] {
        let article = if thinks(subject, plans[0]) {
            "a"
        } else {
            "the"
        };
        return format!("{article} {} on both sides", leader(subject, plans[0]));
    }
    let [first, second] = [0, 1].map(|side| leader_of(subject, side, plans[side]));
    format!("{first} against {second}")
}

/// Whoever is set to play: "the historical policy".
pub(super) fn players(subject: &Subject) -> String {
    let alone = |(_, name): &(String, String)| match name.as_str() {
        "master" => "a master".to_owned(),
        policy => format!("the {policy} policy"),
    };
    match &subject.sides[..] {
        [(_, first), (_, second)] => pairing(subject, [first, second]),
        sides => all(sides.iter().map(alone)),
    }
}

/// What a search for better play gives. It is never called best play, since a player who looks ahead may beat it.
pub(super) fn strongest(subject: &Subject) -> &'static str {
    if subject.sides.len() > 1 {
        "veterans fitted to the battle"
    } else {
        "the strongest written policy found"
    }
}

/// How the figures of a search were come by.
pub(super) fn confirmed(finding: &Finding, played: u64, fresh_seed: u64) -> String {
    format!(
        "Each figure is from {} on dice that the search never saw (seed {fresh_seed}, drawn from seed {}), with its 95% interval.",
        games(played, &finding.subject),
        finding.seed
    )
}

/// A metric as a sentence calls it: "survival", "the number of men drowned".
pub(super) fn named(metric: &Metric) -> String {
    let usual = || Nouns::default().of_result(&metric.label);
    metric.noun.clone().unwrap_or_else(usual)
}

/// A metric in the label of a quoted number, which stays the same from one release to the next.
pub(super) fn titled(metric: &Metric) -> String {
    format!("“{}”", metric.label)
}

/// Two results for a sentence, with more digits if rounding would make different ones look alike.
pub(super) fn both(pair: [Estimate; 2], unit: Unit) -> [String; 2] {
    let [one, other] = pair.map(|it| it.spoken(unit));
    if one == other && pair[0].mean != pair[1].mean {
        pair.map(|it| it.show_mean(unit))
    } else {
        [one, other]
    }
}

/// `words` for a share, whose changes are counted in points, and otherwise nothing.
pub(super) fn if_share(unit: Unit, words: &str) -> &str {
    if unit == Unit::Share { words } else { "" }
}

pub(super) fn higher(way: f64) -> &'static str {
    if way > 0.0 { "higher" } else { "lower" }
}

pub(super) fn highest(way: f64) -> &'static str {
    if way > 0.0 { "highest" } else { "lowest" }
}

fn dagger(param: &Param) -> &'static str {
    if param.source == Source::Assumed {
        "†"
    } else {
        ""
    }
}

/// A parameter's label, for a table or an axis, with its dagger.
pub(super) fn described(param: &Param) -> String {
    format!("{}{}", param.description, dagger(param))
}

/// The same for a sentence: "the range of the jingal†".
pub(super) fn called(subject: &Subject, param: &Param) -> String {
    subject.nouns.of_param(param) + dagger(param)
}

/// "at 3", or for a rule "when it is off".
pub(super) fn at(param: &Param, value: &Value) -> String {
    match value {
        Value::Bool(_) => format!("when it is {}", spoken(param, value)),
        _ => format!("at {}", spoken(param, value)),
    }
}

/// A setting for a table, where a switch is a yes or a no.
pub(super) fn printed(param: &Param, value: &Value) -> String {
    match value {
        Value::Bool(on) => if *on { "yes" } else { "no" }.to_owned(),
        _ => param.show(value),
    }
}

/// The same for a sentence or a chart.
pub(super) fn spoken(param: &Param, value: &Value) -> String {
    match value {
        Value::Bool(on) => if *on { "on" } else { "off" }.to_owned(),
        _ => printed(param, value),
    }
}

pub(super) fn axis(metric: &Metric) -> Axis {
    Axis::new(&metric.label, metric.unit.into())
}

pub(super) fn mark(at: f64, label: impl Into<String>) -> Mark {
    Mark {
        at,
        label: label.into(),
    }
}

/// The level that a metric is held against, if any: an even game between two sides, or else history.
pub(super) fn reference(subject: &Subject, metric: usize) -> Vec<Mark> {
    let even = (subject.is_contest() && metric == subject.score).then(|| mark(0.5, "Even game"));
    even.or(subject
        .history
        .clone()
        .filter(|_| metric == subject.outcome))
        .into_iter()
        .collect()
}
