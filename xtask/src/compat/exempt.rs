//! The list of released tests that are skipped, or given today's files.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::released;
use crate::shell::root;

const LIST: &str = "compat/exempt.txt";
const PARTS: [&str; 3] = ["rust", "python", "js"];

/// The entries for one language.
pub(super) struct Exemptions(Vec<Entry>);

struct Entry {
    line: usize,
    rule: String,
    test: String,
    /// With none, the test is skipped.
    files: Vec<String>,
}

impl Exemptions {
    pub(super) fn of(part: &str) -> Result<Self> {
        Self::parse(&fs::read_to_string(root().join(LIST)).context(LIST)?, part)
    }

    fn parse(text: &str, wanted: &str) -> Result<Self> {
        let (mut rule, mut entries) = (None, Vec::new());
        for (line, text) in (1..).zip(text.lines().map(str::trim)) {
            if let Some(heading) = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
                rule = Some(heading);
            } else if !text.is_empty() && !text.starts_with('#') {
                let Some((part, rest)) = text.split_once(' ').filter(|(part, _)| PARTS.contains(part)) else {
                    bail!("{LIST}:{line}: an entry is one of {}, and then a test", PARTS.join(", "));
                };
                let rule = rule.with_context(|| format!("{LIST}:{line}: put it under a [rule]"))?.to_owned();
                let (test, files) = rest.split_once(" <- ").unwrap_or((rest, ""));
                let files = files.split_whitespace().map(str::to_owned).collect();
                entries.extend((part == wanted).then(|| Entry {
                    line,
                    rule,
                    test: test.trim().into(),
                    files,
                }));
            }
        }
        Ok(Self(entries))
    }

    /// Puts today's files in the place of the released ones in `folder`.
    pub(super) fn give_files(&self, folder: &Path) -> Result<()> {
        for Entry { line, files, .. } in &self.0 {
            for file in files {
                ensure!(folder.join(file).is_file(), "{LIST}:{line}: the release has no file {file}");
                released::copy(file, &folder.join(file))?;
            }
        }
        Ok(())
    }

    /// Fails unless each entry names one test, so that the list hides no more and no less than it says.
    pub(super) fn check(&self, count_matches: impl Fn(&str) -> usize) -> Result<()> {
        for Entry { line, rule, test, files } in &self.0 {
            let count = count_matches(test);
            ensure!(count == 1, "{LIST}:{line}: {test:?} matches {count} released tests, and must match one");
            let fate = if files.is_empty() { "is skipped" } else { "gets today's files" };
            eprintln!("xtask: {test:?} {fate}. {rule}.");
        }
        Ok(())
    }

    pub(super) fn tests(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|entry| entry.test.as_str())
    }

    pub(super) fn skipped(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|entry| entry.files.is_empty()).map(|entry| entry.test.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_entries_of_one_part_that_name_no_file_are_skipped() {
        let list = Exemptions::parse("# note\n[Rule]\njs a b\njs c <- d\nrust e", "js").unwrap();
        assert!(list.tests().eq(["a b", "c"]) && list.skipped().eq(["a b"]));
    }

    #[test]
    fn an_entry_needs_a_rule_a_part_and_exactly_one_test() {
        let error = |text, count| Exemptions::parse(text, "js")?.check(|_| count);
        assert!(error("[Rule]\njs a", 1).is_ok());
        for (text, count, message) in [
            ("js a", 1, ":1: put it under a [rule]"),
            ("[Rule]\nweb a", 1, ":2: an entry is one of"),
            ("[Rule]\njs a", 0, ":2: \"a\" matches 0"),
            ("[Rule]\njs a", 2, ":2: \"a\" matches 2"),
        ] {
            assert!(error(text, count).unwrap_err().to_string().contains(message), "{message}");
        }
    }
}
