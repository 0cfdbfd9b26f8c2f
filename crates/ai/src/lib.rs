//! Tabiya's engine, opponents and game review.
