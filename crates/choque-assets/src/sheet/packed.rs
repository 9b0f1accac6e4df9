//! Finding the pictures of an atlas.

use std::path::{Path, PathBuf};

use super::options::{Replacement, SheetOptions};
use super::pages::{self, Page};
use crate::error::{Fault, Outcome, quoted, refuse};
use crate::files;
use crate::source::Files;

/// The page for each of the `names` in the atlas at `path`.
pub(super) async fn pages(
    path: &Path,
    names: &[String],
    options: &SheetOptions,
    files: &mut Files<'_>,
    warnings: &mut Vec<String>,
) -> Outcome<Vec<Page>> {
    let read = match (names, &options.picture) {
        ([_], Some(Replacement::Solid(solid))) => {
            return Ok(vec![Page { solid: solid.clone(), colours: None, duration: None }]);
        }
        ([_], Some(Replacement::File(given))) => vec![(given.clone(), files.fetch(given).await)],
        ([name], None) => vec![only_page(path, name, files, warnings).await],
        (_, Some(_)) => refuse!("the atlas has {} pages, so one picture can't replace them", names.len()),
        (_, None) => {
            files.budget.require(names.len().saturating_mul(256 << 10))?;
            let paths: Vec<_> = names.iter().map(|name| files::resolve(path, name)).collect();
            files.prefetch(&paths).await;
            paths.into_iter().map(|path| (path.clone(), files.read(&path))).collect()
        }
    };
    let mut pages = Vec::new();
    for (path, bytes) in read {
        let page = bytes.and_then(|bytes| pages::of_file(&bytes, 1, options, files.budget));
        pages.extend(page.map_err(|fault: Fault| fault.at(format_args!("picture {}", path.display())))?);
    }
    Ok(pages)
}

/// Exports are often renamed or moved, and then name a picture that is not there.
async fn only_page(
    path: &Path,
    name: &str,
    files: &mut Files<'_>,
    warnings: &mut Vec<String>,
) -> (PathBuf, Outcome<Vec<u8>>) {
    let own = path.with_extension(Path::new(name).extension().unwrap_or("png".as_ref()));
    let named = if name.is_empty() { own.clone() } else { files::resolve(path, name) };
    let bytes = files.fetch(&named).await;
    if named != own
        && bytes.as_ref().is_err_and(Fault::is_unreadable)
        && let Ok(bytes) = files.fetch(&own).await
    {
        let used = quoted(&own.file_name().unwrap_or_default().to_string_lossy());
        warnings.push(format!("the picture {} is missing, so {used} was read in its place", quoted(name)));
        return (own, Ok(bytes));
    }
    let hint = |fault: Fault| {
        if fault.is_unreadable() {
            fault.followed_by("Name the right one with the option picture")
        } else {
            fault
        }
    };
    (named, bytes.map_err(hint))
}
