//! Close combat, figure against figure. Each pair fights a duel, and its winner queues for another.

use super::{Blow, Board, Event, Fate, Observer, Position, Purpose, Rolling, Units};
use crate::figures::{Rank, share_of};
use crate::lanes::apart;
use crate::rules::charts::{Cause, Modifier, Modifiers};
use crate::rules::ground::Going;
use crate::rules::{MOST_UNITS_A_SIDE, Role};
use arrayvec::ArrayVec;
use engine::dice::{Draw, Stream};
use fearless_simd::Simd;

/// More than a unit can have: 40 figures and 40 crew, with commanders and lamas.
const MOST_IN_A_UNIT: usize = 128;
const MOST_ATTACKERS: usize = MOST_IN_A_UNIT * MOST_UNITS_A_SIDE;

const NO_STRAGGLERS: u32 = 0;
/// A unit has one stream of dice a turn for the melee, and one for its stragglers.
const ONLY_STREAM: usize = 0;

/// The order in which a unit's figures go in.
const LEADERS_FIRST: [Rank; 6] = [
    Rank::Officer,
    Rank::Leader,
    Rank::Man,
    Rank::Crew,
    Rank::Lama,
    Rank::Commander,
];

/// What a figure adds to his die, and the modifiers that make that up.
#[derive(Clone, Copy, Default)]
struct Bonus {
    total: i8,
    modifiers: Modifiers,
}

/// The bonus of each rank of one unit.
#[derive(Clone, Copy)]
struct Bonuses([Bonus; Rank::ALL.len()]);

impl Bonuses {
    fn of(&self, rank: Rank) -> Bonus {
        self.0[rank as usize]
    }
}

/// One unit's part in the fight. Each has its own, since a wall helps only against those who cross it.
struct Attack {
    unit: usize,
    wins_ties: bool,
    bonuses: Bonuses,
    defenders_behind_wall: Bonuses,
    defenders_in_the_open: Bonuses,
    /// How many of the defenders have no wall between them and this unit.
    exposed: u32,
}

impl Attack {
    /// The bonus of one of so many `defenders`. Those who have no wall are spread evenly along the line.
    fn defenders_bonus(&self, defender: Defender, defenders: u32) -> Bonus {
        let exposed = self.exposed;
        // Each place adds `exposed / defenders` of a man, and he who completes a whole one is exposed.
        let part_so_far = || (u32::from(defender.place) * exposed) % defenders;
        let is_exposed = exposed > 0 && part_so_far() + exposed >= defenders;
        match is_exposed {
            true => self.defenders_in_the_open.of(defender.rank),
            false => self.defenders_behind_wall.of(defender.rank),
        }
    }
}

#[derive(Clone, Copy)]
struct Attacker {
    rank: Rank,
    /// The number of his unit's [`Attack`].
    attack: u8,
}

#[derive(Clone, Copy)]
struct Defender {
    rank: Rank,
    /// His place along the line.
    place: u8,
}

/// One side's figures, who fight in rounds. The winners of a round move up to make the next.
struct Queue<Figure, const MOST: usize> {
    round: ArrayVec<Figure, MOST>,
    /// How many of this round have fought.
    fought: usize,
    /// How many of those won. They have been moved to the front of `round`.
    winners: usize,
}

impl<Figure: Copy, const MOST: usize> Queue<Figure, MOST> {
    #[inline(always)]
    fn new() -> Self {
        Self {
            round: ArrayVec::new(),
            fought: 0,
            winners: 0,
        }
    }

    fn is_beaten(&self) -> bool {
        self.fought == self.round.len() && self.winners == 0
    }

    /// The next to fight, of a side that is not beaten.
    fn next(&mut self) -> Figure {
        if self.fought == self.round.len() {
            self.round.truncate(self.winners);
            self.fought = 0;
            self.winners = 0;
        }
        self.fought += 1;
        self.round[self.fought - 1]
    }

    /// Has the figure who has just fought queue again if he `won`. A branch on so even a chance would be slow.
    fn rejoin(&mut self, figure: Figure, won: bool) {
        // A loser is written too, but is not counted, so the next winner takes his place.
        self.round[self.winners] = figure;
        self.winners += usize::from(won);
    }
}

#[expect(private_bounds, reason = "only this crate watches a battle")]
impl<O: Observer, S: Simd> Position<'_, O, S> {
    /// Fights it out, and returns whether the attackers won.
    #[inline(always)]
    pub(crate) fn melee(&mut self, attackers: Units, defender: usize, in_flank: bool) -> bool {
        apart!(self, {
            let mut defending = Queue::<Defender, MOST_IN_A_UNIT>::new();
            self.board.line_up(defender, NO_STRAGGLERS, |rank| {
                let place = defending.round.len() as u8;
                defending.round.push(Defender { rank, place });
            });
            let defenders = defending.round.len() as u32;

            let mut attacking = Queue::<Attacker, MOST_ATTACKERS>::new();
            let mut attacks = ArrayVec::<Attack, MOST_UNITS_A_SIDE>::new();
            for id in attackers {
                let attack = attacks.len() as u8;
                let stragglers = self.stragglers(id);
                let join = |rank| attacking.round.push(Attacker { rank, attack });
                self.board.line_up(id, stragglers, join);
                attacks.push(self.board.attack(id, defender, defenders, in_flank));
            }
            self.tell(Event::Melee {
                attackers,
                defender,
                attacking: attacking.round.len(),
                defending: defending.round.len(),
            });

            let mut d6 = self.rolls(Purpose::Melee, ONLY_STREAM, defender);
            while !attacking.is_beaten() && !defending.is_beaten() {
                let charger = attacking.next();
                let opponent = defending.next();
                let attack = &attacks[usize::from(charger.attack)];
                let chargers_bonus = attack.bonuses.of(charger.rank);
                let opponents_bonus = attack.defenders_bonus(opponent, defenders);
                let wins_ties = attack.wins_ties & (charger.rank != Rank::Crew);
                let attacker_won = self.duel(
                    blow(attack.unit, charger.rank, chargers_bonus),
                    blow(defender, opponent.rank, opponents_bonus),
                    wins_ties,
                    &mut d6,
                );
                attacking.rejoin(charger, attacker_won);
                defending.rejoin(opponent, !attacker_won);
            }
            let attackers_won = !attacking.is_beaten();
            self.tell(Event::MeleeOver { attackers_won });
            (attackers | Units::one(defender)).for_each(|id| self.take_stock(id));
            attackers_won
        })
    }

    /// The men of a charging unit who miss the fight. Somebody always gets there.
    fn stragglers(&mut self, id: usize) -> u32 {
        let dice = self.board.rulebook.rules.charging.straggler_dice;
        let rolled = self
            .rolls(Purpose::Stragglers, ONLY_STREAM, id)
            .total(dice, 6);
        self.board.field.rolls.add(Rolling::Melee, dice.min(1));
        let figures = self.board.field.units[id].figures;
        let has_only_men = figures.total() == figures[Rank::Man].into();
        let must_arrive = u32::from(has_only_men);
        let most = self.board.free_men(id).saturating_sub(must_arrive);
        let stragglers = rolled.min(most);
        self.tell(Event::Stragglers {
            unit: id,
            figures: stragglers,
        });
        stragglers
    }

    /// Returns whether the attacker won. The loser's own die decides his fate.
    #[inline(always)]
    fn duel(
        &mut self,
        mut attacker: Blow,
        mut defender: Blow,
        attacker_wins_ties: bool,
        d6: &mut Stream,
    ) -> bool {
        let attacker_won = loop {
            attacker.die = d6.die(6);
            defender.die = d6.die(6);
            self.board.field.rolls.add(Rolling::Melee, 2);
            if attacker_wins_ties || attacker.score() != defender.score() {
                break attacker.score() >= defender.score();
            }
        };
        let loser = std::hint::select_unpredictable(attacker_won, defender, attacker);
        let rules = &self.board.rulebook.rules.charging;
        let fate = if loser.die <= rules.killed_on {
            Fate::Killed
        } else if loser.die <= rules.wounded_on {
            Fate::Wounded
        } else {
            Fate::Ran
        };
        if fate != Fate::Ran {
            self.board.field.units[loser.unit]
                .figures
                .remove(loser.rank);
            let killed = u32::from(fate == Fate::Killed);
            self.lose(loser.unit, 1, killed, Some(Cause::Melee));
        }
        self.tell(Event::Duel {
            attacker,
            defender,
            attacker_wins_ties,
            attacker_won,
            fate,
        });
        attacker_won
    }
}

/// A blow whose die has yet to be rolled.
fn blow(unit: usize, rank: Rank, bonus: Bonus) -> Blow {
    Blow {
        unit,
        rank,
        die: 0,
        bonus: bonus.total.into(),
        modifiers: bonus.modifiers,
    }
}

impl<S: Simd> Board<'_, S> {
    /// Has each figure `join` the fight, but for the men who carry wounded or have straggled.
    #[inline(always)]
    fn line_up(&self, id: usize, stragglers: u32, mut join: impl FnMut(Rank)) {
        for rank in LEADERS_FIRST {
            let count = match rank {
                Rank::Man => self.free_men(id) - stragglers,
                _ => self.field.units[id].figures[rank].into(),
            };
            (0..count).for_each(|_| join(rank));
        }
    }

    /// Unit `id` against the so many `defenders` of a unit, who have no defences if taken `in_flank`.
    #[inline(always)]
    fn attack(&self, id: usize, defender: usize, defenders: u32, in_flank: bool) -> Attack {
        let in_close_order = !self.field.open.has(id);
        let defences = match in_flank {
            true => Modifiers::NONE,
            false => self.defences(defender),
        };
        let no_wall_is_overlooked = |_: &_| false;
        let walled_share = if in_flank || defences.has(Modifier::Building) {
            0.0
        } else {
            self.walled(
                self.field.units[id].charged_from,
                defender,
                no_wall_is_overlooked,
            )
        };
        Attack {
            unit: id,
            wins_ties: in_close_order && self.profile(id).troops.wins_ties,
            bonuses: self.bonuses(id, Modifiers::NONE.with(Modifier::Charging, in_close_order)),
            defenders_behind_wall: self.bonuses(defender, defences.with(Modifier::Wall, true)),
            defenders_in_the_open: self.bonuses(defender, defences),
            exposed: defenders - share_of(defenders, walled_share),
        }
    }

    /// The modifiers that `defender` has against any charge that does not take it in flank.
    fn defences(&self, defender: usize) -> Modifiers {
        let field = &self.field;
        let going = field.units[defender].going;
        let in_sangar = going.is(Going::SANGAR);
        let sangar_is_a_building = !self.rulebook.rules.rulings.sangar_as_wall;
        let in_building = going.is(Going::BUILDING) || (in_sangar && sangar_is_a_building);
        let behind_works = !in_building && (in_sangar || going.is(Going::TRENCH));
        let in_close_order = !(field.open | field.prone).has(defender);
        Modifiers::NONE
            .with(Modifier::Close, in_close_order)
            .with(Modifier::Wall, behind_works)
            .with(Modifier::Building, in_building)
    }

    /// A gun's crew has no modifier, whether it stands alone or with a unit, but for its own sangar.
    fn bonuses(&self, id: usize, situation: Modifiers) -> Bonuses {
        let profile = self.profile(id);
        let bonus = |modifiers| Bonus {
            total: profile.troops.melee_bonus(modifiers) as i8,
            modifiers,
        };
        if profile.is_gun() {
            let sheltered = |modifier| profile.is_garrison() && situation.has(modifier);
            let works = Modifiers::NONE
                .with(Modifier::Wall, sheltered(Modifier::Wall))
                .with(Modifier::Building, sheltered(Modifier::Building));
            return Bonuses([bonus(works); Rank::ALL.len()]);
        }
        let is_mounted = profile.role == Role::Horse;
        let of_men = situation.with(Modifier::Mounted, is_mounted);
        let of_leaders = of_men
            .with(Modifier::Leader, !is_mounted)
            .with(Modifier::MountedLeader, is_mounted);
        let men = bonus(of_men);
        let leaders = bonus(of_leaders);
        Bonuses(Rank::ALL.map(|rank| match rank {
            Rank::Man | Rank::Lama => men,
            Rank::Crew => Bonus::default(),
            Rank::Leader | Rank::Officer | Rank::Commander => leaders,
        }))
    }
}
