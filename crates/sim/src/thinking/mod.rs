//! Players who imagine games before they act, and what such games tell of a real one.

mod foresight;
mod ideas;
mod imagining;
mod master;
mod pondered;
mod veteran;
pub(crate) mod words;

pub(crate) use foresight::{course, overrulings, stakes};
pub(crate) use master::{Overruled, play_day, play_rows};
pub(crate) use pondered::Pondered;
pub(crate) use veteran::rehearsed;
