//! The findings of the questions that show a thing and measure nothing.

use engine::book::Book;
use engine::figure::Figure;
use engine::game::Course;
use engine::params::{Figures, Param};
use engine::table::Table;
use request::Which;

super::data! {
    pub struct Replay {
        /// Counted from 1.
        pub number: u64,
        /// How it was picked, and from the first how many.
        pub picked: Option<(Which, u64)>,
        pub account: engine::game::Replay,
        pub course: Option<Course>,
        pub turning_chapter: Option<TurningChapter>,
    }

    /// What is kept, even in a brief account, of the chapter in which the course turns.
    pub struct TurningChapter {
        pub heading: String,
        pub gist: Option<String>,
    }

    pub struct Portrait {
        /// The middle game, less its dice.
        pub typical: Replay,
        pub params: Vec<Param>,
        pub printed: Vec<Table>,
        pub board: Figure,
        #[serde(default)]
        pub players_map: Option<Figure>,
        pub book: Option<Book>,
        /// Every rule, as a scenario file.
        pub rules: String,
    }

    pub struct ListedParam {
        #[serde(flatten)]
        pub param: Param,
        #[serde(default)]
        pub figures: Option<Figures>,
    }

    pub struct Listed {
        pub name: String,
        pub title: String,
        pub description: String,
        /// Each side, with the name and description of each of its built-in policies.
        pub policies: Vec<(String, Vec<(String, String)>)>,
    }
}
