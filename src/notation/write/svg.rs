//! Boards as one picture. A square is one unit wide, and the board is a pattern, so the file
//! grows with the queens and not with the squares.

use std::io::{self, Write};

use crate::{Error, Result, Square};

const MAX_BOARDS: usize = 20_000;
const MAX_ROWS: usize = 1_000_000;

const DEFINITIONS: &str = r##"<defs>
<pattern id="queens-squares" width="2" height="2" patternUnits="userSpaceOnUse"><path d="M0 0h2v2H0z" fill="#f0d9b5"/><path d="M1 0h1v1H0v1h1z" fill="#b58863"/></pattern>
<g id="queens-queen" fill="#1d1b19"><path d="M.26 .72 .15 .3 .33 .52 .37 .22 .5 .5 .63 .22 .67 .52 .85 .3 .74 .72zM.24 .76h.52v.09H.24z"/><circle cx=".15" cy=".28" r=".05"/><circle cx=".37" cy=".2" r=".05"/><circle cx=".63" cy=".2" r=".05"/><circle cx=".85" cy=".28" r=".05"/></g>
</defs>"##;

/// A contact sheet: boards in a near-square grid, in reading order.
#[derive(Debug, Default)]
pub(super) struct Sheet {
    boards: Vec<(usize, Vec<Square>)>,
    rows: usize,
}

impl Sheet {
    pub fn add(&mut self, n: usize, queens: Vec<Square>) -> Result<()> {
        self.rows += n.max(queens.len());
        if self.boards.len() == MAX_BOARDS || self.rows > MAX_ROWS {
            return Err(Error::limit(format!(
                "an svg picture holds up to {MAX_BOARDS} boards and {MAX_ROWS} rows in all; \
                 ask for fewer, or for another format"
            )));
        }
        self.boards.push((n, queens));
        Ok(())
    }

    pub fn draw(&self, out: &mut impl Write) -> io::Result<()> {
        let count = self.boards.len();
        let side = self.boards.iter().map(|&(n, _)| n).max().unwrap_or(0).max(1);
        let gap = if count > 1 { side.div_ceil(16) } else { 0 };
        let across = ((count as f64).sqrt().ceil() as usize).max(1);
        let down = count.div_ceil(across).max(1);
        let (width, height) = (across * (side + gap) + gap, down * (side + gap) + gap);
        let pixels = (1600 / width).clamp(2, 48);
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{}" height="{}" role="img">"#,
            width * pixels,
            height * pixels
        )?;
        let plural = if count == 1 { "" } else { "s" };
        writeln!(out, "<title>{count} n-queens board{plural}</title>\n{DEFINITIONS}")?;
        for (index, (n, queens)) in self.boards.iter().enumerate() {
            let (x, y) = (gap + index % across * (side + gap), gap + index / across * (side + gap));
            write!(out, r#"<g transform="translate({x} {y})">"#)?;
            write!(out, r#"<rect width="{n}" height="{n}" fill="url(#queens-squares)"/>"#)?;
            for Square { row, column } in queens {
                write!(out, r##"<use href="#queens-queen" x="{column}" y="{row}"/>"##)?;
            }
            writeln!(out, "</g>")?;
        }
        writeln!(out, "</svg>")
    }
}
