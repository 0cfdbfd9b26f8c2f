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

/// The engine whose set-up the user is looking at.
pub struct Probe {
    /// As it was started.
    pub engine: EngineSpec,
    /// As they stand in their field. They are kept once the engine has answered with them.
    pub arguments: String,
    pub answer: Option<Probed>,
    /// `None` while the engine starts and loads.
    pub outcome: Option<Result<(), String>>,
}

/// What an engine says of itself.
pub struct Probed {
    pub name: String,
    pub options: Vec<EngineOption>,
}

pub enum EnginesAction {
    Found(Vec<PathBuf>),
    Probe(PathBuf),
    TypeArguments(String),
    /// With the arguments that were typed, and the options as they are now.
    ProbeAgain,
    Answered(EngineSpec, Probed),
    Tried(EngineSpec, Result<(), String>),
    Forget(PathBuf),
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
            EnginesAction::Probe(path) => self.start(env.settings.engine(&path), env),
            EnginesAction::TypeArguments(text) => {
                if let Some(probe) = &mut self.probe {
                    probe.arguments = text;
                }
            }
            EnginesAction::ProbeAgain => {
                if let Some(Probe { engine, arguments, .. }) = self.probe.take() {
                    self.start(EngineSpec { arguments, ..env.settings.engine(&engine.path) }, env);
                }
            }
            EnginesAction::Answered(engine, answer) => {
                let Some(probe) = self.probe_of(&engine) else { return };
                // A program joins the list only once it has answered as an engine.
                let options = env.settings.engine(&engine.path).options;
                env.settings.set_engine(EngineSpec {
                    name: answer.name.clone(),
                    options,
                    ..engine
                });
                probe.answer = Some(answer);
            }
            EnginesAction::Tried(engine, outcome) => {
                if let Some(probe) = self.probe_of(&engine) {
                    probe.outcome = Some(outcome);
                }
            }
            EnginesAction::Forget(path) => {
                env.settings.engines.retain(|engine| engine.path != path);
                env.settings.analyst.take_if(|analyst| *analyst == path);
                self.probe.take_if(|probe| probe.engine.path == path);
            }
        }
    }

    fn start(&mut self, engine: EngineSpec, env: &mut Env) {
        env.effect(Effect::Probe(engine.clone()));
        let arguments = engine.arguments.clone();
        self.probe = Some(Probe { engine, arguments, answer: None, outcome: None });
    }

    fn probe_of(&mut self, engine: &EngineSpec) -> Option<&mut Probe> {
        self.probe.as_mut().filter(|probe| probe.engine == *engine)
    }
}
