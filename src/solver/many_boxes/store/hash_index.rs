//! A hash index that grows one page at a time (extendible hashing).
//!
//! A table that doubles all at once would stall for a large part of a second at a gigabyte.

const FIRST_PAGE_SLOTS: usize = 1 << 8;
const FULL_PAGE_SLOTS: usize = 1 << 13;

/// Finds numbers by the hash of what they stand for.
pub struct HashIndex {
    /// The page for each value of a tag's high bits.
    directory: Vec<u32>,
    pages: Vec<Page>,
}

/// An open-addressed table for the tags that start with the same `depth` bits.
struct Page {
    slots: Box<[Slot]>,
    len: usize,
    depth: u32,
}

/// A number under the high half of its hash. No tag is 0, which marks an empty slot.
#[derive(Clone, Copy, Default)]
struct Slot {
    tag: u32,
    number: u32,
}

#[inline]
fn tag_of(hash: u64) -> u32 {
    ((hash >> 32) as u32).max(1)
}

impl Page {
    fn new(slots: usize, depth: u32) -> Self {
        Self { slots: vec![Slot::default(); slots].into(), len: 0, depth }
    }

    /// The place of the first slot from the tag's home that is empty or wanted.
    #[inline]
    fn probe(&self, tag: u32, mut is_wanted: impl FnMut(u32) -> bool) -> usize {
        let mut place = tag as usize;
        loop {
            place &= self.slots.len() - 1;
            let slot = self.slots[place];
            if slot.tag == 0 || (slot.tag == tag && is_wanted(slot.number)) {
                return place;
            }
            place += 1;
        }
    }

    #[inline]
    fn put(&mut self, slot: Slot) {
        self.slots[self.probe(slot.tag, |_| false)] = slot;
        self.len += 1;
    }
}

impl HashIndex {
    pub fn new() -> Self {
        Self { directory: vec![0], pages: vec![Page::new(FIRST_PAGE_SLOTS, 0)] }
    }

    pub fn clear(&mut self) {
        match &mut self.pages[..] {
            [page] if page.slots.len() == FIRST_PAGE_SLOTS => {
                page.slots.fill(Slot::default());
                page.len = 0;
            }
            _ => *self = Self::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.pages.len() * size_of_val(&*self.pages[0].slots)
            + self.pages.capacity() * size_of::<Page>()
            + self.directory.capacity() * size_of::<u32>()
    }

    #[inline]
    fn entry_of(&self, tag: u32) -> usize {
        ((u64::from(tag) * self.directory.len() as u64) >> 32) as usize
    }

    #[inline]
    fn page_of(&self, tag: u32) -> usize {
        self.directory[self.entry_of(tag)] as usize
    }

    /// Reads where the hash would be, so that the cache misses of several look-ups overlap.
    #[inline]
    pub fn prefetch(&self, hash: u64) {
        let tag = tag_of(hash);
        let slots = &self.pages[self.page_of(tag)].slots;
        std::hint::black_box(slots[tag as usize & (slots.len() - 1)].tag);
    }

    #[inline]
    pub fn find(&self, hash: u64, is_wanted: impl FnMut(u32) -> bool) -> Option<u32> {
        let tag = tag_of(hash);
        let page = &self.pages[self.page_of(tag)];
        let slot = page.slots[page.probe(tag, is_wanted)];
        (slot.tag != 0).then_some(slot.number)
    }

    #[inline]
    pub fn insert(&mut self, hash: u64, number: u32) {
        let tag = tag_of(hash);
        let page = self.page_of(tag);
        let page = &mut self.pages[page];
        page.put(Slot { tag, number });
        if page.len * 5 > page.slots.len() * 4 {
            self.make_room(tag);
        }
    }

    /// Enlarges the tag's page, or splits it if it has its full size.
    #[cold]
    fn make_room(&mut self, tag: u32) {
        let crowded = self.page_of(tag);
        let slots = self.pages[crowded].slots.len();
        let depth = self.pages[crowded].depth;
        let replacement = if slots < FULL_PAGE_SLOTS {
            Page::new(FULL_PAGE_SLOTS.min(slots * 4), depth)
        } else {
            self.add_sibling(tag, depth);
            Page::new(slots, depth + 1)
        };
        let old = std::mem::replace(&mut self.pages[crowded], replacement);
        for &slot in old.slots.iter().filter(|slot| slot.tag != 0) {
            let page = self.page_of(slot.tag);
            self.pages[page].put(slot);
        }
    }

    /// Gives the upper half of the tags on this tag's page to a new page.
    fn add_sibling(&mut self, tag: u32, depth: u32) {
        if self.directory.len() == 1 << depth {
            self.directory = self.directory.iter().flat_map(|&page| [page, page]).collect();
        }
        let entries = self.directory.len() >> depth;
        let first = self.entry_of(tag) / entries * entries;
        self.directory[first + entries / 2..first + entries].fill(self.pages.len() as u32);
        self.pages.push(Page::new(FULL_PAGE_SLOTS, depth + 1));
    }
}
