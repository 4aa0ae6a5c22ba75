//! Other versions of a game, which play the same dice beside it.

use super::Play;
use std::any::Any;

pub struct Rival<'r> {
    pub game: &'r dyn Play,
    /// One for each game that is played.
    pub rows: &'r mut [i64],
}

impl<'r> Rival<'r> {
    /// Its game, if that is of this kind.
    pub fn as_a<G: Play>(&self) -> Option<&'r G> {
        let game: &dyn Any = self.game;
        game.downcast_ref()
    }

    /// That of the `nth` game.
    pub fn row(&mut self, nth: usize) -> &mut [i64] {
        let width = self.game.layout().width();
        &mut self.rows[nth * width..][..width]
    }
}

/// Some rivals, by their places in a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RivalSet(u64);

impl RivalSet {
    /// It holds no place beyond so many.
    pub const MOST: usize = u64::BITS as usize;

    /// Those of the `rivals` that pass the `test`.
    pub fn of<R>(rivals: &[R], test: impl Fn(&R) -> bool) -> Self {
        assert!(rivals.len() <= Self::MOST);
        let bits = rivals.iter().enumerate();
        Self(bits.fold(0, |set, (place, rival)| {
            set | u64::from(test(rival)) << place
        }))
    }

    #[inline]
    pub fn any(self) -> bool {
        self.0 != 0
    }

    #[inline]
    pub fn has(self, place: usize) -> bool {
        self.0 >> place & 1 == 1
    }

    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub fn but(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline]
    pub fn without(self, place: usize) -> Self {
        self.but(Self(1 << place))
    }

    #[inline]
    pub fn places(self) -> impl Iterator<Item = usize> {
        let mut left = self;
        std::iter::from_fn(move || {
            let place = left.any().then(|| left.0.trailing_zeros() as usize)?;
            left = left.without(place);
            Some(place)
        })
    }
}
