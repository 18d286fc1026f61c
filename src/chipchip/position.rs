//! Numbered bubbles in a row of columns.

use crate::{Budget, Error, Invariant, Limit, algebra, text};

pub(super) const MAX_BUBBLES: usize = 10_000;
pub(super) const MAX_COLUMNS: usize = MAX_BUBBLES + 1;

/// Bubbles numbered from 1, each in one column. Bubbles within a column have no order.
///
/// It is written as its columns with spaces between, and `-` for an empty one. From ten bubbles
/// up, commas separate the bubbles of a column.
///
/// ```
/// use chipfire::chipchip::Position;
///
/// let position: Position = "− 31 2 45 −".parse()?;
/// assert_eq!(position.to_string(), "- 13 2 45 -");
/// assert_eq!(position.column_of(4), Some(4));
/// # Ok::<(), chipfire::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The column of each bubble. Both count from 0 here.
    pub(crate) places: Vec<u16>,
    pub(crate) columns: usize,
}

impl Position {
    fn with(bubbles: usize, columns: usize, place: impl Fn(usize) -> usize) -> Result<Self, Error> {
        if !(1..=MAX_BUBBLES).contains(&bubbles) {
            let (most, bubbles) = (text::grouped(MAX_BUBBLES), text::grouped(bubbles));
            return Err(Error::new(format!("a position has 1 to {most} bubbles, not {bubbles}")));
        }
        Ok(Self { places: (0..bubbles).map(|bubble| place(bubble) as u16).collect(), columns })
    }

    /// The row from `bubbles` down to 1, in as many columns.
    ///
    /// # Errors
    /// If there are no bubbles, or more than 10,000.
    pub fn reversal(bubbles: usize) -> Result<Self, Error> {
        Self::with(bubbles, bubbles, |bubble| bubbles - 1 - bubble)
    }

    /// One stack in the middle of `bubbles` columns, or of one more if that is even.
    ///
    /// # Errors
    /// If there are no bubbles, or more than 10,000.
    pub fn stack(bubbles: usize) -> Result<Self, Error> {
        Self::with(bubbles, bubbles | 1, |_| bubbles / 2)
    }

    /// The same bubbles in order, one a column, round an empty middle if a column is spare.
    pub(crate) fn sorted(&self) -> Option<Self> {
        let (bubbles, columns) = (self.bubbles(), self.columns);
        let place = |bubble| bubble + if bubble < bubbles / 2 { 0 } else { columns - bubbles };
        [bubbles, bubbles | 1]
            .contains(&columns)
            .then(|| Self::with(bubbles, columns, place).ok())?
    }

    /// The number of bubbles.
    pub fn bubbles(&self) -> usize {
        self.places.len()
    }

    /// The bubbles of each column, ascending, from the left.
    pub fn columns(&self) -> Vec<Vec<usize>> {
        let mut columns = vec![Vec::new(); self.columns];
        (1..).zip(&self.places).for_each(|(bubble, &x)| columns[usize::from(x)].push(bubble));
        columns
    }

    /// The column of `bubble`, if there is such a bubble. Both count from 1.
    pub fn column_of(&self, bubble: usize) -> Option<usize> {
        self.places.get(bubble.checked_sub(1)?).map(|&place| usize::from(place) + 1)
    }

    /// The number of bubbles in each column.
    pub fn heights(&self) -> Vec<u32> {
        let mut heights = vec![0; self.columns];
        self.places.iter().for_each(|&place| heights[usize::from(place)] += 1);
        heights
    }

    /// The sum of the bubbles' columns, which no move changes.
    pub fn sum(&self) -> u64 {
        self.places.iter().map(|&place| u64::from(place) + 1).sum()
    }

    /// The sum of the squares of the bubbles' columns, which an explosion raises by 2.
    pub fn spread(&self) -> u64 {
        self.places.iter().map(|&place| (u64::from(place) + 1).pow(2)).sum()
    }

    /// A basis of the counts of the [heights](Self::heights) that no move changes.
    ///
    /// # Errors
    /// If a limit of the budget is met.
    pub fn invariants(&self, budget: &Budget) -> Result<Vec<Invariant>, Limit> {
        let explosions = (2..self.columns).map(|x| vec![(x - 2, 1), (x - 1, -2), (x, 1)]);
        algebra::invariants(self.columns, explosions, budget)
    }

    /// `5 bubbles in 5 columns`.
    pub(crate) fn size(&self) -> String {
        let bubbles = text::counted(self.bubbles(), "bubble");
        format!("{bubbles} in {}", text::counted(self.columns, "column"))
    }
}
