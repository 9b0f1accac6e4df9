//! Plays a minute by script. Then the guest leaves, and a late joiner plays the next minute.

use anyhow::Result;
use rollback::{Game, Outcome, Tally, play};

const MINUTE: usize = 3600;

fn main() -> Result<()> {
    let [host, guest] = play([Game::new()?, Game::new()?], MINUTE, 1)?;
    report([("host", &host), ("guest", &guest)]);

    let bytes = host.game.to_bytes()?;
    println!("The guest leaves, and a late joiner gets {} bytes.", bytes.len());
    let [host, joiner] = play([host.game, Game::from_bytes(&bytes)?], MINUTE, 2)?;
    report([("host", &host), ("joiner", &joiner)]);

    for (player, Tally { coins, hits, tiles_dug, frames_on_lift }) in (1..).zip(host.game.tallies()) {
        println!(
            "Player {player}: {coins} coins, {hits} hits, {tiles_dug} tiles dug, {frames_on_lift} frames on the lift"
        );
    }
    Ok(())
}

fn report(peers: [(&str, &Outcome); 2]) {
    for (name, Outcome { game, rollbacks, frames_undone, .. }) in peers {
        let (frame, checksum) = (game.frame, game.checksum());
        println!(
            "{name:6} frame {frame}, checksum {checksum:024x}, {rollbacks} rollbacks undid {frames_undone} frames"
        );
    }
}
