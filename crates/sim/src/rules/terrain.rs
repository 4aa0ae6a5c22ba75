//! Kinds of ground, the author's own included: their cover, cost and rows of the hazard table.

use super::{Rules, Rulings, count};
use crate::energy::{self, Energy};
use engine::Result;
use engine::dice::Chance;
use engine::house::SectionReader;
use engine::params::Reader;
use engine::pips::Pips;
use std::sync::Arc;

const MOST_NEW: usize = 16;
pub(super) const MOST_TERRAINS: usize = PRINTED.len() + MOST_NEW;

/// A terrain's number. The author's own follow the far bank.
pub(crate) const YOMAS: u8 = 0;
pub(crate) const VILLAGE: u8 = 2;
pub(crate) const CHAUNG: u8 = 4;
pub(crate) const ROAD: u8 = 5;
pub(crate) const RIVER: u8 = 6;
pub(crate) const FAR_BANK: u8 = 7;

struct PrintedTerrain {
    key: &'static str,
    letter: Option<char>,
    label: &'static str,
    /// Its rows of the hazard table.
    rows: &'static [RowName],
}

struct RowName {
    key: &'static str,
    label: &'static str,
}

/// In the order of their numbers.
const PRINTED: [PrintedTerrain; 8] = [
    PrintedTerrain {
        key: "yomas",
        letter: Some('Y'),
        label: "Yomas",
        rows: &[RowName {
            key: "yomas",
            label: "Yomas",
        }],
    },
    PrintedTerrain {
        key: "paddy",
        letter: Some('P'),
        label: "Paddy",
        rows: &[
            RowName {
                key: "paddy_day",
                label: "Paddy by day",
            },
            RowName {
                key: "paddy_night",
                label: "Paddy by night",
            },
        ],
    },
    PrintedTerrain {
        key: "village",
        letter: Some('V'),
        label: "Village",
        rows: &[
            RowName {
                key: "village_empty",
                label: "Empty village",
            },
            RowName {
                key: "village_occupied",
                label: "Occupied village",
            },
        ],
    },
    PrintedTerrain {
        key: "scrub",
        letter: Some('T'),
        label: "Trees and scrub",
        rows: &[RowName {
            key: "scrub",
            label: "Trees and scrub",
        }],
    },
    PrintedTerrain {
        key: "chaung",
        letter: Some('C'),
        label: "Chaung",
        rows: &[RowName {
            key: "chaung",
            label: "Chaung",
        }],
    },
    PrintedTerrain {
        key: "road",
        letter: Some('R'),
        label: "Road",
        rows: &[RowName {
            key: "road",
            label: "Road",
        }],
    },
    PrintedTerrain {
        key: "river",
        letter: Some('S'),
        label: "Sittang",
        rows: &[RowName {
            key: "river",
            label: "River",
        }],
    },
    PrintedTerrain {
        key: "far_bank",
        letter: None,
        label: "Far bank",
        rows: &[RowName {
            key: "far_bank",
            label: "Far bank",
        }],
    },
];

pub(crate) const EXACT_LOAD_COSTS: &str = "rulings.exact_load_costs";

engine::kinds! {
    pub(crate) enum Hazard { Air, Artillery, Armour, Patrol, Guerrillas }
}

impl Hazard {
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Air => "air",
            Self::Artillery => "artillery",
            Self::Armour => "armour",
            Self::Patrol => "patrol",
            Self::Guerrillas => "guerrillas",
        }
    }
}

#[derive(Clone)]
pub(crate) struct Ground {
    pub(crate) terrains: Arc<[Terrain]>,
    pub(crate) rows: Vec<Arc<Row>>,
    pub(crate) occupied_roll: u32,
}

/// The terrains and rows so far.
struct GroundReader<'r> {
    terrains: Vec<Terrain>,
    rows: Vec<Arc<Row>>,
    /// Rows that need not be read again.
    known_rows: &'r [Arc<Row>],
}

pub(crate) struct Terrain {
    pub(crate) key: String,
    pub(crate) label: String,
    pub(crate) letter: Option<char>,
    pub(crate) cover: bool,
    /// Whether it is a part of the Sittang, so that entering it is the crossing.
    pub(crate) is_crossing: bool,
    /// Whether it can be entered by night.
    pub(crate) by_night: bool,
    /// By day and by night; the same if it cannot.
    marches: [March; 2],
}

/// One way of entering a terrain.
#[derive(Clone, Copy, Debug)]
pub(crate) struct March {
    pub(crate) cost: Energy,
    pub(crate) bearer_extra: Energy,
    pub(crate) lmg_extra: Energy,
    pub(crate) launcher_extra: Energy,
    /// Its row of the hazard table. An occupied village uses the next.
    pub(crate) row: usize,
    /// A night march through ground with no night row meets no aircraft.
    pub(crate) grounded: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Row {
    pub(crate) key: String,
    pub(crate) label: String,
    percents: [f64; 5],
    /// What each cell that is not blank gains a day, once the dangers rise.
    rise: f64,
    /// For each day of rising danger, from none until they stop changing.
    days: Vec<RowOnDay>,
    /// The dice of each cell that is written in dice.
    pub(crate) pips: [Option<Pips>; 5],
    pub(crate) rises: bool,
    pub(crate) is_blank: bool,
}

/// A row as it stands on one day.
#[derive(Clone)]
pub(crate) struct RowOnDay {
    pub(crate) chances: [Chance; 5],
    /// The cells that take a roll, with aircraft about and with them grounded.
    rolls: [u32; 2],
}

impl RowOnDay {
    fn new(chances: [Chance; 5]) -> Self {
        let all: u32 = chances.iter().map(|chance| chance.rolls()).sum();
        Self {
            chances,
            rolls: [all, all - chances[Hazard::Air as usize].rolls()],
        }
    }

    #[inline(always)]
    pub(crate) fn rolls(&self, grounded: bool) -> u32 {
        self.rolls[usize::from(grounded)]
    }
}

impl Row {
    fn read(reader: &Reader, key: &str, label: &str) -> Result<Self> {
        let blank = Self {
            key: key.to_owned(),
            label: label.to_owned(),
            ..Self::default()
        };
        blank.read_cells(reader, |_| true)
    }

    /// The same row, with each cell read afresh whose key is `wanted`.
    fn read_cells(mut self, reader: &Reader, wanted: impl Fn(&str) -> bool) -> Result<Self> {
        let cell = |name: &str, about: &str| {
            let key = format!("hazards.{}.{name}", self.key);
            wanted(&key).then(|| {
                reader
                    .at(key)
                    .or(0)
                    .about(format!("{}: {about}", self.label))
            })
        };
        for hazard in Hazard::ALL {
            if let Some(field) = cell(hazard.key(), hazard.key()) {
                self.percents[hazard as usize] = field.percent(0.0..=100.0)?;
                self.pips[hazard as usize] = field.pips()?;
            }
        }
        if let Some(field) = cell("rise", "daily rise") {
            self.rise = field.proportion(0.0..=100.0)?;
        }
        self.rises = self.rise > 0.0;
        self.is_blank = self.percents == [0.0; 5];
        let days = if self.rises {
            (100.0 / self.rise).ceil().min(365.0) as i32
        } else {
            0
        };
        self.days = (0..=days)
            .map(|days| RowOnDay::new(self.risen_for(days)))
            .collect();
        Ok(self)
    }

    fn risen_for(&self, days: i32) -> [Chance; 5] {
        let gain = self.rise * f64::from(days);
        self.percents
            .map(|cell| Chance::percent(if cell > 0.0 { cell + gain } else { 0.0 }))
    }

    /// The row when the dangers have been rising for `days`, if that is more than none.
    #[inline(always)]
    pub(crate) fn on_day(&self, days: i64) -> &RowOnDay {
        &self.days[(days.max(0) as usize).min(self.days.len() - 1)]
    }

    pub(crate) fn chances(&self, days: i64) -> &[Chance; 5] {
        &self.on_day(days).chances
    }
}

impl Ground {
    pub(super) fn read(reader: &Reader, rulings: &Rulings) -> Result<Self> {
        GroundReader::read(reader, rulings, &[])
    }

    /// Each row of the hazard table is a section, and the rest is another.
    pub(super) fn add_sections(
        &self,
        sections: &mut SectionReader<Rules>,
        rulings: &Rulings,
    ) -> Result<()> {
        sections.add_with(
            &["energy", "terrain", "village"],
            |reader| GroundReader::read(reader, rulings, &self.rows),
            |rules, ground| {
                rules.ground.terrains = Arc::clone(&ground.terrains);
                rules.ground.occupied_roll = ground.occupied_roll;
            },
        )?;
        let modifiers = sections.modifiers();
        for (number, row) in self.rows.iter().enumerate() {
            sections.add(
                &[&format!("hazards.{}", row.key)],
                |reader| {
                    Row::clone(row)
                        .read_cells(reader, |key| modifiers.change(key))
                        .map(Arc::new)
                },
                move |rules| &mut rules.ground.rows[number],
            )?;
        }
        Ok(())
    }

    /// A bit for each terrain that is a part of the Sittang.
    pub(super) fn crossings(&self) -> u32 {
        let numbered = self.terrains.iter().zip(0..);
        numbered
            .map(|(terrain, number)| u32::from(terrain.is_crossing) << number)
            .sum()
    }

    pub(crate) fn with_letter(&self, letter: char) -> Option<u8> {
        let mut terrains = self.terrains.iter();
        let number = terrains.position(|terrain| terrain.letter == Some(letter))?;
        Some(number as u8)
    }

    #[inline(always)]
    pub(crate) fn terrain(&self, number: u8) -> &Terrain {
        &self.terrains[usize::from(number)]
    }
}

impl<'r> GroundReader<'r> {
    fn read(reader: &Reader, rulings: &Rulings, known_rows: &'r [Arc<Row>]) -> Result<Ground> {
        let cost = |key: &str| energy::read(reader.at(key), 0.0, 20.0);
        let day_cost = cost("energy.day_march")?;
        let night_cost = cost("energy.night_march")?;
        let extra = |load: &str| {
            reader
                .at(format!("energy.{load}_extra"))
                .percent(0.0..=500.0)
        };
        let extras = [extra("bearer")?, extra("lmg")?, extra("launcher")?];
        let march = |cost: Energy, row: usize| {
            let [bearer_extra, lmg_extra, launcher_extra] = extras.map(|percent| {
                let exact = energy::from_points(energy::points(cost) * percent / 100.0);
                if rulings.exact_load_costs {
                    exact
                } else {
                    energy::to_nearest_half(exact)
                }
            });
            March {
                cost,
                bearer_extra,
                lmg_extra,
                launcher_extra,
                row,
                grounded: false,
            }
        };

        let occupied_roll = count(reader, "village.occupied_roll", 1, 7)?;
        let mut ground = Self {
            terrains: Vec::new(),
            rows: Vec::new(),
            known_rows,
        };
        for PrintedTerrain {
            key,
            letter,
            label,
            rows,
        } in PRINTED
        {
            let row = ground.rows.len();
            for RowName { key, label } in rows {
                ground.add_row(reader, key, label)?;
            }
            ground.terrains.push(Terrain {
                key: key.to_owned(),
                label: label.to_owned(),
                letter,
                cover: reader.at(format!("terrain.{key}.cover")).switch()?,
                is_crossing: key == "river",
                by_night: key == "paddy",
                marches: [
                    march(day_cost, row),
                    if key == "paddy" {
                        march(night_cost, row + 1)
                    } else {
                        march(day_cost, row)
                    },
                ],
            });
        }
        for key in reader.names("terrain") {
            if PRINTED.iter().all(|printed| printed.key != key) {
                ground.add(reader, key, day_cost, &march)?;
            }
        }
        if !rulings.night_only_in_paddy {
            for terrain in ground
                .terrains
                .iter_mut()
                .filter(|terrain| terrain.letter.is_some() && !terrain.by_night)
            {
                let March { cost, row, .. } = terrain.marches[0];
                terrain.by_night = true;
                terrain.marches[1] = March {
                    grounded: true,
                    ..march((cost + night_cost - day_cost).max(0), row)
                };
            }
        }
        Ok(Ground {
            terrains: ground.terrains.into(),
            rows: ground.rows,
            occupied_roll,
        })
    }

    fn add_row(&mut self, reader: &Reader, key: &str, label: &str) -> Result<()> {
        let row = match self.known_rows.get(self.rows.len()) {
            Some(known) => Arc::clone(known),
            None => Arc::new(Row::read(reader, key, label)?),
        };
        self.rows.push(row);
        Ok(())
    }

    /// Reads a terrain of the author's own.
    fn add(
        &mut self,
        reader: &Reader,
        key: String,
        day_cost: Energy,
        march: &dyn Fn(Energy, usize) -> March,
    ) -> Result<()> {
        let table = reader.at(format!("terrain.{key}"));
        if self.terrains.len() >= MOST_TERRAINS {
            return Err(table.problem(format!("a scenario may add at most {MOST_NEW} terrains")));
        }
        if !key
            .chars()
            .all(|c| c.is_lowercase() || c.is_ascii_digit() || c == '_')
        {
            let message = format!("the terrain `{key}` needs a name that a condition can use");
            return Err(table
                .problem(message)
                .help("use small letters, digits and _ only"));
        }
        let label = super::label(&key);
        let field = |name: &str, about: &str| {
            reader
                .at(format!("terrain.{key}.{name}"))
                .about(format!("{label}: {about}"))
        };
        let night = reader.has(&format!("terrain.{key}.night_cost"));
        let rows = match night {
            true => vec![("_day", " by day"), ("_night", " by night")],
            false => vec![("", "")],
        };
        let row = self.rows.len();
        for (suffix, words) in rows {
            let row_key = format!("{key}{suffix}");
            if key == "cover" || self.rows.iter().any(|row| row.key == row_key) {
                return Err(table
                    .problem(format!("the name `{row_key}` is taken"))
                    .help("choose another"));
            }
            self.add_row(reader, &row_key, &format!("{label}{words}"))?;
        }
        let letter = self.letter(&field("letter", "map letter"))?;
        let cover = field("cover", "gives cover").or(false).switch()?;
        let crossing = field("crossing", "a crossing of the Sittang");
        let is_crossing = reader.has(crossing.key()) && crossing.flag()?;
        let cost = energy::read(
            field("cost", "cost by day").or(energy::points(day_cost)),
            0.0,
            20.0,
        )?;
        let mut marches = [march(cost, row); 2];
        if night {
            marches[1] = march(
                energy::read(field("night_cost", "cost by night"), 0.0, 20.0)?,
                row + 1,
            );
        }
        self.terrains.push(Terrain {
            key,
            label,
            letter: Some(letter),
            cover,
            is_crossing,
            by_night: night,
            marches,
        });
        Ok(())
    }

    fn letter(&self, field: &engine::params::Field) -> Result<char> {
        let typed = field.text()?.trim().to_ascii_uppercase();
        let owner = |letter| self.terrains.iter().find(|it| it.letter == Some(letter));
        let free = ('A'..='Z').filter(|&letter| owner(letter).is_none());
        let help = format!(
            "these letters are free: {}",
            free.map(String::from).collect::<Vec<_>>().join(" ")
        );
        let Some(letter) = typed.parse().ok().filter(char::is_ascii_uppercase) else {
            return Err(field
                .problem(format!("a map letter is one of A to Z, not `{typed}`"))
                .help(help));
        };
        match owner(letter) {
            Some(Terrain { key, .. }) => Err(field
                .problem(format!("the map letter {letter} already means {key}"))
                .help(help)),
            None => Ok(letter),
        }
    }
}

impl Terrain {
    /// By night where `night` is wanted and allowed.
    #[inline(always)]
    pub(crate) fn march(&self, night: bool) -> &March {
        &self.marches[usize::from(night)]
    }
}
