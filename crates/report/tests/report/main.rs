//! The crate as its callers use it. No game is played.

mod answers;
mod charts;
mod folder;
mod frames;
mod gallery;
mod histograms;
mod press;
mod rows;
mod styling;
mod tables;

use polars::prelude::*;
use report::{Answer, Folder, Look};
use std::fs::{self, File};
use std::path::Path;
use tempfile::TempDir;

fn written(answer: &Answer, look: &Look) -> TempDir {
    let out = TempDir::new().unwrap();
    let mut folder = Folder::open(out.path()).unwrap();
    answer.write(&mut folder, look, || false).unwrap();
    folder.commit().unwrap();
    out
}

/// Everything in a folder, hidden or not, in order.
fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

fn text(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

fn parquet(folder: &TempDir, name: &str) -> DataFrame {
    ParquetReader::new(File::open(folder.path().join(name)).unwrap())
        .finish()
        .unwrap()
}
