//! The ways a command can end badly, each with its exit code.

use crate::terminal;
use engine::Problem;
use std::process::ExitCode;

pub(crate) const INTERRUPTED: u8 = 130;

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub(crate) enum Failure {
    /// The user can mend it.
    BadInput(Problem),
    /// Such as a full disk.
    Other(String),
    Interrupted,
}

impl Failure {
    pub(crate) fn report(self) -> ExitCode {
        let (problem, code) = match self {
            Self::BadInput(problem) => (problem, 2),
            Self::Other(cause) => (Problem::new(cause), 1),
            Self::Interrupted => return INTERRUPTED.into(),
        };
        terminal::aside(&problem.to_string());
        code.into()
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::BadInput(problem)
    }
}

impl From<report::Error> for Failure {
    fn from(error: report::Error) -> Self {
        Self::Other(error.to_string())
    }
}
