//! What a screen reader is told.

use super::*;

#[test]
fn no_section_has_a_heading_or_a_picture_without_a_name() {
    with_app(|app, _| {
        for key in [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5] {
            app.press(Modifiers::COMMAND, key);
            if key == Key::Num5 {
                app.until(|app| app.0.query_all_by_role(Role::Heading).next().is_some());
            }
            for role in [Role::Heading, Role::Image] {
                for node in app.0.query_all_by_role(role) {
                    let name = node.accesskit_node().label().unwrap_or_default();
                    assert!(!name.is_empty(), "{role:?} after {key:?}");
                }
            }
        }
    });
}

#[test]
fn a_plain_button_is_not_taken_for_a_switch() {
    with_app(|app, _| {
        let toggled = |name| app.0.get_by_label(name).accesskit_node().toggled();
        assert_eq!([toggled("Flip the board"), toggled("Settings")], [None, None]);
        assert_eq!(toggled("Play"), Some(true.into()));
    });
}
