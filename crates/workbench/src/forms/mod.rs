//! The forms of the Rules, House rules and Players tabs, and the dialogs that add to them.
//! They know how house rules and policies are written in every game, and ask the game for the rest.

mod additions;
mod draft_rules;
mod house;
mod modifiers;
mod params;
mod players;
mod printed;
mod schema;

pub(crate) use additions::{add, dialog, refuse_taken_row};
pub(crate) use draft_rules::DraftRules;
pub(crate) use params::params;
pub(crate) use players::{policies, start_from};
pub(crate) use schema::{LEVELS, is_written};

use crate::protocol::Forms;

pub(crate) fn all(rules: &DraftRules) -> Forms {
    Forms {
        rules: printed::form(rules),
        house: house::form(rules),
        players: players::form(rules),
    }
}
