//! Battles a second on one core, with the counts that `run` keeps, and the time to build a game.

use divan::Bencher;
use divan::counter::ItemsCount;
use engine::scenario::{Library, Scenario};

const SCENARIOS: [&str; 4] = ["guru", "karo-pass", "guru-points", "karo-dusk"];
const BATCH: usize = 1000;

fn main() {
    divan::main();
}

fn scenario(name: &str) -> Scenario {
    Library::new(vec![tibet::RULESET], configs::files())
        .scenario(name)
        .expect("a built-in scenario")
}

#[divan::bench(args = SCENARIOS)]
fn battles(bencher: Bencher, name: &str) {
    let game = scenario(name).build().expect("valid rules").game;
    let mut rows = vec![0; BATCH * game.layout().width()];
    let mut counts = vec![0; game.layout().counters];
    let mut first = 0;
    bencher.counter(ItemsCount::new(BATCH)).bench_local(|| {
        game.play(1, first, &mut rows, Some(&mut counts));
        first += BATCH as u64;
    });
}

#[divan::bench(args = SCENARIOS)]
fn build(bencher: Bencher, name: &str) {
    let scenario = scenario(name);
    bencher.bench_local(|| scenario.build());
}
