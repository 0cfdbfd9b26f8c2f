//! Big tables: making them, and reaching into them without waiting.

#![allow(unsafe_code)]

/// A table of one value, built on the heap because it may not fit the stack.
pub fn blank<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].try_into().unwrap_or_else(|_| unreachable!("the vector has N items"))
}

/// Starts fetching a value into the CPU's cache.
#[inline(always)]
pub fn prefetch<T>(_value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch changes nothing that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_value).cast());
    }
}

/// With small pages, nearly every probe would also miss the CPU's cache of page addresses.
#[cfg(target_os = "linux")]
pub fn ask_for_huge_pages<T>(memory: &mut [T]) {
    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(2 << 20);
    if let Some(length) = size_of_val(memory).checked_sub(skipped) {
        // SAFETY: the range lies within `memory`, and this advice never changes what it holds.
        unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
}
