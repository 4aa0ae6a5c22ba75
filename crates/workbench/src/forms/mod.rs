//! The forms of the Rules, House rules and Players tabs, and the dialogs that add to them.
//! They know how house rules and policies are written in every game, and ask the game for the rest.

mod additions;
mod cards;
mod draft_rules;
mod events;
mod house;
mod modifiers;
mod params;
mod players;
mod printed;
mod removable;
mod rewording;
mod rule;
mod schema;
mod scoring;
mod templates;
mod words;

pub(crate) use additions::{add, dialog};
pub(crate) use cards::laid_out;
pub(crate) use draft_rules::DraftRules;
pub(crate) use house::added_rules;
pub(crate) use params::params;
pub(crate) use players::{policies, start_from};
pub(crate) use removable::dependent;
pub(crate) use schema::{LEVELS, LOWEST, edits};
pub(crate) use scoring::first_scoring;
pub(crate) use templates::adders;
pub(crate) use words::fact_lists;

use crate::protocol::Forms;

pub(crate) fn all(rules: &DraftRules) -> Forms {
    Forms {
        rules: printed::form(rules),
        house: house::form(rules),
        players: players::form(rules),
        reset_all: printed::reset_all(rules),
    }
}
