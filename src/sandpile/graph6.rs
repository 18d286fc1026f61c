//! Brendan McKay's graph6, sparse6 and digraph6: one graph a line, six bits a character.

use super::graph::{Draft, MOST_EDGES};
use crate::{Error, text};

const HEADERS: [&str; 3] = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];

fn body(line: &str) -> &str {
    HEADERS.iter().fold(line.trim(), |line, header| line.strip_prefix(header).unwrap_or(line))
}

/// The lines that hold a graph, with their numbers.
pub(super) fn lines(file: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(file.lines().map(body)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

/// Whether the file begins with a header, or has nothing but words of these formats.
pub(crate) fn is_graph6(file: &str) -> bool {
    let is_word = |line: &str| {
        line.trim_start_matches([':', '&']).bytes().all(|byte| (63..=126).contains(&byte))
    };
    let starts_well = lines(file).next().is_some_and(|(_, line)| is_word(line));
    file.trim_start().starts_with(">>")
        || (starts_well && lines(file).all(|(_, line)| !line.contains([' ', '\t', ',', ';'])))
}

pub(super) fn read(line: &str) -> Result<Draft, Error> {
    let data = line.strip_prefix([':', '&']).unwrap_or(line);
    if let Some((at, c)) = data.chars().enumerate().find(|(_, c)| !('?'..='~').contains(c)) {
        let fault = format!("{} cannot stand in graph6 or sparse6", text::quote(&c.to_string()));
        return Err(Error::new(fault).at_column(at + 1 + line.len() - data.len()));
    }
    let (size, data) = match data.as_bytes() {
        [126, 126, rest @ ..] => rest.split_at_checked(6),
        [126, rest @ ..] => rest.split_at_checked(3),
        all => all.split_at_checked(1),
    }
    .ok_or_else(|| Error::new("the line ends within its number of vertices"))?;
    let count = size.iter().fold(0, |count, byte| count << 6 | u64::from(byte - 63));
    let too_large = || {
        Error::new(format!("a graph has at most {} vertices and edges", text::grouped(MOST_EDGES)))
    };
    let n =
        u32::try_from(count).ok().filter(|&n| n as usize <= MOST_EDGES).ok_or_else(too_large)?;
    let mut bits =
        data.iter().flat_map(|byte| (0..6).rev().map(move |bit| (byte - 63) >> bit & 1 == 1));

    let mut edges = Vec::new();
    let is_directed = line.starts_with('&');
    if line.starts_with(':') {
        let (width, mut v) = (n.saturating_sub(1).checked_ilog2().map_or(0, |log| log + 1), 0);
        // What is left over at the end is padding.
        while let Some(is_next) = bits.next() {
            let Some(x) = (0..width).try_fold(0, |x, _| Some(x << 1 | u32::from(bits.next()?)))
            else {
                break;
            };
            v += u32::from(is_next);
            if x >= n || v >= n {
                break;
            } else if x > v {
                v = x;
            } else {
                edges.push((x, v, 1));
            }
        }
    } else {
        let expected =
            if is_directed { count * count } else { count * count.saturating_sub(1) / 2 }
                .div_ceil(6);
        if data.len() as u64 != expected {
            let (expected, found) = (text::counted(expected, "character"), data.len());
            return Err(Error::new(format!(
                "a graph of {count} vertices needs {expected} of edges, not {found}"
            )));
        }
        let pairs =
            (0..n).flat_map(|v| (0..if is_directed { n } else { v }).map(move |w| (v, w, 1)));
        edges.extend(pairs.zip(bits).filter(|pair| pair.1).map(|pair| pair.0).take(MOST_EDGES + 1));
    }
    if edges.len() > MOST_EDGES {
        Err(too_large())
    } else {
        Ok(Draft::numbered(n as usize, edges, is_directed))
    }
}
