//! A thread with a queue.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

/// Dropping it waits until the queue is done.
pub struct Worker<T>(Option<(Sender<T>, JoinHandle<()>)>);

impl<T: Send + 'static> Worker<T> {
    pub fn start(work: impl FnOnce(Receiver<T>) + Send + 'static) -> Worker<T> {
        let (sender, receiver) = mpsc::channel();
        Worker(Some((sender, thread::spawn(move || work(receiver)))))
    }

    /// A way for another thread to add to the queue. The worker ends only once that is dropped.
    pub fn sender(&self) -> Option<Sender<T>> {
        self.0.as_ref().map(|(sender, _)| sender.clone())
    }

    pub fn send(&self, task: T) {
        if let Some((sender, _)) = &self.0 {
            // Only a panic ends the thread early, and the crash log has that.
            let _ = sender.send(task);
        }
    }
}

impl<T> Worker<T> {
    pub fn finish(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        self.finish();
    }
}
