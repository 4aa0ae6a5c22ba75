//! One game in play, a file for each section of the rules. Nothing here allocates, and everything
//! is inlined into a function that [`Lanes::apart`] has given the processor's best instructions.

/// Plays a part of the game as a function of its own, which keeps rare rules out of the main loop.
macro_rules! apart {
    ($breakout:ident, $part:expr) => {{
        let lanes = $breakout.lanes;
        lanes.apart(
            #[inline(always)]
            || $part,
        )
    }};
}

mod armour;
mod attacks;
mod day;
mod evening;
mod events;
mod firefight;
mod hazards;
mod loads;
mod meetings;
mod pool;
mod river;

use crate::energy::Energy;
use crate::facts::{self, Matter};
use crate::game::Sittang;
use crate::lanes::Lanes;
use crate::men::Men;
use crate::note::{Check, Die, Note, Observer, Table};
use crate::platoon::{Cause, Fate, Platoon};
use crate::policy::Decision;
use crate::rules::Rules;
use crate::rules::combat::Bands;
use engine::dice::{Bag, Chance, Draw};
use engine::expr::Condition;

/// Each purpose has its own dice. The five hazards come first, in their order.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Purpose {
    Hazards = 5,
    Village,
    Route,
    Gift,
    River,
    Suicide,
    Stagger,
    LinkUp,
}

pub(crate) struct Breakout<'g, B, L, O> {
    pub(crate) platoon: Platoon,
    game: &'g Sittang,
    rules: &'g Rules,
    bag: B,
    lanes: L,
    observer: &'g mut O,
    /// The number of the route in force.
    route: usize,
    matter: Matter,
    /// What the pool may refund for today's march, and to whom: the gunner, the grenadier, the bearers.
    owed: [(Men, Energy); 3],
    /// What the gunner paid besides, as everyone did.
    march_cost: Energy,
}

impl<'g, B: Bag, L: Lanes, O: Observer> Breakout<'g, B, L, O> {
    #[inline(always)]
    pub(crate) fn new(game: &'g Sittang, bag: B, lanes: L, observer: &'g mut O) -> Self {
        Self {
            platoon: Platoon::new(&game.rules, game.start),
            game,
            rules: &game.rules,
            bag,
            lanes,
            observer,
            route: 0,
            matter: Matter::default(),
            owed: Default::default(),
            march_cost: 0,
        }
    }

    #[inline(always)]
    fn note(&mut self, note: Note) {
        self.observer.note(note, &self.platoon, self.lanes);
    }

    #[inline(always)]
    fn dice(&self, purpose: Purpose) -> B::Stream {
        self.bag.stream(purpose as u32, self.platoon.situation())
    }

    #[inline(always)]
    fn holds(&self, condition: &Condition) -> bool {
        // Inlined, every fact would be worked out ahead of the loop that asks for one or two.
        condition.holds(|fact| {
            self.lanes.apart(
                #[inline(always)]
                move || facts::value(fact, self.rules, &self.platoon, &self.matter, self.lanes),
            )
        })
    }

    #[inline(always)]
    fn decide(&mut self, decision: Decision) -> bool {
        let yes = self.holds(self.game.policy.when(decision));
        self.note(Note::Decided(decision, yes));
        yes
    }

    #[inline(always)]
    fn check(&mut self, check: Check, chance: Chance, draw: u32) -> bool {
        self.note(Note::Check { check, chance, draw });
        chance.covers(draw)
    }

    /// Whether a d6 comes up `needs` or more.
    #[inline(always)]
    fn d6(&mut self, die: Die, needs: u32, dice: &mut B::Stream) -> bool {
        let rolled = dice.die(6);
        self.note(Note::Die { die, man: Men::NOBODY, rolled, needs, happened: rolled >= needs });
        rolled >= needs
    }

    #[inline(always)]
    fn look_up(&mut self, table: Table, bands: Bands, draw: u32) -> usize {
        self.note(Note::Table { table, bands, draw });
        bands.outcome(draw)
    }

    /// One of `men`, of whom there must be some, chosen evenly.
    #[inline(always)]
    fn pick(&self, men: Men, dice: &mut B::Stream) -> Men {
        self.lanes.nth(men, dice.die(men.count()) - 1)
    }

    #[inline(always)]
    fn lose(&mut self, men: Men, fate: Fate, cause: Cause) {
        self.platoon.record(men, fate);
        self.platoon.lost_to[usize::from(cause.0)] += men.but_officer().count() as u8;
        self.platoon.remove(men);
        self.note(Note::Lost { men, fate });
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        !(self.platoon.present & self.game.needed).any()
    }
}
