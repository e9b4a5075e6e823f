//! For tests: boards from pictures and from seeds, and a solver too plain to be wrong.

use std::collections::{BTreeSet, HashSet, VecDeque};

use fastrand::Rng;

use super::{Board, Direction, Game, Score, Square, SquareSet, Squares, Tile};

/// A board in S/B/T notation, with white space between its rows.
pub fn board(picture: &str) -> Board {
    let rows: Vec<&[u8]> = picture.split_whitespace().map(str::as_bytes).collect();
    Board::from_tiles(rows[0].len(), rows.len(), |square| {
        match rows[usize::from(square.row)][usize::from(square.column)] {
            b'#' => Tile::Wall,
            b'.' => Tile::Floor,
            b'S' => Tile::Player,
            b'B' => Tile::Box,
            b'T' => Tile::Target,
            b'*' => Tile::BoxOnTarget,
            b'+' => Tile::PlayerOnTarget,
            other => panic!("no tile: {}", other as char),
        }
    })
    .expect("a well-formed picture")
}

/// A board with everything placed at random, and so often unsolvable.
pub fn scattered(rng: &mut Rng, width: usize, height: usize, walls: f64, boxes: usize) -> Board {
    let mut squares: Vec<Square> = Vec::new();
    while squares.len() <= boxes {
        squares = Square::grid(width, height).filter(|_| rng.f64() >= walls).collect();
    }
    let mut floor = SquareSet::new(width, height);
    floor.extend(squares.iter().copied());
    rng.shuffle(&mut squares);
    let targets = Squares::from_slice(&squares[..boxes]);
    rng.shuffle(&mut squares);
    Board::new(floor, squares[boxes], Squares::from_slice(&squares[..boxes]), targets)
}

/// A solvable board, made by pulling the boxes off their targets.
pub fn pulled(rng: &mut Rng, width: usize, height: usize, walls: f64, boxes: usize) -> Board {
    let Board { floor, mut player, mut boxes, .. } = scattered(rng, width, height, walls, boxes);
    let targets = boxes.clone();
    for _ in 0..300 {
        let direction = Direction::ALL[rng.usize(..4)];
        let ahead = player.step(direction);
        let behind = player.step(direction.opposite());
        if floor.contains(ahead) && !boxes.contains(&ahead) {
            if let Some(pulled) =
                boxes.iter_mut().find(|square| **square == behind && rng.f64() < 0.8)
            {
                *pulled = player;
            }
            player = ahead;
        }
    }
    Board::new(floor, player, boxes, targets)
}

/// The push count from a search of every position, with no pruning.
pub fn fewest_pushes(start: &Board) -> Option<usize> {
    let mut queue = VecDeque::from([(0, start.clone())]);
    let mut seen = HashSet::new();
    while let Some((pushes, position)) = queue.pop_front() {
        if position.is_solved() {
            return Some(pushes);
        }
        if !seen.insert((position.player, position.boxes.clone())) {
            continue;
        }
        for direction in Direction::ALL {
            let mut game = Game::new(&position);
            match game.step(direction) {
                Ok(step) if step.pushes => queue.push_back((pushes + 1, game.position())),
                Ok(_) => queue.push_front((pushes, game.position())),
                Err(_) => {}
            }
        }
    }
    None
}

/// The pushes in a LURD solution, unless it is illegal, has a wrong case or does not finish.
pub fn replay(start: &Board, moves: &str) -> Option<usize> {
    let mut game = Game::new(start);
    let legal = moves.chars().all(|letter| {
        let step = Direction::from_letter(letter).and_then(|direction| game.step(direction).ok());
        step.is_some_and(|step| step.letter() == letter)
    });
    (legal && (game.loose_boxes() == 0))
        .then(|| moves.chars().filter(char::is_ascii_uppercase).count())
}

/// The score with the least key, from a search of every position with no pruning.
pub fn cheapest(start: &Board, key: impl Fn(Score) -> (usize, usize)) -> Option<Score> {
    let mut queue = BTreeSet::from([((0, 0), (0, 0), start.player, start.boxes.clone())]);
    let mut seen = HashSet::new();
    while let Some((_, (pushes, moves), player, boxes)) = queue.pop_first() {
        if !seen.insert((player, boxes.clone())) {
            continue;
        }
        let position = Board { player, boxes, ..start.clone() };
        if position.is_solved() {
            return Some(Score { pushes, moves });
        }
        for direction in Direction::ALL {
            let mut game = Game::new(&position);
            if let Ok(step) = game.step(direction) {
                let pushes = pushes + usize::from(step.pushes);
                let moves = moves + 1;
                let Board { player, boxes, .. } = game.position();
                queue.insert((key(Score { pushes, moves }), (pushes, moves), player, boxes));
            }
        }
    }
    None
}

/// The board with one tile changed: mostly a wall added or removed, or else a piece moved.
pub fn edited(rng: &mut Rng, board: &Board) -> Board {
    let squares: Vec<_> = Square::grid(board.width(), board.height()).collect();
    let [here, there] = [(); 2].map(|()| squares[rng.usize(..squares.len())]);
    let tile = |square| match (board.tile(here), square) {
        (Tile::Floor, _) if square == here => Tile::Wall,
        (Tile::Wall, _) if square == here => Tile::Floor,
        (Tile::Floor | Tile::Wall, _) => board.tile(square),
        _ if square == here => board.tile(there),
        (piece, _) if square == there => piece,
        _ => board.tile(square),
    };
    Board::from_tiles(board.width(), board.height(), tile).expect("it has the same pieces")
}
