//! Choosing an instruction set at run time. Each kernel is written once, over `fearless_simd`.

use std::env;

use fearless_simd::{Level, Simd, prelude::*, u8x32, u8x64};

use crate::error::quote;
use crate::{Error, Result};

/// Every instruction set that `QUEENS_SIMD` can name, narrowest first.
const NAMES: [&str; 5] = ["scalar", "simd128", "neon", "avx2", "avx512"];

/// Evaluates `$kernel`, compiled for the instruction set `$level`, with its token as `$simd`.
///
/// Unlike the macro of `fearless_simd`, it leaves out the SSE levels, which would nearly double
/// the size of the program for processors older than 2013.
macro_rules! dispatch {
    ($level:expr, $simd:ident => $kernel:expr) => {
        match $level {
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Avx512(token) => dispatch!(@on token, $simd => $kernel),
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Avx2(token) => dispatch!(@on token, $simd => $kernel),
            #[cfg(target_arch = "aarch64")]
            fearless_simd::Level::Neon(token) => dispatch!(@on token, $simd => $kernel),
            #[cfg(target_family = "wasm")]
            level => fearless_simd::dispatch!(level, $simd => $kernel),
            #[cfg(not(target_family = "wasm"))]
            _ => dispatch!(@on fearless_simd::Fallback::new(), $simd => $kernel),
        }
    };
    (@on $token:expr, $simd:ident => $kernel:expr) => {{
        let $simd = $token;
        fearless_simd::Simd::vectorize($simd, #[inline(always)] || $kernel)
    }};
}
pub(crate) use dispatch;

/// The instruction sets that this processor runs, narrowest first.
pub(crate) fn levels() -> Vec<(&'static str, Level)> {
    let levels = [
        #[cfg(not(target_family = "wasm"))]
        ("scalar", Some(Level::fallback())),
        // A WebAssembly build has one level, fixed when it is compiled.
        #[cfg(target_family = "wasm")]
        (if cfg!(target_feature = "simd128") { "simd128" } else { "scalar" }, Some(Level::new())),
        #[cfg(target_arch = "aarch64")]
        ("neon", Level::new().as_neon().map(Level::Neon)),
        #[cfg(target_arch = "x86_64")]
        ("avx2", Level::new().as_avx2().map(Level::Avx2)),
        #[cfg(target_arch = "x86_64")]
        ("avx512", Level::new().as_avx512().map(Level::Avx512)),
    ];
    levels.into_iter().filter_map(|(name, level)| Some((name, level?))).collect()
}

/// The widest instruction set that the processor runs and `QUEENS_SIMD` allows, with its name.
pub(crate) fn chosen() -> Result<(&'static str, Level)> {
    let rank = |name: &str| NAMES.iter().position(|known| known.eq_ignore_ascii_case(name));
    let cap = env::var_os("QUEENS_SIMD").unwrap_or_default();
    let widest = match cap.to_string_lossy().trim() {
        "" => NAMES.len(),
        cap => rank(cap).ok_or_else(|| {
            let names = NAMES.join(", ");
            Error::invalid(format!("QUEENS_SIMD is {}; it must be one of {names}", quote(cap)))
        })?,
    };
    let levels = levels();
    Ok(*levels.iter().rfind(|&&(name, _)| rank(name) <= Some(widest)).unwrap_or(&levels[0]))
}

/// Interleaves the bytes of each 16-byte block of `a` with those of the same block of `b`: the
/// low halves of the blocks in the first result, and the high halves in the second.
///
/// On x86 that is one quick instruction, where interleaving whole vectors is several slow ones.
#[inline(always)]
pub(crate) fn zip_within_blocks<S: Simd>(a: u8x64<S>, b: u8x64<S>) -> (u8x64<S>, u8x64<S>) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = a.simd.level().as_avx512() {
        let (low, high) = x86::zip_512(avx512, a.into(), b.into());
        return (low.simd_into(a.simd), high.simd_into(a.simd));
    }
    let ((a0, a1), (b0, b1)) = (a.split(), b.split());
    let ((low0, high0), (low1, high1)) = (zip_two_blocks(a0, b0), zip_two_blocks(a1, b1));
    (low0.combine(low1), high0.combine(high1))
}

#[inline(always)]
fn zip_two_blocks<S: Simd>(a: u8x32<S>, b: u8x32<S>) -> (u8x32<S>, u8x32<S>) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = a.simd.level().as_avx2() {
        let (low, high) = x86::zip_256(avx2, a.into(), b.into());
        return (low.simd_into(a.simd), high.simd_into(a.simd));
    }
    let ((a0, a1), (b0, b1)) = (a.split(), b.split());
    let ((low0, high0), (low1, high1)) = (a0.interleave(b0), a1.interleave(b1));
    (low0.combine(low1), high0.combine(high1))
}

/// The even 16-byte blocks of `a` and `b`, and the odd ones.
#[inline(always)]
pub(crate) fn unzip_blocks<S: Simd>(a: u8x64<S>, b: u8x64<S>) -> (u8x64<S>, u8x64<S>) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = a.simd.level().as_avx512() {
        let (even, odd) = x86::unzip_512(avx512, a.into(), b.into());
        return (even.simd_into(a.simd), odd.simd_into(a.simd));
    }
    let ((a01, a23), (b01, b23)) = (a.split(), b.split());
    let [(a0, a1), (a2, a3), (b0, b1), (b2, b3)] =
        [a01.split(), a23.split(), b01.split(), b23.split()];
    (a0.combine(a2).combine(b0.combine(b2)), a1.combine(a3).combine(b1.combine(b3)))
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn zip_512(_avx512: Avx512, a: __m512i, b: __m512i) -> (__m512i, __m512i) {
            (_mm512_unpacklo_epi8(a, b), _mm512_unpackhi_epi8(a, b))
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn unzip_512(_avx512: Avx512, a: __m512i, b: __m512i) -> (__m512i, __m512i) {
            (
                _mm512_shuffle_i64x2::<0b10_00_10_00>(a, b),
                _mm512_shuffle_i64x2::<0b11_01_11_01>(a, b),
            )
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn zip_256(_avx2: Avx2, a: __m256i, b: __m256i) -> (__m256i, __m256i) {
            (_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b))
        }
    );
}
