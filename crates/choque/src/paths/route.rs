//! The way of one actor.

use super::graph::{Graph, NodeId};
use super::kept::Map;
use super::space::{Rules, Space};
use super::taut::pulled_tight;
use crate::error::Result;
use crate::exact::{Bounds, Point};
use crate::store::Record;

/// A search ends once no way that is left can be shorter by this factor.
const GOOD_ENOUGH: f64 = 1.01;

/// The positions that an actor is to go through, the goal's last.
pub(crate) fn route(rules: Rules<'_>, actor: &Record) -> Result<Option<Vec<Point>>> {
    let space = &Space::new(rules, rules.sort_of(actor));
    let out = space.way_out(actor.bounds().min);
    let (start, Some(goal)) = (out.unwrap_or(actor.bounds().min), space.goal()) else { return Ok(None) };
    let mut points = space.is_clear(start, goal).then(|| vec![start, goal]);
    if points.is_none() {
        Map::lend(space, Bounds::between(start, goal), &mut |map| {
            points = by_corners(map, space, start, goal);
            if points.is_none() { map.check_no_way(space, start, goal) } else { Ok(()) }
        })?;
    }
    if let (Some(points), None) = (&mut points, out) {
        points.remove(0);
    }
    Ok(points)
}

/// A shortest way on the graph, pulled tight, with both its ends.
fn by_corners(map: &mut Map, space: &Space<'_>, start: Point, goal: Point) -> Option<Vec<Point>> {
    let Map { graph, single: search, .. } = map;
    let (firsts, lasts) = (graph.gates(space, start, true), graph.gates(space, goal, false));
    search.restart(graph, lasts.clone(), Some([start, goal]));
    let mut best = Best { is_short: search.is_short, points: None, length: f64::INFINITY };
    // The corners that the start leads to, each with its gate.
    let mut corners = Vec::<[NodeId; 2]>::new();
    for &gate in &firsts {
        if graph.nodes[gate as usize].is_corner {
            corners.push([gate; 2]);
            continue;
        }
        let edges = graph.edges_of(space, gate);
        corners.extend(graph.edges[edges].iter().map(|edge| [edge.corner, gate]));
        for &last in &lasts {
            let (from, to) = (graph.position(gate), graph.position(last));
            if graph.is_plain_between(space, gate, last) && space.is_clear(from, to) {
                best.offer(graph, space, &[start, from, to, goal]);
            }
        }
    }
    // A bit for each of those corners, modulo 1,024, spares most nodes the list.
    let mut marks = [0u32; 32];
    corners.iter().for_each(|&[corner, _]| marks[corner as usize / 32 % 32] |= 1 << (corner % 32));
    // The search takes the start to see each of those corners. Where it doesn't, a later one may be better.
    while !corners.is_empty()
        && search.least_left().is_some_and(|left| left * GOOD_ENOUGH < best.length)
        && let Some(mut node) = search.advance(graph, space)
    {
        let is_marked = marks[node as usize / 32 % 32] >> (node % 32) & 1 != 0;
        if let Some(&[_, gate]) = is_marked.then(|| corners.iter().find(|it| it[0] == node)).flatten() {
            corners.retain(|it| it[0] != node);
            let mut points = vec![start, graph.position(gate), graph.position(node)];
            while let Some(way) = search.settled(node).filter(|way| way.next != node) {
                node = way.next;
                points.push(graph.position(node));
            }
            points.push(goal);
            best.offer(graph, space, &points);
        }
    }
    best.points
}

/// The shortest way so far.
struct Best {
    is_short: bool,
    points: Option<Vec<Point>>,
    length: f64,
}

impl Best {
    fn offer(&mut self, graph: &mut Graph, space: &Space<'_>, points: &[Point]) {
        let points = pulled_tight(graph, space, points, self.is_short);
        let length = points.windows(2).map(|leg| (leg[1] - leg[0]).length()).sum();
        if length < self.length {
            (self.points, self.length) = (Some(points), length);
        }
    }
}
