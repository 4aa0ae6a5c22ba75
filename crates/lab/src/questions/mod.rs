//! Each question: `new` checks all its input, and `answer` plays.

mod assumed;
mod audit;
mod both;
mod breakdown;
mod check;
mod compare;
mod example;
mod levels;
mod listings;
mod optimise;
mod replay;
mod run;
mod sensitivity;
mod sweep;
mod titles;
mod tune;

use crate::findings::Found;
use crate::input::Input;
use crate::play::Lab;
use engine::Result;
use request::Ask;

/// Is given rows laid end to end, with the number of the first, counted from 0.
pub type TakeRows<'t> = &'t mut (dyn FnMut(u64, &[i64]) + Send);

pub(crate) trait Question: Send + Sync {
    /// About how many games it will play, at most.
    fn games(&self) -> u64;

    fn answer(&self, lab: &Lab) -> Found;

    /// Lets it leave out whatever only its sentences and charts need.
    fn want_figures_alone(&mut self) {}

    /// Lets it leave out any games beyond those that were asked for.
    fn want_a_glance(&mut self) {}

    fn answer_with_rows(&self, lab: &Lab, _take: TakeRows) -> Found {
        self.answer(lab)
    }
}

pub(crate) fn checked(ask: &Ask, input: &mut Input) -> Result<Box<dyn Question>> {
    Ok(match ask {
        Ask::Run(ask) => Box::new(run::Run::new(ask, input)?),
        Ask::Compare(ask) => Box::new(compare::Compare::new(ask, input)?),
        Ask::Sweep(ask) => Box::new(sweep::Sweep::new(ask, input)?),
        Ask::Sensitivity(ask) if ask.assumed => Box::new(assumed::Assumed::new(ask, input)?),
        Ask::Sensitivity(ask) => Box::new(sensitivity::Sensitivity::new(ask, input)?),
        Ask::Tune(ask) => Box::new(tune::Tune::new(ask, input)?),
        Ask::Optimise(ask) if both::Both::is_asked(ask) => Box::new(both::Both::new(ask, input)?),
        Ask::Optimise(ask) => Box::new(optimise::Optimise::new(ask, input)?),
        Ask::Audit(ask) => Box::new(audit::Audit::new(ask, input)?),
        Ask::Levels(ask) => Box::new(levels::Levels::new(ask, input)?),
        Ask::Breakdown(ask) => breakdown::checked(ask, input)?,
        Ask::Check(ask) => check::checked(ask, input)?,
        Ask::Replay(ask) => Box::new(replay::Replay::new(ask, input)?),
        Ask::Portrait(ask) => Box::new(replay::Portrait::new(ask, input)?),
        Ask::Params(ask) => Box::new(listings::params(ask, input)?),
        Ask::List(ask) => Box::new(listings::list(ask, input)?),
    })
}
