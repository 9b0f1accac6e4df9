//! Each module imports only from those above it in docs/architecture.md, by path and never through `lib.rs`.

use std::fs;
use std::path::{Path, PathBuf};

const ORDER: [&str; 23] = [
    "body", "side", "coord", "vector", "error", "angle", "prefetch", "digest", "paged", "lazy", "bytes",
    "boxes", "pairs", "picture", "exact", "shape", "index", "store", "query", "sight", "motion", "paths",
    "world",
];

fn files(path: PathBuf) -> Vec<PathBuf> {
    fs::read_dir(&path)
        .map_or(vec![path], |entries| entries.flat_map(|entry| files(entry.unwrap().path())).collect())
}

#[test]
fn imports_go_one_way() {
    let (source, mut imports) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), 0);
    for file in files(source.clone()).into_iter().filter(|file| !file.ends_with("lib.rs")) {
        let within = file.strip_prefix(&source).unwrap();
        let module = within.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        let rank =
            ORDER.iter().position(|&name| name == module).unwrap_or_else(|| panic!("{module} has no place"));
        let text = fs::read_to_string(&file).unwrap();
        let is_root = within.iter().count() == 1 + usize::from(within.ends_with("mod.rs"));
        for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
            // An indented `super` is a test module's own file.
            let climbs =
                if is_root { line.starts_with("use super::") } else { line.starts_with("use super::super") };
            assert!(!climbs, "{within:?} reaches lib.rs: {line}");
            for path in line.split("crate::").skip(1) {
                let target = path.split([':', ';', ')']).next().unwrap();
                assert!(ORDER[..=rank].contains(&target), "{within:?} may not have: {line}");
                imports += 1;
            }
        }
    }
    assert!(imports > 200, "only {imports} imports were found");
}

const MOTION: [&str; 20] = [
    "crowd",
    "response",
    "log",
    "moving_solids",
    "scene",
    "nearby",
    "escape",
    "step",
    "detour",
    "resting",
    "slide",
    "walk",
    "travel",
    "riders",
    "push",
    "plan",
    "squeeze",
    "solids",
    "swing",
    "fast_path",
];

#[test]
fn motion_s_imports_go_one_way() {
    let (source, mut imports) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src/motion"), 0);
    for file in files(source.clone())
        .into_iter()
        .filter(|file| *file != source.join("mod.rs") && !file.ends_with("tests.rs"))
    {
        let within = file.strip_prefix(&source).unwrap();
        let module = within.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        let rank =
            MOTION.iter().position(|&name| name == module).unwrap_or_else(|| panic!("{module} has no place"));
        let is_root = within.iter().count() == 1 + usize::from(within.ends_with("mod.rs"));
        let text = fs::read_to_string(&file).unwrap();
        for path in text.split(if is_root { "super::" } else { "crate::motion::" }).skip(1) {
            let target = path.split([':', ';', ')']).next().unwrap();
            assert!(MOTION[..=rank].contains(&target), "{within:?} may not import {target}");
            imports += 1;
        }
    }
    assert!(imports > 60, "only {imports} imports were found");
}
