//! Dice for a day that is remembered up to one question, and imagined from there on.

use engine::dice::{Dice, Draw, Stream, Streams};
use std::cell::Cell;

/// No rule of the game or of an author has this purpose.
const TURNING_UP: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(crate) struct Changeover<'c> {
    pub(crate) real: Dice,
    pub(crate) imagined: Dice,
    /// Once it is set, even a stream that is already open gives imagined rolls.
    pub(crate) is_past: &'c Cell<bool>,
}

impl<'c> Changeover<'c> {
    /// For a game that keeps its `dice` throughout. Nothing may set `is_past`.
    pub(crate) fn never(dice: Dice, is_past: &'c Cell<bool>) -> Self {
        Self {
            real: dice,
            imagined: dice,
            is_past,
        }
    }
}

pub(crate) struct ChangingStream<'c> {
    real: Stream,
    imagined: Stream,
    is_past: &'c Cell<bool>,
}

impl<'c> Streams for Changeover<'c> {
    type Stream = ChangingStream<'c>;

    #[inline(always)]
    fn stream(&self, purpose: u32, situation: u32) -> Self::Stream {
        ChangingStream {
            real: self.real.stream(purpose, situation),
            imagined: self.imagined.stream(purpose, situation),
            is_past: self.is_past,
        }
    }

    #[inline(always)]
    fn imagined(&self) -> Option<Dice> {
        self.is_past.get().then_some(self.imagined)
    }

    #[inline(always)]
    fn turn_up(&self, draw: u32) -> u32 {
        match self.is_past.get() {
            true => self.imagined.stream(TURNING_UP, draw).draw(),
            false => draw,
        }
    }
}

impl ChangingStream<'_> {
    #[inline(always)]
    fn in_use(&mut self) -> &mut Stream {
        match self.is_past.get() {
            true => &mut self.imagined,
            false => &mut self.real,
        }
    }
}

impl Draw for ChangingStream<'_> {
    #[inline(always)]
    fn draw(&mut self) -> u32 {
        self.in_use().draw()
    }

    #[inline(always)]
    fn draws<const N: usize>(&mut self) -> [u32; N] {
        self.in_use().draws()
    }
}
