//! The positions that a search has seen, each with the one it came from.

use std::ops::{Index, IndexMut};

use super::chunked_vec::ChunkedVec;
use super::hash_index::HashIndex;
use crate::solver::many_boxes::state_space::{Bitboard, Cell, Key};

/// Nodes are numbered in the order they were added.
pub type NodeId = u32;

struct Node<const N: usize, T> {
    boxes: Bitboard<N>,
    player: u16,
    /// A root is its own parent.
    parent: NodeId,
    value: T,
}

/// Distinct keys, each with a parent and a value of the engine's. Indexing by a node gives its value.
pub struct TranspositionTable<const N: usize, T> {
    nodes: ChunkedVec<Node<N, T>>,
    index: HashIndex,
}

impl<const N: usize, T> TranspositionTable<N, T> {
    pub fn new() -> Self {
        Self { nodes: ChunkedVec::new(), index: HashIndex::new() }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn bytes(&self) -> usize {
        self.nodes.bytes() + self.index.bytes()
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.index.clear();
    }

    /// Makes a coming [`Self::find`] quicker.
    #[inline]
    pub fn prefetch(&self, key: &Key<N>) {
        self.index.prefetch(key.hash());
    }

    #[inline]
    pub fn find(&self, key: &Key<N>) -> Option<NodeId> {
        self.index.find(key.hash(), |id| self.key(id) == *key)
    }

    /// Adds a key that is not in the table.
    #[inline]
    pub fn add(&mut self, key: &Key<N>, parent: Option<NodeId>, value: T) -> NodeId {
        let parent = parent.unwrap_or(self.len() as NodeId);
        let id =
            self.nodes.push(Node { boxes: key.boxes, player: key.player as u16, parent, value });
        self.index.insert(key.hash(), id);
        id
    }

    #[inline]
    pub fn key(&self, id: NodeId) -> Key<N> {
        let node = &self.nodes[id];
        Key { boxes: node.boxes, player: node.player.into() }
    }

    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        Some(self.nodes[id].parent).filter(|&parent| parent != id)
    }

    /// Where the box is that has moved since the node's parent. `None`: it is a root, or the box
    /// has come back to its cell.
    #[inline]
    pub fn moved_box(&self, id: NodeId) -> Option<Cell> {
        (self.nodes[id].boxes - self.nodes[self.parent(id)?].boxes).first()
    }

    /// Adds a key, or updates its parent and value if [`Self::find`] has `found` it.
    #[inline]
    pub fn put(&mut self, found: Option<NodeId>, key: &Key<N>, parent: NodeId, value: T) -> NodeId {
        let Some(id) = found else { return self.add(key, Some(parent), value) };
        (self.nodes[id].parent, self.nodes[id].value) = (parent, value);
        id
    }

    /// The nodes from this one up to its root.
    pub fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self.parent(id))
    }

    /// The keys of the nodes from this one up to its root.
    pub fn path_to_root(&self, id: NodeId) -> Vec<Key<N>> {
        self.ancestry(id).map(|id| self.key(id)).collect()
    }
}

impl<const N: usize, T> Index<NodeId> for TranspositionTable<N, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: NodeId) -> &T {
        &self.nodes[id].value
    }
}

impl<const N: usize, T> IndexMut<NodeId> for TranspositionTable<N, T> {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut T {
        &mut self.nodes[id].value
    }
}
