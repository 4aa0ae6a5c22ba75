//! Close combat, figure against figure.

use super::units::MOST_UNITS;
use super::{Battle, Blow, Event, Fate, Observer, Purpose, Rank, Units};
use crate::lanes::{Lanes, apart};
use crate::setup::charts::{Cause, Modifier};
use crate::setup::forces::Role;
use crate::setup::ground::Going;
use engine::dice::Draw;

/// More than a side can have: 16 units of 40 with 40 crew each, and their commanders and lamas.
const MOST_FIGHTERS: usize = 2048;

/// The figures of one side, waiting their turn. Each is its unit's number and its rank, in a byte.
struct Queue {
    figures: [u8; MOST_FIGHTERS],
    first: usize,
    end: usize,
}

impl Queue {
    const EMPTY: Self = Self { figures: [0; MOST_FIGHTERS], first: 0, end: 0 };

    fn len(&self) -> usize {
        self.end - self.first
    }

    fn push_if(&mut self, (id, rank): (usize, Rank), wanted: bool) {
        self.figures[self.end % MOST_FIGHTERS] = (rank as usize * MOST_UNITS + id) as u8;
        self.end += usize::from(wanted);
    }

    fn pop(&mut self) -> (usize, Rank) {
        let figure = usize::from(self.figures[self.first % MOST_FIGHTERS]);
        self.first += 1;
        (figure % MOST_UNITS, Rank::ALL[figure / MOST_UNITS])
    }
}

/// What one unit's figures add to their dice, and which modifiers make that up: men, crew, leaders.
type Edge = [(i32, u8); 3];

impl<O: Observer, L: Lanes> Battle<'_, O, L> {
    /// Fights it out, and returns whether the attackers won.
    #[inline(always)]
    pub(super) fn melee(&mut self, attackers: Units, defender: usize, flank: bool) -> bool {
        apart!(L, {
            let mut queues = [Queue::EMPTY, Queue::EMPTY];
            // By attacking unit, since the wall is a help only against those who must cross it.
            let mut edges = [[Edge::default(); 2]; MOST_UNITS];
            let mut wins_ties = Units::default();
            for id in attackers {
                let rolled =
                    self.rolls(Purpose::Stragglers, 0, id).total(self.setup.rules.charging.straggler_dice, 6);
                let (men, figures) = (self.free_men(id), self.field.units[id].figures);
                // Somebody always gets there.
                let stragglers =
                    rolled.min(men.saturating_sub((figures.total() == figures[Rank::Man].into()).into()));
                self.tell(Event::Stragglers { unit: id, figures: stragglers });
                self.line_up(id, stragglers, &mut queues[0]);
                let massed = !self.field.open.has(id);
                wins_ties.set(id, massed && self.setup.units[id].troops.wins_ties);
                let defence = if flank { 0 } else { self.defences(defender, id) };
                edges[id] = [self.edge(id, bit(Modifier::Charging, massed)), self.edge(defender, defence)];
            }
            self.line_up(defender, 0, &mut queues[1]);
            self.tell(Event::Melee { attackers, defender, figures: [queues[0].len(), queues[1].len()] });

            let (rules, mut d6) = (&self.setup.rules.charging, self.rolls(Purpose::Melee, 0, defender));
            while queues[0].len() > 0 && queues[1].len() > 0 {
                let pair = [queues[0].pop(), queues[1].pop()];
                let attacker = pair[0].0;
                let mut blows = [0, 1].map(|side| {
                    let (unit, rank) = pair[side];
                    let (bonus, modifiers) = edges[attacker][side][[0, 1, 0, 2, 2, 2][rank as usize]];
                    Blow { unit, die: 0, bonus, modifiers }
                });
                let takes_ties = wins_ties.has(attacker) & (pair[0].1 != Rank::Crew);
                let attacker_won = loop {
                    blows.iter_mut().for_each(|blow| blow.die = d6.die(6));
                    let [ours, theirs] = blows.map(|blow| blow.die as i32 + blow.bonus);
                    if takes_ties || ours != theirs {
                        break ours >= theirs;
                    }
                };
                queues[0].push_if(pair[0], attacker_won);
                queues[1].push_if(pair[1], !attacker_won);
                let ((loser, rank), die) =
                    (pair[usize::from(attacker_won)], blows[usize::from(attacker_won)].die);
                let mut fate = Fate::Ran;
                if die <= rules.killed_on.max(rules.wounded_on) {
                    fate = if die <= rules.killed_on { Fate::Killed } else { Fate::Wounded };
                    self.lose(loser, rank, fate == Fate::Killed, Cause::Melee);
                }
                self.tell(Event::Duel { blows, attacker_won, rank, fate });
            }
            let attackers_won = queues[0].len() > 0;
            self.tell(Event::MeleeOver { attackers_won });
            (attackers | Units::one(defender)).for_each(|id| self.take_stock(id));
            attackers_won
        })
    }

    /// Leaders go in first. The men who carry wounded or have straggled stay out.
    fn line_up(&self, id: usize, stragglers: u32, queue: &mut Queue) {
        let figures = self.field.units[id].figures;
        for rank in [Rank::Officer, Rank::Leader, Rank::Man, Rank::Crew, Rank::Lama, Rank::Commander] {
            let count = if rank == Rank::Man { self.free_men(id) - stragglers } else { figures[rank].into() };
            (0..count).for_each(|_| queue.push_if((id, rank), true));
        }
    }

    /// The modifiers that `defender` has against a charge to its front by `attacker`.
    fn defences(&self, defender: usize, attacker: usize) -> u8 {
        let (field, unit) = (&self.field, &self.field.units[defender]);
        let sangar = unit.going.is(Going::SANGAR);
        let as_wall = self.setup.rules.rulings.sangar_as_wall;
        let building = unit.going.is(Going::BUILDING) || (sangar && !as_wall);
        let behind_wall = self.setup.ground.wall_before(field.units[attacker].body.at, &unit.body).is_some();
        let wall = !building && (behind_wall || sangar || unit.going.is(Going::TRENCH));
        let close = !field.open.has(defender) && !field.prone.has(defender);
        bit(Modifier::Close, close) | bit(Modifier::Wall, wall) | bit(Modifier::Building, building)
    }

    fn edge(&self, id: usize, situation: u8) -> Edge {
        let profile = &self.setup.units[id];
        let mounted = profile.role == Role::Horse;
        let men = situation | bit(Modifier::Mounted, mounted);
        let leaders = men | bit(Modifier::Leader, !mounted) | bit(Modifier::MountedLeader, mounted);
        let sum = |modifiers: u8| {
            let values = profile.troops.modifiers.iter().zip(0..);
            (values.map(|(value, nth)| value * i32::from(modifiers >> nth & 1)).sum(), modifiers)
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
