//! The table's four edges. Measuring along one and in from it lets a rule serve them all.

use crate::geometry::{Point, point};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Edge {
    #[default]
    North,
    East,
    South,
    West,
}

impl Edge {
    pub(crate) const ALL: [(&str, Self); 4] = [
        ("north", Self::North),
        ("east", Self::East),
        ("south", Self::South),
        ("west", Self::West),
    ];

    pub(crate) fn key(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    pub(crate) fn called(name: &str) -> Option<Self> {
        let is_it = |(key, _): &(&str, Self)| key.eq_ignore_ascii_case(name.trim());
        Self::ALL.into_iter().find(is_it).map(|(_, edge)| edge)
    }

    pub(crate) fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4].1
    }

    /// The way from it on to the table.
    #[inline(always)]
    pub(crate) fn inward(self) -> Point {
        match self {
            Self::North => point(0.0, 1.0),
            Self::East => point(-1.0, 0.0),
            Self::South => point(0.0, -1.0),
            Self::West => point(1.0, 0.0),
        }
    }

    pub(crate) fn outward(self) -> Point {
        self.opposite().inward()
    }

    /// Whether places along it are told apart by their `x`.
    pub(crate) fn runs_east(self) -> bool {
        matches!(self, Self::North | Self::South)
    }

    /// The part of a place, or of a size, that lies along it.
    #[inline(always)]
    pub(crate) fn along(self, place: Point) -> f32 {
        if self.runs_east() { place.x } else { place.y }
    }

    /// The part of a size that lies square to it.
    pub(crate) fn across(self, size: Point) -> f32 {
        if self.runs_east() { size.y } else { size.x }
    }

    /// The inches from it to `place` on a table of that `size`; negative beyond it.
    #[inline(always)]
    pub(crate) fn depth(self, place: Point, size: Point) -> f32 {
        match self {
            Self::North => place.y,
            Self::East => size.x - place.x,
            Self::South => size.y - place.y,
            Self::West => place.x,
        }
    }

    /// The place so far `along` it and at that `depth` from it.
    #[inline(always)]
    pub(crate) fn place(self, along: f32, depth: f32, size: Point) -> Point {
        match self {
            Self::North => point(along, depth),
            Self::East => point(size.x - depth, along),
            Self::South => point(along, size.y - depth),
            Self::West => point(depth, along),
        }
    }

    /// `place`, moved straight in or out until it is at that `depth`.
    #[inline(always)]
    pub(crate) fn level_with(self, place: Point, depth: f32, size: Point) -> Point {
        self.place(self.along(place), depth, size)
    }

    pub(crate) fn middle(self, size: Point) -> Point {
        self.place(self.along(size) / 2.0, 0.0, size)
    }

    pub(crate) fn nearest(place: Point, among: impl Iterator<Item = Self>, size: Point) -> Self {
        let nearer =
            |one: &Self, other: &Self| one.depth(place, size).total_cmp(&other.depth(place, size));
        among.min_by(nearer).unwrap_or_default()
    }
}
