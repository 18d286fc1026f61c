//! Text as people type, paste and save it, and the phrases that messages share.

mod fields;
mod lines;
mod number;
mod phrases;
mod sheet;
mod typed;

pub(crate) use fields::{Field, SEPARATORS, fields, fields_by, fields_to_the_end, separator};
pub(crate) use lines::{
    content, is_before_digit, is_failed_formula, lines, lines_sparing, numbered,
};
pub(crate) use number::{is_number, read_cell, read_number};
pub(crate) use phrases::{counted, either, grouped, join, list, nearest, quote, suggest};
pub(crate) use sheet::{Body, Expected, body, count_up, empty_columns, is_blank, is_title};
pub(crate) use typed::{keyword, plain, unfenced, unix, unwrapped};
