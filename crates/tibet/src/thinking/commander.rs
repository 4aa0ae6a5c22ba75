//! Whoever commands a side: its written plan, a veteran, or the two between them.

use super::marksman::facts_of_a_target;
use super::notebook::{Head, Notebook, OF_POSITION, chances, drawn, favourite};
use super::tactic::{Intention, Options, POSTURES, Tactic};
use super::view::View;
use crate::lanes::apart;
use crate::network::{Judgement, OPINIONS, TARGET_FACTS, Thought, add_scaled, dot};
use crate::plan::PlanPlayer;
use crate::plan::mind::{Habit, Mind};
use crate::play::{Aim, Allowed, Board, MOST_UNITS, Move, Phase, Player, Units};
use crate::rules::Side;
use crate::rules::army::{SetUp, SetUpOrder};
use fearless_simd::Simd;
use std::cell::RefCell;

/// An answer that a master has settled on, or is trying.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Idea {
    Card(usize),
    Move(Intention),
    Wounded { leave: bool },
    Target(usize),
    Choice { take: bool },
}

#[derive(Clone, Copy)]
pub(crate) struct Commander<'c> {
    pub(super) written: PlanPlayer<'c>,
    pub(super) veteran: Option<Veteran<'c>>,
}

#[derive(Clone, Copy)]
pub(super) struct Veteran<'c> {
    pub(super) mind: &'c Mind,
    pub(super) judgement: &'c Judgement,
    /// The events whose choices he takes, as bits.
    pub(super) takes: u64,
    pub(super) under_orders: Units,
    /// With one, he chooses by lot and keeps notes.
    pub(super) notebook: Option<&'c RefCell<Notebook>>,
    /// His answer to the next question, whatever he thinks of it.
    pub(super) idea: Option<Idea>,
    /// He stands in for an enemy whose plan is not known.
    is_imagined: bool,
    /// The unit that has the card, and what he thought of it.
    card: Option<(View, [f32; OPINIONS])>,
    /// The guns that he has sent against a wall.
    battering: Units,
}

impl<'c> Veteran<'c> {
    pub(super) fn new(mind: &'c Mind, takes: u64) -> Self {
        Self {
            judgement: &mind.judgement,
            under_orders: mind.under_orders,
            notebook: None,
            idea: None,
            is_imagined: false,
            card: None,
            battering: Units::default(),
            mind,
            takes,
        }
    }

    /// The enemy as a commander of that `mind` imagines him.
    pub(super) fn imagined(mind: &'c Mind) -> Self {
        Self {
            under_orders: Units::default(),
            is_imagined: true,
            ..Self::new(mind, u64::MAX)
        }
    }

    /// Whether the written plan answers the choice of `event`.
    pub(super) fn is_answered(&self, event: usize) -> bool {
        !self.is_imagined && self.mind.is_answered[event]
    }

    pub(super) fn has_thought(&self) -> bool {
        self.card.is_some()
    }

    pub(super) fn is_battering(&self, unit: usize) -> bool {
        self.battering.has(unit)
    }

    #[inline(always)]
    pub(super) fn think<S: Simd>(&self, board: &Board<S>, unit: usize) -> (View, Thought) {
        apart!(board, {
            let (view, facts) = View::take(board, unit);
            (view, self.judgement.think(board.simd(), &facts))
        })
    }

    /// What he thinks the battle is worth to `side`, from 0 to 1; `None` if it has no steady unit to think from.
    #[inline(always)]
    pub(super) fn worth<S: Simd>(&self, board: &Board<S>, side: Side) -> Option<f32> {
        let units = board.steady(side);
        let opinions = units.map(|unit| self.think(board, unit).1.opinions[OF_POSITION]);
        units
            .any()
            .then(|| 0.5 + opinions.sum::<f32>() / units.size() as f32)
    }

    #[inline(always)]
    fn choose(
        &self,
        opinions: &[f32; OPINIONS],
        head: Head,
        options: Options,
        is_noted: bool,
    ) -> usize {
        match self.notebook.filter(|_| is_noted) {
            Some(notebook) => notebook.borrow_mut().choose(head, options),
            None => favourite(head.opinions(opinions), options),
        }
    }

    /// If his first order comes to nothing he gives the next best, without thinking again.
    #[inline(always)]
    fn movement<S: Simd>(&mut self, board: &Board<S>, unit: usize, allowed: Allowed) -> Move {
        let is_first_order = self.card.is_none();
        if is_first_order {
            let (view, thought) = self.think(board, unit);
            if let Some(notebook) = self.notebook {
                notebook.borrow_mut().note(unit, board.turn(), &thought);
            }
            self.card = Some((view, thought.opinions));
        }
        let (view, opinions) = self.card.as_ref().expect("he has just thought");
        let intention = if let Some(Idea::Move(intention)) = self.idea.take() {
            intention
        } else {
            let tactics = view.tactics(board, allowed, self.mind);
            let tactic = Tactic::ALL[self.choose(opinions, Head::TACTIC, tactics, is_first_order)];
            let postures = tactic.postures(board, unit, self.mind);
            let head = Head::of_posture_for(tactic);
            let posture = POSTURES[self.choose(opinions, head, postures, is_first_order)];
            Intention { tactic, posture }
        };
        self.battering.set(unit, intention.tactic == Tactic::Batter);
        view.order(board, intention)
    }

    pub(super) fn leaves_wounded(&mut self) -> bool {
        if let Some(Idea::Wounded { leave }) = self.idea.take() {
            return leave;
        }
        let leaves =
            |(_, opinions): &(View, _)| self.choose(opinions, Head::LEAVE_WOUNDED, 0b11, true) == 1;
        self.card.as_ref().is_some_and(leaves)
    }

    /// He does not hold his fire, unless he is forbidden long shots.
    #[inline(always)]
    fn fire<'b, S: Simd>(&mut self, board: &'b Board<S>, unit: usize) -> Option<Aim<'b>> {
        if let Some(Idea::Target(target)) = self.idea.take() {
            return board.aim(unit, target);
        }
        let at_a_wall = || board.aim_at_wall(unit, board.walls_to_batter(unit).next()?);
        if self.battering.has(unit)
            && let Some(aim) = at_a_wall()
        {
            return Some(aim);
        }
        self.at_troops(board, unit)
            .map(|(_, aim)| aim)
            .or_else(at_a_wall)
    }

    /// The enemy that he most wants to hit, of those on whom a good part of the unit bears if there are any.
    #[inline(always)]
    pub(super) fn at_troops<'b, S: Simd>(
        &self,
        board: &'b Board<S>,
        unit: usize,
    ) -> Option<(usize, Aim<'b>)> {
        let mut targets = board.targets(unit);
        if !self.mind.may(Habit::LongShots) && !board.field.charged.has(unit) {
            targets = board
                .survey
                .within(unit, board.profile(unit).range / 2.0, targets);
        }
        let is_a_choice = targets.several();
        let mut appeals = [0.0; MOST_UNITS];
        for enemy in targets.only_if(is_a_choice) {
            appeals[enemy] = match self.mind.may(Habit::ChoosingTargets) {
                true => dot(
                    board.simd(),
                    &self.judgement.of_targets,
                    &facts_of_a_target(board, unit, enemy),
                ),
                false => -board.survey.gap(unit, enemy),
            };
        }
        let appeals = &appeals[..targets.last()? + 1];
        let mut for_want_of_better = None;
        while targets.any() {
            let notebook = self.notebook.filter(|_| targets.several());
            let chances = notebook.map(|_| chances::<MOST_UNITS>(appeals, targets.0));
            let target = match notebook.zip(chances.as_ref()) {
                Some((notebook, chances)) => drawn(chances, &mut notebook.borrow_mut().dice),
                None => favourite(appeals, targets.0),
            };
            let aim = board.aim_in_range(unit, target);
            if let Some(aim) = aim.filter(|aim| aim.bearing() >= 0.5) {
                if let Some((notebook, chances)) = notebook.zip(chances) {
                    let mut to_repeat = [0.0; TARGET_FACTS];
                    for enemy in targets {
                        let surprise = f32::from(enemy == target) - chances[enemy];
                        add_scaled(
                            board.simd(),
                            &mut to_repeat,
                            &facts_of_a_target(board, unit, enemy),
                            surprise,
                        );
                    }
                    notebook.borrow_mut().note_shot(board.turn(), to_repeat);
                }
                return Some((target, aim));
            }
            for_want_of_better = for_want_of_better.or(aim.map(|aim| (target, aim)));
            targets.set(target, false);
        }
        for_want_of_better
    }
}

/// The unit that is nearest to the enemy goes first, since it may not get another chance.
#[inline(always)]
pub(super) fn foremost<S: Simd>(board: &Board<S>, among: Units) -> usize {
    let first = among.first();
    if !among.several() {
        return first;
    }
    let enemies = board.steady(board.profile(first).side.enemy());
    let nearest = among.least(
        #[inline(always)]
        |unit| board.survey.range(unit, enemies),
    );
    nearest.unwrap_or(first)
}

impl<'c> Commander<'c> {
    /// The veteran, if it is he who decides for `unit`.
    #[inline(always)]
    pub(super) fn in_charge_of(&mut self, unit: usize) -> Option<&mut Veteran<'c>> {
        self.veteran
            .as_mut()
            .filter(|it| !it.under_orders.has(unit))
    }
}

impl Player for Commander<'_> {
    fn set_up<S: Simd>(&mut self, board: &Board<S>, question: SetUp) -> SetUpOrder {
        self.written.set_up(board, question)
    }

    #[inline(always)]
    fn card<S: Simd>(&mut self, board: &Board<S>, phase: Phase, among: Units) -> usize {
        let Some(veteran) = &mut self.veteran else {
            return self.written.card(board, phase, among);
        };
        veteran.card = None;
        match veteran.idea.take() {
            Some(Idea::Card(unit)) => unit,
            _ => foremost(board, among),
        }
    }

    #[inline(always)]
    fn movement<S: Simd>(&mut self, board: &Board<S>, unit: usize, allowed: Allowed) -> Move {
        match self.in_charge_of(unit) {
            Some(veteran) => apart!(board, veteran.movement(board, unit, allowed)),
            None => apart!(board, self.written.movement(board, unit, allowed)),
        }
    }

    fn leaves_wounded<S: Simd>(&mut self, board: &Board<S>, unit: usize) -> bool {
        match self.in_charge_of(unit) {
            Some(veteran) => veteran.leaves_wounded(),
            None => self.written.leaves_wounded(board, unit),
        }
    }

    #[inline(always)]
    fn fire<'b, S: Simd>(&mut self, board: &'b Board<S>, unit: usize) -> Option<Aim<'b>> {
        match self.in_charge_of(unit) {
            Some(veteran) => apart!(board, veteran.fire(board, unit)),
            None => apart!(board, self.written.fire(board, unit)),
        }
    }

    fn takes_choice<S: Simd>(&mut self, board: &Board<S>, event: usize) -> bool {
        let Some(veteran) = self.veteran.as_mut().filter(|it| !it.is_answered(event)) else {
            return self.written.takes_choice(board, event);
        };
        match veteran.idea.take() {
            Some(Idea::Choice { take }) => take,
            _ => veteran.takes >> event & 1 == 1,
        }
    }

    #[inline(always)]
    fn see_move<S: Simd>(&mut self, board: &Board<S>, unit: usize) {
        self.written.see_move(board, unit);
    }
}
