//! What happens in a game, as told to whoever is watching. A plain batch has no observer, so
//! the notes compile to nothing; a run's tallies and a replay see the very same game.

use super::lanes::Lanes;
use super::platoon::{Cause, Dropout, Fate, Loads, Platoon};
use super::rolls::Rolling;
use crate::energy::{Energies, Energy};
use crate::men::Men;
use crate::rules::combat::Bands;
use crate::rules::decisions::{Decision, Share};
use crate::rules::shooting::Shooting;
use crate::rules::terrain::Hazard;
use engine::dice::Chance;
use engine::house::{Happening, ScoreDice};

engine::kinds! {
    /// A percentage roll.
    pub(crate) enum Check {
        Forage, Unseen, Talk, Barter, Noticed, Plunder,
        CallsArtillery, CallsAir, ArmourSees, KnockOut, OfficerDies,
    }

    /// A d6 roll.
    pub(crate) enum Die { Village, Lorries, Suicide, Stagger, LinkUp }

    /// A d100 roll with three outcomes.
    pub(crate) enum Table { Posture, Timing, Support }

    /// Fire that may hit each man.
    pub(crate) enum Attack { Bombing, Shelling, ShellingExhausted, ArmourCrossing, ArmourAfter }
}

impl From<Check> for Rolling {
    #[inline(always)]
    fn from(check: Check) -> Self {
        match check {
            Check::Forage | Check::Barter | Check::Plunder => Self::Food,
            Check::Unseen => Self::Air,
            Check::Talk | Check::Noticed | Check::CallsArtillery | Check::CallsAir => {
                Self::Meetings
            }
            Check::ArmourSees | Check::KnockOut | Check::OfficerDies => Self::Armour,
        }
    }
}

impl From<Die> for Rolling {
    #[inline(always)]
    fn from(die: Die) -> Self {
        match die {
            Die::Village => Self::Hazards,
            Die::Lorries => Self::Armour,
            Die::Suicide => Self::Suicides,
            Die::Stagger => Self::Pool,
            Die::LinkUp => Self::LinkUp,
        }
    }
}

impl From<Table> for Rolling {
    #[inline(always)]
    fn from(table: Table) -> Self {
        match table {
            Table::Posture => Self::Meetings,
            Table::Timing | Table::Support => Self::Armour,
        }
    }
}

impl From<Attack> for Rolling {
    #[inline(always)]
    fn from(attack: Attack) -> Self {
        match attack {
            Attack::Bombing => Self::Air,
            Attack::Shelling | Attack::ShellingExhausted => Self::Artillery,
            Attack::ArmourCrossing | Attack::ArmourAfter => Self::Armour,
        }
    }
}

/// Its number keeps apart the dice of the events after two fights in a day. No fight is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Foe {
    Guerrillas = 1,
    Patrol,
    Lorries,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Enemy {
    pub(crate) foe: Foe,
    pub(crate) men: u32,
    pub(crate) brens: u32,
    pub(crate) grade: f64,
    /// The percentage of hits at which they break.
    pub(crate) break_at: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Posture {
    /// We fire first, from cover.
    Ambushing,
    /// They noticed us lying in wait: we have cover, but no free round.
    Noticed,
    Meeting,
    Ambushed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Won,
    BothBroke,
    Broke,
    BrokeOff,
    Drawn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hurt {
    Killed,
    Stretcher,
    Light,
}

#[derive(Clone, Copy)]
#[rustfmt::skip]
pub(crate) enum Note<'n> {
    Morning,
    /// Each character has been given his place on the roster.
    Cast,
    Decided(Decision, bool),
    /// To the route with this number. The usual one is 0.
    Rerouted(usize),
    Burned,
    /// The platoon has its orders, and is in the hex where it will spend the day.
    Ordered { halted: bool },
    Loaded { loads: Loads, carried: Men },
    WeaponLost { lmg: bool },
    Paid(Energy),
    Hazards { row: usize, chances: &'n [Chance; 5], draws: [u32; 5], grounded: bool, risen: bool },
    Met { row: usize, hazard: Hazard },
    Check { check: Check, chance: Chance, draw: u32 },
    Die { die: Die, man: Men, rolled: u32, needs: u32, happened: bool },
    Table { table: Table, bands: Bands, draw: u32 },
    HeldVillage,
    Fire { attack: Attack, men: u32, chance: f64, hits: u32 },
    Enemy(Enemy),
    Fight { posture: Posture, we_break: u32, they_break: u32 },
    /// Round 0 is the parting round, and the chance is that of each roll.
    Volley { round: u32, ours: bool, shots: u32, shooting: Shooting, chance: f64, hits: u32 },
    FightOver(Outcome),
    Hit { man: Men, bands: Bands, draw: u32, hurt: Hurt },
    Lost { men: Men, fate: Fate, cause: Cause },
    Rejoined { man: Men, dropout: Dropout },
    Yielded { man: Men, gift: Energy },
    Shared { share: Share, men: Men, each: Energy },
    /// Everyone is about to roll for the river or a chaung.
    Wading(Men),
    Swam { man: Men, score: Energy, rolled: u32 },
    /// The drowned of the Sittang itself, before they are lost.
    Crossed { swimmers: Men, scores: &'n Energies, drowned: Men },
    Ate,
    Collapsed(Men),
    Recovered(Men),
    House(Happening<'n>),
    Nightfall,
    End { face: i64, win: bool, thrown: &'n ScoreDice },
}

pub(crate) trait Observer {
    /// Whether it wants to hear even of a house rule's roll that cannot succeed.
    const NARRATES: bool = false;

    fn note(&mut self, note: Note, platoon: &Platoon, lanes: impl Lanes);
}

impl Observer for () {
    #[inline(always)]
    fn note(&mut self, _: Note, _: &Platoon, _: impl Lanes) {}
}

impl<O: Observer> Observer for Option<O> {
    #[inline(always)]
    fn note(&mut self, note: Note, platoon: &Platoon, lanes: impl Lanes) {
        if let Some(observer) = self {
            observer.note(note, platoon, lanes);
        }
    }
}
