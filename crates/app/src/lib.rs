//! The Tabiya desktop app.

#[allow(dead_code)]
mod look;
#[allow(dead_code)]
mod services;
#[allow(dead_code, unused_imports)]
mod storage;
#[allow(dead_code)]
mod ui;
