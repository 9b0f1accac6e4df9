//! A network in memory that delays, reorders and loses messages. A real game has a `UdpNonBlockingSocket`.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;

use ggrs::{Message, NonBlockingSocket};

/// In ticks.
const DELAY: RangeInclusive<u32> = 2..=7;
const LOSS: f64 = 0.15;

/// The way to each player. It is perfect until its first tick.
#[derive(Clone, Default)]
pub(crate) struct Link(Rc<RefCell<[Route; 2]>>);

#[derive(Default)]
struct Route {
    /// Each with the ticks that it has still to travel.
    messages: Vec<(u32, Message)>,
    delay: u32,
    is_down: bool,
}

pub(crate) struct End {
    link: Link,
    player: usize,
}

impl Link {
    pub(crate) fn end(&self, player: usize) -> End {
        End { link: self.clone(), player }
    }

    /// Luck is drawn for each tick and not each message, since `ggrs` sends some by the wall clock.
    pub(crate) fn tick(&self, rng: &mut fastrand::Rng) {
        for route in self.0.borrow_mut().iter_mut() {
            route.messages.iter_mut().for_each(|(ticks, _)| *ticks = ticks.saturating_sub(1));
            (route.delay, route.is_down) = (rng.u32(DELAY), rng.f64() < LOSS);
        }
    }
}

impl NonBlockingSocket<usize> for End {
    fn send_to(&mut self, message: &Message, &player: &usize) {
        let route = &mut self.link.0.borrow_mut()[player];
        if !route.is_down {
            route.messages.push((route.delay, message.clone()));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let route = &mut self.link.0.borrow_mut()[self.player];
        let arrived = route.messages.extract_if(.., |(ticks, _)| *ticks == 0);
        arrived.map(|(_, message)| (1 - self.player, message)).collect()
    }
}
