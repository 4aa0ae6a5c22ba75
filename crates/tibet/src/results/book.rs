//! The rules in print and the players' sheet. The sentences are in `book.txt`.

use super::muster::{Muster, kinds_of};
use super::phrases::phrases;
use super::printed::{close_combat, firing, morale, printed};
use crate::figures::Rank;
use crate::plan::Setup;
use crate::rules::Side;
use crate::rules::ground::Height;
use crate::rules::kinds::{Kind, Role};
use engine::Result;
use engine::book::{Book, Contents, Passage, PlayerSheet, Section, Track, Writer, for_the_sheet};
use engine::house::{self, HouseRule};
use engine::params::{Params, Reader, Value};
use engine::table::{Cell, Table};
use engine::wording::Wording;
use engine::words::{capital, listed};

const TEMPLATE: &str = include_str!("book.txt");

/// Keys that the map, whole tables, house rules or phrases show.
const ELSEWHERE: [&str; 17] = [
    "terrain.",
    "weapons.",
    "troops.",
    "units.",
    "forces.",
    "victory.line",
    "events.",
    "arrivals.",
    "scoring.",
    "counters.",
    "modifiers.",
    "areas.",
    "sides.",
    "table.setup",
    "table.sight",
    "victory.zone",
    "rulings.indian_rifles",
];

const CLASSES: &str = "\
IV ;; {% if said('class_iv') %}{{ said('class_iv') }}, unless it has charged this turn{% endif %}
III ;; {{ said('class_iii') }}
II ;; {{ said('class_ii') }}
I ;; Any other: in close order in the open";

const TURN: &str = "\
Move ;; Turn cards: red for {{ said('first.the') }}, black for {{ said('second.the') }}. One unit stays, marches, \
charges ({{ moving.charge }} more d6) or runs ({{ moving.run }}d6). Prone: {{ moving.prone }}d6.\
{% if said('horse') %} Horse: {{ moving.horse }}d6.{% endif %}\
{% if said('lone_gun') %} A gun: {{ moving.gun_firing }}d6, or {{ moving.gun }}d6 and no fire.{% endif %}\
{% if said('rough') %} Rough ground costs the highest die.{% endif %}\
{% if said('wall') %} A wall costs the last {{ moving.wall | if_equal(1, 'die', moving.wall ~ ' dice') }}.{% endif %}
Fire ;; {% if said('jam') %}Try to clear jams. {% endif %}Turn cards again. Arc {{ firing.arc }}° each way. \
Chargers do not fire.{% if said('musket') %} {{ rulings.muskets | if_equal('half', 'Half the muskets fire.', 'Muskets fire every other turn.') }}{% endif %} \
Cut a card for each hit: {{ firing.killing_suits | if_equal(1, 'a heart kills', firing.killing_suits ~ ' suits kill') }}, and an ace takes a leader.
Close combat ;; Test to complete the charge, or fall back {{ charging.fall_back }} inches, pinned. Test to stand \
({{ charging.flank_penalty }} harder in flank). {{ charging.straggler_dice }}d6 chargers straggle. Pair off: the loser \
is killed on his own die of {{ charging.killed_on }} or less, or wounded on {{ charging.wounded_on }} or less. The beaten side runs.
Morale ;; Major morale, once, when a side has lost {{ morale.major_at }}. Critical morale for each unit under \
{{ morale.critical_below }}. Then rallies, and pinned units.{% if said('lamas') %} A lama adds {{ lamas.bonus }} with a leader.{% endif %}";

pub(crate) fn built_in_rules(setup: &Setup, params: &Params) -> Vec<engine::book::BuiltInRule> {
    writer(setup, &Muster::of(setup), params).built_in_rules(TEMPLATE)
}

pub(crate) fn read_authors_words(reader: &Reader, setup: &Setup) -> Result<()> {
    let writer = |params: &Params| writer(setup, &Muster::of(setup), params);
    engine::book::read_authors_words(reader, &setup.sides.keys(), TEMPLATE, writer)
}

fn writer(setup: &Setup, muster: &Muster, params: &Params) -> Writer {
    Writer::with_phrases(params, phrases(setup, muster, params))
}

/// The author's events, modifiers and arrivals, and any scoring.
pub(crate) fn house_rules(setup: &Setup, params: &Params) -> Vec<HouseRule> {
    let wording = Wording::new(setup, params);
    let mut rules = house::rules(&setup.house.events, &setup.modifiers, wording);
    for (arrival, nth) in setup.arrivals.iter().zip(0..) {
        let coming = setup.units().filter(|unit| unit.arrival == Some(nth));
        let names = Vec::from_iter(coming.map(|unit| format!("“{}”", unit.name)));
        let (units, start, arrive) = match names.len() {
            1 => ("unit", "starts", "it arrives"),
            _ => ("units", "start", "they arrive"),
        };
        let key = &arrival.key;
        let turn = params.cell(&format!("{key}.turn")).show();
        let when = params
            .get(&format!("{key}.when"))
            .map(|it| wording.value(it));
        let when = when
            .filter(|it| it != "always")
            .map(|it| format!("if {it}, "));
        let ours = format!(
            "The {units} {} {start} off the table. At the start of each turn from turn {turn}, {}{}{arrive}.",
            listed(&names),
            when.unwrap_or_default(),
            wording.gate(&format!("{key}.chance"), None),
        );
        rules.push(HouseRule::new(wording, key, &arrival.firing.label, ours));
    }
    if let Some(win) = params.get("scoring.win") {
        let ours = format!(
            "The rules above say when the battle ends, and who has won the field. {} then add up the table \
             “Victory points”. They win the game if {}, and otherwise lose it.",
            capital(&setup.sides[setup.scorer].the),
            wording.value(win),
        );
        rules.push(HouseRule::scoring(wording, "Victory points", ours));
    }
    rules
}

pub(crate) fn book(setup: &Setup, params: &Params) -> Book {
    let muster = Muster::of(setup);
    let writer = writer(setup, &muster, params);
    let house_rules = house_rules(setup, params);
    let mut charts = charts(&muster, &writer, params);
    charts.extend(
        printed(setup, params)
            .into_iter()
            .filter(|it| it.name == "counters"),
    );
    let levels = writer.levels("From points");
    let tables = [
        &charts[..],
        &[ground(setup, params), forces(setup, params), levels.clone()],
    ]
    .concat();

    let plans = setup.sides.keys().map(|side| format!("{side}."));
    let mut elsewhere: Vec<&str> = ELSEWHERE.into_iter().chain(muster.idle_keys()).collect();
    elsewhere.extend(plans.iter().map(String::as_str));
    let briefings = Side::BOTH.map(|side| {
        let named = &setup.sides[side];
        (
            format!("Briefing for {}", named.the),
            format!("briefing.{}", named.key),
        )
    });
    let contents = Contents {
        template: TEMPLATE,
        tables: &tables,
        house_rules: &house_rules,
        elsewhere: &elsewhere,
        briefings: &briefings,
    };
    let book = writer.book(&contents, Wording::new(setup, params));

    let mut sheet = vec![writer.table("turn", "A turn", &["Phase", "Do this"], TURN)];
    sheet.extend(
        book.sections
            .iter()
            .find(|it| it.heading == "Victory")
            .map(goals),
    );
    sheet.extend(charts);
    let others: Vec<_> = house_rules
        .iter()
        .filter(|it| it.key != "scoring")
        .cloned()
        .collect();
    sheet.extend(for_the_sheet(&others));
    let scoring = house_rules.iter().filter(|it| it.key == "scoring");
    sheet.extend(scoring.flat_map(HouseRule::tables).cloned().chain([levels]));
    sheet.retain(|table| !table.rows.is_empty());
    Book {
        sheet: PlayerSheet {
            tables: sheet,
            tracks: tracks(setup),
        },
        ..book
    }
}

/// The rules of victory, word for word.
fn goals(victory: &Section) -> Table {
    let row = |passage: &Passage| match passage {
        Passage::Rule(words) => Some(vec![Cell::text(String::from_iter(
            words.iter().map(|it| &*it.text),
        ))]),
        _ => None,
    };
    Table {
        rows: victory.passages.iter().filter_map(row).collect(),
        ..Table::new("goals", "Goals", &[""])
    }
}

fn tracks(setup: &Setup) -> Vec<Track> {
    // Whoever joins a unit is for its player to say.
    let boxes = |figures: u32| (1..=figures).rev().map(|left| left.to_string()).collect();
    let own_figures = |kind: u8| setup.kinds[usize::from(kind)].figures.total();
    let rows = setup
        .units()
        .map(|unit| (unit.name.clone(), boxes(own_figures(unit.label.kind))));
    let turns: Vec<_> = (1..=setup.rules.turns)
        .map(|turn| turn.to_string())
        .collect();
    let roster = Track {
        title: "Roster".into(),
        note: "Cross off figures from the left, as they are lost. Write in any who join a unit."
            .to_owned(),
        rows: rows.collect(),
    };
    vec![roster, Track::strip("Turns", String::new(), &turns, 30)]
}

/// The charts, with only the rows and columns that this battle uses.
fn charts(muster: &Muster, writer: &Writer, params: &Params) -> Vec<Table> {
    let mut firing = firing(&muster.charts, params);
    firing.notes[0] = "Each d20 hits on these numbers.".to_owned();
    let mut close_combat = close_combat(&muster.charts, params);
    close_combat.rows.retain(|row| muster.uses(&row[1].key));
    let mut morale = morale(&muster.charts, params);
    morale.notes.clear();
    let columns = ["Class", "The first that fits the target"];
    let classes = writer.table("classes", "Classes of target", &columns, CLASSES);
    vec![
        movement(muster, writer),
        firing,
        classes,
        close_combat,
        morale,
    ]
}

fn movement(muster: &Muster, writer: &Writer) -> Table {
    let all = [
        ("", "Dice in close order", "{{ move.close }}"),
        ("", "Dice in open order", "{{ move.open }}"),
        ("rough", "Slowed by rough", "{{ move.slowed_by_rough }}"),
        ("", "With no leader", "{{ move.without_leader }} or less"),
        ("carriers", "Carriers", "{{ carriers }}"),
    ];
    let wanted = || {
        all.iter()
            .filter(|(feature, ..)| feature.is_empty() || muster.has(feature))
    };
    let columns = Vec::from_iter(
        ["Troops"]
            .into_iter()
            .chain(wanted().map(|(_, heading, _)| *heading)),
    );
    let template = Vec::from_iter(wanted().map(|(.., cell)| *cell)).join(";;");
    let mut table = Table::new("movement", "Movement chart", &columns);
    for troops in &muster.charts.troops {
        let cells = writer.row(&format!("troops.{}", troops.key), &template);
        table
            .rows
            .push([vec![Cell::text(&troops.name)], cells].concat());
    }
    table
}

/// What each side brings, before its player has decided anything.
fn forces(setup: &Setup, params: &Params) -> Table {
    let columns = [
        "Side",
        "Unit",
        "How many",
        "Figures in each",
        "Armed with",
        "Troops",
    ];
    let mut table = Table::new("forces", "The forces", &columns);
    for side in Side::BOTH {
        let named = &setup.sides[side];
        let mut listed = Vec::new();
        for number in kinds_of(setup, side) {
            if listed.contains(&number) {
                continue;
            }
            listed.push(number);
            let kind = &setup.kinds[number];
            let count = params.get(&format!("forces.{}.{}", named.key, kind.key));
            let count = count.map_or_else(|| Cell::text("1 for each sangar"), |it| it.cell());
            let names = vec![Cell::text(named.alone()), Cell::text(&kind.name), count];
            table
                .rows
                .push([names, particulars(setup, side, kind, params).into()].concat());
        }
    }
    table
}

/// Its figures, its weapons and its troops.
fn particulars(setup: &Setup, side: Side, kind: &Kind, params: &Params) -> [Cell; 3] {
    if kind.role == Role::Commanders {
        return ["1 commander", "", ""].map(Cell::text);
    }
    let mut figures = params.cell(&format!("units.{}.figures", kind.key));
    let among = [(Rank::Leader, "leader"), (Rank::Officer, "officer")]
        .into_iter()
        .filter_map(|(rank, name)| match kind.figures[rank] {
            0 => None,
            1 => Some(format!("1 {name}")),
            count => Some(format!("{count} {name}s")),
        });
    let sort = match kind.role {
        Role::Horse => " horse",
        Role::Guns | Role::Jingals => " crew",
        _ => "",
    };
    let mut words = format!("{}{sort}", kind.figures.total());
    if let among @ [_, ..] = &Vec::from_iter(among)[..] {
        words += &format!(", including {}", listed(among));
    }
    figures.content = Cell::text(words).content;

    let troops = &setup.charts.troops[kind.troops];
    let weapon = |row: usize| setup.charts.weapons[row].name.clone();
    let mut arms = kind.weapon.map_or("Hand weapons only".to_owned(), weapon);
    let may_have_a_commander =
        kind.role.is_foot_or_horse() && !setup.forces[side].commanders.is_empty();
    if let Some(sidearm) = troops
        .sidearm
        .filter(|_| kind.figures[Rank::Officer] > 0 || may_have_a_commander)
    {
        arms += &format!(" (sidearm: {})", weapon(sidearm));
    }
    [figures, Cell::text(arms), Cell::text(&troops.name)]
}

/// Where each piece of terrain and each area lies, so that the table can be laid out with a tape.
fn ground(setup: &Setup, params: &Params) -> Table {
    let terrain = &setup.ground.terrain;
    let mut table = Table::new("ground", "The ground", &["Terrain", "Place, in inches"]);
    for piece in terrain.pieces.iter().filter(|piece| piece.is_present) {
        let key = format!("terrain.{}", piece.key);
        let kind = params.get(&format!("{key}.kind"));
        let mut what = kind.map(|it| it.value.to_string()).unwrap_or_default();
        match piece.walls.first().map(|wall| wall.height) {
            Some(Height::High) => what = format!("high {what}"),
            Some(Height::Gate(side)) => what += &format!(" of {}", setup.sides[side].the),
            _ => {}
        }
        if !piece.name.eq_ignore_ascii_case(&what) {
            what = format!("{} ({what})", piece.name);
        }
        table
            .rows
            .push(vec![Cell::text(capital(&what)), place(&key, params)]);
    }
    for area in terrain.places.iter().filter(|place| !place.is_terrain) {
        let what = Cell::text(format!("{} (area)", area.name));
        table
            .rows
            .push(vec![what, place(&format!("areas.{}", area.key), params)]);
    }
    table.notes.push(
        "Places are measured from the west edge and then from the north. A side that is not given is the table’s own.".into(),
    );
    table
}

/// What the keys of one `table` say of where a thing lies.
fn place(table: &str, params: &Params) -> Cell {
    const PARTS: [(&str, &str); 13] = [
        ("x", "middle {} from the west"),
        ("y", "{} from the north"),
        ("length", "{} long from west to east"),
        ("west", "west side at {}"),
        ("east", "east side at {}"),
        ("north", "north side at {}"),
        ("south", "south side at {}"),
        ("corners", "corners at {}"),
        ("closed", "and back to the first"),
        ("from", "from {}"),
        ("to", "to {}"),
        ("width", "{} wide"),
        ("strength", "strength {}"),
    ];
    let mut said = Vec::new();
    let mut changed = false;
    for (leaf, words) in PARTS {
        let Some(param) = params.get(&format!("{table}.{leaf}")) else {
            continue;
        };
        changed |= param.changed();
        let shown = param.cell().show();
        let shown = shown.replace("[[", "[").replace("]]", "]");
        if param.value != Value::Bool(false) {
            said.push(words.replace("{}", &shown.replace('[', "(").replace(']', ")")));
        }
    }
    Cell {
        changed,
        ..Cell::text(capital(&said.join(", ")))
    }
}
