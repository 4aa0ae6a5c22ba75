//! The battles that the veteran learns from: Guru and Karo Pass with their numbers changed, and inventions.

use engine::dice::{Dice, Draw, Stream, Streams};

const EDGES: [&str; 4] = ["north", "east", "south", "west"];

struct Lots(Stream);

impl Lots {
    fn new(kind: u64, nth: u64) -> Self {
        Self(Dice::new(kind, nth).stream(0, 0))
    }

    fn between(&mut self, least: i32, most: i32) -> i32 {
        least + self.0.die((most - least + 1) as u32) as i32 - 1
    }

    fn one_in(&mut self, so_many: i32) -> bool {
        self.between(1, so_many) == 1
    }

    fn pick<T: Copy>(&mut self, among: &[T]) -> T {
        among[self.between(0, among.len() as i32 - 1) as usize]
    }

    /// `usual`, or one time in three anything within `spread` of it.
    fn about(&mut self, usual: i32, spread: i32) -> i32 {
        let change = self.between(-spread, spread);
        (usual + change * i32::from(self.one_in(3))).max(0)
    }
}

/// What an author who tunes a battle might change.
fn tuned(base: &str, nth: u64, [sikhs, rifles, muskets, swords]: [i32; 4]) -> String {
    let mut lots = Lots::new(sikhs as u64, nth);
    if nth.is_multiple_of(3) {
        return format!("extends = '{base}'");
    }
    format!(
        "extends = '{base}'
        victory.turns = {}
        forces.british = {{ sikhs = {}, maxim = {} }}
        forces.tibetan = {{ rifles = {}, muskets = {}, swords = {} }}
        units.swords.figures = {}
        weapons.maxim.dice = {}
        rulings.indian_rifles = {}",
        lots.about(20, 6),
        lots.about(sikhs, 1),
        lots.about(1, 1),
        lots.about(rifles, 1),
        lots.about(muskets, 1),
        lots.between(swords - 2, swords + 2),
        lots.about(20, 4),
        lots.about(3, 1),
        lots.one_in(6),
    )
}

pub(crate) fn like_guru(nth: u64) -> String {
    tuned("guru", nth, [1, 1, 1, 3])
}

pub(crate) fn like_karo_pass(nth: u64) -> String {
    tuned("karo-pass", nth, [2, 1, 2, 4])
}

pub(crate) fn invented(nth: u64) -> String {
    invention(Lots::new(0, nth), false)
}

/// Most have a high wall, and half a river before it.
pub(crate) fn obstructed(nth: u64) -> String {
    invention(Lots::new(9, nth), true)
}

/// The attackers come from the south in all of them, since the veteran cannot tell one edge from another.
fn invention(mut lots: Lots, is_obstructed: bool) -> String {
    let width = lots.pick(&[48, 60, 72, 72, 84, 96]);
    let depth = lots.pick(&[36, 48, 48, 60, 72]);
    let half = [lots.between(8, 14), lots.between(6, 10)];
    let x = lots.between(half[0] + 4, width - half[0] - 4);
    let y = lots.between(half[1] + 2, (depth / 2).max(half[1] + 2));
    let [west, east, north, south] = [x - half[0], x + half[0], y - half[1], y + half[1]];
    let mut text = format!(
        "extends = 'tibet'
        table = {{ width = {width}, depth = {depth}, setup = {}, sight = {} }}
        victory = {{ turns = {}, zone = {} }}
        areas.post = {{ west = {west}, east = {east}, north = {north}, south = {south} }}
        weapons.field_gun = {{ type = 'gun', dice = 2, range = 24, long_range = 48, hit = {{ I = 8, II = 6, III = 5, IV = 4 }}, long = {{ I = 6, II = 4, III = 3, IV = 2 }} }}
        units.field_gun = {{ role = 'guns', troops = 'british', weapon = 'field_gun', figures = 4, leaders = 1 }}\n",
        lots.between(10, depth / 3 + 2),
        lots.pick(&[240, 240, 240, 240, 240, 18, 12, 8]),
        lots.between(8, 22),
        lots.between(14, depth / 2),
    );

    let compound = format!(
        "corners = [[{west}, {north}], [{east}, {north}], [{east}, {south}], [{west}, {south}]]"
    );
    let across = |y| format!("from = [{}, {y}], to = [{}, {y}]", x - 3, x + 3);
    let down = |x| format!("from = [{x}, {}], to = [{x}, {}]", y - 3, y + 3);
    let opening = match lots.between(1, 4) {
        1 => down(west),
        2 => down(east),
        _ => across(south),
    };
    let works = match is_obstructed {
        true => lots.pick(&[1, 3, 4, 4, 4, 8]),
        false => lots.between(1, 9),
    };
    text += &match works {
        1 | 2 => format!("terrain.wall = {{ kind = 'wall', {compound} }}\n"),
        3 => format!(
            "terrain.wall = {{ kind = 'wall', high = true, {compound} }}\nterrain.gap = {{ kind = 'wall', {opening} }}\n"
        ),
        4 => format!(
            "terrain.wall = {{ kind = 'wall', high = true, {compound} }}
            terrain.gate = {{ kind = 'gate', owner = 'blue', strength = {}, {opening} }}\n",
            lots.between(2, 10)
        ),
        5 | 6 => format!(
            "terrain.wall = {{ kind = 'wall', from = [{}, {}], to = [{}, {}] }}\n",
            west - 2,
            south + lots.between(-4, 2),
            east + 2,
            south + lots.between(-4, 2)
        ),
        7 => river(&mut lots, width, south + 2),
        _ => String::new(),
    };
    if is_obstructed && lots.one_in(2) {
        let bank = south + lots.between(4, 12);
        text += &river(&mut lots, width, bank);
    }
    for piece in 0..lots.between(0, 4) {
        let kind = lots.pick(&[
            "rough",
            "rough",
            "wood",
            "wood",
            "hill",
            "rough hill",
            "building",
            "entrenchment",
            "cliff",
        ]);
        let most = if matches!(kind, "building" | "entrenchment" | "cliff") {
            9
        } else {
            20
        };
        let [x, y] = [width, depth].map(|size| lots.between(0, size - 8));
        let [east, south] =
            [(x, width), (y, depth)].map(|(at, size)| (at + lots.between(5, most)).min(size));
        text += &format!(
            "terrain.piece_{piece} = {{ kind = '{kind}', west = {x}, north = {y}, east = {east}, south = {south} }}\n"
        );
    }

    let coming = lots.pick(&[
        "enters = 'south'",
        "enters = 'south'",
        "enters = ['south', 'west']",
        "set_up = 'south'",
    ]);
    let goals = [
        "goal.take = 'post'",
        "goal.take = 'post'",
        "goal.clear = 'post'",
        "goal.clear = 'north'",
        "goal.exit = 'north'",
    ];
    let goal = lots.pick(&goals[..if works <= 4 && !is_obstructed { 3 } else { 5 }]);
    let holding = match lots.between(1, 10) {
        _ if works <= 4 => "set_up = 'post'".to_owned(),
        1..=3 => "set_up = 'post'".to_owned(),
        4..=7 => "set_up = 'north'".to_owned(),
        8 => "enters = 'north'".to_owned(),
        _ => format!("enters = '{}', goal.take = 'post'", lots.pick(&EDGES[..2])),
    };
    let strength = lots.between(if is_obstructed { 4 } else { 8 }, 20);
    let against = strength * lots.between(55, 115) / 100;
    let gun = if works == 4 { "field_gun = 1, " } else { "" };
    text + &format!(
        "sides.red = {{ {coming}, {goal} }}
        sides.blue = {{ {holding}, asleep = {} }}
        forces.red = {{ {gun}{} }}
        forces.blue = {{ {} }}",
        lots.one_in(10),
        army(&mut lots, strength),
        army(&mut lots, against),
    )
}

/// Right across the table, south of that `bank`, with one ford.
fn river(lots: &mut Lots, width: i32, bank: i32) -> String {
    let ford = lots.between(4, width - 14);
    let banks = format!("north = {bank}, south = {}", bank + 3);
    format!(
        "terrain.river = {{ kind = 'water', {banks} }}\nterrain.ford = {{ kind = 'ford', west = {ford}, east = {}, {banks} }}\n",
        ford + 9
    )
}

/// About so many points of troops, at two for a unit of swords.
fn army(lots: &mut Lots, points: i32) -> String {
    let imperial = [("sikhs", 5), ("gurkhas", 5), ("fusiliers", 5), ("maxim", 4)];
    let tibetan = [
        ("swords", 2),
        ("rifles", 3),
        ("muskets", 2),
        ("swords", 2),
        ("jingal", 1),
    ];
    let mixed = [
        ("khampo", 3),
        ("sikhs", 5),
        ("horse", 2),
        ("rifles", 3),
        ("khampo_horse", 2),
        ("khampo_muskets", 3),
    ];
    let kinds: &[(&str, i32)] = lots.pick(&[&imperial[..], &imperial, &tibetan, &tibetan, &mixed]);
    let mut counts =
        std::collections::BTreeMap::from([("senior_leader", i32::from(lots.one_in(2)))]);
    let (mut kind, mut cost) = kinds[0];
    let mut left = points;
    while left > 0 {
        *counts.entry(kind).or_default() += 1;
        left -= cost;
        (kind, cost) = lots.pick(kinds);
    }
    Vec::from_iter(
        counts
            .iter()
            .map(|(kind, count)| format!("{kind} = {count}")),
    )
    .join(", ")
}
