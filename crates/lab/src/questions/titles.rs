//! The title of a file that a question writes from the author's.

pub(super) const TUNED: &str = ", tuned";
pub(super) const WITH_NEW_LEVELS: &str = ", with new levels";
pub(super) const CALIBRATED: &str = ", calibrated";

/// The author's own part of `title`, with only the latest `ending`.
pub(super) fn retitled(mut title: &str, ending: &str) -> String {
    let ours = [TUNED, WITH_NEW_LEVELS, CALIBRATED];
    while let Some(own) = ours.iter().find_map(|it| title.strip_suffix(it)) {
        title = own;
    }
    format!("{title}{ending}")
}

#[test]
fn endings_do_not_pile_up() {
    assert_eq!(retitled("Guru, in snow", TUNED), "Guru, in snow, tuned");
    assert_eq!(
        retitled("Guru, tuned, with new levels", TUNED),
        "Guru, tuned"
    );
}
