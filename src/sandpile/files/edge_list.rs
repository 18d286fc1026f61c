//! Edge lists, as people, spreadsheets and NetworkX write them.

use super::GraphOptions;
use super::records::{Record, Records, multiplicity};
use crate::error::Remedy;
use crate::sandpile::draft::{Draft, MOST_EDGES, too_large};
use crate::sandpile::names::{Index, Names};
use crate::text::{self, Field};
use crate::{Error, Failure};

const ENDS: [[&str; 2]; 9] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["source", "destination"],
    ["node1", "node2"],
    ["vertex1", "vertex2"],
    ["tail", "head"],
    ["u", "v"],
    ["v1", "v2"],
];
const WEIGHTS: [&str; 6] = ["multiplicity", "weight", "count", "edges", "value", "w"];
const REMARKS: [&str; 10] =
    ["", "id", "index", "key", "label", "name", "type", "note", "notes", "comment"];

/// Which fields hold what.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    ends: [usize; 2],
    weight: Option<usize>,
    count: usize,
}

const PLAIN: Columns = Columns { ends: [0, 1], weight: Some(2), count: 3 };

/// Takes off a header in known words, with any titles above it.
///
/// Below the first line, or with less usual words, it is a header only if neither it nor the titles
/// could be joined to the edges that follow.
pub(super) fn header(records: &mut Records) -> Result<Option<Columns>, Failure> {
    let head = Vec::from_iter(records.first_few());
    for (at, record) in head.iter().enumerate() {
        let ends = |[from, to]: &[&str; 2]| Some([column(record, from)?, column(record, to)?]);
        let Some((rank, ends)) = (0..).zip(ENDS.iter().map(ends)).find_map(|(r, e)| Some((r, e?)))
        else {
            continue;
        };
        if ENDS[rank] == ["v1", "v2"] && super::matrix::is_it(records) {
            break;
        }
        let titles = head[..at]
            .iter()
            .filter(|above| !text::is_title(&above.text) || above.fields.len() == 2);
        let words = titles.chain([record]).flat_map(|own| &own.fields).map(|field| &*field.text);
        let words = Vec::from_iter(words.filter(|word| rank > 1 || !text::is_number(word)));
        let are_titles = head[..at].iter().all(|above| above.text.contains(char::is_alphabetic));
        if (at == 0 && rank < 2) || (are_titles && records.lack(record.line, &words)?) {
            records.skip_through(record);
            return columns(record, ends, records).map(Some);
        }
    }
    Ok(None)
}

/// Takes off a first line of other words, if every vertex below it is a number.
pub(super) fn unusual_header(
    records: &mut Records,
    options: &GraphOptions,
) -> Result<Columns, Failure> {
    let Some(first) = records.first_few().next() else { return Ok(PLAIN) };
    if first.fields.len() > 2 && first.fields[0].text.is_empty() {
        // pandas leaves the corner above its index empty, and by default numbers the columns.
        records.skip_through(&first);
        let is_default = text::count_up(first.fields[1..].iter().map(|name| &*name.text));
        let usual = Columns { ends: [1, 2], weight: Some(3), count: 4 };
        return if is_default { Ok(usual) } else { columns(&first, usual.ends, records) };
    }
    let is_word = |field: &Field| !text::is_number(&field.text);
    let has_word = |_, _: &str, fields: &[Field]| Ok(fields.iter().take(2).any(is_word));
    let Some([one, other]) = first.fields.first_chunk().filter(|_| records.len() > 1) else {
        return Ok(PLAIN);
    };
    let is_sink =
        |field: &Field| field.text == "sink" || options.sink.as_deref() == Some(&field.text);
    if !is_word(one) || is_sink(one) || is_sink(other) || records.any(first.line, has_word)? {
        Ok(PLAIN)
    } else if is_word(other) && first.fields.get(2).is_none_or(is_word) {
        records.skip_through(&first);
        let has_third = records.last().is_some_and(|last| last.fields.len() > 2);
        Ok(if has_third { columns(&first, PLAIN.ends, records)? } else { PLAIN })
    } else if options.format.is_none() && text::is_title(&first.text) {
        let fault = format!(
            "{} may be a title or an edge; start a title with `#`, or move an edge further down",
            text::quote(first.text.trim())
        );
        Err(first.error(0, fault).into())
    } else {
        Ok(PLAIN)
    }
}

fn column(header: &Record, word: &str) -> Option<usize> {
    header.fields.iter().position(|field| text::keyword(&field.text) == word)
}

/// Whether the first fields of the first few records count up, as numbers of rows do.
fn are_numbered(records: &Records) -> bool {
    let head = Vec::from_iter(records.first_few());
    head.len() > 1
        && text::count_up(head.iter().map(|own| own.fields.first().map_or("", |first| &first.text)))
}

/// For the `records` below a header.
fn columns(header: &Record, ends: [usize; 2], records: &Records) -> Result<Columns, Failure> {
    let titles = &header.fields;
    // Under a header of the two ends alone, a further number is still the multiplicity.
    let is_bare = titles.iter().filter(|title| !title.text.is_empty()).count() == 2;
    let weight = WEIGHTS.iter().find_map(|word| column(header, word));
    if is_bare
        && are_numbered(records)
        && records.first_few().all(|own| own.fields.len() > titles.len())
    {
        let fault = "each row has a field more than this header; add `weight` to it if the last is a multiplicity, or else remove the numbers of the rows";
        return Err(header.error(0, fault).into());
    }
    let weight = weight.or(is_bare.then_some(titles.len()));
    let is_unknown =
        |x: &usize| !ends.contains(x) && !REMARKS.contains(&&*text::keyword(&titles[*x].text));
    if let Some(x) = (0..titles.len()).find(is_unknown).filter(|_| weight.is_none()) {
        let title = text::quote(&titles[x].text);
        let fault = format!(
            "call the column {title} `weight` if it is the multiplicity, or else remove it"
        );
        return Err(header.error(x, fault).into());
    }
    Ok(Columns { ends, weight, count: titles.len() + usize::from(is_bare) })
}

impl Columns {
    /// The names of the two ends, and the multiplicity.
    fn edge<'a>(
        self,
        (line, is_first): (&str, bool),
        fields: &'a [Field],
    ) -> Result<([&'a str; 2], u32), Error> {
        let get = |x: usize| fields.get(x).filter(|field| !field.text.is_empty());
        let is_arrow = |field: &&Field| {
            field.text.contains(['-', '→']) && field.text.chars().all(|c| "<->→".contains(c))
        };
        if let Some(arrow) = get(1).filter(is_arrow) {
            return Err(Error::new("write an edge as `u v`, with no arrow").at_column(arrow.column));
        }
        let ([Some(from), Some(to)], true) = (self.ends.map(get), fields.len() <= self.count)
        else {
            let hint =
                if is_first && text::is_title(line) { "; start a title with `#`" } else { "" };
            let fault = format!("an edge is two vertices, and perhaps a multiplicity{hint}");
            return Err(Error::new(fault).at_column(fields[0].column));
        };
        [from, to].into_iter().try_for_each(check_name)?;
        let times = self
            .weight
            .and_then(get)
            .map_or(Ok(1), |field| multiplicity(field, text::separator(line)))?;
        let name = |field: &'a Field| {
            let inside = field.text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
            inside.filter(|name| !name.is_empty()).unwrap_or(&field.text)
        };
        Ok(([name(from), name(to)], times))
    }
}

fn check_name(name: &Field) -> Result<(), Error> {
    let fault = match name.text.split_once('#') {
        Some(("", _)) if text::is_failed_formula(&name.text) => "is a formula that failed",
        Some((number, _)) if text::is_number(number) => {
            "may end in a comment; put a space before its `#`"
        }
        _ => return Ok(()),
    };
    Err(Error::new(format!("{} {fault}", text::quote(&name.text))).at_column(name.column))
}

pub(super) fn read<'a>(
    records: &Records<'a>,
    columns: Columns,
    is_directed: bool,
) -> Result<Draft<'a>, Failure> {
    if records.len() > MOST_EDGES {
        return Err(too_large().into());
    }
    let mut draft = Draft::new(0..0, is_directed, records.budget)?;
    let (mut index, mut lines, mut memory) =
        (Index::default(), Vec::new(), records.budget.reserve(0)?);
    records.any(0, |number, line, fields| {
        let (ends, times) = columns.edge((line, lines.is_empty()), fields)?;
        let [from, to] = ends.map(|name| index.find_or_add(&mut draft.names, name));
        lines.push(number as u32);
        memory.resize(draft.names.bytes() + 20 * draft.names.len() + 4 * lines.len())?;
        draft.add((from, to, times)).map(|()| false)
    })?;
    if draft.names.iter().any(|name| name.starts_with('#')) {
        records.refuse_hidden(|name| index.find(&draft.names, name).is_some())?;
    }
    drop(index);
    // NumPy saves the vertex 1 as 1.000000000000000000e+00, and pandas may as 1.0.
    let whole = |name: &str| i64::try_from(text::read_number(name).ok()?).ok();
    let is_decimal = |name: &str| name.contains('.') || name.parse::<i64>().is_ok();
    if draft.names.iter().any(|name| name.contains('.'))
        && draft.names.iter().all(|name| is_decimal(name) && whole(name).is_some())
    {
        draft.names = Names::from_iter(draft.names.iter().filter_map(whole));
    }
    draft.sort()?;
    if !is_directed {
        refuse_both_directions(&draft, &lines)?;
    }
    draft.edges.retain(|edge| edge.2 > 0);
    let first = lines.first().map(|&line| line as usize).filter(|_| stands_apart(&draft));
    first.map_or(Ok(draft), |line| {
        let fault = "no other edge meets this one; if it is a title or a header, start it with `#`";
        Err(Error::new(fault).on_line(line).at_column(1).into())
    })
}

/// Refuses a first line that gives the numbers of vertices and edges below it, and is no likely edge.
pub(super) fn refuse_totals(records: &Records, draft: &Draft) -> Result<(), Failure> {
    let Some(first) = records.first_few().next().filter(|_| records.len() > 3) else {
        return Ok(());
    };
    let [vertices, edges] = &first.fields[..] else { return Ok(()) };
    if edges.text.parse() != Ok(records.len() - 1) {
        return Ok(());
    }
    let is_new = |name: &Field| records.lack(first.line, &[&name.text]).map(usize::from);
    let new = is_new(vertices)? + if vertices.text == edges.text { 0 } else { is_new(edges)? };
    if new > 0 && vertices.text.parse() == Ok(draft.names.len() - new) {
        let fault = "this may be the numbers of vertices and edges; remove it if it is, and else move it further down";
        return Err(first.error(0, fault).into());
    }
    Ok(())
}

/// Whether the first edge joins two words that no other has, though there are several more.
fn stands_apart(draft: &Draft) -> bool {
    let [(from, to, _), others @ ..] = &draft.edges[..] else { return false };
    let meets =
        |edge: &(u32, u32, u32)| [from, to].iter().any(|end| [edge.0, edge.1].contains(end));
    let words = [from, to].map(|end| draft.names.get(*end as usize)).join(" ");
    others.len() > 1 && text::is_title(&words) && !others.iter().any(meets)
}

/// `lines` has the line of each edge.
fn refuse_both_directions(draft: &Draft, lines: &[u32]) -> Result<(), Failure> {
    let _memory = draft.budget.reserve(12 * draft.edges.len())?;
    let pairs = draft.edges.iter().zip(0_u32..).filter(|(edge, _)| edge.0 != edge.1);
    let mut pairs = Vec::from_iter(pairs.map(|(&(v, w, _), at)| (v.min(w), v.max(w), at)));
    pairs.sort_unstable();
    let from = |at: u32| draft.edges[at as usize].0;
    let clashes = pairs.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).filter_map(|same| {
        Some((same.iter().find(|later| from(later.2) != from(same[0].2))?.2, same[0].2))
    });
    let Some((later, first)) = clashes.min() else { return Ok(draft.budget.check()?) };
    let [one, other] = [later, first].map(|at| text::quote(draft.names.get(from(at) as usize)));
    let fault = format!(
        "the edge between {one} and {other} is on line {} in the other direction; list it once, with a multiplicity if it is multiple",
        lines[first as usize]
    );
    let error = Error::new(fault).on_line(lines[later as usize] as usize).at_column(1);
    Err(error.with_remedy(Remedy::Directed).into())
}
