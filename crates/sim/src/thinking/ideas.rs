//! The orders that are worth trying at a question.

use crate::play::player::{Order, Question, View};
use crate::policy::{Idea, Standing, Term};
use crate::rules::decisions::Decision;
use engine::master::MOST_ORDERS;

/// The days of the halts that are tried. A single day's rest seldom shows what a longer one would gain.
const HALTS: [u32; 2] = [3, 6];

/// The guide's idea comes first.
pub(super) struct Ideas {
    ideas: [Idea; MOST_ORDERS],
    count: usize,
}

impl Ideas {
    /// Each answer that a person might give, for this once.
    pub(super) fn plain(view: &View, guides: Idea) -> Self {
        let mut ideas = Self::only(guides);
        ideas.add(Term::Once, other_answers(view, guides.order));
        ideas
    }

    /// Those, and answers that would stand for longer.
    pub(super) fn far_reaching(view: &View, guides: Idea, standing: &Standing) -> Self {
        let others = || other_answers(view, guides.order);
        let mut ideas = Self::only(guides);
        match view.question() {
            Question::Route => {
                ideas.add(Term::Once, others());
                let is_another_route =
                    |order: &Order| matches!(order, Order::Follow(_)) && *order != guides.order;
                ideas.add(Term::ForGood, view.legal_orders().filter(is_another_route));
            }
            // One evening's shares hardly matter, and he can change back tomorrow.
            Question::Share => ideas.add(Term::ForGood, others()),
            Question::Decide(Decision::TakeLauncher) => ideas.add(Term::Once, others()),
            Question::Decide(Decision::Rest) if standing.is_halted(view.day()) => {
                ideas.add(Term::EndOfHalt, others());
            }
            Question::Decide(Decision::Rest) => {
                ideas.add(Term::Once, others());
                ideas.add(
                    Term::ForGood,
                    others().filter(|&it| it == Order::Answer(false)),
                );
                for days in HALTS {
                    ideas.add(Term::Halt(days), [Order::Answer(true)]);
                }
            }
            Question::Decide(_) | Question::Offer(_) => {
                ideas.add(Term::Once, others());
                ideas.add(Term::ForGood, others());
            }
        }
        ideas
    }

    pub(super) fn all(&self) -> &[Idea] {
        &self.ideas[..self.count]
    }

    fn only(guides: Idea) -> Self {
        Self {
            ideas: [guides; MOST_ORDERS],
            count: 1,
        }
    }

    fn add(&mut self, term: Term, orders: impl IntoIterator<Item = Order>) {
        for order in orders.into_iter().take(MOST_ORDERS - self.count) {
            self.ideas[self.count] = Idea { order, term };
            self.count += 1;
        }
    }
}

/// The legal orders that would do something else than `guides`, but for steps away from the river.
fn other_answers(view: &View, guides: Order) -> impl Iterator<Item = Order> {
    let guides_hex = view.leads_to(guides);
    view.legal_orders().filter(move |&order| match order {
        Order::Follow(_) => false,
        Order::Enter(hex) => Some(hex) != guides_hex && !view.loses_ground(hex),
        Order::Share(_) => order != guides && !view.is_pool_empty(),
        Order::Answer(_) => order != guides,
    })
}
