//! Battles made up at random, each of which can be written turned, mirrored, or with its sides swapped.

use super::tape::Spot;
use engine::dice::{Dice, Draw, Stream, Streams};

const WIDTH: f64 = 66.0;
const DEPTH: f64 = 54.0;

/// A way of writing the same battle.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Guise {
    /// To the right.
    pub(super) quarter_turns: usize,
    /// East for west, before any turn.
    pub(super) is_mirrored: bool,
    /// The defenders come first, and both sides have other names.
    pub(super) is_swapped: bool,
}

impl Guise {
    fn size(self) -> Spot {
        match self.quarter_turns % 2 {
            0 => (WIDTH, DEPTH),
            _ => (DEPTH, WIDTH),
        }
    }

    fn place(self, (x, y): Spot) -> String {
        let tidy = |inches: f64| (inches * 100.0).round() / 100.0;
        let (mut x, mut y) = (tidy(x), tidy(y));
        if self.is_mirrored {
            x = WIDTH - x;
        }
        for depth in [DEPTH, WIDTH, DEPTH].into_iter().take(self.quarter_turns) {
            (x, y) = (depth - y, x);
        }
        format!("[{x:.2}, {y:.2}]")
    }

    fn corners(self, corners: &[Spot]) -> String {
        let places: Vec<_> = corners.iter().map(|&it| self.place(it)).collect();
        format!("corners = [{}]", places.join(", "))
    }

    fn run(self, from: Spot, to: Spot) -> String {
        format!("from = {}, to = {}", self.place(from), self.place(to))
    }

    fn edge(self, name: &str) -> &'static str {
        const EDGES: [&str; 4] = ["north", "east", "south", "west"];
        let nth = EDGES.iter().position(|it| *it == name).unwrap();
        let mirrored = if self.is_mirrored { 4 - nth } else { nth };
        EDGES[(mirrored + self.quarter_turns) % 4]
    }
}

fn between(dice: &mut Stream, least: f64, most: f64) -> f64 {
    least + (most - least) * f64::from(dice.die(1000)) / 1000.0
}

/// So many `corners` round `middle`, each about `reach` from it.
fn ring(dice: &mut Stream, middle: Spot, reach: f64, corners: u32) -> Vec<Spot> {
    let first = between(dice, 0.0, 1.0);
    let corner = |nth| {
        let angle = (first + f64::from(nth) / f64::from(corners)) * std::f64::consts::TAU;
        let inches = reach * between(dice, 0.9, 1.0);
        (
            middle.0 + inches * angle.cos(),
            middle.1 + inches * angle.sin(),
        )
    };
    (0..corners).map(corner).collect()
}

fn part_way(from: Spot, to: Spot, share: f64) -> Spot {
    (
        from.0 + (to.0 - from.0) * share,
        from.1 + (to.1 - from.1) * share,
    )
}

/// The attackers come from the south, against a post in the north.
fn terrain(dice: &mut Stream, post: &[Spot], guise: Guise) -> Vec<String> {
    let round_the_post = guise.corners(post);
    let side = dice.die(post.len() as u32 - 1) as usize;
    let stretch = [0.25, 0.75].map(|share| part_way(post[side - 1], post[side], share));
    let stretch = guise.run(stretch[0], stretch[1]);
    let mut pieces = match dice.die(4) {
        1 => Vec::new(),
        2 => vec![format!("kind = 'wall', {round_the_post}")],
        3 => vec![format!(
            "kind = 'wall', high = true, closed = false, {round_the_post}"
        )],
        _ => vec![
            format!("kind = 'wall', high = true, {round_the_post}"),
            format!("kind = 'gate', strength = 3, {stretch}"),
        ],
    };
    if dice.die(2) == 1 {
        let [west, east] = [(); 2].map(|()| between(dice, 35.0, 42.0));
        let banks = [
            (0.0, west),
            (WIDTH, east),
            (WIDTH, east + 3.0),
            (0.0, west + 3.0),
        ];
        pieces.push(format!("kind = 'water', {}", guise.corners(&banks)));
        let kind = ["ford", "road"][dice.die(2) as usize - 1];
        let [near, far] = [(); 2].map(|()| between(dice, 22.0, 44.0));
        let over = guise.run((near, 49.0), (far, 32.0));
        pieces.push(format!("kind = '{kind}', width = 7, {over}"));
    }
    for (kind, x) in [("wood", 6.0), ("cliff", 60.0)] {
        let middle = (x, between(dice, 8.0, 28.0));
        let corners = guise.corners(&ring(dice, middle, 5.0, 5));
        pieces.extend((dice.die(2) == 1).then(|| format!("kind = '{kind}', {corners}")));
    }
    pieces
}

/// The text of the `nth` battle.
pub(super) fn written(nth: u64, guise: Guise) -> String {
    let dice = &mut Dice::new(1918, nth).stream(0, 0);
    let [raiders, garrison] = match guise.is_swapped {
        false => ["raiders", "garrison"],
        true => ["zulu", "army"],
    };
    let (width, depth) = guise.size();
    let mut lines = vec![
        "extends = 'tibet'".to_owned(),
        format!("table = {{ width = {width}, depth = {depth}, sight = {} }}", 12 * dice.die(5)),
        "weapons.gun = { type = 'gun', dice = 2, range = 40, hit = { I = 8, II = 6, III = 5, IV = 4 } }".to_owned(),
        "units.gun = { role = 'guns', troops = 'british', weapon = 'gun', figures = 4 }".to_owned(),
    ];
    let middle = (between(dice, 27.0, 39.0), between(dice, 16.0, 18.0));
    let corners = 3 + dice.die(3);
    let post = ring(dice, middle, 14.0, corners);
    lines.push(format!("areas.post = {{ {} }}", guise.corners(&post)));
    for (piece, number) in terrain(dice, &post, guise).iter().zip(1..) {
        lines.push(format!("terrain.piece_{number} = {{ {piece} }}"));
    }
    let goal = match dice.die(4) {
        1 => format!("exit = '{}'", guise.edge("north")),
        2 => "clear = 'post'".to_owned(),
        _ => "take = 'post'".to_owned(),
    };
    let entry = guise.edge("south");
    let home = guise.edge(["north", "east"][dice.die(2) as usize - 1]);
    let asleep = dice.die(3) == 1;
    let mut sides = [
        format!("sides.{raiders} = {{ enters = '{entry}', goal.{goal} }}"),
        format!("sides.{garrison} = {{ set_up = 'post', home = '{home}', asleep = {asleep} }}"),
    ];
    if guise.is_swapped {
        sides.reverse();
    }
    lines.extend(sides);
    let [swords, muskets] = [(); 2].map(|()| dice.die(2));
    lines.push(format!(
        "forces.{raiders} = {{ swords = {swords}, rifles = 1, gun = 1 }}"
    ));
    lines.push(format!(
        "forces.{garrison} = {{ sikhs = 1, muskets = {} }}",
        muskets - 1
    ));
    lines.join("\n")
}
