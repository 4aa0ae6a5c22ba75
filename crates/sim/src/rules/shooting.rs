//! The two ways of rolling a volley: a roll for each shot, or a d20 for every five.

pub(crate) const ROLL_EACH_SHOT: &str = "rulings.roll_each_shot";
/// With so many shots to a d20, the number that it needs is one shot's chance in per cent.
const SHOTS_TO_A_D20: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shooting {
    EachShot,
    ByFives,
}

impl Shooting {
    /// The highest chance of one shot that it can give.
    pub(crate) fn most_chance(self) -> f64 {
        match self {
            Self::EachShot => f64::INFINITY,
            Self::ByFives => 1.0 / f64::from(SHOTS_TO_A_D20),
        }
    }

    /// The rolls for so many `shots`. By fives it is the nearest number, but even one shot has a die.
    #[inline(always)]
    pub(crate) fn rolls(self, shots: u32) -> u32 {
        match self {
            Self::EachShot => shots,
            Self::ByFives => ((shots + SHOTS_TO_A_D20 / 2) / SHOTS_TO_A_D20).max(shots.min(1)),
        }
    }

    /// The chance that one of those rolls hits, given that of a `shot`. Both run from 0 to 1.
    #[inline(always)]
    pub(crate) fn chance(self, shot: f64) -> f64 {
        match self {
            Self::EachShot => shot.min(1.0),
            Self::ByFives => f64::from(d20_needed(shot)) / 20.0,
        }
    }
}

/// The highest d20 that hits for five shots, each with this chance. A shot that can hit always keeps one face.
#[inline(always)]
pub(crate) fn d20_needed(shot: f64) -> u32 {
    // The small addition keeps a half, such as 3.5%, from being lost to the dust of multiplying.
    let nearest = (100.0 * shot + 1e-9).round() as u32;
    nearest.clamp(u32::from(shot > 0.0), 20)
}
