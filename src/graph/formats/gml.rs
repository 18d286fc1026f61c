//! GML: keys and values, where a value may be a list of more in brackets.

use std::borrow::Cow;

use super::Source;
use super::listing::{Listing, Way};
use super::values;
use crate::error::Notes;
use crate::graph::{Multigraph, Names, VertexOrder};
use crate::text::{self, Field};
use crate::{Error, Failure};

/// A word, a bracket or a string with its quotes; and its offset.
type Token<'a> = (usize, &'a str);

fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let is_space = |c: char| text::is_gap(c) || "\u{feff}\u{1a}".contains(c);
    let mut rest = text;
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start_matches(is_space);
            let length = match rest.chars().next()? {
                '#' | '`' => {
                    rest = &rest[rest.find(['\r', '\n'])?..];
                    continue;
                }
                '[' | ']' => 1,
                '"' => rest[1..].find('"').map_or(rest.len(), |end| end + 2),
                _ => rest.find(|c| is_space(c) || "[]".contains(c)).unwrap_or(rest.len()),
            };
            let token = (text.len() - rest.len(), &rest[..length]);
            rest = &rest[length..];
            return Some(token);
        }
    })
}

/// `graph [` may come after a few keys such as `Creator`.
pub(super) fn claims(text: &str) -> bool {
    let head = Vec::from_iter(tokens(text).take(12).map(|token| token.1));
    head.chunks(2).any(|pair| pair == ["graph", "["])
}

/// A key of the graph with its value, or with the plain keys and values of its list.
struct Item<'a> {
    key: Token<'a>,
    value: Token<'a>,
    inner: Vec<(&'a str, Token<'a>)>,
}

impl<'a> Item<'a> {
    fn get(&self, key: &str) -> Option<Token<'a>> {
        self.inner.iter().find(|pair| pair.0.eq_ignore_ascii_case(key)).map(|pair| pair.1)
    }
}

/// A value without its quotes and entities.
fn unquoted((_, token): Token) -> Cow<str> {
    let inside = token.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(token);
    quick_xml::escape::unescape(inside).unwrap_or(inside.into())
}

fn each_item<'a>(
    source: &Source<'a>,
    mut visit: impl FnMut(&Item<'a>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let fault = |(at, _): Token, what: &str| Error::new(what).at_offset(source.text, at).into();
    let (mut tokens, mut depth) = (tokens(source.text).enumerate(), 0_usize);
    let (mut graph, mut is_inside, mut item) = (None, false, None::<Item>);
    while let Some((step, key)) = tokens.next() {
        source.budget.check_at(step / 2)?;
        if key.1 == "]" {
            depth =
                depth.checked_sub(1).ok_or_else(|| fault(key, "this bracket closes nothing"))?;
            is_inside &= depth > 0;
        } else if !key.1.starts_with(|c: char| c.is_alphabetic() || c == '_') {
            return Err(fault(key, "this should be a key"));
        } else {
            let value = tokens.next().map(|token| token.1).filter(|value| value.1 != "]");
            let value = value.ok_or_else(|| fault(key, "this key has no value"))?;
            match (depth, &mut item) {
                (0, _) if (key.1, value.1) == ("graph", "[") => {
                    if graph.replace(key).is_some() {
                        return Err(fault(key, "another graph starts here"));
                    }
                    is_inside = true;
                }
                (1, _) if is_inside => item = Some(Item { key, value, inner: Vec::new() }),
                (2, Some(item)) if item.inner.len() < 1000 => item.inner.push((key.1, value)),
                _ => {}
            }
            depth += usize::from(value.1 == "[");
        }
        item.take_if(|_| depth <= 1).map_or(Ok(()), |item| visit(&item))?;
    }
    match graph {
        None => Err(Error::new("there is no `graph [`").into()),
        Some(start) if depth > 0 => Err(fault(start, "the file ends before this graph does")),
        Some(_) => Ok(()),
    }
}

pub(super) fn read(source: &Source, notes: &mut Notes) -> Result<Multigraph, Failure> {
    let place = |(at, _): Token, error: Error| error.at_offset(source.text, at);
    let need = |item: &Item<'_>, key: &str| {
        let missing = || place(item.key, Error::new(format!("this has no `{key}`")));
        item.get(key).map(|token| (token.0, unquoted(token).into_owned())).ok_or_else(missing)
    };
    let (mut listing, mut labels) =
        (Listing::empty(VertexOrder::Listed, source)?, Names::default());
    let (mut way, mut memory) = (Way::Parallel, source.budget.reserve(0)?);
    each_item(source, |item| {
        if item.key.1 == "directed" && unquoted(item.value) != "0" {
            way = Way::Directed;
        } else if item.key.1 == "node" {
            let (at, id) = need(item, "id")?;
            let added = listing.builder.new_vertex(&id);
            added.map_err(|failure| failure.map_input(|error| place((at, ""), error)))?;
            labels.push(item.get("label").or(item.get("name")).map(unquoted).unwrap_or_default());
            memory.resize(labels.bytes())?;
        }
        Ok(())
    })?;
    each_item(source, |item| {
        if item.key.1 != "edge" {
            return Ok(());
        }
        let end = |key| {
            let (at, id) = need(item, key)?;
            let unknown = || Error::new(format!("no node has the id {}", text::quote(&id)));
            listing.builder.find(&id).ok_or_else(|| place((at, ""), unknown()))
        };
        let weight = |token: Token| {
            let field = Field { column: 1, text: unquoted(token).into_owned().into() };
            values::weight(&field).map_err(|error| place(token, error))
        };
        let times =
            values::ATTRIBUTES.iter().find_map(|key| item.get(key)).map_or(Ok(1), weight)?;
        listing.add((end("source")?, end("target")?, times), way, 0)
    })?;
    listing.relabel(&labels, notes)?;
    listing.finish(source, notes)
}
