//! Studies: what an article asks, checked, answered and compared with the last time it was asked.
//!
//! An [`Order`] names a study, whose questions become checked jobs. Their findings are saved in the pack,
//! beside a manifest that holds the order and every file that it read.

mod changes;
mod contents;
mod entry;
mod file;
mod jobs;
mod layout;
mod manifest;
mod order;
mod packing;
mod standard;
mod style;

pub use order::Order;
pub use packing::Packing;

/// The version of study files and manifests.
const FORMAT: i64 = 1;
