//! Hints to the CPU and the kernel about large tables in memory. Neither changes any result.

#![allow(unsafe_code, reason = "the hints are an intrinsic and a system call")]

/// Starts to bring `place` into the cache.
#[inline]
pub fn prefetch<T>(place: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch neither reads nor writes.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every 64-bit ARM CPU has the instruction, and it neither reads nor writes.
    unsafe {
        let place = std::ptr::from_ref(place);
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) place, options(nostack, readonly, preserves_flags));
    }
    #[cfg(all(target_family = "wasm", not(target_feature = "atomics")))]
    if size_of::<T>() > 0 {
        // WebAssembly has no prefetch, but the CPU runs on past a load whose value is not used.
        // SAFETY: the byte is within `place`, any value will do, and there is no other thread.
        unsafe { std::ptr::from_ref(place).cast::<std::mem::MaybeUninit<u8>>().read_volatile() };
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = place;
}

/// Asks for huge pages, with which a probe seldom misses the TLB. A refusal does no harm.
pub fn advise_huge_pages<T>(places: &[T]) {
    #[cfg(target_os = "linux")]
    // SAFETY: the range is memory that we own, and this advice leaves its contents alone.
    unsafe {
        const HUGE_PAGE: usize = 2 << 20;
        let start = places.as_ptr().cast::<libc::c_void>().cast_mut();
        let skipped = start.addr().wrapping_neg() % HUGE_PAGE;
        let length = size_of_val(places).saturating_sub(skipped);
        libc::madvise(start.wrapping_byte_add(skipped), length, libc::MADV_HUGEPAGE);
    }
    #[cfg(not(target_os = "linux"))]
    let _ = places;
}
