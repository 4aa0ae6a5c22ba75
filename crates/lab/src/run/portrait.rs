//! A scenario as a magazine shows it: its board, its tables, one typical game and what it assumes.

use crate::{Answer, Lab, Pick, Question, wording};
use engine::estimate::grouped;
use engine::params::{Param, Source};
use engine::scenario::Built;
use engine::table::{Cell, Content, Table};

/// Its answer's sentences are the story, its tables any changes and then the printed ones, and its frames the assumptions.
pub struct Portrait {
    built: Built,
    games: u64,
}

impl Portrait {
    /// The typical game is the median of the first `games`, or of the usual search if that is shorter.
    pub fn new(built: Built, games: Option<u64>) -> Self {
        Self { built, games: games.unwrap_or(u64::MAX).min(Pick::USUAL_SEARCH) }
    }

    fn listing(&self, name: &str, title: &str, wanted: impl Fn(&Param) -> bool) -> Table {
        let Built { params, scenario, .. } = &self.built;
        let row = |param: &Param| {
            let mut value = param.cell();
            if value.show().contains('\n') {
                value.content = Content::Text("as in scenario.toml".to_owned());
            }
            vec![Cell::text(&param.description), value, Cell::text(&param.key)]
        };
        let rules = params.iter().filter(|param| scenario.side_of(&param.key).is_none());
        Table {
            rows: rules.filter(|param| wanted(param)).map(row).collect(),
            ..Table::new(name, title, &["What", "As played", "Key"])
        }
    }
}

impl Question for Portrait {
    fn figures(&self) -> Option<Vec<String>> {
        Some(vec![self.built.game.board().name])
    }

    fn games(&self) -> u64 {
        self.games
    }

    fn answer(&self, lab: &Lab) -> Answer {
        let Built { game, params, scenario, .. } = &self.built;
        let layout = game.layout();
        let typical = Pick::Median.find(&**game, self.games, lab);
        let players: Vec<_> = (scenario.sides().iter().enumerate())
            .map(|(side, flag)| format!("{flag}: {}", scenario.policy(side).name))
            .collect();
        let chosen = format!(
            "This is {} {} of seed {} ({}): the middle one of {} when they are ranked by “{}”.",
            layout.noun.0,
            grouped(typical + 1),
            lab.seed,
            players.join(", "),
            grouped(self.games),
            layout.metrics[layout.rank].label,
        );
        let mut frames = vec![
            self.listing("rulings", "Readings of unclear rules", |param| param.source == Source::Ruling),
            self.listing("assumptions", "Assumed numbers", |param| param.source == Source::Assumed),
        ];
        frames.retain(|table| !table.rows.is_empty());
        let changes = self.listing("changes", "Changes from the game as printed", Param::changed);
        let changes = Some(changes).filter(|table| !table.rows.is_empty());
        Answer {
            sentences: game.replay(lab.seed, typical).story,
            tables: changes.into_iter().chain(game.printed(params)).collect(),
            notes: vec![chosen, wording::rests_on_assumptions(params)],
            frames,
            figures: vec![game.board()],
            files: vec![("scenario.toml".to_owned(), self.built.resolved_toml())],
            ..Answer::default()
        }
    }
}
