//! The author's own rules in play: the table as the stage for them, late arrivals, and victory points.

use super::units::MOST_UNITS;
use super::{Battle, Ending, Event, Observer, Units};
use crate::figures::{Figures, Rank};
use crate::geometry::{Body, lesser, point};
use crate::rules::Side;
use crate::rules::facts::FAR;
use crate::rules::house::{Effect, Moment};
use crate::rules::situation::{Asked, OfSide, Whole, asked};
use engine::dice::{Stream, Streams};
use engine::house::{GameInPlay, Happening, MOST_COUNTERS, Memory, points};
use fearless_simd::Simd;

impl<O: Observer, S: Simd> Battle<'_, O, S> {
    /// A modifier may change an event at the start of a turn, and the event may set a modifier off.
    #[inline(never)]
    pub(super) fn open_turn(&mut self) {
        self.tell(Event::Phase("Start of the turn"));
        if self.field.turn == 1
            && !self
                .setup
                .house
                .events
                .at(Moment::Start as usize)
                .is_empty()
        {
            self.judge_modifiers();
            self.events(Moment::Start);
        }
        self.judge_modifiers();
        if !self
            .setup
            .house
            .events
            .at(Moment::TurnStart as usize)
            .is_empty()
        {
            self.events(Moment::TurnStart);
            self.judge_modifiers();
        }
        self.arrivals();
    }

    #[inline(never)]
    pub(super) fn close_turn(&mut self) {
        self.tell(Event::Phase("End of the turn"));
        self.events(Moment::TurnEnd);
    }

    #[inline(never)]
    fn events(&mut self, moment: Moment) {
        let unmodified = self.unmodified;
        for nth in 0..self.setup.house.events.at(moment as usize).len() {
            // One event may set off a modifier that changes the next.
            let events = &self.setup.house.events;
            let trigger = &events.at(moment as usize)[nth];
            if trigger.is_due(events, self) {
                trigger.play(events, self);
                if unmodified.modifiers.are_stale(self) {
                    self.setup = unmodified.under(unmodified.modifiers.judge_stale(self));
                }
            }
        }
    }

    #[inline(never)]
    fn judge_modifiers(&mut self) {
        let unmodified = self.unmodified;
        self.setup = unmodified.under(unmodified.modifiers.judge(self));
    }

    fn arrivals(&mut self) {
        for (number, arrival) in self.setup.house.arrivals.iter().enumerate() {
            let (coming, title) = (
                self.field.arriving[number] & self.field.late,
                &arrival.firing.label,
            );
            if !coming.any() || self.field.turn < arrival.turn {
                continue;
            }
            let thrown = arrival
                .when
                .throw(&mut self.dice(arrival.purpose, 1), |fact| self.fact(fact));
            let holds = arrival.when.holds(&thrown, |fact| self.fact(fact));
            self.hear(Happening::tested(title, &arrival.when, thrown, holds));
            if holds
                && arrival
                    .odds
                    .happens(title, self, &mut self.dice(arrival.purpose, 0))
            {
                coming.for_each(|id| self.bring_on(id, number));
            }
        }
    }

    /// The British wait at their edge to march on. Tibetans are put down at theirs, or failing room wait for the next roll.
    fn bring_on(&mut self, id: usize, arrival: usize) {
        let (side, start) = (self.profile(id).side, self.field.units[id].body);
        if side == Side::British {
            self.field.waiting.set(id, true);
            self.survey.place(id, &start, self.field.present);
        } else {
            let edge = self.settled(Body {
                at: point(start.at.x, start.half.y),
                ..start
            });
            let Some(body) = self.any_room_near(id, edge, |_| true) else {
                return;
            };
            self.place(id, body);
            self.field.arrived.set(id, false);
        }
        self.field.late.set(id, false);
        self.field.present.set(id, true);
        self.field.tolls[side as usize].began_with += u32::from(self.field.units[id].began_with);
        self.tell(Event::Came { unit: id, arrival });
    }

    /// Who has won, where victory points can overturn how the fighting ended.
    #[inline(never)]
    pub(super) fn verdict(&mut self, ending: Ending) -> Ending {
        let Some(score) = &self.unmodified.scoring else {
            return ending;
        };
        let known = |fact, points| match asked(fact, &self.setup.ground) {
            Asked::Whole(Whole::VictoryPoints) => points,
            _ => self.fact(fact),
        };
        let verdict = score.judge(&self.dice, 0.0, known);
        self.field.points = verdict.score;
        self.tell(Event::Scored(&verdict.thrown));
        match (ending.british_win(), verdict.is_a_win) {
            (false, true) => Ending::BritishOnPoints,
            (true, false) => Ending::TibetanOnPoints,
            _ => ending,
        }
    }

    fn whole(&self, fact: Whole) -> f64 {
        let (field, one) = (&self.field, usize::from(self.field.memory.one) % MOST_UNITS);
        match fact {
            Whole::Turn | Whole::Turns => field.turn.into(),
            Whole::TurnsLeft => (self.setup.rules.turns - field.turn).into(),
            Whole::Range => {
                let ranges = field
                    .steady(Side::British)
                    .map(|id| self.survey.range(id, field.steady(Side::Tibetan)));
                ranges.fold(FAR, lesser).into()
            }
            Whole::Crossed => self.has_crossed().into(),
            Whole::Lamas => field.lamas.into(),
            Whole::Times => field.memory.times().into(),
            Whole::UnitFigures => field.units[one].figures.total().into(),
            Whole::UnitStrength => field.units[one].strength().into(),
            Whole::UnitLed => self.led(one).into(),
            Whole::FieldWon => field.ending.is_some_and(Ending::british_win).into(),
            Whole::Cleared => (field.ending == Some(Ending::Cleared)).into(),
            Whole::Routed => (field.ending == Some(Ending::BritishRouted)).into(),
            Whole::VictoryPoints => points(field.points),
        }
    }

    fn of_side(&self, side: Side, fact: OfSide) -> f64 {
        let (field, setup, toll) = (&self.field, self.setup, &self.field.tolls[side as usize]);
        let army = || {
            self.unmodified
                .units()
                .zip(&field.units)
                .zip(0..)
                .filter(|((unit, _), _)| unit.profile.side == side)
        };
        let lost = |ranks: &[Rank]| {
            let count = |figures: Figures| {
                ranks
                    .iter()
                    .map(|&rank| u32::from(figures[rank]))
                    .sum::<u32>()
            };
            army()
                .map(|((began, now), _)| count(began.figures) - count(now.figures))
                .sum()
        };
        f64::from(match fact {
            OfSide::Losses => toll.lost,
            OfSide::Killed => toll.killed,
            OfSide::Fled => toll.fled,
            OfSide::Left => toll.left(),
            OfSide::Strength => return f64::from(100 * toll.left()) / f64::from(toll.began_with),
            OfSide::Units => field.steady(side).0.count_ones(),
            OfSide::LeadersLost => lost(&[Rank::Leader, Rank::Officer, Rank::Commander]),
            OfSide::CommandersLost => lost(&[Rank::Commander]),
            OfSide::GunsLost => army()
                .filter(|((unit, _), id)| {
                    unit.profile.is_gun() && !(field.present | field.late).has(*id)
                })
                .count() as u32,
            OfSide::InZone => self
                .survey
                .north_of(setup.rules.victory.zone, field.steady(side))
                .0
                .count_ones(),
            OfSide::NorthOfLine => self
                .survey
                .north_of(setup.ground.line, field.steady(side))
                .0
                .count_ones(),
        })
    }
}

impl<O: Observer, S: Simd> GameInPlay for Battle<'_, O, S> {
    type Who = usize;
    type Effect = Effect;
    type Dice = Stream;

    // A turn has so few such rolls that nothing is saved by keeping quiet.
    const NARRATES: bool = true;

    fn memory(&mut self) -> &mut Memory {
        &mut self.field.memory
    }

    #[inline(never)]
    fn fact(&self, fact: usize) -> f64 {
        match asked(fact, &self.setup.ground) {
            Asked::Whole(fact) => self.whole(fact),
            Asked::OfSide(side, fact) => self.of_side(side, fact),
            Asked::Holding(side, area) => {
                let area = &self.setup.ground.areas[area].body;
                self.field
                    .steady(side)
                    .that(|id| area.holds(self.field.units[id].body.at))
                    .0
                    .count_ones()
                    .into()
            }
            Asked::Counter(counter) => self.field.memory.counters[counter % MOST_COUNTERS].into(),
        }
    }

    fn dice(&self, purpose: u32, part: u32) -> Stream {
        self.dice.stream(purpose, self.field.turn | part << 8)
    }

    fn group(&self, who: usize) -> u64 {
        let who = &self.setup.house.targets[who];
        let named = |side| {
            let units = self.field.of(side);
            if who.names_all(side) {
                return units;
            }
            units.that(|id| who.names(side, self.planned(id).label))
        };
        (named(Side::British) | named(Side::Tibetan)).0.into()
    }

    fn remaining(&self, among: u64) -> u64 {
        among & u64::from(self.field.present.0)
    }

    fn chooses(&self, event: usize) -> bool {
        let plans = self.unmodified.plans.iter();
        let mut answers = plans.filter_map(|plan| plan.answers[event].as_ref());
        answers.any(|answer| answer.holds(|fact| self.fact(fact)))
    }

    #[inline(never)]
    fn apply(&mut self, effect: Effect, struck: u64, amount: f64, dice: &mut Stream) {
        for id in Units(struck as u32) {
            let is_steady = !(self.field.running() | self.field.waiting).has(id);
            match effect {
                Effect::Hits => {
                    self.tell(Event::Struck { unit: id, effect });
                    self.take_hits(id, amount as u32, None, dice);
                    continue;
                }
                Effect::Pin if is_steady => {
                    self.field.pinned.set(id, true);
                    self.field.prone.set(id, true);
                }
                Effect::Shake if is_steady => self.field.shaken.set(id, true),
                Effect::Jam => {
                    let can_jam = |arm: Option<usize>| {
                        arm.is_some_and(|row| self.setup.charts.weapons[row].malfunction.is_some())
                    };
                    let jammed = self.profile(id).arms.map(can_jam);
                    if !jammed.contains(&true) {
                        continue;
                    }
                    self.field.units[id].jammed = jammed;
                    self.field.jammed.set(id, true);
                }
                Effect::Pin | Effect::Shake => continue,
            }
            self.tell(Event::Struck { unit: id, effect });
        }
    }

    fn hear(&mut self, happening: Happening) {
        self.tell(Event::House(happening));
    }
}
