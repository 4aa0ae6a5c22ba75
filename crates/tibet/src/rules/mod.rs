//! The rules that hold for every unit, and the rulings where the article is unclear.

pub(crate) mod address;
pub(crate) mod army;
pub(crate) mod brief;
pub(crate) mod charts;
pub(crate) mod forces;
pub(crate) mod ground;
pub(crate) mod house;
mod illegal;
mod in_force;
pub(crate) mod kinds;
mod reach;
pub(crate) mod reading;
mod rulebook;
mod side;
pub(crate) mod situation;
pub(crate) mod warnings;
mod way_to_goal;
pub(crate) mod zone;

pub use illegal::Illegal;
pub(crate) use in_force::InForce;
pub(crate) use kinds::Role;
pub use rulebook::Rulebook;
pub use side::{BySide, Side};
pub(crate) use side::{MOST_UNITS_A_SIDE, Sides, USUAL_KEYS};

use crate::geometry::{Body, Point, point};
use engine::Result;
use engine::house::SectionReader;
use engine::params::Reader;
use reading::{inches, whole};

#[derive(Clone)]
pub(crate) struct Rules {
    /// Half the frontage and depth of each number of figures, in close order and open.
    footprints: [[Point; 2]; 256],
    ranks: u32,
    firing_ranks: u32,
    pub(crate) moving: Moving,
    /// The cosine and sine of the arc of fire.
    pub(crate) arc: Point,
    pub(crate) killing_suits: u32,
    /// The inches beyond which nobody fires, charges or sees an enemy.
    pub(crate) sight: f32,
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
#[derive(Clone)]
pub(crate) struct Moving {
    pub(crate) gun_firing: u32,
    pub(crate) gun: u32,
    pub(crate) horse: u32,
    pub(crate) prone: u32,
    pub(crate) charge: u32,
    pub(crate) wall: u32,
    pub(crate) run: u32,
    /// Inches, not dice, for a move that keeps to a road.
    pub(crate) road: f32,
}

impl Moving {
    fn read(reader: &Reader) -> Result<Self> {
        Ok(Self {
            gun_firing: whole(reader, "moving.gun_firing", 0, 8)?,
            gun: whole(reader, "moving.gun", 0, 8)?,
            horse: whole(reader, "moving.horse", 0, 8)?,
            prone: whole(reader, "moving.prone", 0, 8)?,
            charge: whole(reader, "moving.charge", 0, 4)?,
            wall: whole(reader, "moving.wall", 0, 4)?,
            run: whole(reader, "moving.run", 0, 8)?,
            road: inches(reader.at("moving.road"), 0.0)?,
        })
    }
}

#[derive(Clone)]
pub(crate) struct Charging {
    pub(crate) straggler_dice: u32,
    pub(crate) fall_back: f32,
    pub(crate) flank_penalty: i32,
    /// The loser's die kills up to this, and wounds up to the next.
    pub(crate) killed_on: u32,
    pub(crate) wounded_on: u32,
}

impl Charging {
    fn read(reader: &Reader) -> Result<Self> {
        Ok(Self {
            straggler_dice: whole(reader, "charging.straggler_dice", 0, 4)?,
            fall_back: inches(reader.at("charging.fall_back"), 0.0)?,
            flank_penalty: whole(reader, "charging.flank_penalty", 0, 6)? as i32,
            killed_on: whole(reader, "charging.killed_on", 0, 6)?,
            wounded_on: whole(reader, "charging.wounded_on", 0, 6)?,
        })
    }
}

#[derive(Clone)]
pub(crate) struct Morale {
    /// Percentages.
    pub(crate) critical_below: f32,
    pub(crate) major_at: f32,
    pub(crate) command_range: f32,
    /// What a unit takes from the number for each test, once it has left wounded by choice.
    pub(crate) left_wounded: i32,
}

impl Morale {
    fn read(reader: &Reader) -> Result<Self> {
        Ok(Self {
            critical_below: percent(reader, "morale.critical_below")?,
            major_at: percent(reader, "morale.major_at")?,
            command_range: inches(reader.at("morale.command_range"), 0.0)?,
            left_wounded: whole(reader, "morale.left_wounded", 0, 6)? as i32,
        })
    }
}

#[derive(Clone)]
pub(crate) struct Victory {
    /// A unit of fewer does not count.
    pub(crate) least_figures: u32,
    /// When time runs out, the percentage of a unit that must be left for it to hold an area against clearing.
    pub(crate) holding_strength: f32,
}

impl Victory {
    fn read(reader: &Reader) -> Result<Self> {
        Ok(Self {
            least_figures: whole(reader, "victory.least_figures", 1, 40)?,
            holding_strength: percent(reader, "victory.holding_strength")?,
        })
    }
}

#[derive(Clone)]
pub(crate) struct Lamas {
    /// The least d6 that brings a first, second and third lama.
    pub(crate) on: [u32; 3],
    pub(crate) bonus: i32,
    pub(crate) key_figure: bool,
}

impl Lamas {
    fn read(reader: &Reader) -> Result<Self> {
        Ok(Self {
            on: [
                whole(reader, "lamas.first_on", 1, 7)?,
                whole(reader, "lamas.second_on", 1, 7)?,
                whole(reader, "lamas.third_on", 1, 7)?,
            ],
            bonus: whole(reader, "lamas.bonus", 0, 6)? as i32,
            key_figure: reader.at("lamas.key_figure").switch()?,
        })
    }

    pub(crate) fn can_come(&self) -> bool {
        self.on.iter().any(|&least| least <= 6)
    }
}

#[derive(Clone)]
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

impl Rulings {
    fn read(reader: &Reader) -> Result<Self> {
        Ok(Self {
            indian_rifles: reader.at("rulings.indian_rifles").switch()?,
            muskets_reload: reader
                .at("rulings.muskets")
                .choice(&[("half", false), ("reload", true)])?,
            sangar_as_wall: reader
                .at("rulings.sangar")
                .choice(&[("building", false), ("wall", true)])?,
            lama_major_morale: reader.at("rulings.lama_major_morale").switch()?,
            lama_leads: reader.at("rulings.lama_leads").switch()?,
            friends_block: reader.at("rulings.friends_block").switch()?,
            enemies_screen: reader.at("rulings.enemies_screen").switch()?,
            cleared_gun_fires: reader.at("rulings.cleared_gun_fires").switch()?,
            pinned_fire: reader.at("rulings.pinned_fire").switch()?,
            recover_at_once: reader.at("rulings.recover_at_once").switch()?,
        })
    }
}

fn percent(reader: &Reader, key: &str) -> Result<f32> {
    Ok(reader.at(key).proportion(0.0..=100.0)? as f32)
}

fn firing_ranks(reader: &Reader) -> Result<u32> {
    whole(reader, "bases.firing_ranks", 1, 6)
}

fn arc(reader: &Reader) -> Result<Point> {
    let degrees = reader.at("firing.arc").step(15.0).number(5.0..=90.0)?;
    Ok(Point::angle(degrees))
}

fn sight(reader: &Reader) -> Result<f32> {
    let field = reader.at("table.sight").or(reading::LARGEST);
    inches(field.about("Inches that troops can see"), 1.0)
}

fn killing_suits(reader: &Reader) -> Result<u32> {
    whole(reader, "firing.killing_suits", 0, 4)
}

/// The keys of an optional rule: whether it is played, and its number.
const AMMUNITION: [&str; 2] = ["options.limit_ammunition", "options.ammunition"];
const PINNING: [&str; 2] = ["options.pinning", "options.pinning_losses"];

fn option(reader: &Reader, [switch, number]: [&str; 2]) -> Result<Option<u32>> {
    let is_played = reader.at(switch).switch()?;
    Ok(is_played.then_some(whole(reader, number, 1, 100)?))
}

impl Rules {
    fn read(reader: &Reader) -> Result<Self> {
        let base = reader.at("bases.width").step(0.25).number(0.25..=2.0)? as f32;
        let ranks = whole(reader, "bases.ranks", 1, 6)?;
        let spacing = reader.at("bases.open_spacing").number(1.0..=3.0)? as f32;
        let footprint = |figures: u32| {
            point(figures.div_ceil(ranks) as f32, ranks.min(figures) as f32) * (base / 2.0)
        };
        Ok(Self {
            footprints: std::array::from_fn(|figures| {
                [1.0, spacing].map(|spacing| footprint(figures as u32) * spacing)
            }),
            ranks,
            firing_ranks: firing_ranks(reader)?,
            moving: Moving::read(reader)?,
            arc: arc(reader)?,
            killing_suits: killing_suits(reader)?,
            sight: sight(reader)?,
            charging: Charging::read(reader)?,
            morale: Morale::read(reader)?,
            lamas: Lamas::read(reader)?,
            turns: whole(reader, "victory.turns", 1, 60)?,
            victory: Victory::read(reader)?,
            rulings: Rulings::read(reader)?,
            ammunition: option(reader, AMMUNITION)?,
            pinning: option(reader, PINNING)?,
        })
    }

    /// Adds all that a modifier can change here to the `sections` of an `R`, in which these `rules` lie.
    fn add_sections<R>(
        sections: &mut SectionReader<R>,
        rules: impl Fn(&mut R) -> &mut Self + Copy + Send + Sync + 'static,
    ) -> Result<()> {
        sections.add(&["bases"], firing_ranks, move |it| {
            &mut rules(it).firing_ranks
        })?;
        sections.add(&["moving"], Moving::read, move |it| &mut rules(it).moving)?;
        sections.add(&["firing.arc"], arc, move |it| &mut rules(it).arc)?;
        sections.add(&["firing.killing_suits"], killing_suits, move |it| {
            &mut rules(it).killing_suits
        })?;
        sections.add(&["table.sight"], sight, move |it| &mut rules(it).sight)?;
        sections.add(&["charging"], Charging::read, move |it| {
            &mut rules(it).charging
        })?;
        sections.add(&["morale"], Morale::read, move |it| &mut rules(it).morale)?;
        sections.add(&["lamas"], Lamas::read, move |it| &mut rules(it).lamas)?;
        sections.add(&["victory"], Victory::read, move |it| {
            &mut rules(it).victory
        })?;
        sections.add(&["rulings"], Rulings::read, move |it| {
            &mut rules(it).rulings
        })?;
        let ammunition = |reader: &Reader| option(reader, AMMUNITION);
        sections.add(&AMMUNITION, ammunition, move |it| &mut rules(it).ammunition)?;
        let pinning = |reader: &Reader| option(reader, PINNING);
        sections.add(&PINNING, pinning, move |it| &mut rules(it).pinning)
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
