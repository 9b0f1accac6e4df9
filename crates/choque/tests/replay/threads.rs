//! A game whose crowd is large enough for `pairs` to share among threads.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use choque::{AsRect, PairFinder, Rect, Result};

use crate::Game;

const THREADS: usize = 4;

/// The crowd is 38,025 actors.
const OPENING: &str = "\
bounds 0 0 720 520
polygon 420 300 520 250 470 330 560 390 430 400
lift 0 200 8 60
hero 4 480 10.5 14
crowd 12 4 195 2 1.7
play 3 3.3 0.6 -0.35";
const ENDING: &str = "play 3 5.7 0.9 -0.1";

/// A box that notes which of the pool's threads read it.
struct Watched<'a> {
    rect: Rect,
    /// A bit for each thread.
    readers: &'a AtomicU32,
}

impl AsRect for Watched<'_> {
    type Coord = f64;

    fn as_rect(&self) -> Rect {
        if let Some(bit) = rayon::current_thread_index().map(|index| 1 << index)
            && self.readers.fetch_or(bit, Ordering::Relaxed) == 0
        {
            // The first waits for a second, or on a busy machine it might do all the work alone.
            let deadline = Instant::now() + Duration::from_secs(30);
            while self.readers.load(Ordering::Relaxed) == bit && Instant::now() < deadline {
                std::thread::yield_now();
            }
        }
        self.rect
    }
}

/// Mingles the crowd and plays on. Gives the checksum, and how many of the pool's threads took part.
fn finish(mut game: Game, mut finder: PairFinder) -> Result<(u64, u32)> {
    let readers = AtomicU32::new(0);
    let boxes: Vec<_> =
        game.crowd_rects()?.into_iter().map(|rect| Watched { rect, readers: &readers }).collect();
    game.swap_velocities(finder.pairs(&boxes)?);
    game.run(ENDING, &mut finder)?;
    Ok((game.world.checksum(), readers.into_inner().count_ones()))
}

#[test]
fn several_threads_reach_the_checksum_of_one() -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(THREADS).build_global().unwrap();
    let mut game = Game::default();
    OPENING.lines().try_for_each(|line| game.run(line, &mut PairFinder::new()))?;

    let (alone, threads) = finish(game.clone(), PairFinder::new().parallel(false))?;
    assert_eq!(threads, 0);
    for vectors in [true, false] {
        let (shared, threads) = finish(game.clone(), PairFinder::new().vectors(vectors))?;
        assert!(threads > 1, "only {threads} of {THREADS} threads read the boxes");
        assert_eq!(shared, alone);
    }

    // The checksum would show pairs that came in another order.
    let mut reversed = choque::pairs(&game.crowd_rects()?)?;
    reversed.reverse();
    game.swap_velocities(&reversed);
    game.run(ENDING, &mut PairFinder::new())?;
    assert_ne!(game.world.checksum(), alone);
    Ok(())
}
