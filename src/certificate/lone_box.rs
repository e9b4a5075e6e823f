//! Step 3: the states of a box that has the board to itself, and the pushes that a solution can use.
//!
//! A state is a box's square together with the player's side: a connected part of the floor without
//! that square. Only a push of that very box changes its state.
//!
//! ```text
//! T.SB..    T..BS.    One square, two states. Only the second is live.
//! ```

use super::level::{Boxes, DIRECTIONS, Direction, Level, opposite};
use super::{Error, Square};

/// Four times the square, plus the first direction in which the player's side touches it.
pub type State = usize;

pub struct Push {
    pub behind: Square,
    pub from: Square,
    pub to: Square,
    pub before: State,
    pub after: State,
}

pub struct LoneBox {
    /// For each square and direction, the state with the player on the floor next to it.
    states: Vec<[Option<State>; 4]>,
    /// For each state, whether a box can come there from a start and go on to a target.
    is_live: Vec<bool>,
    /// The pushes from one live state to another.
    pub pushes: Vec<Push>,
}

impl LoneBox {
    pub fn new(level: &Level) -> Result<Self, Error> {
        let states = (0..level.area()).map(|square| states_of(level, square));
        let states = states.collect::<Result<Vec<_>, _>>()?;
        let mut pushes = Vec::new();
        for from in 0..level.area() {
            pushes.extend(
                DIRECTIONS.iter().filter_map(|&direction| push(level, &states, from, direction)),
            );
        }
        let mut starts = Vec::new();
        for &square in &level.boxes {
            starts.extend(state_from_afar(level, &states, square, level.player)?);
        }
        let ends = level.targets.iter().flat_map(|&square| states[square]).flatten().collect();
        let count = 4 * level.area();
        let from_a_start =
            closure(count, starts, pushes.iter().map(|push| (push.before, push.after)));
        let to_a_target = closure(count, ends, pushes.iter().map(|push| (push.after, push.before)));
        let is_live: Vec<_> =
            (0..count).map(|state| from_a_start[state] && to_a_target[state]).collect();
        pushes.retain(|push| is_live[push.before] && is_live[push.after]);
        Ok(Self { states, is_live, pushes })
    }

    pub fn state_count(&self) -> usize {
        self.is_live.len()
    }

    /// The state of a box with the player next to it, if the two are neighbours on the floor.
    pub fn state_beside(&self, level: &Level, square: Square, player: Square) -> Option<State> {
        let states = self.states.get(square)?;
        states[DIRECTIONS
            .into_iter()
            .find(|&direction| level.next(square, direction) == Some(player))?]
    }

    /// The state of a box with the player on any other square of the floor, if it is live.
    pub fn live_state(
        &self,
        level: &Level,
        square: Square,
        player: Square,
    ) -> Result<Option<State>, Error> {
        let state = state_from_afar(level, &self.states, square, player)?;
        Ok(state.filter(|&state| self.is_live[state]))
    }
}

fn states_of(level: &Level, square: Square) -> Result<[Option<State>; 4], Error> {
    let mut states = [None; 4];
    if !level.floor.contains(square) {
        return Ok(states);
    }
    let sides = DIRECTIONS.map(|direction| level.next(square, direction));
    for first in DIRECTIONS {
        if states[first].is_some() {
            continue;
        }
        let Some(player) = sides[first] else { continue };
        let reached = level.walk_until(player, &Boxes::from([square]), |reached| {
            sides.iter().flatten().all(|&side| reached.contains(side))
        })?;
        for direction in DIRECTIONS {
            if sides[direction].is_some_and(|side| reached.contains(side)) {
                states[direction] = Some(4 * square + first);
            }
        }
    }
    Ok(states)
}

/// The floor is connected, so the player can always walk to some side of a lone box.
fn state_from_afar(
    level: &Level,
    states: &[[Option<State>; 4]],
    square: Square,
    player: Square,
) -> Result<Option<State>, Error> {
    let region = level.region(player, &Boxes::from([square]))?;
    let is_reached = |direction: &Direction| {
        level.next(square, *direction).is_some_and(|side| region.contains(side))
    };
    Ok(DIRECTIONS.into_iter().find(is_reached).and_then(|direction| states[square][direction]))
}

fn push(
    level: &Level,
    states: &[[Option<State>; 4]],
    from: Square,
    direction: Direction,
) -> Option<Push> {
    let back = opposite(direction);
    let behind = level.next(from, back)?;
    let to = level.next(from, direction)?;
    Some(Push { behind, from, to, before: states[from][back]?, after: states[to][back]? })
}

/// For each of so many states, whether arrows lead to it from one of the seeds.
fn closure(
    count: usize,
    mut seeds: Vec<State>,
    arrows: impl Iterator<Item = (State, State)>,
) -> Vec<bool> {
    let mut successors = vec![Vec::new(); count];
    for (from, to) in arrows {
        successors[from].push(to);
    }
    let mut is_reached = vec![false; count];
    while let Some(state) = seeds.pop() {
        if !is_reached[state] {
            is_reached[state] = true;
            seeds.extend(&successors[state]);
        }
    }
    is_reached
}
