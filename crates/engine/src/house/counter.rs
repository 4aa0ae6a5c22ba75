//! Whole numbers that the author's rules remember.

use super::{RuleReader, names};
use crate::Result;
use crate::expr::{Fact, Phrase, Secret, Term};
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
    /// The table that it comes from.
    pub(super) key: String,
    pub title: String,
    pub(super) text: String,
    pub(super) counts: Counts,
    /// Whether only rules may name it, and no player.
    pub is_secret: bool,
    /// Whether it is in the printed rules and the results.
    pub(super) is_printed: bool,
    pub(super) start: i32,
    /// The author's `min` and `max`.
    pub(super) least: i32,
    pub(super) most: i32,
    /// The most that it can come to, which with no `max` is as far as the events can take it.
    pub(super) reach: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Counts {
    /// Whatever the author's events make it.
    Own,
    /// The secret with this number, as it was last revealed.
    Known(usize),
    /// Whether it ever has been.
    Revealed(usize),
    /// Of a deck, or of one of its cards.
    CardsLeft,
}

impl Counter {
    pub(super) fn read_own(reader: &Reader) -> Result<Vec<Self>> {
        let mut counters = Vec::new();
        for name in names(reader, "counters", MOST_COUNTERS)? {
            check_name(reader, &name)?;
            counters.push(Self::read(reader, name)?);
        }
        Ok(counters)
    }

    fn read(reader: &Reader, name: String) -> Result<Self> {
        let key = format!("counters.{name}");
        let is_one_number = reader.has(&key);
        let is_also_a_table = is_one_number && !reader.names(&key).is_empty();
        if is_also_a_table {
            return Err(reader
                .at(&key)
                .problem(format!(
                    "`{key}` is given both as one number and as a table"
                ))
                .help(format!(
                    "give it one way throughout; in a table its first value is `{key}.start`"
                )));
        }
        let known = ["start", "min", "max", "secret", "printed"];
        let rule = RuleReader::read(reader, key, "a counter", &known)?;
        let end = |part, about, usual, least| {
            rule.given(part, about)
                .map_or(Ok(usual), |it| it.whole(least..=LIMIT))
        };
        let least = end("min", "lowest", 0, -LIMIT)?;
        let most = end("max", "highest", LIMIT, least)?;
        let start = match is_one_number {
            true => rule.whole().about(format!("{}: at the start", rule.title)),
            false => rule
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
            counts: Counts::Own,
            is_secret: rule.flag("secret", "kept from the players", false)?,
            is_printed: rule.is_printed()?,
            key: rule.key,
            title: rule.title,
            text: rule.text,
            start: start as i32,
            least: least as i32,
            most: most as i32,
            reach: most as i32,
        })
    }

    pub(super) fn is_own(&self) -> bool {
        self.counts == Counts::Own
    }

    /// Whether it has no `max` of its own.
    pub(super) fn is_open(&self) -> bool {
        i64::from(self.most) == LIMIT
    }

    /// A game puts these after all its own facts, in order.
    pub fn fact(&self) -> Fact {
        let count = |about| Fact::whole("", self.least, self.reach, about);
        let fact = match self.counts {
            Counts::Own => count("a counter"),
            Counts::Known(_) => count("that secret as it was last revealed, or as it starts"),
            Counts::Revealed(_) => Fact::truth("", "whether that secret has been revealed"),
            Counts::CardsLeft => count("how many such cards are still in the deck"),
        };
        let secret = match self.counts {
            Counts::CardsLeft => Secret::FaceDownCard,
            _ => Secret::Counter,
        };
        fact.named(&self.name)
            .into_counter(self.is_open(), self.is_secret.then_some(secret))
    }

    /// As the printed rules speak of it, where the table of counters has given its title.
    pub fn term(&self) -> Term {
        let title = &self.title;
        let phrase = match self.counts {
            Counts::Own => Phrase::number(title).each(format!("each point of {title}")),
            Counts::Known(_) => Phrase::number(format!("{title}, as it was last revealed,")),
            Counts::Revealed(_) => Phrase::truth(
                format!("{title} has been revealed"),
                format!("{title} has not been revealed"),
            ),
            Counts::CardsLeft => Phrase::number(self.phrase(true)),
        };
        Term::new(&self.fact(), phrase)
    }

    /// A number as a noun, or a statement that a truth `holds` or does not.
    pub(super) fn phrase(&self, holds: bool) -> String {
        let title = &self.title;
        match self.counts {
            Counts::Own => format!("the count of “{title}”"),
            Counts::Known(_) => format!("the revealed count of “{title}”"),
            Counts::Revealed(_) if holds => format!("“{title}” has been revealed"),
            Counts::Revealed(_) => format!("“{title}” has not been revealed"),
            Counts::CardsLeft => format!("the number of “{title}” cards left"),
        }
    }

    /// What a player might ask of it, for a search to start from: whether it is at least 1, half its start,
    /// its start, or a little more.
    pub fn tests(&self) -> Vec<String> {
        if self.is_secret {
            return Vec::new();
        }
        if let Counts::Revealed(_) = self.counts {
            return vec![self.name.clone()];
        }
        let mut marks = vec![1, (self.start + 1) / 2, self.start, self.start + 2];
        marks.retain(|&mark| self.least < mark && mark <= self.most);
        marks.dedup();
        marks
            .iter()
            .map(|mark| format!("{} >= {mark}", self.name))
            .collect()
    }

    /// Its value when the game ends.
    pub(super) fn metric(&self) -> Metric {
        let range = self.least.into()..=self.reach.into();
        Metric {
            range,
            ..Metric::count(&self.name, &format!("{} at the end", self.title), 0)
        }
    }

    /// Makes each one's name its own among the columns of `layout`, or refuses it.
    pub fn check_columns(counters: &[Self], reader: &Reader, layout: &mut Layout) -> Result<()> {
        let mut printed = counters.iter().filter(|counter| counter.is_printed);
        let refused = printed.find(|it| !layout.give_way_to(&it.metric()));
        refused.map_or(Ok(()), |counter| Err(name_is_taken(reader, &counter.name)))
    }
}

/// Refuses a `name` under `table` that a condition could not use. `noun` is such as "counter".
pub fn check_word(reader: &Reader, table: &str, noun: &str, name: &str) -> Result<()> {
    let is_allowed = |c: char| c.is_lowercase() || c.is_ascii_digit() || c == '_';
    if name.starts_with(char::is_lowercase) && name.chars().all(is_allowed) {
        return Ok(());
    }
    let cause = format!("the {noun} `{name}` needs a name that a condition can use");
    let help = "begin with a small letter, and use small letters, digits and _ only";
    Err(reader
        .at(format!("{table}.{name}"))
        .problem(cause)
        .help(help))
}

/// A condition must be able to use the name, and it must mean nothing else there.
fn check_name(reader: &Reader, name: &str) -> Result<()> {
    check_word(reader, "counters", "counter", name)?;
    let is_dice = Throw::read.parse(name).is_ok();
    if name.starts_with(BUILT_IN_PREFIX) || RESERVED.contains(&name) || is_dice {
        return Err(name_is_taken(reader, name));
    }
    Ok(())
}

fn name_is_taken(reader: &Reader, name: &str) -> crate::Problem {
    let problem = reader.at(format!("counters.{name}")).problem(format!(
        "the name `{name}` already has a meaning in this game"
    ));
    problem.help(format!("give the counter another, such as `my_{name}`"))
}
