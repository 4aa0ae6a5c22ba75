//! What an editor is handed: figures in the author's style, the rules, and sentences that can be read aloud.

use crate::support::Desk;

const STUDY: &str = r##"
scenarios = ["sittang"]
games = 200
formats = ["svg"]
style = "house/style.toml"
series.ruthless = "Hard"
questions.leaders.ask = "compare sittang --policy selfless --policy ruthless --policy careless"

[figures.leaders.survival]
caption = "Mine <b>own</b>."
height = 70
y = { label = "Still walking", range = [10, 34] }
series.careless = false
series.selfles = false
notes = [{ at = ["24 July", 20], text = "The road" }]

[figures.sittang.map]
notes = { at = "g5", text = "Ambush" }
"##;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("study.toml", STUDY);
    let series =
        "series.selfless = { name = 'Kind', colour = '#B22222' }\nseries.ruthless = 'Overruled'";
    desk.write(
        "house/style.toml",
        format!("width = 89\nfont = 'own.ttf'\n{series}"),
    );
    desk.write("house/own.ttf", ttf_noto_sans::BOLD);
    desk
}

#[test]
fn a_house_style_and_a_figure_s_own_choices_are_drawn_and_can_be_drawn_again() {
    let desk = desk();
    let (_, warnings) = desk.ends(0, "report study.toml --out pack");
    assert!(
        warnings.contains("line 14: there is no series `selfles`; did you mean `selfless`?"),
        "{warnings}"
    );
    let [own, other] =
        ["survival", "ranking-face"].map(|name| desk.read(&format!("pack/leaders/{name}.svg")));
    for words in [
        "width=\"89mm\"",
        ">Kind<",
        ">Hard<",
        "#B22222",
        "'Noto Sans ",
    ] {
        assert!(own.contains(words) && other.contains(words), "{words}");
    }
    for words in ["height=\"70mm\"", "Still walking", "The road"] {
        assert!(own.contains(words) && !other.contains(words), "{words}");
    }
    assert!(!own.contains("careless") && other.contains("careless"));
    let data = desk.read("pack/leaders/survival.csv");
    assert!(
        data.contains("careless,") && data.contains("selfless,") && !data.contains("Still walking")
    );
    assert!(desk.read("pack/sittang/map.svg").contains("Ambush"));
    assert!(desk.read("pack/report.html").contains("Mine &lt;b&gt;own"));

    std::fs::remove_dir_all(desk.path("house")).unwrap();
    desk.ok("report pack/manifest.json --out again");
    assert!(desk.files("pack") == desk.files("again"));
}

#[test]
fn a_choice_that_cannot_be_drawn_is_refused_with_its_line() {
    let desk = desk();
    desk.write("junk.ttf", "junk");
    for (old, new, words) in [
        ("[10, 34]", "[34, 10]", "lower end"),
        ("[10, 34]", "[10]", "two ends"),
        ("y = {", "y3 = {", "no such axis"),
        ("\"24 July\"", "5", "not a date"),
        ("\"g5\"", "\"Z99\"", "no hex `Z99`"),
        ("height = 70", "hieght = 70", "did you mean `height`"),
        ("height = 70", "height = 7", "from 25 to 400"),
        ("height = 70", "colours = ['reddish']", "#B22222"),
        ("height = 70", "font = 'junk.ttf'", "not a TrueType"),
        ("house/style", "absent", "there is no file"),
    ] {
        desk.write("bad.toml", STUDY.replace(old, new));
        desk.refuses("report bad.toml --out pack", &["bad.toml:", words]);
    }
}

#[test]
fn the_rules_open_as_a_document_with_tables_and_the_sheet_is_one_leaf_of_a4() {
    use docx_rs::DocumentChild::{Paragraph, Table};
    let desk = Desk::new();
    desk.write(
        "mine.toml",
        "extends = 'dysentery'\ntitle = \"<w:b/> & \\u0007 co\"\nforce.men = 63",
    );
    let questions = "questions.play.ask = 'run mine.toml'";
    desk.write(
        "study.toml",
        format!("scenarios = ['mine.toml', 'karo-pass']\ngames = 4\nformats = []\n{questions}"),
    );
    desk.ok("report study.toml --out pack");
    let files = desk.files("pack");
    let page = desk.read("pack/report.html");
    for (folder, words) in [
        ("mine", ["<w:b/> &", "with 63 men", "Dysentery. "]),
        ("karo-pass", ["Larry Brom", "three lamas", "turn 20†"]),
    ] {
        let document = docx_rs::read_docx(&files[&format!("{folder}/rules.docx")])
            .unwrap()
            .document
            .children;
        let text: String = document
            .iter()
            .map(|it| {
                if let Paragraph(it) = it {
                    it.raw_text()
                } else {
                    String::new()
                }
            })
            .collect();
        assert!(words.iter().all(|words| text.contains(words)), "{text}");
        assert!(document.iter().filter(|it| matches!(it, Table(_))).count() >= 6);
        let sheet =
            String::from_utf8_lossy(&files[&format!("{folder}/player-sheet.pdf")]).into_owned();
        assert!(
            (sheet.contains("/Count 1") || sheet.contains("/Count 2"))
                && sheet.contains("/MediaBox[0 0 595.27")
                && sheet.contains(" 841.8")
        );
        assert!(
            desk.read(&format!("pack/{folder}/account.txt"))
                .split(' ')
                .count()
                < 400
        );
    }
    assert!(page.contains("with <b>63</b> men") && !page.contains("<w:b"));
}

#[test]
fn every_answer_opens_with_a_few_rounded_sentences() {
    let desk = Desk::new();
    desk.write(
        "mine.toml",
        "extends = 'sittang'\ntitle = 'A hungry march'\nenergy.start = 18",
    );
    for (line, opening) in [
        ("run sittang --games 100k", "About 82% of the men arrive"),
        ("run guru --games 50", "With these plans the British win"),
        (
            "compare sittang mine.toml --games 20k",
            "with A hungry march against 82% with Sittang 1945",
        ),
        (
            "compare sittang --games 5k",
            "Survival is highest with expert",
        ),
        (
            "sweep sittang --vary energy.start=16,20 --games 20k",
            "Survival rises from 20% to 82%",
        ),
        (
            "sensitivity sittang --vary 'energy.*' --games 5k",
            "moves most with the energy at the start",
        ),
        ("audit sittang --games 300", "One rule dominates the score"),
    ] {
        let printed = desk.ok(line);
        let sentences = printed.split("\n\n").next().unwrap();
        assert!(
            sentences.lines().next().unwrap().contains(opening),
            "{sentences}"
        );
        assert!(
            sentences.lines().count() + sentences.matches(". ").count() <= 5,
            "{sentences}"
        );
        let is_fussy = |word: &str| {
            word.contains(['`', '_'])
                || word.contains("%)")
                || word.contains('.') && word.ends_with('%')
        };
        assert!(!sentences.split_whitespace().any(is_fussy), "{sentences}");
    }
}

#[test]
fn a_brief_replay_is_the_start_of_the_whole() {
    let desk = Desk::new();
    for scenario in ["sittang", "guru"] {
        let [brief, whole] =
            ["--brief", ""].map(|flag| desk.ok(&format!("replay {scenario} --game 3 {flag}")));
        assert!(
            whole.starts_with(&brief) && brief.lines().count() < 16 && whole.lines().count() > 100
        );
    }
}
