//! The names of vertices, stored end to end.

use std::fmt::{Display, Write};
use std::hash::{BuildHasher, RandomState};

use hashbrown::HashTable;

use crate::{Error, text};

#[derive(Default, PartialEq, Eq)]
pub(super) struct Names {
    text: String,
    ends: Vec<usize>,
}

impl Names {
    /// At least the room of a vertex whose name is a number.
    pub(super) const NUMBER_BYTES: usize = 24;

    pub(super) fn push(&mut self, name: impl Display) {
        write!(self.text, "{name}").expect("a string takes any text");
        self.ends.push(self.text.len());
    }

    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.text.len() + size_of_val(&self.ends[..])
    }

    fn start(&self, number: usize) -> usize {
        number.checked_sub(1).map_or(0, |before| self.ends[before])
    }

    pub(super) fn get(&self, number: usize) -> &str {
        &self.text[self.start(number)..self.ends[number]]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len()).map(|number| self.get(number))
    }

    pub(super) fn remove(&mut self, number: usize) -> String {
        let name = String::from_iter(self.text.drain(self.start(number)..self.ends[number]));
        self.ends.remove(number);
        self.ends[number..].iter_mut().for_each(|end| *end -= name.len());
        name
    }

    /// The distinct names in order, by number if all are integers; and the new place of each.
    pub(super) fn sorted(&self) -> (Self, Vec<u32>) {
        // Sorting by a key that is at hand seldom has to look a name up.
        let lead = |name: &str| {
            name.bytes().chain([0; 15]).take(15).fold(0, |k, b| k << 8 | i128::from(b))
        };
        let are_numbers = self.iter().all(|name| name.parse::<i128>().is_ok());
        let key =
            |name: &str| name.parse().ok().filter(|_| are_numbers).unwrap_or_else(|| lead(name));
        let mut order = Vec::from_iter(self.iter().map(key).zip(0_u32..));
        let name = |own: &(i128, u32)| self.get(own.1 as usize);
        order.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| name(a).cmp(name(b))));
        let (mut sorted, mut places) = (Self::default(), vec![0; self.len()]);
        for same in order.chunk_by(|a, b| a.0 == b.0 && name(a) == name(b)) {
            same.iter().for_each(|own| places[own.1 as usize] = sorted.len() as u32);
            sorted.push(name(&same[0]));
        }
        (sorted, places)
    }
}

impl<T: Display> FromIterator<T> for Names {
    fn from_iter<I: IntoIterator<Item = T>>(names: I) -> Self {
        let mut all = Self::default();
        names.into_iter().for_each(|name| all.push(name));
        all
    }
}

/// Finds a name's number among the [`Names`] that it was made for.
#[derive(Default)]
pub(super) struct Index {
    numbers: HashTable<u32>,
    hasher: RandomState,
}

impl Index {
    pub(super) fn of(names: &Names) -> Self {
        let mut index = Self { numbers: HashTable::with_capacity(names.len()), ..Self::default() };
        (0..names.len()).for_each(|number| index.insert(names, number as u32));
        index
    }

    fn insert(&mut self, names: &Names, number: u32) {
        let hash = |number: &u32| self.hasher.hash_one(names.get(*number as usize));
        self.numbers.insert_unique(hash(&number), number, hash);
    }

    pub(super) fn find(&self, names: &Names, name: &str) -> Option<u32> {
        let is_it = |number: &u32| names.get(*number as usize) == name;
        self.numbers.find(self.hasher.hash_one(name), is_it).copied()
    }

    pub(super) fn find_or_add(&mut self, names: &mut Names, name: &str) -> u32 {
        self.find(names, name).unwrap_or_else(|| {
            let number = names.len() as u32;
            names.push(name);
            self.insert(names, number);
            number
        })
    }
}

/// Suggests the nearest of the first few thousand `names`, or else shows how they begin.
pub(super) fn no_such_vertex(name: &str, names: impl Iterator<Item = impl AsRef<str>>) -> Error {
    let names = Vec::from_iter(names.take(10_000));
    let names = || names.iter().map(AsRef::as_ref);
    let hint = match text::nearest(name, names()).filter(|_| name.contains(char::is_alphabetic)) {
        Some(nearest) => format!("did you mean {}?", text::quote(nearest)),
        None => format!("the names begin {}", text::join(names().take(3).map(text::quote), ", ")),
    };
    Error::new(format!("no vertex is called {}; {hint}", text::quote(name)))
}
