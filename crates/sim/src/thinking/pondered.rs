//! A real game that stops at each question, so that somebody can think about it.

use super::ideas::Ideas;
use super::imagining::{self, Today};
use crate::play::note::Note;
use crate::play::platoon::Platoon;
use crate::play::player::{Order, Player, View};
use crate::policy::{Guide, Idea, Plan, Standing, Term};
use crate::position::Position;
use engine::dice::Dice;
use engine::master::Dilemma;

/// Any later questions of one day are left to the guide.
const MOST_QUESTIONS: usize = 128;

pub(crate) struct Pondered<'g> {
    pub(crate) position: Position<'g>,
    pub(super) plan: &'g Plan,
    dice: Dice,
    standing: Standing,
}

/// One question of a real game. The real dice are private, and serve only to play the day up to it.
pub(super) struct Juncture<'j> {
    pub(super) view: &'j View<'j>,
    /// What the plan and the standing orders would do.
    pub(super) guides_idea: Idea,
    pub(super) standing: &'j Standing,
    day: &'j Day<'j>,
}

/// The `ideas` that are tried at a `juncture`.
pub(super) struct Trial<'t> {
    pub(super) juncture: &'t Juncture<'t>,
    pub(super) ideas: Ideas,
}

/// The day in hand, with the orders that have been given since dawn.
struct Day<'d> {
    dawn: Position<'d>,
    plan: &'d Plan,
    dice: Dice,
    orders: [Order; MOST_QUESTIONS],
    orders_given: usize,
}

/// Puts each question of a day to `think`, and carries out the idea that it gives.
struct Adjutant<'a> {
    day: Day<'a>,
    standing: &'a mut Standing,
    think: &'a mut dyn FnMut(&Juncture) -> Idea,
}

impl<'g> Pondered<'g> {
    pub(crate) fn new(start: Position<'g>, plan: &'g Plan, dice: Dice) -> Self {
        Self {
            position: start,
            plan,
            dice,
            standing: Standing::default(),
        }
    }

    pub(super) fn play_day(
        &mut self,
        think: &mut dyn FnMut(&Juncture) -> Idea,
        listener: &mut dyn FnMut(Note, &Platoon),
    ) {
        let mut adjutant = Adjutant {
            day: Day {
                dawn: self.position.clone(),
                plan: self.plan,
                dice: self.dice,
                orders: [Order::Answer(false); MOST_QUESTIONS],
                orders_given: 0,
            },
            standing: &mut self.standing,
            think,
        };
        self.position
            .tell_day(self.dice, &mut adjutant, listener)
            .expect("every idea is a legal order");
    }

    /// Whether the guide wins from this dawn with `imagined` dice.
    pub(super) fn is_won_with(&self, imagined: Dice) -> bool {
        imagining::is_won(&self.position, None, self.plan, &self.standing, imagined)
    }
}

impl Player for Adjutant<'_> {
    fn order(&mut self, view: &View) -> Order {
        let mut guide = Guide {
            policy: &self.day.plan.policy,
            standing: self.standing,
        };
        let guides_order = guide.order(view);
        if self.day.orders_given == MOST_QUESTIONS {
            return guides_order;
        }
        let idea = (self.think)(&Juncture {
            view,
            guides_idea: Idea {
                order: guides_order,
                term: Term::Once,
            },
            standing: self.standing,
            day: &self.day,
        });
        *self.standing = self.standing.after(view.question(), idea, view.day());
        self.day.orders[self.day.orders_given] = idea.order;
        self.day.orders_given += 1;
        idea.order
    }
}

impl Dilemma for Trial<'_> {
    type Order = Idea;

    fn orders(&self) -> &[Idea] {
        self.ideas.all()
    }

    fn worth(&self, idea: Idea, dice: Dice) -> f64 {
        let Juncture {
            view,
            standing,
            day,
            ..
        } = self.juncture;
        let today = Today {
            real_dice: day.dice,
            orders_given: &day.orders[..day.orders_given],
            idea,
        };
        let standing = standing.after(view.question(), idea, view.day());
        imagining::is_won(&day.dawn, Some(today), day.plan, &standing, dice).into()
    }
}
