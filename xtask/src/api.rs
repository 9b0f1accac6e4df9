//! The listings of the public Rust API, read from rustdoc's pages, so that a change to it shows in review.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::shell::{Run, cargo, root};

const CRATES: [&str; 2] = ["choque", "choque-assets"];

pub(crate) fn rewrite(_: &[String]) -> Result<()> {
    listings()?.into_iter().try_for_each(|(path, listing)| Ok(fs::write(path, listing)?))
}

pub(crate) fn test() -> Result<()> {
    for (path, listing) in listings()? {
        let recorded = fs::read_to_string(&path)?;
        let [old, new] = [&recorded, &listing].map(|text| text.lines().collect::<BTreeSet<_>>());
        let removed = old.difference(&new).map(|line| format!("\n- {line}"));
        let changes: String = removed.chain(new.difference(&old).map(|line| format!("\n+ {line}"))).collect();
        let advice = "A line that goes may break users. If the change is meant, run `cargo xtask api`.";
        ensure!(changes.is_empty(), "the API differs from {}:{changes}\n{advice}", path.display());
    }
    Ok(())
}

fn listings() -> Result<Vec<(PathBuf, String)>> {
    let pages = root().join("target/doc");
    // Pages of items that are gone would stay.
    let _ = fs::remove_dir_all(&pages);
    let packages = CRATES.map(|name| format!("-p {name}")).join(" ");
    cargo(&format!("doc --no-deps --target-dir target {packages}"))
        .env("RUSTDOCFLAGS", "-D warnings")
        .run()?;
    let listing = |name: &str| {
        Ok((root().join(format!("crates/{name}/api.txt")), list(&pages.join(name.replace('-', "_")))?))
    };
    CRATES.into_iter().map(listing).collect()
}

fn list(folder: &Path) -> Result<String> {
    let mut lines = BTreeSet::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if let [_kind, item, "html"] = name.split('.').collect::<Vec<_>>()[..] {
            lines.extend(declarations(&fs::read_to_string(&path)?).map(|line| format!("{item}: {line}\n")));
        }
    }
    Ok(lines.into_iter().collect())
}

/// The item, its public methods and constants, and the traits that it has.
fn declarations(page: &str) -> impl Iterator<Item = String> {
    let page = page.split("id=\"blanket-implementations\"").next().unwrap_or(page);
    let (own, automatic) = page.split_once("id=\"synthetic-implementations\"").unwrap_or((page, ""));
    let between = |text: &str, start: &str, end: &str| -> Vec<String> {
        text.split(start).skip(1).map(|rest| plain_text(rest.split(end).next().unwrap_or(rest))).collect()
    };
    let (item, header) = ("<pre class=\"rust item-decl\">", "class=\"code-header\">");
    let members = between(own, header, "</h").into_iter().filter(|line| {
        line.starts_with("pub ")
            || (line.starts_with("impl") && line.contains(" for ") && !line.contains("Structural"))
    });
    let markers = between(automatic, header, "</h")
        .into_iter()
        .filter(|line| line.contains("Send for") || line.contains("Sync for"));
    between(own, item, "</pre>").into_iter().chain(members).chain(markers)
}

fn plain_text(html: &str) -> String {
    // Rustdoc folds a long declaration under a label such as "Show 13 fields".
    let folded = html.split_once("<summary").zip(html.split_once("</summary>"));
    let html = folded.map_or(html.to_owned(), |((before, _), (_, after))| format!("{before}{after}"));
    let html = format!("<>{}", html.replace("<div", " <div"));
    let text: String = html.split('<').filter_map(|piece| Some(piece.split_once('>')?.1)).collect();
    let text = [("&lt;", "<"), ("&gt;", ">"), ("&#39;", "'"), ("&amp;", "&"), ("ⓘ", "")]
        .into_iter()
        .fold(text, |text, (entity, character)| text.replace(entity, character));
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace("( ", "(").replace(", )", ")")
}
