//! The quick way through long lists, whose rows are one queen among empty squares and no more.

#[derive(Clone, Copy, Debug)]
pub(super) struct Plain {
    pub n: usize,
    pub queen: u8,
    pub empty: u8,
}

impl Plain {
    /// The queen's column, if `row` is such a row.
    #[inline]
    pub fn column(self, row: &[u8]) -> Option<usize> {
        if row.len() != self.n {
            return None;
        }
        if let (..=16, Some(first), Some(last)) = (self.n, row.first_chunk(), row.last_chunk()) {
            // Two overlapping words hold the row. With its empty squares zeroed, one byte is left.
            let word =
                |bytes: &[u8; 8]| u64::from_le_bytes(*bytes) ^ u64::from_le_bytes([self.empty; 8]);
            let rest = word(last).unbounded_shr(8 * (16 - self.n as u32));
            let marks = u128::from(word(first)) | u128::from(rest) << 64;
            let column = marks.trailing_zeros() / 8;
            let is_queen = marks.unbounded_shr(8 * column) == u128::from(self.queen ^ self.empty);
            return is_queen.then_some(column as usize);
        }
        let column = memchr::memchr(self.queen, row)?;
        (row.iter().filter(|&&symbol| symbol != self.empty).count() == 1).then_some(column)
    }

    /// Makes `columns` those of `list`, and says whether it is n such rows.
    pub fn board(self, list: &[u8], columns: &mut Vec<usize>) -> bool {
        let is_between = |byte: &&u8| matches!(byte, b'"' | b'\'' | b',' | b' ');
        columns.clear();
        let mut rest = list;
        loop {
            let gap = rest.iter().take_while(is_between).count();
            let Some((row, after)) = rest[gap..].split_at_checked(self.n) else {
                return gap == rest.len() && columns.len() == self.n;
            };
            match self.column(row).filter(|_| gap > 0 || columns.is_empty()) {
                Some(column) => columns.push(column),
                None => return false,
            }
            rest = after;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_one_queen_among_empty_squares_has_a_column() {
        for n in 1..=20 {
            let plain = Plain { n, queen: b'Q', empty: b'.' };
            assert_eq!(plain.column(&vec![b'.'; n]), None);
            for (column, other) in (0..n * n).map(|index| (index / n, index % n)) {
                for symbol in *b".Q?" {
                    let mut row = vec![b'.'; n];
                    row[other] = symbol;
                    row[column] = b'Q';
                    let expected = (symbol == b'.' || other == column).then_some(column);
                    assert_eq!(plain.column(&row), expected, "{row:?}");
                }
            }
        }
    }
}
