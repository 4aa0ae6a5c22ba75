//! A set of people, one bit each: the officer is 0, and the men follow in roster order.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Men(pub(crate) u64);

impl Men {
    pub(crate) const NOBODY: Self = Self(0);
    pub(crate) const OFFICER: Self = Self(1);

    /// The officer and `men` men.
    pub(crate) fn platoon(men: u32) -> Self {
        Self(u64::MAX >> (63 - men))
    }

    #[inline(always)]
    pub(crate) fn count(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub(crate) fn any(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub(crate) fn has_officer(self) -> bool {
        self.0 & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn but_officer(self) -> Self {
        self - Self::OFFICER
    }

    #[inline(always)]
    pub(crate) fn only_if(self, keep: bool) -> Self {
        Self(self.0 & 0u64.wrapping_sub(u64::from(keep)))
    }

    /// The roster number of the first, in a set that is not empty.
    #[inline(always)]
    pub(crate) fn number(self) -> usize {
        self.0.trailing_zeros() as usize % 64
    }

    /// Each alone, in roster order.
    #[inline(always)]
    pub(crate) fn each(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let first = Self(self.0 & self.0.wrapping_neg());
            self.0 ^= first.0;
            first.any().then_some(first)
        })
    }
}

macro_rules! operators {
    ($($trait:ident::$method:ident, $assigning:ident::$assign:ident: $bits:expr;)*) => {$(
        impl std::ops::$trait for Men {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($bits(self.0, other.0))
            }
        }

        impl std::ops::$assigning for Men {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                self.0 = $bits(self.0, other.0);
            }
        }
    )*};
}

operators! {
    BitAnd::bitand, BitAndAssign::bitand_assign: |a: u64, b: u64| a & b;
    BitOr::bitor, BitOrAssign::bitor_assign: |a: u64, b: u64| a | b;
    Sub::sub, SubAssign::sub_assign: |a: u64, b: u64| a & !b;
}
