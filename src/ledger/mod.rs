//! Checkpoints, shards, merging and auditing.
