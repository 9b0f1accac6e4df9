//! Whole matches over a bad link, against the same keys played with no network.

use anyhow::Result;
use rollback::{Game, Outcome, keys, play};

const FRAMES: usize = 3000;

/// Steps `replay` by the confirmed keys. It never goes back and is never loaded, and both peers must agree.
fn check(replay: &mut Game, outcomes: &[Outcome; 2], seed: u64) -> Result<()> {
    let [host, guest] = outcomes;
    assert_eq!((host.frames.len(), guest.frames.len()), (FRAMES, FRAMES));
    for (&(confirmed, checksum), &guests) in host.frames.iter().zip(&guest.frames) {
        assert_eq!(confirmed, [0, 1].map(|player| keys(seed, player, replay.frame)));
        replay.step(confirmed)?;
        assert_eq!((confirmed, checksum), guests, "frame {}", replay.frame);
        assert_eq!(checksum, replay.checksum(), "frame {}", replay.frame);
    }
    for Outcome { game, rollbacks, frames_undone, .. } in outcomes {
        // Unlike the checksum, the bytes hold tags and unread events.
        assert_eq!(game.to_bytes()?, replay.to_bytes()?);
        assert!(*rollbacks > FRAMES / 20 && *frames_undone > 3 * rollbacks, "{rollbacks}, {frames_undone}");
    }
    Ok(())
}

#[test]
fn a_match_with_a_late_joiner_equals_its_straight_replay() -> Result<()> {
    let mut replay = Game::new()?;
    let before = play([Game::new()?, Game::new()?], FRAMES, 1)?;
    check(&mut replay, &before, 1)?;

    let [Outcome { game: host, .. }, _] = before;
    let (joiner, at_joining) = (Game::from_bytes(&host.to_bytes()?)?, host.tallies());
    check(&mut replay, &play([host, joiner], FRAMES, 2)?, 2)?;

    // The script reaches every rule, both before the joiner and after.
    let totals = [at_joining, replay.tallies()].map(|[a, b]| {
        [a.coins + b.coins, a.hits + b.hits, a.tiles_dug + b.tiles_dug, a.frames_on_lift + b.frames_on_lift]
    });
    assert!((0..4).all(|rule| 0 < totals[0][rule] && totals[0][rule] < totals[1][rule]), "{totals:?}");
    Ok(())
}

#[test]
fn a_world_that_differs_only_in_its_next_id_is_a_desync() -> Result<()> {
    let mut odd = Game::new()?;
    let passing = odd.world.add_solid(choque::Rect::new(0.0, 0.0, 1.0, 1.0))?;
    odd.world.remove(passing)?;
    let error = play([Game::new()?, odd], 100, 1).err().expect("ggrs compares the checksums");
    assert!(error.to_string().starts_with("desync at frame"), "{error}");
    Ok(())
}
