//! What a game offers to the analyses, which know nothing else about it: a trait for each caller.

mod account;
mod foresight;
mod layout;
mod plan;
mod rivals;
mod totals;
mod unrollable;

pub use account::{Chapter, Description, Firing, Replay};
pub use foresight::{Course, Edge, Foresee, Overruling, Playouts, Stake, Wins};
pub use layout::{Detail, DetailForm, Law, Layout, Metric, NOTHING};
pub use plan::Plan;
pub use rivals::{Rival, RivalSet};
pub use totals::{Totals, spread};
pub use unrollable::{Unrollable, nearest_percent};

use crate::Result;
use crate::book::Book;
use crate::figure::Figure;
use crate::forms::Forms;
use crate::learning::School;
use crate::moves::{Advice, Decision, Move};
use crate::params::{Params, Reader, Value};
use crate::table::Table;
use crate::tabletop::Tabletop;
use crate::wording::{HouseRule, Lexicon};
use std::any::Any;
use std::sync::Arc;

/// Checked rules, with a plan for each side.
pub trait Game: Play + Pair + Narrate + Print + Advise + Foresee {}

impl<G: Play + Pair + Narrate + Print + Advise + Foresee> Game for G {}

/// For whatever counts results.
pub trait Play: Any + Send + Sync {
    fn layout(&self) -> &Layout;

    /// Plays games `first`, `first + 1` ... (counted from 0), one for each row of `rows`, and
    /// allocates nothing. A game depends only on the rules, the seed and its number.
    /// `counts`, of [`Layout::counters`] cells, is only ever added to.
    fn play(&self, seed: u64, first: u64, rows: &mut [i64], counts: Option<&mut [u64]>);

    /// The same with no counts, for this game and for each of its `rivals`. The rows are those that `play` gives.
    /// On common dice a rival plan repeats this game until its first different order, so a game may spare itself that part.
    fn play_with_rivals(&self, seed: u64, first: u64, rows: &mut [i64], rivals: &mut [Rival]) {
        self.play(seed, first, rows, None);
        for rival in rivals {
            rival.game.play(seed, first, rival.rows, None);
        }
    }

    /// As `play` with no counts. It also notes the `luck` of each game, which is given as nothing.
    fn play_noting_luck(&self, seed: u64, first: u64, rows: &mut [i64], _luck: &mut [Luck]) {
        self.play(seed, first, rows, None);
    }

    /// About how many of the plainest games of these rules take as long as one of these.
    fn slowness(&self) -> u64 {
        1
    }
}

/// How far each kind of roll in one game fell from what was to be expected of it. Each averages exactly
/// nothing whatever the rules and the players, so it can be taken out of a result without bias.
pub type Luck = [i32; KINDS_OF_LUCK];
pub const KINDS_OF_LUCK: usize = 16;

/// For searches and mixes, which set many plans against the same compiled rules.
pub trait Pair {
    /// The plan that the side plays now.
    fn plan(&self, side: usize) -> Plan;

    /// Compiles another plan for the side. The `reader` holds that side's keys and no others.
    fn read_plan(&self, side: usize, reader: &Reader) -> Result<Plan>;

    /// The same rules and enemy, with `plan` for the side. Nothing is read or checked again.
    fn with_plan(&self, side: usize, plan: &Plan) -> Arc<dyn Game>;
}

/// For whatever tells the author what happened.
pub trait Narrate {
    /// Plays one game again, through the same code, and tells it.
    fn replay(&self, seed: u64, game: u64) -> Replay;

    /// Edits of the rules that a run also plays, because its charts show their results too.
    fn variants(&self) -> Vec<Vec<(String, Value)>> {
        Vec::new()
    }

    /// How a run went, given how the first so many `variants` went. `totals` has counts and at
    /// least one game.
    fn describe(&self, totals: &Totals, variants: &[Totals]) -> Description;

    /// How often each rule and table row came into play, from a run's counts.
    fn firings(&self, counts: &[u64]) -> Vec<Firing>;

    /// How many rolls each rule asked for, from a run's counts. They add up to [`Layout::rolls`].
    fn rolls(&self, _counts: &[u64]) -> Vec<Firing> {
        Vec::new()
    }
}

/// For the magazine's pages and the workbench's forms.
pub trait Print {
    /// The game's tables as a magazine would print them.
    fn printed(&self, params: &Params) -> Vec<Table>;

    /// Its rules in numbered sentences, and a player's sheet.
    fn book(&self, _params: &Params) -> Option<Book> {
        None
    }

    /// Its words for facts and effects, with which a [`crate::wording::Wording`] puts any condition into English.
    fn lexicon(&self) -> Option<&dyn Lexicon> {
        None
    }

    /// Each of the author's printed rules, and the scoring, in sentences.
    fn house_rules(&self, _params: &Params) -> Vec<HouseRule> {
        Vec::new()
    }

    /// Each of the game's own rules that an author may reword.
    fn built_in_rules(&self, _params: &Params) -> Vec<crate::book::BuiltInRule> {
        Vec::new()
    }

    /// The map or table top before play.
    fn board(&self) -> Figure;

    /// The same with nobody's plan on it, where the board shows one.
    fn players_map(&self) -> Option<Figure> {
        None
    }

    /// What an author can paint and drag on that.
    fn tabletop(&self, _params: &Params) -> Tabletop {
        Tabletop::default()
    }

    /// What else an author can add, and the game's own words for the forms.
    fn forms(&self, _params: &Params) -> Forms {
        Forms::default()
    }

    /// What cannot be rolled or tallied at the table, besides [`Unrollable::chances`].
    fn unrollable(&self, _params: &Params) -> Vec<Unrollable> {
        Vec::new()
    }
}

/// For a search: what it may try, and how to word what it finds.
pub trait Advise {
    /// Changes worth trying to the side's policy as it stands in `params`. A search itself moves
    /// every number, switch and choice that is there, and borrows from the built-in policies.
    fn moves(&self, _side: usize, _params: &Params) -> Vec<Move> {
        Vec::new()
    }

    /// Whole other ways of playing, for a search to start from.
    fn openings(&self, _side: usize, _params: &Params) -> Vec<Move> {
        Vec::new()
    }

    /// The plain routes across the map, by name, if the game has any.
    fn routes(&self) -> Vec<(String, Move)> {
        Vec::new()
    }

    /// What makes the side's policy quicker to build, and leaves it playing the same.
    fn pinned(&self, _side: usize) -> Move {
        Move::default()
    }

    /// The conditions that a search may write for the side.
    fn decisions(&self, _side: usize, _params: &Params) -> Vec<Decision> {
        Vec::new()
    }

    /// What the policy in `params` says about `key`, which it may have dropped.
    fn advice(&self, _key: &str, _params: &Params) -> Option<Advice> {
        None
    }

    /// Where its veterans can practise, if they learn.
    fn school(&self) -> Option<&dyn School> {
        None
    }

    /// What it means that a metric moves `by` so much: "7 more men in 100 arrive".
    fn gain(&self, _metric: usize, _by: f64) -> Option<String> {
        None
    }
}
