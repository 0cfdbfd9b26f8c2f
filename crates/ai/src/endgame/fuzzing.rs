//! The table reader, laid open for the fuzzer.

use std::io::Cursor;

use tabiya_core::{Color, Square};

use super::ending::Ending;
use super::placement::Layout;
use super::table::{self, Table};

/// Looks a position up in every chunk of `file`. Returns whether it could be opened at all.
pub fn read(ending: Ending, file: Vec<u8>) -> bool {
    let Some(table) = Table::open(ending, Box::new(Cursor::new(file))) else { return false };
    for king in table.layout.homes() {
        let placement = table.layout.placement(king, table.layout.chunk_len - 1);
        for turn in Color::ALL {
            assert!(table.distance(&placement, Square::E5, turn).is_some() || table.is_damaged());
        }
    }
    true
}

/// A file with a sound head, whose blocks are ever shorter tails of `bytes`.
pub fn file_of_blocks(ending: Ending, bytes: &[u8]) -> Vec<u8> {
    let layout = Layout::new(ending);
    let blocks = 0..layout.rows() / table::block_rows(&layout);
    let tail = |number: usize| bytes.iter().skip(number).take(1 << 14).copied().collect();
    table::assemble(ending, blocks.map(tail).collect())
}
