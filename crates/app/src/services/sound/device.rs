//! The system's sound output.

use std::num::NonZero;
use std::time::{Duration, Instant};

use rodio::buffer::SamplesBuffer;
use rodio::cpal::BufferSize;
use rodio::{DeviceSinkBuilder, MixerDeviceSink};

use super::{Alarm, Output, synth};
use crate::look::Sound;

/// About 20 ms, so that a sound keeps up with its move. rodio's own choice is twice that.
const BUFFER_FRAMES: u32 = 1024;
/// A stream that has just opened swallows its first moments, so these are silent.
const WAKING: Duration = Duration::from_millis(80);

pub struct Device {
    sink: MixerDeviceSink,
    opened: Instant,
}

impl Device {
    /// Opens whatever is the default output by now. Its errors go to `alarm`.
    pub fn open(alarm: Alarm) -> Option<Self> {
        // ALSA would print a dozen lines for each failed attempt.
        #[cfg(target_os = "linux")]
        let _muffled = alsa::Output::local_error_handler();

        let mut sink = DeviceSinkBuilder::from_default_device()
            .ok()?
            .with_buffer_size(BufferSize::Fixed(BUFFER_FRAMES))
            .with_error_callback(move |error| alarm.raise(error.kind()))
            .open_sink_or_fallback()
            .ok()?;
        sink.log_on_drop(false);
        Some(Self { sink, opened: Instant::now() })
    }
}

impl Output for Device {
    fn play(&mut self, sound: Sound, gain: f32) {
        let rate = self.sink.config().sample_rate();
        let silence =
            WAKING.saturating_sub(self.opened.elapsed()).as_secs_f32() * rate.get() as f32;
        let mut samples = vec![0.0; silence as usize];
        samples.extend(synth::render(sound, rate.get()).iter().map(|sample| sample * gain));
        self.sink.mixer().add(SamplesBuffer::new(NonZero::<u16>::MIN, rate, samples));
    }
}
