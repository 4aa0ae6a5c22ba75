//! The `playtest` program: flags in, sentences and files out.
//! Knows no rule of any game and no statistics; only `games` names the games.

mod commands;
mod count;
mod driver;
mod failure;
mod flags;
mod games;
mod progress;
mod study;
mod terminal;

use clap::Parser;
use std::process::ExitCode;

fn main() -> ExitCode {
    match commands::Playtest::parse().command.execute() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
