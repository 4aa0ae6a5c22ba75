//! What happens in a battle, told to whoever is watching. A batch run watches nothing, or only counts.

use super::move_dice::MoveDice;
use super::{Ending, Field, Intent, Units};
use crate::figures::Rank;
use crate::geometry::Point;
use crate::rules::Side;
use crate::rules::charts::{Modifiers, Test};
use crate::rules::ground::Changes;
use crate::rules::house::Effect;
use engine::dice::Stream;
use engine::house::Happening;

pub(crate) trait Observer {
    /// `field` already shows the event's result, unless the event is a roll.
    fn see(&mut self, event: Event, field: &Field);
}

impl Observer for () {
    #[inline(always)]
    fn see(&mut self, _: Event, _: &Field) {}
}

/// Where speed does not matter, every observer shares one copy of the game.
impl Observer for &mut dyn Observer {
    fn see(&mut self, event: Event, field: &Field) {
        (**self).see(event, field);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Gait {
    /// On to the edge of the table, with no dice.
    #[default]
    MarchOn,
    March(Intent),
    Charge(Charge),
    Run,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Charge {
    pub(crate) target: u8,
    pub(crate) reached: bool,
    /// It began outside the target's front arc.
    pub(crate) flank: bool,
}

/// The dice of a move.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MoveRoll {
    pub(crate) dice: MoveDice,
    pub(crate) rough: bool,
    pub(crate) wall: bool,
    pub(crate) road: bool,
    /// What is left of them.
    pub(crate) inches: f32,
}

/// Why a target is in its class, where terrain decides it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shelter {
    None,
    Wall,
    /// The rest of a unit that is partly behind a wall.
    Exposed,
    Overlooked,
    Works,
}

#[derive(Clone)]
pub(crate) struct Volley {
    pub(crate) unit: usize,
    pub(crate) target: usize,
    pub(crate) weapon: usize,
    pub(crate) range: f32,
    pub(crate) band: usize,
    pub(crate) class: usize,
    pub(crate) shelter: Shelter,
    /// Only part of the unit had the target in its arc.
    pub(crate) oblique: bool,
    /// One wing had no line of fire.
    pub(crate) masked: bool,
    pub(crate) dice: u32,
    /// The most that hits, on a d20.
    pub(crate) need: u32,
    pub(crate) hits: u32,
    /// About to roll those dice.
    pub(crate) rolls: Stream,
}

/// A gun's fire at a wall or a gate.
pub(crate) struct Battering {
    pub(crate) unit: usize,
    pub(crate) weapon: usize,
    /// The place of its breach among the terrain's changes.
    pub(crate) change: usize,
    pub(crate) range: f32,
    pub(crate) band: usize,
    pub(crate) need: u32,
    pub(crate) dice: u32,
    pub(crate) hits: u32,
    pub(crate) strength_left: u8,
    /// About to roll those dice.
    pub(crate) rolls: Stream,
}

/// One figure in a duel.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blow {
    pub(crate) unit: usize,
    pub(crate) rank: Rank,
    pub(crate) die: u32,
    pub(crate) bonus: i32,
    /// Those that make up the bonus.
    pub(crate) modifiers: Modifiers,
}

impl Blow {
    pub(super) fn score(&self) -> i32 {
        self.die as i32 + self.bonus
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Killed,
    Wounded,
    Ran,
}

/// A unit is `Formed` when it turns, lies down, stands up or changes formation where it is, and `Displaced` by close combat.
/// A `card` is from 0 to 51: hearts first, and each suit from its ace.
pub(crate) enum Event<'e> {
    Lamas {
        side: Side,
        die: u32,
        lamas: u32,
    },
    /// Both sides are set up, and have their lamas.
    Begun,
    Phase(&'static str),
    Card(Side),
    Hesitated {
        unit: usize,
        die: u32,
    },
    Moved {
        unit: usize,
        gait: Gait,
        roll: &'e MoveRoll,
        /// Where it turned on its way round something.
        turns: &'e [Point],
        inches: f32,
    },
    Formed {
        unit: usize,
    },
    Displaced {
        unit: usize,
        took_ground: bool,
    },
    Abandoned {
        unit: usize,
        wounded: u32,
    },
    Left {
        unit: usize,
        figures: u32,
    },
    /// By its goal's edge, in good order.
    MarchedOff {
        unit: usize,
        figures: u32,
    },
    Woke {
        unit: usize,
    },
    Battered(&'e Battering),
    GroundChanged(Changes),
    MalfunctionRoll {
        unit: usize,
        die: u32,
        jams_on: u32,
    },
    Jammed {
        unit: usize,
        weapon: usize,
        die: u32,
    },
    Clearing {
        unit: usize,
        weapon: usize,
        die: u32,
        cleared: bool,
    },
    Volley(&'e Volley),
    Hit {
        card: u32,
        rank: Rank,
        killed: bool,
    },
    /// Killed or wounded, by any cause.
    Fell {
        unit: usize,
        figures: u32,
    },
    Destroyed {
        unit: usize,
    },
    Tested {
        unit: usize,
        test: Test,
        led: bool,
        lama: bool,
        left_wounded: bool,
        roll: i32,
        need: i32,
    },
    Stragglers {
        unit: usize,
        figures: u32,
    },
    Melee {
        attackers: Units,
        defender: usize,
        attacking: usize,
        defending: usize,
    },
    Duel {
        attacker: Blow,
        defender: Blow,
        attacker_wins_ties: bool,
        attacker_won: bool,
        /// The loser's.
        fate: Fate,
    },
    MeleeOver {
        attackers_won: bool,
    },
    House(Happening<'e>),
    Struck {
        unit: usize,
        effect: Effect,
    },
    Came {
        unit: usize,
        arrival: usize,
    },
    Scored(&'e engine::house::ScoreDice),
    TurnOver,
    Over(Ending),
}
