//! Turns a [`request::Request`] into a [`Finding`], by playing games on every core.
//! Knows no particular game, writes no file, and words no result.

mod bands;
pub mod findings;
mod game_defaults;
mod input;
mod play;
mod prepared;
mod questions;
mod search;
#[cfg(test)]
mod toy;

pub use findings::{Finding, Found};
pub use game_defaults::GameDefaults;
pub use input::lineup::built;
pub use input::log::sheets_of_log;
pub use input::within_limit;
pub use play::Watch;
pub use prepared::Prepared;
pub use questions::TakeRows;
