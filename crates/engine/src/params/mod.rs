//! One route for parameters: files, `--set`, sweeps and searches all edit one tree of keys, and a
//! game reads it once. Reading a key is what declares it, so a key that nobody reads is an error.

mod additions;
mod amounts;
mod chances;
mod changes;
mod document;
mod expressions;
mod field;
mod figures;
mod key;
mod list;
mod note;
mod offers;
mod param;
mod reader;
mod tree;
mod value;

pub use crate::expr::Knobs;
pub(crate) use changes::{Addition, Change, Changes};
pub use document::parse_toml;
pub use field::Field;
pub use figures::Figures;
pub(crate) use key::row_of;
pub use key::{below, is_within, overlap};
pub use list::Params;
pub use offers::Offers;
pub(crate) use param::Role;
pub use param::{Form, Kind, Param, Source};
pub use reader::Reader;
pub(crate) use tree::{Entry, Tree};
pub use value::Value;
