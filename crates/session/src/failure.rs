//! The ways that a job can end badly.

use engine::Problem;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// The author can mend these.
    BadInput(Vec<Problem>),
    /// Such as a full disk.
    Other(String),
    Stopped,
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::BadInput(vec![problem])
    }
}

impl From<report::Error> for Failure {
    fn from(error: report::Error) -> Self {
        Self::Other(error.to_string())
    }
}
