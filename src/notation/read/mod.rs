//! Reading boards.
