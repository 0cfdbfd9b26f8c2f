//! Plays sounds on a thread of its own. A missing or dying device costs only the sound.

mod device;
mod synth;

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use rodio::cpal::ErrorKind;

use crate::look::Sound;
use device::Device;

/// An open stream costs CPU even when silent, so it is closed after this long.
const QUIET: Duration = Duration::from_secs(10);
/// How often an open stream is checked for errors.
const CHECK_EVERY: Duration = Duration::from_millis(500);
/// A healthy stream reports a few errors under load. A dead one reports them without end.
const FATAL_ERRORS: u32 = 100;
/// How long to leave a missing device alone.
const RETRY_AFTER: Duration = Duration::from_secs(10);
/// A sound that could not be played by then would only mislead.
const STALE_AFTER: Duration = Duration::from_secs(1);

pub struct Speaker {
    requests: SyncSender<Request>,
}

impl Speaker {
    /// Returns at once. The device is not touched until the first sound.
    pub fn new() -> Self {
        let (requests, inbox) = mpsc::sync_channel(8);
        // Without a thread the requests go nowhere, which is all that silence takes.
        let _ = thread::Builder::new().name("sound".into()).spawn(move || serve(&inbox));
        Self { requests }
    }

    /// Never waits. `volume` runs from 0 to 1, on a scale that is even to the ear.
    pub fn play(&self, sound: Sound, volume: f32) {
        if volume > 0.0 {
            let gain = volume.min(1.0).powi(2);
            let _ = self.requests.try_send(Request { sound, gain, made: Instant::now() });
        }
    }
}

struct Request {
    sound: Sound,
    gain: f32,
    made: Instant,
}

fn serve(inbox: &Receiver<Request>) {
    let mut player = Player::new(Device::open);
    loop {
        let request = match player.stream {
            Some(_) => inbox.recv_timeout(CHECK_EVERY),
            None => inbox.recv().map_err(RecvTimeoutError::from),
        };
        player.check(Instant::now());
        match request {
            Ok(request) => player.play(&request, Instant::now()),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

trait Output {
    fn play(&mut self, sound: Sound, gain: f32);
}

/// Counts a stream's errors, from the stream's own thread.
#[derive(Clone, Default)]
struct Alarm(Arc<AtomicU32>);

impl Alarm {
    /// Windows and macOS say only once that the device is gone or has changed.
    fn raise(&self, kind: ErrorKind) {
        let is_final = match kind {
            ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated => true,
            ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => false,
            // Any other error ends a stream on Windows, and none does on Linux.
            _ => cfg!(windows),
        };
        let weight = if is_final { FATAL_ERRORS } else { 1 };
        if self.0.fetch_add(weight, Ordering::Relaxed) >= FATAL_ERRORS {
            // A dead stream retries flat out. This keeps it off the CPU until it is closed.
            thread::sleep(Duration::from_millis(10));
        }
    }
}

struct Stream<O> {
    output: O,
    alarm: Alarm,
    last_sound: Instant,
}

/// Decides when the stream is open.
struct Player<O, F> {
    open: F,
    stream: Option<Stream<O>>,
    failed_at: Option<Instant>,
}

impl<O: Output, F: FnMut(Alarm) -> Option<O>> Player<O, F> {
    fn new(open: F) -> Self {
        Self { open, stream: None, failed_at: None }
    }

    fn check(&mut self, now: Instant) {
        self.stream.take_if(|stream| {
            stream.alarm.0.swap(0, Ordering::Relaxed) >= FATAL_ERRORS
                || now >= stream.last_sound + QUIET
        });
    }

    fn play(&mut self, request: &Request, now: Instant) {
        if now >= request.made + STALE_AFTER {
            return;
        }
        if self.stream.is_none() && self.failed_at.is_none_or(|failed| now >= failed + RETRY_AFTER)
        {
            let alarm = Alarm::default();
            self.stream =
                (self.open)(alarm.clone()).map(|output| Stream { output, alarm, last_sound: now });
            self.failed_at = self.stream.is_none().then_some(now);
        }
        if let Some(stream) = &mut self.stream {
            stream.output.play(request.sound, request.gain);
            stream.last_sound = now;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    impl Output for Vec<Sound> {
        fn play(&mut self, sound: Sound, _: f32) {
            self.push(sound);
        }
    }

    fn request(sound: Sound, made: Instant) -> Request {
        Request { sound, gain: 1.0, made }
    }

    #[test]
    fn the_stream_closes_when_quiet_and_opens_for_the_next_sound() {
        let (mut player, start) = (Player::new(|_| Some(Vec::new())), Instant::now());
        player.play(&request(Sound::Move, start), start);
        player.check(start + QUIET / 2);
        assert!(player.stream.is_some());
        player.check(start + QUIET);
        assert!(player.stream.is_none());
        player.play(&request(Sound::Move, start), start + QUIET);
        player.play(&request(Sound::Check, start + QUIET), start + QUIET);
        assert_eq!(player.stream.unwrap().output, [Sound::Check], "the stale sound is dropped");
    }

    #[test]
    fn bursts_of_errors_are_borne_and_a_flood_closes_the_stream() {
        let (mut player, now) = (Player::new(|_| Some(Vec::new())), Instant::now());
        player.play(&request(Sound::Move, now), now);
        let alarm = player.stream.as_ref().unwrap().alarm.clone();
        for (errors, survives) in
            [(FATAL_ERRORS - 1, true), (FATAL_ERRORS - 1, true), (FATAL_ERRORS, false)]
        {
            (0..errors).for_each(|_| alarm.raise(ErrorKind::Xrun));
            player.check(now);
            assert_eq!(player.stream.is_some(), survives);
        }
    }

    #[test]
    fn one_word_of_a_lost_device_opens_another_for_the_next_sound() {
        for kind in [ErrorKind::DeviceNotAvailable, ErrorKind::StreamInvalidated] {
            let (mut player, now) = (Player::new(|_| Some(Vec::new())), Instant::now());
            player.play(&request(Sound::Move, now), now);
            player.stream.as_ref().unwrap().alarm.raise(kind);
            player.check(now);
            player.play(&request(Sound::Check, now), now);
            assert_eq!(player.stream.unwrap().output, [Sound::Check]);
        }
    }

    #[test]
    fn a_missing_device_is_looked_for_again_but_not_at_every_sound() {
        let attempts = Cell::new(0);
        let mut player = Player::new(|_| (attempts.replace(attempts.get() + 1) > 0).then(Vec::new));
        let start = Instant::now();
        for (sound, now) in
            [(Sound::Move, start), (Sound::Move, start), (Sound::Check, start + RETRY_AFTER)]
        {
            player.play(&request(sound, now), now);
        }
        assert_eq!(attempts.get(), 2);
        assert_eq!(player.stream.unwrap().output, [Sound::Check]);
    }
}
