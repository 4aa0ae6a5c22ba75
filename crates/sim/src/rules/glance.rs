//! What can be seen of the platoon at a glance, as bits: the day, the terrain here and ahead, the orders and the officer.

use super::facts::{Facts, Other};
use engine::house::Glance;

/// Each day before this has a bit, and this one stands for any later.
const LATE: u32 = 63;
/// The first bit of each other group, counted from the end of the days. The last two have one for no and one for yes.
const HERE: u32 = 0;
const NEXT: u32 = 29;
const MARCHING: u32 = 58;
const OFFICER: u32 = 60;
const _: () = assert!(super::terrain::MOST_TERRAINS as u32 <= NEXT);

pub(crate) struct Seen {
    pub(crate) day: u32,
    pub(crate) here: u8,
    pub(crate) next: u8,
    pub(crate) is_marching: bool,
    pub(crate) has_officer: bool,
}

impl Seen {
    #[inline(always)]
    pub(crate) fn glance(&self) -> Glance {
        let day: u64 = 1 << self.day.min(LATE);
        let rest: u64 = 1 << (HERE + u32::from(self.here))
            | 1 << (NEXT + u32::from(self.next))
            | 1 << (MARCHING + u32::from(self.is_marching))
            | 1 << (OFFICER + u32::from(self.has_officer));
        Glance::from(rest) << u64::BITS | Glance::from(day)
    }
}

/// What the `fact` must be when that `bit` is set.
pub(super) fn given(facts: &Facts, bit: u32, fact: usize) -> Option<f64> {
    let name = &facts.all.get(fact)?.name;
    let is_printed = |wanted: &str| facts.beyond_the_printed(fact).is_none() && name == wanted;
    let Some(bit) = bit.checked_sub(u64::BITS) else {
        return (bit < LATE && is_printed("day")).then_some(bit.into());
    };
    match (bit, facts.beyond_the_printed(fact)) {
        (HERE..NEXT, Some(Other::Here(it))) => Some(f64::from(bit - HERE == it as u32)),
        (NEXT..MARCHING, Some(Other::Next(it))) => Some(f64::from(bit - NEXT == it as u32)),
        (MARCHING..OFFICER, _) if is_printed("marching") => Some((bit - MARCHING).into()),
        (OFFICER.., _) if is_printed("officer_present") => Some((bit - OFFICER).into()),
        _ => None,
    }
}
