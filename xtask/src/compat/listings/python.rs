//! What counts as growth in the Python listing.

use super::brackets::{group, split};

pub(super) fn lost(old: &str, new: &str) -> Vec<String> {
    super::lost_lines(old, new, grows)
}

fn grows(old: &str, new: &str) -> bool {
    // A dataclass's fields have places too, so new ones go last.
    if let (Some((name, old)), Some((new_name, new))) = (old.split_once(": "), new.split_once(": ")) {
        return name == new_name && split(new, ",").starts_with(&split(old, ","));
    }
    let (old, new) = (Item::parse(old), Item::parse(new));
    let takes_old_calls = match (old.parameters, new.parameters) {
        (Some(old), Some(new)) => parameters_grow(old, new),
        // A class may gain a constructor, but a property can't become a method.
        (None, Some(_)) => old.name.starts_with("class "),
        (old, None) => old.is_none(),
    };
    old.name == new.name && takes_old_calls && old.protocols.iter().all(|name| new.protocols.contains(name))
}

struct Item<'a> {
    name: &'a str,
    parameters: Option<&'a str>,
    protocols: Vec<&'a str>,
}

impl<'a> Item<'a> {
    fn parse(line: &'a str) -> Self {
        let (item, protocols) = line.split_at(line.find(" __").unwrap_or(line.len()));
        let (name, parameters) = group(item, "(").map_or((item, None), |(name, list, _)| (name, Some(list)));
        Self { name, parameters, protocols: protocols.split_whitespace().collect() }
    }
}

/// Released parameters keep their names, places and defaults. New ones are keyword-only, and optional.
fn parameters_grow(old: &str, new: &str) -> bool {
    let [(old_places, old_keywords), (places, keywords)] = [old, new].map(|list| {
        let (places, keywords) = list.split_once("*,").unwrap_or((list, ""));
        (split(places, ","), split(keywords, ","))
    });
    let keeps = |old: &str, new: &str| old == new || new.split_once('=').is_some_and(|(name, _)| name == old);
    old_places.len() == places.len()
        && old_places.iter().zip(places).all(|(old, new)| keeps(old, new))
        && old_keywords.iter().all(|old| keywords.iter().any(|new| keeps(old, new)))
        && keywords.iter().all(|new| new.contains('=') || old_keywords.contains(new))
}

#[cfg(test)]
mod tests {
    use super::grows;

    #[test]
    fn a_function_gains_only_optional_keywords() {
        assert!(grows("f(a, b=1)", "f(a, b=1, *, c=(0, 0))"));
        assert!(grows("f(a, *, b=1)", "f(a=0, *, c=2, b=1)"));
        for new in
            ["f(a, b=1, c=2)", "f(a, b=1, *, c)", "f(a, b=2)", "f(x, b=1)", "f(a, *, b=1)", "f", "g(a, b=1)"]
        {
            assert!(!grows("f(a, b=1)", new), "{new}");
        }
        assert!(!grows("f(*, a=1)", "f(*, b=1)") && !grows("m.x", "m.x()"));
    }

    #[test]
    fn a_class_gains_protocols_a_constructor_and_last_fields() {
        assert!(grows("class C __copy__", "class C(a) __bool__ __copy__"));
        assert!(!grows("class C(a) __copy__", "class C(a) __bool__"));
        assert!(grows("D: a, b", "D: a, b, c") && !grows("D: a, b", "D: a, c, b"));
    }
}
