//! One battle, judged turn by turn and card by card by playing on from it.

use crate::play::{
    Board, Decision, Facing, Intent, March, Move, Observer, Order, Player, Position, Question,
};
use crate::rules::{BySide, Side};
use crate::thinking::{Battle, Commander, Contest, as_a_chance, play_out};
use engine::dice::Dice;
use engine::game::{Course, Edge, Playouts, Stake};
use engine::master::{Dilemma, Imagination};
use fearless_simd::Fallback;

/// A battle has so many decisions that only one in this many is weighed.
const ONE_IN: u32 = 7;

/// Between veterans an order is followed for so many turns, and then they say what the battle is worth. That agrees
/// closely with playing on to the end, and varies so much less that this part of the playouts tells more.
const HORIZON: u32 = 3;
const VETERANS_PART: u32 = 3;

/// The `orders` that are weighed at a decision of `side`. `None` is whatever its commander does.
struct Trial<'c> {
    position: Position<'c>,
    commanders: BySide<Commander<'c>>,
    side: Side,
    orders: Vec<Option<Order>>,
    /// The turn at which an imagined battle is judged, unless it is played out.
    judged_at: Option<u32>,
}

pub(crate) fn course(contest: &Contest, seed: u64, number: u64, playouts: Playouts) -> Course {
    let imagination = Imagination::new(seed, number);
    let mut unseen = ();
    let mut battle = Battle::new(contest, seed, number, &mut unseen);
    let mut wins = Vec::new();
    while let Some(decision) = battle.position.decision() {
        while wins.len() < battle.position.board().turn() as usize {
            let is_won = |nth| {
                is_won(
                    &battle.position,
                    battle.commanders,
                    imagination.dice(nth),
                    Side::First,
                )
            };
            wins.push(playouts.wins(is_won));
        }
        battle.decide(decision);
    }
    Course {
        period: "turn".to_owned(),
        wins,
        is_won: battle.play_to_the_end().winner() == Side::First,
    }
}

/// Setting up, and which unit takes a card, are left to the plans and not weighed.
pub(crate) fn stakes(contest: &Contest, seed: u64, number: u64, playouts: u32) -> Vec<Stake> {
    let imagination = Imagination::new(seed, number);
    let mut unseen = ();
    let mut battle = Battle::new(contest, seed, number, &mut unseen);
    let playouts = match contest.is_between_thinkers() {
        true => playouts.div_ceil(VETERANS_PART),
        false => playouts,
    };
    let horizon = contest.is_between_thinkers().then_some(HORIZON);
    let mut stakes = Vec::new();
    while let Some(decision) = battle.position.decision() {
        if let Some(kind) = kind(decision.question)
            && let trial = Trial::new(&battle, decision, horizon)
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
        battle.decide(decision);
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

/// A master plays on as his veteran would. A battle that is won is worth over a half, whatever its losses.
fn is_won<'c, O: Observer>(
    position: &Position<'c, O>,
    commanders: BySide<Commander<'c>>,
    dice: Dice,
    side: Side,
) -> bool {
    play_out(position, commanders, dice, side, None) > 0.5
}

impl<'c> Trial<'c> {
    fn new(battle: &Battle<'c, '_>, decision: Decision, horizon: Option<u32>) -> Self {
        let position = battle
            .position
            .imagined(Dice::new(0, 0), Fallback::new(), ());
        let orders = match decision.question {
            Question::Move { unit, allowed } => {
                let board = position.board();
                let planned = { battle.commanders[decision.side] }.movement(board, unit, allowed);
                let others = other_moves(board, decision, unit, planned).into_iter();
                let is_legal = |order: &Move| board.check_move(unit, allowed, order).is_ok();
                let others = others.filter(is_legal).map(Order::Move).map(Some);
                [None].into_iter().chain(others).collect()
            }
            _ => position.legal_orders().into_iter().map(Some).collect(),
        };
        Self {
            commanders: battle.commanders,
            side: decision.side,
            judged_at: horizon.map(|turns| position.board().turn() + turns),
            position,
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
        let mut position = self.position.with_dice(dice);
        if let Some(order) = order {
            position
                .apply(order)
                .expect("only legal orders are weighed");
        }
        match self.judged_at {
            None => is_won(&position, self.commanders, dice, self.side).into(),
            turn => as_a_chance(play_out(&position, self.commanders, dice, self.side, turn)),
        }
    }
}
