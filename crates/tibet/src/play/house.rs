//! The author's own rules in play: events and their choices, modifiers, late arrivals, and victory points.

use super::next::{EventPlace, Next, Step};
use super::situation::{Asked, Whole, asked};
use super::{Ending, Event, Observer, Position, Purpose, Question, Units, WonBy};
use crate::geometry::Body;
use crate::rules::Side;
use crate::rules::house::{Effect, Moment};
use engine::dice::{Dice, Draw, Stream, Streams};
use engine::house::{GameInPlay, Happening, Memory, Trigger};
use fearless_simd::Simd;
use std::cell::Cell;

/// Secrets that have been dealt again may leave no dice that make an offer.
const MOST_REDRAWS: u32 = 100_000;

#[expect(private_bounds, reason = "only this crate watches a battle")]
impl<'r, O: Observer, S: Simd> Position<'r, O, S> {
    /// A modifier may change an event at the start of a turn, and the event may set a modifier off.
    #[inline(never)]
    pub(super) fn open_turn(&mut self) -> Next {
        self.tell(Event::Phase("Start of the turn"));
        self.judge_modifiers();
        let moment = match self.board.field.turn {
            1 => Moment::Start,
            _ => Moment::TurnStart,
        };
        self.play_events(EventPlace { moment, nth: 0 })
    }

    #[inline(never)]
    pub(super) fn close_turn(&mut self) -> Next {
        self.tell(Event::Phase("End of the turn"));
        let moment = Moment::TurnEnd;
        self.play_events(EventPlace { moment, nth: 0 })
    }

    /// As the modifiers now leave them, since one event may set off a modifier that changes the next.
    fn triggers(&self, moment: Moment) -> &'r [Trigger] {
        self.board.events.at(moment as usize)
    }

    /// Plays a moment's events from `place` on, and stops at one that offers a choice.
    fn play_events(&mut self, mut place: EventPlace) -> Next {
        while let Some(trigger) = self.triggers(place.moment).get(place.nth) {
            let events = self.board.events;
            if trigger.is_due(events, &mut self.stage()) {
                let event = usize::from(self.board.field.memory.event);
                if let Some(engine::house::Choice { side, .. }) = events.all[event].choice
                    && self.offers_its_choice(trigger, self.dice)
                {
                    self.event = place;
                    return Next::ask(Side::BOTH[side], Question::Choice { event });
                }
                self.play_event(trigger, self.dice, false);
            }
            place.nth += 1;
        }
        self.finish(place.moment)
    }

    fn finish(&mut self, moment: Moment) -> Next {
        if moment != Moment::TurnEnd && !self.triggers(moment).is_empty() {
            self.judge_modifiers();
        }
        match moment {
            Moment::Start => self.play_events(EventPlace {
                moment: Moment::TurnStart,
                nth: 0,
            }),
            Moment::TurnStart => {
                self.board
                    .unmodified
                    .modifiers
                    .count_rolls(&mut self.stage());
                self.arrivals();
                Next::Play(Step::MovePhase)
            }
            Moment::TurnEnd => Next::Play(Step::EndTurn),
        }
    }

    /// Tries the event's chance on `dice`, unseen and to no effect.
    fn offers_its_choice(&mut self, trigger: &Trigger, dice: Dice) -> bool {
        let events = self.board.events;
        let rolls = self.board.field.memory.rolls;
        let mut trial = HouseStage {
            dice,
            answer: None,
            ..self.stage()
        };
        trigger.play(events, &mut trial);
        let was_asked = trial.was_asked.get();
        self.board.field.memory.rolls = rolls;
        was_asked
    }

    #[inline(never)]
    pub(super) fn settle_choice(&mut self, take: bool) -> Next {
        let mut place = self.event;
        let trigger = &self.triggers(place.moment)[place.nth];
        // The dice may have been changed since the offer was made, so they are drawn again until they make it.
        let mut dice = self.dice;
        let mut seeds = self
            .dice
            .stream(Purpose::Offer as u32, self.board.field.turn);
        for _ in 0..MOST_REDRAWS {
            if self.offers_its_choice(trigger, dice) {
                break;
            }
            dice = Dice::new(seeds.draw().into(), seeds.draw().into());
        }
        self.play_event(trigger, dice, take);
        place.nth += 1;
        self.play_events(place)
    }

    fn play_event(&mut self, trigger: &Trigger, dice: Dice, take: bool) {
        let events = self.board.events;
        let mut stage = HouseStage {
            dice,
            answer: Some(take),
            ..self.stage()
        };
        trigger.play(events, &mut stage);
        self.judge_stale_modifiers();
    }

    /// Replaces what no player has seen with a guess, which the position's dice decide.
    pub(super) fn deal_secrets_again(&mut self) {
        let events = &self.board.unmodified.house.events;
        events.deal_secrets_again(&mut self.board.field.memory, self.dice);
        self.judge_stale_modifiers();
    }

    fn judge_stale_modifiers(&mut self) {
        let modifiers = &self.board.unmodified.modifiers;
        if modifiers.are_stale(&mut self.stage()) {
            let set = modifiers.judge_stale(&mut self.stage());
            self.board.turn_to(set);
        }
    }

    #[inline(never)]
    fn judge_modifiers(&mut self) {
        let modifiers = &self.board.unmodified.modifiers;
        if !modifiers.is_empty() {
            let set = modifiers.judge(&mut self.stage());
            self.board.turn_to(set);
        }
    }

    fn arrivals(&mut self) {
        for (number, arrival) in self.board.rulebook.arrivals.iter().enumerate() {
            let field = &self.board.field;
            let coming = field.arriving[number] & field.late;
            if !coming.any() || field.turn < arrival.turn {
                continue;
            }
            let title = &arrival.firing.label;
            let mut stage = self.stage();
            let mut condition_dice = stage.dice(arrival.purpose, 1);
            let mut chance_dice = stage.dice(arrival.purpose, 0);
            let thrown = arrival
                .when
                .throw(&mut condition_dice, |fact| stage.fact(fact));
            let holds = arrival.when.holds(&thrown, |fact| stage.fact(fact));
            let rolls = arrival.when.rolls(&thrown, |fact| stage.fact(fact));
            stage.memory().rolls.add(rolls);
            stage.hear(Happening::tested(title, &arrival.when, thrown, holds));
            if holds && arrival.odds.happens(title, &mut stage, &mut chance_dice) {
                coming.for_each(|id| self.bring_on(id, number));
            }
        }
    }

    /// It waits at its edge to march on. One that was given a place in a strip is put down on the edge
    /// behind that or, failing room, waits for the next roll.
    fn bring_on(&mut self, id: usize, arrival: usize) {
        let board = &mut self.board;
        let side = board.profile(id).side;
        let start = *board.body(id);
        if board.member(id).entry.is_some() {
            board.field.waiting.set(id, true);
            board.survey.place(id, &start, board.field.present);
        } else {
            let brief = &board.rulebook.briefs[side];
            let edge = brief.strip().map_or(brief.home, |strip| strip.edge);
            let at = edge.level_with(start.at, start.half.y, board.ground.size);
            let on_edge = board.settled(Body { at, ..start });
            let Some(body) = board.any_room_near(id, on_edge, None, |_| true) else {
                return;
            };
            board.place(id, body);
        }
        let field = &mut board.field;
        field.late.set(id, false);
        field.present.set(id, true);
        field.tolls[side].began_with += u32::from(field.units[id].began_with);
        self.tell(Event::Came { unit: id, arrival });
    }

    /// Who has won, where victory points can overturn how the fighting ended.
    #[inline(never)]
    pub(super) fn verdict(&mut self, ending: Ending) -> Ending {
        let board = &self.board;
        let Some(score) = &board.unmodified.scoring else {
            return ending;
        };
        let known = |fact, points| match asked(fact, &board.ground.terrain) {
            Asked::Whole(Whole::VictoryPoints) => points,
            _ => board.situation(fact),
        };
        let verdict = score.judge(&self.dice, 0.0, known);
        self.board.field.points = verdict.score;
        self.board.field.memory.rolls.add(verdict.rolls);
        self.tell(Event::Scored(&verdict.thrown));
        let scorer = self.board.unmodified.scorer;
        let winner = if verdict.is_a_win {
            scorer
        } else {
            scorer.enemy()
        };
        match winner == ending.winner() {
            true => ending,
            false => Ending::new(winner, WonBy::Points),
        }
    }

    #[inline(never)]
    fn strike(&mut self, id: usize, effect: Effect, amount: f64, deck: &mut Stream) {
        // Whatever befalls a sleeping unit wakes it.
        self.wake(Units::one(id));
        let board = &mut self.board;
        let is_steady = !(board.field.running() | board.field.waiting).has(id);
        let weapons = &board.rulebook.charts.weapons;
        let can_jam =
            |arm: Option<usize>| arm.is_some_and(|row| weapons[row].malfunction.is_some());
        let guns = board.profile(id).arms.map(can_jam);
        match effect {
            Effect::Hits => {}
            Effect::Pin if is_steady => board.pin(id),
            Effect::Shake if is_steady => board.field.shaken.set(id, true),
            Effect::Jam if guns.contains(&true) => {
                board.field.units[id].jammed = guns;
                board.field.jammed.set(id, true);
            }
            Effect::Pin | Effect::Shake | Effect::Jam | Effect::Wake | Effect::Change(_) => return,
        }
        self.tell(Event::Struck { unit: id, effect });
        if effect == Effect::Hits {
            self.take_hits(id, amount as u32, None, deck);
        }
    }

    fn stage(&mut self) -> HouseStage<'_, 'r, O, S> {
        HouseStage {
            dice: self.dice,
            position: self,
            answer: Some(false),
            was_asked: Cell::new(false),
        }
    }
}

/// A position as house rules see it.
struct HouseStage<'s, 'r, O, S> {
    position: &'s mut Position<'r, O, S>,
    dice: Dice,
    /// Whether a choice is taken. With `None` it is not, and the observer hears nothing.
    answer: Option<bool>,
    was_asked: Cell<bool>,
}

impl<O: Observer, S: Simd> GameInPlay for HouseStage<'_, '_, O, S> {
    type Who = usize;
    type Effect = Effect;
    type Dice = Stream;

    // A turn has so few such rolls that nothing is saved by keeping quiet.
    const NARRATES: bool = true;

    fn memory(&mut self) -> &mut Memory {
        &mut self.position.board.field.memory
    }

    fn fact(&self, fact: usize) -> f64 {
        self.position.board.situation(fact)
    }

    fn dice(&self, purpose: u32, part: u32) -> Stream {
        let turn = self.position.board.field.turn;
        self.dice.stream(purpose, turn | part << 8)
    }

    fn stream(&self, purpose: u32, situation: u32) -> Stream {
        self.dice.stream(purpose, situation)
    }

    fn group(&self, who: usize) -> u64 {
        let board = &self.position.board;
        board.named(&board.unmodified.house.targets[who]).0.into()
    }

    fn remaining(&self, among: u64) -> u64 {
        among & u64::from(self.position.board.field.present.0)
    }

    fn chooses(&mut self, _event: usize) -> bool {
        self.was_asked.set(true);
        self.answer == Some(true)
    }

    fn apply(&mut self, effect: Effect, struck: u64, amount: f64, dice: &mut Stream) {
        if let Effect::Change(changes) = effect {
            return self.position.change_ground(changes);
        }
        for id in Units(struck as u32) {
            self.position.strike(id, effect, amount, dice);
        }
    }

    fn hear(&mut self, happening: Happening) {
        if self.answer.is_some() {
            self.position.tell(Event::House(happening));
        }
    }
}
