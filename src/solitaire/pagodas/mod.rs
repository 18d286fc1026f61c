//! Pagoda functions: weighted counts that no move raises, and the linear programs that find them.

pub(super) mod learned;
pub(super) mod linear;
pub(super) mod lp;
pub(super) mod piles;
