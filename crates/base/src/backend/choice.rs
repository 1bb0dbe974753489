//! Which back end runs.

use core::fmt;
use core::str::FromStr;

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
    /// Four items at once in AVX2 registers. It runs batches only.
    Avx2,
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

impl Backend {
    /// Every back end, whether or not this CPU can run it.
    pub const ALL: &[Backend] = &[Self::Portable64, Self::Portable32, Self::Adx, Self::Avx2];

    /// The back end of single operations.
    #[inline]
    pub fn single() -> Self {
        match forced() {
            Some(backend) if backend != Self::Avx2 => backend,
            _ if Self::Adx.is_available() => Self::Adx,
            _ => PORTABLE,
        }
    }

    /// The back end of batches.
    #[inline]
    pub fn batch() -> Self {
        forced().unwrap_or_else(|| if Self::Avx2.is_available() { Self::Avx2 } else { Self::single() })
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
            #[allow(unreachable_patterns)]
            _ => false,
        }
    }

    /// Makes the whole process use one back end, for tests and benchmarks; `None` restores the automatic choice.
    /// Under [`Avx2`](Self::Avx2), single operations keep the automatic choice.
    #[cfg(feature = "force-backend")]
    pub fn force(backend: Option<Self>) -> Result<(), BackendError> {
        if let Some(backend) = backend.filter(|backend| !backend.is_available()) {
            return Err(BackendError::Unavailable(backend));
        }
        FORCED.store(backend.map_or(u8::MAX, |backend| backend as u8), core::sync::atomic::Ordering::Relaxed);
        Ok(())
    }

    fn name(self) -> &'static str {
        match self {
            Self::Portable64 => "portable64",
            Self::Portable32 => "portable32",
            Self::Adx => "adx",
            Self::Avx2 => "avx2",
        }
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
cpufeatures::new!(adx, "adx", "bmi1", "bmi2", "avx2");
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
cpufeatures::new!(avx2, "avx2");

/// An index into [`Backend::ALL`], or past its end for none.
#[cfg(feature = "force-backend")]
static FORCED: core::sync::atomic::AtomicU8 = core::sync::atomic::AtomicU8::new(u8::MAX);

#[inline(always)]
fn forced() -> Option<Backend> {
    #[cfg(feature = "force-backend")]
    return Backend::ALL.get(usize::from(FORCED.load(core::sync::atomic::Ordering::Relaxed))).copied();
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
