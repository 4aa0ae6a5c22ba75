//! The rules in print and the player's sheet. The sentences are in `book.txt`.

use super::lexicon::FOR_POLICIES;
use super::printed::{crossings, printed};
use crate::energy::points;
use crate::rules::events::Effect;
use crate::rules::shooting::{Shooting, d20_needed};
use crate::rules::terrain::{Hazard, YOMAS};
use crate::rules::{Morning, Setup};
use engine::book::{Book, Contents, PlayerSheet, Track, Writer, for_the_sheet};
use engine::house::{self, HouseRule};
use engine::params::{Params, Reader};
use engine::table::{Cell, Table};
use engine::wording::Wording;
use engine::words::capital;
use engine::{Result, calendar};

const TEMPLATE: &str = include_str!("book.txt");

/// Keys that the map, whole tables and house rules show.
const ELSEWHERE: [&str; 12] = [
    "map.",
    "terrain.",
    "hazards.",
    "events.",
    "counters.",
    "characters.",
    "places.",
    "modifiers.",
    "scoring.",
    "policy.",
    "rulings.win_needs_arrival",
    "pool.search_after.",
];
/// The most energy boxes in a man's row.
const MOST_BOXES: f64 = 24.0;

/// Each table's name and title, and each result with the key of its chance.
type Roll = (
    &'static str,
    &'static str,
    [(&'static str, &'static str); 3],
);
#[rustfmt::skip]
const ROLLS: [Roll; 5] = [
    ("meeting", "Meeting a patrol or guerrillas", [
        ("posture.lying_in_wait", "You lie in wait, and are noticed on {{ posture.noticed | d100 }}"),
        ("posture.meeting", "You meet head on"),
        ("", "They ambush you"),
    ]),
    ("bullets", "Hit by a bullet or by armour", [
        ("wounds.bullets.killed", "Killed"), ("wounds.bullets.stretcher", "Stretcher case"), ("", "Light wound"),
    ]),
    ("fragments", "Hit by a bomb or a shell", [
        ("wounds.fragments.killed", "Killed"), ("wounds.fragments.stretcher", "Stretcher case"), ("", "Light wound"),
    ]),
    ("armour", "When armour comes", [
        ("armour.ahead", "It is ahead of you"),
        ("armour.crossing", "It catches you crossing"),
        ("", "It comes afterwards, and sees you on {{ armour.sees_us | d100 }}"),
    ]),
    ("support", "Support for armour that sees you", [
        ("armour.only_fires", "None"), ("armour.calls_artillery", "Artillery"), ("", "Lorried infantry"),
    ]),
];

const DAY: &str = "\
Morning ;; The officer may burn {{ officer.burn_costs }} for {{ officer.burn_gives }} in the pool. March or rest.
March ;; Hand out loads, {{ force.bearers }} men to a stretcher. Pay; bearers pay {{ energy.bearer_extra }} more{{ rulings.exact_load_costs | if_on('', ', to the nearest half point (a quarter down)') }}.
Hazards ;; A village is occupied on a d6 of {{ village.occupied_roll }}+, or has food on {{ food.village | d100 }}.
River ;; Drown if a d{{ river.die }} beats energy plus {{ river.poles }} poles (a bearer {{ river.stretcher_poles }} fewer).
Evening ;; At rest, eat for {{ food.ration }}. Stretcher cases die on a d6 of {{ wounds.suicide_roll }} or less. \
Link up on {{ link_up.first_roll }}+, {{ link_up.easier_by }} easier each march. The officer at 0 staggers on \
{{ officer.stagger_roll }}+ for {{ officer.stagger_gives }}. Share the pool. Men at 0 collapse.";

const HITS: &str = "\
Aircraft, in the open (unseen on {{ air.unseen_open | d100 }}) ;; {{ air.hit_open | d100 }}
Aircraft, in cover (unseen on {{ air.unseen_cover | d100 }}) ;; {{ air.hit_cover | d100 }}
Artillery ;; {{ artillery.hit | d100 }}
Artillery, on a walker with {{ artillery.exhausted }} energy or less ;; {{ artillery.hit_exhausted | d100 }}
Armour, while crossing ;; {{ armour.hit_crossing | d100 }}
Armour, afterwards ;; {{ armour.hit_after | d100 }}
A shot, times its grade ({{ combat.against_cover }} of it against cover) ;; {{ rulings.roll_each_shot | if_on(combat.hit | d100 ~ '') }}
{{ combat.lethality | if_equal(100, '', 'All of these are scaled to') }} ;; {{ combat.lethality }}";

const SIDES: &str = "\
Platoon ;; LMG +{{ combat.lmg_shots }} shots, launcher +{{ combat.launcher_shots }} ;; {{ combat.break_at }}
Patrol ;; {{ patrols.men }} men, +{{ combat.bren_shots }} shots for each {{ patrols.men_per_bren }} ;; {{ patrols.break_at }}
Guerrillas ;; {{ guerrillas.men }} men, who talk on {{ guerrillas.talk | d100 }} ;; {{ guerrillas.break_at }}";

pub(crate) fn built_in_rules(setup: &Setup, params: &Params) -> Vec<engine::book::BuiltInRule> {
    writer(setup, params).built_in_rules(TEMPLATE)
}

pub(crate) fn read_authors_words(reader: &Reader, setup: &Setup) -> Result<()> {
    engine::book::read_authors_words(reader, &["policy"], TEMPLATE, |params| {
        writer(setup, params)
    })
}

/// The author's rules, and then the scoring.
pub(crate) fn house_rules(setup: &Setup, params: &Params) -> Vec<HouseRule> {
    let wording = Wording::new(setup, params);
    let mut rules = house::rules(&setup.events, &setup.modifiers, wording);
    let gained = match has_effect(setup, |it| matches!(it, Effect::Face(_))) {
        true => ", with any that was gained or lost on the way",
        false => "",
    };
    let win = params.get("scoring.win").map(|win| wording.value(win));
    let win = match win.as_deref() {
        None | Some("always") => "You win whatever it is".to_owned(),
        Some(win) => format!("You win if {win}"),
    };
    let ours =
        format!("When the game ends, add up your face from the table “Face”{gained}. {win}.");
    rules.push(HouseRule::scoring(wording, "Face", ours));
    rules
}

fn has_effect(setup: &Setup, test: fn(Effect) -> bool) -> bool {
    let mut events = setup.events.all.iter();
    events.any(|event| event.is_printed && event.does(test))
}

/// It knows which rules the scenario has a use for, by the names that `book.txt` asks about.
fn writer(setup: &Setup, params: &Params) -> Writer {
    let win = params.cell("scoring.win").show();
    let uses = [
        (
            "d20",
            setup.rules.combat.firefight.shooting != Shooting::EachShot,
        ),
        (
            "straggling",
            has_effect(setup, |it| matches!(it, Effect::Straggle)),
        ),
        (
            "rejoining",
            has_effect(setup, |it| matches!(it, Effect::Rejoin)),
        ),
        (
            "lost_days",
            has_effect(setup, |it| matches!(it, Effect::LoseDays)),
        ),
        ("looks_ahead", setup.morning == Morning::SettlesTheRoute),
        (
            "may_win",
            win.contains("may_win") && !win.contains("officer_"),
        ),
    ];
    let used = uses.into_iter().filter(|(_, is_used)| *is_used);
    Writer::with_phrases(
        params,
        used.map(|(name, _)| (name.to_owned(), Cell::default()))
            .collect(),
    )
}

pub(crate) fn book(setup: &Setup, params: &Params) -> Book {
    let writer = writer(setup, params);
    let house_rules = house_rules(setup, params);
    let mut tables = vec![
        hazards(setup, params, &writer),
        terrain(setup, params, &writer),
    ];
    tables.extend(ROLLS.map(|(name, title, outcomes)| writer.bands(name, title, &outcomes)));
    tables.extend(volleys(setup));
    tables.push(writer.levels("From face"));
    let own = printed(setup, params).into_iter();
    tables.extend(own.filter(|table| ["characters", "places", "counters"].contains(&&*table.name)));
    let sheet = PlayerSheet {
        tables: sheet_tables(&writer, &tables, &house_rules),
        tracks: vec![roster(setup), days(setup, params)],
    };
    tables.push(searches(params));
    let contents = Contents {
        template: TEMPLATE,
        tables: &tables,
        house_rules: &house_rules,
        elsewhere: &[&ELSEWHERE[..], &FOR_POLICIES].concat(),
        briefings: &[("Your briefing".to_owned(), "briefing".to_owned())],
    };
    Book {
        sheet,
        ..writer.book(&contents, Wording::new(setup, params))
    }
}

/// The `tables` of the rules, with those that stand in for its sentences.
fn sheet_tables(writer: &Writer, tables: &[Table], house_rules: &[HouseRule]) -> Vec<Table> {
    let fights = writer.cell("Firefights, of up to {{ combat.rounds }} rounds");
    let mut sheet = vec![writer.table("day", "A day", &["Step", "Do this"], DAY)];
    let (ground, others) = tables.split_at(2);
    sheet.extend_from_slice(ground);
    sheet.push(writer.table("hits", "Being hit", &["Roll for each person", "d100"], HITS));
    sheet.push(writer.table(
        "sides",
        &fights.show(),
        &["Side", "Strength", "Breaks at"],
        SIDES,
    ));
    sheet.extend(others.iter().filter(|it| it.name != "characters").cloned());
    sheet.extend(for_the_sheet(house_rules));
    sheet.retain(|table| !table.rows.is_empty());
    sheet
}

fn searches(params: &Params) -> Table {
    const AFTER: [(&str, &str); 6] = [
        ("suicide", "A suicide"),
        ("air", "An air attack"),
        ("artillery", "Shelling"),
        ("armour", "Fire from armour"),
        ("won_fight", "A firefight that you win"),
        ("other_fight", "Any other firefight"),
    ];
    let row = |(key, after)| {
        vec![
            Cell::text(after),
            params.cell(&format!("pool.search_after.{key}")),
        ]
    };
    Table {
        rows: AFTER.map(row).into(),
        ..Table::new("searches", "Searching the dead", &["After", "Searched"])
    }
}

fn hazards(setup: &Setup, params: &Params, writer: &Writer) -> Table {
    let columns = [
        "Ground",
        "Air",
        "Artillery",
        "Armour",
        "Patrol",
        "Guerrillas",
        "Rise",
    ];
    let mut table = Table::new("hazards", "Hazards, each on its own roll", &columns);
    for row in &setup.rules.ground.rows {
        let cell = |name: &str| {
            let key = format!("hazards.{}.{name}", row.key);
            match params.get(&key) {
                Some(param) if !param.is_blank() && name == "rise" => param.cell(),
                Some(param) if !param.is_blank() => writer.band(&key),
                param => {
                    let changed = param
                        .and_then(|it| it.position(it.printed.as_ref()?))
                        .is_some_and(|it| it > 0.0);
                    Cell {
                        changed,
                        ..Cell::text(if changed { "none" } else { "–" })
                    }
                }
            }
        };
        let cells = Hazard::ALL
            .map(Hazard::key)
            .into_iter()
            .chain(["rise"])
            .map(cell);
        table
            .rows
            .push([Cell::text(&row.label)].into_iter().chain(cells).collect());
    }
    table
}

/// What each d20 needs, unless every shot has its own roll.
fn volleys(Setup { rules, .. }: &Setup) -> Option<Table> {
    let firefight = &rules.combat.firefight;
    if firefight.shooting == Shooting::EachShot {
        return None;
    }
    let row = |(firers, grade): (&str, f64)| {
        let needed = firefight.aim.map(|aim| d20_needed(aim * grade));
        let cells = needed.map(|needed| Cell {
            assumed: true,
            ..Cell::number(needed.into(), needed.to_string())
        });
        [Cell::text(capital(firers))]
            .into_iter()
            .chain(cells)
            .collect()
    };
    let columns = ["Firers", "At the open", "At cover"];
    let title = "Shooting: a d20 for five shots hits on this or less";
    Some(Table {
        rows: rules.combat.firers().map(row).into(),
        ..Table::new("volleys", title, &columns)
    })
}

fn terrain(setup: &Setup, params: &Params, writer: &Writer) -> Table {
    let mut table = Table::new(
        "terrain",
        "Terrain",
        &["Ground", "Cover", "Cost by day", "Cost by night"],
    );
    let rules = &setup.rules;
    let is_met = |number: u8| {
        number == YOMAS || rules.map.has(number) || rules.map.is(rules.map.far_bank(), number)
    };
    for (_, terrain) in (0..)
        .zip(rules.ground.terrains.iter())
        .filter(|(number, _)| is_met(*number))
    {
        let own = |part: &str| params.get(&format!("terrain.{}.{part}", terrain.key));
        let cost = |by_night: bool, part: &str, usual: &str| {
            let changed = writer.cell(usual).changed || own(part).is_some_and(|it| it.changed());
            let cost = points(terrain.march(by_night).cost);
            let assumed = own(part).is_some_and(|it| it.cell().assumed);
            Cell {
                changed,
                assumed,
                ..Cell::number(cost, cost.to_string())
            }
        };
        let night = terrain
            .by_night
            .then(|| cost(true, "night_cost", "{{ energy.night_march }}"));
        table.rows.push(vec![
            Cell::text(&terrain.label),
            own("cover").map_or_else(|| Cell::text("no"), |cover| cover.cell()),
            cost(false, "cost", "{{ energy.day_march }}"),
            night.unwrap_or_else(|| Cell::text("–")),
        ]);
    }
    table.notes.extend(crossings(setup));
    table
}

fn roster(Setup { rules, .. }: &Setup) -> Track {
    let start = points(rules.start_energy);
    let step = (start / MOST_BOXES).ceil().max(1.0);
    let energy = (1..=(start / step).ceil() as u32)
        .rev()
        .map(|nth| (f64::from(nth) * step).min(start).to_string());
    let boxes: Vec<_> = energy.chain(["W", "S", "X"].map(str::to_owned)).collect();
    let characters = rules.characters.iter().map(|it| it.title.clone());
    let others = (1..=rules.men - rules.characters.len() as u32).map(|man| format!("Man {man}"));
    let names = ["Officer".to_owned()]
        .into_iter()
        .chain(characters)
        .chain(others);
    let each = if step > 1.0 {
        format!("{step} points to a box")
    } else {
        "and half a box for a half".to_owned()
    };
    let note = format!(
        "Cross off energy from the left, {each}. W walking wounded, S stretcher case, X lost."
    );
    Track {
        title: "Roster".into(),
        note,
        rows: names.map(|name| (name, boxes.clone())).collect(),
    }
}

fn days(Setup { rules, .. }: &Setup, params: &Params) -> Track {
    let day = |day: u32| match (
        calendar::short(rules.calendar.date(day)),
        i64::from(day) - rules.calendar.calm_until,
    ) {
        (date, rises @ 1..) => format!("{date} ×{rises}"),
        (date, _) => date,
    };
    let note = format!(
        "After {}, add the daily rise as many times as shown.  Pool: ________  Rations: ________  Burned: ________",
        params.cell("calendar.rise_after").show()
    );
    Track::strip(
        "Calendar",
        note,
        &(1..=rules.calendar.days).map(day).collect::<Vec<_>>(),
        11,
    )
}
