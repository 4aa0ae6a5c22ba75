//! What the rules ask of whoever commands the platoon, what he may know, and what he may answer.

use super::facts::Known;
use super::platoon::Platoon;
use crate::rules::Setup;
use crate::rules::decisions::{Decision, Share};
use crate::rules::facts::{NEXT_HEX, Occasion};
use crate::rules::route::{Nights, Routes, Step};
use engine::expr::Condition;

/// Whoever commands the platoon. It never sees the dice to come.
pub trait Player {
    /// The answer to [`View::question`], which must be one of [`View::legal_orders`].
    fn order(&mut self, view: &View) -> Order;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Which way to go. It is asked each morning until the river is crossed.
    Route,
    /// How to share the pool, in the evening and before a crossing.
    Share,
    Decide(Decision),
    /// Whether to take the choice that an author's event offers. Events count from 0, as written.
    Offer(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Take the next step of one of the routes that were marked before the game. They count from 0.
    Follow(usize),
    /// Make for a neighbouring hex. The way on from there is reckoned by the last route followed.
    Enter(Hex),
    Share(Share),
    /// Yes or no, to a decision or an offer.
    Answer(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hex(pub(super) usize);

/// All that the officer knows when he is asked a question.
pub struct View<'v> {
    pub(super) question: Question,
    pub(super) setup: &'v Setup,
    pub(super) routes: &'v Routes,
    pub(super) platoon: &'v Platoon,
    pub(super) facts: &'v dyn Fn(usize) -> f64,
}

impl View<'_> {
    #[inline(always)]
    pub fn question(&self) -> Question {
        self.question
    }

    /// There is always one at least.
    pub fn legal_orders(&self) -> impl Iterator<Item = Order> {
        let routes = (0..self.routes.all.len()).map(Order::Follow);
        let steps = self.setup.rules.map.steps(self.platoon.here.place.into());
        routes
            .chain(steps.map(|hex| Order::Enter(Hex(hex))))
            .chain(Share::ALL.map(Order::Share))
            .chain([false, true].map(Order::Answer))
            .filter(|order| order.answers(self.question))
    }

    /// 1 is yes and 0 is no. `None` if it is not known when this question is asked.
    pub fn fact(&self, fact: Known) -> Option<f64> {
        (fact.occasions() & self.occasion() != 0).then(|| (self.facts)(fact as usize))
    }

    /// The value of one of the author's counters, or of one that a secret or a deck keeps. `None` for a secret.
    pub fn counter(&self, name: &str) -> Option<i32> {
        let mut counters = self.setup.events.counters.iter();
        let number = counters.position(|counter| counter.name == name && !counter.is_secret)?;
        Some(self.platoon.memory.counter(number))
    }

    /// `None` before the platoon enters the map, and on the far bank.
    pub fn here(&self) -> Option<Hex> {
        self.hex_of(&self.platoon.here)
    }

    /// Where today's march would lead, while a morning's choice, burning, resting and night are being decided.
    pub fn ahead(&self) -> Option<Hex> {
        let is_known = self.occasion() & NEXT_HEX != 0;
        self.hex_of(&self.platoon.next).filter(|_| is_known)
    }

    /// The hex with a name such as "E5".
    pub fn hex(&self, name: &str) -> Option<Hex> {
        self.setup.rules.map.find(name).map(Hex)
    }

    /// The key of a hex's terrain, such as "paddy". `None` if the hex is from another map.
    pub fn terrain(&self, hex: Hex) -> Option<&str> {
        let rules = &self.setup.rules;
        let terrain = rules
            .map
            .terrain(hex.0)
            .filter(|_| hex.0 < rules.map.hexes())?;
        Some(&rules.ground.terrain(terrain).key)
    }

    /// For a condition that was checked to name only what is known now.
    #[inline(always)]
    pub(crate) fn holds(&self, condition: &Condition) -> bool {
        condition.holds(self.facts)
    }

    /// Those two facts in whole parts of a point, which is quicker.
    #[inline(always)]
    pub(crate) fn energy_and_cost_to_river(&self) -> [f64; 2] {
        [
            self.platoon.officer_energy.into(),
            self.platoon.here.cost_to_river.into(),
        ]
    }

    #[inline(always)]
    pub(crate) fn day(&self) -> u32 {
        self.platoon.day
    }

    pub(crate) fn setup(&self) -> &Setup {
        self.setup
    }

    pub(crate) fn is_pool_empty(&self) -> bool {
        self.platoon.pool == 0
    }

    /// The hex that `order` makes for. `None` if it is no march, or the route is a random one.
    pub(crate) fn leads_to(&self, order: Order) -> Option<Hex> {
        let number = match order {
            Order::Follow(number) => number,
            Order::Enter(hex) => return Some(hex),
            Order::Share(_) | Order::Answer(_) => return None,
        };
        let route = Some(&self.routes.all[number]).filter(|route| !route.is_random())?;
        let here = match number == self.platoon.route {
            true => self.platoon.here,
            false => route.at(self.platoon.here.place.into()),
        };
        self.hex_of(&route.after(&here, |_| unreachable!("only a random route rolls")))
    }

    /// Whether `hex` is further from the river than the platoon is.
    pub(crate) fn loses_ground(&self, hex: Hex) -> bool {
        let distance = &self.setup.rules.map.distance;
        self.here()
            .is_some_and(|here| distance[hex.0] > distance[here.0])
    }

    /// Such as "E5".
    pub(crate) fn name_of(&self, hex: Hex) -> String {
        self.setup.rules.map.name(hex.0)
    }

    fn hex_of(&self, step: &Step) -> Option<Hex> {
        let place = usize::from(step.place);
        (place < self.setup.rules.map.hexes()).then_some(Hex(place))
    }

    fn occasion(&self) -> u32 {
        match self.question {
            Question::Route | Question::Share => Occasion::Anytime as u32,
            Question::Decide(decision) => decision.record().occasion as u32,
            Question::Offer(event) => self.setup.events.all[event].known,
        }
    }
}

impl Order {
    fn answers(self, question: Question) -> bool {
        match question {
            Question::Route => matches!(self, Self::Follow(_) | Self::Enter(_)),
            Question::Share => matches!(self, Self::Share(_)),
            Question::Decide(_) | Question::Offer(_) => matches!(self, Self::Answer(_)),
        }
    }
}

/// A player as the game holds it. Its orders must be legal.
#[derive(Clone, Copy)]
pub(crate) struct Command<'c, P> {
    pub(crate) player: P,
    pub(crate) routes: &'c Routes,
    pub(crate) habits: Habits,
}

impl<'c, P> Command<'c, P> {
    /// The same routes and habits, in the hands of another `player`.
    pub(crate) fn by<Q>(&self, player: Q) -> Command<'c, Q> {
        Command {
            player,
            routes: self.routes,
            habits: self.habits,
        }
    }
}

/// What a player is sure to do, so that the game can save the time of asking. The default is nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Habits {
    /// Whether it always follows its first route.
    pub(crate) keeps_its_route: bool,
    pub(crate) share: Option<Share>,
    /// One for each [`Decision`].
    pub(crate) answers: [Option<bool>; Decision::ALL.len()],
    pub(crate) nights: Nights,
    /// Whether it makes no difference who carries the weapons.
    pub(crate) ignores_weapons: bool,
}

impl Habits {
    /// Those that the `other` has too.
    pub(crate) fn shared_with(mut self, other: &Self) -> Self {
        self.keeps_its_route &= other.keeps_its_route;
        self.share = self.share.filter(|_| self.share == other.share);
        for (own, others) in self.answers.iter_mut().zip(other.answers) {
            *own = own.filter(|_| *own == others);
        }
        self.nights.fixed &= self.nights == other.nights;
        self.ignores_weapons &= other.ignores_weapons;
        self
    }

    #[inline(always)]
    pub(super) fn answer(&self, decision: Decision) -> Option<bool> {
        self.answers[decision as usize]
    }
}
