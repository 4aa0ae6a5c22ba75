//! Close combat, figure against figure.

use super::units::MOST_UNITS;
use super::{Battle, Blow, Event, Fate, Observer, Purpose, Units};
use crate::figures::{Rank, share_of};
use crate::lanes::apart;
use crate::rules::Role;
use crate::rules::charts::{Cause, Modifier};
use crate::rules::ground::Going;
use engine::dice::Draw;
use fearless_simd::Simd;

/// More than a side can have: 16 units of 40 with 40 crew each, and their commanders and lamas.
const MOST_FIGHTERS: usize = 2048;

/// The same for one unit.
const MOST_DEFENDERS: usize = 128;

/// The figures of one side, waiting their turn. An attacker is his rank and his unit's number in a
/// byte, and a defender his place in the line.
struct Queue<const MOST: usize> {
    figures: [u8; MOST],
    first: usize,
    end: usize,
}

impl<const MOST: usize> Queue<MOST> {
    const EMPTY: Self = Self {
        figures: [0; MOST],
        first: 0,
        end: 0,
    };

    fn len(&self) -> usize {
        self.end - self.first
    }

    fn push_if(&mut self, figure: usize, wanted: bool) {
        self.figures[self.end % MOST] = figure as u8;
        self.end += usize::from(wanted);
    }

    fn pop(&mut self) -> usize {
        self.first += 1;
        self.figures[(self.first - 1) % MOST].into()
    }
}

/// What one unit's figures add to their dice, and which modifiers make that up: men, crew, leaders.
type Edge = [(i8, u8); 3];

impl<O: Observer, S: Simd> Battle<'_, O, S> {
    /// Fights it out, and returns whether the attackers won.
    #[inline(always)]
    pub(crate) fn melee(&mut self, attackers: Units, defender: usize, flank: bool) -> bool {
        apart!(self, {
            let (mut charging, mut standing) = (
                Queue::<MOST_FIGHTERS>::EMPTY,
                Queue::<MOST_DEFENDERS>::EMPTY,
            );
            let mut line = [Rank::Man; MOST_DEFENDERS];
            self.line_up(defender, 0, |rank| {
                line[standing.len()] = rank;
                standing.push_if(standing.len(), true);
            });
            let defenders = standing.len() as u32;
            // By attacking unit, since the wall is a help only against those who must cross it:
            // its own edge, the defenders' without the wall and with it, and how many of them are without.
            let mut edges = [([Edge::default(); 3], 0); MOST_UNITS];
            let mut wins_ties = Units::default();
            for id in attackers {
                let rolled = self
                    .rolls(Purpose::Stragglers, 0, id)
                    .total(self.setup.rules.charging.straggler_dice, 6);
                let (men, figures) = (self.free_men(id), self.field.units[id].figures);
                // Somebody always gets there.
                let stragglers = rolled
                    .min(men.saturating_sub((figures.total() == figures[Rank::Man].into()).into()));
                self.tell(Event::Stragglers {
                    unit: id,
                    figures: stragglers,
                });
                self.line_up(id, stragglers, |rank| {
                    charging.push_if(rank as usize * MOST_UNITS + id, true)
                });
                let massed = !self.field.open.has(id);
                wins_ties.set(id, massed && self.profile(id).troops.wins_ties);
                let defence = if flank { 0 } else { self.defences(defender) };
                let no_wall = flank || defence & bit(Modifier::Building, true) != 0;
                let walled = if no_wall {
                    0.0
                } else {
                    self.walled(self.field.units[id].charged_from, defender, |_| false)
                };
                let ours = self.edge(id, bit(Modifier::Charging, massed));
                let [open, covered] = [false, true]
                    .map(|wall| self.edge(defender, defence | bit(Modifier::Wall, wall)));
                edges[id] = (
                    [ours, open, covered],
                    defenders - share_of(defenders, walled),
                );
            }
            self.tell(Event::Melee {
                attackers,
                defender,
                figures: [charging.len(), standing.len()],
            });

            let (rules, mut d6) = (
                &self.setup.rules.charging,
                self.rolls(Purpose::Melee, 0, defender),
            );
            while charging.len() > 0 && standing.len() > 0 {
                let (figure, place) = (charging.pop(), standing.pop());
                let (attacker, ranks) = (
                    figure % MOST_UNITS,
                    [Rank::ALL[figure / MOST_UNITS], line[place]],
                );
                // Those who have no wall are spread evenly along the line.
                let (edges, exposed) = &edges[attacker];
                let covered =
                    *exposed == 0 || (place as u32 * exposed) % defenders + exposed < defenders;
                let units = [attacker, defender];
                let mut blows = [0, 1].map(|side| {
                    let edge = &edges[side + side * usize::from(covered)];
                    let (bonus, modifiers) = edge[[0, 1, 0, 2, 2, 2][ranks[side] as usize]];
                    Blow {
                        unit: units[side],
                        die: 0,
                        bonus: bonus.into(),
                        modifiers,
                    }
                });
                let takes_ties = wins_ties.has(attacker) & (ranks[0] != Rank::Crew);
                let attacker_won = loop {
                    blows.iter_mut().for_each(|blow| blow.die = d6.die(6));
                    let [ours, theirs] = blows.map(|blow| blow.die as i32 + blow.bonus);
                    if takes_ties || ours != theirs {
                        break ours >= theirs;
                    }
                };
                charging.push_if(figure, attacker_won);
                standing.push_if(place, !attacker_won);
                let (
                    Blow {
                        unit: loser, die, ..
                    },
                    rank,
                ) = (
                    blows[usize::from(attacker_won)],
                    ranks[usize::from(attacker_won)],
                );
                let mut fate = Fate::Ran;
                if die <= rules.killed_on.max(rules.wounded_on) {
                    fate = if die <= rules.killed_on {
                        Fate::Killed
                    } else {
                        Fate::Wounded
                    };
                    self.field.units[loser].figures.remove(rank);
                    self.lose(loser, 1, (fate == Fate::Killed).into(), Some(Cause::Melee));
                }
                self.tell(Event::Duel {
                    blows,
                    attacker_won,
                    rank,
                    fate,
                });
            }
            let attackers_won = charging.len() > 0;
            self.tell(Event::MeleeOver { attackers_won });
            (attackers | Units::one(defender)).for_each(|id| self.take_stock(id));
            attackers_won
        })
    }

    /// Leaders go in first. The men who carry wounded or have straggled stay out.
    fn line_up(&self, id: usize, stragglers: u32, mut join: impl FnMut(Rank)) {
        let figures = self.field.units[id].figures;
        for rank in [
            Rank::Officer,
            Rank::Leader,
            Rank::Man,
            Rank::Crew,
            Rank::Lama,
            Rank::Commander,
        ] {
            let count = if rank == Rank::Man {
                self.free_men(id) - stragglers
            } else {
                figures[rank].into()
            };
            (0..count).for_each(|_| join(rank));
        }
    }

    /// The modifiers that `defender` has against a charge to its front, whichever way it comes.
    fn defences(&self, defender: usize) -> u8 {
        let (field, unit) = (&self.field, &self.field.units[defender]);
        let sangar = unit.going.is(Going::SANGAR);
        let as_wall = self.setup.rules.rulings.sangar_as_wall;
        let building = unit.going.is(Going::BUILDING) || (sangar && !as_wall);
        let wall = !building && (sangar || unit.going.is(Going::TRENCH));
        let close = !field.open.has(defender) && !field.prone.has(defender);
        bit(Modifier::Close, close) | bit(Modifier::Wall, wall) | bit(Modifier::Building, building)
    }

    fn edge(&self, id: usize, situation: u8) -> Edge {
        let profile = self.profile(id);
        let mounted = profile.role == Role::Horse;
        let men = situation | bit(Modifier::Mounted, mounted);
        let leaders = men | bit(Modifier::Leader, !mounted) | bit(Modifier::MountedLeader, mounted);
        let sum = |modifiers: u8| {
            let values = profile.troops.modifiers.iter().zip(0..);
            (
                values
                    .map(|(value, nth)| value * i32::from(modifiers >> nth & 1))
                    .sum::<i32>() as i8,
                modifiers,
            )
        };
        // A gun's crew has no modifier, whether it stands alone or with a unit, but for its own sangar.
        let sangar = bit(Modifier::Wall, true) | bit(Modifier::Building, true);
        match profile.is_gun() {
            true => [sum(situation & (sangar * u8::from(profile.is_garrison()))); 3],
            false => [sum(men), (0, 0), sum(leaders)],
        }
    }
}

fn bit(modifier: Modifier, applies: bool) -> u8 {
    u8::from(applies) << modifier as u8
}
