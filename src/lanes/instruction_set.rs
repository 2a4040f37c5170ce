//! The instruction sets that the kernel is compiled for.

use fearless_simd::Level;
use std::sync::OnceLock;

#[derive(Clone, Copy, Debug)]
pub struct InstructionSet(pub(super) Level);

impl InstructionSet {
    /// The set for the lanes, unless `IFSIM_LANES=off` asks for the scalar path.
    pub fn chosen() -> Option<Self> {
        static IS_OFF: OnceLock<bool> = OnceLock::new();
        let is_off = IS_OFF.get_or_init(|| std::env::var("IFSIM_LANES").is_ok_and(|lanes| lanes == "off"));
        (!is_off).then(Self::best)
    }

    pub fn best() -> Self {
        Self(model::simd::level())
    }

    /// All that this machine has, by name, the best first.
    pub fn all() -> Vec<(&'static str, Self)> {
        model::simd::levels().into_iter().map(|(name, level)| (name, Self(level))).collect()
    }
}

/// Evaluates an expression with a set's two widths. Unlike `dispatch!` it leaves SSE4.2 out, which few
/// machines stop at.
macro_rules! on_set {
    ($set:expr, $narrow:ident, $wide:ident => $call:expr) => {{
        use $crate::vector::*;
        macro_rules! with {
            ($widths:expr) => {{
                let ($narrow, $wide) = $widths;
                $call
            }};
        }
        let level = $set.0;
        #[cfg(target_arch = "x86_64")]
        let result = match (level.as_avx512(), level.as_avx2(), level.as_sse2()) {
            (Some(simd), ..) => with!((Narrow(simd), Wide(simd))),
            (_, Some(simd), _) => with!((Narrow(simd), Wide(simd))),
            (.., Some(simd)) => with!((Outlined(Narrow(simd)), Outlined(Wide(simd)))),
            _ => unreachable!("every x86-64 machine has SSE2"),
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!(level, simd => with!((Narrow(simd), Wide(simd))));
        result
    }};
}

pub(super) use on_set;
