//! Conformance checks, benchmarks, matches, training and packaging: one module a subcommand.

#[allow(dead_code)]
mod data;

fn main() {}
