//! A control character in the author's text never reaches the terminal or a file that we write.

use crate::support::Desk;

/// As TOML spells them: an escape, a bell, a lone return, a line break, nothing, delete, and the short form of escape.
const ODD: &str = r"a\u001b[31m\u0007\rb\nc\u0000\u007f\u009bd";
/// Those that a comment, or a file's name on any system, can hold.
const RAW: &str = "e\u{9b}31m\u{85}f";

fn assert_plain(text: &str, of: &str) {
    let found = text
        .replace("\r\n", "")
        .chars()
        .find(|letter| letter.is_control() && !"\n\t".contains(*letter));
    assert_eq!(found, None, "in {of}");
}

fn scenario() -> String {
    format!(
        "# {RAW}\nextends = 'sittang'\ntitle = \"{ODD}\"\ndescription = \"{ODD}\"\nenergy.start = 19 # assumed: {RAW}\n\
         [policy]\nname = \"{ODD}\"\ndescription = \"{ODD}\"\n[counters.tins]\ntitle = \"{ODD}\"\nstart = 0\n\
         [events.dump] # {RAW}\ntitle = \"{ODD}\"\ntext = \"{ODD}\"\nmoment = 'evening'\nroll = 'd6'\n\
         rows.1-3 = \"{ODD}\"\nrows.4-6 = {{ text = \"{ODD}\", lose_energy = 1, add.tins = 1 }}\n"
    )
}

#[test]
fn none_is_printed_or_written_and_the_rules_read_back() {
    let desk = Desk::new();
    let file = format!("{RAW}.toml");
    desk.write(&file, scenario());
    desk.write("mine.toml", scenario());
    let question = format!("[questions.play]\nask = 'run mine.toml'\ntitle = \"{ODD}\"");
    desk.write(
        "study.toml",
        format!("scenarios = ['mine.toml']\ntitle = \"{ODD}\"\nformats = ['svg']\n{question}"),
    );
    for line in [
        format!("run {file} --games 20 --width 60 --rows csv --out o/run"),
        format!("params {file} --out o/params"),
        format!("params {file} --json"),
        format!("replay {file} --out o/replay"),
        format!(
            "levels {file} --share {RAW}=50% --share high=50% --games 50 --width 60 --out o/levels"
        ),
        format!("init {file} o/init"),
        "report study.toml --games 20 --out o/pack".to_owned(),
    ] {
        let (printed, aside) = desk.ends(0, &line);
        assert_plain(&(printed + &aside), &line);
    }
    for (name, bytes) in desk.files("o") {
        assert_plain(&name, "a name");
        if !["pdf", "png", "parquet", "docx", "saved"]
            .iter()
            .any(|ending| name.ends_with(ending))
        {
            assert_plain(&String::from_utf8(bytes).unwrap(), &name);
        }
    }
    let played =
        |rules: &str| desk.json(&format!("run {rules} --games 50"))["metrics"]["survival"].take();
    for rules in [
        "o/run/scenario.toml",
        "o/pack/play/scenario.toml",
        "o/levels/levels.toml",
        "o/init",
    ] {
        assert_eq!(played(rules), played(&file), "{rules}");
    }
    assert!(
        desk.read("o/run/scenario.toml")
            .contains("title = \"a [31m  b c   d\"\n")
    );
    desk.ok("report o/pack/manifest.json --json");
}

#[test]
fn none_is_quoted_in_a_refusal() {
    let desk = Desk::new();
    desk.write(
        "raw.toml",
        format!("extends = 'sittang'\ntitle = '\u{1b}[2J' # {RAW}"),
    );
    desk.write(
        "value.toml",
        format!("extends = 'sittang'\nenergy.start = \"{ODD}\""),
    );
    let typed = "\u{1b}]0;x\u{7}\u{9b}";
    for line in [
        "run raw.toml".to_owned(),
        "run value.toml".to_owned(),
        format!("run '{typed}'"),
        format!("'{typed}'"),
        format!("run sittang --games '{typed}'"),
        format!("run sittang --set 'counters.{typed}=1'"),
        format!("breakdown sittang --where '{typed}'"),
        format!("open '{typed}' --no-browser"),
    ] {
        assert_plain(&desk.ends(2, &line).1, &line);
    }
}
