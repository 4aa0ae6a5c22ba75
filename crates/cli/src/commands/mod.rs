//! The commands, one to a file.

mod audit;
mod compare;
mod completions;
mod init;
mod levels;
mod list;
mod optimise;
mod params;
mod replay;
mod report;
mod run;
mod sensitivity;
mod sweep;
mod tune;

use crate::driver::{self, Analysis};
use crate::failure::Outcome;
use crate::flags::Shared;
use crate::games;
use clap::{Args, Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  playtest run sittang                 How does it play?
  playtest init sittang my-rewrite     Give me a copy to edit
  playtest compare sittang my-rewrite  Did my edit help?
  playtest report my-rewrite           Make the figures for my article

`playtest COMMAND --help` tells more, with examples.";

/// Plays a wargame scenario a million times, and tells you how it is balanced
#[derive(Parser)]
#[command(name = "playtest", version, after_help = EXAMPLES, max_term_width = 110)]
pub(crate) struct Playtest {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    #[command(flatten)]
    Ask(Asked),
    /// Make the figures for my article
    #[command(after_help = report::EXAMPLES)]
    Report(With<report::Report>),
    /// What can I change, and who chose that number?
    #[command(after_help = params::EXAMPLES)]
    Params(params::Parameters),
    /// Give me a copy to edit
    #[command(after_help = init::EXAMPLES)]
    Init(init::Init),
    /// Show me one game, dice and all
    #[command(after_help = replay::EXAMPLES)]
    Replay(With<replay::Replay>),
    /// Which scenarios and policies are built in?
    #[command(after_help = list::EXAMPLES)]
    List(list::List),
    /// Print a script that lets your shell complete commands and flags
    #[command(after_help = completions::EXAMPLES)]
    Completions(completions::Completions),
}

// The analyses, which a study can ask too.
#[derive(Subcommand)]
pub(crate) enum Asked {
    /// How does it play?
    #[command(after_help = run::EXAMPLES)]
    Run(With<run::Run>),
    /// Which policy is best? Did my edit help?
    #[command(after_help = compare::EXAMPLES)]
    Compare(With<compare::Compare>),
    /// What if this number moves?
    #[command(after_help = sweep::EXAMPLES)]
    Sweep(With<sweep::Sweep>),
    /// Which numbers matter at all?
    #[command(after_help = sensitivity::EXAMPLES)]
    Sensitivity(With<sensitivity::Sensitivity>),
    /// What do I print to get the result that I want?
    #[command(after_help = tune::EXAMPLES)]
    Tune(With<tune::Tune>),
    /// How well can a clever player do?
    #[command(alias = "optimize", after_help = optimise::EXAMPLES)]
    Optimise(With<optimise::Optimise>),
    /// What is broken in my rules?
    #[command(after_help = audit::EXAMPLES)]
    Audit(With<audit::Audit>),
    /// Where should the victory levels begin?
    #[command(after_help = levels::EXAMPLES)]
    Levels(With<levels::Levels>),
}

#[derive(Args)]
pub(crate) struct With<A: Args> {
    #[command(flatten)]
    own: A,
    #[command(flatten)]
    shared: Shared,
}

impl Asked {
    fn name(&self) -> &'static str {
        match self {
            Self::Run(_) => "run",
            Self::Compare(_) => "compare",
            Self::Sweep(_) => "sweep",
            Self::Sensitivity(_) => "sensitivity",
            Self::Tune(_) => "tune",
            Self::Optimise(_) => "optimise",
            Self::Audit(_) => "audit",
            Self::Levels(_) => "levels",
        }
    }

    pub(crate) fn parts(&self) -> (&dyn Analysis, &Shared) {
        match self {
            Self::Run(with) => (&with.own, &with.shared),
            Self::Tune(with) => (&with.own, &with.shared),
            Self::Optimise(with) => (&with.own, &with.shared),
            Self::Audit(with) => (&with.own, &with.shared),
            Self::Levels(with) => (&with.own, &with.shared),
            Self::Compare(with) => (&with.own, &with.shared),
            Self::Sweep(with) => (&with.own, &with.shared),
            Self::Sensitivity(with) => (&with.own, &with.shared),
        }
    }
}

impl Command {
    pub(crate) fn execute(self) -> Outcome {
        let library = games::library();
        match self {
            Self::Ask(Asked::Run(with)) => with.own.execute(&with.shared, &library),
            Self::Ask(asked) => {
                let (analysis, shared) = asked.parts();
                driver::ask(asked.name(), analysis, shared, &library)
            }
            Self::Report(with) => with.own.execute(&with.shared),
            Self::Params(params) => params.execute(&library),
            Self::Init(init) => init.execute(&library),
            Self::Replay(with) => with.own.execute(&with.shared, &library),
            Self::List(list) => list.execute(&library),
            Self::Completions(completions) => completions.execute(),
        }
    }
}
