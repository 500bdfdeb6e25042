//! Threads that wait for work, so that a search does not have to start any.

use std::panic::AssertUnwindSafe;

use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// Knowing that there are none leaves the pool out of the download.
const HAS_THREADS: bool = !cfg!(target_family = "wasm");

/// The default has none.
#[derive(Default)]
pub struct HelperThreads(Option<AssertUnwindSafe<ThreadPool>>);

impl HelperThreads {
    /// If the system refuses so many, there are fewer.
    pub fn new(count: usize) -> Self {
        if count == 0 || !HAS_THREADS {
            return Self(None);
        }
        match ThreadPoolBuilder::new().num_threads(count).build() {
            Ok(pool) => Self(Some(AssertUnwindSafe(pool))),
            Err(error) => {
                log::warn!("searching with fewer threads than asked for: {error}");
                Self::new(count / 2)
            }
        }
    }

    pub fn count(&self) -> usize {
        self.0.as_ref().map_or(0, |pool| pool.current_num_threads())
    }

    /// Has the helpers do `work` on `tasks`, one each, while the caller does `own_work`. Returns
    /// when all are done.
    pub fn run<Task: Send>(
        &self,
        tasks: impl IntoIterator<Item = Task>,
        work: impl Fn(Task) + Sync,
        own_work: impl FnOnce(),
    ) {
        let (Some(pool), work) = (self.0.as_ref().filter(|_| HAS_THREADS), &work) else {
            return own_work();
        };
        pool.in_place_scope(|scope| {
            for task in tasks.into_iter().take(self.count()) {
                scope.spawn(move |_| work(task));
            }
            own_work();
        });
    }
}
