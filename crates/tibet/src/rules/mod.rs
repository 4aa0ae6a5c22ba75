//! The rules that hold for every unit, and the rulings where the article is unclear.

pub(crate) mod address;
pub(crate) mod army;
pub(crate) mod charts;
pub(crate) mod forces;
pub(crate) mod ground;
pub(crate) mod house;
mod illegal;
mod kinds;
pub(crate) mod reading;
mod rulebook;
mod side;
pub(crate) mod situation;
pub(crate) mod warnings;
pub(crate) mod zone;

pub use illegal::Illegal;
pub(crate) use kinds::Role;
pub use rulebook::Rulebook;
pub(crate) use side::MOST_UNITS_A_SIDE;
pub use side::{BySide, Side};

use crate::geometry::{Body, Point, point};
use engine::Result;
use engine::params::Reader;
use reading::{inches, whole};

pub(crate) struct Rules {
    /// Half the frontage and depth of each number of figures, in close order and open.
    footprints: [[Point; 2]; 256],
    ranks: u32,
    firing_ranks: u32,
    pub(crate) moving: Moving,
    /// The cosine and sine of the arc of fire.
    pub(crate) arc: Point,
    pub(crate) killing_suits: u32,
    pub(crate) charging: Charging,
    pub(crate) morale: Morale,
    pub(crate) lamas: Lamas,
    pub(crate) turns: u32,
    pub(crate) victory: Victory,
    pub(crate) rulings: Rulings,
    /// Turns of fire for each gun, if they are limited.
    pub(crate) ammunition: Option<u32>,
    /// Losses to fire in a turn that call for a pinned test, if any do.
    pub(crate) pinning: Option<u32>,
}

/// Numbers of dice.
pub(crate) struct Moving {
    pub(crate) gun_firing: u32,
    pub(crate) gun: u32,
    pub(crate) horse: u32,
    pub(crate) prone: u32,
    pub(crate) charge: u32,
    pub(crate) wall: u32,
    pub(crate) run: u32,
}

pub(crate) struct Charging {
    pub(crate) straggler_dice: u32,
    pub(crate) fall_back: f32,
    pub(crate) flank_penalty: i32,
    /// The loser's die kills up to this, and wounds up to the next.
    pub(crate) killed_on: u32,
    pub(crate) wounded_on: u32,
}

pub(crate) struct Morale {
    /// Percentages.
    pub(crate) critical_below: f32,
    pub(crate) major_at: f32,
    pub(crate) command_range: f32,
    /// What a unit takes from the number for each test, once it has left wounded by choice.
    pub(crate) left_wounded: i32,
}

pub(crate) struct Victory {
    /// A unit of fewer does not count.
    pub(crate) least_figures: u32,
    /// When time runs out: how far from the north edge a unit holds the field, and the percentage of it that must be left.
    pub(crate) zone: f32,
    pub(crate) holding_strength: f32,
}

pub(crate) struct Lamas {
    /// The least d6 that brings a first, second and third lama.
    pub(crate) on: [u32; 3],
    pub(crate) bonus: i32,
    pub(crate) key_figure: bool,
}

impl Lamas {
    pub(crate) fn can_come(&self) -> bool {
        self.on.iter().any(|&least| least <= 6)
    }
}

pub(crate) struct Rulings {
    pub(crate) indian_rifles: bool,
    pub(crate) muskets_reload: bool,
    pub(crate) sangar_as_wall: bool,
    pub(crate) lama_major_morale: bool,
    pub(crate) lama_leads: bool,
    pub(crate) friends_block: bool,
    pub(crate) enemies_screen: bool,
    pub(crate) cleared_gun_fires: bool,
    pub(crate) pinned_fire: bool,
    pub(crate) recover_at_once: bool,
}

impl Rules {
    pub(super) fn read(reader: &Reader) -> Result<Self> {
        let count = |key: &str, least, most| whole(reader, key, least, most);
        let switch = |key: &str| reader.at(key).switch();
        let percent = |key: &str| {
            reader
                .at(key)
                .proportion(0.0..=100.0)
                .map(|percent| percent as f32)
        };
        let option =
            |on: &str, key: &str| -> Result<_> { Ok(switch(on)?.then_some(count(key, 1, 100)?)) };
        let base = reader.at("bases.width").step(0.25).number(0.25..=2.0)? as f32;
        let ranks = count("bases.ranks", 1, 6)?;
        let spacing = reader.at("bases.open_spacing").number(1.0..=3.0)? as f32;
        let footprint = |figures: u32| {
            point(figures.div_ceil(ranks) as f32, ranks.min(figures) as f32) * (base / 2.0)
        };
        Ok(Self {
            footprints: std::array::from_fn(|figures| {
                [1.0, spacing].map(|spacing| footprint(figures as u32) * spacing)
            }),
            ranks,
            firing_ranks: count("bases.firing_ranks", 1, 6)?,
            moving: Moving {
                gun_firing: count("moving.gun_firing", 0, 8)?,
                gun: count("moving.gun", 0, 8)?,
                horse: count("moving.horse", 0, 8)?,
                prone: count("moving.prone", 0, 8)?,
                charge: count("moving.charge", 0, 4)?,
                wall: count("moving.wall", 0, 4)?,
                run: count("moving.run", 0, 8)?,
            },
            arc: Point::angle(reader.at("firing.arc").step(15.0).number(5.0..=90.0)?),
            killing_suits: count("firing.killing_suits", 0, 4)?,
            charging: Charging {
                straggler_dice: count("charging.straggler_dice", 0, 4)?,
                fall_back: inches(reader.at("charging.fall_back"), 0.0)?,
                flank_penalty: count("charging.flank_penalty", 0, 6)? as i32,
                killed_on: count("charging.killed_on", 0, 6)?,
                wounded_on: count("charging.wounded_on", 0, 6)?,
            },
            morale: Morale {
                critical_below: percent("morale.critical_below")?,
                major_at: percent("morale.major_at")?,
                command_range: inches(reader.at("morale.command_range"), 0.0)?,
                left_wounded: count("morale.left_wounded", 0, 6)? as i32,
            },
            lamas: Lamas {
                on: [
                    count("lamas.first_on", 1, 7)?,
                    count("lamas.second_on", 1, 7)?,
                    count("lamas.third_on", 1, 7)?,
                ],
                bonus: count("lamas.bonus", 0, 6)? as i32,
                key_figure: switch("lamas.key_figure")?,
            },
            turns: count("victory.turns", 1, 60)?,
            victory: Victory {
                least_figures: count("victory.least_figures", 1, 40)?,
                zone: inches(reader.at("victory.zone"), 1.0)?,
                holding_strength: percent("victory.holding_strength")?,
            },
            rulings: Rulings {
                indian_rifles: switch("rulings.indian_rifles")?,
                muskets_reload: reader
                    .at("rulings.muskets")
                    .choice(&[("half", false), ("reload", true)])?,
                sangar_as_wall: reader
                    .at("rulings.sangar")
                    .choice(&[("building", false), ("wall", true)])?,
                lama_major_morale: switch("rulings.lama_major_morale")?,
                lama_leads: switch("rulings.lama_leads")?,
                friends_block: switch("rulings.friends_block")?,
                enemies_screen: switch("rulings.enemies_screen")?,
                cleared_gun_fires: switch("rulings.cleared_gun_fires")?,
                pinned_fire: switch("rulings.pinned_fire")?,
                recover_at_once: switch("rulings.recover_at_once")?,
            },
            ammunition: option("options.limit_ammunition", "options.ammunition")?,
            pinning: option("options.pinning", "options.pinning_losses")?,
        })
    }

    /// Half the frontage and half the depth of so many figures.
    pub(crate) fn footprint(&self, figures: u32, open: bool) -> Point {
        self.footprints[figures as usize % 256][usize::from(open)]
    }

    /// The share of a unit's files that stand on so many `inches` of its front.
    #[inline(always)]
    pub(crate) fn files_on(&self, inches: f32, body: &Body, open: bool) -> f32 {
        let front = 2.0 * body.half.x;
        let file = 2.0 * self.footprint(1, open).x;
        if inches + file / 2.0 >= front {
            1.0
        } else {
            (inches / file + 0.5) as u32 as f32 * file / front
        }
    }

    /// How many of so many figures stand in a rank that can fire.
    pub(crate) fn in_firing_ranks(&self, figures: u32) -> u32 {
        if self.firing_ranks >= self.ranks {
            return figures;
        }
        figures.min(figures.div_ceil(self.ranks) * self.firing_ranks)
    }
}
