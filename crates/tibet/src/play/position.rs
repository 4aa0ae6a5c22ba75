//! All that changes in a battle, and the ways to play on from it.

use super::cards::Cards;
use super::next::{EventPlace, Leg, Next, Rest, Step};
use super::round::Turns;
use super::{
    Allowed, Board, Decision, Ending, Event, Observer, Order, Phase, Player, Purpose, Question,
    Units,
};
use crate::lanes::apart;
use crate::rules::army::Army;
use crate::rules::{BySide, Illegal, Rulebook, Side};
use engine::dice::{Dice, Stream, Streams};
use fearless_simd::{Fallback, Simd};

/// A battle that waits for a decision, or is over. A copy is a few kilobytes, with nothing on the heap.
///
/// ```
/// use engine::dice::Dice;
/// use engine::scenario::Library;
/// use tibet::{BySide, Position, Question, Side, WrittenPlan};
///
/// let library = Library::new(vec![tibet::RULESET], configs::files());
/// let game = library.scenario("guru").unwrap().build().unwrap().game;
/// let plans = BySide::new(|side| game.plan(side as usize).typed::<WrittenPlan>());
/// let mut players = BySide::new(|side| plans[side].player());
///
/// // The plans play as far as the first move.
/// let mut position = Position::new(plans[Side::First].rulebook(), Dice::new(1, 0));
/// while let Some(decision) = position.decision() {
///     if let Question::Move { .. } = decision.question {
///         break;
///     }
///     position.step(&mut players[decision.side]).unwrap();
/// }
///
/// // Each order is then tried on the same ten other sets of dice.
/// let first_side_wins = |order| {
///     let is_won = |&trial: &u64| {
///         let mut copy = position.with_dice(Dice::new(2, trial));
///         copy.apply(order).unwrap();
///         copy.play_on(&mut players.clone()).unwrap().winner() == Side::First
///     };
///     (0..10).filter(is_won).count()
/// };
/// assert!(position.legal_orders().into_iter().map(first_side_wins).max() > Some(0));
/// ```
#[derive(Clone)]
pub struct Position<'r, O = (), S = Fallback> {
    pub(crate) board: Board<'r, S>,
    pub(crate) next: Next,
    pub(crate) cards: Cards,
    /// The move that waits on a [`Question::Wounded`], and the event that waits on a [`Question::Choice`].
    pub(super) leg: Leg,
    pub(super) event: EventPlace,
    /// Where the move that is being made turns.
    pub(super) turns: Turns,
    pub(super) dice: Dice,
    pub(crate) observer: O,
}

impl<'r> Position<'r> {
    /// A battle in which the sides are about to set up.
    pub fn new(rulebook: &'r Rulebook, dice: Dice) -> Self {
        let armies = BySide::new(|side| Army::new(rulebook, side));
        let board = Board::new(rulebook, armies, Fallback::new());
        let mut position = Self::on(board, dice, ());
        position.board.field.memory.keep_sightings();
        position.next = position.go_on_setting_up(rulebook.briefs.first_to_set_up());
        position
    }

    /// A copy in which `dice` decide every roll and card that is still to come, and every secret.
    pub fn with_dice(&self, dice: Dice) -> Self {
        self.imagined(dice, Fallback::new(), ())
    }
}

#[expect(private_bounds, reason = "only this crate watches a battle")]
impl<'r, O: Observer, S: Simd> Position<'r, O, S> {
    pub fn board(&self) -> &Board<'r, S> {
        &self.board
    }

    /// `None` once the battle is over.
    pub fn decision(&self) -> Option<Decision> {
        match self.next {
            Next::Decide(decision) => Some(decision),
            Next::Play(_) | Next::Over(_) => None,
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        matches!(self.next, Next::Over(_))
    }

    /// See [`Board::legal_orders`].
    pub fn legal_orders(&self) -> Vec<Order> {
        let orders = |decision| self.board.legal_orders(decision);
        self.decision().map(orders).unwrap_or_default()
    }

    /// Carries out `order`, and plays on to the next decision. An illegal order changes nothing.
    pub fn apply(&mut self, order: Order) -> Result<(), Illegal> {
        let decision = self.decision().ok_or(Illegal::NotAsked)?;
        let next = self.obey(decision, order)?;
        self.play_to_a_decision(next);
        Ok(())
    }

    /// The same with the order that `player` gives, who must command the side that decides.
    pub fn step(&mut self, player: &mut impl Player) -> Result<(), Illegal> {
        let decision = self.decision().ok_or(Illegal::NotAsked)?;
        let next = self.ask(player, decision)?;
        self.play_to_a_decision(next);
        Ok(())
    }

    /// Plays to the end, or stops at a decision to which a player gives an illegal order.
    #[inline(always)]
    pub fn play_on(&mut self, players: &mut BySide<impl Player>) -> Result<Ending, Illegal> {
        let ending = self.play_until(players, u32::MAX)?;
        Ok(ending.expect("no battle lasts so long"))
    }

    /// The same, but it stops with `None` when that `turn` comes to its moves.
    #[inline(always)]
    pub(crate) fn play_until(
        &mut self,
        players: &mut BySide<impl Player>,
        turn: u32,
    ) -> Result<Option<Ending>, Illegal> {
        apart!(self, {
            let mut next = self.next;
            loop {
                next = match next {
                    Next::Play(Step::MovePhase) if self.board.field.turn >= turn => {
                        self.next = next;
                        return Ok(None);
                    }
                    Next::Play(Step::NextCard) => match self.cards.phase {
                        Phase::Move => self.play_cards(players, Phase::Move)?,
                        Phase::Fire => self.play_cards(players, Phase::Fire)?,
                    },
                    Next::Play(step) => self.play(step),
                    Next::Decide(decision) => {
                        self.next = next;
                        self.ask(&mut players[decision.side], decision)?
                    }
                    Next::Over(ending) => {
                        self.next = next;
                        return Ok(Some(ending));
                    }
                };
            }
        })
    }

    /// Takes the steps and decisions of one card after another, as [`Self::play_on`] would, until
    /// something else comes next. Most of a battle is this, and so it runs with no jump between them.
    #[inline(always)]
    fn play_cards(
        &mut self,
        players: &mut BySide<impl Player>,
        phase: Phase,
    ) -> Result<Next, Illegal> {
        loop {
            let card = self.next_card(phase);
            let Next::Decide(Decision {
                side,
                question: Question::Card { among, .. },
            }) = card
            else {
                return Ok(card);
            };
            let player = &mut players[side];
            let unit = player.card(&self.board, phase, among);
            let given = self.give_card(side, phase, among, unit);
            let action = given.inspect_err(|_| self.next = card)?;
            let Next::Decide(decision) = action else {
                continue;
            };
            let obeyed = match decision.question {
                Question::Move { unit, allowed } => self.ask_for_move(player, unit, allowed),
                Question::Fire { unit } => self.ask_for_fire(player, unit).map(|()| Rest::Nothing),
                _ => return Ok(Next::Decide(decision)),
            };
            match obeyed {
                Ok(Rest::Nothing) => {}
                Ok(rest) => return Ok(self.after(unit, rest)),
                Err(illegal) => {
                    self.next = Next::Decide(decision);
                    return Err(illegal);
                }
            }
        }
    }

    /// What comes next, with the `rest` of the card of `unit` still to be played.
    #[inline(always)]
    fn after(&self, unit: usize, rest: Rest) -> Next {
        let side = self.board.profile(unit).side;
        match rest {
            Rest::Nothing => Next::Play(Step::NextCard),
            Rest::Move(allowed) => Next::ask(side, Question::Move { unit, allowed }),
            Rest::Wounded => Next::ask(side, Question::Wounded { unit }),
        }
    }

    /// Plays a battle between armies that were set up already as far as its first decision.
    pub(crate) fn begin(&mut self) {
        self.board.field.memory.keep_sightings();
        self.play_to_a_decision(self.next);
    }

    /// A copy in which `dice` decide all that is still to come. Every look ahead begins here.
    pub(crate) fn imagined<W: Observer, T: Simd>(
        &self,
        dice: Dice,
        simd: T,
        observer: W,
    ) -> Position<'r, W, T> {
        let mut cards = self.cards.clone();
        cards.reshuffle(dice, self.board.field.turn);
        let mut copy = Position {
            board: self.board.measured_with(simd),
            next: self.next,
            leg: self.leg,
            event: self.event,
            turns: self.turns.clone(),
            cards,
            dice,
            observer,
        };
        copy.deal_secrets_again();
        copy
    }

    fn play_to_a_decision(&mut self, mut next: Next) {
        while let Next::Play(step) = next {
            next = self.play(step);
        }
        self.next = next;
    }

    #[inline(always)]
    pub(crate) fn ask(
        &mut self,
        player: &mut impl Player,
        decision: Decision,
    ) -> Result<Next, Illegal> {
        let side = decision.side;
        apart!(self, {
            match decision.question {
                Question::SetUp(question) => {
                    let order = player.set_up(&self.board, question);
                    self.set_up(side, order)
                }
                Question::Card { phase, among } => {
                    let unit = player.card(&self.board, phase, among);
                    self.give_card(side, phase, among, unit)
                }
                Question::Move { unit, allowed } => {
                    let rest = self.ask_for_move(player, unit, allowed)?;
                    Ok(self.after(unit, rest))
                }
                Question::Wounded { unit } => {
                    let leave = player.leaves_wounded(&self.board, unit);
                    let rest = self.settle_wounded(unit, leave);
                    player.see_move(&self.board, unit);
                    Ok(self.after(unit, rest))
                }
                Question::Fire { unit } => {
                    self.ask_for_fire(player, unit)?;
                    Ok(Next::Play(Step::NextCard))
                }
                Question::Choice { event } => {
                    let take = player.takes_choice(&self.board, event);
                    Ok(self.settle_choice(take))
                }
            }
        })
    }

    #[inline(always)]
    fn ask_for_move(
        &mut self,
        player: &mut impl Player,
        unit: usize,
        allowed: Allowed,
    ) -> Result<Rest, Illegal> {
        let order = player.movement(&self.board, unit, allowed);
        let rest = self.make_move(unit, allowed, order)?;
        if let Rest::Nothing = rest {
            player.see_move(&self.board, unit);
        }
        Ok(rest)
    }

    #[inline(always)]
    fn ask_for_fire(&mut self, player: &mut impl Player, unit: usize) -> Result<(), Illegal> {
        let shot = player.fire(&self.board, unit).map(|aim| aim.shot);
        self.fire(unit, shot)
    }

    fn obey(&mut self, decision: Decision, order: Order) -> Result<Next, Illegal> {
        let side = decision.side;
        match (decision.question, order) {
            (Question::SetUp(_), Order::SetUp(order)) => self.set_up(side, order),
            (Question::Card { phase, among }, Order::Card { unit }) => {
                self.give_card(side, phase, among, unit)
            }
            (Question::Move { unit, allowed }, Order::Move(order)) => {
                let rest = self.make_move(unit, allowed, order)?;
                Ok(self.after(unit, rest))
            }
            (Question::Wounded { unit }, Order::Wounded { leave }) => {
                let rest = self.settle_wounded(unit, leave);
                Ok(self.after(unit, rest))
            }
            (Question::Fire { unit }, Order::Fire { target }) => {
                let aim = |target| self.board.aim(unit, target).ok_or(Illegal::Target);
                let shot = target.map(aim).transpose()?.map(|aim| aim.shot);
                self.fire(unit, shot)?;
                Ok(Next::Play(Step::NextCard))
            }
            (Question::Fire { unit }, Order::Batter { wall }) => {
                self.batter(unit, wall)?;
                Ok(Next::Play(Step::NextCard))
            }
            (Question::Choice { .. }, Order::Choice { take }) => Ok(self.settle_choice(take)),
            _ => Err(Illegal::NotAsked),
        }
    }

    fn on(board: Board<'r, S>, dice: Dice, observer: O) -> Self {
        Self {
            board,
            next: Next::Play(Step::Lamas),
            cards: Cards::new(Phase::Move, Units::default(), dice, 0),
            leg: Leg::default(),
            event: EventPlace::default(),
            turns: Turns::new(),
            dice,
            observer,
        }
    }

    /// A battle between `armies` that are set up already. Nothing is decided until it is played on.
    pub(crate) fn between(
        rulebook: &'r Rulebook,
        armies: BySide<&Army>,
        simd: S,
        dice: Dice,
        observer: O,
    ) -> Self {
        let armies = BySide::new(|side| armies[side].clone());
        let mut position = Self::on(Board::new(rulebook, armies, simd), dice, observer);
        position.board.deploy(Side::Second);
        position.board.deploy(Side::First);
        position
    }

    /// Goes back to the `opening` between the same armies, which is quicker than setting up afresh.
    pub(crate) fn start_again(&mut self, opening: &Board<'r, S>, dice: Dice) {
        self.board.reset_to(opening);
        self.next = Next::Play(Step::Lamas);
        self.dice = dice;
    }

    #[cfg(test)]
    pub(crate) fn watched_by<W>(self, observer: W) -> Position<'r, W, S> {
        Position {
            board: self.board,
            next: self.next,
            cards: self.cards,
            leg: self.leg,
            event: self.event,
            turns: self.turns,
            dice: self.dice,
            observer,
        }
    }

    #[inline(always)]
    pub(crate) fn simd(&self) -> S {
        self.board.simd()
    }

    #[inline(always)]
    pub(super) fn tell(&mut self, event: Event) {
        self.observer.see(event, &self.board.field);
    }

    /// This unit's dice for this purpose in this turn; `nth` tells its arms or its tests apart.
    #[inline(always)]
    pub(super) fn rolls(&self, purpose: Purpose, nth: usize, id: usize) -> Stream {
        let field = &self.board.field;
        let situation = field.turn << 16 | u32::from(field.units[id].dice_key);
        self.dice.stream(purpose as u32 + nth as u32, situation)
    }
}
