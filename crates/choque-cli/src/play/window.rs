//! The game in a window: keys in, frames out, thirty times a second.

use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, anyhow};
use choque_orc::{Canvas, Direction, FRAMES_PER_SECOND, Game, Hitbox};
use softbuffer::{Context, SoftBufferError, Surface};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{ElementState, KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{Key, NamedKey};
use winit::window::{Window, WindowId};

use super::movie::Movie;
use super::session::Session;
use crate::output;

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / FRAMES_PER_SECOND as u64);
/// After a longer stall the game carries on from where it was, and doesn't race to catch up.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(100);
const LARGEST_FIRST_SCALE: u32 = 3;

type Screen = Surface<Rc<Window>, Rc<Window>>;

/// The connection to the display, if there is one.
pub(super) fn display() -> Option<EventLoop<()>> {
    EventLoop::new().ok()
}

/// Plays until Esc is pressed or the window is closed.
pub(super) fn play(
    display: EventLoop<()>,
    session: &mut Session,
    movie: Option<&mut Movie<'_>>,
) -> Result<()> {
    let mut app = App { session, movie, screen: None, due: Instant::now(), outcome: Ok(()) };
    display.run_app(&mut app).context("the display failed")?;
    app.outcome
}

struct App<'a, 'file> {
    session: &'a mut Session,
    movie: Option<&'a mut Movie<'file>>,
    screen: Option<Screen>,
    /// When the next frame is to be played.
    due: Instant,
    outcome: Result<()>,
}

impl ApplicationHandler for App<'_, '_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let opened = open(events, &self.session.game).map(|screen| self.screen = Some(screen));
        self.due = Instant::now();
        self.stop_on_error(events, opened.context("cannot open a window; --frames N plays without one"));
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::KeyboardInput {
                event: KeyEvent { logical_key, state: ElementState::Pressed, repeat: false, .. },
                is_synthetic: false,
                ..
            } => self.press(events, &logical_key),
            WindowEvent::RedrawRequested if !events.exiting() => {
                let shown = self.show();
                self.stop_on_error(events, shown);
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if !events.exiting() {
            let played = self.play_due_frames();
            self.stop_on_error(events, played);
            events.set_control_flow(ControlFlow::WaitUntil(self.due));
        }
    }
}

impl App<'_, '_> {
    fn stop_on_error(&mut self, events: &ActiveEventLoop, result: Result<()>) {
        if result.is_err() {
            self.outcome = result;
            events.exit();
        }
    }

    fn press(&mut self, events: &ActiveEventLoop, key: &Key) {
        let game = &mut self.session.game;
        match key.as_ref() {
            Key::Named(NamedKey::ArrowLeft) => game.press(Direction::Left),
            Key::Named(NamedKey::ArrowRight) => game.press(Direction::Right),
            Key::Named(NamedKey::ArrowUp) => game.press(Direction::Up),
            Key::Named(NamedKey::ArrowDown) => game.press(Direction::Down),
            Key::Named(NamedKey::Escape) => events.exit(),
            Key::Character("b" | "B") => game.set_boxes(!game.boxes()),
            Key::Character("h" | "H") => {
                cycle_hitbox(game);
                self.screen.iter().for_each(|screen| screen.window().set_title(&title(game)));
            }
            _ => {}
        }
    }

    fn play_due_frames(&mut self) -> Result<()> {
        let Some(screen) = &self.screen else { return Ok(()) };
        let now = Instant::now();
        if now > self.due + LONGEST_CATCH_UP {
            self.due = now;
        }
        while self.due <= now {
            self.session.step()?;
            if let Some(movie) = &mut self.movie {
                movie.add(self.session.game.draw()?)?;
            }
            self.due += FRAME;
            screen.window().request_redraw();
        }
        Ok(())
    }

    fn show(&mut self) -> Result<()> {
        let Some(screen) = &mut self.screen else { return Ok(()) };
        let PhysicalSize { width, height } = screen.window().inner_size();
        // A minimised window has no size.
        let (Some(columns), Some(rows)) = (NonZeroU32::new(width), NonZeroU32::new(height)) else {
            return Ok(());
        };
        screen.resize(columns, rows).map_err(cannot_draw)?;
        let mut buffer = screen.buffer_mut().map_err(cannot_draw)?;
        enlarge(&self.session.game.draw()?, &mut buffer, width as usize);
        buffer.present().map_err(cannot_draw)
    }
}

fn open(events: &ActiveEventLoop, game: &Game) -> Result<Screen> {
    let (width, height) = game.size();
    let scale =
        events.primary_monitor().or_else(|| events.available_monitors().next()).map_or(1, |monitor| {
            let room = monitor.size();
            let fitting = (room.width / width).min(room.height * 9 / 10 / height);
            fitting.min(LARGEST_FIRST_SCALE * monitor.scale_factor().ceil() as u32).max(1)
        });
    let attributes = Window::default_attributes()
        .with_title(title(game))
        .with_inner_size(PhysicalSize::new(width * scale, height * scale))
        .with_min_inner_size(PhysicalSize::new(width, height));
    let window = Rc::new(events.create_window(attributes)?);
    Surface::new(&Context::new(window.clone()).map_err(cannot_draw)?, window).map_err(cannot_draw)
}

fn title(game: &Game) -> String {
    format!("choque - arrows: walk, H: hitbox ({}), B: boxes, Esc: quit", game.hitbox())
}

/// Goes to the next mode that works on this map.
fn cycle_hitbox(game: &mut Game) {
    let others = match game.hitbox() {
        Hitbox::Tile => [Hitbox::Tight, Hitbox::Pixel],
        Hitbox::Tight => [Hitbox::Pixel, Hitbox::Tile],
        _ => [Hitbox::Tile, Hitbox::Tight],
    };
    for hitbox in others {
        match game.set_hitbox(hitbox) {
            Ok(()) => return,
            Err(error) => output::note(format_args!("warning: no {hitbox} hitbox: {error}")),
        }
    }
}

/// Softbuffer's errors can't cross threads, as anyhow's must.
fn cannot_draw(error: SoftBufferError) -> anyhow::Error {
    anyhow!("cannot draw in the window: {error}")
}

/// Centres the frame on black, at the largest whole scale that fits.
fn enlarge(frame: &Canvas, screen: &mut [u32], screen_width: usize) {
    let (width, height) = (frame.size().0 as usize, frame.size().1 as usize);
    let screen_height = screen.len() / screen_width;
    let scale = (screen_width / width).min(screen_height / height).max(1);
    let (left, top) =
        (screen_width.saturating_sub(width * scale) / 2, screen_height.saturating_sub(height * scale) / 2);
    screen.fill(0);
    let bands = screen[top * screen_width..].chunks_mut(scale * screen_width);
    for (band, row) in bands.zip(frame.rgba().as_chunks::<4>().0.chunks(width)) {
        for (block, &[red, green, blue, _]) in band[left..screen_width].chunks_mut(scale).zip(row) {
            block.fill(u32::from_be_bytes([0, red, green, blue]));
        }
        for line in 1..scale {
            band.copy_within(..screen_width, line * screen_width);
        }
    }
}
