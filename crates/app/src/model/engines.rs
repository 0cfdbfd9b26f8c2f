//! The other engines that the user can choose from.

use std::path::PathBuf;

use tabiya_ai::external::EngineOption;

use super::Effect;
use super::env::Env;
use super::settings::{EngineSpec, Settings};

#[derive(Default)]
pub struct Engines {
    installed: Vec<PathBuf>,
    probe: Option<Probe>,
}

/// The engine whose options the user is looking at.
pub struct Probe {
    pub path: PathBuf,
    /// `None` while the engine starts.
    pub outcome: Option<Result<Probed, String>>,
}

/// What an engine says of itself.
pub struct Probed {
    pub name: String,
    pub options: Vec<EngineOption>,
}

pub enum EnginesAction {
    Found(Vec<PathBuf>),
    Probe(PathBuf),
    Probed(PathBuf, Result<Probed, String>),
}

impl Engines {
    /// Those that the user added or adjusted, then those found on this computer.
    pub fn all(&self, settings: &Settings) -> Vec<EngineSpec> {
        let added = &settings.engines;
        let found = self.installed.iter().filter(|&path| added.iter().all(|e| e.path != *path));
        added.iter().cloned().chain(found.map(|path| EngineSpec::at(path))).collect()
    }

    pub fn probe(&self) -> Option<&Probe> {
        self.probe.as_ref()
    }

    pub(super) fn update(&mut self, action: EnginesAction, env: &mut Env) {
        match action {
            EnginesAction::Found(paths) => self.installed = paths,
            EnginesAction::Probe(path) => {
                env.effect(Effect::Probe(path.clone()));
                self.probe = Some(Probe { path, outcome: None });
            }
            EnginesAction::Probed(path, outcome) => {
                // A program joins the list only once it has answered as an engine.
                if let Ok(probed) = &outcome {
                    let name = probed.name.clone();
                    env.settings.set_engine(EngineSpec { name, ..env.settings.engine(&path) });
                }
                if let Some(probe) = self.probe.as_mut().filter(|probe| probe.path == path) {
                    probe.outcome = Some(outcome);
                }
            }
        }
    }
}
