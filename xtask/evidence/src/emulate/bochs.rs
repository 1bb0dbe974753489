//! Boots Linux in Bochs, and runs the host's own programs there. It has no network.

use super::lacks;
use crate::{process, workspace};
use anyhow::{Context, Result, bail};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, thread};

/// Bochs's name for a CPU on which this back end is the default.
fn model(back_end: &str) -> &'static str {
    if back_end == "avxifma" { "arrow_lake" } else { "corei7_icelake_u" }
}

const CONFIGURATION: &str = "megs: 1024
ata0-master: type=cdrom, path=boot.iso, status=inserted
boot: cdrom
com1: enabled=1, mode=file, dev=console.txt
romimage: file=$BXSHARE/BIOS-bochs-latest
vgaromimage: file=$BXSHARE/VGABIOS-lgpl-latest
display_library: term
speaker: enabled=0
sound: driver=dummy
log: bochs.log
panic: action=fatal
";

/// A panic of the kernel ends the run.
const BOOT: &str = "default kernel initrd=initrd console=ttyS0,115200 quiet panic=-1 mitigations=off \
                    cryptomgr.notests clearcpuid=pku,xsaves,xsavec,fsrm\n";

/// After this long a run has hung.
const SECONDS: &str = "7200";

const START: &str = "the script has started\n";
const END: &str = "the script has ended";

/// Unpacked Debian packages: installing a kernel would change how the machine boots.
fn packages() -> PathBuf {
    env::var_os("FASTK1_BOCHS_FILES").map_or(workspace::root().join("target/bochs-files"), PathBuf::from)
}

fn kernel() -> Option<PathBuf> {
    let files = fs::read_dir(packages().join("boot")).ok()?.flatten();
    files
        .filter(|file| file.file_name().as_encoded_bytes().starts_with(b"vmlinuz"))
        .map(|file| file.path())
        .max()
}

pub fn missing_tool() -> Option<String> {
    if !cfg!(all(target_arch = "x86_64", target_os = "linux")) {
        return Some("Bochs runs the host's own programs, so the host must be x86-64 Linux".into());
    }
    let unpack = format!(
        "the guest's kernel is missing: `mkdir -p {0} && cd {0} && apt-get download isolinux syslinux-common \
         busybox-static $(apt-cache depends linux-image-cloud-amd64 | awk '/Depends/ {{print $2; exit}}') && \
         for deb in *.deb; do dpkg -x $deb .; done`",
        packages().display()
    );
    let programs =
        ["bochs", "genisoimage"].map(|name| lacks(name, "bochs bochs-term bochsbios vgabios genisoimage"));
    let old = || {
        let help = Command::new("bochs").args(["--help", "cpu"]).output().ok()?;
        let lists_it =
            String::from_utf8_lossy(&[help.stdout, help.stderr].concat()).contains(model("avxifma"));
        // Version 2.7 also sets the wrong flag after `adox`.
        (!lists_it).then(|| "Bochs must be version 3.0 or later, as in Debian 13".into())
    };
    programs.into_iter().flatten().next().or_else(old).or(kernel().is_none().then_some(unpack))
}

/// Runs a shell script on a CPU with this back end, until a command fails. It calls each program as `/NAME`. Returns what it
/// printed.
pub fn run(back_end: &str, programs: &[(&str, &Path)], script: &str) -> Result<String> {
    missing_tool().map_or(Ok(()), |reason| bail!(reason))?;
    let temporary = tempfile::tempdir().context("cannot create a folder for Bochs")?;
    let folder = temporary.path();
    make_disc(folder, programs, script)?;
    let cpu = format!("cpu: model={}, ips=200000000, reset_on_triple_fault=0\n", model(back_end));
    fs::write(folder.join("bochsrc"), cpu + CONFIGURATION)?;

    let mut bochs = Command::new("timeout");
    bochs.args(["--signal=KILL", SECONDS, "bochs", "-q", "-f", "bochsrc"]).current_dir(folder);
    bochs.env("TERM", "xterm").stdin(Stdio::null()).stdout(Stdio::null());
    let (mut bochs, mut errors) =
        (bochs.stderr(Stdio::piped()).spawn().context("cannot start Bochs")?, String::new());
    for line in
        BufReader::new(bochs.stderr.take().context("Bochs has no output")?).lines().map_while(Result::ok)
    {
        // Bochs opens a terminal for its display, and stops when that is full.
        if let Some(screen) = line.strip_prefix("Bochs connected to screen ") {
            let mut screen =
                fs::File::open(screen.trim_matches('"')).context("cannot read Bochs's display")?;
            thread::spawn(move || io::copy(&mut screen, &mut io::sink()));
        }
        errors += &(line + "\n");
    }
    // Switching the guest off counts as a failure of Bochs, so its status says nothing.
    bochs.wait()?;

    let console =
        String::from_utf8_lossy(&fs::read(folder.join("console.txt")).unwrap_or_default()).replace('\r', "");
    let (printed, _) = console
        .split_once(END)
        .with_context(|| format!("a program failed in Bochs:\n{console}\n{errors}"))?;
    Ok(printed.split_once(START).map_or(printed, |(_, rest)| rest).into())
}

fn make_disc(folder: &Path, programs: &[(&str, &Path)], script: &str) -> Result<()> {
    let (root, disc, packages) = (folder.join("root"), folder.join("disc"), packages());
    let copy = |from: &Path, to: PathBuf| {
        fs::create_dir_all(to.parent().unwrap_or(folder))?;
        fs::copy(from, to).with_context(|| format!("cannot copy {}", from.display()))
    };
    let Some(kernel) = kernel() else { bail!("{} has no kernel", packages.display()) };
    copy(&kernel, disc.join("kernel"))?;
    copy(&packages.join("usr/lib/ISOLINUX/isolinux.bin"), disc.join("isolinux.bin"))?;
    copy(&packages.join("usr/lib/syslinux/modules/bios/ldlinux.c32"), disc.join("ldlinux.c32"))?;
    fs::write(disc.join("isolinux.cfg"), BOOT)?;

    let busybox = ["bin/busybox", "usr/bin/busybox"].map(|path| packages.join(path));
    copy(busybox.iter().find(|path| path.exists()).unwrap_or(&busybox[0]), root.join("busybox"))?;
    for (name, program) in programs {
        copy(program, root.join(name))?;
        let libraries = String::from_utf8(process::output(Command::new("ldd").arg(program))?)?;
        for library in libraries.split_whitespace().filter_map(|word| word.strip_prefix('/')) {
            copy(&Path::new("/").join(library), root.join(library))?;
        }
    }
    // The pause lets the serial port empty.
    let init = format!(
        "#!/busybox sh\n(set -e\necho {START}{script}\necho {END})\n/busybox sleep 1\n/busybox poweroff -f\n"
    );
    fs::write(root.join("init"), init)?;

    let archive = "chmod +x init && ./busybox find . | ./busybox cpio -o -H newc > ../disc/initrd";
    process::output(Command::new("sh").args(["-c", archive]).current_dir(&root))?;
    let image = "-quiet -o boot.iso -b isolinux.bin -no-emul-boot -boot-load-size 4 -boot-info-table disc";
    process::output(Command::new("genisoimage").args(image.split(' ')).current_dir(folder)).map(drop)
}
