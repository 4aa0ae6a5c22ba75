//! What can go wrong, in words for the author.

use std::fmt;
use std::path::Path;

/// Says what could not be done, where and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) String);

impl Error {
    /// For `map_err`: blames `path` for whatever went wrong.
    pub(crate) fn writing<Cause: fmt::Display>(path: &Path) -> impl Fn(Cause) -> Self {
        move |cause| Self(format!("cannot write {}: {cause}", path.display()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
