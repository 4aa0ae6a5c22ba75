//! An event's deck: one card is drawn, and not put back.

use super::derived::MOST_COPIES;
use super::row::Row;
use super::{GameInPlay, Memory, RuleReader, Vocabulary, purpose};
use crate::Result;
use crate::dice::{Draw, fresh_seed, hash};
use crate::expr::Scope;
use crate::names::as_a_word;
use crate::words::label;

/// Each draw takes a roll for every one.
const MOST_IN_A_DECK: usize = 250;

pub(super) struct Deck<W, E: 'static> {
    pub(super) cards: Vec<Card>,
    /// What each card does.
    pub(super) rows: Vec<Row<W, E>>,
    /// Every piece of card that it has when it is whole.
    copies: Vec<CardCopy>,
    purpose: u32,
    /// The counter of how many are left. Those of its cards follow it.
    pub(super) counter: usize,
    /// The place of its first card among the firings.
    pub(super) first_firing: usize,
}

pub(super) struct Card {
    /// Its deck's name and its own, as one word.
    pub(super) name: String,
    pub(super) title: String,
    pub(super) text: String,
    pub(super) reshuffles: bool,
    /// The counter of its copies that are left.
    pub(super) counter: usize,
    pub(super) copies: i32,
}

/// One copy of a card. The copies are alike, so those that are left are always the first so many.
struct CardCopy {
    /// The card's place in the deck, and its look.
    place: u8,
    look: u32,
    /// Which of the card's copies it is, from 0.
    nth: i32,
    /// It comes from the card's name and `nth`, and gives the copy a roll of its own.
    key: u64,
}

impl<W: Copy, E: Copy> Deck<W, E> {
    /// `None` if the `event`, which has this `name`, has no cards.
    pub(super) fn read(
        event: &RuleReader,
        name: &str,
        words: &Vocabulary<W, E>,
        scope: Scope,
        first_firing: usize,
    ) -> Result<Option<Self>> {
        let Some(field) = event.given("cards", "") else {
            return Ok(None);
        };
        let key = field.key();
        let Some(counter) = words.counters.iter().position(|it| it.key == key) else {
            let help = format!(
                "under [{key}], give each a line such as `rice = {{ copies = 3, text = \"Rice\" }}`"
            );
            return Err(field.problem("this deck has no cards").help(help));
        };
        if let Some(other) = event.given("roll", "").or(event.given("rows", "")) {
            let problem = other.problem(format!("`{}` has both cards and a table", event.key));
            return Err(problem
                .help("a deck takes the place of `roll` and `rows`: remove one or the other"));
        }

        let for_each = words.for_each_key();
        let known = Row::keys(words, &for_each, &["copies", "reshuffle"]);
        let mut cards = Vec::new();
        let mut rows = Vec::new();
        let mut all_copies = Vec::new();
        for own_name in event.reader.names(key) {
            let key = format!("{key}.{own_name}");
            refuse_lone_value(event, &key, &own_name)?;
            let usual_title = format!("{}, {}", event.title, label(&own_name));
            let rule =
                RuleReader::titled(event.reader, key, usual_title.clone(), "a card", &known)?;
            let copies = rule.at("copies", "copies in the deck").or(1).implied();
            let copies = copies.whole(0..=MOST_COPIES.into())? as i32;
            let row = Row::read(&rule, &usual_title, words, scope)?;
            let reshuffle = rule.given("reshuffle", "the deck is shuffled");
            let place = cards.len();
            all_copies.extend((0..copies).map(|nth| CardCopy {
                place: place as u8,
                look: row.outcome.look,
                nth,
                key: fresh_seed(purpose(&rule.key).into(), nth as u64),
            }));
            cards.push(Card {
                name: as_a_word(&format!("{name}_{own_name}")),
                reshuffles: reshuffle.map_or(Ok(false), |field| field.switch())?,
                counter: counter + 1 + place,
                copies,
                title: if rule.title == usual_title {
                    label(&own_name)
                } else {
                    rule.title
                },
                text: rule.text,
            });
            rows.push(row);
        }
        if all_copies.len() > MOST_IN_A_DECK {
            let cause = format!(
                "a deck may hold at most {MOST_IN_A_DECK} cards, and this has {}",
                all_copies.len()
            );
            return Err(field
                .problem(cause)
                .help("give them fewer copies, or use a `roll` and `rows`"));
        }
        if all_copies.is_empty() {
            let problem = field.problem(format!("no card of `{}` has any copies", event.key));
            return Err(
                problem.help("give one a copy; to do without the deck, set its `chance` to 0")
            );
        }
        Ok(Some(Self {
            cards,
            rows,
            copies: all_copies,
            purpose: purpose(key),
            counter,
            first_firing,
        }))
    }
}

fn refuse_lone_value(event: &RuleReader, key: &str, name: &str) -> Result<()> {
    if !event.reader.has(key) {
        return Ok(());
    }
    let field = event.reader.at(key);
    let copies = field.value()?.number().unwrap_or(1.0);
    let problem = field.problem(format!("the card `{name}` needs a table of its own"));
    Err(problem.help(format!("write `{name} = {{ copies = {copies} }}`")))
}

impl<W, E> Deck<W, E> {
    pub(super) fn size(&self) -> i32 {
        self.copies.len() as i32
    }

    /// Draws a card, and gives its place.
    ///
    /// Every copy that is left rolls, and the lowest comes. Each copy has its own dice for each draw, so a version
    /// with more or fewer of one card draws the same as this, except where a copy that only one of them has is lowest.
    #[inline(always)]
    pub(super) fn draw<S: GameInPlay>(&self, game: &mut S) -> usize {
        let wanted = game.card_seen();
        let so_far = game.memory().drawn(self.counter);
        let [high, low] = game.stream(self.purpose, so_far.into()).draws();
        let seed = u64::from(high) << 32 | u64::from(low);
        let left = &game.memory().derived_from(self.counter + 1)[..self.cards.len()];
        let mut lowest = u64::MAX;
        // The copies that have gone roll too, since a branch on each would be slower.
        for copy in &self.copies {
            let place = usize::from(copy.place);
            let may_come = (copy.nth < left[place]) & wanted.is_none_or(|look| look == copy.look);
            let roll = if may_come {
                hash(seed ^ copy.key)
            } else {
                u64::MAX
            };
            // A byte of the roll gives way to the card's place, so that one number holds both.
            lowest = lowest.min(roll << 8 | place as u64);
        }
        let place = usize::from(lowest as u8);
        self.discard(&self.cards[place], game.memory());
        place
    }

    #[inline(always)]
    fn discard(&self, card: &Card, memory: &mut Memory) {
        for counter in [self.counter, card.counter] {
            memory.set_drawn(counter, memory.drawn(counter) + 1);
            memory.set_counter(counter, (memory.counter(counter) - 1).max(0));
        }
        if card.reshuffles || memory.counter(self.counter) == 0 {
            self.shuffle(memory);
        }
    }

    #[inline(never)]
    fn shuffle(&self, memory: &mut Memory) {
        memory.set_counter(self.counter, self.size());
        for card in &self.cards {
            memory.set_counter(card.counter, card.copies);
        }
    }
}
