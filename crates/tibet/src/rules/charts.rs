//! The firing, close combat and morale charts: a row for each weapon and each type of troops.

use super::reading::{inches, name, names};
use engine::Result;
use engine::params::Reader;

const MOST_ROWS: usize = 32;

pub(crate) const CLASSES: [&str; 4] = ["I", "II", "III", "IV"];
/// The keys of a weapon's numbers at short range, or its only range, and at long.
pub(crate) const BANDS: [&str; 2] = ["hit", "long"];

#[derive(Clone)]
pub(crate) struct Charts {
    pub(crate) weapons: Vec<Weapon>,
    pub(crate) troops: Vec<Troops>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Rifle,
    Musket,
    Maxim,
    Jingal,
    Gun,
    Melee,
}

impl Cause {
    pub(crate) const ALL: [(&str, Self); 6] = [
        ("rifle", Self::Rifle),
        ("musket", Self::Musket),
        ("maxim", Self::Maxim),
        ("jingal", Self::Jingal),
        ("gun", Self::Gun),
        ("melee", Self::Melee),
    ];

    /// The one that most figures were `lost` to, if any were.
    pub(crate) fn worst(lost: impl Fn(Self) -> u64) -> Option<Self> {
        Self::ALL
            .into_iter()
            .map(|(_, cause)| cause)
            .filter(|&cause| lost(cause) > 0)
            .max_by_key(|&cause| lost(cause))
    }

    fn is_gun(self) -> bool {
        matches!(self, Self::Maxim | Self::Jingal | Self::Gun)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Rifle => "rifles",
            Self::Musket => "muskets",
            Self::Maxim => "the Maxim",
            Self::Jingal => "jingals",
            Self::Gun => "field guns",
            Self::Melee => "close combat",
        }
    }
}

#[derive(Clone)]
pub(crate) struct Weapon {
    pub(crate) key: String,
    pub(crate) name: String,
    /// Also its type: muskets have limited fire, and the last three are guns.
    pub(crate) cause: Cause,
    pub(crate) dice: u32,
    /// Short and long; the same for a weapon with one range.
    pub(crate) ranges: [f32; 2],
    pub(crate) has_long_range: bool,
    pub(crate) hits_on: [[u32; 4]; 2],
    pub(crate) malfunction: Option<Malfunction>,
    /// Whether it can be fired at a wall or a gate.
    pub(crate) batters: bool,
}

/// The least d6 that jams a weapon, and the least that clears it.
#[derive(Clone, Copy)]
pub(crate) struct Malfunction {
    pub(crate) jams_on: u32,
    pub(crate) clears_on: u32,
}

impl Weapon {
    pub(super) fn read(reader: &Reader, key: String) -> Result<Self> {
        let table = format!("weapons.{key}");
        let name = name(reader, &table)?;
        let at = |leaf: &str, about: &str| {
            reader
                .at(format!("{table}.{leaf}"))
                .about(format!("{name}: {about}"))
        };
        let has = |leaf: &str| reader.has(&format!("{table}.{leaf}"));
        let has_long_range = has("long_range") || has("long.I");
        let row = |band: usize| -> Result<[u32; 4]> {
            let mut row = [0; 4];
            let range = match band {
                _ if !has_long_range => "",
                0 => ", short range",
                _ => ", long range",
            };
            for (cell, class) in row.iter_mut().zip(CLASSES) {
                let about = format!("to hit class {class}{range}");
                *cell = at(&format!("{}.{class}", BANDS[band]), &about).whole(0..=20)? as u32;
            }
            Ok(row)
        };
        let cause = at("type", "type of weapon").name(&Cause::ALL[..5])?;
        let dice = at("dice", "dice a figure").whole(1..=10)? as u32;
        let short = inches(
            at(
                "range",
                if has_long_range {
                    "short range"
                } else {
                    "range"
                },
            ),
            1.0,
        )?;
        let mut ranges = [short; 2];
        let mut hits_on = [row(0)?; 2];
        if has_long_range {
            ranges[1] = inches(
                at("long_range", "long range"),
                (f64::from(short) * 100.0).round() / 100.0,
            )?;
            hits_on[1] = row(1)?;
        }
        let mut malfunction = None;
        if has("jams_on") || has("clears_on") {
            let d6 = |leaf, about| at(leaf, about).whole(1..=7).map(|face| face as u32);
            malfunction = Some(Malfunction {
                jams_on: d6("jams_on", "least d6 that jams it")?,
                clears_on: d6("clears_on", "least d6 to clear")?,
            });
        }
        let mut batters = cause.is_gun();
        if batters && has("batters") {
            batters = at("batters", "can breach a wall").switch()?;
        }
        Ok(Self {
            batters,
            key,
            name,
            cause,
            dice,
            ranges,
            has_long_range,
            hits_on,
            malfunction,
        })
    }

    pub(crate) fn short_range(&self) -> f32 {
        self.ranges[0]
    }

    pub(crate) fn longest_range(&self) -> f32 {
        self.ranges[1]
    }

    pub(crate) fn is_gun(&self) -> bool {
        self.cause.is_gun()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    Major,
    Critical,
    Pinned,
    Rally,
    Charge,
    Stand,
    PinnedByFire,
}

impl Test {
    /// The columns of the chart. Pinned units use the critical column.
    pub(crate) const COLUMNS: [Self; 5] = [
        Self::Major,
        Self::Critical,
        Self::Rally,
        Self::Charge,
        Self::Stand,
    ];

    /// Every cell of a row: its test, and whether the unit has a leader.
    pub(crate) const CELLS: [(Self, bool); 9] = [
        (Self::Major, true),
        (Self::Critical, true),
        (Self::Critical, false),
        (Self::Rally, true),
        (Self::Rally, false),
        (Self::Charge, true),
        (Self::Charge, false),
        (Self::Stand, true),
        (Self::Stand, false),
    ];

    /// Its place in [`Self::COLUMNS`].
    pub(crate) fn column(self) -> usize {
        match self {
            Self::Major => 0,
            Self::Critical | Self::Pinned | Self::PinnedByFire => 1,
            Self::Rally => 2,
            Self::Charge => 3,
            Self::Stand => 4,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Major => "major morale",
            Self::Critical => "critical morale",
            Self::Pinned => "pinned morale",
            Self::Rally => "rally",
            Self::Charge => "complete the charge",
            Self::Stand => "stand and fight",
            Self::PinnedByFire => "pinning by fire",
        }
    }

    pub(crate) fn dice(self) -> u32 {
        match self {
            Self::Major | Self::Critical | Self::Pinned | Self::PinnedByFire => 2,
            Self::Rally | Self::Charge | Self::Stand => 1,
        }
    }

    /// Its key within a type of troops, and what that is in words.
    pub(crate) fn cell(self, led: bool) -> (String, String) {
        let key = match self {
            Self::Major => "major",
            Self::Critical | Self::Pinned | Self::PinnedByFire => "critical",
            Self::Rally => "rally",
            Self::Charge => "charge",
            Self::Stand => "stand",
        };
        match (self, led) {
            (Self::Major, _) => (format!("morale.{key}"), self.name().to_owned()),
            (_, true) => (
                format!("morale.{key}.leader"),
                format!("{}, with leader", self.name()),
            ),
            (_, false) => (
                format!("morale.{key}.alone"),
                format!("{}, no leader", self.name()),
            ),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Modifier {
    Charging,
    Close,
    Wall,
    Building,
    Mounted,
    Leader,
    MountedLeader,
}

impl Modifier {
    /// Each one's key and words, in order.
    pub(crate) const ALL: [(&str, &str); 7] = [
        ("charging", "charging in close order or mass"),
        ("close", "defending in close order"),
        ("wall", "defending a wall"),
        ("building", "defending a building"),
        ("mounted", "mounted"),
        ("leader", "leader"),
        ("mounted_leader", "mounted leader"),
    ];
}

/// A set of [`Modifier`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Modifiers(u8);

impl Modifiers {
    pub(crate) const NONE: Self = Self(0);

    /// These, and `modifier` too if it `applies`.
    pub(crate) fn with(self, modifier: Modifier, applies: bool) -> Self {
        Self(self.0 | u8::from(applies) << modifier as u8)
    }

    pub(crate) fn has(self, modifier: Modifier) -> bool {
        self.0 >> modifier as u8 & 1 == 1
    }
}

/// Each one's place in [`Modifier::ALL`].
impl Iterator for Modifiers {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let first = std::num::NonZeroU8::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(first as usize)
    }
}

#[derive(Clone)]
pub(crate) struct Troops {
    pub(crate) key: String,
    pub(crate) name: String,
    /// Dice to move in close order or mass, and in open order.
    pub(crate) move_dice: [u32; 2],
    pub(crate) slowed_by_rough: bool,
    pub(crate) moves_unled_on: u32,
    pub(crate) carriers: u32,
    pub(super) has_lamas: bool,
    pub(crate) sidearm: Option<usize>,
    pub(crate) wins_ties: bool,
    pub(crate) modifiers: [i32; 7],
    /// For each column of the chart: without a leader, and with.
    pub(crate) morale: [[i32; 2]; 5],
}

impl Troops {
    /// Troops that gain no speed by opening out stand in mass, and the rest in close order.
    pub(crate) fn stand_in_mass(&self) -> bool {
        let [close, open] = self.move_dice;
        close >= open
    }

    pub(crate) fn melee_bonus(&self, modifiers: Modifiers) -> i32 {
        modifiers.map(|nth| self.modifiers[nth]).sum()
    }

    pub(super) fn read(
        reader: &Reader,
        key: String,
        weapons: &[(&str, Option<usize>)],
    ) -> Result<Self> {
        let table = format!("troops.{key}");
        let name = name(reader, &table)?;
        let at = |leaf: &str, about: &str| {
            reader
                .at(format!("{table}.{leaf}"))
                .about(format!("{name}: {about}"))
        };
        let count = |leaf, about, most| at(leaf, about).whole(0..=most).map(|count| count as u32);
        let mut troops = Self {
            move_dice: [
                count("move.close", "move dice in close order", 8)?,
                count("move.open", "move dice in open order", 8)?,
            ],
            slowed_by_rough: at("move.slowed_by_rough", "lose highest die in rough ground")
                .switch()?,
            moves_unled_on: count("move.without_leader", "d6 to move with no leader", 6)?,
            carriers: count("carriers", "carriers for each wounded man", 4)?,
            has_lamas: reader.has(&format!("{table}.lamas"))
                && at("lamas", "are joined by lamas").switch()?,
            sidearm: at("sidearm", "officers' weapon").name(weapons)?,
            wins_ties: at("melee.wins_ties", "win ties when charging in close order").switch()?,
            modifiers: [0; 7],
            morale: [[0; 2]; 5],
            key,
            name: name.clone(),
        };
        for (modifier, (leaf, words)) in troops.modifiers.iter_mut().zip(Modifier::ALL) {
            *modifier = at(&format!("melee.{leaf}"), &format!("melee bonus, {words}"))
                .whole(-5..=5)? as i32;
        }
        for (column, test) in troops.morale.iter_mut().zip(Test::COLUMNS) {
            for led in [true, false] {
                let (leaf, words) = test.cell(led);
                column[usize::from(led)] =
                    at(&leaf, &words).whole(0..=6 * i64::from(test.dice()))? as i32;
            }
        }
        Ok(troops)
    }
}

impl Charts {
    pub(super) fn read(reader: &Reader) -> Result<Self> {
        let weapons = names(reader, "weapons", MOST_ROWS)?
            .into_iter()
            .map(|key| Weapon::read(reader, key));
        let mut charts = Self {
            weapons: weapons.collect::<Result<_>>()?,
            troops: Vec::new(),
        };
        let choices = charts.weapon_choices();
        let troops = names(reader, "troops", MOST_ROWS)?
            .into_iter()
            .map(|key| Troops::read(reader, key, &choices));
        charts.troops = troops.collect::<Result<_>>()?;
        Ok(charts)
    }

    pub(super) fn troop_choices(&self) -> Vec<(&str, usize)> {
        let keys = self.troops.iter().map(|troops| troops.key.as_str());
        keys.zip(0..).collect()
    }

    pub(super) fn weapon_choices(&self) -> Vec<(&str, Option<usize>)> {
        let weapons = self
            .weapons
            .iter()
            .enumerate()
            .map(|(row, weapon)| (weapon.key.as_str(), Some(row)));
        weapons.chain([("none", None)]).collect()
    }
}
