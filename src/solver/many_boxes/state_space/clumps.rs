//! Which pieces hang together once any one of them is lifted.
//!
//! One depth-first search (Hopcroft and Tarjan's, for articulation points) answers for every piece. It
//! numbers the pieces so that each part which a lifted piece would cut off has a range of numbers.

use std::ops::Range;

use smallvec::SmallVec;

/// A group of walls or one box, counted from 0.
pub type Piece = u16;

const NO_CONTACT: u16 = u16::MAX;
const NOT_VISITED: u16 = 0;

#[derive(Default)]
pub struct Clumps {
    nodes: Vec<Node>,
    /// A linked list for each piece: a piece that it touches, and the place of the next contact.
    contacts: Vec<(Piece, u16)>,
    visited: u16,
    parts: Vec<Part>,
    /// The parts that the lifted piece has cut off.
    loose_parts: SmallVec<[Part; 4]>,
}

#[derive(Clone, Copy)]
struct Node {
    first_contact: u16,
    number: u16,
    /// The piece that stands for its clump.
    root: Piece,
}

/// Pieces that are joined to the rest of their clump only through one other.
#[derive(Clone)]
struct Part {
    joint: Piece,
    root: Piece,
    numbers: Range<u16>,
}

impl Clumps {
    /// Starts anew with so many pieces, none of which touch.
    pub fn reset(&mut self, pieces: Piece) {
        let alone = |root| Node { first_contact: NO_CONTACT, number: NOT_VISITED, root };
        self.nodes.clear();
        self.nodes.extend((0..pieces).map(alone));
        self.contacts.clear();
        self.parts.clear();
        self.visited = 0;
    }

    #[inline]
    pub fn touch(&mut self, one: Piece, other: Piece) {
        for (from, to) in [(one, other), (other, one)] {
            let first = &mut self.nodes[usize::from(from)].first_contact;
            let next = std::mem::replace(first, self.contacts.len() as u16);
            self.contacts.push((to, next));
        }
    }

    /// Finds the clumps that have any of these pieces, once all contacts are known.
    pub fn search(&mut self, pieces: Range<Piece>) {
        for piece in pieces {
            if self.nodes[usize::from(piece)].number == NOT_VISITED {
                self.visit(piece, piece);
            }
        }
    }

    /// Returns the least number that this piece, or one visited through it, touches.
    fn visit(&mut self, piece: Piece, root: Piece) -> u16 {
        self.visited += 1;
        let number = self.visited;
        let node = &mut self.nodes[usize::from(piece)];
        *node = Node { number, root, ..*node };
        let mut contact = node.first_contact;
        let mut least = number;
        while let Some(&(other, next)) = self.contacts.get(usize::from(contact)) {
            contact = next;
            let mut touched = self.nodes[usize::from(other)].number;
            if touched == NOT_VISITED {
                let first = self.visited + 1;
                touched = self.visit(other, root);
                if touched >= number {
                    let numbers = first..self.visited + 1;
                    self.parts.push(Part { joint: piece, root: other, numbers });
                }
            }
            least = least.min(touched);
        }
        least
    }

    /// Lifts this piece, and puts back the last.
    pub fn lift(&mut self, piece: Piece) {
        self.loose_parts.clear();
        self.loose_parts.extend(self.parts.iter().filter(|part| part.joint == piece).cloned());
    }

    /// The piece that stands for this one's clump.
    #[inline]
    pub fn root(&self, piece: Piece) -> Piece {
        let Node { number, root, .. } = self.nodes[usize::from(piece)];
        let loose = self.loose_parts.iter().find(|part| part.numbers.contains(&number));
        loose.map_or(root, |part| part.root)
    }
}
