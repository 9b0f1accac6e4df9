//! The boxes that were found, as lines or JSON.

use anyhow::Result;
use choque::Rect;
use serde_json::{Value, json};

use crate::output;

/// A name, and the box around what is solid in it.
type Named = (String, Option<Rect<i32>>);

/// What was found in one file.
pub(super) struct Measure {
    pub(super) file: String,
    /// That of the largest frames.
    pub(super) size: (u32, u32),
    pub(super) frames: Vec<Named>,
    pub(super) animations: Vec<Named>,
}

impl Measure {
    fn tight(&self) -> Option<Rect<i32>> {
        self.frames.iter().filter_map(|frame| frame.1).reduce(Rect::union)
    }
}

pub(super) fn around_all(measures: &[Measure]) -> Option<Rect<i32>> {
    measures.iter().filter_map(Measure::tight).reduce(Rect::union)
}

pub(super) fn print(measures: &[Measure], each: bool) -> Result<()> {
    let line = |label: String, tight: Option<Rect<i32>>| match tight {
        Some(Rect { x, y, w, h }) => {
            output::line(format_args!("{}: x={x} y={y} w={w} h={h}", output::escape(label)))
        }
        None => output::line(format_args!("{}: nothing is solid", output::escape(label))),
    };
    for measure @ Measure { file, size: (w, h), frames, animations } in measures {
        let count = if frames.len() > 1 { format!(", {} frames", frames.len()) } else { String::new() };
        line(format!("{file} ({w} x {h}{count})"), measure.tight())?;
        animations.iter().try_for_each(|(name, tight)| line(format!("  {name}"), *tight))?;
        frames
            .iter()
            .filter(|_| each)
            .try_for_each(|(name, tight)| line(format!("  frame {name}"), *tight))?;
    }
    if measures.len() > 1 {
        line("all".to_owned(), around_all(measures))?;
    }
    Ok(())
}

pub(super) fn as_json(measures: &[Measure]) -> Value {
    let numbers = |tight: Option<Rect<i32>>| json!(tight.map(<[i32; 4]>::from));
    let picture = |measure: &Measure| {
        json!({
            "file": measure.file,
            "size": measure.size,
            "frames": measure.frames.len(),
            "box": numbers(measure.tight()),
            "frame_boxes": measure.frames.iter().map(|frame| numbers(frame.1)).collect::<Value>(),
            "animations": measure.animations.iter().map(|(name, tight)| (name, numbers(*tight))).collect::<Value>(),
        })
    };
    json!({ "pictures": measures.iter().map(picture).collect::<Value>(), "box": numbers(around_all(measures)) })
}
