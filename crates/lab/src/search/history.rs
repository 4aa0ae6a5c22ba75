//! Which moves a climb has tried, and the draw of those that it tries next.

use engine::moves::Move;
use indexmap::IndexMap;
use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;
use std::collections::HashMap;

/// A key's first move draws from the lots of so many places, and each later move from one place more.
/// A smaller number would favour the early moves more.
const FIRST_PLACES: u32 = 8;
/// There are so many that two moves seldom draw the same.
const LOTS_A_PLACE: u32 = 256;

#[derive(Default)]
pub(super) struct History {
    /// A move is tried at most once in each period.
    period: usize,
    tried: HashMap<Move, Tries>,
}

#[derive(Clone, Copy)]
struct Tries {
    count: usize,
    last_period: usize,
}

/// A move's place in the draw.
struct Ticket {
    change: Move,
    tries: usize,
    /// Its place among the moves of the same key.
    turn: usize,
    /// A random number that breaks ties, the lowest first.
    lot: u32,
}

impl History {
    /// Begins a new period, in which every move deserves another try.
    pub(super) fn reopen(&mut self) {
        self.period += 1;
    }

    /// Draws at most `count` of the `moves` that have not been tried in this period, and notes them
    /// as tried. The least tried come first, and the keys take turns.
    pub(super) fn draw(
        &mut self,
        moves: Vec<Move>,
        count: usize,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Vec<Move> {
        let mut tickets = Vec::new();
        for mut of_one_key in self.untried_by_key(moves, rng) {
            of_one_key.sort_by_key(|ticket| (ticket.tries, ticket.lot));
            for (turn, ticket) in of_one_key.into_iter().enumerate() {
                tickets.push(Ticket {
                    turn,
                    lot: rng.random(),
                    ..ticket
                });
            }
        }
        tickets.sort_by_key(|ticket| (ticket.tries, ticket.turn, ticket.lot));

        let mut drawn = Vec::new();
        for Ticket { change, tries, .. } in tickets {
            if drawn.len() == count {
                break;
            }
            // The same move may have been offered twice.
            if !self.is_tried_in_this_period(&change) {
                let tries = Tries {
                    count: tries + 1,
                    last_period: self.period,
                };
                self.tried.insert(change.clone(), tries);
                drawn.push(change);
            }
        }
        drawn
    }

    fn is_tried_in_this_period(&self, change: &Move) -> bool {
        self.tried
            .get(change)
            .is_some_and(|tries| tries.last_period == self.period)
    }

    /// A game offers its likeliest moves first, so the earlier ones of a key tend to get lower lots.
    fn untried_by_key(&self, moves: Vec<Move>, rng: &mut Xoshiro256PlusPlus) -> Vec<Vec<Ticket>> {
        let mut by_key: IndexMap<Option<String>, Vec<Ticket>> = IndexMap::new();
        for change in moves {
            let tries = match self.tried.get(&change) {
                Some(tries) if tries.last_period == self.period => continue,
                Some(tries) => tries.count,
                None => 0,
            };
            let of_its_key = by_key.entry(change.keys().next().cloned()).or_default();
            let lots = (of_its_key.len() as u32 + FIRST_PLACES) * LOTS_A_PLACE;
            of_its_key.push(Ticket {
                change,
                tries,
                turn: 0,
                lot: rng.random_range(0..lots),
            });
        }
        by_key.into_values().collect()
    }
}
