//! Laying out a game's counts in one array, so that no block is sized or indexed by hand.

use std::marker::PhantomData;

/// What names a row or a column: a number, one of the variants of a [`kinds!`](crate::kinds), or `()` for the only one.
pub trait Key: Copy {
    /// What must be said, besides the type, to know how many there are.
    type Size: Copy;

    fn count(size: Self::Size) -> usize;
    fn place(self) -> usize;
}

/// The size of a key whose type says how many there are.
#[derive(Clone, Copy, Debug)]
pub struct Each;

impl Key for usize {
    type Size = usize;

    #[inline(always)]
    fn count(size: usize) -> usize {
        size
    }

    #[inline(always)]
    fn place(self) -> usize {
        self
    }
}

impl Key for () {
    type Size = Each;

    #[inline(always)]
    fn count(_: Each) -> usize {
        1
    }

    #[inline(always)]
    fn place(self) -> usize {
        0
    }
}

/// Every pairing, so that a block can have more than two dimensions.
impl<A: Key, B: Key<Size = Each>> Key for (A, B) {
    type Size = A::Size;

    #[inline(always)]
    fn count(size: A::Size) -> usize {
        A::count(size) * B::count(Each)
    }

    #[inline(always)]
    fn place(self) -> usize {
        self.0.place() * B::count(Each) + self.1.place()
    }
}

/// Declares plain enums that know `ALL` their variants, and can name the cells of a [`Block`].
#[macro_export]
macro_rules! kinds {
    ($($(#[$about:meta])* $vis:vis enum $name:ident { $($(#[$each:meta])* $variant:ident),* $(,)? })*) => {$(
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $vis enum $name { $($(#[$each])* $variant),* }

        impl $name {
            $vis const ALL: [Self; [$(Self::$variant),*].len()] = [$(Self::$variant),*];

            /// Visits them with no loop, so that a `match` in `visit` costs nothing.
            #[allow(dead_code)]
            #[inline(always)]
            $vis fn each(mut visit: impl FnMut(Self)) {
                $(visit(Self::$variant);)*
            }
        }

        impl $crate::counters::Key for $name {
            type Size = $crate::counters::Each;

            #[inline(always)]
            fn count(_: Self::Size) -> usize {
                Self::ALL.len()
            }

            #[inline(always)]
            fn place(self) -> usize {
                self as usize
            }
        }
    )*};
}

/// Hands out blocks one after another.
#[derive(Debug, Default)]
pub struct Counters {
    /// The cells so far: in the end, [`Layout::counters`](crate::game::Layout::counters).
    pub cells: usize,
}

impl Counters {
    pub fn block<R: Key, C: Key>(&mut self, rows: R::Size, columns: C::Size) -> Block<R, C> {
        let block = Block {
            start: self.cells,
            rows: R::count(rows),
            columns,
            row: PhantomData,
        };
        self.cells += block.rows * C::count(columns);
        block
    }
}

/// A part of the array, with a cell for each `R` and `C`.
#[derive(Clone, Copy)]
pub struct Block<R, C: Key = ()> {
    start: usize,
    rows: usize,
    columns: C::Size,
    row: PhantomData<R>,
}

impl<R: Key, C: Key> Block<R, C> {
    #[inline(always)]
    fn first(self, row: usize) -> usize {
        self.start + row * C::count(self.columns)
    }

    #[inline(always)]
    fn cell(self, row: R, column: C) -> usize {
        debug_assert!(row.place() < self.rows && column.place() < C::count(self.columns));
        self.first(row.place()) + column.place()
    }

    #[inline(always)]
    pub fn add(self, counts: &mut [u64], row: R, column: C, amount: impl Into<u64>) {
        counts[self.cell(row, column)] += amount.into();
    }

    /// Undoes the adding of one, earlier in the same game.
    #[inline(always)]
    pub fn take_one(self, counts: &mut [u64], row: R, column: C) {
        counts[self.cell(row, column)] -= 1;
    }

    /// Adds to the first cell, the second and so on, until the cells or the `amounts` run out.
    #[inline(always)]
    pub fn add_each(self, counts: &mut [u64], amounts: impl Iterator<Item = u32>) {
        let cells = &mut counts[self.start..self.first(self.rows)];
        for (cell, amount) in cells.iter_mut().zip(amounts) {
            *cell += u64::from(amount);
        }
    }

    pub fn get(self, counts: &[u64], row: R, column: C) -> u64 {
        counts[self.cell(row, column)]
    }

    pub fn row(self, counts: &[u64], row: R) -> &[u64] {
        &counts[self.first(row.place())..self.first(row.place() + 1)]
    }

    /// Every cell, row by row.
    pub fn all(self, counts: &[u64]) -> &[u64] {
        &counts[self.start..self.first(self.rows)]
    }

    /// Each row in turn, which is quicker than adding to every cell by name.
    #[inline(always)]
    pub fn rows_mut(self, counts: &mut [u64]) -> impl Iterator<Item = &mut [u64]> + use<'_, R, C> {
        counts[self.start..self.first(self.rows)].chunks_exact_mut(C::count(self.columns))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    kinds! { enum Side { Ours, Theirs } }

    #[test]
    fn every_cell_of_every_block_is_its_own() {
        let mut counters = Counters::default();
        let sides: Block<Side> = counters.block(Each, Each);
        let days: Block<(usize, Side), usize> = counters.block(3, 4);
        let mut counts = vec![0; counters.cells];
        for side in Side::ALL {
            sides.add(&mut counts, side, (), 1u32);
            (0..12).for_each(|cell| days.add(&mut counts, (cell / 4, side), cell % 4, 1u32));
        }
        assert_eq!(counts, [1; 2 + 3 * 2 * 4]);
        assert_eq!(
            (
                days.row(&counts, (2, Side::Theirs)).len(),
                days.all(&counts).len()
            ),
            (4, 24)
        );
    }
}
