//! The counters that nobody writes: what is known of each secret, and what is left of each deck.
//! Any rule may name them, so they are listed before the events are read.

use super::counter::{Counter, Counts};
use super::look::{changes_a_secret, look};
use super::memory::{MOST_CARDS, MOST_DECKS, MOST_SECRETS};
use crate::Result;
use crate::names::{as_a_word, built_in};
use crate::params::Reader;
use crate::words::label;

pub(super) const MOST_COPIES: i32 = 100;

impl Counter {
    /// The author's own, and then the derived ones.
    pub fn read_all(reader: &Reader) -> Result<Vec<Self>> {
        let mut counters = Self::read_own(reader)?;
        let mut derived = of_secrets(reader, &counters)?;
        derived.extend(of_decks(reader, &counters)?);
        for mut counter in derived {
            let is_namesake = |other: &&Self| other.name == counter.name;
            match counters.iter().find(is_namesake) {
                Some(own) if own.is_own() => counter.name = built_in(&counter.name),
                Some(other) => {
                    let cause = format!(
                        "`{}` and `{}` would both have the fact `{}`",
                        other.key, counter.key, counter.name
                    );
                    let problem = reader.at(&counter.key).problem(cause);
                    return Err(problem.help("give one of them another name"));
                }
                None => {}
            }
            counters.push(counter);
        }
        Ok(counters)
    }
}

fn of_secrets(reader: &Reader, own: &[Counter]) -> Result<Vec<Counter>> {
    let mut derived = Vec::new();
    let secrets = own.iter().enumerate().filter(|(_, it)| it.is_secret);
    for (so_far, (number, secret)) in secrets.enumerate() {
        if so_far == MOST_SECRETS {
            let cause = format!("a scenario may have at most {MOST_SECRETS} secrets");
            let problem = reader.at(format!("{}.secret", secret.key)).problem(cause);
            return Err(problem.help("let one secret hold several things, as different numbers"));
        }
        let open = Counter {
            is_secret: false,
            is_printed: false,
            ..secret.clone()
        };
        derived.push(Counter {
            name: format!("known_{}", secret.name),
            counts: Counts::Known(number),
            ..open.clone()
        });
        derived.push(Counter {
            name: format!("{}_revealed", secret.name),
            counts: Counts::Revealed(number),
            start: 0,
            least: 0,
            most: 1,
            reach: 1,
            ..open
        });
    }
    Ok(derived)
}

/// For each deck, the counter of all its cards and then that of each.
fn of_decks(reader: &Reader, own: &[Counter]) -> Result<Vec<Counter>> {
    let mut derived = Vec::new();
    let mut decks = 0;
    let mut different_cards = 0;
    for event in reader.names("events") {
        let key = format!("events.{event}.cards");
        let cards = of_cards(reader, &event, &key, own);
        if cards.is_empty() {
            continue;
        }
        decks += 1;
        if decks > MOST_DECKS {
            let cause = format!("a scenario may have at most {MOST_DECKS} decks");
            let problem = reader.at(&key).problem(cause);
            return Err(problem.help("join some, or use a `roll` and `rows` for one"));
        }
        if let Some(extra) = cards.get(MOST_CARDS - different_cards) {
            let cause = format!("a scenario may have at most {MOST_CARDS} different cards");
            let problem = reader.at(&extra.key).problem(cause);
            return Err(problem.help("write cards that are alike as one, with `copies`"));
        }
        different_cards += cards.len();
        let total = cards.iter().map(|card| card.start).sum();
        derived.push(left(key, &event, label(&event), total));
        derived.extend(cards);
    }
    Ok(derived)
}

/// A card is face down if it looks like another, and one of those changes a secret.
fn of_cards(reader: &Reader, event: &str, deck: &str, own: &[Counter]) -> Vec<Counter> {
    let mut cards = Vec::new();
    // One card past the limit is enough to refuse the deck.
    for name in reader.names(deck).into_iter().take(MOST_CARDS + 1) {
        let key = format!("{deck}.{name}");
        // The deck checks this number when its event is read.
        let field = reader.at(format!("{key}.copies"));
        let typed = field.value().ok().and_then(|value| value.number());
        let copies = typed.map_or(1, |it| (it as i32).clamp(0, MOST_COPIES));
        cards.push(left(key, &format!("{event}_{name}"), label(&name), copies));
    }
    let looks: Vec<_> = cards.iter().map(|it| look(reader, &it.key, own)).collect();
    let mut suspect_looks = Vec::new();
    for (card, look) in cards.iter().zip(&looks) {
        let mut parts = reader.keys(&card.key).into_iter();
        if parts.any(|part| changes_a_secret(part, own)) {
            suspect_looks.push(look);
        }
    }
    for (card, look) in cards.iter_mut().zip(&looks) {
        let has_a_double = looks.iter().filter(|other| *other == look).count() > 1;
        card.is_secret = has_a_double && suspect_looks.contains(&look);
    }
    cards
}

/// The counter of what is left of a deck, or of one of its cards.
fn left(key: String, name: &str, title: String, copies: i32) -> Counter {
    Counter {
        name: format!("{}_left", as_a_word(name)),
        key,
        title,
        text: String::new(),
        counts: Counts::CardsLeft,
        is_secret: false,
        is_printed: false,
        start: copies,
        least: 0,
        most: copies,
        reach: copies,
    }
}
