use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::str::FromStr;

use crate::{Direction, Error, Result};

/// Key presses planned ahead: `L1 D49` presses left before frame 1 and down before frame 49.
///
/// Presses come in any order and either case, between spaces or commas. Of two on one frame, the later wins.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keys(BTreeMap<u64, Direction>);

impl Keys {
    /// The key that is pressed just before this frame.
    pub fn before(&self, frame: u64) -> Option<Direction> {
        self.0.get(&frame).copied()
    }

    /// The frame of the last press.
    pub fn last_frame(&self) -> Option<u64> {
        self.0.keys().next_back().copied()
    }
}

impl FromStr for Keys {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let words = text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
        let presses =
            words.map(|word| press(word).ok_or_else(|| Error::Key(word.chars().take(40).collect())));
        Ok(Self(presses.collect::<Result<_>>()?))
    }
}

fn press(word: &str) -> Option<(u64, Direction)> {
    let (letter, digits) = word.split_at_checked(1)?;
    let direction = match letter {
        "L" | "l" => Direction::Left,
        "R" | "r" => Direction::Right,
        "U" | "u" => Direction::Up,
        "D" | "d" => Direction::Down,
        _ => return None,
    };
    // `parse` allows a plus sign, which would read as a wait after the last press.
    let frame: NonZeroU32 = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
    Some((frame.get().into(), direction))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn takes_presses_as_people_type_them() {
        let tidy: Keys = "L1 D49".parse().unwrap();
        assert_eq!(
            [1, 2, 49].map(|frame| tidy.before(frame)),
            [Some(Direction::Left), None, Some(Direction::Down)]
        );
        for text in ["d49,l1", " L1,\tD049\r\n", "R1 L1 D49"] {
            assert_eq!(text.parse::<Keys>().unwrap(), tidy, "{text:?}");
        }
        assert_eq!("".parse::<Keys>().unwrap().last_frame(), None);
    }

    #[test]
    fn names_the_word_that_is_wrong() {
        for word in ["X1", "L", "49", "L0", "L-1", "L+1", "L1.5", "L1D49", "L4294967296", "é1", "Lé"] {
            let error = format!("U3 {word}").parse::<Keys>().unwrap_err().to_string();
            assert!(error.starts_with(&format!("{word:?} is no key press")), "{error}");
        }
    }
}
