//! The board as it is set up, with what can be painted and dragged on it.

use crate::draft::Snapshot;
use crate::figures::drawing;
use crate::forms::{DraftRules, is_written};
use crate::protocol::{
    Action, Block, Board, Brush, Edit, Grid, Hex, Measure, Piece, Point, Slide, Spare,
};
use engine::params::Param;
use engine::tabletop::{self, Force};
use engine::{Problem, Result};
use report::Look;
use report::chart::Chart;
use session::Outcome;

pub(crate) fn board(draft: &Snapshot) -> Outcome<Board> {
    let rules = DraftRules::of(draft)?;
    if let Some(mistake) = rules.mistake {
        return Err(mistake.into());
    }
    let game = &rules.built.game;
    let tabletop = game.tabletop(&rules.built.params);
    let form = &rules.forms.board;
    let pieces = tabletop.pieces.into_iter();
    Ok(Board {
        drawing: drawing(&Chart::from(&game.board()), &Look::default())?,
        hint: form.hint.to_owned(),
        grid: tabletop.grid.map(|it| grid(it, form.route_hint)),
        pieces: pieces.map(|it| piece(&rules, it)).collect(),
        add_label: form.pieces.as_ref().map_or("", |form| form.add).to_owned(),
        spares: tabletop.spares.iter().map(|it| spare(&rules, it)).collect(),
        cards: tabletop.forces.iter().map(|it| force(&rules, it)).collect(),
    })
}

pub(crate) fn paint(rules: &DraftRules, brush: char, hexes: &[String]) -> Result<Edit> {
    let grid = grid_of(rules)?;
    let letters = rules.value(grid.key).map(ToString::to_string);
    let painted = grid.painted(&letters.unwrap_or_default(), brush, hexes);
    Ok(Edit::set(grid.key, painted))
}

pub(crate) fn route(rules: &DraftRules, hexes: &[String]) -> Result<Edit> {
    let route = tabletop::Grid::route_through(hexes);
    Ok(Edit::set(grid_of(rules)?.route_key, route))
}

fn grid_of(rules: &DraftRules) -> Result<tabletop::Grid> {
    let grid = rules.built.game.tabletop(&rules.built.params).grid;
    grid.ok_or_else(|| Problem::new("this game's board has no hexes"))
}

fn points(outline: Vec<(f64, f64)>) -> Vec<Point> {
    outline.into_iter().map(|(x, y)| Point { x, y }).collect()
}

fn grid(grid: tabletop::Grid, route_hint: &str) -> Grid {
    let brushes = grid.brushes.into_iter();
    let hexes = grid.hexes.into_iter().map(|hex| Hex {
        name: hex.name,
        about: hex.terrain,
        row: hex.row,
        column: hex.column,
        outline: points(hex.outline),
        next: hex.next,
        begins: hex.begins,
        ends: hex.ends,
    });
    Grid {
        brushes: brushes
            .map(|brush| Brush {
                letter: brush.letter,
                label: brush.terrain,
            })
            .collect(),
        hexes: hexes.collect(),
        route: grid.route,
        route_hint: route_hint.to_owned(),
    }
}

fn piece(rules: &DraftRules, piece: tabletop::Piece) -> Piece {
    let table = piece.table.as_deref();
    let params = table.into_iter().flat_map(|table| rules.params_in(table));
    let numbers = params.filter(|param| !is_written(param));
    Piece {
        name: piece.name,
        keys: numbers.map(|param| param.key.clone()).collect(),
        removal: table.and_then(|table| removal(rules, table)),
        table: piece.table,
        outline: points(piece.outline),
        across: slide(piece.across),
        down: slide(piece.down),
    }
}

/// There is none for a piece whose switch is already among its fields.
fn removal(rules: &DraftRules, table: &str) -> Option<Action> {
    let form = rules.forms.board.pieces.as_ref()?;
    let switch = format!("{table}.{}", form.switch);
    if rules.value(&switch).is_some() {
        return None;
    }
    let defining_key = format!("{table}.{}", form.defining_key);
    // A piece with no such key has no switch either, so only the file that brings it can take it away.
    let is_own = |param: &Param| rules.is_own(&param.key);
    let edit = if rules.value(&defining_key).is_none() {
        rules
            .params_in(table)
            .any(is_own)
            .then(|| Edit::remove(table))?
    } else if rules.is_own(&defining_key) {
        Edit::remove(table)
    } else {
        Edit::set(switch, false)
    };
    Some(Action::edits("Take it off the table", vec![edit]))
}

fn slide(slide: tabletop::Slide) -> Slide {
    let measure = |tabletop::Measure { key, value }| Measure { key, value };
    Slide {
        measures: slide.measures.into_iter().map(measure).collect(),
        least: slide.least,
        most: slide.most,
    }
}

fn spare(rules: &DraftRules, spare: &tabletop::Spare) -> Spare {
    let mut tables = (2..).map(|nth| format!("{}_{nth}", spare.table));
    let is_free = |table: &String| rules.given_in(table).next().is_none();
    let table = tables.find(is_free).unwrap_or_default();
    let set = |tabletop::Setting { key, value }: &tabletop::Setting| {
        Edit::set(format!("{table}.{key}"), value.clone())
    };
    Spare {
        name: spare.name.to_owned(),
        edits: spare.settings.iter().map(set).collect(),
        table,
    }
}

fn force(rules: &DraftRules, force: &Force) -> Block {
    let mut blocks = Vec::new();
    let mut additions = Vec::new();
    for tabletop::UnitKind { key, name } in &force.kinds {
        if rules.param(key).is_some() {
            blocks.push(Block::labelled(key, name));
        } else {
            additions.push(Action::edits(name, vec![Edit::set(key, 1)]));
        }
    }
    blocks.push(Block::menu("Add a unit", additions));
    Block::card(format!("{} forces", force.side), blocks)
}
