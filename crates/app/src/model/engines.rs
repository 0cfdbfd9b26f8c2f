//! The other engines that the user can choose from.

use std::path::PathBuf;

use super::action::Probed;
use super::settings::EngineSpec;
use super::{Effect, Model};

/// The engine whose options the user is looking at.
pub struct Probe {
    pub path: PathBuf,
    /// `None` while the engine starts.
    pub outcome: Option<Result<Probed, String>>,
}

impl Model {
    /// Those that the user added or adjusted, then those found on this computer.
    pub fn engines(&self) -> Vec<EngineSpec> {
        let added = &self.settings.engines;
        let found = self.installed.iter().filter(|&path| added.iter().all(|e| e.path != *path));
        added.iter().cloned().chain(found.map(|path| EngineSpec::at(path))).collect()
    }

    pub(super) fn probe(&mut self, path: PathBuf) {
        self.effects.push(Effect::Probe(path.clone()));
        self.probe = Some(Probe { path, outcome: None });
    }

    /// A program joins the list only once it has answered as an engine.
    pub(super) fn probed(&mut self, path: PathBuf, outcome: Result<Probed, String>) {
        if let Ok(probed) = &outcome {
            let name = probed.name.clone();
            self.settings.set_engine(EngineSpec { name, ..self.settings.engine(&path) });
        }
        if let Some(probe) = self.probe.as_mut().filter(|probe| probe.path == path) {
            probe.outcome = Some(outcome);
        }
    }
}
