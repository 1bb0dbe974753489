//! Downloads the manifest's files. `curl` does the HTTP, which keeps a TLS stack out of every chore's build.

use super::extract;
use super::manifest::{Entry, Form};
use crate::process;
use anyhow::{Context, Result, anyhow};
use ruzstd::decoding::StreamingDecoder;
use std::{
    fs,
    io::{Read, Write},
    path::{Path, PathBuf},
    process::Command,
};

pub struct Server<'a> {
    pub base_url: &'a str,
    pub timeout_seconds: u32,
}

impl Server<'_> {
    fn get(&self, origin: &str) -> Result<Vec<u8>> {
        let url = format!("{}/{origin}", self.base_url.trim_end_matches('/'));
        let host = url.strip_prefix("https://").or(url.strip_prefix("http://"));
        let host = host.with_context(|| format!("{:?} is not an http or https URL", self.base_url))?;
        let mut curl = Command::new("curl");
        curl.args(["--disable", "--silent", "--show-error", "--fail", "--location", "--globoff"]);
        curl.args(["--max-filesize", "64M", "--connect-timeout", "20"]);
        curl.args(["--max-time", &self.timeout_seconds.to_string()]);
        if matches!(host.split([':', '/']).next(), Some("127.0.0.1" | "localhost")) {
            // A proxy cannot reach a server on this machine.
            curl.args(["--noproxy", "*"]);
        }
        process::output(curl.arg(&url)).context(url)
    }
}

/// The files that none of the folders has, with the archives that they come from.
pub fn absent(mut entries: Vec<Entry>, folders: &[PathBuf]) -> Vec<Entry> {
    let is_absent = |entry: &&Entry| !folders.iter().any(|folder| folder.join(&entry.file).exists());
    let origins = Vec::from_iter(entries.iter().filter(is_absent).map(|entry| entry.origin.clone()));
    entries.retain(|entry| origins.contains(&entry.origin));
    entries
}

/// Brings `folder` up to date and returns a summary. It stops at the first failure; a second run resumes.
pub fn all(entries: &[Entry], server: &Server, folder: &Path) -> Result<String> {
    let (verbatim, derived): (Vec<_>, Vec<_>) =
        entries.iter().partition(|entry| entry.form == Form::Verbatim);
    let (mut written, mut kept) = (0, 0);
    for entry in verbatim.iter().chain(&derived) {
        let path = folder.join(&entry.file);
        if fs::read(&path).is_ok_and(|bytes| entry.verify(&bytes).is_ok()) {
            kept += 1;
            continue;
        }
        eprintln!("fetching {}", entry.file);
        let install = || {
            let bytes = match &entry.form {
                Form::Verbatim => server.get(&entry.origin)?,
                Form::Extracted(template) => extract::fill(template, &server.get(&entry.origin)?)?,
                Form::Decompressed => {
                    let archive = verbatim.iter().find(|archive| archive.origin == entry.origin);
                    decompress(
                        &folder.join(&archive.context("the manifest does not list its archive")?.file),
                    )?
                }
            };
            entry.verify(&bytes)?;
            write_atomically(&path, &bytes).with_context(|| format!("cannot write {}", path.display()))
        };
        install().with_context(|| format!("cannot fetch {}", entry.file))?;
        written += 1;
    }
    Ok(format!("{}: {written} files written, {kept} already right", folder.display()))
}

fn decompress(archive: &Path) -> Result<Vec<u8>> {
    let (compressed, mut bytes) = (fs::read(archive)?, Vec::new());
    let decoder = StreamingDecoder::new(&compressed[..]);
    decoder.map_err(|error| anyhow!("{}: {error}", archive.display()))?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// An interrupted run must not leave part of a file where a test would read it.
fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().context("it has no folder")?;
    fs::create_dir_all(folder)?;
    let mut partial = tempfile::NamedTempFile::new_in(folder)?;
    partial.write_all(bytes)?;
    partial.persist(path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::{super::manifest::sha256, *};
    use ruzstd::encoding::{CompressionLevel, compress_to_vec};
    use std::{
        io::{BufRead, BufReader},
        net::TcpListener,
        thread,
    };

    const DATA: &[u8] = b"index,secret key\n0,03\n";

    fn archive() -> Vec<u8> {
        compress_to_vec(DATA, CompressionLevel::Fastest)
    }

    /// Starts a loopback server whose behaviour the path chooses, and returns its URL.
    fn serve() -> String {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/", listener.local_addr().unwrap());
        thread::spawn(move || {
            let mut stalled = Vec::new();
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let request: String = lines.take_while(|line| !line.is_empty()).collect();
                let (status, body, missing) = match request.split(' ').nth(1) {
                    Some("/good") => (200, DATA.to_vec(), 0),
                    Some("/archive") => (200, archive(), 0),
                    Some("/wrong") => (200, b"something else".to_vec(), 0),
                    Some("/truncated") => (200, DATA[..5].to_vec(), DATA.len() - 5),
                    Some("/stalled") => {
                        stalled.push(stream);
                        continue;
                    }
                    _ => (404, Vec::new(), 0),
                };
                let head = format!("HTTP/1.1 {status} -\r\nContent-Length: {}\r\n\r\n", body.len() + missing);
                stream.write_all(&[head.as_bytes(), &body].concat()).unwrap();
            }
        });
        url
    }

    fn entry(file: &str, origin: &str, content: &[u8], form: Form) -> Entry {
        Entry { file: file.into(), origin: origin.into(), sha256: sha256(content), form }
    }

    fn fetch(origin: &str, folder: &Path) -> Result<String> {
        let timeout_seconds = if origin == "stalled" { 1 } else { 60 };
        let server = Server { base_url: &serve(), timeout_seconds };
        all(&[entry("set/file", origin, DATA, Form::Verbatim)], &server, folder)
    }

    #[test]
    fn a_file_is_fetched_only_while_it_is_absent_or_wrong() {
        let folder = tempfile::tempdir().unwrap();
        let (folder, file) = (folder.path(), folder.path().join("set/file"));
        assert!(fetch("good", folder).unwrap().contains("1 files written, 0 already right"));
        // This origin would give 404 if it were asked for.
        assert!(fetch("absent", folder).unwrap().contains("0 files written, 1 already right"));
        fs::write(&file, "damaged").unwrap();
        fetch("good", folder).unwrap();
        assert_eq!(fs::read(&file).unwrap(), DATA);
        assert_eq!(fs::read_dir(folder.join("set")).unwrap().count(), 1);
    }

    #[test]
    fn a_failed_download_names_its_cause_and_writes_nothing() {
        // curl's codes 18 and 28 are a partial file and a time-out.
        for (origin, cause) in
            [("wrong", "SHA-256"), ("absent", "404"), ("truncated", "(18)"), ("stalled", "(28)")]
        {
            let folder = tempfile::tempdir().unwrap();
            let error = format!("{:#}", fetch(origin, folder.path()).unwrap_err());
            assert!(error.contains("cannot fetch set/file") && error.contains(cause), "{error}");
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
        }
    }

    #[test]
    fn a_decompressed_file_comes_from_its_archive_and_an_extract_from_its_text() {
        let entries = [
            entry("raw.bin", "archive", DATA, Form::Decompressed),
            entry("raw.zst", "archive", &archive(), Form::Verbatim),
            entry("prose.json", "good", b"[secret]", Form::Extracted("[<6+6>]".into())),
        ];
        let folder = tempfile::tempdir().unwrap();
        all(&entries, &Server { base_url: &serve(), timeout_seconds: 60 }, folder.path()).unwrap();
        assert_eq!(fs::read(folder.path().join("raw.bin")).unwrap(), DATA);
        assert_eq!(fs::read(folder.path().join("prose.json")).unwrap(), b"[secret]");
    }

    #[test]
    fn only_what_no_folder_has_is_fetched_unasked() {
        let entries = vec![
            entry("held", "absent", DATA, Form::Verbatim),
            entry("wanted", "good", DATA, Form::Verbatim),
            entry("raw.bin", "archive", DATA, Form::Decompressed),
            entry("raw.zst", "archive", &archive(), Form::Verbatim),
            entry("prose.json", "wrong", b"some", Form::Extracted("<0+4>".into())),
        ];
        let [shared, downloads] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        fs::write(shared.path().join("held"), DATA).unwrap();
        fs::write(shared.path().join("raw.zst"), archive()).unwrap();
        let folders = [shared.path().into(), downloads.path().into()];
        let wanted = absent(entries, &folders);
        assert!(wanted.iter().map(|entry| &entry.file).eq(["wanted", "raw.bin", "raw.zst", "prose.json"]));
        all(&wanted, &Server { base_url: &serve(), timeout_seconds: 60 }, downloads.path()).unwrap();
        assert!(absent(wanted, &folders).is_empty());
    }
}
