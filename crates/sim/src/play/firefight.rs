//! A firefight, and what follows it.

use super::note::{Enemy, Foe, Outcome, Posture};
use super::*;
use crate::rules::combat::breaking_point;
use crate::rules::events::Moment;
use engine::dice::Binomial;

/// How a firefight ended.
struct Fought {
    outcome: Outcome,
    round: u32,
    /// The hits on them, and on us.
    made: u32,
    taken: u32,
}

impl<S: Streams, L: Lanes, O: Observer, P: Player + Copy> Breakout<'_, S, L, O, P> {
    #[inline(always)]
    pub(super) fn fight(
        &mut self,
        enemy: Enemy,
        posture: Posture,
        cover: bool,
        dice: &mut S::Stream,
    ) {
        apart!(self, self.fight_out(enemy, posture, cover, dice));
    }

    #[inline(always)]
    fn fight_out(&mut self, enemy: Enemy, posture: Posture, cover: bool, dice: &mut S::Stream) {
        let rules = self.rules;
        let present = self.platoon.present;
        // Drawn first, so that a longer fight does not change them.
        let [plunder, artillery, air] = dice.draws();
        let Fought {
            outcome,
            round,
            made,
            taken,
        } = self.rounds(enemy, posture, cover, dice);
        let won = outcome == Outcome::Won;
        let after = &rules.pool.search_after;
        self.platoon.fights += 1;
        self.platoon.fights_won += u32::from(won);
        self.search(
            present,
            if won {
                after.won_fight
            } else {
                after.other_fight
            },
        );
        if !self.events.at(Moment::AfterFight as usize).is_empty() && !self.is_over() {
            self.size_up(enemy, posture);
            let known = &mut self.circumstances;
            known.round = round;
            known.hits_made = made;
            known.hits_taken = taken.min(rules.men + 1);
            known.enemy = enemy.men - made;
            known.fought = Some(enemy.foe);
            known.outcome = Some(outcome);
            self.events(Moment::AfterFight);
            self.circumstances.fought = None;
        }
        if enemy.foe == Foe::Guerrillas || self.is_over() {
            return;
        }
        // Those events may have set off a modifier.
        let rules = self.rules;
        if won {
            return self.find_food(Check::Plunder, rules.food.patrol, plunder);
        }
        if self.check(
            Check::CallsArtillery,
            rules.combat.patrols.calls_artillery,
            artillery,
        ) {
            apart!(self, self.shelling(dice));
        }
        if !self.is_over() && self.check(Check::CallsAir, rules.combat.patrols.calls_air, air) {
            apart!(self, self.air_attack(cover, dice));
        }
    }

    #[inline(always)]
    fn rounds(
        &mut self,
        enemy: Enemy,
        posture: Posture,
        cover: bool,
        dice: &mut S::Stream,
    ) -> Fought {
        let rules = &self.rules.combat.firefight;
        let ours = &rules.our_hits[usize::from(cover || posture == Posture::Ambushed)];
        let sheltered = cover || matches!(posture, Posture::Ambushing | Posture::Noticed);
        let their_aim = rules
            .shooting
            .chance(rules.aim[usize::from(sheltered)] * enemy.grade);
        let we_break = rules.we_break[self.platoon.present.count() as usize];
        let they_break = breaking_point(enemy.men, enemy.break_at);
        let pursuit = enemy.foe == Foe::Lorries;
        let last = if pursuit {
            self.rules.combat.lorries.rounds
        } else {
            rules.rounds
        };
        self.note(Note::Fight {
            posture,
            we_break,
            they_break,
        });

        let mut round = 0;
        let mut made = 0;
        let mut taken = 0;
        let outcome = loop {
            round += 1;
            let standing = enemy.men - made;
            let draw = dice.draw();
            if round > 1 || posture != Posture::Ambushed {
                let shots = self.our_shots();
                let rolls = rules.shooting.rolls(shots);
                let hits = ours.successes(rolls, draw);
                self.platoon.rolls[Rolling::Shooting] += rolls * ours.rolls_each();
                self.note(Note::Volley {
                    round,
                    ours: true,
                    shots,
                    shooting: rules.shooting,
                    chance: ours.chance(),
                    hits,
                });
                made += hits.min(standing);
            }
            if round > 1 || posture != Posture::Ambushing {
                taken += self.take_fire(enemy, standing, their_aim, round, dice);
            }
            let broke = taken >= we_break || self.is_over();
            match (made >= they_break, broke) {
                (true, false) => break Outcome::Won,
                (true, true) => break Outcome::BothBroke,
                (false, true) => break Outcome::Broke,
                (false, false) if round == last => break Outcome::Drawn,
                (false, false) => {}
            }
            let known = &mut self.circumstances;
            known.round = round;
            known.hits_made = made;
            known.hits_taken = taken;
            known.enemy = enemy.men - made;
            if !pursuit && self.decide(Decision::BreakOff) {
                break Outcome::BrokeOff;
            }
        };
        self.note(Note::FightOver(outcome));
        if matches!(outcome, Outcome::Broke | Outcome::BrokeOff) && !self.is_over() {
            taken += self.take_fire(enemy, enemy.men - made, their_aim, 0, dice);
        }
        Fought {
            outcome,
            round,
            made,
            taken,
        }
    }

    #[inline(always)]
    fn our_shots(&self) -> u32 {
        let rules = &self.rules.combat.firefight;
        let platoon = &self.platoon;
        let fit = platoon.fit().count();
        let wounded = (platoon.walkers() & platoon.wounded).count();
        let weapons = u32::from(platoon.has_lmg) * rules.lmg_shots
            + u32::from(platoon.has_launcher) * rules.launcher_shots;
        fit + rules.wounded_shots[wounded as usize] + if fit > 0 { weapons } else { 0 }
    }

    /// A volley from the `standing` enemy; gives its hits.
    #[inline(always)]
    fn take_fire(
        &mut self,
        enemy: Enemy,
        standing: u32,
        chance: f64,
        round: u32,
        dice: &mut S::Stream,
    ) -> u32 {
        let rules = &self.rules.combat.firefight;
        let shots = standing + enemy.brens * rules.bren_shots;
        let rolls = rules.shooting.rolls(shots);
        let hits = Binomial::once(chance, rolls, dice.draw());
        if 0.0 < chance && chance < 1.0 {
            self.platoon.rolls[Rolling::Shooting] += rolls;
        }
        self.note(Note::Volley {
            round,
            ours: false,
            shots,
            shooting: rules.shooting,
            chance,
            hits,
        });
        let cause = Cause::attack(if enemy.foe == Foe::Guerrillas {
            Hazard::Guerrillas
        } else {
            Hazard::Patrol
        });
        for _ in 0..hits {
            if self.platoon.present.any() {
                // One roll says who is hit, and another how badly.
                self.platoon.rolls[Rolling::Wounds] += 2;
                let man = self.pick(self.platoon.present, dice);
                self.wound(man, self.rules.combat.bullets, cause, dice.draw());
            }
        }
        hits
    }
}
