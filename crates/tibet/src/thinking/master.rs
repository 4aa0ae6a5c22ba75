//! A battle played a decision at a time, so that a master can try his veteran's likeliest ideas before he gives an order.

use super::commander::{Commander, Idea, Veteran, foremost};
use super::contest::Contest;
use super::notebook::{Head, OF_POSITION, favourite};
use super::rollout::play_out;
use super::tactic::{Intention, POSTURES, Tactic};
use crate::play::{Allowed, Board, Decision, Ending, Observer, Phase, Position, Question};
use crate::rules::{BySide, Side};
use arrayvec::ArrayVec;
use engine::dice::Dice;
use engine::master::{Dilemma, Imagination, Master};
use fearless_simd::Fallback;

const MOST_IDEAS: usize = 4;
/// He plays to the start of the turn so many on, and trusts his judgement from there.
const TURNS_AHEAD: u32 = 2;
/// He does not look ahead in a battle that he thinks this near to being won or lost.
const AS_GOOD_AS_SETTLED: f32 = 0.04;
/// Nor at a tactic of which his opinion is this much lower than of the best.
const NOT_WORTH_A_LOOK: f32 = 4.0;

type Ideas = ArrayVec<Idea, MOST_IDEAS>;

pub(crate) struct Battle<'c, 'o> {
    contest: &'c Contest,
    pub(crate) position: Position<'c, &'o mut dyn Observer>,
    pub(crate) commanders: BySide<Commander<'c>>,
    masters: BySide<Master>,
}

impl<'c, 'o> Battle<'c, 'o> {
    /// At its first decision.
    pub(crate) fn new(
        contest: &'c Contest,
        seed: u64,
        game: u64,
        observer: &'o mut dyn Observer,
    ) -> Self {
        let armies = contest.armies(seed, game);
        let dice = Dice::new(seed, game);
        let mut position =
            Position::between(&contest.setup, armies, Fallback::new(), dice, observer);
        position.begin();
        let imagination = |side| Imagination::new(seed, game).at(side as u64);
        Self {
            commanders: contest.commanders(),
            masters: BySide::new(|side| Master::new(contest.look_ahead(side), imagination(side))),
            contest,
            position,
        }
    }

    pub(crate) fn play_to_the_end(&mut self) -> Ending {
        while self.contest.has_a_master()
            && let Some(decision) = self.position.decision()
        {
            self.decide(decision);
        }
        let ending = self.position.play_on(&mut self.commanders);
        ending.expect("a commander gives only legal orders")
    }

    /// Has the side's commander answer the present `decision`.
    pub(crate) fn decide(&mut self, decision: Decision) {
        let side = decision.side;
        if self.contest.look_ahead(side) > 0
            && let Some(mut veteran) = self.commanders[side].veteran
            && let ideas = veteran.ideas(&self.position.board, decision.question)
            && ideas.len() > 1
        {
            let mut commanders = self.contest.imagined_commanders(side, veteran.takes);
            let mut unfettered = veteran;
            unfettered.under_orders = Default::default();
            commanders[side].veteran = Some(unfettered);
            // His judgement knows nothing of an author's events or points.
            let rulebook = &self.contest.setup;
            let must_play_it_out =
                rulebook.scoring.is_some() || matches!(decision.question, Question::Choice { .. });
            let trial = Trial {
                position: &self.position,
                turn: (!must_play_it_out).then_some(self.position.board.turn() + TURNS_AHEAD),
                commanders,
                side,
                ideas,
            };
            let idea = Some(self.masters[side].choose(&trial).order);
            veteran.idea = idea;
            self.commanders[side].veteran = Some(veteran);
        }
        let step = self.position.step(&mut self.commanders[side]);
        step.expect("a commander gives only legal orders");
    }
}

struct Trial<'t, 'c, O> {
    position: &'t Position<'c, O>,
    commanders: BySide<Commander<'c>>,
    side: Side,
    turn: Option<u32>,
    ideas: Ideas,
}

impl<O: Observer> Dilemma for Trial<'_, '_, O> {
    type Order = Idea;

    fn orders(&self) -> &[Idea] {
        &self.ideas
    }

    fn worth(&self, idea: Idea, dice: Dice) -> f64 {
        let mut commanders = self.commanders;
        if let Some(veteran) = &mut commanders[self.side].veteran {
            veteran.idea = Some(idea);
        }
        play_out(self.position, commanders, dice, self.side, self.turn)
    }
}

impl Veteran<'_> {
    /// His own answer to `question`, and then the others that are worth a look.
    fn ideas(mut self, board: &Board, question: Question) -> Ideas {
        let is_in_doubt = |unit| {
            let opinion = self.think(board, unit).1.opinions[OF_POSITION];
            let has_points = board.unmodified.scoring.is_some();
            !self.under_orders.has(unit) && (has_points || opinion.abs() < 0.5 - AS_GOOD_AS_SETTLED)
        };
        let mut ideas = Ideas::new();
        match question {
            Question::Move { unit, allowed } if !self.has_thought() && is_in_doubt(unit) => {
                return self.ways_to_move(board, unit, allowed);
            }
            Question::Card {
                phase: Phase::Move,
                among,
            } => {
                // The order matters only where somebody might charge first.
                let enemies = board.steady(board.profile(among.first()).side.enemy());
                let close = (among & board.field.present)
                    .that(|unit| board.survey.range(unit, enemies) < 12.0);
                let first = foremost(board, among);
                if close.has(first) && is_in_doubt(first) {
                    ideas.push(Idea::Card(first));
                    ideas.extend(close.filter(|&unit| unit != first).take(1).map(Idea::Card));
                }
            }
            Question::Fire { unit } if !self.is_battering(unit) && is_in_doubt(unit) => {
                if let Some((first, _)) = self.at_troops(board, unit) {
                    let mut others = board
                        .targets(unit)
                        .that(|it| it != first && board.aim(unit, it).is_some());
                    ideas.push(Idea::Target(first));
                    others = others - board.field.running();
                    ideas.extend(
                        others
                            .least(|it| board.survey.gap(unit, it))
                            .map(Idea::Target),
                    );
                }
            }
            Question::Wounded { unit }
                if is_in_doubt(unit) && !board.field.left_wounded.has(unit) =>
            {
                let leave = self.leaves_wounded();
                ideas.extend([leave, !leave].map(|leave| Idea::Wounded { leave }));
            }
            Question::Choice { event } if !self.is_answered(event) => {
                let take = self.takes >> event & 1 == 1;
                ideas.extend([take, !take].map(|take| Idea::Choice { take }));
            }
            _ => {}
        }
        ideas
    }

    fn ways_to_move(&self, board: &Board, unit: usize, allowed: Allowed) -> Ideas {
        let (view, thought) = self.think(board, unit);
        let opinions = Head::TACTIC.opinions(&thought.opinions);
        let mut tactics = view.tactics(board, allowed, self.mind);
        let best = opinions[favourite(opinions, tactics)];
        let mut ideas = Ideas::new();
        while tactics != 0 && !ideas.is_full() {
            let nth = favourite(opinions, tactics);
            if opinions[nth] < best - NOT_WORTH_A_LOOK {
                break;
            }
            let tactic = Tactic::ALL[nth];
            let of_postures = Head::of_posture_for(tactic).opinions(&thought.opinions);
            let posture = POSTURES[favourite(of_postures, tactic.postures(board, unit, self.mind))];
            ideas.push(Idea::Move(Intention { tactic, posture }));
            tactics &= !(1 << nth);
        }
        ideas
    }
}
