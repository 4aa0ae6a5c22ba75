//! Modifiers on several sections of the rules at once, and on what is worked out from several.

use super::{EVENTFUL, built};
use engine::testing::{hash, rows, signature};

/// With the one in [`EVENTFUL`], they come and go in every combination. Several change one number,
/// and several change what one unit's reach in a charge, range or firepower is worked out from.
const INTERACTING: [&str; 9] = [
    "forces.tibetan.horse=1",
    "events.rumour={ moment = 'turn_end', roll = 'd6', rows = { '1-4' = 'Nothing', '5+' = { who = 'british', how_many = 1, pin = false, hits = 1 } } }",
    "modifiers.zeal={ when = 'd6 > 3', add = { 'moving.charge' = 1, 'moving.horse' = -1, 'charging.killed_on' = 1 } }",
    "modifiers.mud={ when = 'd6 > 3', add = { 'troops.*.move.open' = -1, 'table.wall_cover' = 2, 'victory.zone' = -4 } }",
    "modifiers.mist={ when = 'd6 > 3', add = { 'weapons.*.range' = -4, 'firing.arc' = -15, 'morale.command_range' = -3 } }",
    "modifiers.glare={ when = 'd6 > 3', set = { 'weapons.tibetan_musket.range' = 12, 'bases.firing_ranks' = 1 }, add = { 'weapons.*.hit.II' = 2 } }",
    "modifiers.dread={ when = 'd6 > 3', set = { 'options.pinning' = true, 'rulings.muskets' = 'reload', 'events.rumour.rows.5+.pin' = true } }",
    "modifiers.haste={ when = 'd6 > 3', add = { 'arrivals.*.chance' = 30, 'events.panic.chance' = 20, 'events.rocks.add.nerve' = 1 } }",
    "modifiers.faith={ when = 'd6 > 3', add = { 'lamas.bonus' = 1, 'arrivals.monks.turn' = -1, 'troops.tibetan.morale.major' = 1, 'events.rumour.roll' = 1 } }",
];

/// The signature was taken by reading the whole of the rules again under each combination, and lacks two columns.
#[test]
fn sections_put_together_play_as_the_whole_rules_do() {
    let game = built("karo-pass", &[EVENTFUL, INTERACTING].concat()).game;
    let mut rows = rows(&*game, 1, 1000);
    for name in ["tibetan_win", "rolls"] {
        let column = game.layout().metric(name).unwrap();
        for row in &mut rows {
            row.remove(column);
        }
    }
    assert_eq!(format!("{:016x}", hash(rows)), "d723b160c2a8c3e3");
}

#[test]
fn modifiers_that_always_hold_play_as_the_same_edits_do() {
    let edits = [
        ("moving.charge", "3"),
        ("troops.british.move.open", "5"),
        ("weapons.tibetan_musket.hit.II", "6"),
        ("table.wall_cover", "1"),
        ("options.pinning", "true"),
        ("events.panic.chance", "40"),
        ("arrivals.monks.turn", "6"),
    ];
    let played = |settings: &[String]| {
        let settings = settings.iter().map(String::as_str);
        let settings: Vec<_> = EVENTFUL.into_iter().chain(settings).collect();
        signature(&*built("karo-pass", &settings).game, 200)
    };
    let direct = edits.map(|(key, value)| format!("{key}={value}"));
    let modifiers = edits.map(|(key, value)| {
        let name = key.replace('.', "_").to_lowercase();
        format!("modifiers.{name}={{ set = {{ '{key}' = {value} }} }}")
    });
    for edit in &direct {
        assert_ne!(played(std::slice::from_ref(edit)), played(&[]), "{edit}");
    }
    assert_eq!(played(&modifiers), played(&direct));
}
