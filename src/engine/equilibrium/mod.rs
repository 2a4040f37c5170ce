//! What two players field, where each answers the other's best.

mod double_oracle;
mod minimax;
mod ties;

pub use double_oracle::{Game, Subgame, double_oracle};
pub use ties::{Equilibrium, are_tied};
