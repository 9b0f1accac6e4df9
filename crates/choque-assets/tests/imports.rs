//! No file of the crate imports another that leads back to it, and `level`'s steps run one way.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// A file's module path, such as `["level", "decide"]`.
type Module = Vec<String>;

fn files(path: PathBuf) -> Vec<PathBuf> {
    fs::read_dir(&path)
        .map_or(vec![path], |entries| entries.flat_map(|entry| files(entry.unwrap().path())).collect())
}

/// The paths in a `use` tree or an expression, with braces multiplied out.
fn paths(text: &str) -> Vec<String> {
    let end =
        text.find(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter)).unwrap_or(text.len());
    let (head, Some(inside)) = (&text[..end], text[end..].strip_prefix('{')) else {
        return vec![text[..end].into()];
    };
    let (mut found, mut depth, mut start) = (Vec::new(), 0, 0);
    for (at, letter) in inside.char_indices() {
        if depth == 0 && ",}".contains(letter) {
            let item = inside[start..at].trim();
            found.extend(paths(item).iter().filter(|_| !item.is_empty()).map(|rest| format!("{head}{rest}")));
            start = at + 1;
        }
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        if depth < 0 {
            break;
        }
    }
    found
}

/// For each file, the files that it names. A `mod.rs` names those that it declares.
fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let module = |file: &PathBuf| {
        let parts = file.strip_prefix(&source).unwrap().with_extension("");
        parts
            .iter()
            .map(|part| part.to_str().unwrap().to_owned())
            .filter(|part| part != "mod" && part != "lib")
            .collect()
    };
    let texts: BTreeMap<Module, _> =
        files(source.clone()).iter().map(|file| (module(file), fs::read_to_string(file).unwrap())).collect();
    let of_file = |(module, text): (&Module, &String)| {
        let code = text
            .split("#[cfg(test)]")
            .next()
            .unwrap()
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"));
        let code = code.collect::<Vec<_>>().join("\n");
        let starts = code.match_indices("crate::").chain(code.match_indices("super::"));
        let named = starts
            .filter(|(at, _)| !code[..*at].ends_with("::"))
            .flat_map(|(at, _)| paths(&code[at..]))
            .map(|path| {
                let mut target = module.clone();
                for part in path.split("::") {
                    match part {
                        "crate" => target.clear(),
                        "super" => _ = target.pop(),
                        _ => target.push(part.to_owned()),
                    }
                }
                (0..=target.len())
                    .rev()
                    .map(|length| target[..length].to_vec())
                    .find(|path| texts.contains_key(path))
                    .unwrap()
            });
        let declared =
            texts.keys().filter(|other| other.split_last().is_some_and(|(_, parent)| parent == module));
        (module.clone(), named.chain(declared.cloned()).filter(|other| other != module).collect())
    };
    texts.iter().map(of_file).collect()
}

#[test]
fn there_is_no_ring() {
    let mut left = imports();
    assert!(left.values().map(BTreeSet::len).sum::<usize>() > 400);
    // What imports nothing that is left, or is imported by nothing, is in no ring.
    while let Some(free) = left.iter().find_map(|(module, imports)| {
        let is_end = !imports.iter().any(|other| left.contains_key(other))
            || !left.values().any(|all| all.contains(module));
        is_end.then(|| module.clone())
    }) {
        left.remove(&free);
    }
    assert_eq!(Vec::from_iter(left.keys().map(|module| module.join("::"))), [""; 0]);
}

#[test]
fn the_steps_of_a_level_run_one_way() {
    const STEPS: [&str; 4] = ["matching", "decide", "bodies", "report"];
    let step =
        |module: &Module| STEPS.iter().position(|step| module.starts_with(&["level".into(), (*step).into()]));
    let mut seen = BTreeSet::new();
    for (module, imports) in imports() {
        for (from, to) in imports.iter().filter_map(|other| step(&module).zip(step(other))) {
            assert!(to <= from, "{module:?} imports from {}", STEPS[to]);
            seen.insert(from);
        }
    }
    assert_eq!(seen.len(), STEPS.len());
}
