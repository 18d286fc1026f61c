//! What follows from the heights of the columns alone, whichever bubbles they hold.

/// The heights when nothing more can explode. The order of explosions does not matter.
pub(super) fn rest(heights: &[u32]) -> Vec<u32> {
    let (mut rest, last) = (vec![0; heights.len()], heights.len() - 1);
    for (x, &height) in heights.iter().enumerate() {
        for _ in 0..height {
            if rest[x] == 0 || x == 0 || x == last {
                rest[x] += 1;
                continue;
            }
            // A bubble added to a run fills the gap at each end, and opens one that keeps the sum.
            let left = (1..x).rfind(|&y| rest[y] == 0).unwrap_or(0);
            let right = (x + 1..last).find(|&y| rest[y] == 0).unwrap_or(last);
            rest[left] += 1;
            rest[right] += 1;
            rest[left + right - x] -= 1;
        }
    }
    rest
}

/// For each column, its explosions less its unexplosions in any game from `from` to `to`.
pub(super) fn owed(from: &[u32], to: &[u32]) -> Vec<i64> {
    let (mut surplus, mut owed) = (0, 0);
    let column = |(&from, &to): (&u32, &u32)| {
        owed += surplus;
        surplus += i64::from(to) - i64::from(from);
        owed
    };
    from.iter().zip(to).map(column).collect()
}

/// The explosions of every game from `heights` to its [`rest`].
pub(super) fn length(heights: &[u32]) -> usize {
    owed(heights, &rest(heights)).iter().sum::<i64>() as usize
}

/// The heights after an explosion in column `x`, if there can be one.
pub(super) fn exploded(heights: &[u32], x: usize) -> Option<Vec<u32>> {
    (x > 0 && x + 1 < heights.len() && heights[x] >= 2).then(|| changed(heights, x, 1))
}

/// The heights after an unexplosion into column `x`, if there can be one.
pub(super) fn unexploded(heights: &[u32], x: usize) -> Option<Vec<u32>> {
    let is_legal = x > 0 && x + 1 < heights.len() && heights[x - 1] > 0 && heights[x + 1] > 0;
    is_legal.then(|| changed(heights, x, -1))
}

fn changed(heights: &[u32], x: usize, explosions: i32) -> Vec<u32> {
    let mut next = heights.to_vec();
    for (height, change) in next[x - 1..].iter_mut().zip([1, -2, 1]) {
        *height = height.wrapping_add_signed(change * explosions);
    }
    next
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn the_rest_is_where_single_explosions_end(start in prop::collection::vec(0..5_u32, 1..12)) {
            let (mut heights, mut fired) = (start.clone(), vec![0; start.len()]);
            while let Some((x, next)) =
                (0..start.len()).find_map(|x| Some((x, exploded(&heights, x)?)))
            {
                prop_assert_eq!(unexploded(&next, x), Some(heights));
                heights = next;
                fired[x] += 1;
            }
            prop_assert_eq!((&rest(&start), owed(&start, &heights)), (&heights, fired));
        }
    }
}
