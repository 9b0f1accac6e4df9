//! What counts as growth in the TypeScript listing.

use std::collections::BTreeMap;

use super::brackets::{group, split};

/// The released interfaces that a program writes, besides those named `...Options`. It only reads the rest.
const WRITTEN: [&str; 3] = ["Filter", "Picture", "Rect"];

/// An input may accept more and require no more. An output may gain fields, but no other form.
#[derive(Clone, Copy, PartialEq)]
enum Flow {
    In,
    Out,
}

pub(super) fn lost(old: &str, new: &str) -> Vec<String> {
    let texts = [old, new].map(one_line_each);
    let [old, new] = [&texts[0], &texts[1]].map(|text| Listing::parse(text));
    Listings { old, new }.lost()
}

/// A declaration goes on in lines that are indented, or that close a bracket.
fn one_line_each(listing: &str) -> String {
    let joint = |line: &str| if line.starts_with(char::is_alphabetic) { "\n" } else { " " };
    listing.lines().flat_map(|line| [joint(line), line.trim()]).collect()
}

#[derive(Default)]
struct Listing<'a> {
    aliases: BTreeMap<&'a str, &'a str>,
    /// The bases and own members of each interface and class.
    objects: BTreeMap<&'a str, (Vec<&'a str>, Vec<&'a str>)>,
    /// Functions and constants.
    values: Vec<&'a str>,
}

impl<'a> Listing<'a> {
    fn parse(text: &'a str) -> Self {
        let mut listing = Self::default();
        for item in text.lines().map(|item| item.trim_start_matches("export ").trim_start_matches("declare "))
        {
            let Some((keyword, rest)) = item.trim_end_matches([';', ' ']).split_once(' ') else { continue };
            match (keyword, group(rest, "{")) {
                ("type", _) => listing
                    .aliases
                    .extend(split(rest, "=").first().map(|head| (name(rest), rest[head.len()..].trim()))),
                ("interface" | "class", Some((head, body, _))) => {
                    let bases = head.split_once(" extends ").map_or(vec![], |(_, bases)| split(bases, ","));
                    listing.objects.insert(name(head), (bases, split(body, ";")));
                }
                ("function", _) => listing.values.push(rest),
                _ => listing.values.push(item),
            }
        }
        listing
    }

    /// The members of an object type, whether it is named or written out.
    fn members(&self, kind: &'a str) -> Option<Vec<&'a str>> {
        if let Some(("", body, "")) = group(kind, "{") {
            return Some(split(body, ";"));
        }
        let (bases, own) = self.objects.get(bare_name(kind)?)?;
        Some(
            bases.iter().filter_map(|base| self.members(base)).flatten().chain(own.iter().copied()).collect(),
        )
    }

    /// What an alias stands for.
    fn meaning(&self, kind: &str) -> Option<&'a str> {
        self.aliases.get(bare_name(kind)?).copied()
    }
}

struct Listings<'a> {
    old: Listing<'a>,
    new: Listing<'a>,
}

impl<'a> Listings<'a> {
    fn lost(&self) -> Vec<String> {
        let mut lost = self.lost_members(&self.old.values, &self.new.values, Flow::Out);
        for (name, old) in &self.old.aliases {
            if !self.new.meaning(name).is_some_and(|new| self.type_grows(old, new, Flow::In)) {
                lost.push(format!("type {name} = {old}"));
            }
        }
        for &name in self.old.objects.keys() {
            let flow =
                if name.ends_with("Options") || WRITTEN.contains(&name) { Flow::In } else { Flow::Out };
            let [old, new] = [&self.old, &self.new].map(|listing| listing.members(name).unwrap_or_default());
            lost.extend(
                self.lost_members(&old, &new, flow).iter().map(|member| format!("{name} {{ {member} }}")),
            );
        }
        lost
    }

    fn lost_members(&self, old: &[&'a str], new: &[&'a str], flow: Flow) -> Vec<String> {
        let gone = old.iter().filter(|old| !new.iter().any(|new| self.member_grows(old, new, flow)));
        let is_new = |new: &str| old.iter().all(|old| field(old).0 != field(new).0);
        let required = new.iter().filter(|new| flow == Flow::In && is_new(new) && !field(new).1);
        gone.map(|old| old.to_string())
            .chain(required.map(|new| format!("{new} is new, and required")))
            .collect()
    }

    fn member_grows(&self, old: &'a str, new: &'a str, flow: Flow) -> bool {
        match [old, new].map(method) {
            [Some((name, old, old_result)), Some((new_name, new, result))] => {
                name == new_name
                    && self.parameters_grow(old, new)
                    && self.type_grows(old_result, result, Flow::Out)
            }
            [None, None] => field(old).0 == field(new).0 && self.field_grows(old, new, flow),
            _ => false,
        }
    }

    /// A parameter's name is no part of a call.
    fn parameters_grow(&self, old: &'a str, new: &'a str) -> bool {
        let (old, new) = (split(old, ","), split(new, ","));
        old.len() <= new.len()
            && old.iter().zip(&new).all(|(old, new)| self.field_grows(old, new, Flow::In))
            && new[old.len()..].iter().all(|new| field(new).1)
    }

    fn field_grows(&self, old: &'a str, new: &'a str, flow: Flow) -> bool {
        let ((_, was_optional, old), (_, is_optional, new)) = (field(old), field(new));
        (was_optional == is_optional || is_optional == (flow == Flow::In)) && self.type_grows(old, new, flow)
    }

    fn type_grows(&self, old: &'a str, new: &'a str, flow: Flow) -> bool {
        let (old, new) = (split(old, "|"), split(new, "|"));
        (flow == Flow::In || old.len() == new.len())
            && old.iter().all(|old| new.iter().any(|new| self.alternative_grows(old, new, flow)))
    }

    fn alternative_grows(&self, old: &'a str, new: &'a str, flow: Flow) -> bool {
        // A named type is judged at its own declaration, and may gain type parameters.
        if old == new || bare_name(new) == Some(old) {
            return true;
        }
        if let Some(new) = self.new.meaning(new) {
            return self.type_grows(old, new, flow);
        }
        if let (Some(old), Some(new)) = (self.old.members(old), self.new.members(new)) {
            // A class with private members is like no other.
            return !old.contains(&"#private") && self.lost_members(&old, &new, flow).is_empty();
        }
        // Such as `readonly (A | B)[]` or `Record<K, V>`.
        let [Some((head, old, tail)), Some((new_head, new, new_tail))] =
            [old, new].map(|kind| group(kind, "(<"))
        else {
            return false;
        };
        let (old, new) = (split(old, ","), split(new, ","));
        (head, tail, old.len()) == (new_head, new_tail, new.len())
            && old.iter().zip(new).all(|(old, new)| self.type_grows(old, new, flow))
    }
}

fn name(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or(text)
}

/// `Hit` of `Hit` or `Hit<Tag>`, but nothing of `Hit[]`.
fn bare_name(kind: &str) -> Option<&str> {
    let bare = group(kind, "<").filter(|(.., tail)| tail.is_empty()).map_or(kind, |(head, ..)| head);
    (bare == name(kind)).then_some(bare)
}

/// The name, whether it is optional, and the type.
fn field(member: &str) -> (&str, bool, &str) {
    let (name, kind) = member.split_once(": ").unwrap_or((member, ""));
    (name.trim_end_matches('?'), name.ends_with('?'), kind)
}

/// The name, the parameters and the result's type.
fn method(member: &str) -> Option<(&str, &str, &str)> {
    let (name, parameters, result) = group(member, "(").filter(|(name, ..)| !name.contains(':'))?;
    Some((name.split('<').next()?, parameters, result.trim_start_matches(": ")))
}

#[cfg(test)]
mod tests {
    use super::lost;

    const OLD: &str = "
export type Kind = \"a\" | \"b\";
export type Shape = Rect | Mask;
export interface Rect { x: number; }
export interface Hit { time: number; kinds: Kind[]; }
export interface WalkOptions { up?: number; shapes?: readonly (Rect | Mask)[]; }
export declare class World { #private; walk(box: Rect, options?: WalkOptions): Hit; get size(): number; }
export declare function make(options?: { x?: number; }): World;";

    fn lost_by(from: &str, to: &str) -> Vec<String> {
        assert!(OLD.contains(from), "{from}");
        lost(OLD, &OLD.replacen(from, to, 1))
    }

    #[test]
    fn inputs_may_accept_more_and_results_may_say_more() {
        for (from, to) in [
            ("\"b\"", "\"c\" | \"b\""),
            ("time: number;", "time: number; depth: number;"),
            ("up?: number;", "up?: number | boolean; down?: number;"),
            ("Rect | Mask;", "Rect | Mask;\nShape: {\n    of(n: number): Shape;\n}"),
            ("(Rect | Mask)", "(Rect | Circle | Mask)"),
            ("box: Rect", "shape: Shape"),
            ("options?: WalkOptions", "options?: WalkOptions<Tag>, more?: number"),
            ("x?: number;", "x?: number; y?: number;"),
            ("#private;", "#private; static load(bytes: Uint8Array): World;"),
            (
                "WalkOptions { up?: number;",
                "Base { up?: number; }\nexport interface WalkOptions<T = 0> extends Base {",
            ),
        ] {
            assert_eq!(lost_by(from, to), [""; 0], "{to}");
        }
    }

    #[test]
    fn nothing_may_go_or_be_newly_required() {
        for (from, to) in [
            (" | \"b\"", ""),
            ("time: number;", ""),
            ("time: number", "time?: number"),
            ("time: number", "time: number | null"),
            ("Kind[]", "Kind"),
            ("up?: number;", "up: number;"),
            ("up?: number;", "up?: number; down: number;"),
            ("x: number;", "x: number; y: number;"),
            ("(Rect | Mask)", "(Rect)"),
            ("box: Rect", "box: Rect, dx: number"),
            ("): Hit", "): Hit | null"),
            ("get size()", "size()"),
            ("x?: number;", "x?: number; y: number;"),
            ("function make", "function create"),
        ] {
            assert_eq!(lost_by(from, to).len(), 1, "{from} to {to}");
        }
    }
}
