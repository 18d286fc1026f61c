//! The positions in which a game can end, and a game that leads to one.

use super::labels::with_labels;
use super::{Labels, Layers, Rules, Sorting, Weighing};
use crate::chipchip::heights;
use crate::search::{Beam, Halt, Search, Space, Words};
use crate::{Budget, Limit};

/// After beams of up to this width have failed, it is time to ask whether there is a game at all.
const HOPEFUL_WIDTH: usize = 1 << 12;

impl Sorting {
    /// Every position in which the game can end, those with the fewest inversions first.
    ///
    /// # Errors
    /// If a limit of the budget is met.
    pub fn outcomes(&self, budget: &Budget) -> Result<Vec<Self>, Limit> {
        let mut ends =
            with_labels!(&self.position, &self.ranks(), |labels| self.ends(&labels, budget))?;
        let bytes = 12 * self.position.bubbles() + 4 * size_of::<Self>();
        let _ends = budget.reserve(ends.len().saturating_mul(bytes))?;
        ends.sort_by_cached_key(|end| {
            let ranks = end.ranks();
            let list = end.position.columns().into_iter().flatten().map(|b| ranks[b - 1]);
            (end.inversions(), Vec::from_iter(list))
        });
        Ok(ends)
    }

    /// Every position of one game from here to `end`, or `None` if no game leads there.
    ///
    /// ```
    /// use chipfire::Budget;
    /// use chipfire::chipchip::Sorting;
    ///
    /// let (stack, budget) = (Sorting::stack(5)?, Budget::new());
    /// let game = stack.game_to(&"2 3 1 4 5".parse()?, &budget)?;
    /// assert_eq!(game.map(|path| path.len()), Some(6));
    /// assert_eq!(stack.game_to(&"5 4 3 2 1".parse()?, &budget)?, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a limit of the budget is met.
    pub fn game_to(&self, end: &Self, budget: &Budget) -> Result<Option<Vec<Self>>, Limit> {
        if !self.is_like(end) || heights::rest(&self.position.heights()) != end.position.heights() {
            return Ok(None);
        }
        with_labels!(&self.position, &self.ranks(), |labels| self.path(end, labels, budget))
    }

    /// Whether the two have the same bubbles and as many columns.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        (self.position.size(), &self.letters) == (other.position.size(), &other.letters)
    }

    fn ends<const W: usize, const BITS: usize>(
        &self,
        labels: &Labels<W, BITS>,
        budget: &Budget,
    ) -> Result<Vec<Self>, Limit> {
        let key = Labels::<W, BITS>::pack(&self.position.places);
        let (start, folded) = ((self.position.heights(), vec![key]), labels.is_symmetric(key));
        let weighing = (Rules::default(), Weighing::Nothing);
        let mut layers = Layers::new(labels, start, folded, weighing, budget)?;
        layers.advance(self.length())?;
        let bytes = 3 * self.position.bubbles() + size_of::<Self>();
        let _ends = budget.reserve(layers.positions().saturating_mul(bytes))?;
        let keys = layers.blocks.iter().flat_map(|block| &block.keys);
        Ok(keys.map(|&key| self.moved_to(labels.unpack(key))).collect())
    }

    fn path<const W: usize, const BITS: usize>(
        &self,
        end: &Self,
        labels: Labels<W, BITS>,
        budget: &Budget,
    ) -> Result<Option<Vec<Self>>, Limit> {
        // Backwards, since the last moves are the ones that an unlikely outcome constrains.
        let space = Retreat { labels: &labels, start: self };
        let [first, last] = [self, end].map(|one| Labels::<W, BITS>::pack(&one.position.places));
        let rank = |key| space.rank(key);
        for width in (3..).map(|power| 2_usize.saturating_pow(power)) {
            let beam = Beam { width, rank: &rank, jitter: 1, salt: width as u64 };
            let label = format!("Beam of width {width}");
            let mut search = Search::new(&space, (last, ()), Some(beam), label, budget)?;
            let is_back = |search: &Search<_>| search.layer().contains(&first).then_some(());
            if search.advance(u64::MAX, is_back)? == Halt::Found(()) {
                let path = search.path_to(first)?.into_iter().rev();
                return Ok(Some(path.map(|key| self.moved_to(labels.unpack(key))).collect()));
            } else if search.is_complete()
                || width == HOPEFUL_WIDTH
                    && self.ends(&labels.clone().towards(&end.position), budget)?.is_empty()
            {
                break;
            }
        }
        Ok(None)
    }
}

/// Explosions taken back, from an outcome towards the start.
struct Retreat<'a, const W: usize, const BITS: usize> {
    labels: &'a Labels<W, BITS>,
    start: &'a Sorting,
}

impl<const W: usize, const BITS: usize> Retreat<'_, W, BITS> {
    /// Lower for a position whose small bubbles are further left, and so have more ways back.
    fn rank(&self, key: Words<W>) -> u32 {
        let places = self.labels.unpack(key);
        let disorder = |b: usize| {
            places[..b].iter().map(|&x| x.saturating_sub(places[b])).map(u32::from).sum::<u32>()
        };
        (0..places.len()).map(disorder).sum()
    }
}

impl<const W: usize, const BITS: usize> Space for Retreat<'_, W, BITS> {
    type Key = Words<W>;
    type Payload = ();

    fn expand(&self, key: Words<W>, (): (), _: usize, mut emit: impl FnMut(Words<W>, ())) -> u64 {
        let here = self.start.moved_to(self.labels.unpack(key)).position.heights();
        let made = heights::owed(&self.start.position.heights(), &here);
        for x in (1..here.len().saturating_sub(1)).filter(|&x| made[x] > 0) {
            self.labels.unexplode(key, x, |parent| emit(parent, ()));
        }
        1
    }

    fn canonical(&self, key: Words<W>) -> Words<W> {
        key
    }

    fn predecessors(&self, key: Words<W>) -> Vec<Words<W>> {
        let mut children = Vec::new();
        for x in 1..self.start.position.columns - 1 {
            self.labels.explode(key, x, |child| children.push(child));
        }
        children
    }

    fn needs_visited_set(&self) -> bool {
        false
    }
}
