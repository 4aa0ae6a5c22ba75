//! Turns a [`lab::Finding`] into words, Polars frames, tables, charts and pages, and puts them in a folder.
//! Knows no game and plays none.

mod answers;
pub mod chart;
mod error;
mod folder;
pub mod frame;
mod json;
mod look;
mod pack;
mod print;
mod rulebook;
pub mod styling;
mod write;

pub use answers::chances::story;
pub use answers::{Answer, Quote, offer_name};
pub use error::Error;
pub use folder::{Folder, Ledger, Written, checksum, patiently};
pub use json::json;
pub use look::{Format, Look, Print, Theme};
pub use pack::{Pack, Part};
pub use print::Typeface;
pub use rulebook::Rulebook;
pub use write::Extent;
