//! Players who press keys at random.

use crate::game::Keys;

/// What a player holds on a frame. Each key stays as it is for a while, so most guesses at it are right.
pub fn keys(seed: u64, player: usize, frame: usize) -> Keys {
    let held_for = |frames: usize| {
        let turn = (frame / frames * 2 + player) as u64;
        fastrand::Rng::with_seed(seed << 40 ^ (frames as u64) << 32 ^ turn).fork()
    };
    Keys { run: held_for(37).i8(-1..=1), jump: held_for(11).f64() < 0.3, fire: held_for(7).f64() < 0.3 }
}
