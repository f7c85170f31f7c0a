//! Every engine against brute force, through the front doors.

use std::time::Duration;

use proptest::prelude::*;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::board::Diagonal;
use crate::testing::{controls, seeded};
use crate::{Count, ErrorKind, Solve, Square};

/// Every solution in ascending order, by trying each column of each row.
pub(super) fn brute_force(puzzle: &Puzzle) -> Vec<Vec<u32>> {
    fn extend(rows: &[Vec<Square>], queens: &mut Vec<Square>, found: &mut Vec<Vec<u32>>) {
        let Some(row) = rows.get(queens.len()) else {
            return found.push(queens.iter().map(|queen| queen.column as u32).collect());
        };
        for &square in row {
            if !queens.iter().any(|queen| queen.attacks(square)) {
                queens.push(square);
                extend(rows, queens, found);
                queens.pop();
            }
        }
    }
    let n = puzzle.size();
    let is_open = |&square: &Square| {
        !puzzle.is_blocked(square) && !puzzle.queens().any(|q| q.attacks(square))
    };
    let row = |row| (0..n).map(|column| Square::new(row, column)).filter(is_open).collect();
    let mut found = Vec::new();
    extend(&(0..n).map(row).collect::<Vec<_>>(), &mut Vec::new(), &mut found);
    found
}

fn is_solution(puzzle: &Puzzle, solution: &Placement) -> bool {
    let n = puzzle.size();
    let distinct = |line: &dyn Fn(Square) -> usize| {
        solution.queens().map(line).collect::<rustc_hash::FxHashSet<_>>().len() == n
    };
    solution.queens().all(|queen| queen.column < n && !puzzle.is_blocked(queen))
        && distinct(&|queen| queen.column)
        && distinct(&|queen| queen.row + queen.column)
        && distinct(&|queen| queen.row + n - queen.column)
        && puzzle.queens().all(|queen| solution.columns()[queen.row] as usize == queen.column)
}

/// A board with about `width` squares of each row unblocked.
pub(super) fn blocked(n: usize, width: f64, seed: u64) -> Puzzle {
    let (mut puzzle, mut random) = (Puzzle::new(n), Random::seed_from_u64(seed));
    for square in (0..n * n).filter(|_| random.random::<f64>() * n as f64 >= width) {
        puzzle.block((square / n, square % n)).unwrap();
    }
    puzzle
}

pub(super) fn excluded(n: usize, diagonals: usize, seed: u64) -> Puzzle {
    let mut all: Vec<_> =
        (0..2 * n - 1).flat_map(|d| [Diagonal::Sum(d), Diagonal::Difference(d)]).collect();
    all.shuffle(&mut Random::seed_from_u64(seed));
    let mut puzzle = Puzzle::new(n);
    all.into_iter().take(diagonals).for_each(|diagonal| puzzle.exclude(diagonal));
    puzzle
}

/// A random solution without the queens of `open_rows` rows.
fn thinned(n: usize, open_rows: usize, seed: u64) -> Puzzle {
    let mut queens: Vec<_> = Find::new(n).random(seed).run().unwrap().unwrap().queens().collect();
    queens.shuffle(&mut Random::seed_from_u64(seed));
    let mut puzzle = Puzzle::new(n);
    queens.into_iter().skip(open_rows).for_each(|queen| _ = puzzle.place(queen).unwrap());
    puzzle
}

/// A puzzle of any family that brute force can finish, perhaps with a careless extra queen.
pub(super) fn any_puzzle() -> impl Strategy<Value = Puzzle> {
    let seed = any::<u64>;
    let family = prop_oneof![
        (1..=9usize, 1.0..9.0, seed()).prop_map(|(n, width, seed)| blocked(n, width, seed)),
        (14..=19usize, 4.0..6.5, seed()).prop_map(|(n, width, seed)| blocked(n, width, seed)),
        (1..=11usize, 0..12usize, seed()).prop_map(|(n, count, seed)| excluded(n, count, seed)),
        (4..=24usize, 0..11usize, seed()).prop_map(|(n, rows, seed)| thinned(n, rows, seed)),
        (40..=90usize, 0..20usize, seed()).prop_map(|(n, rows, seed)| thinned(n, rows, seed)),
    ];
    (family, prop::option::weighted(0.2, (0..90usize, 0..90usize))).prop_map(
        |(mut puzzle, extra)| {
            if let Some((row, column)) = extra {
                puzzle.place((row % puzzle.size(), column % puzzle.size())).unwrap();
            }
            puzzle
        },
    )
}

fn listed(solve: Solve) -> Vec<Vec<u32>> {
    solve.iter().unwrap().map(|solution| solution.unwrap().columns().to_vec()).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn solve_count_and_find_match_brute_force(puzzle in any_puzzle(), seed in any::<u64>()) {
        let expected = brute_force(&puzzle);
        prop_assert!(puzzle.obstacle().is_none() || expected.is_empty());
        prop_assert_eq!(Count::new(&puzzle).total().unwrap(), expected.len() as u128);

        let mut found = listed(Solve::new(&puzzle));
        if puzzle.size().saturating_sub(puzzle.queens().len()) > ORDERED_ROWS {
            found.sort();
        }
        prop_assert_eq!(&found, &expected);

        match Find::new(&puzzle).random(seed).run().unwrap() {
            Some(solution) => prop_assert!(expected.contains(&solution.columns().to_vec())),
            None => prop_assert!(expected.is_empty()),
        }
    }
}

#[test]
fn the_closed_form_solves_every_board_but_two() {
    for n in (0..200).chain(9996..10_002) {
        let solution = find(n).unwrap();
        assert_eq!(solution.is_none(), n == 2 || n == 3, "n = {n}");
        assert!(solution.is_none_or(|solution| is_solution(&Puzzle::new(n), &solution)), "n = {n}");
    }
}

#[test]
fn random_boards_are_right_and_varied() {
    for n in (0..70).chain([4095, 4097, 100_003]) {
        let solution = Find::new(n).random(n as u64).run().unwrap();
        assert_eq!(solution.is_none(), n == 2 || n == 3, "n = {n}");
        assert!(solution.is_none_or(|solution| is_solution(&Puzzle::new(n), &solution)), "n = {n}");
    }
    let boards = (0..2000).map(|seed| Find::new(8).random(seed).run().unwrap());
    assert_eq!(boards.collect::<std::collections::BTreeSet<_>>().len(), 92);
}

#[test]
fn large_puzzles_are_completed() {
    let mut corner = Puzzle::new(50_000);
    corner.place((0, 0)).unwrap().block((1, 2)).unwrap();
    let mut narrow = Puzzle::new(300);
    for (row, column) in (0..40).flat_map(|row| (0..300).map(move |column| (row, column))) {
        if column != 2 * row {
            narrow.block((row, column)).unwrap();
        }
    }
    let mut staircase = Puzzle::new(2000);
    (0..1000).for_each(|row| _ = staircase.place((row, 2 * row + 1)).unwrap());
    let others = [thinned(60_000, 30_000, 1), thinned(2550, 10, 2), excluded(500, 200, 3)];
    for puzzle in others.into_iter().chain([corner, narrow, staircase, blocked(150, 20.0, 4)]) {
        assert!(is_solution(&puzzle, &find(&puzzle).unwrap().unwrap()), "n = {}", puzzle.size());
    }
}

#[test]
fn large_boards_list_distinct_solutions() {
    for puzzle in [Puzzle::new(33), Puzzle::new(100), Puzzle::new(3000), thinned(1000, 500, 1)] {
        let mut found: Vec<_> = crate::solutions(&puzzle).unwrap().take(60).collect();
        assert!(found.iter().all(|solution| is_solution(&puzzle, solution)));
        found.sort();
        found.dedup();
        assert_eq!(found.len(), 60);
    }
}

#[test]
fn answers_do_not_depend_on_threads_or_the_instruction_set() {
    let mut solvable = 0;
    for puzzle in [blocked(34, 7.4, 1), blocked(24, 8.0, 1), excluded(16, 12, 1)] {
        let answers = |control: &Control| {
            let found = Find::new(&puzzle).random(5).control(control).run().unwrap();
            (found, listed(Solve::new(&puzzle).limit(6).control(control)))
        };
        let expected = answers(&Control::new());
        solvable += usize::from(expected.0.is_some());
        controls().for_each(|control| assert_eq!(answers(&control), expected, "{control:?}"));
    }
    assert!(solvable >= 2);
}

#[test]
fn hidden_contradictions_on_roomy_boards_are_proved() {
    let confined = |n: usize, rows: usize, columns: usize| {
        let mut puzzle = Puzzle::new(n);
        for square in (n - rows..n).flat_map(|row| (columns..n).map(move |column| (row, column))) {
            puzzle.block(square).unwrap();
        }
        puzzle
    };
    // Every row can have a diagonal of each kind to itself, but not central enough ones.
    let mut thin = Puzzle::new(60);
    for number in (0..119).step_by(3) {
        thin.exclude(Diagonal::Sum(number));
        thin.exclude(Diagonal::Difference(number));
    }
    for puzzle in [thin, confined(60, 30, 29), confined(200, 3, 3), confined(30, 2, 2)] {
        assert_eq!((puzzle.obstacle(), find(&puzzle).unwrap()), (None, None));
        assert_eq!(crate::solutions(&puzzle).unwrap().next(), None);
        assert_eq!(crate::count(&puzzle).unwrap(), 0);
    }
}

#[test]
fn searches_stop_when_told() {
    let hard = blocked(300, 9.0, 1);
    let timed_out = Find::new(&hard).timeout(Duration::from_millis(30)).run();
    assert_eq!(timed_out.unwrap_err().kind(), ErrorKind::TimedOut);

    // Each of these cancels itself at its first report of progress.
    let impatient = || {
        let control = Control::new();
        let own = control.clone();
        control.on_progress(move |_| own.cancel())
    };
    let mut sink = Writer::new(std::io::sink(), crate::Format::Columns);
    let stopped = [
        Find::new(&hard).control(&impatient()).run().map(drop),
        Find::new(1_000_000).random(1).control(&impatient()).run().map(drop),
        Find::new(MAX_SIZE).control(&impatient()).write_to(&mut sink).map(drop),
        Count::new(blocked(40, 10.0, 1)).control(&impatient()).total().map(drop),
    ];
    assert_eq!(stopped.map(|result| result.unwrap_err().kind()), [ErrorKind::Cancelled; 4]);
}

#[test]
fn verification_rejects_each_kind_of_fault() {
    let watch = Watch::new(&Control::new(), None);
    let solves =
        |puzzle: &Puzzle, columns: &[u32]| verify::solves(puzzle, columns, &watch).unwrap();
    let empty = Puzzle::new(4);
    assert!(solves(&empty, &[1, 3, 0, 2]));
    for wrong in [&[1, 3, 0][..], &[1, 3, 0, 4], &[0, 3, 0, 2], &[0, 1, 2, 3], &[3, 2, 1, 0]] {
        assert!(!solves(&empty, wrong), "{wrong:?}");
    }
    assert!(!solves(Puzzle::new(4).place((0, 2)).unwrap(), &[1, 3, 0, 2]));
    assert!(!solves(Puzzle::new(4).block((3, 2)).unwrap(), &[1, 3, 0, 2]));
    assert!(!solves(&"n = 4 diags = [[5,1]]".parse().unwrap(), &[1, 3, 0, 2]));
}
