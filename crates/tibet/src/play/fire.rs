//! Firing: the target, a d20 for each figure, and a card for each hit.

use super::sight::COVERED;
use super::units::MOST_UNITS;
use super::{Battle, Event, Observer, Purpose, Shelter, Units, Volley};
use crate::figures::{Figures, Rank, share_of};
use crate::lanes::apart;
use crate::plan::orders::{Target, When};
use crate::rules::charts::Cause;
use engine::dice::{Draw, Stream};
use fearless_simd::Simd;

/// In choosing the easiest target, a class of cover counts as this many inches further off.
const INCHES_A_CLASS: f32 = 8.0;
/// Swords this near are deadlier than any firearm, and further off count as this far away.
const SWORDS_NEAR: f32 = 12.0;
const HARMLESS: f32 = 60.0;
/// Running men are shot at only when there is nobody else.
const RUNNING: f32 = 1000.0;

/// Whom a unit fires at: the share of it that has him in its arc, and how many wings of those have a clear line.
#[derive(Clone, Copy)]
struct Aim {
    target: usize,
    bearing: f32,
    wings: u32,
}

impl<O: Observer, S: Simd> Battle<'_, O, S> {
    /// Lets crews work on jammed guns, and returns the units that have anyone in range.
    #[inline(always)]
    pub(crate) fn ready_to_fire(&mut self) -> Units {
        for id in self.field.jammed & self.field.present {
            self.clear_jams(id);
        }

        let (field, setup) = (&self.field, self.setup);
        let silenced = field.running()
            | field.waiting
            | field.rushed
            | field.pinned.only_if(!setup.rules.rulings.pinned_fire);
        let mut ready = (field.armed & field.present) - silenced;
        for id in ready {
            let profile = self.profile(id);
            ready.set(
                id,
                self.survey
                    .within(id, profile.longest_shot, field.of(profile.side.enemy()))
                    .any(),
            );
        }
        ready
    }

    fn clear_jams(&mut self, id: usize) {
        for (arm, weapon) in self.profile(id).arms.into_iter().enumerate() {
            let Some(weapon) = weapon.filter(|_| self.field.units[id].jammed[arm]) else {
                continue;
            };
            let die = self.rolls(Purpose::Malfunction, 3 + arm, id).die(6);
            let cleared = self.setup.charts.weapons[weapon]
                .malfunction
                .is_some_and(|(_, on)| die >= on);
            self.field.units[id].jammed[arm] = !cleared;
            if !self.setup.rules.rulings.cleared_gun_fires {
                self.field.units[id].silent_until[arm] = self.field.turn as u8;
            }
            self.tell(Event::Clearing {
                unit: id,
                weapon,
                die,
                cleared,
            });
        }
        self.field
            .jammed
            .set(id, self.field.units[id].jammed.contains(&true));
    }

    #[inline(always)]
    pub(crate) fn fire(&mut self, id: usize) {
        apart!(self, {
            let may_hold = self.planned(id).orders.when(When::HoldFire).is_some()
                && !self.field.charged.has(id);
            if may_hold && self.ordered(&self.view(id), When::HoldFire) {
                return;
            }
            let Some(aim @ Aim { target, .. }) = self.choose_target(id) else {
                return;
            };
            let figures = self.field.units[id].figures;
            let count = |rank| u32::from(figures[rank]);
            let (setup, range) = (self.setup, self.survey.gap(id, target));
            for (arm, &weapon) in self.profile(id).arms.iter().enumerate() {
                let Some(weapon) =
                    weapon.filter(|&row| range <= setup.charts.weapons[row].ranges[1])
                else {
                    continue;
                };
                let firers = match arm {
                    0 => setup
                        .rules
                        .in_firing_ranks(self.free_men(id) + count(Rank::Leader)),
                    1 => count(Rank::Officer) + count(Rank::Commander),
                    _ => count(Rank::Crew),
                };
                if firers > 0 && self.field.present.has(target) {
                    self.shoot(id, arm, weapon, firers, aim);
                }
            }
        })
    }

    /// A charged unit fires at those who charged its front; nobody fires at a unit that friends have charged.
    #[inline(always)]
    fn choose_target(&self, id: usize) -> Option<Aim> {
        let (field, profile) = (&self.field, self.profile(id));
        let charged = field.charged.has(id);
        let enemies = if charged {
            field.chargers(id) - field.flanking
        } else {
            self.enemies(id) - field.charged
        };
        let mut choices = self.survey.within(id, profile.longest_shot, enemies);
        let mut reluctance = [0.0; MOST_UNITS];
        if choices.several() {
            choices.for_each(|enemy| reluctance[enemy] = self.reluctance(id, enemy));
        }
        // One on whom less than half the unit bears is shot at only for want of a better.
        let mut best: Option<Aim> = None;
        while let Some(target) = choices.least(|enemy| reluctance[enemy]) {
            choices.set(target, false);
            if charged {
                return Some(Aim {
                    target,
                    bearing: 1.0,
                    wings: 2,
                });
            }
            let Some((part, bearing)) = self.bearing(id, target) else {
                continue;
            };
            let wings = self.clear_wings(id, &part, target, 2);
            if wings > 0 && best.is_none_or(|best| bearing > best.bearing) {
                best = Some(Aim {
                    target,
                    bearing,
                    wings,
                });
                if bearing >= 0.5 {
                    break;
                }
            }
        }
        best
    }

    /// The enemy for whom this is least is shot at. It is reckoned in inches.
    #[inline(always)]
    fn reluctance(&self, id: usize, enemy: usize) -> f32 {
        let (field, gap) = (&self.field, self.survey.gap(id, enemy));
        let dislike = match self.planned(id).orders.target {
            Target::Nearest => 0.0,
            Target::Easiest => INCHES_A_CLASS * self.class(id, enemy) as f32,
            Target::Deadliest if field.shock.has(enemy) && gap < SWORDS_NEAR => 0.0,
            Target::Deadliest => {
                let hits =
                    self.profile(enemy).firepower * field.units[enemy].figures.total() as f32;
                SWORDS_NEAR
                    + HARMLESS / (1.0 + hits)
                    + INCHES_A_CLASS * self.class(id, enemy) as f32
            }
        };
        gap + dislike + RUNNING * f32::from(field.running().has(enemy))
    }

    #[inline(always)]
    fn shoot(&mut self, id: usize, arm: usize, row: usize, mut firers: u32, aim: Aim) {
        let Aim {
            target,
            bearing,
            wings,
        } = aim;
        let (weapon, rules) = (&self.setup.charts.weapons[row], &self.setup.rules);
        let (range, turn, unit) = (
            self.survey.gap(id, target),
            self.field.turn as u8,
            &self.field.units[id],
        );
        let spent = weapon.is_gun()
            && rules
                .ammunition
                .is_some_and(|most| u32::from(unit.volleys[arm]) >= most);
        if unit.jammed[arm] || unit.silent_until[arm] >= turn || spent {
            return;
        }
        if let Some((jams_on, _)) = weapon.malfunction {
            let die = self.rolls(Purpose::Malfunction, arm, id).die(6);
            if die >= jams_on {
                self.field.units[id].jammed[arm] = true;
                self.field.jammed.set(id, true);
                return self.tell(Event::Jammed {
                    unit: id,
                    weapon: row,
                    die,
                });
            }
        }
        let (oblique, masked) = (
            bearing < 1.0 && !weapon.is_gun(),
            wings < 2 && !weapon.is_gun(),
        );
        if oblique {
            firers = share_of(firers, bearing).max(1);
        }
        if masked {
            firers = firers.div_ceil(2);
        }
        match (weapon.cause, rules.rulings.muskets_reload) {
            (Cause::Musket, true) => self.field.units[id].silent_until[arm] = turn + 1,
            // The odd man fires every other turn.
            (Cause::Musket, false) => firers = (firers + u32::from(turn & 1)) / 2,
            _ => {}
        }
        self.field.units[id].volleys[arm] += 1;
        self.field.shot_at.set(target, true);

        // At a unit that is partly behind a wall, the dice are shared between those who are and those who are not.
        let (band, (cover, shelter)) = (
            usize::from(range > weapon.ranges[0]),
            self.cover(id, target),
        );
        let at_cover = share_of(firers * weapon.dice, cover);
        let exposed = if shelter == Shelter::Wall {
            Shelter::Exposed
        } else {
            shelter
        };
        let parts = [
            (at_cover, COVERED, shelter),
            (
                firers * weapon.dice - at_cover,
                self.open_class(target),
                exposed,
            ),
        ];
        let (mut d20, mut all_hits) = (self.rolls(Purpose::Fire, arm, id), 0);
        for (dice, class, shelter) in parts {
            if dice > 0 {
                let (rolls, need) = (&d20.clone(), weapon.hits_on[band][class]);
                let hits = (0..dice).map(|_| u32::from(d20.die(20) <= need)).sum();
                let volley = Volley {
                    unit: id,
                    target,
                    weapon: row,
                    range,
                    band,
                    class,
                    shelter,
                    oblique,
                    masked,
                    dice,
                    hits,
                    rolls,
                };
                self.tell(Event::Volley(&volley));
                all_hits += hits;
            }
        }
        self.take_hits(
            target,
            all_hits,
            Some(weapon.cause),
            &mut self.rolls(Purpose::Casualties, arm, id),
        );
    }

    #[inline(always)]
    pub(super) fn take_hits(
        &mut self,
        id: usize,
        hits: u32,
        cause: Option<Cause>,
        deck: &mut Stream,
    ) {
        let rules = &self.setup.rules;
        let hits = hits.min(self.field.units[id].figures.total());
        if hits == 0 {
            return;
        }
        let (mut figures, mut dead) = (self.field.units[id].figures, 0);
        for _ in 0..hits {
            let card = deck.die(52) - 1;
            let rank = victim(figures, card % 13, rules.lamas.key_figure, deck);
            let killed = card < 13 * rules.killing_suits;
            figures.remove(rank);
            dead += u32::from(killed);
            self.tell(Event::Hit { card, rank, killed });
        }
        self.field.units[id].figures = figures;
        self.lose(id, hits, dead, cause);
        self.field.units[id].shot_down += hits as u8;
        self.take_stock(id);
    }
}

/// Whom a card takes: `pips` is 0 for an ace, and from 10 for a face card.
fn victim(figures: Figures, pips: u32, lama_is_key: bool, deck: &mut Stream) -> Rank {
    let first_of = |ranks: &[Rank]| ranks.iter().copied().find(|&rank| figures[rank] > 0);
    let crew = u32::from(figures[Rank::Crew]);
    let keys = crew + u32::from(figures[Rank::Lama]) * u32::from(lama_is_key);
    if (pips > 0) & ((pips < 10) | (keys == 0)) & (figures[Rank::Man] > 0) {
        return Rank::Man;
    }
    let special = if pips == 0 {
        first_of(&[Rank::Officer, Rank::Leader, Rank::Commander])
    } else if keys > 0 && pips >= 10 {
        Some(if deck.die(keys) <= crew {
            Rank::Crew
        } else {
            Rank::Lama
        })
    } else {
        None
    };
    special
        .or_else(|| first_of(&Rank::ALL))
        .unwrap_or(Rank::Man)
}
