//! What counts as growth in a Rust listing.

use super::brackets::{group, split};

pub(super) fn lost(old: &str, new: &str) -> Vec<String> {
    super::lost_lines(old, new, grows)
}

fn grows(old: &str, new: &str) -> bool {
    let is_now_const = || new.replacen("pub const fn", "pub fn", 1) == old;
    let is_now_provided = || new.strip_suffix(" { ... }") == Some(old);
    old == new || is_now_const() || is_now_provided() || gains_members(old, new).unwrap_or(false)
}

/// A type gains members only if nobody could name them all, and a trait only those that nobody must write.
fn gains_members(old: &str, new: &str) -> Option<bool> {
    let ((head, old, tail), (new_head, new, new_tail)) = (group(old, "{")?, group(new, "{")?);
    if (head, tail) != (new_head, new_tail) {
        return None;
    }
    let is_trait = head.contains("pub trait ");
    let is_open = head.contains("#[non_exhaustive]") || old.contains("/* private fields */");
    let [old, new] = [old, new].map(|body| members(body, if is_trait { ";}" } else { "," }));
    let is_kept = |old: &&str| new.iter().any(|new| grows(old, new));
    let is_harmless = |new: &&str| {
        is_open || (is_trait && new.ends_with("{ ... }")) || old.iter().any(|old| grows(old, new))
    };
    Some(old.iter().all(is_kept) && new.iter().all(is_harmless))
}

fn members<'a>(body: &'a str, ends: &str) -> Vec<&'a str> {
    split(body, ends).into_iter().map(without_caption).collect()
}

/// rustdoc puts "// Provided methods" or "Show 13 fields" before some members.
fn without_caption(member: &str) -> &str {
    if !member.starts_with("// ") && !member.starts_with("Show ") {
        return member;
    }
    let mut last_words = ["methods", "method", "fields", "variants"].into_iter();
    let rest = last_words.find_map(|word| member.splitn(3, ' ').nth(2)?.strip_prefix(word));
    rest.map_or(member, |rest| without_caption(rest.trim()))
}

#[cfg(test)]
mod tests {
    use super::grows;

    #[test]
    fn only_open_types_gain_members() {
        let open = "E: #[non_exhaustive]pub enum E { #[non_exhaustive] A { x: u8, }, B { y: u8, }, }";
        assert!(grows(open, &open.replace("}, }", "}, C(u8, u8), }")));
        assert!(grows(open, &open.replace("x: u8,", "x: u8, z: u8,")));
        assert!(grows(open, &open.replace("E { ", "E { Show 13 variants ")));
        assert!(!grows(open, &open.replace("y: u8,", "y: u8, z: u8,")));
        assert!(!grows(open, &open.replace("x: u8", "x: u16")));
        assert!(!grows(open, &open.replace(" B { y: u8, },", "")));
        assert!(!grows("S: pub enum S { A, }", "S: pub enum S { A, B, }"));
    }

    #[test]
    fn a_trait_gains_only_provided_methods() {
        let old =
            "T: pub trait T { // Required method fn a(&self) -> u8; // Provided method fn b() { ... } }";
        assert!(grows(old, &old.replace("method fn b", "methods fn c(x: u8) -> Option<u8> { ... } fn b")));
        assert!(!grows(old, &old.replace("method fn a", "methods fn c(); fn a")));
        assert!(!grows(old, &old.replace("b() { ... }", "b();")));
    }

    #[test]
    fn a_function_keeps_its_signature() {
        assert!(grows("f: pub fn f(a: u8)", "f: pub const fn f(a: u8)"));
        assert!(!grows("f: pub const fn f(a: u8)", "f: pub fn f(a: u8)"));
        assert!(!grows("f: pub fn f(a: u8)", "f: pub fn f(a: u8, b: u8)"));
    }
}
