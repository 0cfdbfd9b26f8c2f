//! What a game must have to be found.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use tabiya_ai::{Stop, opening};
use tabiya_core::pgn::Record;
use tabiya_core::{Color, GameResult, NodeId, Position};

use super::pattern::Features;
use super::{Material, Pattern, PawnStructure};
use crate::index::scan::{self, Exact, Slots, Target};
use crate::index::segment::Segment;
use crate::index::summary::Summary;
use crate::index::{Index, Row, Section};
use crate::name::plain;
use crate::tags::{Date, Eco, Speed};
use crate::{PlayerName, StorageError};

/// The default lets every game pass, as does an empty text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    /// As [`PlayerName`] matches it.
    pub player: String,
    /// The player's.
    pub color: Option<Color>,
    pub opponent: String,
    /// Names are being typed: one that matches nobody stands for all that begin like it.
    pub completes_names: bool,
    /// Each word is in the name of the event or the title of the chapter.
    pub event: String,
    pub dates: Option<RangeInclusive<Date>>,
    /// The game has a rating, and none outside this range.
    pub ratings: Option<RangeInclusive<u16>>,
    pub outcome: Option<Outcome>,
    pub speed: Option<Speed>,
    /// By the tag, or by the moves if there is none.
    pub eco: Option<RangeInclusive<Eco>>,
    /// In whole moves.
    pub lengths: Option<RangeInclusive<u16>>,
    /// Each word is in some comment, those of variations included.
    pub comment: String,
    /// On the main line.
    pub position: Option<Position>,
    /// This and the next two must hold in the same position of the main line.
    pub material: Option<Material>,
    pub pawns: Option<PawnStructure>,
    pub pattern: Option<Pattern>,
    /// Only games that repeat an earlier one.
    pub duplicates: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Result(GameResult),
    PlayerWon,
    PlayerLost,
}

impl Outcome {
    fn is(self, result: GameResult, player: Color) -> bool {
        match self {
            Outcome::Result(wanted) => result == wanted,
            Outcome::PlayerWon => result == GameResult::win(player),
            Outcome::PlayerLost => result == GameResult::win(!player),
        }
    }
}

impl Filter {
    /// How many half-moves into a game its board first shows what is looked for, if anything is.
    pub fn ply_in(&self, row: &Row) -> Option<usize> {
        let hit = match &self.position {
            Some(position) => scan::find(row.moves(), &Exact::new(position)),
            None => scan::find(row.moves(), &self.features()?),
        };
        hit.0.map(|hit| hit.ply)
    }

    fn features(&self) -> Option<Features> {
        Features::new(self.material, self.pawns, self.pattern.as_ref())
    }

    fn passes(&self, summary: Summary) -> bool {
        let ratings = Color::ALL.map(|color| summary.rating(color));
        self.speed.is_none_or(|speed| summary.speed() == Some(speed))
            && self.dates.as_ref().is_none_or(|dates| {
                (dates.start().ordinal().max(1)..=dates.end().ordinal()).contains(&summary.date())
            })
            && self.ratings.as_ref().is_none_or(|range| {
                ratings != [0, 0] && ratings.iter().all(|it| *it == 0 || range.contains(it))
            })
    }

    /// Narrows the slots of a section, with the cheapest tests first. `players` tells by the id of a
    /// name whether it is the player's, and whether the opponent's.
    pub(super) fn narrow(
        &self,
        slots: &mut Slots,
        (index, section): (&Index, &Section),
        players: [Option<&[bool]>; 2],
        stop: &Stop,
    ) -> Result<(), StorageError> {
        let segment = &*section.segment;
        let summary = segment.summaries();
        if self.speed.is_some() || self.dates.is_some() || self.ratings.is_some() {
            slots.retain(|slot| self.passes(summary(slot)));
        }
        if players != [None, None] || self.outcome.is_some() {
            let is = |whose: usize, id| players[whose].is_none_or(|it| it.get(id) == Some(&true));
            slots.retain(|slot| {
                let ids = segment.name_ids(slot);
                Color::ALL.into_iter().any(|color| {
                    is(0, ids[color.index()])
                        && is(1, ids[(!color).index()])
                        && self.color.is_none_or(|wanted| wanted == color)
                        && self.outcome.is_none_or(|it| it.is(summary(slot).result(), color))
                })
            });
        }
        if let Some(words) = Words::new(&self.event) {
            let fits: Vec<_> = segment.names().map(|name| words.are_in(name)).collect();
            let fits = |id: usize| fits.get(id) == Some(&true);
            slots.retain(|it| {
                fits(segment.name_ids(it)[2]) || fits(segment.details(it).title as usize)
            });
        }
        if let Some(lengths) = &self.lengths {
            slots.retain(|slot| lengths.contains(&index.row_at(section, slot).length()));
        }
        if let Some(position) = &self.position {
            *slots = meeting(segment, slots, &Exact::new(position));
        }
        if let Some(features) = self.features() {
            *slots = meeting(segment, slots, &features);
        }
        if let Some(codes) = &self.eco {
            let mut named = HashMap::new();
            slots.retain(|slot| {
                let row = index.row_at(section, slot);
                let eco = row.eco().or_else(|| eco_by_moves(&row, &mut named, stop));
                eco.is_some_and(|eco| codes.contains(&eco))
            });
        }
        if let Some(words) = Words::new(&self.comment) {
            let (mut texts, mut failure) = (index.texts()?, Ok(()));
            slots.retain(|slot| {
                let row = index.row_at(section, slot);
                if !row.may_have_comments() || stop.is_stopped() || failure.is_err() {
                    return false;
                }
                let found = texts.with_record(&row, |record| words.are_in_comments(record));
                found.map_err(|error| failure = Err(error)) == Ok(true)
            });
            failure?;
        }
        Ok(())
    }

    /// For each section, which of its names are those of the player that `text` names.
    pub(super) fn names_like(&self, text: &str, index: &Index) -> Option<Vec<Vec<bool>>> {
        let wanted = PlayerName::new(Some(text.trim()).filter(|it| !it.is_empty())?);
        let mark = |test: fn(&PlayerName, &str) -> bool| {
            let mark_names = |section: &Section| {
                let mut fits: Vec<_> =
                    section.segment.names().map(|it| test(&wanted, it)).collect();
                keep_players(&section.segment, &mut fits);
                fits
            };
            crate::parallel::map(index.sections(), mark_names)
        };
        let whole = mark(PlayerName::matches);
        let is_unfinished = self.completes_names && !whole.iter().flatten().any(|&it| it);
        Some(if is_unfinished { mark(PlayerName::begins) } else { whole })
    }
}

/// Unmarks the names that are only those of events.
fn keep_players(segment: &Segment, marks: &mut [bool]) {
    if marks.contains(&true) {
        let games = super::players::games_by_name(segment);
        marks.iter_mut().zip(games).for_each(|(mark, games)| *mark &= games > 0);
    }
}

fn meeting(segment: &Segment, among: &Slots, target: &impl Target) -> Slots {
    let mut found = Slots::none(segment.len());
    scan::scan(segment, among, target, |_, slots| slots.for_each(|slot| found.insert(slot)));
    found
}

/// `named` remembers each position's code, which is slow to look up.
fn eco_by_moves(row: &Row, named: &mut HashMap<u64, Option<Eco>>, stop: &Stop) -> Option<Eco> {
    /// No named line has more half-moves.
    const LONGEST: usize = 40;
    let look_up = |position: Position| {
        let eco = || Eco::parse(opening::of_position(&position)?.eco);
        *named.entry(position.key()).or_insert_with(eco)
    };
    let positions = row.positions().take(if stop.is_stopped() { 0 } else { LONGEST });
    positions.map(|(position, _)| position).filter_map(look_up).last()
}

/// Words to look for, whatever their case and accents.
struct Words(Vec<String>);

impl Words {
    fn new(search: &str) -> Option<Words> {
        let search = plain(search);
        let words = search.split([' ', ',']).filter(|word| !matches!(*word, "" | "-"));
        Some(Words(words.map(str::to_owned).collect())).filter(|it| !it.0.is_empty())
    }

    fn are_in(&self, text: &str) -> bool {
        let text = plain(text);
        self.0.iter().all(|word| text.contains(word))
    }

    fn are_in_comments(&self, record: &Record) -> bool {
        let Some(game) = self.are_in(&record.text()).then(|| record.read().game).flatten() else {
            return false;
        };
        let (mut comments, mut pending) = (Vec::new(), vec![NodeId::ROOT]);
        while let Some(node) = pending.pop().map(|id| &game[id]) {
            comments.extend([&node.notes().before[..], &node.notes().comment]);
            pending.extend(node.children());
        }
        self.are_in(&comments.join(" "))
    }
}
