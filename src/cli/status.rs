//! The exit status.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Done = 0,
    /// An expectation failed, or a goal cannot be reached.
    Unmet = 1,
    BadInput = 2,
    Interrupted = 130,
}
