//! One game of a run, by its number or its place; and a scenario's portrait, which tells its middle game.

use super::Question;
use super::example::example;
use crate::GameDefaults;
use crate::findings::{self, Found, TurningChapter};
use crate::input::Input;
use crate::play::Lab;
use engine::estimate::grouped;
use engine::game::{Chapter, Course, Game, Playouts};
use engine::scenario::Built;
use engine::{Problem, Result};
use rayon::prelude::*;
use request::Which;

/// Games searched, unless the author says otherwise.
const USUAL_SEARCH: u64 = 10_000;
/// The imagined games from which the chance of winning is judged, on each day or turn.
const PLAYOUTS: u32 = 1_000;
const LOTS: u32 = 10;

pub(super) struct Replay {
    built: Built,
    which: Which,
    searched: u64,
    /// The account alone, without the dice.
    brief: bool,
}

pub(super) struct Portrait {
    typical: Replay,
    credit: String,
}

impl Replay {
    pub(super) fn new(ask: &request::Replay, input: &mut Input) -> Result<Self> {
        let built = input.built(&ask.scenario)?.0;
        let which = ask.game.unwrap_or(Which::Number(1));
        let Which::Number(number) = which else {
            return Ok(Self {
                built,
                which,
                searched: input.games_or(input.slowed(USUAL_SEARCH)),
                brief: ask.brief,
            });
        };
        let games = input.games_or(request::MOST_GAMES);
        if !(1..=games).contains(&number) {
            let cause = format!(
                "a run of {} has no game {}",
                grouped(games),
                grouped(number)
            );
            return Err(Problem::new(cause).help("games count from 1; leave out any --games"));
        }
        Ok(Self {
            built,
            which,
            searched: 0,
            brief: ask.brief,
        })
    }

    /// The first game to have the result wanted. Memory grows with the number of different results, not of games.
    fn find(&self, lab: &Lab) -> findings::Replay {
        let game = &*self.built.game;
        let layout = self.built.game.layout();
        let way = layout.metrics[layout.rank].direction(0) as i64;
        lab.watch.expect("Searching", self.searched);
        let results = lab.results(game, self.searched, |row| way * row[layout.rank]);
        let played: u64 = results.values().map(|(games, _)| games).sum();
        let at_place = |mut place: u64| {
            let holds_place = |&(games, _): &(u64, u64)| {
                place = place.saturating_sub(games);
                place == 0
            };
            results
                .into_values()
                .find(holds_place)
                .map_or(0, |(_, first)| first)
                + 1
        };
        let number = match self.which {
            Which::Number(number) => number,
            Which::Worst => at_place(1),
            Which::Median => at_place(played.div_ceil(2)),
            Which::Best => at_place(played),
        };
        let picked = (played > 0).then_some((self.which, played));
        let (mut account, course) = rayon::join(
            || game.replay(lab.seed, number - 1),
            || course(lab, game, number - 1),
        );
        let turning_chapter = course
            .as_ref()
            .and_then(|it| turning_chapter(it, &account.chapters));
        account.chapters.retain(|_| !self.brief);
        findings::Replay {
            number,
            picked,
            account,
            course,
            turning_chapter,
        }
    }
}

/// `None` after a stop.
fn course(lab: &Lab, game: &dyn Game, number: u64) -> Option<Course> {
    lab.watch
        .expect("Finding the chances of winning", PLAYOUTS.into());
    // Each lot plays the real game again, which takes a master longer than the playouts do.
    let lots = if lab.is_very_slow() { 2 } else { LOTS };
    let each = PLAYOUTS / lots;
    let lot = |nth: u32| {
        let playouts = Playouts {
            first: nth * each,
            ..Playouts::exactly(each)
        };
        let course = (!lab.watch.stopped()).then(|| game.course(lab.seed, number, playouts))?;
        lab.watch.played(each.into());
        course
    };
    let courses: Option<Vec<_>> = (0..lots).into_par_iter().map(lot).collect();
    courses?.into_iter().reduce(Course::merged)
}

fn turning_chapter(course: &Course, chapters: &[Chapter]) -> Option<TurningChapter> {
    // Chapters are counted back from the last, since some games have one before the first period.
    let later_periods = course.periods() - course.turning_point()?;
    let chapter = chapters.iter().nth_back(later_periods)?;
    Some(TurningChapter {
        heading: chapter.heading.clone(),
        gist: chapter.gist.clone(),
    })
}

impl Question for Replay {
    fn games(&self) -> u64 {
        self.searched
    }

    fn answer(&self, lab: &Lab) -> Found {
        Found::Replay(Box::new(self.find(lab)))
    }
}

impl Portrait {
    pub(super) fn new(ask: &request::Whole, input: &mut Input) -> Result<Self> {
        let built = input.built(&ask.scenario)?.0;
        let most = input.slowed(USUAL_SEARCH);
        let searched = input.games_or(most).min(most);
        let credit = GameDefaults::of(&built.scenario)?.credit;
        let typical = Replay {
            built,
            which: Which::Median,
            searched,
            brief: false,
        };
        Ok(Self { typical, credit })
    }
}

impl Question for Portrait {
    fn games(&self) -> u64 {
        self.typical.searched
    }

    fn answer(&self, lab: &Lab) -> Found {
        let built @ Built { game, params, .. } = &self.typical.built;
        let mut typical = self.typical.find(lab);
        let chapters = std::mem::take(&mut typical.account.chapters);
        let mut book = game.book(params);
        if let Some(book) = &mut book {
            book.credits.insert(0, self.credit.clone());
            book.appendix.extend(example(&chapters));
        }
        Found::Portrait(Box::new(findings::Portrait {
            typical,
            params: params.iter().cloned().collect(),
            printed: game.printed(params),
            board: game.board(),
            players_map: game.players_map(),
            book,
            rules: built.resolved_toml(),
        }))
    }
}
