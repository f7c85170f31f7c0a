//! The textbook search, as events.
