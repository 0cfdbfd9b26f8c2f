//! The Tabiya desktop app.
