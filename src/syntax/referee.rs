//! What a board proves about the moves that are written near it.
//!
//! Letters alone prove nothing: `Lulu` and `Rudd` are names.

use super::moves::{could_be_words, directions, is_no_word, letters};
use super::note::{Note, Role, names_moves};
use super::span::Span;
use crate::board::{Board, Game, Score};

/// Replays moves on one board. Each replay takes as long as its moves, however large the board.
pub struct Referee<'a> {
    board: &'a Board,
    game: Game<'a>,
    score: Score,
    /// Whether each move so far is a capital if it pushes, and only then.
    is_case_right: bool,
    lines: Option<LinesSoFar>,
}

/// How far [`Referee::have_solved`] has got.
struct LinesSoFar {
    seen: Span,
    /// Run-length code may be cut inside a count or a group, and is then played with a later line.
    played_to: usize,
    open_groups: isize,
    is_legal: bool,
}

impl<'a> Referee<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self {
            board,
            game: Game::new(board),
            score: Score::default(),
            is_case_right: true,
            lines: None,
        }
    }

    /// The score of some moves, unless one of them cannot be made.
    pub fn score_of_game(&mut self, moves: &str) -> Option<Score> {
        if moves.starts_with('[') {
            return score_of_reverse_game(self.board, moves);
        }
        self.restart();
        self.play(moves).then_some(self.score)
    }

    /// The score of some moves, if they solve the board.
    pub fn score_of_solution(&mut self, moves: &str) -> Option<Score> {
        self.restart();
        (self.play(moves) && self.game.loose_boxes() == 0).then_some(self.score)
    }

    /// Whether a note is beyond doubt a game on this board: a solution that solves it, or a legal
    /// game under a saved game's heading.
    pub fn proves(&mut self, note: &Note, text: &str) -> bool {
        let moves = note.value(text);
        // A word may happen to be playable, so it needs a heading that announces nothing else.
        let is_no_name = !could_be_words(moves) || names_moves(note.key(text));
        let has_pushes = |score: Score| score.pushes > 0;
        match note.role {
            Role::Solution => is_no_name && self.score_of_solution(moves).is_some(),
            Role::SavedGame => is_no_name && self.score_of_game(moves).is_some(),
            Role::LooseMoves | Role::Label if note.span == note.value => {
                is_no_word(moves) && self.score_of_solution(moves).is_some_and(has_pushes)
            }
            _ => false,
        }
    }

    /// Whether a game needs its last lines, which could be words. A solution needs them to finish. A
    /// saved game may end anywhere, so there a capital must be a push.
    pub(super) fn needs_last_words(&mut self, game: &Note, text: &str) -> bool {
        let moves = game.value(text);
        if game.role == Role::Solution {
            return self.score_of_solution(moves).is_some();
        }
        self.restart();
        self.score_of_game(moves).is_some()
            && (self.is_case_right || !moves.contains(char::is_uppercase))
    }

    /// Whether the lines of moves in a span have solved the board at their end. Asked again about
    /// more lines of the same moves, it plays only those.
    pub(super) fn have_solved(&mut self, text: &str, moves: Span) -> bool {
        let earlier = self.lines.take().filter(|lines| lines.seen.start == moves.start);
        let mut lines = earlier.unwrap_or_else(|| {
            self.restart();
            let start = moves.start;
            LinesSoFar { seen: start..start, played_to: start, open_groups: 0, is_legal: true }
        });
        let mut ends_in_count = false;
        for (_, letter) in letters(&text[lines.seen.end..moves.end]) {
            lines.open_groups += isize::from(letter == '(') - isize::from(letter == ')');
            ends_in_count = letter.is_ascii_digit();
        }
        lines.seen.end = moves.end;
        let is_whole = lines.open_groups == 0 && !ends_in_count;
        if is_whole {
            lines.is_legal = lines.is_legal && self.play(&text[lines.played_to..moves.end]);
            lines.played_to = moves.end;
        }
        let is_played = is_whole && lines.is_legal;
        self.lines = Some(lines);
        is_played && self.score.pushes > 0 && self.game.loose_boxes() == 0
    }

    fn restart(&mut self) {
        self.game.restart();
        self.score = Score::default();
        self.is_case_right = true;
        self.lines = None;
    }

    /// Goes on with the game, and tells whether all the moves could be made.
    fn play(&mut self, moves: &str) -> bool {
        directions(moves, 0..moves.len()).all(|(letter, direction)| {
            let Some(made) = direction.ok().and_then(|direction| self.game.step(direction).ok())
            else {
                return false;
            };
            self.is_case_right &= made.pushes == moves[letter].starts_with(char::is_uppercase);
            self.score = self.score + Score { pushes: made.pushes.into(), moves: 1 };
            true
        })
    }
}

/// A reverse game starts with the boxes on the targets. A capital pulls, and the player jumps over
/// anything between brackets, as in `[]U[rr]d`.
fn score_of_reverse_game(board: &Board, moves: &str) -> Option<Score> {
    let mut boxes = board.no_squares();
    boxes.extend(board.targets().iter().copied());
    let mut player = board.player();
    let mut score = Score::default();
    for part in moves.split('[').skip(1) {
        let (jump, steps) = part.split_once(']')?;
        for (_, direction) in directions(jump, 0..jump.len()) {
            player = player.step(direction.ok()?);
        }
        for (letter, direction) in directions(steps, 0..steps.len()) {
            let direction = direction.ok()?;
            let left = player;
            let behind = player.step(direction.opposite());
            player = player.step(direction);
            let pulls = steps[letter].starts_with(char::is_uppercase);
            let is_free = |square| board.floor().contains(square) && !boxes.contains(square);
            if !is_free(left) || !is_free(player) || pulls && !boxes.contains(behind) {
                return None;
            }
            if pulls {
                boxes.remove(behind);
                boxes.insert(left);
            }
            score = score + Score { pushes: pulls.into(), moves: 1 };
        }
    }
    Some(score)
}
