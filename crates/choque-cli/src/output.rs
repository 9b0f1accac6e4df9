//! All that the program writes: files, results on stdout, and messages and progress on stderr.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Refuses a name that promises another format than `ending`, or that is one of the `inputs`.
pub(crate) fn check_target(path: &Path, ending: &str, inputs: &[impl AsRef<Path>]) -> Result<()> {
    let (name, format) = (path.display(), ending.to_ascii_uppercase());
    let is_honest = path.extension().is_none_or(|given| given.eq_ignore_ascii_case(ending));
    ensure!(is_honest, "{name}: the picture is a {format}, so its name must end in .{ending}");
    let target = path.canonicalize().ok();
    let is_input =
        target.is_some() && inputs.iter().any(|input| input.as_ref().canonicalize().ok() == target);
    ensure!(!is_input, "{name}: this is an input, and would be lost; name another file");
    Ok(())
}

/// Prints a line on stdout. Unlike `println!`, it reports a closed pipe and doesn't panic.
///
/// Pass users' text through [`escape`] first, unless it is already JSON.
pub(crate) fn line(text: impl Display) -> Result<()> {
    writeln!(io::stdout().lock(), "{text}").context("cannot write to stdout")
}

/// Prints a message as one line on stderr, escaped.
pub(crate) fn note(text: impl Display) {
    // With stderr gone, there is nowhere left to complain.
    let _ = writeln!(io::stderr().lock(), "{}", escape(text));
}

/// Spells out the characters that would steer a terminal, such as `\n` and `\u{1b}`.
pub(crate) fn escape(text: impl Display) -> String {
    let steers = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let spell = |c: char| if steers(c) { c.escape_default().to_string() } else { c.to_string() };
    text.to_string().chars().map(spell).collect()
}

/// Whether the reader of our output has left, as `head` does. That is no failure.
pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// A bar of `steps` steps, drawn on stderr if that is a terminal and cleared when dropped.
pub(crate) fn progress(what: &'static str, steps: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg} {bar:30} {pos}/{len}, {eta} left").expect("a valid template");
    ProgressBar::new(steps).with_style(style).with_message(what).with_finish(ProgressFinish::AndClear)
}

/// Does work of unknown length, with a spinner on stderr if that is a terminal.
pub(crate) fn while_busy<T>(what: &'static str, work: impl FnOnce() -> T) -> T {
    let spinner = ProgressBar::new_spinner().with_message(what).with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(100));
    work()
}

/// Writes a file whole or not at all: `write` fills a new file, which then takes the old one's place.
pub(crate) fn write_file<T>(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> Result<T>,
) -> Result<T> {
    replace(path, write).with_context(|| format!("{} was not written", path.display()))
}

fn replace<T>(path: &Path, write: impl FnOnce(&mut BufWriter<&File>) -> Result<T>) -> Result<T> {
    let permissions = match fs::metadata(path) {
        Ok(old) if old.is_dir() => bail!("it is a folder; name a file inside it"),
        // A pipe or a device can't be replaced, and holds nothing to lose.
        Ok(old) if !old.is_file() => return fill(&File::create(path)?, write),
        Ok(old) if old.permissions().readonly() => bail!("it is read-only"),
        Ok(old) => Some(old.permissions()),
        Err(_) => None,
    };
    // Through a symbolic link, it is the target that changes.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    // The long part goes to a file with no name, so that Ctrl-C leaves nothing behind.
    let mut scratch = tempfile::tempfile_in(folder)?;
    let result = fill(&scratch, write)?;
    scratch.rewind()?;
    let mut draft =
        tempfile::Builder::new().prefix(".choque-").make_in(folder, |name| File::create_new(name))?;
    io::copy(&mut scratch, draft.as_file_mut())?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&path).map_err(|failure| failure.error)?;
    Ok(result)
}

fn fill<T>(file: &File, write: impl FnOnce(&mut BufWriter<&File>) -> Result<T>) -> Result<T> {
    let mut writer = BufWriter::new(file);
    let result = write(&mut writer)?;
    writer.flush()?;
    Ok(result)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.gif");
        fs::write(&path, "old").unwrap();
        let failed: Result<()> = write_file(&path, |file| {
            file.write_all(&[0; 100_000])?;
            bail!("the disk is full")
        });
        assert!(format!("{:#}", failed.unwrap_err()).ends_with("out.gif was not written: the disk is full"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link_and_its_target_keeps_its_permissions() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (target, link) = (folder.path().join("target"), folder.path().join("link"));
        fs::write(&target, "old").unwrap();
        fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&target, &link).unwrap();
        write_file(&link, |file| Ok(file.write_all(b"new")?)).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&target).unwrap(), "new");
        assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[test]
    fn escapes_control_characters_and_nothing_else() {
        assert_eq!(escape("a\u{1b}[2J\n\u{202e}"), r"a\u{1b}[2J\n\u{202e}");
        assert_eq!(escape(r#"C:\árbol "1""#), r#"C:\árbol "1""#);
    }
}
