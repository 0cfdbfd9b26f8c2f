//! The names of what the player sees and hears, as plain data that the model and settings can hold.

pub(crate) use tabiya_diagram::BoardTheme;

/// Something that the app says by ear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sound {
    Move,
    Capture,
    Castle,
    Check,
    Promotion,
    GameEnd,
    LowTime,
}
