//! What every part of the model may read, and how it speaks to the user, the world and the others.

use std::collections::VecDeque;
use std::time::Duration;

use jiff::civil::Date;

use super::action::{Action, DiskTask, Effect};
use super::message::{Announcement, Message};
use super::notice::Notices;
use super::record::Record;
use super::settings::Settings;
use crate::look::Sound;

#[derive(Clone, Copy, Debug)]
pub struct Moment {
    /// Monotonic time since the start.
    pub now: Duration,
    pub today: Date,
}

pub struct Env {
    pub settings: Settings,
    pub record: Record,
    pub notices: Notices,
    /// The latest event, for screen readers.
    pub announcement: Option<Announcement>,
    pub now: Duration,
    pub today: Date,
    pub random: fastrand::Rng,
    effects: Vec<Effect>,
    actions: VecDeque<Action>,
}

impl Env {
    pub fn new(settings: Settings, record: Record, seed: u64, moment: Moment) -> Env {
        Env {
            settings,
            record,
            notices: Notices::default(),
            announcement: None,
            now: moment.now,
            today: moment.today,
            random: fastrand::Rng::with_seed(seed),
            effects: Vec::new(),
            actions: VecDeque::new(),
        }
    }

    pub(super) fn advance(&mut self, moment: Moment) {
        (self.now, self.today) = (moment.now, moment.today);
        self.notices.expire(self.now);
    }

    /// Has `action` carried out right after the present one. That is how one part asks another.
    pub fn then(&mut self, action: Action) {
        self.actions.push_back(action);
    }

    pub(super) fn next_action(&mut self) -> Option<Action> {
        self.actions.pop_front()
    }

    pub fn effect(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub(super) fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    pub fn disk(&mut self, task: DiskTask) {
        self.effect(Effect::Disk(Box::new(task)));
    }

    pub fn tell(&mut self, message: Message) {
        self.notices.add(message, self.now);
    }

    pub fn announce(&mut self, announcement: Announcement) {
        self.announcement = Some(announcement);
    }

    pub fn sound(&mut self, sound: Sound) {
        if !self.settings.muted {
            self.effect(Effect::Sound(sound, self.settings.volume));
        }
    }
}
