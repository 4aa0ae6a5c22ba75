use super::{Call, Line};
use std::collections::BTreeMap;
use ts_rs::{Config, TS, TypeVisitor};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/checks/protocol.d.ts");
const HEADING: &str = "\
// Made from src/protocol. To make it again: UPDATE_PROTOCOL=1 cargo test --release --lib protocol
";

/// The declaration of each type that has been met, and of all that it uses, by name.
struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let is_ours = T::output_path().is_some();
        if !is_ours {
            return;
        }
        let text = T::docs().unwrap_or_default() + &T::decl(&self.config);
        let is_new = self.by_name.insert(T::ident(&self.config), text).is_none();
        if is_new {
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_pages_types_are_those_of_the_server() {
    let mut declarations = Declarations {
        config: Config::new().with_large_int("number"),
        by_name: BTreeMap::new(),
    };
    declarations.visit::<Call>();
    declarations.visit::<Line>();
    let mut fresh = HEADING.to_owned();
    for declaration in declarations.by_name.values() {
        fresh += "\n";
        for line in declaration.lines() {
            fresh += line.trim_end();
            fresh += "\n";
        }
    }
    if std::env::var_os("UPDATE_PROTOCOL").is_some() {
        std::fs::write(FILE, &fresh).unwrap();
    }
    let stored = std::fs::read_to_string(FILE).unwrap();
    assert!(
        stored.lines().eq(fresh.lines()),
        "{FILE} is stale.\n{HEADING}"
    );
}
