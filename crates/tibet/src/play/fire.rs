//! Firing: who may fire, and a d20 for each figure that does.

use super::sight::{BOTH_WINGS, COVERED, Shot};
use super::{Board, Event, Observer, Position, Purpose, Rolling, Shelter, Units, Volley};
use crate::figures::{Rank, share_of};
use crate::lanes::apart;
use crate::rules::Illegal;
use crate::rules::charts::{Cause, Weapon};
use crate::rules::forces::{MAIN_ARM, SIDEARM};
use engine::dice::{Draw, Stream};
use fearless_simd::Simd;

impl<S: Simd> Board<'_, S> {
    /// The units that are free to fire and have anyone in range.
    #[inline(always)]
    pub(super) fn ready_to_fire(&self) -> Units {
        let field = &self.field;
        let pinned = field
            .pinned
            .only_if(!self.rulebook.rules.rulings.pinned_fire);
        let silenced = field.running() | field.waiting | field.rushed | field.asleep | pinned;
        let mut ready = (field.armed & field.present) - silenced;
        for id in ready {
            let profile = self.profile(id);
            let enemies = field.of(profile.side.enemy());
            let has_troops_in_range = self.survey.within(id, profile.longest_shot, enemies).any();
            let has_a_wall = !self.ground.weak_spots.is_empty() && self.has_a_wall_to_batter(id);
            ready.set(id, has_troops_in_range | has_a_wall);
        }
        ready
    }

    /// A unit that has been charged in front may not hold its fire.
    #[inline(always)]
    pub(super) fn must_fire(&self, id: usize) -> bool {
        self.field.charged.has(id) && self.targets(id).any()
    }

    /// The figures who have that one of the unit's arms.
    #[inline(always)]
    pub(super) fn firers(&self, id: usize, arm: usize) -> u32 {
        let count = |rank| u32::from(self.field.units[id].figures[rank]);
        match arm {
            MAIN_ARM => {
                let figures = self.free_men(id) + count(Rank::Leader);
                self.rulebook.rules.in_firing_ranks(figures)
            }
            SIDEARM => count(Rank::Officer) + count(Rank::Commander),
            _ => count(Rank::Crew),
        }
    }

    /// Whether that arm is jammed, reloading, being hurried along or out of ammunition.
    #[inline(always)]
    pub(super) fn is_silent(&self, id: usize, arm: usize, weapon: &Weapon) -> bool {
        let unit = &self.field.units[id];
        let ammunition = self.rulebook.rules.ammunition;
        let is_spent =
            weapon.is_gun() && ammunition.is_some_and(|most| u32::from(unit.volleys[arm]) >= most);
        unit.jammed[arm] || unit.silent_until[arm] >= self.field.turn as u8 || is_spent
    }
}

#[expect(private_bounds, reason = "only this crate watches a battle")]
impl<O: Observer, S: Simd> Position<'_, O, S> {
    /// Lets crews work on their jammed guns.
    #[inline(always)]
    pub(super) fn clear_jams(&mut self) {
        for id in self.board.field.jammed & self.board.field.present {
            self.clear_jams_of(id);
        }
    }

    fn clear_jams_of(&mut self, id: usize) {
        let rulebook = self.board.rulebook;
        for (arm, weapon) in self.board.profile(id).arms.into_iter().enumerate() {
            let Some(weapon) = weapon.filter(|_| self.board.field.units[id].jammed[arm]) else {
                continue;
            };
            let die = self.rolls(Purpose::Clearing, arm, id).die(6);
            self.board.field.rolls.add(Rolling::Jams, 1);
            let malfunction = rulebook.charts.weapons[weapon].malfunction;
            let cleared = malfunction.is_some_and(|it| die >= it.clears_on);
            let field = &mut self.board.field;
            field.units[id].jammed[arm] = !cleared;
            if !rulebook.rules.rulings.cleared_gun_fires {
                field.units[id].silent_until[arm] = field.turn as u8;
            }
            self.tell(Event::Clearing {
                unit: id,
                weapon,
                die,
                cleared,
            });
        }
        let field = &mut self.board.field;
        field.jammed.set(id, field.units[id].jammed.contains(&true));
    }

    /// With no `shot`, the unit holds its fire.
    #[inline(always)]
    pub(super) fn fire(&mut self, id: usize, shot: Option<Shot>) -> Result<(), Illegal> {
        match shot {
            Some(shot) if usize::from(shot.firer) != id => return Err(Illegal::Unit),
            Some(shot) if shot.is_at_a_wall => return self.batter(id, shot.target.into()),
            Some(shot) => self.fire_each_arm(shot),
            None if self.board.must_fire(id) => return Err(Illegal::HoldsFire),
            None => {}
        }
        Ok(())
    }

    #[inline(always)]
    fn fire_each_arm(&mut self, shot: Shot) {
        apart!(self, {
            let id = usize::from(shot.firer);
            let target = usize::from(shot.target);
            let weapons = &self.board.rulebook.charts.weapons;
            let range = self.board.survey.gap(id, target);
            for (arm, &row) in self.board.profile(id).arms.iter().enumerate() {
                let Some(row) = row.filter(|&row| range <= weapons[row].longest_range()) else {
                    continue;
                };
                let firers = self.board.firers(id, arm);
                if firers > 0
                    && self.board.field.present.has(target)
                    && !self.board.is_silent(id, arm, &weapons[row])
                    && !self.jams(id, arm, row)
                {
                    self.shoot(shot, arm, row, firers);
                }
            }
        })
    }

    /// Rolls for a malfunction, if the weapon in that `row` of the chart can have one.
    #[inline(always)]
    pub(super) fn jams(&mut self, id: usize, arm: usize, row: usize) -> bool {
        let Some(malfunction) = self.board.rulebook.charts.weapons[row].malfunction else {
            return false;
        };
        let die = self.rolls(Purpose::Malfunction, arm, id).die(6);
        self.board.field.rolls.add(Rolling::Jams, 1);
        let jams_on = malfunction.jams_on;
        self.tell(Event::MalfunctionRoll {
            unit: id,
            die,
            jams_on,
        });
        if die < jams_on {
            return false;
        }
        self.board.field.units[id].jammed[arm] = true;
        self.board.field.jammed.set(id, true);
        self.tell(Event::Jammed {
            unit: id,
            weapon: row,
            die,
        });
        true
    }

    #[inline(always)]
    fn shoot(&mut self, shot: Shot, arm: usize, row: usize, mut firers: u32) {
        let firer = usize::from(shot.firer);
        let target = usize::from(shot.target);
        let rulebook = self.board.rulebook;
        let weapon = &rulebook.charts.weapons[row];
        let oblique = shot.bearing < 1.0 && !weapon.is_gun();
        if oblique {
            firers = share_of(firers, shot.bearing).max(1);
        }
        let masked = shot.wings < BOTH_WINGS && !weapon.is_gun();
        if masked {
            firers = firers.div_ceil(2);
        }
        let field = &mut self.board.field;
        if weapon.cause == Cause::Musket {
            if rulebook.rules.rulings.muskets_reload {
                field.units[firer].silent_until[arm] = field.turn as u8 + 1;
            } else {
                // The odd man fires every other turn.
                firers = (firers + field.turn % 2) / 2;
            }
        }
        field.units[firer].volleys[arm] += 1;
        field.shot_at.set(target, true);

        // At a unit that is partly behind a wall, the dice are shared between those who are and those who are not.
        let dice = firers * weapon.dice;
        let (cover, shelter) = self.board.cover(firer, target);
        let at_cover = share_of(dice, cover);
        let bare = match shelter {
            Shelter::Wall => Shelter::Exposed,
            other => other,
        };
        let range = self.board.survey.gap(firer, target);
        let covered = Volley {
            unit: firer,
            target,
            weapon: row,
            range,
            band: usize::from(range > weapon.short_range()),
            class: COVERED,
            shelter,
            oblique,
            masked,
            dice: at_cover,
            need: 0,
            hits: 0,
            rolls: self.rolls(Purpose::Fire, arm, firer),
        };
        let mut d20 = covered.rolls.clone();
        let mut all_hits = self.roll_volley(weapon, covered.clone(), &mut d20);
        if dice > at_cover {
            let uncovered = Volley {
                class: self.board.open_class(target),
                shelter: bare,
                dice: dice - at_cover,
                rolls: d20.clone(),
                ..covered
            };
            all_hits += self.roll_volley(weapon, uncovered, &mut d20);
        }
        let mut deck = self.rolls(Purpose::Casualties, arm, firer);
        self.take_hits(target, all_hits, Some(weapon.cause), &mut deck);
    }

    /// Rolls its dice, if it has any, and returns the hits.
    #[inline(always)]
    fn roll_volley(&mut self, weapon: &Weapon, mut volley: Volley, d20: &mut Stream) -> u32 {
        if volley.dice == 0 {
            return 0;
        }
        volley.need = weapon.hits_on[volley.band][volley.class];
        // The draws below this are those that show the number needed or less.
        let hits_below = (u64::from(volley.need) << 32).div_ceil(20);
        for _ in 0..volley.dice {
            volley.hits += u32::from(u64::from(d20.draw()) < hits_below);
        }
        self.board.field.rolls.add(Rolling::Firing, volley.dice);
        self.tell(Event::Volley(&volley));
        volley.hits
    }
}
