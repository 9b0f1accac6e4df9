//! The next move of each of many actors, from one search.
//!
//! An actor keeps nothing between calls. It heads for whatever gives it the shortest way of all that it can go
//! straight to. That is still on offer as it gets nearer, so its way only ever gets shorter, and it never dithers.

use smallvec::SmallVec;

use super::graph::{Graph, NodeId};
use super::kept::Map;
use super::search::{Search, Way};
use super::space::{Clearance, Rules, Sort, Space};
use crate::body::Body;
use crate::error::Result;
use crate::exact::{Bounds, Point};

/// The most goals whose searches are kept for one sort of actor.
const MAX_SEARCHES: usize = 4;
/// An actor tries to skip a corner if the way round it is this many times as long.
const WORTH_SKIPPING: f64 = 1.01;
/// The most corners that it may skip.
const LOOK_AHEAD: usize = 4;
/// A place is near the goal within this many cells.
const NEAR: i64 = 12;

/// Each actor's move. `speed` is in units.
pub(crate) fn steer(rules: Rules<'_>, actors: &[Body], speed: f64) -> Result<Vec<Point>> {
    let mut groups = Vec::<(Sort, Vec<(usize, Point)>)>::new();
    for (index, actor) in actors.iter().map(|&actor| &rules.store[actor]).enumerate() {
        let (sort, member) = (rules.sort_of(actor), (index, actor.bounds().min));
        match groups.iter_mut().find(|group| group.0 == sort) {
            Some(group) => group.1.push(member),
            None => groups.push((sort, vec![member])),
        }
    }
    let mut moves = vec![Point::ZERO; actors.len()];
    for (sort, members) in groups {
        let (space, mut rest) = (&Space::new(rules, sort), &members[..]);
        let Some(goal) = space.goal() else { continue };
        // While all go straight, no map is needed.
        while let [(index, at), ref others @ ..] = *rest
            && let clearance @ (Clearance::Tight | Clearance::Roomy) = space.clearance(at, goal)
        {
            (moves[index], rest) = (stride(space, at, goal, speed, clearance), others);
        }
        if !rest.is_empty() {
            let ends = rest.iter().fold(Bounds::at(goal), |ends, &(_, at)| ends.hull(Bounds::at(at)));
            Map::lend(space, ends, &mut |map| {
                let mut guide = Guide::new(map, space, goal);
                for &(index, at) in rest {
                    match guide.next_move(at, goal, speed) {
                        Some(delta) => moves[index] = delta,
                        None => guide.map.check_no_way(space, at, goal)?,
                    }
                }
                Ok(())
            })?;
        }
    }
    Ok(moves)
}

/// A node to head for, and the length of the whole way through it.
#[derive(Clone, Copy)]
struct Aim {
    node: NodeId,
    length: f64,
}

struct Guide<'a> {
    map: &'a mut Map,
    space: &'a Space<'a>,
    /// How far the goal is from each of its gates.
    last_legs: SmallVec<[f64; 4]>,
    aims: Vec<Aim>,
}

impl<'a> Guide<'a> {
    /// Makes the search for a goal the last of the map's.
    fn new(map: &'a mut Map, space: &'a Space<'a>, goal: Point) -> Self {
        let Map { graph, shared, .. } = map;
        let gates = graph.gates(space, goal, false);
        let last_legs = gates.iter().map(|&gate| (goal - graph.position(gate)).length()).collect();
        let same = shared.iter().position(|search| search.gates == gates);
        let reused = same.or((shared.len() == MAX_SEARCHES).then_some(0));
        let mut search = reused.map_or_else(Search::default, |at| shared.remove(at));
        if same.is_none() {
            search.restart(graph, gates, None);
        }
        shared.push(search);
        Self { map, space, last_legs, aims: Vec::new() }
    }

    fn next_move(&mut self, at: Point, goal: Point, speed: f64) -> Option<Point> {
        match self.map.graph.clearance(self.space, at, goal) {
            Clearance::Blocked => {}
            clearance => return Some(stride(self.space, at, goal, speed, clearance)),
        }
        if let Some(out) = self.space.way_out(at) {
            return Some(shortened(out - at, speed));
        }
        let (aim, clearance) = self.aim(at)?;
        let target = self.map.graph.position(aim.node);
        // A gap that no step passes may lie on a shortcut, so one is taken only while the way gets shorter.
        if let Some(delta) = self.shortcut(at, aim.node, speed)
            && self.aim(at + delta).is_some_and(|(then, _)| then.length < aim.length - delta.length() / 4.0)
        {
            return Some(delta);
        }
        Some(stride(self.space, at, target, speed, clearance))
    }

    /// The move toward a later node of the way from this one, if that is in sight and saves enough.
    fn shortcut(&mut self, at: Point, mut node: NodeId, speed: f64) -> Option<Point> {
        let (graph, search, mut best) = (&mut self.map.graph, self.map.shared.last()?, None);
        let mut length = (graph.position(node) - at).length();
        for _ in 0..LOOK_AHEAD {
            let Some(way) = search.settled(node).filter(|way| way.next != node) else { break };
            let beyond = graph.position(way.next);
            (length, node) = (length + (beyond - graph.position(node)).length(), way.next);
            if length > WORTH_SKIPPING * (beyond - at).length() {
                match graph.clearance(self.space, at, beyond) {
                    Clearance::Blocked => break,
                    clearance => (best, length) = (Some((beyond, clearance)), (beyond - at).length()),
                }
            }
        }
        best.map(|(target, clearance)| stride(self.space, at, target, speed, clearance))
    }

    /// The best node that an actor can go straight to.
    fn aim(&mut self, at: Point) -> Option<(Aim, Clearance)> {
        for (ring, is_thorough) in [(0, false), (0, true), (1, true)] {
            if ring > 0 && self.has_gate(at) {
                break;
            }
            self.list_aims(at, ring, is_thorough)?;
            while let Some(best) =
                self.aims.iter().copied().reduce(|a, b| if b.length < a.length { b } else { a })
            {
                match self.map.graph.clearance(self.space, at, self.map.graph.position(best.node)) {
                    Clearance::Blocked => self.aims.retain(|aim| aim.node != best.node),
                    clearance => return Some((best, clearance)),
                }
            }
        }
        None
    }

    fn has_gate(&mut self, at: Point) -> bool {
        let near = self.map.graph.around(self.space, at, 0);
        near.iter().any(|&node| self.space.is_clear(at, self.map.graph.position(node)))
    }

    /// Lists the places around a position, and the corners that those lead to. It or such a place may also lead
    /// straight to one of the goal's gates, which matters only near the goal, or if nothing else will do.
    fn list_aims(&mut self, at: Point, ring: i64, is_thorough: bool) -> Option<()> {
        let Self { map: Map { graph, shared, .. }, space, last_legs, aims } = self;
        let search = shared.last_mut()?;
        let to_goal = |way: Way| way.length + last_legs[usize::from(way.gate)];
        aims.clear();
        let mut offer = |graph: &Graph, node: NodeId, rest: f64| {
            if graph.position(node) != at {
                aims.push(Aim { node, length: (graph.position(node) - at).length() + rest });
            }
        };
        let near = if is_thorough { i64::MAX } else { NEAR * graph.cell().longest() };
        for (&gate, &rest) in search.gates.iter().zip(&*last_legs) {
            if (graph.position(gate) - at).longest() < near {
                offer(graph, gate, rest);
            }
        }
        for node in graph.around(space, at, ring) {
            let mut least = f64::INFINITY;
            for edge in graph.edges_of(space, node) {
                let edge = graph.edges[edge];
                if let Some(way) = search.way(graph, space, edge.corner) {
                    offer(graph, edge.corner, to_goal(way));
                    let rest = to_goal(way) + f64::from(edge.length);
                    least = if rest < least { rest } else { least };
                }
            }
            for (&gate, &last_leg) in search.gates.iter().zip(&*last_legs) {
                let (from, to) = (graph.position(node), graph.position(gate));
                if (to - from).longest() < near {
                    let rest = (to - from).length() + last_leg;
                    if rest < least && graph.is_plain_between(space, node, gate) && space.is_clear(from, to) {
                        least = rest;
                    }
                }
            }
            if !graph.nodes[node as usize].is_corner {
                if least < f64::INFINITY {
                    offer(graph, node, least);
                }
            } else if let Some(way) = search.way(graph, space, node) {
                offer(graph, node, to_goal(way));
                // A step that goes one way only is no edge of the node that it starts from.
                search.settled(way.next).inspect(|&next| offer(graph, way.next, to_goal(next)));
            }
        }
        Some(())
    }
}

/// A move along a free line, in whole units, after which the rest of that line is still free.
fn stride(space: &Space<'_>, at: Point, target: Point, speed: f64, clearance: Clearance) -> Point {
    let (whole, delta) = (target - at, shortened(target - at, speed));
    if clearance == Clearance::Roomy || whole.cross(delta) == 0 {
        return delta;
    }
    // The grid points around the line, where it is short enough that none is too far.
    let (low, outward, mut clear) = (shortened(whole, speed - 1.5), whole.map(i64::signum), Point::ZERO);
    for delta in [delta, low + Point::new(outward.x, 0), low + Point::new(0, outward.y), low + outward, low] {
        if delta.length() <= speed && delta != Point::ZERO && space.is_clear(at, at + delta) {
            if space.is_clear(at + delta, target) {
                return delta;
            }
            clear = delta;
        }
    }
    let step = whole.reduced();
    Some(step * (speed / step.length()) as i64).filter(|&exact| exact != Point::ZERO).unwrap_or(clear)
}

/// A move that is cut down to a length, toward zero on each axis.
fn shortened(delta: Point, most: f64) -> Point {
    let length = delta.length();
    if length <= most { delta } else { delta.map(|part| (part as f64 / length * most) as i64) }
}
