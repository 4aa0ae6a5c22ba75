//! Studies: what an article asks, checked, answered and compared with the last time it was asked.
//!
//! [`PackOptions`] name a study, whose questions become checked jobs. Their findings are saved in the pack,
//! beside a manifest that holds the options and every file that it read.

mod changes;
mod contents;
mod entry;
mod file;
mod jobs;
mod layout;
mod manifest;
mod options;
mod pack;
mod standard;
mod style;

pub use jobs::PackEntry;
pub use options::PackOptions;
pub use pack::{MadePack, PreparedPack};
pub use standard::{OtherPlayers, other_players};

/// The version of study files and manifests.
const FORMAT: i64 = 1;
