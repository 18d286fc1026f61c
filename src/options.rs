//! Choices that the solvers share.

/// How a solver goes about its work. Whether a puzzle can be solved never depends on it.
///
/// ```
/// let mut options = chipfire::SolveOptions::default();
/// options.seed = 7;
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// Breaks ties between positions, and so chooses among the solutions. A seed gives the same
    /// answer on any number of threads.
    pub seed: u64,
}
