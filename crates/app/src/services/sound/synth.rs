//! The sounds, by modal synthesis: a soft blow sets the decaying resonances of a wooden body going.

use std::f32::consts::{PI, TAU};

use crate::look::Sound;

/// One resonance: its frequency in hertz, its strength, and the milliseconds to decay to 1/e.
type Mode = (f32, f32, f32);

/// A piece set down on a board: many close, unrelated modes that die too fast to have a pitch.
const BOARD: &[Mode] = &[
    (148.0, 0.30, 20.0),
    (231.0, 0.55, 18.0),
    (337.0, 0.75, 15.0),
    (452.0, 1.00, 12.0),
    (589.0, 0.90, 11.0),
    (761.0, 0.85, 9.0),
    (947.0, 0.75, 8.0),
    (1183.0, 0.70, 7.0),
    (1492.0, 0.60, 5.5),
    (1871.0, 0.50, 4.5),
    (2410.0, 0.40, 3.5),
    (3130.0, 0.30, 2.5),
];

/// One piece against another: smaller, so higher and shorter.
const PIECE: &[Mode] = &[
    (690.0, 0.45, 9.0),
    (1040.0, 0.80, 8.0),
    (1415.0, 1.00, 7.0),
    (1930.0, 0.85, 6.0),
    (2560.0, 0.65, 4.5),
    (3390.0, 0.45, 3.0),
    (4480.0, 0.25, 2.0),
];

/// A hollow wood block.
const BLOCK: &[Mode] =
    &[(880.0, 1.0, 22.0), (1370.0, 0.5, 13.0), (2290.0, 0.4, 9.0), (3460.0, 0.15, 5.0)];

/// A marimba's bar at A4, whose overtones are tuned near 4 and 10 times the fundamental.
const BAR: &[Mode] =
    &[(440.0, 1.0, 115.0), (1130.0, 0.12, 10.0), (1751.0, 0.3, 30.0), (4330.0, 0.15, 9.0)];

/// A mode is rendered for this many decay times, by when it is 70 dB down.
const DECAYS: f32 = 8.0;

struct Blow {
    body: &'static [Mode],
    /// When it falls, in milliseconds.
    at: f32,
    /// Its peak, as a share of full scale.
    level: f32,
    /// How far the body is retuned.
    semitones: f32,
    /// How long the contact lasts, in milliseconds. Felt stays longer than wood, and sounds duller.
    contact: f32,
}

fn felt(body: &'static [Mode], at: f32, level: f32, semitones: f32) -> Blow {
    Blow { body, at, level, semitones, contact: 0.4 }
}

fn wood(body: &'static [Mode], at: f32, level: f32, semitones: f32) -> Blow {
    Blow { body, at, level, semitones, contact: 0.22 }
}

fn blows(sound: Sound) -> Vec<Blow> {
    match sound {
        // A piece never lands quite flat: its far edge follows a moment later.
        Sound::Move => vec![felt(BOARD, 0.0, 0.6, 0.0), felt(BOARD, 11.0, 0.12, 2.5)],
        Sound::Capture => vec![
            wood(PIECE, 0.0, 0.5, 0.0),
            wood(BOARD, 28.0, 0.66, -1.0),
            wood(PIECE, 46.0, 0.1, -2.0),
        ],
        Sound::Castle => vec![felt(BOARD, 0.0, 0.52, 1.5), felt(BOARD, 115.0, 0.6, -1.0)],
        Sound::Check => vec![wood(BOARD, 0.0, 0.55, 1.0), wood(BLOCK, 60.0, 0.4, 0.0)],
        Sound::Promotion => vec![
            felt(BOARD, 0.0, 0.55, 0.0),
            felt(BAR, 70.0, 0.16, 3.0),
            felt(BAR, 150.0, 0.18, 10.0),
        ],
        // It follows the last move's own sound, and says nothing of who won.
        Sound::GameEnd => vec![
            felt(BAR, 150.0, 0.22, -2.0),
            felt(BAR, 300.0, 0.2, -9.0),
            felt(BAR, 310.0, 0.12, 3.0),
        ],
        Sound::LowTime => vec![
            wood(BLOCK, 0.0, 0.38, 5.0),
            wood(BLOCK, 140.0, 0.32, 1.0),
            wood(BLOCK, 280.0, 0.38, 5.0),
        ],
    }
}

/// `sound` as mono samples, `rate` to the second.
pub fn render(sound: Sound, rate: u32) -> Vec<f32> {
    let per_ms = rate as f32 / 1000.0;
    let mut mix = Vec::new();
    for blow in blows(sound) {
        let (start, samples) = ((blow.at * per_ms) as usize, blow.render(per_ms));
        mix.resize(mix.len().max(start + samples.len()), 0.0);
        for (mixed, sample) in mix[start..].iter_mut().zip(samples) {
            *mixed += sample;
        }
    }
    mix
}

impl Blow {
    fn render(&self, per_ms: f32) -> Vec<f32> {
        let pitch = (self.semitones / 12.0).exp2();
        let longest = self.body.iter().map(|&(_, _, decay)| decay).fold(0.0, f32::max) / pitch;
        let force = self.force(per_ms);
        let mut samples = vec![0.0; (longest * DECAYS * per_ms) as usize];
        for (index, &(hertz, strength, decay)) in self.body.iter().enumerate() {
            let step = TAU * hertz * pitch / (per_ms * 1000.0);
            if step >= PI {
                continue;
            }
            // A two-pole resonator. Signs alternate, or all the modes would start as one click.
            let radius = (-pitch / (decay * per_ms)).exp();
            let gain = strength * step.sin() * if index % 2 == 0 { 1.0 } else { -1.0 };
            let (feedback, mut last, mut before) = (2.0 * radius * step.cos(), 0.0, 0.0);
            let length = (decay / pitch * DECAYS * per_ms) as usize;
            for (time, sample) in samples.iter_mut().take(length).enumerate() {
                let push = force.get(time).map_or(0.0, |force| gain * force);
                (last, before) = (push + feedback * last - radius * radius * before, last);
                *sample += last;
            }
        }
        let peak = samples.iter().fold(f32::MIN_POSITIVE, |peak, sample| sample.abs().max(peak));
        samples.iter().map(|sample| sample * self.level / peak).collect()
    }

    /// The push of the contact: half a sine.
    fn force(&self, per_ms: f32) -> Vec<f32> {
        let length = (self.contact * per_ms).ceil();
        (0..length as usize).map(|time| (PI * (time as f32 + 0.5) / length).sin()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Sound::*;

    const ALL: [Sound; 7] = [Move, Capture, Castle, Check, Promotion, GameEnd, LowTime];

    #[test]
    fn every_sound_is_audible_short_unclipped_and_ends_in_silence() {
        for rate in [8000, 44_100, 48_000, 192_000] {
            for sound in ALL {
                let samples = render(sound, rate);
                let peak = samples.iter().fold(0.0, |peak: f32, sample| sample.abs().max(peak));
                assert!((0.2..0.8).contains(&peak), "{sound:?} peaks at {peak}");
                assert!(samples.len() < 2 * rate as usize, "{sound:?} is long");
                assert!(samples.last().unwrap().abs() < 0.001, "{sound:?} is cut off");
            }
        }
    }

    #[test]
    fn no_two_sounds_are_alike() {
        let sounds = ALL.map(|sound| render(sound, 8000));
        for (index, samples) in sounds.iter().enumerate() {
            assert!(!sounds[..index].contains(samples), "{:?}", ALL[index]);
        }
    }
}
