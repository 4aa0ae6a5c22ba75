//! A map of where each side's men fall.

use super::scenery::{Frame, Scenery, pair};
use super::tally::Run;
use super::whereabouts::whereabouts;
use crate::rules::Side;
use engine::estimate::{ENOUGH_GAMES, Estimate, Unit};
use engine::figure::{Figure, Plot, Shape, Swatch, Tone};
use engine::table::{Cell, Table};
use engine::words::{capital, listed};

/// A disc smaller than this share of the largest would be a speck.
const LEAST_DRAWN: f64 = 0.01;
/// The radius of the largest disc, in squares.
const LARGEST: f64 = 0.7;
/// A place is named if it has this share of a side's losses.
const WORTH_NAMING: f64 = 0.1;

/// One side's killed and wounded in all the battles of a run.
struct Losses<'r> {
    side: Side,
    squares: &'r [u64],
    /// Each place in words with its share of them, the greatest first.
    places: Vec<(String, f64)>,
}

impl<'r> Losses<'r> {
    fn of(run: &'r Run, side: Side) -> Self {
        let squares = run.at.sides[side as usize].fallen.all(&run.totals.counts);
        let all: u64 = squares.iter().sum();
        let mut places: Vec<(String, f64)> = Vec::new();
        for (square, &lost) in squares.iter().enumerate().filter(|(_, lost)| **lost > 0) {
            let words = called(run, square);
            let share = lost as f64 / all as f64;
            match places.iter_mut().find(|(own, _)| *own == words) {
                Some((_, so_far)) => *so_far += share,
                None => places.push((words, share)),
            }
        }
        places.sort_by(|a, b| b.1.total_cmp(&a.1));
        Self {
            side,
            squares,
            places,
        }
    }

    /// "24 fall in the average battle: 61% south of the wall and 20% at the wall."
    fn sentence(&self, games: u64) -> String {
        let mean = self.squares.iter().sum::<u64>() as f64 / games as f64;
        let named = self.places.iter().take(3).filter(|it| it.1 >= WORTH_NAMING);
        let named = named.map(|(place, share)| format!("{} {place}", Unit::Share.show(*share, 0)));
        let mean = Estimate::exact(mean).spoken(Unit::Plain);
        match listed(&named.collect::<Vec<_>>()).as_str() {
            _ if self.places.is_empty() => "None fell in any battle.".to_owned(),
            "" => format!("In the average battle {mean} fall, all over the table."),
            places => format!("In the average battle {mean} fall: {places}."),
        }
    }

    /// The place that has clearly more of them than any other.
    fn worst_place(&self) -> Option<&str> {
        let (place, share) = self.places.first()?;
        let next = self.places.get(1).map_or(0.0, |(_, share)| *share);
        (*share >= 1.15 * next).then_some(place)
    }
}

fn called(run: &Run, square: usize) -> String {
    whereabouts(&run.setup.ground.terrain, 0, run.at.squares.middle(square))
}

fn title(run: &Run, losses: &[Losses; 2]) -> String {
    let [first, second] = Side::BOTH.map(|side| &run.setup.sides[side].the);
    capital(&match losses.each_ref().map(Losses::worst_place) {
        _ if run.totals.games < ENOUGH_GAMES => "where the men fall".to_owned(),
        [Some(one), Some(other)] if one == other => format!("both sides lose most heavily {one}"),
        [Some(one), Some(other)] => {
            format!("{first} lose most heavily {one}, and {second} {other}")
        }
        [Some(one), None] => format!("{first} lose most heavily {one}"),
        [None, Some(other)] => format!("{second} lose most heavily {other}"),
        [None, None] => "no one place takes the heaviest losses".to_owned(),
    })
}

pub(super) fn fallen(run: &Run) -> Figure {
    let games = run.totals.games.max(1);
    let squares = run.at.squares;
    let losses = Side::BOTH.map(|side| Losses::of(run, side));
    let all = losses.iter().flat_map(|it| it.squares);
    let most = all.copied().max().unwrap_or(0) as f64;
    let columns = [
        "Side",
        "Inches from west",
        "Inches from north",
        "Place",
        "Figures lost in the average battle",
    ];
    let frame = Frame::of_the_table(run.setup);
    let mut drawing = frame.drawing(Table::new("fallen", "", &columns));
    for losses in &losses {
        let named = &run.setup.sides[losses.side];
        let tone = Tone::Series(losses.side as usize);
        drawing.shapes.push(Shape::Panel {
            heading: capital(&named.the),
            text: losses.sentence(games),
        });
        let mut scenery = Scenery {
            drawing: &mut drawing,
            frame,
            rulebook: run.setup,
            changes: 0,
        };
        scenery.lay_out();
        scenery.walls();
        scenery.names();
        let words = format!("{} killed and wounded", named.plural);
        let entry = (Swatch::Disc(tone), words);
        drawing.legend.insert(losses.side as usize, entry);
        let mut lost: Vec<_> = losses.squares.iter().copied().enumerate().collect();
        lost.retain(|&(_, lost)| lost > 0);
        // The small discs go on top.
        lost.sort_by_key(|&(_, lost)| std::cmp::Reverse(lost));
        for (square, lost) in lost {
            let at @ (x, y) = pair(squares.middle(square));
            let share = lost as f64 / most;
            if share >= LEAST_DRAWN {
                let radius = LARGEST * f64::from(squares.inches) * share.sqrt();
                drawing.shapes.push(Shape::Disc { at, radius, tone });
            }
            let number = |value: f64| Cell::number(value, value.to_string());
            drawing.data.rows.push(vec![
                Cell::text(named.alone()),
                number(x),
                number(y),
                Cell::text(called(run, square)),
                number(lost as f64 / games as f64),
            ]);
        }
    }
    let caption = format!(
        "Each circle's area is the figures killed and wounded in a square of {} inches, counted at the middle of their unit. \
         The largest is {} in the average battle, and those under a hundredth of that are left off.",
        squares.inches,
        Estimate::exact(most / games as f64).spoken(Unit::Plain),
    );
    Figure {
        name: "fallen".into(),
        title: title(run, &losses),
        caption,
        plot: Plot::Drawing(drawing),
    }
}
