//! A child process that cannot outlive its handle, nor can the processes that it starts.
//!
//! Children stand outside the terminal's process group, so Ctrl-C reaches only the runner and is
//! never mistaken for a crash.

use std::io;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

const EXIT_POLL: Duration = Duration::from_millis(2);

pub struct Child(os::Family);

pub struct Pipes {
    pub input: ChildStdin,
    pub output: ChildStdout,
    pub errors: ChildStderr,
}

impl Child {
    /// On Linux the child also dies with the calling thread, which must therefore be its user.
    pub fn spawn(mut command: Command) -> io::Result<(Self, Pipes)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = Self(os::Family::spawn(command)?);
        match child.0.take_pipes() {
            (Some(input), Some(output), Some(errors)) => {
                Ok((child, Pipes { input, output, errors }))
            }
            _ => Err(io::Error::other("no pipes to the engine")),
        }
    }

    pub fn id(&self) -> u32 {
        self.0.process.id()
    }

    /// How the child ended, if it does so within `timeout`.
    pub fn exit_within(&mut self, timeout: Duration) -> Option<ExitStatus> {
        let started = Instant::now();
        loop {
            match self.0.process.try_wait() {
                Ok(None) if started.elapsed() < timeout => std::thread::sleep(EXIT_POLL),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        // Either fails only if the child is gone already.
        let _ = self.0.process.kill();
        let _ = self.0.process.wait();
    }
}

type MaybePipes = (Option<ChildStdin>, Option<ChildStdout>, Option<ChildStderr>);

#[cfg(unix)]
mod os {
    use process_wrap::std::{ChildWrapper, CommandWrap, ProcessGroup};

    use super::{Command, MaybePipes, io};

    /// A process group, which is killed as one.
    pub struct Family {
        pub process: Box<dyn ChildWrapper>,
    }

    impl Family {
        pub fn spawn(command: Command) -> io::Result<Self> {
            let mut command = CommandWrap::from(command);
            command.wrap(ProcessGroup::leader());
            #[cfg(target_os = "linux")]
            command.wrap(process_wrap::std::PropagateThreadDeath::new(libc::SIGKILL)?);
            Ok(Self { process: command.spawn()? })
        }

        pub fn take_pipes(&mut self) -> MaybePipes {
            let process = &mut self.process;
            (process.stdin().take(), process.stdout().take(), process.stderr().take())
        }
    }
}

#[cfg(windows)]
mod os {
    use std::os::windows::io::AsRawHandle;
    use std::os::windows::process::CommandExt;

    use win32job::{ExtendedLimitInfo, Job};

    use super::{Command, MaybePipes, io};

    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    /// A job object. Windows kills its members when the handle closes, however the runner ends.
    pub struct Family {
        pub process: std::process::Child,
        _job: Job,
    }

    impl Family {
        pub fn spawn(mut command: Command) -> io::Result<Self> {
            let mut limits = ExtendedLimitInfo::new();
            let job = Job::create_with_limit_info(limits.limit_kill_on_job_close())?;
            let mut process = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
            if let Err(error) = job.assign_process(process.as_raw_handle() as isize) {
                // A process that has ended cannot be assigned, and needs no watching.
                if process.try_wait()?.is_none() {
                    process.kill()?;
                    return Err(error.into());
                }
            }
            Ok(Self { process, _job: job })
        }

        pub fn take_pipes(&mut self) -> MaybePipes {
            let process = &mut self.process;
            (process.stdin.take(), process.stdout.take(), process.stderr.take())
        }
    }
}
