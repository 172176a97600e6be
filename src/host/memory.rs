//! Whether the system has memory to spare.
//!
//! Linux grants more memory than it has, and kills the process that then touches it. Other systems
//! refuse the request or swap, and have none of these files.

use std::fs::read_to_string;

pub fn can_spare(megabytes: usize) -> bool {
    let bytes = (megabytes as u64).saturating_mul(1 << 20);
    [free_in_system(), free_in_container()].into_iter().flatten().all(|free| bytes <= free)
}

fn free_in_system() -> Option<u64> {
    Some(field("/proc/meminfo", "MemAvailable:")? << 10)
}

fn free_in_container() -> Option<u64> {
    let limit: u64 = read_to_string("/sys/fs/cgroup/memory.max").ok()?.trim().parse().ok()?;
    Some(limit.saturating_sub(field("/sys/fs/cgroup/memory.stat", "anon")?))
}

/// The number that follows the word `name` in a file.
fn field(path: &str, name: &str) -> Option<u64> {
    let text = read_to_string(path).ok()?;
    text.split_whitespace().skip_while(|&word| word != name).nth(1)?.parse().ok()
}
