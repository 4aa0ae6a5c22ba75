//! Armour, and the pursuit that it calls up.

use super::note::{Attack, Foe, Posture};
use super::*;

impl<S: Streams, L: Lanes, O: Observer, P: Player + Copy> Breakout<'_, S, L, O, P> {
    #[inline(always)]
    pub(super) fn armour(&mut self, cover: bool, dice: &mut S::Stream) {
        let armour = &self.rules.combat.armour;
        let [timing, sees, support] = dice.draws();
        let (attack, vehicles) = match self.look_up(Table::Timing, armour.timing, timing) {
            0 => (Attack::ArmourCrossing, self.armour_ahead(dice)),
            1 => (Attack::ArmourCrossing, armour.vehicles),
            _ if self.check(Check::ArmourSees, armour.sees_us, sees) => {
                (Attack::ArmourAfter, armour.vehicles)
            }
            _ => return,
        };
        let odds = if attack == Attack::ArmourAfter {
            &armour.hits_after
        } else {
            &armour.hits_crossing
        };
        let present = self.platoon.present;
        for _ in 0..vehicles {
            self.strike(attack, self.platoon.present, odds, dice);
        }
        self.search(present, self.rules.pool.search_after.armour);
        if attack == Attack::ArmourAfter && !self.is_over() {
            match self.look_up(Table::Support, armour.support, support) {
                0 => {}
                1 => self.shelling(dice),
                _ => self.lorries(cover, dice),
            }
        }
    }

    /// Lets it by or attacks it, and gives the number of vehicles that then catch us crossing.
    #[inline(always)]
    fn armour_ahead(&mut self, dice: &mut S::Stream) -> u32 {
        let armour = &self.rules.combat.armour;
        let able = self.platoon.grenades > 0 && self.platoon.walkers().has_officer();
        if !able || !self.decide(Decision::AttackArmour) {
            return 0;
        }
        self.platoon.grenades -= 1;
        let deed = self.check(Check::KnockOut, armour.knock_out, dice.draw());
        self.platoon.deeds += u32::from(deed);
        if self.check(Check::OfficerDies, armour.officer_dies, dice.draw()) {
            self.platoon.died_in_deed = deed;
            self.lose(Men::OFFICER, Fate::Killed, Cause::attack(Hazard::Armour));
        }
        armour.vehicles - u32::from(deed)
    }

    #[inline(always)]
    fn lorries(&mut self, cover: bool, dice: &mut S::Stream) {
        let lorries = &self.rules.combat.lorries;
        let rolls = &mut self.platoon.rolls[Die::Lorries.into()];
        let rolled = lorries.moves.roll_and_count(dice, rolls) as u32;
        let needs = lorries.ambush_roll;
        let happened = rolled >= needs;
        self.note(Note::Die {
            die: Die::Lorries,
            man: Men::NOBODY,
            rolled,
            needs,
            happened,
        });
        let enemy = self.infantry(Foe::Lorries, lorries.men, dice);
        self.fight(
            enemy,
            if happened {
                Posture::Ambushing
            } else {
                Posture::Meeting
            },
            cover,
            dice,
        );
    }
}
