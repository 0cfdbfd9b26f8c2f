//! Repertoires, puzzles, scheduling and insights. It does no I/O, and its API is not promised.
