//! The core's requests, as the module `chuhe._native`.

use std::fmt::Display;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;
use std::{panic, thread};

use chuhe::bindings;
use chuhe::search::Signals;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// How soon Ctrl-C is seen.
const POLL: Duration = Duration::from_millis(20);
const SEARCH_STACK: usize = 8 << 20;

fn raised(error: impl Display) -> PyErr {
    PyValueError::new_err(format!("{error:#}"))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[pyfunction]
fn ask(py: Python<'_>, request: &str, file: &[u8]) -> PyResult<String> {
    let ask = || bindings::ask(request, file.into()).map_err(raised);
    // Only a file takes long enough to let other threads run.
    if file.is_empty() { ask() } else { py.detach(ask) }
}

#[pyclass(frozen)]
struct Service {
    service: Mutex<bindings::Service>,
    /// Of the jobs that run or wait.
    jobs: Mutex<Vec<Weak<Signals>>>,
}

#[pymethods]
impl Service {
    #[new]
    fn new(settings: &str) -> PyResult<Self> {
        let service = bindings::Service::new(settings).map_err(raised)?.into();
        Ok(Self { service, jobs: Mutex::default() })
    }

    fn stop(&self) {
        lock(&self.jobs).iter().filter_map(Weak::upgrade).for_each(|signals| signals.stop());
    }

    /// The job has a thread of its own, since only the caller's can see Ctrl-C. An exception stops it.
    fn run(
        &self,
        py: Python<'_>,
        request: &str,
        on_progress: Option<Py<PyAny>>,
    ) -> PyResult<String> {
        let (signals, (sender, reports)) = (Arc::new(Signals::pondering()), channel());
        lock(&self.jobs).retain(|job| job.strong_count() > 0);
        lock(&self.jobs).push(Arc::downgrade(&signals));
        let signals = &*signals;
        let work = || {
            let (mut service, sender) = (lock(&self.service), sender);
            // The time that it waited for another job is not its own.
            signals.ponder_hit();
            service.run(request, signals, &|report| drop(sender.send(report)))
        };
        let relay = move || loop {
            let report = match reports.recv_timeout(POLL) {
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
                received => received.ok().zip(on_progress.as_ref()),
            };
            Python::attach(|py| {
                py.check_signals()?;
                report.map_or(Ok(()), |(report, listener)| listener.call1(py, (report,)).map(drop))
            })?;
        };
        py.detach(move || {
            thread::scope(|scope| {
                let job =
                    thread::Builder::new().stack_size(SEARCH_STACK).spawn_scoped(scope, work)?;
                let relayed: PyResult<()> = relay();
                signals.stop();
                let answer = job.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
                relayed.and(answer.map_err(raised))
            })
        })
    }
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("PUZZLES", bindings::PUZZLES)?;
    module.add_function(wrap_pyfunction!(ask, module)?)?;
    module.add_class::<Service>()
}
