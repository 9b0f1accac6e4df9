//! The results that were corrected since the release, and so may differ from it.

mod boxes;
mod slopes;
mod solids;

use crate::difference::Difference;
use crate::outcome::{Answer, Outcome};

/// A call that corrections explain is counted and undone in both worlds, and the game goes on.
pub struct Correction {
    pub name: &'static str,
    /// Keep it narrow: whatever it accepts is no longer compared. `None` is for a call of another sort.
    applies: fn(&Difference) -> Option<bool>,
}

const fn correction(name: &'static str, applies: fn(&Difference) -> Option<bool>) -> Correction {
    Correction { name, applies }
}

/// The narrowest come first, since the first that applies is counted.
pub const CORRECTIONS: &[Correction] = &[
    correction("a slope has one normal, to the last bit", slopes::last_bits),
    correction("a hit on a mask is in the middle of the contact", boxes::middle_of_mask),
    correction("deflect follows the move from a floor onto a slope", slopes::deflect_at_joint),
    correction("a bounce outranks a tied slide in deflect", boxes::tied_bounce),
    correction("resize stays out of a one-way face", boxes::resize),
    correction("a nudge is at most its value", boxes::nudge),
    correction("seams inside a solid are no floors", boxes::inner_seam),
    correction("a bounce keeps its speed", slopes::bounce),
    correction("two walls are a floor or a ceiling", slopes::wedge),
    correction("deflect stops in a crease", slopes::crease),
    correction("a slope's corners are no ledges", slopes::corner),
    correction("a one-way mask is climbed", boxes::one_way_mask),
    correction("a push on a slope is rounded once", solids::rounding),
    correction("a one-way face that doesn't advance stops a rider", solids::one_way_holds),
    correction("a shared rider goes with the left solid", solids::shared_rider),
    correction("a crushed actor stays where it was caught", solids::place_of_crush),
    correction("a push is what the release gives in small steps", solids::agrees_with_steps),
    correction("the release's push depended on the size of the step", solids::depended_on_steps),
    correction("a pushed actor takes its true path", solids::true_path),
    correction("blocking actors take their turns by their true paths", solids::order_of_turns),
    correction("a pushed actor slides along all that it touches", solids::slides_along_both),
    correction("a slope and what it joins are one surface", slopes::joint),
];

/// The name of the first correction that explains a difference. None explains a panic or a refusal.
pub fn explain(difference: &Difference) -> Option<&'static str> {
    let has_failed = |it: &Outcome| matches!(it.answer, Answer::Panicked | Answer::Refused { .. });
    if has_failed(&difference.released) || has_failed(&difference.today) {
        return None;
    }
    let first =
        |difference: &Difference| CORRECTIONS.iter().find(|it| (it.applies)(difference) == Some(true));
    // A corrected point on a mask may come before another correction in the same call.
    first(difference).or_else(|| first(&boxes::with_middles(difference)?)).map(|it| it.name)
}
