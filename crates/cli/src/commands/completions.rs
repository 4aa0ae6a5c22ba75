//! `playtest completions`: a script for the shell.

use super::Playtest;
use crate::failure::Outcome;
use crate::terminal;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

pub(super) const EXAMPLES: &str = "\
Examples:
  source <(playtest completions bash)
  playtest completions fish > ~/.config/fish/completions/playtest.fish
  playtest completions powershell >> $PROFILE";

#[derive(Args)]
pub(crate) struct Completions {
    shell: Shell,
}

impl Completions {
    pub(super) fn execute(&self) -> Outcome {
        // Written to memory first, since the generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Playtest::command(), "playtest", &mut script);
        terminal::print(&String::from_utf8_lossy(&script))
    }
}
