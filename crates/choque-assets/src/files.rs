//! Finding and reading files.

use std::fs;
use std::io::ErrorKind;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

use crate::error::{Outcome, refuse};
use crate::limits;

/// Refuses bytes that can be no file of any kind that is read here.
pub(crate) fn check(bytes: &[u8]) -> Outcome<()> {
    if bytes.starts_with(b"version https://git-lfs.github.com/spec/") {
        refuse!("this is a Git LFS pointer, and not the file itself; fetch that with `git lfs pull`");
    }
    check_size(bytes.len() as u64)
}

fn check_size(bytes: u64) -> Outcome<()> {
    if bytes == 0 {
        refuse!("the file is empty");
    }
    if bytes > limits::FILE_BYTES {
        refuse!("the file has {bytes} bytes, and the limit is {} MB", limits::FILE_BYTES >> 20);
    }
    Ok(())
}

pub(crate) fn read(path: &Path) -> Outcome<Vec<u8>> {
    let about = fs::metadata(path)?;
    if about.is_dir() {
        return Err(std::io::Error::new(ErrorKind::IsADirectory, "it is a folder, not a file").into());
    }
    if !about.is_file() {
        refuse!("it is a pipe or a device, not a file");
    }
    check_size(about.len())?;
    Ok(fs::read(path)?)
}

/// Whether a file's ending is one of these, in either case.
pub(crate) fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|its| endings.iter().any(|ending| its.eq_ignore_ascii_case(ending)))
}

/// The file meant by a path that may have been written on a system that ignores letter case.
pub(crate) fn in_any_case(path: &Path) -> PathBuf {
    (!path.exists()).then(|| respelt(path)).flatten().unwrap_or_else(|| path.to_owned())
}

fn respelt(path: &Path) -> Option<PathBuf> {
    let mut found = PathBuf::from(".");
    for part in path.components() {
        if found.join(part).exists() {
            found.push(part);
            continue;
        }
        let wanted = part.as_os_str().to_string_lossy().to_lowercase();
        let names = fs::read_dir(&found).ok()?.flatten().map(|entry| entry.file_name());
        found.push(names.filter(|name| name.to_string_lossy().to_lowercase() == wanted).min()?);
    }
    Some(found)
}

/// The nearest file with this ending, in the folder of the file `from` or above it.
pub(crate) fn nearest(from: &Path, ending: &str) -> Option<PathBuf> {
    from.canonicalize().ok()?.ancestors().skip(1).find_map(|folder| {
        let paths = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
        paths.filter(|path| path.to_string_lossy().ends_with(ending) && path.is_file()).min()
    })
}

/// The names of the files in the folder of the file `from`.
pub(crate) fn beside(from: &Path) -> Option<Vec<String>> {
    let entries = fs::read_dir(Path::new(".").join(from.parent()?)).ok()?.flatten();
    let files = entries.filter(|entry| entry.path().is_file());
    Some(files.filter_map(|entry| entry.file_name().into_string().ok()).collect())
}

/// The path that `reference` means inside the file `from`. Like Tiled, it folds `..` without following links.
pub(crate) fn resolve(from: &Path, reference: &str) -> PathBuf {
    let reference = reference.replace('\\', "/");
    if Path::new(&reference).is_absolute() && !reference.starts_with('/') {
        return reference.into();
    }
    let folder = if reference.starts_with('/') { Path::new("/") } else { from.parent().unwrap_or(from) };
    let mut path = folder.to_owned();
    for part in reference.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." && matches!(path.components().next_back(), Some(Component::Normal(_))) {
            path.pop();
        } else {
            path.push(part);
        }
    }
    // Windows joins with `\`. A path that was given without one keeps `/`, as on other systems.
    match path.to_str() {
        Some(text) if !from.to_string_lossy().contains(MAIN_SEPARATOR) => {
            text.replace(MAIN_SEPARATOR, "/").into()
        }
        _ => path,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn references_are_relative_to_the_file_that_holds_them() {
        for (from, reference, expected) in [
            ("map.tmx", "tiles.tsx", "tiles.tsx"),
            ("map.tmx", "../../tiles.tsx", "../../tiles.tsx"),
            ("a/b/map.tmx", "..\\art\\.\\tiles.png", "a/art/tiles.png"),
            ("a/map.tmx", "/art//tiles.png", "/art/tiles.png"),
            ("https://example.com/a/b/map.tmx", "../tiles.tsx", "https://example.com/a/tiles.tsx"),
        ] {
            assert_eq!(resolve(Path::new(from), reference).as_os_str(), expected);
        }
    }
}
