//! Keeps compiled kernels on disk. They will see secret keys, so a file is read only if nobody else could have written
//! it. The cache only saves time: whatever goes wrong with it, the kernels are compiled again.
//!
//! A file is named by the hash of its compiler, device and source. It holds a hash of that name and the code, and then
//! the code. Another layout gets another tag, and so other names.

use fastk1_hash::Sha256;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, process};

const TAG: &[u8] = b"fastk1/gpu-cache/1";

/// The place of one program.
pub struct Cache {
    path: PathBuf,
    key: [u8; 32],
}

impl Cache {
    pub fn of_user(target: &str, source: &str) -> Option<Self> {
        let absolute = |variable| env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
        let folder = if env::var_os("FASTK1_GPU_CACHE").is_some() {
            absolute("FASTK1_GPU_CACHE")?
        } else if cfg!(windows) {
            absolute("LOCALAPPDATA")?.join("fastk1").join("gpu")
        } else {
            absolute("XDG_CACHE_HOME").or_else(|| Some(absolute("HOME")?.join(".cache")))?.join("fastk1/gpu")
        };
        Self::within(&folder, target, source)
    }

    fn within(folder: &Path, target: &str, source: &str) -> Option<Self> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder).ok()?;
        fs::metadata(folder).ok().filter(is_private)?;
        let key =
            Sha256::tagged(TAG).chain(target.as_bytes()).chain(&[0]).chain(source.as_bytes()).finalize();
        Some(Self { path: folder.join(String::from_iter(key.map(|byte| format!("{byte:02x}")))), key })
    }

    fn checksum(&self, code: &[u8]) -> [u8; 32] {
        Sha256::new().chain(&self.key).chain(code).finalize()
    }

    pub fn read(&self) -> Option<Vec<u8>> {
        let mut file = fs::File::open(&self.path).ok()?;
        // Of the open file, so that it cannot be swapped after the check.
        file.metadata().ok().filter(|metadata| metadata.is_file() && is_private(metadata))?;
        let (mut checksum, mut code) = ([0; 32], Vec::new());
        file.read_exact(&mut checksum).and_then(|()| file.read_to_end(&mut code)).ok()?;
        (checksum == self.checksum(&code)).then_some(code)
    }

    pub fn write(&self, code: &[u8]) {
        static WRITES: AtomicUsize = AtomicUsize::new(0);
        let draft =
            self.path.with_extension(format!("{}-{}", process::id(), WRITES.fetch_add(1, Ordering::Relaxed)));
        let write = || -> io::Result<()> {
            let mut options = fs::OpenOptions::new();
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            options
                .write(true)
                .create_new(true)
                .open(&draft)?
                .write_all(&[&self.checksum(code), code].concat())?;
            fs::rename(&draft, &self.path)
        };
        if write().is_err() {
            let _ = fs::remove_file(&draft);
        }
    }
}

#[cfg(unix)]
fn is_private(metadata: &fs::Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    // SAFETY: POSIX gives it this type, and it always succeeds.
    unsafe extern "C" {
        safe fn geteuid() -> u32;
    }
    metadata.uid() == geteuid() && metadata.mode() & 0o022 == 0
}

/// A profile's folders are closed to other users.
#[cfg(not(unix))]
fn is_private(_: &fs::Metadata) -> bool {
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled() -> (tempfile::TempDir, Cache) {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::within(&folder.path().join("a/b"), "target", "source").unwrap();
        assert_eq!(cache.read(), None);
        cache.write(b"code");
        assert_eq!(cache.read().unwrap(), b"code");
        (folder, cache)
    }

    #[test]
    fn code_for_another_target_or_source_is_not_read_even_under_this_name() {
        let (_folder, cache) = filled();
        for (target, source) in [("other", "source"), ("target", "other"), ("targets", "ource")] {
            let other = Cache::within(cache.path.parent().unwrap(), target, source).unwrap();
            assert_ne!(other.path, cache.path);
            fs::copy(&cache.path, &other.path).unwrap();
            assert_eq!(other.read(), None);
        }
    }

    #[test]
    fn a_damaged_file_is_ignored_and_replaced() {
        let (_folder, cache) = filled();
        let whole = fs::read(&cache.path).unwrap();
        for at in 0..whole.len() {
            let mut changed = whole.clone();
            changed[at] ^= 1;
            for damaged in [&changed, &whole[..at]] {
                fs::write(&cache.path, damaged).unwrap();
                assert_eq!(cache.read(), None);
            }
        }
        cache.write(b"new");
        assert_eq!(cache.read().unwrap(), b"new");
        assert_eq!(fs::read_dir(cache.path.parent().unwrap()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn what_others_may_write_is_not_trusted() {
        use std::os::unix::fs::PermissionsExt;
        let (_folder, cache) = filled();
        let folder = cache.path.parent().unwrap();
        for mode in [0o720, 0o702] {
            fs::set_permissions(&cache.path, fs::Permissions::from_mode(mode)).unwrap();
            assert_eq!(cache.read(), None);
            fs::set_permissions(folder, fs::Permissions::from_mode(mode)).unwrap();
            assert!(Cache::within(folder, "target", "source").is_none());
        }
    }
}
