//! Hints to the CPU and the kernel about the hash table's memory. Neither changes any result.

#![allow(unsafe_code, reason = "the hints are an intrinsic and a system call")]

use std::sync::atomic::AtomicU64;

/// Starts to bring `place` into the cache.
#[inline]
pub fn prefetch<T>(place: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch neither reads nor writes.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = place;
}

/// Asks for huge pages, with which a probe seldom misses the TLB. A refusal does no harm.
pub fn advise_huge_pages(words: &[AtomicU64]) {
    #[cfg(target_os = "linux")]
    // SAFETY: the range is memory that we own, and this advice leaves its contents alone.
    unsafe {
        libc::madvise(words.as_ptr().cast_mut().cast(), size_of_val(words), libc::MADV_HUGEPAGE);
    }
    #[cfg(not(target_os = "linux"))]
    let _ = words;
}
