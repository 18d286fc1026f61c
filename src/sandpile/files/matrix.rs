//! Adjacency matrices, perhaps with names along the top, and again down the side.

use std::collections::HashSet;

use super::records::{Records, multiplicity};
use crate::error::Remedy;
use crate::sandpile::draft::Draft;
use crate::text::{self, Field};
use crate::{Error, Failure};

/// Two or three columns are an edge list, unless the last edge would have multiplicity 0.
pub(super) fn is_it(records: &Records) -> bool {
    let Some((first, last)) = records.first_few().next().zip(records.last()) else { return false };
    let is_zero = |field: &Field| multiplicity(field, text::separator(&last.text)) == Ok(0);
    let has_corner = first.fields.first().is_some_and(|field| field.text.is_empty());
    match (last.fields.len(), records.len()) {
        (_, height) if has_corner => height == first.fields.len() || first.fields.len() > 4,
        (3, 4) if !first.fields.iter().any(|name| text::is_number(&name.text)) => {
            is_zero(&last.fields[2])
        }
        (3, 3) => is_zero(&last.fields[2]),
        (width, height) => width > 3 && width.abs_diff(height) <= 1,
    }
}

/// R calls a column `V1`, and its row `1`.
fn is_label(name: &str, label: &str) -> bool {
    name == label || name.strip_prefix('V') == Some(label)
}

pub(super) fn read<'a>(records: &Records<'a>, is_directed: bool) -> Result<Draft<'a>, Failure> {
    let first = records.first_few().next().filter(|first| !first.fields.is_empty());
    let Some(first) = first else { return Draft::new(0..0, is_directed, records.budget) };
    let top = &first.fields;
    // Names are distinct, and a corner has them down the side too. Else it is a faulty entry.
    let side = records.first_few().nth(1).and_then(|second| second.fields.into_iter().next());
    let is_corner =
        side.zip(top.get(1)).is_some_and(|(side, name)| is_label(&name.text, &side.text));
    let is_distinct = top.iter().map(|name| &name.text).collect::<HashSet<_>>().len() == top.len();
    let has_corner = top[0].text.is_empty() && (is_distinct || !text::is_number(&top[1].text))
        || (is_corner
            && is_distinct
            && top.len() == records.len()
            && !text::is_number(&top[0].text));
    let has_names = has_corner || top.len() + 1 == records.len();
    let (names, count) = (&top[usize::from(has_corner)..], records.len() - usize::from(has_names));
    let misshapen = || {
        let rows = text::counted(count, "row");
        Error::new(format!(
            "a matrix of {rows} needs as many entries in each, under the same names"
        ))
    };
    if names.len() != count {
        return Err(misshapen().on_line(first.line).into());
    }
    let name = |v: usize| if has_names { names[v].text.to_string() } else { v.to_string() };
    let (mut draft, mut rows) = (Draft::new((0..count).map(name), is_directed, records.budget)?, 0);
    // An undirected graph keeps the upper triangle. These are its entries in each column.
    let (mut above, mut memory) = (vec![Vec::new(); count], records.budget.reserve(32 * count)?);
    records.any(if has_names { first.line } else { 0 }, |_, line, fields| {
        let (v, separator) = (rows, text::separator(line));
        rows += 1;
        let is_named =
            has_names && fields.len() == count + 1 && is_label(&names[v].text, &fields[0].text);
        if fields.len() != count + usize::from(is_named) {
            return Err(misshapen().into());
        }
        let mut mirror = std::mem::take(&mut above[v]).into_iter().peekable();
        for (w, field) in fields[usize::from(is_named)..].iter().enumerate() {
            let times = multiplicity(field, separator)?;
            if !is_directed && w < v {
                if mirror.next_if(|&(from, _)| from as usize == w).map_or(0, |own| own.1) != times {
                    let [v, w] = [v, w].map(|vertex| text::quote(&name(vertex)));
                    let fault = Error::new(format!("the entries from {v} to {w} and back differ"));
                    return Err(fault.at_column(field.column).with_remedy(Remedy::Directed).into());
                }
            } else if times > 0 {
                draft.add((v as u32, w as u32, times))?;
                above[w].extend((!is_directed).then_some((v as u32, times)));
            }
        }
        memory.resize(32 * count + if is_directed { 0 } else { 8 * draft.edges.len() })?;
        Ok(false)
    })?;
    if rows != count {
        return Err(misshapen().into());
    }
    draft.sort()?;
    if draft.names.len() < count {
        let mut seen = HashSet::new();
        let again = top.iter().skip(usize::from(has_corner)).find(|name| !seen.insert(&name.text));
        let (name, column) = again.map_or(("", 1), |again| (&*again.text, again.column));
        let fault = format!("two vertices are called {}", text::quote(name));
        return Err(Error::new(fault).on_line(first.line).at_column(column).into());
    }
    Ok(draft)
}
