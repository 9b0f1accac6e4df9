//! How names are compared: as words, without regard to case, with plurals.

/// The lower-case words of a name, split at punctuation, at digits and in camelCase.
pub(super) fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().collect();
    let mut words = vec![String::new()];
    for (index, &letter) in letters.iter().enumerate() {
        let before = index.checked_sub(1).map_or(' ', |index| letters[index]);
        let after = letters.get(index + 1).copied().unwrap_or(' ');
        // The second case ends an acronym, as in "NPCWall".
        let hump = letter.is_uppercase() && (before.is_lowercase() || after.is_lowercase());
        if hump || !letter.is_alphanumeric() || letter.is_numeric() != before.is_numeric() {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| letter.is_alphanumeric()) {
            word.extend(letter.to_lowercase());
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

/// A name's words run together, so that `bodyType`, `body_type` and `bodytype` are one.
pub(super) fn letters(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether `word` is `singular` or its plural.
pub(super) fn is_form_of(word: &str, singular: &str) -> bool {
    matches!(word.strip_prefix(singular), Some("" | "s" | "es"))
        || word.strip_suffix("ies").is_some_and(|stem| singular.strip_suffix('y') == Some(stem))
}

/// Whether the whole name is one of `choices`.
pub(super) fn is_one_of(name: &str, choices: &[&str]) -> bool {
    let name = letters(name);
    choices.iter().any(|choice| is_form_of(&name, choice))
}

/// `None` if the name has none of these words, and `Some(false)` if it denies one, as "no collision" does.
pub(super) fn affirms(name: &str, choices: &[&str]) -> Option<bool> {
    let words = words(name);
    let at = words.iter().position(|word| choices.iter().any(|choice| is_form_of(word, choice)))?;
    Some(!words[..at].iter().any(|word| matches!(word.as_str(), "no" | "non" | "not" | "semi")))
}

/// Whether the name has one of these words, and does not deny it.
pub(super) fn has_word(name: &str, choices: &[&str]) -> bool {
    affirms(name, choices) == Some(true)
}

/// Whether the name's last words are these, and it does not deny them.
pub(super) fn ends_with(name: &str, ending: &[&str]) -> bool {
    let words = words(name);
    let last = words.iter().rev().skip_while(|word| word.chars().all(char::is_numeric));
    let alike = last.zip(ending.iter().rev()).take_while(|(word, wanted)| is_form_of(word, wanted));
    alike.count() == ending.len() && has_word(name, ending)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_as_people_join() {
        assert_eq!(words("NPCWall_top-left 2b"), ["npc", "wall", "top", "left", "2", "b"]);
        assert_eq!(words("WALLS"), ["walls"]);
        assert_eq!(words("  árbolSólido"), ["árbol", "sólido"]);
    }

    #[test]
    fn a_word_counts_whole_and_unless_denied() {
        let answers = ["Collisions2", "notSolid", "non-blocking solid", "solid, no art", "consolidated"]
            .map(|name| affirms(name, &["collision", "solid"]));
        assert_eq!(answers, [Some(true), Some(false), Some(false), Some(true), None]);
    }
}
