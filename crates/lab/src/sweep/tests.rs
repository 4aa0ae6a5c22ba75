use super::*;
use crate::lineup::named;
use crate::toy::raid;
use crate::variants::StopAfter;
use engine::figure::{Plot, Scale};

fn sweep(lineup: &Lineup, vary: &[&str], targets: &[&str]) -> Result<Sweep> {
    let owned = |texts: &[&str]| texts.iter().map(|&text| text.to_owned()).collect::<Vec<_>>();
    Sweep::new(lineup, &owned(vary), &[], &owned(targets), Games::Each(10_000))
}

fn ask(vary: &[&str], targets: &[&str]) -> Answer {
    sweep(&raid(&[]).into(), vary, targets).unwrap().answer(&Lab { seed: 1, watch: &() })
}

#[test]
fn every_point_of_two_keys_has_its_exact_value() {
    // More points than are built at once.
    let answer = ask(&["hazards.air=0..60:10", "river.drown=0..50:10"], &["survival=40%"]);
    let points = answer.json["points"].as_array().unwrap();
    assert_eq!(points.len(), 42);
    let exact = |air: f64, drown: f64| (0.9 - air / 100.0) * (1.0 - drown / 100.0) * 0.95;
    for point in points {
        let [air, drown] = ["hazards.air", "river.drown"].map(|key| point["set"][key].as_f64().unwrap());
        let [mean, change] =
            ["metrics", "difference"].map(|part| point[part]["survival"]["mean"].as_f64().unwrap());
        assert!((mean - exact(air, drown)).abs() < 0.006, "{point}");
        assert!((change - exact(air, drown) + exact(0.0, 0.0)).abs() < 0.006, "{point}");
    }
    let Plot::Heat(heat) = &answer.figures[0].plot else { panic!("no heat map") };
    assert!((heat.cells[6][1].mean - exact(heat.ys[6], heat.xs[1])).abs() < 0.006);
    assert_eq!((heat.y.label.as_str(), heat.contour.as_ref().unwrap().at), ("Chance of aircraft", 0.4));
}

#[test]
fn the_sentence_says_what_happens_and_where_the_target_lies() {
    for (vary, target, sentence, words) in [
        ("hazards.air=10..50:10", "survival=48%", 0, "as “Chance of aircraft” goes from 10% to 50%"),
        ("hazards.air=10..50:10", "survival=48%", 0, "down from 6"),
        ("hazards.air=10..50:10", "survival=48%", 0, "crossed between 20% and 30%"),
        ("hazards.air=10..50:10", "survival>=50%", 0, "met from 10% to 20%"),
        ("hazards.air=10..50:10", "survival=90%", 0, "not reached"),
        ("policy.knobs.pace=1..9", "face>=0", 0, "a peak of 6.8"),
        ("idle=0..10:5", "face>=0", 1, "exactly the same"),
        ("rulings.river", "survival>=50%", 0, "met at 1 of 2 points: low"),
    ] {
        let answer = ask(&[vary], &[target]);
        assert!(answer.sentences[sentence].contains(words), "{:?}", answer.sentences);
    }
}

#[test]
fn one_command_gives_each_main_metric_with_a_line_for_each_policy() {
    let lineup = named(raid(&[]), &[&["greedy", "careful"]]);
    let answer =
        sweep(&lineup, &["start=20 July,10 July,15 July"], &[]).unwrap().answer(&Lab { seed: 1, watch: &() });
    let names: Vec<_> = answer.figures.iter().map(|figure| figure.name.as_str()).collect();
    assert_eq!(names, ["sweep-survival", "sweep-face", "sweep-drowned"]);
    let Plot::Curves(panels) = &answer.figures[0].plot else { panic!("no curves") };
    assert_eq!(
        (&panels[0].x.scale, panels[0].levels[0].at, panels[0].marks[0].at),
        (&Scale::Date, 0.48, 196.0)
    );
    let (day, survival) = panels[0].series[1].points[0];
    assert!(day == 191.0 && (survival.mean - 0.7 * 0.85).abs() < 0.006);
    assert!(answer.sentences[2].contains("careful throughout"), "{:?}", answer.sentences);
}

#[test]
fn settings_with_no_order_are_bars_and_not_a_line() {
    let Plot::Ranking(bars) = &ask(&["rulings.cover"], &[]).figures[0].plot else { panic!("no bars") };
    assert_eq!([&bars.rows[0].0, &bars.rows[1].0], ["“no”", "“yes”"]);
    assert!((bars.rows[0].1.mean - 0.7 * 0.8 * 0.95).abs() < 0.006);
}

#[test]
fn bad_input_is_refused_before_play() {
    let cases: [(&[&str], &[&str], &str); 6] = [
        (&["hazards.air=0..100:5"], &[], "at hazards.air = 95: the hazards come to 105%"),
        (&["hazards.air=0..90:0.1", "river.drown=0..100:1"], &[], "limit is 10,000"),
        (&["men", "men=1,2"], &[], "twice"),
        (&["hazards.*", "men"], &[], "one key or two"),
        (&["rulings.river=low,hihg"], &[], "did you mean `high`"),
        (&["men"], &["face=1", "face=2"], "two targets"),
    ];
    for (vary, targets, cause) in cases {
        let told = sweep(&raid(&[]).into(), vary, targets).err().unwrap().to_string();
        assert!(told.contains(cause), "{told}");
    }
}

#[test]
fn a_stop_keeps_only_points_that_were_played_alike() {
    let sweep = sweep(&raid(&[]).into(), &["hazards.air=0..9:1", "river.drown=0..9:1"], &[]).unwrap();
    for (after, whole) in [(1_000, false), (400_000, true)] {
        let answer = sweep.answer(&Lab { seed: 1, watch: &StopAfter(after.into()) });
        assert!(answer.partial);
        assert_eq!(answer.json["points"].as_array().unwrap().len(), 33);
        assert_eq!(answer.json["games"] == 10_000, whole);
    }
}

#[test]
fn points_are_not_kept_as_json_that_nobody_will_read() {
    let mut sweep = sweep(&raid(&[]).into(), &["men=1,2"], &[]).unwrap();
    sweep.forgo_json();
    let (lean, whole) = (sweep.answer(&Lab { seed: 1, watch: &() }), ask(&["men=1,2"], &[]));
    assert!(lean.json["points"].is_null() && whole.json["points"].is_array());
    assert_eq!(Answer { json: whole.json.clone(), ..lean }, whole);
}
