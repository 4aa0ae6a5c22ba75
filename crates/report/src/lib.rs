//! Puts answers into files: Polars frames, plotters charts and captions. Knows no game and plays none.

mod answer;
pub mod chart;
mod commit;
mod error;
mod folder;
mod frame;
mod ledger;
mod look;
mod markdown;
mod pack;
mod page;
mod print;
mod rows;
mod stage;

pub use answer::{svg, write_answer, write_pictures};
pub use commit::Written;
pub use error::Error;
pub use folder::Folder;
pub use ledger::Ledger;
pub use look::{Format, Look, Print, Theme};
pub use pack::{Pack, Part};
pub use rows::{Kind, RowFormat, Rows};
