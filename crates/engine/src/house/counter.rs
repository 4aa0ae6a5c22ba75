//! Whole numbers that the author's rules remember.

use super::{RuleReader, names};
use crate::Result;
use crate::expr::Fact;
use crate::game::{Layout, Metric};
use crate::names::BUILT_IN_PREFIX;
use crate::params::Reader;
use crate::throw::Throw;
use winnow::Parser;

pub const MOST_COUNTERS: usize = 32;
/// Where a counter stops unless it is given a range, and how far a range may go either way.
pub(super) const LIMIT: i64 = 1_000_000;

/// Words that mean something in any expression, and the column that numbers the games.
const RESERVED: [&str; 8] = [
    "and", "or", "not", "always", "never", "true", "false", "game",
];

#[derive(Clone, Debug)]
pub struct Counter {
    pub name: String,
    pub title: String,
    pub(super) text: String,
    pub(super) start: i32,
    pub(super) range: (i32, i32),
    /// The most that it can come to, which with no `max` is as far as the events can take it.
    pub(super) reach: i32,
}

impl Counter {
    pub fn read_all(reader: &Reader) -> Result<Vec<Self>> {
        let read = |name: String| {
            let is_word = name.starts_with(char::is_lowercase)
                && name
                    .chars()
                    .all(|c| c.is_lowercase() || c.is_ascii_digit() || c == '_');
            if !is_word {
                let problem = reader.at(format!("counters.{name}"));
                return Err(problem
                    .problem(format!(
                        "the counter `{name}` needs a name that a condition can use"
                    ))
                    .help("begin with a small letter, and use small letters, digits and _ only"));
            } else if name.starts_with(BUILT_IN_PREFIX)
                || RESERVED.contains(&&*name)
                || Throw::read.parse(name.as_str()).is_ok()
            {
                return Err(taken(reader, &name));
            }
            Self::read(reader, name)
        };
        names(reader, "counters", MOST_COUNTERS)?
            .into_iter()
            .map(read)
            .collect()
    }

    fn read(reader: &Reader, name: String) -> Result<Self> {
        let key = format!("counters.{name}");
        if reader.has(&key) && !reader.names(&key).is_empty() {
            return Err(reader
                .at(&key)
                .problem(format!(
                    "`{key}` is given both as one number and as a table"
                ))
                .help(format!(
                    "give it one way throughout; in a table its first value is `{key}.start`"
                )));
        }
        let is_plain = reader.has(&key);
        let heading = RuleReader::read(reader, key, "a counter", &["start", "min", "max"])?;
        let end = |part, about, usual, least| {
            heading
                .given(part, about)
                .map_or(Ok(usual), |it| it.whole(least..=LIMIT))
        };
        let least = end("min", "lowest", 0, -LIMIT)?;
        let most = end("max", "highest", LIMIT, least)?;
        let start = match is_plain {
            true => heading
                .whole()
                .about(format!("{}: at the start", heading.title)),
            false => heading
                .at("start", "at the start")
                .or(0.clamp(least, most) as i32),
        };
        let start = start.whole(least..=most).map_err(|problem| {
            problem.help(format!(
                "a counter may have its own range: {name} = {{ start = 0, min = -5, max = 5000 }}"
            ))
        })?;
        Ok(Self {
            name,
            title: heading.title,
            text: heading.text,
            start: start as i32,
            range: (least as i32, most as i32),
            reach: most as i32,
        })
    }

    pub(super) fn is_open(&self) -> bool {
        i64::from(self.range.1) == LIMIT
    }

    /// A game puts these after all its own facts, in order.
    pub fn fact(&self) -> Fact {
        Fact::counter(&self.name, self.range.0, self.reach, self.is_open())
    }

    /// What a player might ask of it, for a search to start from.
    pub fn tests(&self) -> Vec<String> {
        let mut marks = vec![1, (self.start + 1) / 2, self.start, self.start + 2];
        marks.retain(|&mark| self.range.0 < mark && mark <= self.range.1);
        marks.dedup();
        marks
            .iter()
            .map(|mark| format!("{} >= {mark}", self.name))
            .collect()
    }

    /// Its value when the game ends.
    pub fn metric(&self) -> Metric {
        let range = self.range.0.into()..=self.reach.into();
        Metric {
            range,
            ..Metric::count(&self.name, &format!("{} at the end", self.title), 0)
        }
    }

    /// Makes each one's name its own among the columns of `layout`, or refuses it.
    pub fn check_columns(counters: &[Self], reader: &Reader, layout: &mut Layout) -> Result<()> {
        let refused = counters.iter().find(|it| !layout.give_way_to(&it.metric()));
        refused.map_or(Ok(()), |counter| Err(taken(reader, &counter.name)))
    }
}

fn taken(reader: &Reader, name: &str) -> crate::Problem {
    let problem = reader.at(format!("counters.{name}")).problem(format!(
        "the name `{name}` already has a meaning in this game"
    ));
    problem.help(format!("give the counter another, such as `my_{name}`"))
}
