//! Meeting guerrillas and patrols, up to the first shot.

use super::note::{Enemy, Foe, Posture};
use super::*;
use engine::expr::Amount;

const POSTURES: [Posture; 3] = [Posture::Ambushing, Posture::Meeting, Posture::Ambushed];

impl<S: Streams, L: Lanes, O: Observer, P: Player + Copy> Breakout<'_, S, L, O, P> {
    #[inline(always)]
    pub(super) fn guerrillas(&mut self, cover: bool, held_village: bool, dice: &mut S::Stream) {
        let rules = &self.rules.combat.guerrillas;
        // These are drawn whatever the policy, so that policies meet the same luck.
        let [posture, noticed, talk, barter] = dice.draws();
        let men = self.roll_for_enemy(&rules.men, dice);
        let enemy = Enemy {
            foe: Foe::Guerrillas,
            men,
            brens: 0,
            grade: rules.grade,
            break_at: rules.break_at,
        };
        self.note(Note::Enemy(enemy));
        let mut posture = if held_village {
            self.note(Note::HeldVillage);
            Posture::Ambushing
        } else {
            POSTURES[self.look_up(Table::Posture, self.rules.combat.posture, posture)]
        };
        self.size_up(enemy, posture);
        let may_talk = posture != Posture::Ambushed || !self.rules.rulings.no_talk_when_ambushed;
        if may_talk && self.decide(Decision::Talk) {
            let more = self.platoon.fit().count().saturating_sub(men);
            if self.check(Check::Talk, rules.talks[more as usize], talk) {
                return self.find_food(Check::Barter, self.rules.food.barter, barter);
            }
            posture = if posture == Posture::Ambushed {
                posture
            } else {
                Posture::Meeting
            };
        }
        self.engage(enemy, posture, noticed, cover, dice);
    }

    #[inline(always)]
    pub(super) fn patrol(&mut self, cover: bool, dice: &mut S::Stream) {
        let [posture, noticed] = dice.draws();
        let men = self.roll_for_enemy(&self.rules.combat.patrols.men, dice);
        let enemy = self.infantry(Foe::Patrol, men, dice);
        let posture = POSTURES[self.look_up(Table::Posture, self.rules.combat.posture, posture)];
        self.size_up(enemy, posture);
        self.engage(enemy, posture, noticed, cover, dice);
    }

    #[inline(always)]
    pub(super) fn infantry(&mut self, foe: Foe, men: u32, dice: &mut S::Stream) -> Enemy {
        let patrols = &self.rules.combat.patrols;
        let veterans = self.roll_for_enemy(&patrols.veterans, dice).min(men);
        let green = self
            .roll_for_enemy(&patrols.green, dice)
            .min(men - veterans);
        let normal = men - veterans - green;
        let grade = self
            .rules
            .combat
            .firefight
            .grade_of([green, normal, veterans]);
        let brens = men / patrols.men_per_bren;
        let enemy = Enemy {
            foe,
            men,
            brens,
            grade,
            break_at: patrols.break_at,
        };
        self.note(Note::Enemy(enemy));
        enemy
    }

    #[inline(always)]
    fn roll_for_enemy(&mut self, men: &Amount, dice: &mut S::Stream) -> u32 {
        men.roll_and_count(dice, &mut self.platoon.rolls[Rolling::Meetings]) as u32
    }

    /// Lets the policy see the enemy.
    #[inline(always)]
    pub(super) fn size_up(&mut self, enemy: Enemy, posture: Posture) {
        self.circumstances.enemy = enemy.men;
        self.circumstances.guerrillas = enemy.foe == Foe::Guerrillas;
        self.circumstances.lying_in_wait = posture == Posture::Ambushing;
        self.circumstances.ambushed = posture == Posture::Ambushed;
    }

    #[inline(always)]
    fn engage(
        &mut self,
        enemy: Enemy,
        mut posture: Posture,
        noticed: u32,
        cover: bool,
        dice: &mut S::Stream,
    ) {
        if posture == Posture::Ambushing {
            if self.check(Check::Noticed, self.rules.combat.noticed, noticed) {
                posture = Posture::Noticed;
            } else if self.decide(Decision::SlipPast) {
                return;
            }
        }
        self.fight(enemy, posture, cover, dice);
    }
}
