//! Games that a file holds more than once.

use tabiya_core::Color;

use crate::PlayerName;
use crate::file::hash;
use crate::index::scan::Slots;
use crate::index::{Index, Row};
use crate::tags::Date;

/// How many of the games before it, with the same moves, a game is compared with.
const MOST_RIVALS: usize = 64;

/// For each section, the games that repeat an earlier one.
pub(super) fn find(index: &Index) -> Vec<Slots> {
    let sections = index.sections();
    let mut games = Vec::with_capacity(index.len());
    for (section, place) in sections.iter().zip(0u32..) {
        for number in 0..section.segment.len() {
            let slot = section.segment.slot(number);
            games.push((key(&index.row_at(section, slot)), place, number as u32, slot as u32));
        }
    }
    games.sort_unstable();

    let mut repeats: Vec<_> = sections.iter().map(|it| Slots::none(it.segment.len())).collect();
    for alike in games.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1) {
        let mut originals: Vec<Row> = Vec::new();
        for &(_, place, _, slot) in alike {
            let row = index.row_at(&sections[place as usize], slot as usize);
            if originals.iter().rev().take(MOST_RIVALS).any(|original| repeats_game(&row, original))
            {
                repeats[place as usize].insert(slot as usize);
            } else {
                originals.push(row);
            }
        }
    }
    repeats
}

/// Without two players and some moves there is little to go by, so then all the text must agree.
fn is_anonymous(row: &Row) -> bool {
    row.length() == 0 || Color::ALL.iter().any(|&color| row.player(color).is_empty())
}

fn key(row: &Row) -> u64 {
    match row.locator().filter(|_| is_anonymous(row)) {
        Some(locator) => locator.fingerprint,
        None => hash(row.moves()),
    }
}

/// The same moves, players and result, on dates that do not contradict each other.
fn repeats_game(a: &Row, b: &Row) -> bool {
    let is_same_player = |color| {
        let (a, b) = (a.player(color), b.player(color));
        a == b || PlayerName::new(a).matches(b) || PlayerName::new(b).matches(a)
    };
    let agree = |a: u16, b: u16| a == b || a == 0 || b == 0;
    let (Date(year, month, day), other) = (a.date(), b.date());
    a.moves() == b.moves()
        && a.result() == b.result()
        && a.title() == b.title()
        && agree(year, other.0)
        && agree(month.into(), other.1.into())
        && agree(day.into(), other.2.into())
        && Color::ALL.into_iter().all(is_same_player)
}
