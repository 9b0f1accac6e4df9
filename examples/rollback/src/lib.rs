//! A game for two with rollback, on the crate `ggrs`. `cargo run -p rollback` plays a match by script.
//!
//! Rollback asks three things of a game, and a `World` gives each in one call:
//!
//! | To | Call | In |
//! |---|---|---|
//! | keep a frame, and go back to it | `clone` | peer.rs |
//! | notice a desync | `checksum` | game.rs |
//! | bring in a late joiner | serde, which uses `to_bytes` | game.rs |
//!
//! link.rs stands in for the network, and script.rs for the players.

mod game;
mod link;
mod peer;
mod script;

use anyhow::{Result, ensure};

pub use game::{Game, Keys, Tally};
use link::Link;
pub use peer::Outcome;
use peer::Peer;
pub use script::keys;

/// Two peers each play `frames` more of their own game, until both have confirmed them all.
///
/// `ggrs` can't add a player to a running session. So for a late joiner, send the bytes of the host's
/// confirmed game, and start a new session from there.
pub fn play(games: [Game; 2], frames: usize, seed: u64) -> Result<[Outcome; 2]> {
    let (link, [host, guest]) = (Link::default(), games);
    let mut peers = [Peer::new(0, host, frames, link.end(0))?, Peer::new(1, guest, frames, link.end(1))?];
    // `ggrs` repeats a lost greeting by the wall clock, so the link is perfect until they have met.
    while !peers.iter().all(Peer::has_met) {
        peers.iter_mut().for_each(Peer::poll);
    }
    let (mut rng, mut ticks) = (fastrand::Rng::with_seed(seed), 0);
    while !peers.iter().all(Peer::is_done) {
        ticks += 1;
        ensure!(ticks < 2 * frames + 100, "the peers have stopped hearing each other");
        link.tick(&mut rng);
        for (player, peer) in peers.iter_mut().enumerate() {
            peer.tick(keys(seed, player, peer.frame()))?;
        }
    }
    Ok(peers.map(Peer::into_outcome))
}
