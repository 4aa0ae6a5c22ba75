//! The sequence of play. Each step does its work, and says what comes next.

use super::cards::Cards;
use super::next::{Next, Step};
use super::{Allowed, Event, Observer, Phase, Position, Purpose, Question, Rolling, Units};
use crate::figures::Rank;
use crate::rules::army::SetUpOrder;
use crate::rules::{Illegal, Side};
use engine::dice::{Draw, Streams};
use fearless_simd::Simd;

#[expect(private_bounds, reason = "only this crate watches a battle")]
impl<O: Observer, S: Simd> Position<'_, O, S> {
    #[inline(always)]
    pub(super) fn play(&mut self, step: Step) -> Next {
        match step {
            Step::Lamas => {
                self.dice_for_lamas();
                Next::Play(Step::BeginTurn)
            }
            Step::BeginTurn => {
                self.board.field.begin_turn();
                if self.board.unmodified.has_house_rules {
                    return self.open_turn();
                }
                Next::Play(Step::MovePhase)
            }
            Step::MovePhase => {
                self.tell(Event::Phase("Move"));
                let field = &self.board.field;
                self.deal(Phase::Move, field.present - field.asleep)
            }
            Step::NextCard => self.next_card(self.cards.phase),
            Step::FirePhase => {
                self.tell(Event::Phase("Fire"));
                self.clear_jams();
                self.deal(Phase::Fire, self.board.ready_to_fire())
            }
            Step::CombatAndMorale => {
                self.tell(Event::Phase("Close combat"));
                self.close_combat();
                self.tell(Event::Phase("Morale"));
                self.morale();
                if self.board.field.asleep.any() {
                    self.raise_the_alarm();
                }
                if self.board.unmodified.has_house_rules {
                    return self.close_turn();
                }
                Next::Play(Step::EndTurn)
            }
            Step::EndTurn => self.end_turn(),
        }
    }

    #[inline(never)]
    pub(super) fn set_up(&mut self, side: Side, order: SetUpOrder) -> Result<Next, Illegal> {
        self.board.armies[side].apply(self.board.unmodified, order)?;
        Ok(self.go_on_setting_up(side))
    }

    /// One side finishes before the other begins, so that the other sees where it is.
    pub(super) fn go_on_setting_up(&mut self, side: Side) -> Next {
        if let Some(question) = self.board.armies[side].question(self.board.unmodified) {
            return Next::ask(side, Question::SetUp(question));
        }
        self.board.deploy(side);
        match side == self.board.rulebook.briefs.first_to_set_up() {
            true => self.go_on_setting_up(side.enemy()),
            false => Next::Play(Step::Lamas),
        }
    }

    pub(crate) fn dice_for_lamas(&mut self) {
        let rulebook = self.board.rulebook;
        for side in Side::BOTH {
            if !rulebook.forces[side].has_lamas() {
                continue;
            }
            let situation = side.enemy() as u32;
            let die = self.dice.stream(Purpose::Lamas as u32, situation).die(6);
            let comes = |&&least: &&u32| die >= least;
            let lamas = rulebook.rules.lamas.on.iter().filter(comes).count();
            let field = &mut self.board.field;
            field.rolls.add(Rolling::Lamas, 1);
            for host in &self.board.armies[side].lama_hosts[..lamas] {
                let host = rulebook.first_unit(side) + host;
                field.units[host].figures[Rank::Lama] += 1;
                field.units[host].began_with += 1;
                field.tolls[side].began_with += u32::from(field.present.has(host));
            }
            let lamas = lamas as u32;
            field.lamas += lamas;
            self.tell(Event::Lamas { side, die, lamas });
        }
        self.tell(Event::Begun);
    }

    #[inline(always)]
    fn deal(&mut self, phase: Phase, to_act: Units) -> Next {
        self.cards = Cards::new(phase, to_act, self.dice, self.board.field.turn);
        Next::Play(Step::NextCard)
    }

    #[inline(always)]
    pub(super) fn next_card(&mut self, phase: Phase) -> Next {
        if !self.cards.to_act.any() {
            return Next::Play(match phase {
                Phase::Move => Step::FirePhase,
                Phase::Fire => Step::CombatAndMorale,
            });
        }
        let (side, among) = self.cards.turn(self.board.field.sides[Side::First]);
        self.board.field.rolls.add(Rolling::Cards, 1);
        Next::ask(side, Question::Card { phase, among })
    }

    /// A running unit has no choice but to run, and one that has been charged loses its move.
    #[inline(always)]
    pub(super) fn give_card(
        &mut self,
        side: Side,
        phase: Phase,
        among: Units,
        unit: usize,
    ) -> Result<Next, Illegal> {
        if !among.contains(unit) {
            return Err(Illegal::Unit);
        }
        self.cards.to_act.set(unit, false);
        self.board.field.acted.set(unit, true);
        if !self.board.field.present.has(unit) {
            return Ok(Next::Play(Step::NextCard));
        }
        self.tell(Event::Card(side));
        let field = &self.board.field;
        Ok(if phase == Phase::Fire {
            Next::ask(side, Question::Fire { unit })
        } else if field.running().has(unit) {
            self.run(unit);
            Next::Play(Step::NextCard)
        } else if field.charged.has(unit) {
            Next::Play(Step::NextCard)
        } else {
            let allowed = match field.pinned.has(unit) {
                true => Allowed::NoMarch,
                false => Allowed::Anything,
            };
            Next::ask(side, Question::Move { unit, allowed })
        })
    }

    #[inline(always)]
    fn end_turn(&mut self) -> Next {
        let dice = self.dice;
        let toss = || Side::BOTH[dice.stream(Purpose::Toss as u32, 0).die(2) as usize - 1];
        self.board.field.ending = self.board.judge(toss);
        self.board.field.mark_course();
        self.tell(Event::TurnOver);
        let Some(ending) = self.board.field.ending else {
            return Next::Play(Step::BeginTurn);
        };
        let ending = self.verdict(ending);
        self.tell(Event::Over(ending));
        Next::Over(ending)
    }
}
