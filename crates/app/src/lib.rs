//! The Tabiya desktop app.

#[allow(dead_code)]
mod ui;
