//! The columns that house rules add to a game's row.

use super::deck::Card;
use super::{Counter, Event, Events, Memory};
use crate::game::{Detail, Metric};

impl<W, E> Events<W, E> {
    /// Each printed counter at the end.
    pub fn metrics(&self) -> impl Iterator<Item = Metric> {
        let printed = self.counters.iter().filter(|counter| counter.is_printed);
        printed.map(Counter::metric)
    }

    #[inline(always)]
    pub fn metric_cells(&self, memory: &Memory) -> impl Iterator<Item = i64> {
        let counted = self.counters.iter().zip(&memory.counters);
        counted.filter_map(|(counter, &value)| counter.is_printed.then_some(value.into()))
    }

    /// How often each card of a printed deck was drawn.
    pub fn details(&self) -> impl Iterator<Item = Detail> {
        self.printed_cards().map(|(event, card)| {
            let label = format!("Draws of {} from {}", card.title, event.title);
            Detail::count(&format!("{}_drawn", card.name), &label, u16::MAX.into())
        })
    }

    #[inline(always)]
    pub fn detail_cells(&self, memory: &Memory) -> impl Iterator<Item = i64> {
        let cards = self.printed_cards();
        cards.map(|(_, card)| memory.drawn(card.counter).into())
    }

    #[inline(always)]
    fn printed_cards(&self) -> impl Iterator<Item = (&Event<W, E>, &Card)> {
        let printed = self.all.iter().filter(|event| event.is_printed);
        printed.flat_map(|event| {
            let cards = event.deck.as_ref().map_or(&[][..], |deck| &deck.cards);
            cards.iter().map(|card| (&**event, card))
        })
    }
}
