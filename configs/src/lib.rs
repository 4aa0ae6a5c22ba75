//! The built-in scenarios, policies, examples and studies, embedded so that the program needs no
//! checkout. Knows nothing of what the files say.

use include_dir::{Dir, DirEntry, include_dir};

static CONFIGS: Dir = include_dir!("$CARGO_MANIFEST_DIR");

/// Each file's path under `configs`, and its text, in order of path.
pub fn files() -> Vec<(&'static str, &'static str)> {
    let mut files = Vec::new();
    let mut folders: Vec<&Dir> = CONFIGS.dirs().collect();
    while let Some(folder) = folders.pop() {
        for entry in folder.entries() {
            match entry {
                DirEntry::Dir(inner) => folders.push(inner),
                DirEntry::File(file) => {
                    files.extend(file.path().to_str().zip(file.contents_utf8()))
                }
            }
        }
    }
    files.retain(|(path, _)| path.ends_with(".toml"));
    files.sort_unstable();
    files
}
