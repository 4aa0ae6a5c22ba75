//! Breakouts a second on one thread, with the tallies that `run` keeps for its charts.

use divan::Bencher;
use divan::counter::ItemsCount;
use engine::game::Totals;
use engine::scenario::Scenario;
use playtest_benches::scenario;

const GAMES: usize = 256;

/// Sickness, a ration lost and a sniper, each striking a few times in a game.
const THREE_EVENTS: [&str; 3] = [
    "events.fever={ moment = 'morning', when = 'day > 3', chance = 1, for_each_man = true, lose_energy = '1d3' }",
    "events.spoiled={ moment = 'evening', when = 'rations > 0', chance = 10, lose_rations = 1 }",
    "events.sniper={ moment = 'after_hazards', when = 'not in_cover', chance = 10, how_many = 1, wound = 'bullet' }",
];

fn main() {
    divan::main();
}

fn play(bencher: Bencher, scenario: &Scenario) {
    let game = scenario.build().unwrap().game;
    let mut totals = Totals::new(game.layout());
    let width = game.layout().width();
    let mut rows = vec![0; GAMES * width];
    bencher.counter(ItemsCount::new(GAMES)).bench_local(|| {
        game.play(1, totals.games, &mut rows, Some(&mut totals.counts));
        totals.add(&rows, width);
    });
}

#[divan::bench(
    args = ["historical", "selfless", "ruthless", "forager", "fighter", "night-owl", "careless", "expert"],
    sample_count = 2000
)]
fn policy(bencher: Bencher, name: &str) {
    let sittang = scenario("sittang");
    play(
        bencher,
        &sittang.with_policy(0, &sittang.find_policy(0, name).unwrap()),
    );
}

#[divan::bench(args = ["dysentery", "bring-them-home", "supply-dump", "heavy-launcher",
    "village-guide", "ammunition", "monsoon", "rafts", "breaking-off", "sergeant"], sample_count = 2000)]
fn example(bencher: Bencher, name: &str) {
    play(bencher, &scenario(name));
}

#[divan::bench(sample_count = 2000)]
fn three_events(bencher: Bencher) {
    let add = |scenario: Scenario, event| scenario.with_setting(event).unwrap();
    play(
        bencher,
        &THREE_EVENTS.into_iter().fold(scenario("sittang"), add),
    );
}

/// Loading the rules, with so many modifiers that dice set off, each on a rule of its own.
#[divan::bench(args = [0, 8])]
fn load(bencher: Bencher, modifiers: usize) {
    let keys = [
        "hazards.*.air",
        "artillery.hit",
        "air.hit_open",
        "combat.hit",
        "air.hit_cover",
        "guerrillas.talk",
        "food.village",
        "posture.noticed",
    ];
    let mut sittang = scenario("sittang");
    for (number, key) in keys.iter().enumerate().take(modifiers) {
        let modifier =
            format!("modifiers.m{number}={{ when = 'd6 > 3', add = {{ '{key}' = -1 }} }}");
        sittang = sittang.with_setting(&modifier).unwrap();
    }
    bencher.bench_local(|| sittang.build().unwrap());
}
