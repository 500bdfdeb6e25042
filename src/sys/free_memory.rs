//! How much more memory this process can use.
//!
//! Linux grants more than it has, and kills the process that then uses it. So a size that the user
//! chooses is held against what is free. Windows refuses such a request by itself.
//!
//! The `sysinfo` crate cannot do this: it sees neither a nested control group, such as a Slurm
//! job's, nor `ulimit -v`, and in a container it counts cached files as memory in use.

use std::fs;
use std::path::Path;

use thiserror::Error;

const KIBIBYTE: u64 = 1 << 10;
pub const MEBIBYTE: usize = 1 << 20;
/// Left for everything that is not asked for by size: stacks, games, buffers.
const RESERVED_MEBIBYTES: usize = 32;

/// Where a version of control groups, with which containers limit memory, keeps its figures.
struct Groups {
    controller: &'static str,
    mount: &'static str,
    /// Past `memory.high` a process is not killed, but slowed to a crawl.
    limit_files: &'static [&'static str],
    /// The lines of `memory.stat` for what cannot be dropped as the cache of files can.
    usage: [&'static str; 2],
}

const GROUPS: [Groups; 2] = [
    Groups {
        controller: "",
        mount: "sys/fs/cgroup",
        limit_files: &["memory.max", "memory.high"],
        usage: ["anon ", "shmem "],
    },
    Groups {
        controller: "memory",
        mount: "sys/fs/cgroup/memory",
        limit_files: &["memory.limit_in_bytes"],
        usage: ["total_rss ", "total_shmem "],
    },
];

#[derive(Clone, Copy, Debug, Error)]
#[error("{wanted} MiB of memory are needed, and only {free} MiB are free")]
pub struct NotEnoughMemory {
    wanted: usize,
    free: usize,
}

/// The memory that is free, which is boundless where the system does not tell.
#[derive(Clone, Copy)]
pub struct FreeMemory {
    pub mebibytes: usize,
}

impl FreeMemory {
    pub fn now() -> Self {
        Self::below(Path::new("/"))
    }

    /// What is free once so much has been given back.
    pub fn after_freeing(self, mebibytes: usize) -> Self {
        Self { mebibytes: self.mebibytes.saturating_add(mebibytes) }
    }

    pub fn check(self, wanted: usize) -> Result<(), NotEnoughMemory> {
        let free = self.mebibytes;
        if wanted <= free { Ok(()) } else { Err(NotEnoughMemory { wanted, free }) }
    }

    fn below(root: &Path) -> Self {
        let in_groups = GROUPS.iter().map(|groups| groups.free_bytes(root));
        let least = in_groups.chain([in_computer(root), in_address_space(root)]).flatten().min();
        let bytes = least.and_then(|bytes| usize::try_from(bytes).ok()).unwrap_or(usize::MAX);
        Self { mebibytes: (bytes / MEBIBYTE).saturating_sub(RESERVED_MEBIBYTES) }
    }
}

/// Swap can take other programs' pages, but a table that is itself swapped is of no use.
fn in_computer(root: &Path) -> Option<u64> {
    let [total, available, swap] = ["MemTotal:", "MemAvailable:", "SwapFree:"]
        .map(|label| figure(&root.join("proc/meminfo"), label));
    let free = available.or(total)? + swap.unwrap_or(0);
    Some(free.min(total?) * KIBIBYTE)
}

/// What `ulimit -v` leaves.
fn in_address_space(root: &Path) -> Option<u64> {
    let limit = figure(&root.join("proc/self/limits"), "Max address space")?;
    Some(limit.saturating_sub(figure(&root.join("proc/self/status"), "VmSize:")? * KIBIBYTE))
}

impl Groups {
    /// The least that is left in our group and in those above it.
    fn free_bytes(&self, root: &Path) -> Option<u64> {
        let memberships = fs::read_to_string(root.join("proc/self/cgroup")).ok()?;
        let marker = format!(":{}:/", self.controller);
        let (_, own) = memberships.lines().find_map(|line| line.split_once(&marker))?;
        let free_in = |group: &Path| {
            let folder = root.join(self.mount).join(group);
            let limit =
                self.limit_files.iter().filter_map(|name| figure(&folder.join(name), "")).min()?;
            let used =
                self.usage.iter().filter_map(|label| figure(&folder.join("memory.stat"), label));
            Some(limit.saturating_sub(used.sum()))
        };
        Path::new(own).ancestors().filter_map(free_in).min()
    }
}

/// The number after `label` at the start of a line. A word such as `unlimited` gives none.
fn figure(file: &Path, label: &str) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const COMPUTER: (&str, &str) =
        ("proc/meminfo", "MemTotal: 8192000 kB\nMemFree: 1 kB\nMemAvailable: 4096000 kB\n");

    fn free_with(files: &[(&str, &str)]) -> usize {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        FreeMemory::below(root.path()).mebibytes + RESERVED_MEBIBYTES
    }

    #[test]
    fn memory_in_use_is_not_free_and_swap_adds_no_more_than_is_installed() {
        assert_eq!(free_with(&[COMPUTER]), 4000);
        let with_swap = format!("{}SwapFree: 99999999 kB\n", COMPUTER.1);
        assert_eq!(free_with(&[(COMPUTER.0, &with_swap)]), 8000);
        assert_eq!(free_with(&[]), usize::MAX / MEBIBYTE);
    }

    #[test]
    fn a_container_limits_in_either_version_and_at_any_level() {
        let second = [
            COMPUTER,
            ("proc/self/cgroup", "0::/pod/job\n"),
            ("sys/fs/cgroup/pod/job/memory.max", "max\n"),
            ("sys/fs/cgroup/pod/memory.max", "1073741824\n"),
            ("sys/fs/cgroup/pod/memory.stat", "anon_thp 0\nanon 25165824\nfile 999999999\n"),
        ];
        assert_eq!(free_with(&second), 1000);
        let throttled = [
            ("sys/fs/cgroup/pod/job/memory.high", "536870912\n"),
            ("sys/fs/cgroup/pod/job/memory.stat", "anon 4194304\nshmem 8388608\nshmem_thp 99\n"),
        ];
        assert_eq!(free_with(&[&second[..], &throttled].concat()), 500);
        let first = [
            COMPUTER,
            ("proc/self/cgroup", "5:cpu:/\n4:memory:/hidden\n0::/\n"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "536870912\n"),
        ];
        assert_eq!(free_with(&first), 512);
    }
}
