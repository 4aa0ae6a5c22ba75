//! Losses: a card for each hit, and what becomes of the figures that fall.

use super::{Board, Event, Observer, Position, Rolling};
use crate::figures::{Figures, Rank};
use crate::rules::charts::Cause;
use engine::dice::{Draw, Stream};
use fearless_simd::Simd;

const CARDS_IN_A_SUIT: u32 = 13;
/// A card's place in its suit.
const ACE: u32 = 0;
const JACK: u32 = 10;

#[expect(private_bounds, reason = "only this crate watches a battle")]
impl<O: Observer, S: Simd> Position<'_, O, S> {
    /// No `cause` means an event.
    #[inline(always)]
    pub(super) fn take_hits(
        &mut self,
        id: usize,
        hits: u32,
        cause: Option<Cause>,
        deck: &mut Stream,
    ) {
        let rules = &self.board.rulebook.rules;
        let mut figures = self.board.field.units[id].figures;
        let hits = hits.min(figures.total());
        if hits == 0 {
            return;
        }
        self.board.field.rolls.add(Rolling::Casualties, hits);
        let mut dead = 0;
        for _ in 0..hits {
            let card = deck.die(4 * CARDS_IN_A_SUIT) - 1;
            let rank = victim(
                figures,
                card % CARDS_IN_A_SUIT,
                rules.lamas.key_figure,
                deck,
            );
            let killed = card < CARDS_IN_A_SUIT * rules.killing_suits;
            figures.remove(rank);
            dead += u32::from(killed);
            self.tell(Event::Hit { card, rank, killed });
        }
        let unit = &mut self.board.field.units[id];
        unit.figures = figures;
        unit.shot_down += hits as u8;
        self.lose(id, hits, dead, cause);
        self.take_stock(id);
    }

    /// Counts the figures just taken from a unit, and how many of them were `killed`.
    #[inline(always)]
    pub(super) fn lose(&mut self, id: usize, lost: u32, killed: u32, cause: Option<Cause>) {
        let profile = self.board.profile(id);
        let field = &mut self.board.field;
        let are_carried = profile.troops.carriers > 0;
        field.units[id].wounded += (lost - killed) as u8 * u8::from(are_carried);
        let toll = &mut field.tolls[profile.side];
        toll.lost += lost;
        toll.killed += killed;
        if let Some(cause) = cause {
            toll.lost_to[cause as usize] += lost;
        }
        self.tell(Event::Fell {
            unit: id,
            figures: lost,
        });
    }

    /// Notes whether a unit's losses have made it weak, or destroyed it.
    #[inline(always)]
    pub(super) fn take_stock(&mut self, id: usize) {
        let critical = self.board.rulebook.rules.morale.critical_below;
        let field = &mut self.board.field;
        field.weak.set(id, field.units[id].strength() < critical);
        if field.units[id].figures.total() == 0 {
            field.present.set(id, false);
            self.tell(Event::Destroyed { unit: id });
            self.abandon(id, self.board.field.units[id].wounded);
        }
    }

    pub(super) fn abandon(&mut self, id: usize, wounded: u8) {
        if wounded > 0 {
            let side = self.board.profile(id).side;
            self.board.field.units[id].wounded -= wounded;
            self.board.field.tolls[side].abandoned += u32::from(wounded);
            self.tell(Event::Abandoned {
                unit: id,
                wounded: wounded.into(),
            });
        }
    }
}

impl<S: Simd> Board<'_, S> {
    /// The men of a unit who are free to shoot or fight: on the move, some carry the wounded.
    #[inline(always)]
    pub(super) fn free_men(&self, id: usize) -> u32 {
        let unit = &self.field.units[id];
        let carriers = u32::from(unit.wounded) * self.profile(id).troops.carriers;
        let carrying = carriers * u32::from(self.field.moved.has(id));
        u32::from(unit.figures[Rank::Man]).saturating_sub(carrying)
    }
}

/// Whom a card takes, by its `place` in its suit: an ace a leader, and a face card a key figure.
#[inline(always)]
fn victim(figures: Figures, place: u32, lama_is_key: bool, deck: &mut Stream) -> Rank {
    let crew = u32::from(figures[Rank::Crew]);
    let key_figures = crew + u32::from(figures[Rank::Lama]) * u32::from(lama_is_key);
    let takes_key_figure = (place >= JACK) & (key_figures > 0);
    if (place != ACE) & !takes_key_figure & (figures[Rank::Man] > 0) {
        return Rank::Man;
    }
    if takes_key_figure {
        let is_crew = deck.die(key_figures) <= crew;
        return if is_crew { Rank::Crew } else { Rank::Lama };
    }
    let leaders: &[Rank] = match place {
        ACE => &[Rank::Officer, Rank::Leader, Rank::Commander],
        _ => &[],
    };
    let mut ranks = leaders.iter().copied().chain(Rank::ALL);
    ranks.find(|&rank| figures[rank] > 0).unwrap_or(Rank::Man)
}
