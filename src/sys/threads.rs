//! Work on several threads, where there are any.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

/// The number of threads that this computer can run at once.
pub fn processors() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// The result of `work` for each of `tasks`, which are begun in order. The caller's thread is one
/// of the `threads`, and does it all if no other can be started.
pub fn parallel_map<Task: Sync, Done: Send>(
    tasks: &[Task],
    threads: usize,
    work: impl Fn(&Task) -> Done + Sync,
) -> Vec<Done> {
    let next = AtomicUsize::new(0);
    let serve = || -> Vec<_> {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        indices.map_while(|index| Some((index, work(tasks.get(index)?)))).collect()
    };
    let mut done = thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, serve).ok();
        let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
        let mut done = serve();
        for helper in helpers {
            done.extend(helper.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
        done
    });
    done.sort_unstable_by_key(|&(index, _)| index);
    done.into_iter().map(|(_, result)| result).collect()
}
