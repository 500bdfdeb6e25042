//! Progress on stderr: a bar on a terminal, and a line now and then in a log.

use std::io;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::streams::{print, print_note};

const TICK: Duration = Duration::from_millis(500);
const LOG_PERIOD: Duration = Duration::from_secs(60);

pub struct Progress {
    bar: ProgressBar,
    last_logged: Instant,
}

impl Progress {
    /// With no `total`, there is a count in place of the bar.
    pub fn new(total: Option<u64>) -> Self {
        let (bar, template) = match total {
            Some(total) => (ProgressBar::new(total), "{bar:24} {percent}%, {eta} left  {wide_msg}"),
            None => (ProgressBar::no_length(), "{elapsed_precise}  {wide_msg}"),
        };
        bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
        Self { bar, last_logged: Instant::now() }
    }

    /// Keeps the time running on the screen, for work whose steps are far apart.
    pub fn ticking(self) -> Self {
        self.bar.enable_steady_tick(TICK);
        self
    }

    pub fn advance(&mut self, steps: u64, message: String) {
        if self.bar.is_hidden() && self.last_logged.elapsed() >= LOG_PERIOD {
            self.last_logged = Instant::now();
            print_note(&message);
        }
        self.bar.set_message(message);
        self.bar.inc(steps);
    }

    /// Prints a line on stdout without tangling it with the bar.
    pub fn print(&self, line: &str) -> io::Result<()> {
        self.bar.suspend(|| print(line))
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
