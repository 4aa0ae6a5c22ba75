use crate::support::Desk;

#[test]
fn every_command_has_help_with_examples_and_is_completed() {
    let desk = Desk::new();
    let help = desk.ok("--help");
    let script = desk.ok("completions bash");
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands = listed
        .map_while(|line| line.split_whitespace().next())
        .filter(|name| *name != "help");
    let commands: Vec<_> = commands.collect();
    assert!(commands.contains(&"run"), "{help}");
    for command in commands {
        let own = desk.ok(&format!("{command} --help"));
        let examples = own.split_once("Examples:").unwrap_or_default().1;
        assert!(examples.contains(&format!("playtest {command}")), "{own}");
        assert!(!own.contains(" '"), "cmd.exe has no single quotes: {own}");
        assert!(
            script.contains(&format!("playtest,{command})")),
            "{command} is not completed"
        );
    }
}
