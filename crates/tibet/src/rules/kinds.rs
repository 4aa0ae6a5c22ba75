//! The kinds of unit that a scenario may field.

use super::charts::Charts;
use super::reading::{name, names};
use crate::figures::{Figures, Rank};
use engine::Result;
use engine::params::Reader;

const MOST_KINDS: usize = 80;
pub(crate) const MOST_FIGURES: i64 = 40;

/// What a unit is for. Plans give orders by role, and the last four roles have rules of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Platoons,
    Rifles,
    Muskets,
    Swords,
    Sangars,
    Horse,
    Guns,
    Jingals,
    Commanders,
}

impl Role {
    pub(crate) const ALL: [(&str, Self); 9] = [
        ("platoons", Self::Platoons),
        ("rifles", Self::Rifles),
        ("muskets", Self::Muskets),
        ("swords", Self::Swords),
        ("sangars", Self::Sangars),
        ("horse", Self::Horse),
        ("guns", Self::Guns),
        ("jingals", Self::Jingals),
        ("commanders", Self::Commanders),
    ];

    pub(crate) fn key(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    pub(super) fn called(name: &str) -> Option<Self> {
        let found = Self::ALL.into_iter().find(|(key, _)| *key == name);
        found.map(|(_, role)| role)
    }

    pub(crate) fn is_gun(self) -> bool {
        matches!(self, Self::Guns | Self::Jingals)
    }

    /// Only these hold ground, and only these can be joined by a commander or a lama.
    pub(crate) fn is_foot_or_horse(self) -> bool {
        self.can_bear_a_jingal() || self == Self::Horse
    }

    pub(crate) fn can_bear_a_jingal(self) -> bool {
        matches!(
            self,
            Self::Platoons | Self::Rifles | Self::Muskets | Self::Swords
        )
    }

    /// Whether it is made for charging.
    pub(crate) fn is_shock(self) -> bool {
        matches!(self, Self::Swords | Self::Horse)
    }
}

pub(crate) struct Kind {
    pub(crate) key: String,
    pub(crate) name: String,
    pub(crate) role: Role,
    /// Rows of the charts.
    pub(crate) troops: usize,
    pub(crate) weapon: Option<usize>,
    pub(crate) figures: Figures,
    pub(super) begins_asleep: bool,
}

impl Kind {
    fn read(reader: &Reader, key: String, charts: &Charts, indian_rifles: bool) -> Result<Self> {
        let table = format!("units.{key}");
        let name = name(reader, &table)?;
        let at = |leaf: &str, about: &str| {
            let field = reader.at(format!("{table}.{leaf}"));
            field.about(format!("{name}: {about}"))
        };
        let has = |leaf: &str| reader.has(&format!("{table}.{leaf}"));
        let mut kind = Self {
            key,
            name: name.clone(),
            role: at("role", "role in plans").name(&Role::ALL)?,
            troops: 0,
            weapon: None,
            figures: Figures::default(),
            begins_asleep: has("asleep") && at("asleep", "begins asleep").switch()?,
        };
        if kind.role == Role::Commanders {
            return Ok(kind);
        }
        let weapons = charts.weapon_choices();
        kind.troops = at("troops", "type of troops").name(&charts.troop_choices())?;
        kind.weapon = at("weapon", "weapon").name(&weapons)?;
        if has("indian_weapon") {
            let indian = at("indian_weapon", "weapon if Indian rifles are ruled").name(&weapons)?;
            if indian_rifles {
                kind.weapon = indian;
            }
        }
        let mut men = at("figures", "figures in a unit").whole(1..=MOST_FIGURES)?;
        for (leaf, rank) in [("leaders", Rank::Leader), ("officers", Rank::Officer)] {
            if has(leaf) {
                let count = at(leaf, &format!("{leaf} among its figures")).whole(0..=men)?;
                kind.figures[rank] = count as u8;
                men -= count;
            }
        }
        kind.figures[Rank::Man] = men as u8;
        Ok(kind)
    }
}

pub(super) fn read(reader: &Reader, charts: &Charts, indian_rifles: bool) -> Result<Vec<Kind>> {
    // A kind's place names its dice, and an author's own kinds keep the places that they had without these.
    let mut keys = names(reader, "units", MOST_KINDS)?;
    keys.sort_by_key(|key| reader.is_ready_made(&format!("units.{key}")));
    let read = |key| Kind::read(reader, key, charts, indian_rifles);
    keys.into_iter().map(read).collect()
}
