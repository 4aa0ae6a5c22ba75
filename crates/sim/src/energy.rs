//! Energy in fixed point. Parameters have two decimal places and a load adds a percentage to
//! them, so four places keep every tally exact.

use engine::Result;
use engine::params::Field;

pub(crate) type Energy = i32;

pub(crate) const POINT: Energy = 10_000;

/// Where house rules stop changing a man's energy. The limits on the printed rules keep what
/// they can add beyond it well inside 32 bits.
pub(crate) const MOST: Energy = 50_000 * POINT;

/// One for each roster number. The officer's is kept apart, so the first means nothing.
#[derive(Clone, Debug)]
#[repr(align(32))]
pub(crate) struct Energies(pub(crate) [Energy; 64]);

#[inline(always)]
pub(crate) fn from_points(points: f64) -> Energy {
    (points * f64::from(POINT)).round() as Energy
}

#[inline(always)]
pub(crate) fn points(energy: Energy) -> f64 {
    f64::from(energy) / f64::from(POINT)
}

pub(crate) fn read(field: Field, least: f64, most: f64) -> Result<Energy> {
    field.number(least..=most).map(from_points)
}
