//! The way in for the fuzzer, which must get past the checksums.

use std::path::PathBuf;
use std::sync::Arc;

use tabiya_ai::Stop;
use tabiya_core::pgn::{Reader, RecordKind};
use tabiya_core::{Color, Position};

use super::builder::Builder;
use super::segment::{Bytes, Segment};
use super::stamp::Stamp;
use super::{Index, Options, Section};
use crate::search::{Column, Filter, Material, Sort};

pub fn segment_of(pgn: &[u8]) -> Vec<u8> {
    let (mut reader, mut builder) = (Reader::new(pgn), Builder::new(0));
    while let Ok(Some(record)) = reader.next_record() {
        if record.kind() != RecordKind::Other {
            builder.add(&record);
        }
    }
    builder.into_bytes()
}

/// Asks every kind of question of a segment. `false` if it is refused.
pub fn read(bytes: &[u8]) -> bool {
    let Some(segment) = Segment::new(Bytes::Owned(bytes.to_vec())) else { return false };
    let section =
        Section { segment: Arc::new(segment), games_before: 0, bytes_before: 0, lines_before: 1 };
    let nowhere = PathBuf::new();
    let index = Index::empty(&nowhere, &Options::with_cache(nowhere.clone()), Stamp::default());
    let index = Index { sections: vec![section], ..index };
    let mut position = Position::initial();
    for row in index.rows() {
        _ = (row.locator(), row.title(), row.speed(), row.eco().map(|eco| eco.to_string()));
        position = row.positions().last().map_or(position, |(last, _)| last);
    }
    let filters = [
        Filter::default(),
        Filter {
            player: "Player".into(),
            completes_names: true,
            event: "e".into(),
            ..Filter::default()
        },
        Filter { material: Some(Material::of(&position)), duplicates: true, ..Filter::default() },
        Filter { pattern: "Qa1".parse().ok(), ..Filter::default() },
    ];
    for selection in filters.iter().flat_map(|filter| index.select(filter, &Stop::default())) {
        _ = (selection.explore(&position), selection.explore(&Position::initial()));
        _ = selection.sorted(Sort { column: Column::Player(Color::White), descending: true });
        _ = selection.repertoire(Color::Black);
    }
    true
}
