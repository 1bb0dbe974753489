//! Which back end runs.

use core::fmt;
use core::str::FromStr;
#[cfg(feature = "force-backend")]
use core::sync::atomic::{AtomicU8, Ordering};

/// An implementation of the arithmetic. Results never depend on which one runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// Plain Rust on 64×64→128-bit products.
    Portable64,
    /// Plain Rust on 32×32→64-bit products.
    Portable32,
    /// x86-64 assembly with `mulx`, `adcx` and `adox`, on CPUs that also have AVX2.
    Adx,
    /// Four items at once in AVX2 registers.
    Avx2,
    /// AVX-512's 52-bit multiplier: eight items at once, or one operation across the lanes.
    Avx512Ifma,
    /// ARM64 assembly with `adcs` and `sbcs`.
    Arm64,
    /// Two items at once in ARM64's NEON registers. It runs only when forced.
    Neon,
    /// Two items at once in WebAssembly, when built with `-C target-feature=+simd128`.
    Simd128,
    /// The same multiplier as [`Avx512Ifma`](Self::Avx512Ifma) on four lanes, in CPUs without AVX-512.
    AvxIfma,
}

/// Why a back end cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BackendError {
    /// No back end has that name.
    UnknownName,
    /// This CPU lacks the back end's instructions.
    Unavailable(Backend),
}

const PORTABLE: Backend =
    if cfg!(target_pointer_width = "64") { Backend::Portable64 } else { Backend::Portable32 };

/// The vector back ends that batches prefer to single operations, best first. NEON is not among them: by
/// estimate it wins on cores with a slow 64-bit multiplier, and loses on recent ones.
const VECTORS: [Backend; 4] = [Backend::Avx512Ifma, Backend::AvxIfma, Backend::Avx2, Backend::Simd128];

impl Backend {
    /// Every back end, whether or not this CPU can run it.
    pub const ALL: &[Backend] = &[
        Self::Portable64,
        Self::Portable32,
        Self::Adx,
        Self::Avx2,
        Self::Avx512Ifma,
        Self::Arm64,
        Self::Neon,
        Self::Simd128,
        Self::AvxIfma,
    ];

    /// The back end of a single multiplication of a point.
    #[inline]
    pub fn single() -> Self {
        match Self::batch() {
            backend @ (Self::Avx512Ifma | Self::AvxIfma) => backend,
            _ => Self::one_lane(),
        }
    }

    /// The back end of all that does not run in lanes, such as an inversion.
    #[inline]
    pub fn one_lane() -> Self {
        match forced(ONE_LANE) {
            Some(backend) => backend,
            _ if Self::Adx.is_available() => Self::Adx,
            _ if Self::Arm64.is_available() => Self::Arm64,
            _ => PORTABLE,
        }
    }

    /// The back end of batches.
    #[inline]
    pub fn batch() -> Self {
        forced(BATCH)
            .or_else(|| VECTORS.into_iter().find(|vector| vector.is_available()))
            .unwrap_or_else(Self::one_lane)
    }

    /// How many items of a batch the back end works on at once.
    #[inline]
    pub const fn lanes(self) -> usize {
        match self {
            Self::Portable64 | Self::Portable32 | Self::Adx | Self::Arm64 => 1,
            Self::Neon | Self::Simd128 => 2,
            Self::Avx2 | Self::AvxIfma => 4,
            Self::Avx512Ifma => 8,
        }
    }

    /// Whether this CPU can run the back end.
    #[inline]
    pub fn is_available(self) -> bool {
        match self {
            Self::Portable64 | Self::Portable32 => true,
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            // Valgrind runs ADX but hides it from `cpuid`.
            Self::Adx => adx::get() || (cfg!(fastk1_valgrind) && avx2::get()),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Avx2 => avx2::get(),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Avx512Ifma => avx512ifma::get(),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            // `cargo xtask emulate avxifma` runs it on AVX-512's forms of the same instructions.
            Self::AvxIfma => {
                if cfg!(fastk1_evex) {
                    avx512ifma::get()
                } else {
                    avxifma::get()
                }
            }
            Self::Arm64 => cfg!(all(target_arch = "aarch64", target_pointer_width = "64")),
            Self::Neon => {
                cfg!(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))
            }
            Self::Simd128 => cfg!(all(target_arch = "wasm32", target_feature = "simd128")),
            #[allow(unreachable_patterns)]
            _ => false,
        }
    }

    /// Makes the whole process use one back end, for tests and benchmarks; `None` restores the automatic choice.
    /// Under one with several [`lanes`](Self::lanes), what it cannot do runs as on a CPU that has no better one.
    #[cfg(feature = "force-backend")]
    pub fn force(backend: Option<Self>) -> Result<(), BackendError> {
        if let Some(backend) = backend.filter(|backend| !backend.is_available()) {
            return Err(BackendError::Unavailable(backend));
        }
        for (role, backend) in [(ONE_LANE, backend.filter(|backend| backend.lanes() == 1)), (BATCH, backend)]
        {
            FORCED[role].store(backend.map_or(u8::MAX, |backend| backend as u8), Ordering::Relaxed);
        }
        Ok(())
    }

    fn name(self) -> &'static str {
        match self {
            Self::Portable64 => "portable64",
            Self::Portable32 => "portable32",
            Self::Adx => "adx",
            Self::Avx2 => "avx2",
            Self::Avx512Ifma => "avx512ifma",
            Self::Arm64 => "arm64",
            Self::Neon => "neon",
            Self::Simd128 => "simd128",
            Self::AvxIfma => "avxifma",
        }
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
cpufeatures::new!(adx, "adx", "bmi1", "bmi2", "avx2");
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
cpufeatures::new!(avx2, "avx2");
// The compiler takes AVX-512F to imply the last two.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
cpufeatures::new!(avx512ifma, "avx512ifma", "avx512f", "avx512vl", "avx2", "fma");
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
cpufeatures::new!(avxifma, "avxifma", "avx2");

const ONE_LANE: usize = 0;
const BATCH: usize = 1;

/// For each role, an index into [`Backend::ALL`], or past its end for none.
#[cfg(feature = "force-backend")]
static FORCED: [AtomicU8; 2] = [const { AtomicU8::new(u8::MAX) }; 2];

#[inline(always)]
fn forced(_role: usize) -> Option<Backend> {
    #[cfg(feature = "force-backend")]
    return Backend::ALL.get(usize::from(FORCED[_role].load(Ordering::Relaxed))).copied();
    #[cfg(not(feature = "force-backend"))]
    None
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Backend {
    type Err = BackendError;

    fn from_str(name: &str) -> Result<Self, BackendError> {
        let known = Self::ALL.iter().find(|backend| backend.name().eq_ignore_ascii_case(name));
        known.copied().ok_or(BackendError::UnknownName)
    }
}

impl fmt::Display for BackendError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownName => {
                f.write_str("no back end has that name; the names are")?;
                Backend::ALL.iter().try_for_each(|backend| write!(f, " {backend}"))
            }
            Self::Unavailable(backend) => write!(f, "this CPU cannot run the {backend} back end"),
        }
    }
}

impl core::error::Error for BackendError {}
