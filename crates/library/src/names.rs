//! One person under several names.

use tabiya_core::Color;

use crate::PlayerName;

/// Tells which side of a game a person had.
#[derive(Clone, Debug)]
pub struct Names(Vec<(String, PlayerName)>);

impl Names {
    pub fn new(names: &[String]) -> Names {
        Names(
            names.iter().map(|name| (name.trim().to_lowercase(), PlayerName::new(name))).collect(),
        )
    }

    /// If both players may be meant, as relatives may, only the very spelling decides.
    ///
    /// ```
    /// use tabiya_core::Color;
    ///
    /// let names = tabiya_library::Names::new(&["Polgar, J".into()]);
    /// assert_eq!(names.side(["Anand,V", "Judit Polgar"]), Some(Color::Black));
    /// assert_eq!(names.side(["Polgar, Janos", "polgar, j"]), Some(Color::Black));
    /// assert_eq!(names.side(["Polgar, Janos", "Polgar, Judit"]), None);
    /// ```
    pub fn side(&self, players: [&str; 2]) -> Option<Color> {
        let only = |fits: &dyn Fn(&str) -> bool| match players.map(fits) {
            [true, false] => Some(Color::White),
            [false, true] => Some(Color::Black),
            _ => None,
        };
        only(&|player| self.0.iter().any(|(_, name)| name.matches(player))).or_else(|| {
            only(&|player| self.0.iter().any(|it| it.0 == player.trim().to_lowercase()))
        })
    }
}
