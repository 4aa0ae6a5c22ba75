//! An event's deck: one card is drawn, and not put back.

use super::derived::{MOST_COPIES, as_a_word};
use super::row::Row;
use super::{GameInPlay, Memory, RuleReader, Vocabulary, purpose};
use crate::Result;
use crate::dice::Draw;
use crate::expr::Scope;
use crate::words::label;

pub(super) struct Deck<W, E: 'static> {
    pub(super) cards: Vec<Card>,
    /// What each card does.
    pub(super) rows: Vec<Row<W, E>>,
    /// How many cards it has when it is whole.
    pub(super) size: i32,
    /// The counter of how many are left.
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
    copies: i32,
    purpose: u32,
    look: u32,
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
            cards.push(Card {
                name: as_a_word(&format!("{name}_{own_name}")),
                reshuffles: reshuffle.map_or(Ok(false), |field| field.switch())?,
                counter: counter + 1 + cards.len(),
                copies,
                purpose: purpose(&rule.key),
                look: row.outcome.look,
                title: if rule.title == usual_title {
                    label(&own_name)
                } else {
                    rule.title
                },
                text: rule.text,
            });
            rows.push(row);
        }
        let size = cards.iter().map(|card| card.copies).sum();
        if size == 0 {
            let problem = field.problem(format!("no card of `{}` has any copies", event.key));
            return Err(
                problem.help("give one a copy; to do without the deck, set its `chance` to 0")
            );
        }
        Ok(Some(Self {
            cards,
            rows,
            size,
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
    /// Draws a card, and gives its place.
    ///
    /// Every copy that is left rolls, and the lowest comes. Each card has its own dice for each draw, so a version
    /// with more or fewer of one card draws the same as this, except where a copy that only one of them has is lowest.
    #[inline(always)]
    pub(super) fn draw<S: GameInPlay>(&self, game: &mut S) -> usize {
        let wanted = game.card_seen();
        let so_far = game.memory().drawn(self.counter);
        let mut lowest = u32::MAX;
        let mut place = 0;
        for (nth, card) in self.cards.iter().enumerate() {
            if wanted.is_some_and(|look| look != card.look) {
                continue;
            }
            let mut dice = game.stream(card.purpose, so_far.into());
            for _ in 0..game.memory().counter(card.counter) {
                // A handful is too few to repay the vector loop that the compiler would make of this.
                std::hint::black_box(());
                let roll = dice.draw();
                if roll <= lowest {
                    lowest = roll;
                    place = nth;
                }
            }
        }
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
        memory.set_counter(self.counter, self.size);
        for card in &self.cards {
            memory.set_counter(card.counter, card.copies);
        }
    }
}
