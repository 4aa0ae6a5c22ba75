//! The kinds of unit that a scenario may field.

use super::charts::Charts;
use super::reading::{name, names};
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
}

/// How a plan may name a unit: by kind or by role, each with its number from 1.
#[derive(Clone)]
pub(crate) struct Label {
    pub(crate) kind: (String, usize),
    pub(crate) role: (Role, usize),
}

pub(super) struct Kind {
    pub(super) key: String,
    pub(super) name: String,
    pub(super) role: Role,
    pub(super) troops: usize,
    pub(super) weapon: Option<usize>,
    pub(super) men: u8,
    /// Leaders who carry the unit's weapon, and those who carry a sidearm.
    pub(super) leaders: u8,
    pub(super) officers: u8,
}

impl Kind {
    pub(super) fn figures(&self) -> u8 {
        self.men + self.leaders + self.officers
    }
}

pub(super) fn read(reader: &Reader, charts: &Charts, indian_rifles: bool) -> Result<Vec<Kind>> {
    let weapons = charts.weapon_choices();
    let troops: Vec<_> = charts
        .troops
        .iter()
        .enumerate()
        .map(|(row, troops)| (&*troops.key, row))
        .collect();
    let kind = |key: String| {
        let table = format!("units.{key}");
        let name = name(reader, &table)?;
        let at = |leaf: &str, about: &str| {
            reader
                .at(format!("{table}.{leaf}"))
                .about(format!("{name}: {about}"))
        };
        let has = |leaf: &str| reader.has(&format!("{table}.{leaf}"));
        let role = at("role", "role in plans").name(&Role::ALL)?;
        let mut kind = Kind {
            key,
            name: name.clone(),
            role,
            troops: 0,
            weapon: None,
            men: 0,
            leaders: 0,
            officers: 0,
        };
        if role == Role::Commanders {
            return Ok(kind);
        }
        kind.troops = at("troops", "type of troops").name(&troops)?;
        kind.weapon = at("weapon", "weapon").name(&weapons)?;
        if has("indian_weapon") {
            let indian = at("indian_weapon", "weapon if Indian rifles are ruled").name(&weapons)?;
            kind.weapon = if indian_rifles { indian } else { kind.weapon };
        }
        let figures = at("figures", "figures in a unit").whole(1..=MOST_FIGURES)?;
        let among = |leaf, about, most| {
            if has(leaf) {
                at(leaf, about).whole(0..=most)
            } else {
                Ok(0)
            }
        };
        let leaders = among("leaders", "leaders among its figures", figures)?;
        let officers = among("officers", "officers among its figures", figures - leaders)?;
        let men = (figures - leaders - officers) as u8;
        Ok(Kind {
            men,
            leaders: leaders as u8,
            officers: officers as u8,
            ..kind
        })
    };
    // A kind's place names its dice, and an author's own kinds keep the places that they had without these.
    let mut keys = names(reader, "units", MOST_KINDS)?;
    keys.sort_by_key(|key| reader.is_ready_made(&format!("units.{key}")));
    keys.into_iter().map(kind).collect()
}
