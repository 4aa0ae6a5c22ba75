//! The board as it is set up, with what can be painted and dragged on it.

use crate::draft::Snapshot;
use crate::figures::drawing;
use crate::forms::{self, DraftRules};
use crate::protocol::{
    Action, Block, Board, Brush, Edit, Grid, Handle, Hex, Measure, Piece, Point, Region, Slide,
};
use engine::forms::Home;
use engine::tabletop;
use report::Look;
use report::chart::Chart;
use session::Outcome;

pub(crate) fn board(draft: &Snapshot) -> Outcome<Board> {
    let rules = DraftRules::of(draft)?;
    let game = &rules.built.game;
    let tabletop = game.tabletop(&rules.built.params);
    let form = &rules.forms.board;

    let spares = tabletop.spares.iter().map(|it| spare(&rules, it)).collect();
    let adder = form.pieces.as_ref().map(|form| form.add);
    let mut tools = Vec::from_iter(adder.and_then(|label| Action::menu(label, spares)));
    let mut cards = Vec::new();
    for (place, card) in tabletop.cards.into_iter().enumerate() {
        let blocks = forms::laid_out(&rules, card.parts);
        cards.push(Block::card(format!("board {place}"), card.title, blocks));
    }
    cards.extend(forms::added_rules(&rules, Home::Board));
    let adders = forms::adders(&rules, Home::Board);
    match tools.is_empty() {
        true => tools = adders,
        false => cards.push(Block::buttons(adders)),
    }
    let pieces = tabletop.pieces.into_iter();
    Ok(Board {
        drawing: drawing(&Chart::from(&game.board()), &Look::default())?,
        hint: form.hint.to_owned(),
        grid: tabletop.grid.map(|it| grid(it, form.route_hint)),
        pieces: pieces.map(|it| piece(&rules, it)).collect(),
        is_stale: rules.mistake.is_some(),
        tools,
        cards,
    })
}

fn point((x, y): (f64, f64)) -> Point {
    Point { x, y }
}

fn points(outline: Vec<(f64, f64)>) -> Vec<Point> {
    outline.into_iter().map(point).collect()
}

fn grid(grid: tabletop::Grid, route_hint: &str) -> Grid {
    let brushes = grid.brushes.into_iter().map(|brush| Brush {
        letter: brush.letter,
        label: brush.terrain,
    });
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
    let region = |tabletop::Region { key, title, hexes }| Region { key, title, hexes };
    Grid {
        brushes: brushes.collect(),
        hexes: hexes.collect(),
        regions: grid.regions.into_iter().map(region).collect(),
        route: grid.route,
        route_hint: route_hint.to_owned(),
    }
}

fn piece(rules: &DraftRules, piece: tabletop::Piece) -> Piece {
    let handles = piece.handles.into_iter().map(|handle| Handle {
        name: handle.name,
        at: point(handle.at),
        across: slide(handle.across),
        down: slide(handle.down),
    });
    Piece {
        card: Block::Card {
            id: piece.id.clone(),
            title: piece.name.clone(),
            subtitle: String::new(),
            delete: piece.table.and_then(|table| removal(rules, &table)),
            blocks: forms::laid_out(rules, piece.parts),
        },
        id: piece.id,
        name: piece.name,
        outline: points(piece.outline),
        trail: points(piece.trail),
        across: slide(piece.across),
        down: slide(piece.down),
        handles: handles.collect(),
    }
}

/// Another file's piece is switched off, if it has a switch, and can be put back.
fn removal(rules: &DraftRules, table: &str) -> Option<Action> {
    let label = "Take it off the table";
    if rules.is_added(table) {
        return Some(Action::removal(label, vec![table.to_owned()]));
    }
    let form = rules.forms.board.pieces.as_ref()?;
    rules.value(&format!("{table}.{}", form.defining_key))?;
    let switch = format!("{table}.{}", form.switch);
    Some(match rules.value(&switch) == Some(&false.into()) {
        true => Action::edits("Put it back", vec![Edit::set(switch, true)]),
        false => Action::edits(label, vec![Edit::set(switch, false)]),
    })
}

fn slide(slide: tabletop::Slide) -> Slide {
    let measure = |tabletop::Measure { key, value }| Measure { key, value };
    Slide {
        measures: slide.measures.into_iter().map(measure).collect(),
        least: slide.least,
        most: slide.most,
    }
}

/// Its name is used by no other piece or area, since any of them can be named as a place.
fn spare(rules: &DraftRules, spare: &tabletop::Spare) -> Action {
    let numbered = (2..).map(|nth| format!("{}_{nth}", spare.table));
    let mut tables = [spare.table.clone()].into_iter().chain(numbered);
    let is_free = |table: &String| {
        let name = table.split('.').nth(1);
        rules.given().all(|key| key.split('.').nth(1) != name)
    };
    let table = tables.find(is_free).unwrap_or_default();
    Action::edits(spare.name, forms::edits(&table, &spare.settings))
}
