//! A crowd's `deflect`, from the single moves of its members.

use choque::{Body, Deflection, Move, Moves, Side, Surface};

use crate::Model;

type Velocity = (f64, f64);

fn dot(a: Velocity, b: Velocity) -> f64 {
    a.0 * b.0 + a.1 * b.1
}

fn add(velocity: &mut Velocity, normal: Velocity, speed: f64) {
    *velocity = (velocity.0 + speed * normal.0, velocity.1 + speed * normal.1);
}

/// The normal along which a step follows a member, and that member.
fn followed(step: Surface) -> Option<(Velocity, usize)> {
    let normal = match step.deflection {
        Deflection::Slide(normal) => normal,
        Deflection::Blocked(Side::Bottom) => (0.0, -1.0),
        Deflection::Blocked(Side::Top) => (0.0, 1.0),
        Deflection::Blocked(Side::Left) => (1.0, 0.0),
        Deflection::Blocked(Side::Right) => (-1.0, 0.0),
        _ => return None,
    };
    Some((normal, step.member? as usize))
}

impl Model {
    /// Each actor has the steps of its single move, and one names a member just if its hit is on one.
    pub(crate) fn check_crowd_deflection(
        &mut self,
        moves: &Moves,
        (actors, singles): (&[Body], &[Move]),
        velocities: &[Velocity],
    ) {
        let steps: Vec<_> = moves.surfaces().map(|(index, step)| (index as usize, step)).collect();
        for (index, single) in singles.iter().enumerate() {
            let own: Vec<_> = steps.iter().filter(|step| step.0 == index).map(|step| step.1).collect();
            let expected: Vec<_> = single.surfaces().collect();
            let (of_hits, of_rest) = own.split_at(single.hits().len());
            let as_walls = of_hits.iter().map(|&step| Surface { member: None, ..step });
            assert!(as_walls.eq(expected[..of_hits.len()].iter().copied()));
            let is_due = |rest: &&Surface| {
                !of_hits.iter().any(|&step| followed(step).is_some() && step.deflection == rest.deflection)
            };
            assert!(of_rest.iter().eq(expected[of_hits.len()..].iter().filter(is_due)), "{own:?} {single:?}");

            let members =
                single.hits().iter().filter_map(|hit| actors.iter().rposition(|&actor| hit.body() == actor));
            let mut unnamed: Vec<_> = members.filter(|&member| !singles[member].stuck()).collect();
            for member in own.iter().filter_map(|step| Some(step.member? as usize)) {
                unnamed
                    .swap_remove(unnamed.iter().position(|&it| it == member).expect("a member that was hit"));
            }
            assert!(unnamed.is_empty(), "{own:?} {single:?}");
        }

        let mut expected = velocities.to_vec();
        for (at, &(index, step)) in steps.iter().enumerate() {
            let (ours, theirs) = (expected[index], expected[step.member.map_or(index, |it| it as usize)]);
            match (followed(step), step.deflection, step.member) {
                (Some((normal, member)), ..) => {
                    let is_final = steps[at..].iter().all(|step| step.0 != member);
                    assert!(is_final || follows(&steps, member, index), "{steps:?}");
                    let excess = -dot(ours, normal) - (-dot(theirs, normal)).max(0.0);
                    add(&mut expected[index], normal, excess.max(0.0));
                    self.tally.note("followed a member", excess > 0.0 && dot(theirs, normal) < 0.0);
                }
                (_, Deflection::Bounce(normal), Some(member)) => {
                    let closing = (dot(theirs, normal) - dot(ours, normal)).max(0.0);
                    add(&mut expected[index], normal, closing);
                    add(&mut expected[member as usize], normal, -closing);
                    self.tally.note("traded speed", closing > 0.0);
                }
                _ => expected[index] = step.deflection.apply(ours),
            }
        }
        for (found, expected) in moves.deflect(velocities).unwrap().into_iter().zip(expected) {
            assert!((found.0 - expected.0).hypot(found.1 - expected.1) < 1e-9, "{found:?} {expected:?}");
        }
    }
}

/// Whether one actor follows another, through any number of others.
fn follows(steps: &[(usize, Surface)], follower: usize, leader: usize) -> bool {
    let (mut reached, mut done) = (vec![follower], 0);
    while let Some(&actor) = reached.get(done) {
        done += 1;
        for &(index, step) in steps {
            if let Some((_, member)) = followed(step)
                && index == actor
                && !reached.contains(&member)
            {
                reached.push(member);
            }
        }
    }
    reached.contains(&leader)
}
