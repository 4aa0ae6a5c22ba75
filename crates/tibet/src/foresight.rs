//! One battle between written plans, judged turn by turn and card by card by playing on from it.

use crate::plan::{PlanPlayer, Setup};
use crate::play::{
    Board, Decision, Facing, Intent, March, Move, Order, Player, Position, Question,
};
use crate::rules::{BySide, Side};
use engine::dice::Dice;
use engine::game::{Course, Edge, Stake};
use engine::master::{Dilemma, Imagination};

/// A battle has so many decisions that only one in this many is weighed.
const ONE_IN: u32 = 7;

/// A position, with players who remember how far their units have got.
#[derive(Clone)]
struct Battle<'s> {
    position: Position<'s>,
    players: BySide<PlanPlayer<'s>>,
}

/// The `orders` that are weighed at the decision of a `battle`. `None` is whatever the plan does.
struct Trial<'t> {
    battle: &'t Battle<'t>,
    is_first_side: bool,
    orders: Vec<Option<Order>>,
}

pub(crate) fn course(setup: &Setup, seed: u64, number: u64, playouts: u32) -> Course {
    let imagination = Imagination::new(seed, number);
    let mut battle = Battle::new(setup, Dice::new(seed, number));
    let mut wins = Vec::new();
    while let Some(decision) = battle.position.decision() {
        while wins.len() < battle.position.board().turn() as usize {
            let is_won = |&nth: &u32| battle.with_dice(imagination.dice(nth)).first_side_wins();
            wins.push((0..playouts).filter(is_won).count() as u32);
        }
        battle.follow_plan(decision);
    }
    Course {
        period: "turn".to_owned(),
        playouts,
        wins,
        is_won: battle.first_side_wins(),
    }
}

/// Setting up, and which unit takes a card, are left to the plans and not weighed.
pub(crate) fn stakes(setup: &Setup, seed: u64, number: u64, playouts: u32) -> Vec<Stake> {
    let imagination = Imagination::new(seed, number);
    let mut battle = Battle::new(setup, Dice::new(seed, number));
    let mut stakes = Vec::new();
    while let Some(decision) = battle.position.decision() {
        if let Some(kind) = kind(decision.question)
            && let trial = battle.trial(decision)
            && trial.orders.len() > 1
        {
            let nth = stakes.len();
            let edge = || Edge::of(&trial, imagination.at(nth as u64), playouts);
            stakes.push(Stake {
                side: decision.side as usize,
                kind: kind.to_owned(),
                period: battle.position.board().turn(),
                one_in: ONE_IN,
                edge: Stake::is_weighed(number, nth, ONE_IN).then(edge),
            });
        }
        battle.follow_plan(decision);
    }
    stakes
}

fn kind(question: Question) -> Option<&'static str> {
    match question {
        Question::SetUp(_) | Question::Card { .. } => None,
        Question::Move { .. } => Some("how to move a unit"),
        Question::Wounded { .. } => Some("whether to leave the wounded"),
        Question::Fire { .. } => Some("whether and whom to shoot"),
        Question::Choice { .. } => Some("whether to take an event's offer"),
    }
}

impl<'s> Battle<'s> {
    fn new(setup: &'s Setup, dice: Dice) -> Self {
        Self {
            position: Position::new(&setup.rulebook, dice),
            players: setup.players(),
        }
    }

    fn with_dice(&self, dice: Dice) -> Self {
        Self {
            position: self.position.with_dice(dice),
            players: self.players,
        }
    }

    fn follow_plan(&mut self, decision: Decision) {
        let step = self.position.step(&mut self.players[decision.side]);
        step.expect("a written plan gives only legal orders");
    }

    /// Plays to the end.
    fn first_side_wins(mut self) -> bool {
        let ending = self.position.play_on(&mut self.players);
        ending
            .expect("a written plan gives only legal orders")
            .winner()
            == Side::First
    }

    fn trial(&self, decision: Decision) -> Trial<'_> {
        let orders = match decision.question {
            Question::Move { unit, allowed } => {
                let board = self.position.board();
                let planned = { self.players[decision.side] }.movement(board, unit, allowed);
                let others = other_moves(board, decision, unit, planned).into_iter();
                let is_legal = |&order: &Order| self.position.clone().apply(order).is_ok();
                let others = others.map(Order::Move).filter(is_legal).map(Some);
                [None].into_iter().chain(others).collect()
            }
            _ => self.position.legal_orders().into_iter().map(Some).collect(),
        };
        Trial {
            battle: self,
            is_first_side: decision.side as usize == 0,
            orders,
        }
    }
}

/// To stand, and to advance on, fall back from or charge the nearest enemy. Not all of these are legal.
fn other_moves(board: &Board, decision: Decision, unit: usize, planned: Move) -> Vec<Move> {
    let here = board.at(unit);
    let posture = board.posture(unit);
    let mut moves = Vec::new();
    if !matches!(planned, Move::Hold { .. }) {
        let facing = board.facing(unit);
        moves.push(Move::Hold { posture, facing });
    }
    let way_to = |enemy: usize| board.at(enemy) - here;
    let remoteness = |&enemy: &usize| way_to(enemy).dot(way_to(enemy));
    let enemies = board.steady(decision.side.enemy());
    let Some(enemy) = enemies.min_by(|a, b| remoteness(a).total_cmp(&remoteness(b))) else {
        return moves;
    };
    let facing = Facing::Enemy { enemy, post: here };
    let march = |goal, intent| {
        Move::March(March {
            goal,
            posture,
            facing,
            hurry: false,
            intent,
        })
    };
    moves.push(march(here + way_to(enemy), Intent::Advance));
    moves.push(march(here - way_to(enemy), Intent::FallBack));
    if !matches!(planned, Move::Charge { .. }) {
        moves.push(Move::Charge {
            target: enemy,
            open: posture.open,
            facing,
        });
    }
    moves
}

impl Dilemma for Trial<'_> {
    type Order = Option<Order>;

    fn orders(&self) -> &[Option<Order>] {
        &self.orders
    }

    fn worth(&self, order: Option<Order>, dice: Dice) -> f64 {
        let mut battle = self.battle.with_dice(dice);
        if let Some(order) = order {
            battle
                .position
                .apply(order)
                .expect("only legal orders are weighed");
        }
        (battle.first_side_wins() == self.is_first_side).into()
    }
}
