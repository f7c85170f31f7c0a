//! Choosing a notation: each one that could fit reads the sample, and the readings are compared.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::notation::{FAMILIES, Fit, Notation, Outcome, Proposal, Sample};
use super::{Board, InputFormat};
use crate::{Error, Result};

pub(super) struct Choice {
    pub format: InputFormat,
    pub proposal: Proposal,
    /// The usual side of the sample's boards.
    pub size: usize,
    /// A second notation in which every board is written again.
    pub echo: Option<Box<dyn Notation>>,
}

/// One notation's reading of the sample.
struct Trial {
    format: InputFormat,
    proposal: Proposal,
    /// Which records it took.
    taken: Vec<bool>,
    /// A hash of each board.
    boards: Vec<u64>,
    size: usize,
}

impl Trial {
    fn run(format: InputFormat, mut proposal: Proposal, sample: &Sample) -> Option<Self> {
        let (mut boards, mut has_sound) = (Vec::new(), false);
        // For each side, its weight, and how early it came.
        let mut sizes = FxHashMap::<usize, (usize, isize)>::default();
        let mut note = |board: &Board| {
            let is_sound = board.flaw.is_none();
            let size = sizes.entry(board.size).or_insert((0, -(boards.len() as isize)));
            size.0 += 1 + usize::from(is_sound) + usize::from(is_sound && is_peaceful(board));
            boards.push(FxBuildHasher.hash_one((board.size, &board.queens, is_sound)));
            has_sound |= is_sound;
            Ok(())
        };
        let notation = &mut proposal.notation;
        let taken = sample.records.iter().map(|record| {
            notation.take(record, &mut note).map(|outcome| outcome == Outcome::Taken)
        });
        let taken = taken
            .collect::<Result<Vec<_>>>()
            .and_then(|taken| notation.flush(&mut note).map(|()| taken));
        notation.restart();
        let size = sizes.into_iter().max_by_key(|&(_, rank)| rank).map(|(size, _)| size);
        let (taken, size) = match taken {
            Ok(taken) => (taken, size?),
            Err(limit) => {
                proposal.doubt = Some(limit);
                (Vec::new(), 0)
            }
        };
        // The one board of a sample that was cut short cannot be expected to be sound.
        if !has_sound && sample.is_whole && proposal.fit == Fit::Good {
            proposal.fit = Fit::Fair;
        }
        Some(Self { format, proposal, taken, boards, size })
    }

    fn records(&self) -> usize {
        self.taken.iter().filter(|&&taken| taken).count()
    }

    fn shared_records(&self, other: &Self) -> usize {
        self.taken.iter().zip(&other.taken).filter(|&(&ours, &theirs)| ours && theirs).count()
    }
}

/// Whether a small board is a solution, and so is likely to have the size that was meant.
fn is_peaceful(board: &Board) -> bool {
    (4..=16).contains(&board.size)
        && board.queens.len() == board.size
        && board
            .squares()
            .enumerate()
            .all(|(row, a)| board.squares().take(row).all(|b| !a.attacks(b)))
}

/// The notation of the sample, if it has any boards.
pub(super) fn choose(sample: &Sample) -> Result<Option<Choice>> {
    let mut trials: Vec<Trial> = FAMILIES
        .iter()
        .filter_map(|family| Trial::run(family.format, (family.propose)(sample)?, sample))
        .collect();
    let named = sample.request.hints.format;
    let merit = |trial: &Trial| (trial.proposal.fit, sample.request.size == Some(trial.size));
    let best = (0..trials.len())
        .rev()
        .filter(|&index| named.is_none_or(|named| named == trials[index].format))
        .max_by_key(|&index| (merit(&trials[index]), trials[index].records()));
    let Some(mut best) = best.map(|index| trials.remove(index)) else { return Ok(None) };

    let mut rivals = Vec::new();
    let mut echo = None;
    for other in trials {
        // A sample that was cut short may end within a board.
        let compared =
            best.boards.len().min(other.boards.len()).saturating_sub(usize::from(!sample.is_whole));
        let is_as_long =
            best.boards.len().abs_diff(other.boards.len()) <= usize::from(!sample.is_whole);
        let agrees = is_as_long && best.boards[..compared] == other.boards[..compared];
        let shared = best.shared_records(&other);
        let is_beside =
            shared == 0 && is_as_long && other.size == best.size && other.proposal.fit >= Fit::Good;
        if is_beside && (agrees || named.is_some()) {
            echo = Some(other.proposal.notation);
        } else if is_beside
            || (!agrees && 2 * shared > best.records() && merit(&other) == merit(&best))
        {
            rivals.push(other.format);
        }
    }
    if named.is_none() && !rivals.is_empty() {
        let rivals: Vec<String> = rivals.iter().map(InputFormat::to_string).collect();
        return Err(Error::invalid(format!(
            "the input could be read as {} or {}, which give different boards; say which with \
             --input-format",
            best.format,
            rivals.join(" or ")
        )));
    }
    match best.proposal.doubt.take() {
        Some(doubt) => Err(doubt),
        None => {
            Ok(Some(Choice { format: best.format, proposal: best.proposal, size: best.size, echo }))
        }
    }
}
