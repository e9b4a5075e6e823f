//! Eight bytes of a row, compared at once in one machine word.

const LOW_BITS: u64 = u64::from_le_bytes([0x01; 8]);
const HIGH_BITS: u64 = u64::from_le_bytes([0x80; 8]);

#[derive(Clone, Copy)]
pub(super) struct Eight {
    bytes: u64,
    /// The bytes that are before the end.
    present: Lanes,
}

/// Some of the eight bytes, each by its highest bit. Iterating gives their offsets.
#[derive(Clone, Copy)]
pub(super) struct Lanes(u64);

impl Eight {
    pub const LEN: usize = 8;

    /// The bytes from `start`, of which those before `end` count.
    pub fn at(text: &[u8], start: usize, end: usize) -> Self {
        let rest = &text[start..];
        let bytes = match rest.first_chunk() {
            Some(&eight) => u64::from_le_bytes(eight),
            None => rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        let absent = Self::LEN.saturating_sub(end - start);
        Self { bytes, present: Lanes(HIGH_BITS >> (8 * absent)) }
    }

    pub fn equal_to(self, byte: u8) -> Lanes {
        let difference = self.bytes ^ (LOW_BITS * u64::from(byte));
        // Adding 127 to a byte's lower seven bits carries into its highest unless all are clear.
        let differs = ((difference & !HIGH_BITS) + !HIGH_BITS) | difference;
        Lanes(!differs & self.present.0)
    }

    pub fn other_than(self, lanes: Lanes) -> Lanes {
        Lanes(self.present.0 & !lanes.0)
    }
}

impl Lanes {
    /// One bit for each byte, the first byte's lowest.
    pub fn bits(self) -> u64 {
        // The product adds up copies, shifted so that the eight high bits meet in the top byte.
        self.0.wrapping_mul(0x0002_0408_1020_4081) >> 56
    }
}

impl std::ops::BitOr for Lanes {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Iterator for Lanes {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let first = (self.0 != 0).then(|| self.0.trailing_zeros() as usize / 8)?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}
