//! The instruction set that the lanes and the maps work with.

use fearless_simd::{Level, Simd};
use std::sync::OnceLock;

/// The machine's best, unless `IFSIM_SIMD` names another that it has.
#[inline]
pub fn level() -> Level {
    static CHOSEN: OnceLock<Level> = OnceLock::new();
    *CHOSEN.get_or_init(|| {
        let wanted = std::env::var("IFSIM_SIMD").unwrap_or_default();
        let all = levels();
        all.iter().find(|(name, _)| *name == wanted).unwrap_or(&all[0]).1
    })
}

/// All that this machine has, by name, the best first.
pub fn levels() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let levels = [
        ("avx512", best.as_avx512().map(Simd::level)),
        ("avx2", best.as_avx2().map(Simd::level)),
        ("sse2", best.as_sse2().map(Simd::level)),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let levels = [("native", Some(fearless_simd::dispatch!(best, simd => Simd::level(simd))))];
    levels.into_iter().filter_map(|(name, level)| Some((name, level?))).collect()
}
