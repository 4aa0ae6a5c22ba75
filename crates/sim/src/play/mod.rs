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
mod facts;
mod firefight;
mod hazards;
pub(crate) mod lanes;
mod loads;
mod meetings;
pub(crate) mod note;
mod plan;
pub(crate) mod platoon;
mod pool;
mod river;
mod trials;

pub(crate) use plan::Plan;

use crate::energy::{Energies, Energy};
use crate::men::Men;
use crate::rules::combat::Bands;
use crate::rules::events::Events;
use crate::rules::policy::Decision;
use crate::rules::route::Route;
use crate::rules::terrain::Hazard;
use crate::rules::{Rules, Setup};
use engine::dice::{Chance, Draw, Streams};
use engine::expr::Condition;
use engine::house::Stage;
use facts::Circumstances;
use lanes::Lanes;
use note::{Check, Die, Note, Observer, Table};
use platoon::{Cause, Fate, Platoon};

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

pub(crate) struct Breakout<'g, S, L, O> {
    pub(crate) platoon: Platoon,
    setup: &'g Setup,
    plan: &'g Plan,
    /// As the modifiers in force leave them.
    rules: &'g Rules,
    events: &'g Events,
    streams: S,
    lanes: L,
    observer: &'g mut O,
    route: &'g Route,
    circumstances: Circumstances,
    /// What the pool may refund for the march of day `owed_for`, and to whom: the gunner, the grenadier, the bearers.
    owed: [(Men, Energy); 3],
    owed_for: u32,
    /// What the gunner paid besides, as everyone did.
    march_cost: Energy,
}

impl<'g, S: Streams, L: Lanes, O: Observer> Breakout<'g, S, L, O> {
    #[inline(always)]
    pub(crate) fn new(
        setup: &'g Setup,
        plan: &'g Plan,
        streams: S,
        lanes: L,
        observer: &'g mut O,
    ) -> Self {
        // Hazards are tried out before any route is planned.
        let route = plan.routes.first().unwrap_or(const { &Route::NOWHERE });
        Self {
            platoon: Platoon::new(setup, plan.start),
            setup,
            plan,
            rules: &setup.rules,
            events: &setup.events,
            streams,
            lanes,
            observer,
            route,
            circumstances: Circumstances::default(),
            owed: Default::default(),
            owed_for: 0,
            march_cost: 0,
        }
    }

    #[inline(always)]
    fn note(&mut self, note: Note) {
        self.observer.note(note, &self.platoon, self.lanes);
    }

    #[inline(always)]
    fn rolls(&self, purpose: Purpose) -> S::Stream {
        self.streams
            .stream(purpose as u32, self.platoon.situation())
    }

    #[inline(always)]
    fn holds(&self, condition: &Condition) -> bool {
        condition.holds(|fact| self.fact(fact))
    }

    #[inline(always)]
    fn decide(&mut self, decision: Decision) -> bool {
        let (policy, platoon) = (&self.plan.policy, &self.platoon);
        let yes = match (decision, &policy.plain_burn) {
            (Decision::Burn, Some(burn)) => burn.holds([
                platoon.officer_energy.into(),
                platoon.here.cost_to_river.into(),
            ]),
            _ => self.holds(policy.when(decision)),
        };
        self.note(Note::Decided(decision, yes));
        yes
    }

    #[inline(always)]
    fn check(&mut self, check: Check, chance: Chance, draw: u32) -> bool {
        self.note(Note::Check {
            check,
            chance,
            draw,
        });
        chance.covers(draw)
    }

    /// Whether a d6 comes up `needs` or more.
    #[inline(always)]
    fn d6(&mut self, die: Die, needs: u32, dice: &mut S::Stream) -> bool {
        let rolled = dice.die(6);
        self.note(Note::Die {
            die,
            man: Men::NOBODY,
            rolled,
            needs,
            happened: rolled >= needs,
        });
        rolled >= needs
    }

    #[inline(always)]
    fn look_up(&mut self, table: Table, bands: Bands, draw: u32) -> usize {
        self.note(Note::Table { table, bands, draw });
        bands.outcome(draw)
    }

    /// One of `men`, of whom there must be some, chosen evenly.
    #[inline(always)]
    fn pick(&self, men: Men, dice: &mut S::Stream) -> Men {
        self.lanes.chosen(men, 1 << (dice.die(men.count()) - 1))
    }

    #[inline(always)]
    fn lose(&mut self, men: Men, fate: Fate, cause: Cause) {
        self.platoon.record(men, fate);
        self.platoon.lost_to[usize::from(cause.0)] += men.but_officer().count() as u8;
        self.platoon.remove(men);
        self.note(Note::Lost { men, fate, cause });
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        !(self.platoon.present & self.setup.needed).any()
    }
}
