//! A plan's parts, as orders that a magazine could print.

use super::Group;
use crate::geometry::Point;
use crate::rules::forces::Profile;
use crate::rules::{Setup, Side};
use engine::expr::Clause;
use engine::moves::Advice;
use engine::params::{Params, Value};
use engine::words::{capital, listed};

/// Each condition, what is done, and what that is called.
const DEEDS: [[&str; 3]; 8] = [
    ["charge", "charge", "charging"],
    ["fall_back", "fall back", "falling back"],
    ["halt", "halt", "halting"],
    ["advance", "advance", "advancing"],
    ["open_order", "use open order", "open order"],
    ["lie_down", "lie down", "lying down"],
    ["leave_wounded", "leave the wounded", "leaving the wounded"],
    ["hold_fire", "hold fire", "holding fire"],
];

const NUMBERS: [[&str; 2]; 13] = [
    ["turn", "the turn"],
    ["turns_left", "the number of turns left"],
    ["range", "the range in inches"],
    ["swords_range", "the range in inches to enemy swords"],
    ["weapon_range", "the weapon's range"],
    ["figures", "the number of figures"],
    ["strength", "the unit's strength in per cent"],
    ["wounded", "the number of wounded"],
    ["odds", "the ratio of friends to enemies"],
    ["enemy_strength", "the enemy's strength in per cent"],
    [
        "enemy_to_line",
        "the enemy's distance in inches from the line",
    ],
    ["losses", "the percentage of the army lost"],
    ["enemy_losses", "the percentage of the enemy's army lost"],
];

const TRUTHS: [[&str; 3]; 14] = [
    ["can_fire", "there is a shot", "there is no shot"],
    ["arrived", "at the post", "not yet at the post"],
    ["moving", "moving", "not moving"],
    ["charging", "charging", "not charging"],
    ["in_cover", "in cover", "not in cover"],
    ["in_rough", "in rough ground", "not in rough ground"],
    ["under_fire", "under fire", "not under fire"],
    ["in_open_order", "already in open order", "in close order"],
    ["led", "led", "leaderless"],
    [
        "enemy_in_cover",
        "the enemy is in cover",
        "the enemy is not in cover",
    ],
    [
        "enemy_flank",
        "the enemy's flank is open",
        "the enemy faces you",
    ],
    [
        "enemy_gun",
        "the nearest enemy is a gun",
        "the nearest enemy is not a gun",
    ],
    [
        "enemy_charged",
        "a friend has charged that enemy",
        "no friend has charged that enemy",
    ],
    [
        "crossed",
        "the British have passed the line",
        "the British have not passed the line",
    ],
];

fn phrase(fact: &str, holds: bool) -> Option<String> {
    let truth = TRUTHS
        .iter()
        .find(|row| row[0] == fact)
        .map(|row| row[2 - usize::from(holds)]);
    truth
        .or(NUMBERS.iter().find(|row| row[0] == fact).map(|row| row[1]))
        .map(str::to_owned)
}

impl Group<'_> {
    /// "All", "the swords", "Sikhs 2".
    fn name(&self) -> String {
        match (&*self.tables[0], &self.units[..]) {
            ("all", _) => "all units".to_owned(),
            (_, [unit]) if self.is_one_unit() || unit.is_gun() => unit.name.clone(),
            (table, _) => table.replace('_', " "),
        }
    }

    /// Where its units are, to the nearest inch.
    fn place(&self, of: impl Fn(&Profile) -> Option<Point>, with_depth: bool) -> Option<String> {
        let places: Vec<_> = self
            .units
            .iter()
            .map(|unit| of(unit))
            .collect::<Option<_>>()?;
        let span = |along: fn(&Point) -> f32| {
            let inches = || places.iter().map(|place| along(place).round() as i32);
            let (least, most) = (inches().min().unwrap_or(0), inches().max().unwrap_or(0));
            if least == most {
                format!("{least}\"")
            } else {
                format!("{least}–{most}\"")
            }
        };
        let depth = if with_depth {
            format!(" and {} from the north", span(|at| at.y))
        } else {
            String::new()
        };
        Some(format!("{} from the west edge{depth}", span(|at| at.x)))
    }
}

pub(crate) fn advice(setup: &Setup, key: &str, params: &Params) -> Option<Advice> {
    let parts: Vec<&str> = key.split('.').collect();
    let side = Side::BOTH.into_iter().find(|side| side.key() == parts[0])?;
    let group = |table: &str| Group::new(setup, side, &[table], params);
    let (title, words) = match parts[1..] {
        ["when", _] => {
            let events = &setup.house.events;
            return events.advice(key, params, &|fact, holds| {
                events
                    .phrase(fact)
                    .or(phrase(fact, holds).filter(|_| fact != "range"))
            });
        }
        ["knobs", "sangar_jingals"] => {
            let words = match params
                .get(key)
                .and_then(|knob| knob.number())
                .unwrap_or(0.0) as u32
            {
                0 => "Keep the jingals with the infantry, and man the sangars with riflemen"
                    .to_owned(),
                1 => "Put one jingal in a sangar".to_owned(),
                jingals => format!("Put {jingals} jingals in the sangars"),
            };
            ("the sangars".to_owned(), words)
        }
        ["attach", guests] => {
            let hosts = match params.get(key).map(|param| &param.value) {
                Some(Value::List(hosts)) => hosts
                    .iter()
                    .map(|host| group(&host.to_string()).name())
                    .collect(),
                Some(host) => vec![host.to_string()],
                None => vec!["the first units of the army".to_owned()],
            };
            (
                format!("the {guests}"),
                format!("Put the {guests} with {}", listed(&hosts)),
            )
        }
        ["orders", table, order, ..] => {
            let group = Some(group(table)).filter(|group| !group.units.is_empty())?;
            let (title, words) = told(&group, order)?;
            (title, format!("{}: {words}", capital(&group.name())))
        }
        _ => return None,
    };
    Some(Advice {
        topic: parts[..parts.len().min(4)].join("."),
        title,
        words,
    })
}

/// The title and the words of the `order` that `group` now obeys.
fn told(group: &Group, order: &str) -> Option<(String, String)> {
    let (title, words) = match order {
        "start" if group.side == Side::British => (
            "the approach",
            format!(
                "march on {}",
                group.place(|unit| Some(unit.start.at), false)?
            ),
        ),
        "start" => (
            "the set-up",
            format!("set up {}", group.place(|unit| Some(unit.start.at), true)?),
        ),
        "via" => match group.place(|unit| unit.orders.via, true) {
            Some(place) => ("the way round", format!("go by way of a point {place}")),
            None => ("the straight way", "go straight to the post".to_owned()),
        },
        "post" => (
            "the post",
            format!(
                "take post {}",
                group.place(|unit| Some(unit.orders.post), true)?
            ),
        ),
        "keep" => {
            let inches = group
                .heard("keep")
                .and_then(|text| text.parse().ok())
                .unwrap_or(group.units[0].orders.keep);
            (
                if inches > 15.0 {
                    "long range"
                } else {
                    "close range"
                },
                format!("advance no nearer than {inches}\""),
            )
        }
        "target" => match group.heard("target").as_deref() {
            Some("easiest") => (
                "easy targets",
                "fire at whoever is easiest to hit".to_owned(),
            ),
            Some("deadliest") => (
                "deadly targets",
                "fire at the most dangerous enemy".to_owned(),
            ),
            _ => ("near targets", "fire at the nearest enemy".to_owned()),
        },
        _ => {
            let [_, deed, title] = DEEDS.iter().find(|row| row[0] == order)?;
            let when = Clause::parse(&group.heard(order).unwrap_or("never".to_owned()));
            return Some(match when.tests().is_empty() {
                true if when == Clause::fixed(false) => {
                    (format!("no {title}"), format!("never {deed}"))
                }
                true => (title.to_string(), format!("always {deed}")),
                false => (
                    title.to_string(),
                    format!(
                        "{deed} when {}",
                        when.words(&|fact, holds| {
                            let is_a_fact = !group.params.is_authors_name(fact, "");
                            phrase(fact, holds).filter(|_| is_a_fact)
                        })
                    ),
                ),
            });
        }
    };
    Some((title.to_owned(), words))
}
