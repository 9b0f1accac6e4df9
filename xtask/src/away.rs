//! A user's folder, away from the checkout, in which packages are tried.

use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::dist;
use crate::shell::{Run, cargo, command, emptied, root};

/// The folder is removed when this is dropped.
pub(crate) struct Away {
    pub(crate) folder: PathBuf,
}

impl Away {
    pub(crate) fn new() -> Result<Self> {
        // Cargo goes by files' times, which a package doesn't keep, so it may take an old build for this one.
        cargo("clean --quiet --release --workspace --target-dir target/away").run()?;
        let name = format!("choque-release-{}", std::process::id());
        Ok(Self { folder: emptied(std::env::temp_dir().join(name))? })
    }

    /// Runs a command here. What it compiles is not optimised, and the dependencies are kept for the next.
    pub(crate) fn run(&self, command: &mut Command) -> Result<()> {
        command
            .env("CARGO_TARGET_DIR", root().join("target/away"))
            .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
        command.current_dir(&self.folder).run()
    }

    pub(crate) fn write(&self, name: &str, text: &str) -> Result<()> {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&self.folder))?;
        Ok(fs::write(path, text)?)
    }

    /// Saves the first example of a page of the manual.
    pub(crate) fn write_example(&self, name: &str, page: &str, language: &str) -> Result<()> {
        let text = fs::read_to_string(root().join(page))?;
        let example = text.split(&format!("```{language}")).nth(1).and_then(|rest| rest.split("```").next());
        self.write(name, example.with_context(|| format!("{page} has no example in {language}"))?)
    }

    pub(crate) fn unpack(&self, archive: &Path) -> Result<()> {
        // GNU tar would take the drive in a path of Windows for a host.
        self.run(command("tar", "-xzf -").stdin(File::open(archive)?))
    }

    /// Unpacks the program as `cargo xtask dist` writes it, and gives its path.
    pub(crate) fn unpack_program(&self) -> Result<PathBuf> {
        self.unpack(&dist::program()?)?;
        Ok(self.folder.join(dist::program_folder()).join(format!("choque{EXE_SUFFIX}")))
    }
}

impl Drop for Away {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.folder);
    }
}

/// The URL from which git gives the checkout's last commit.
pub(crate) fn git_url() -> String {
    file_url(&root().to_string_lossy())
}

fn file_url(path: &str) -> String {
    let spell = |byte: u8| match byte {
        b'\\' => "/".to_owned(),
        _ if byte.is_ascii_alphanumeric() || b"/:-_.".contains(&byte) => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    format!("file:///{}", path.trim_start_matches('/').bytes().map(spell).collect::<String>())
}

#[test]
fn a_path_of_any_system_becomes_a_url() {
    assert_eq!(file_url("/home/ana/choque"), "file:///home/ana/choque");
    assert_eq!(file_url(r"C:\Users\José M\choque#2"), "file:///C:/Users/Jos%C3%A9%20M/choque%232");
}
