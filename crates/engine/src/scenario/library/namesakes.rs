//! Whose a name is, when a built-in and a file of the author's both have it.
//!
//! It is the author's, unless their file was made from that very built-in or is another kind of thing. A file that
//! extends `sittang` was written when `sittang` was already ours, and so were its neighbours that say the same.

use super::{Library, NO_POLICY, OwnFile, Shelf, What};
use crate::names::built_in;
use crate::params::Tree;
use crate::{Place, Result};
use std::path::{Path, PathBuf};

/// The author's file, if it takes the name, and what they should be told.
#[derive(Default)]
pub(super) struct Claim {
    pub(super) file: Option<OwnFile>,
    pub(super) warning: Option<String>,
}

impl Library {
    /// The first words of the `scenario.toml` that is kept with results.
    pub const RUN_HEADING: &str = "# Every rule of one run.";

    /// For a `name` on the `shelf` that the author typed in the folder `from`. The files of the `trail` are open already.
    pub(super) fn claim(
        &self,
        name: &str,
        shelf: &Shelf,
        from: &Path,
        trail: &[String],
    ) -> Result<Claim> {
        let Some(own) = self.open_file(&from.join(name))? else {
            return Ok(Claim::default());
        };
        let is_open = trail.iter().any(|seen| seen == own.text.name());
        let is_a_result = own.text.text().starts_with(Self::RUN_HEADING);
        if is_open || is_a_result || is_a_study(&own.text) {
            return Ok(Claim::default());
        }
        let what = shelf.what.noun();
        let path = own.path.display();
        let bases = self.bases(&own, shelf);
        let is_made_from_ours = bases.names.iter().any(|base| is_spelling_of(base, name));
        if is_made_from_ours || bases.what.is_some_and(|kind| kind != shelf.what) {
            let warning = format!(
                "`{name}` is the built-in {what}, so your {path} is not used; for yours, write ./{name}"
            );
            return Ok(Claim {
                file: None,
                warning: Some(warning),
            });
        }
        let warning = format!(
            "`{name}` is your {path}, and not the built-in {what}; write ./{name} for yours, or {} for ours",
            built_in(name)
        );
        Ok(Claim {
            file: Some(own),
            warning: Some(warning),
        })
    }

    /// Follows `extends` from `own` as far as it leads.
    fn bases(&self, own: &OwnFile, shelf: &Shelf) -> Bases {
        let mut names = Vec::new();
        let mut seen = vec![own.path.clone()];
        let mut next = Some((own.text.clone(), own.path.parent().map(Path::to_owned)));
        while let Some((file, folder)) = next.take() {
            let Ok(mut tree) = Tree::parse(&file) else {
                return Bases { names, what: None };
            };
            let Some(base) = tree.take("extends").map(|it| it.value.to_string()) else {
                // Of the author's files, only a policy can stand on nothing.
                let what = if file.is_built_in() {
                    shelf.what
                } else {
                    What::Policy
                };
                let what = Some(what);
                return Bases { names, what };
            };
            if names.len() < super::MOST_EXTENDS {
                next = self.next_base(&base, shelf, folder, &mut seen);
            }
            names.push(base);
        }
        let what = names.last().and_then(|last| self.kind_of_built_in(last));
        Bases { names, what }
    }

    /// The file that `base` names, and its folder if it is the author's. No file is given twice.
    fn next_base(
        &self,
        base: &str,
        shelf: &Shelf,
        folder: Option<PathBuf>,
        seen: &mut Vec<PathBuf>,
    ) -> Option<(Place, Option<PathBuf>)> {
        let own = folder.and_then(|folder| self.open_file(&folder.join(base)).ok()?);
        let own = own.filter(|own| !seen.contains(&own.path) && !is_a_study(&own.text));
        let (file, path) = match own {
            Some(own) => (own.text, own.path),
            None => {
                let ours = self.built_in_file(base, shelf)?;
                (ours.place(), PathBuf::from(ours.path))
            }
        };
        if seen.contains(&path) {
            return None;
        }
        let folder = path
            .parent()
            .filter(|_| !file.is_built_in())
            .map(Path::to_owned);
        seen.push(path);
        Some((file, folder))
    }

    fn kind_of_built_in(&self, name: &str) -> Option<What> {
        let is_a_policy = |(path, _): &(&str, &str)| {
            let stem = Path::new(path).file_stem().and_then(|stem| stem.to_str());
            path.starts_with("policies/") && stem.is_some_and(|stem| is_spelling_of(name, stem))
        };
        if self.built_in_file(name, &Shelf::of_scenarios()).is_some() {
            Some(What::Scenario)
        } else if name == NO_POLICY || self.built_in.iter().any(is_a_policy) {
            Some(What::Policy)
        } else {
            None
        }
    }
}

/// What a file rests on.
struct Bases {
    /// Nearest first.
    names: Vec<String>,
    /// What that makes it, unless a mistake leaves this in doubt.
    what: Option<What>,
}

/// A study is often named after its scenario.
fn is_a_study(file: &Place) -> bool {
    Tree::parse(file).is_ok_and(|mut tree| tree.take("scenarios").is_some())
}

fn is_spelling_of(typed: &str, name: &str) -> bool {
    super::built_in_name(typed) == super::built_in_name(name)
}
