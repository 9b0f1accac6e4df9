//! One player's machine: a game, and the `ggrs` session that tells it when to save, go back and step.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use ggrs::{
    DesyncDetection, GgrsEvent, GgrsRequest, NonBlockingSocket, P2PSession, PlayerType, SessionBuilder,
    SessionState,
};

use crate::game::{Game, Keys};

struct Config;

impl ggrs::Config for Config {
    type Input = Keys;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Game;
    /// The player's number.
    type Address = usize;
}

/// What a peer holds to be true, once all its guesses are corrected.
pub struct Outcome {
    /// The game after the last frame.
    pub game: Game,
    /// Each frame's keys, and the checksum after it.
    pub frames: Vec<([Keys; 2], u128)>,
    pub rollbacks: usize,
    pub frames_undone: usize,
}

pub(crate) struct Peer {
    player: usize,
    session: P2PSession<Config>,
    game: Game,
    first_frame: usize,
    /// How many frames the outcome is to have. The game runs a few past them, while they are confirmed.
    length: usize,
    outcome: Outcome,
}

impl Peer {
    pub(crate) fn new(
        player: usize,
        game: Game,
        length: usize,
        socket: impl NonBlockingSocket<usize> + 'static,
    ) -> Result<Self> {
        let session = SessionBuilder::new()
            .add_player(PlayerType::Local, player)?
            .add_player(PlayerType::Remote(1 - player), 1 - player)?
            .with_max_prediction_window(16)
            .with_desync_detection_mode(DesyncDetection::On { interval: 1 })
            // Both peers are in one process, so a pause of it is no lost connection.
            .with_disconnect_timeout(Duration::from_secs(3600))
            .start_p2p_session(socket)?;
        let outcome = Outcome { game: game.clone(), frames: Vec::new(), rollbacks: 0, frames_undone: 0 };
        Ok(Self { player, session, first_frame: game.frame, game, length, outcome })
    }

    pub(crate) fn tick(&mut self, keys: Keys) -> Result<()> {
        self.session.add_local_input(self.player, keys)?;
        for request in self.session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(self.game.clone()), Some(self.game.checksum()));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    self.go_back(cell.load().context("the frame was never saved")?);
                }
                GgrsRequest::AdvanceFrame { inputs } => self.step([inputs[0].0, inputs[1].0])?,
            }
        }
        for event in self.session.events() {
            if let GgrsEvent::DesyncDetected { frame, .. } = event {
                bail!("desync at frame {}", self.first_frame + frame as usize);
            }
        }
        Ok(())
    }

    fn go_back(&mut self, earlier: Game) {
        self.outcome.rollbacks += 1;
        self.outcome.frames_undone += self.game.frame - earlier.frame;
        self.outcome.frames.truncate(earlier.frame - self.first_frame);
        self.game = earlier;
    }

    fn step(&mut self, keys: [Keys; 2]) -> Result<()> {
        self.game.step(keys)?;
        if self.outcome.frames.len() < self.length {
            self.outcome.frames.push((keys, self.game.checksum()));
            self.outcome.game = self.game.clone();
        }
        Ok(())
    }

    pub(crate) fn poll(&mut self) {
        self.session.poll_remote_clients();
    }

    pub(crate) fn has_met(&self) -> bool {
        self.session.current_state() == SessionState::Running
    }

    pub(crate) fn frame(&self) -> usize {
        self.game.frame
    }

    pub(crate) fn is_done(&self) -> bool {
        usize::try_from(self.session.confirmed_frame()).is_ok_and(|frame| frame >= self.length)
    }

    pub(crate) fn into_outcome(self) -> Outcome {
        self.outcome
    }
}
