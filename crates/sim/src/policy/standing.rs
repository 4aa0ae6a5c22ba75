//! Orders that stand above a written policy for the rest of a game.

use super::Policy;
use crate::play::player::{Habits, Order, Player, Question, View};
use crate::rules::decisions::{Decision, Share};
use engine::house::MOST_EVENTS;

/// The default is none.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Standing {
    route: Option<usize>,
    share: Option<Share>,
    answers: [Option<bool>; Decision::ALL.len()],
    offers: [Option<bool>; MOST_EVENTS],
    /// The last day of a halt, during which the officer burns.
    halt_until: u32,
}

/// An order, and for how long it is meant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Idea {
    pub(crate) order: Order,
    pub(crate) term: Term,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Term {
    Once,
    /// Whenever the question is asked.
    ForGood,
    /// So many days of rest, today's included, with the officer burning on each morning after this.
    Halt(u32),
    /// It ends the halt that is under way.
    EndOfHalt,
}

impl Standing {
    pub(crate) fn is_halted(&self, day: u32) -> bool {
        day <= self.halt_until
    }

    /// What stands once `idea` has been the answer to `question` on `day`.
    pub(crate) fn after(mut self, question: Question, idea: Idea, day: u32) -> Self {
        match idea.term {
            Term::Once => {}
            Term::ForGood => self.keep(question, idea.order),
            Term::Halt(days) => self.halt_until = day + days - 1,
            Term::EndOfHalt => self.halt_until = 0,
        }
        self
    }

    /// What is left of a policy's `habits` under these orders.
    #[inline(always)]
    pub(super) fn amend(&self, mut habits: Habits) -> Habits {
        habits.keeps_its_route &= self.route.is_none();
        habits.share = self.share.or(habits.share);
        habits.ignores_weapons &= self.share != Some(Share::Gunner);
        for (habit, order) in habits.answers.iter_mut().zip(self.answers) {
            *habit = order.or(*habit);
        }
        habits.nights.fixed &= self.answers[Decision::Night as usize].is_none();
        if self.halt_until > 0 {
            habits.answers[Decision::Rest as usize] = None;
            habits.answers[Decision::Burn as usize] = None;
        }
        habits
    }

    fn keep(&mut self, question: Question, order: Order) {
        match (question, order) {
            (Question::Route, Order::Follow(route)) => self.route = Some(route),
            (Question::Share, Order::Share(share)) => self.share = Some(share),
            (Question::Decide(it), Order::Answer(yes)) => self.answers[it as usize] = Some(yes),
            (Question::Offer(event), Order::Answer(yes)) => self.offers[event] = Some(yes),
            _ => unreachable!("{order:?} cannot stand as the answer to {question:?}"),
        }
    }

    #[inline(always)]
    fn order(&self, view: &View) -> Option<Order> {
        match view.question() {
            Question::Route => self.route.map(Order::Follow),
            Question::Share => self.share.map(Order::Share),
            Question::Decide(Decision::Rest | Decision::Burn) if self.is_halted(view.day()) => {
                Some(Order::Answer(true))
            }
            Question::Decide(decision) => self.answers[decision as usize].map(Order::Answer),
            Question::Offer(event) => self.offers[event].map(Order::Answer),
        }
    }
}

/// Follows the standing orders, and where they are silent, the policy.
#[derive(Clone, Copy)]
pub(crate) struct Guide<'g> {
    pub(crate) policy: &'g Policy,
    pub(crate) standing: &'g Standing,
}

impl Player for Guide<'_> {
    #[inline(always)]
    fn order(&mut self, view: &View) -> Order {
        match self.standing.order(view) {
            Some(order) => order,
            None => self.policy.order(view),
        }
    }
}
