//! Commanders who think for themselves.
//!
//! A veteran takes a [`view`] from each unit, and his judgement picks one of a few [`tactic`]s for it.
//! A master tries the veteran's likeliest ideas on imagined dice first. Start at `commander.rs`.

mod approach;
mod armies;
mod commander;
mod contest;
mod doctrine;
mod drill;
mod habits;
mod marksman;
mod master;
mod notebook;
mod opening;
mod rollout;
mod rows;
mod school;
mod tactic;
mod view;

pub(crate) use commander::Commander;
pub(crate) use contest::Contest;
pub(crate) use master::Battle;
pub(crate) use rollout::{as_a_chance, play_out};
pub use school::untaught;
