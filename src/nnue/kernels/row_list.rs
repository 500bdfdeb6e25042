//! A list of the numbers of rows, which is filled without a branch.

/// As many numbers as a vector holds. 0 stands for none.
pub type RowGroup = [u16; 8];

/// It holds fewer than 256 numbers.
pub struct RowList {
    rows: [u16; (1 << u8::BITS) + size_of::<RowGroup>()],
    length: u8,
}

impl Default for RowList {
    fn default() -> Self {
        Self { rows: [0; _], length: 0 }
    }
}

impl RowList {
    #[inline(always)]
    pub fn rows(&self) -> &[u16] {
        &self.rows[..self.length.into()]
    }

    /// The first numbers. Past the end of a short list, they are 0 or ones that it has held.
    #[inline(always)]
    pub fn first_group(&self) -> RowGroup {
        self.rows.as_chunks().0[0]
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.length = 0;
    }

    /// Appends the first `count` of `rows`.
    #[inline(always)]
    pub(super) fn append<const N: usize>(&mut self, rows: [u16; N], count: u8) {
        self.rows[self.length.into()..][..N].copy_from_slice(&rows);
        self.length += count;
    }
}

/// For each set of the numbers in a group, the order of bytes that brings those to the front.
#[cfg(any(target_arch = "x86_64", target_feature = "simd128"))]
pub(super) static SHUFFLES: [[u8; size_of::<RowGroup>()]; 1 << u8::BITS] = {
    const GIVES_ZERO: u8 = 0x80;
    let mut shuffles = [[GIVES_ZERO; _]; _];
    let mut set = 0;
    while set < shuffles.len() {
        let (mut left, mut place) = (set, 0);
        while left != 0 {
            shuffles[set][place] = 2 * left.trailing_zeros() as u8;
            shuffles[set][place + 1] = shuffles[set][place] + 1;
            (left, place) = (left & (left - 1), place + 2);
        }
        set += 1;
    }
    shuffles
};
