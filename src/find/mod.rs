//! One solution, on any board.
