//! Each room's setup as bits. A setup is checked before it is written.

use super::symbols::{Reader, Writer, damaged, newer};
use crate::chipchip::{self, MoveKind};
use crate::rooms::Setup;
use crate::rooms::chipchip::Bubbles;
use crate::rooms::dots::DotsSetup;
use crate::rooms::sandpile::{SandGoal, SandpileSetup, Table};
use crate::rooms::solitaire::SolitaireSetup;
use crate::rooms::swine::{Opponent, Pens, SwineRules, SwineSetup};
use crate::solitaire::{self, GoalRecord, Lattice, PatternFile, Rules, RulesFile, Square};
use crate::{Error, text};

const SWINE_RULES: [SwineRules; 4] =
    [SwineRules::Classic, SwineRules::Carry, SwineRules::SuddenDeath, SwineRules::Grid];
const OPPONENTS: [Opponent; 5] =
    [Opponent::Perfect, Opponent::Friend, Opponent::Sleepy, Opponent::Fallible, Opponent::Sharp];
const ONLY: [Option<MoveKind>; 3] = [None, Some(MoveKind::Explosion), Some(MoveKind::Unexplosion)];
const NAMED_RULES: [Option<&str>; 4] =
    [Some("port-and-sweep"), Some("peg"), Some("triangular-peg"), None];
const LATTICES: [Lattice; 2] = [Lattice::Square, Lattice::Triangular];

pub(super) fn write(setup: &Setup, out: &mut Writer) -> Result<(), Error> {
    match setup {
        Setup::Swine(setup) => write_swine(setup, out.room(0)),
        Setup::Chipchip(setup) => write_chipchip(setup, out.room(1)),
        Setup::Solitaire(setup) => write_solitaire(setup, out.room(2)),
        Setup::Sandpile(setup) => write_sandpile(setup, out.room(3)),
        Setup::Dots(setup) => write_dots(setup, out.room(4)),
    }
}

pub(super) fn read(code: &mut Reader) -> Result<Setup, Error> {
    match code.room()? {
        0 => read_swine(code).map(Setup::Swine),
        1 => read_chipchip(code).map(Setup::Chipchip),
        2 => read_solitaire(code).map(Setup::Solitaire),
        3 => read_sandpile(code).map(Setup::Sandpile),
        4 => read_dots(code).map(Setup::Dots),
        _ => Err(newer()),
    }
}

fn write_digits(digits: impl IntoIterator<Item = impl Into<u32>>, base: usize, out: &mut Writer) {
    digits.into_iter().for_each(|digit| out.below(digit.into() as usize, base));
}

fn read_digits(count: usize, base: usize, code: &mut Reader) -> Result<String, Error> {
    (0..count).map(|_| Ok(char::from(b'0' + code.below(base)? as u8))).collect()
}

fn write_swine(setup: &SwineSetup, out: &mut Writer) -> Result<(), Error> {
    let pens = Pens::open(setup)?;
    out.choice(&setup.rules, &SWINE_RULES);
    out.choice(&setup.opponent, &OPPONENTS);
    out.flag(setup.is_second);
    if setup.rules == SwineRules::Carry {
        out.below(pens.crowd() as usize - 2, 9);
    }
    if setup.rules != SwineRules::Grid {
        out.number(pens.first_pigs().len());
    }
    write_digits(pens.first_pigs(), pens.crowd() as usize, out);
    Ok(())
}

fn read_swine(code: &mut Reader) -> Result<SwineSetup, Error> {
    let (rules, opponent, is_second) =
        (code.choice(&SWINE_RULES)?, code.choice(&OPPONENTS)?, code.flag()?);
    let base = if rules == SwineRules::Carry { code.below(9)? + 2 } else { 2 };
    let position = match rules {
        SwineRules::Grid => read_digits(9, 4, code)?,
        _ => read_digits(code.number(1..=1000)?, base, code)?,
    };
    Ok(SwineSetup { rules, base: base as u32, position, opponent, is_second })
}

fn write_chipchip(setup: &chipchip::Question, out: &mut Writer) -> Result<(), Error> {
    let chipchip::Puzzle { start, goal, only } = Bubbles::open(setup)?.0;
    let has_goal = start.sorted().as_ref() != Some(&goal);
    out.number(start.bubbles());
    out.flag(start.columns != start.bubbles());
    if start.columns != start.bubbles() {
        out.number(start.columns);
    }
    out.choice(&only, &ONLY);
    out.flag(has_goal);
    for position in [start].into_iter().chain(has_goal.then_some(goal)) {
        write_digits(position.places, position.columns, out);
    }
    Ok(())
}

fn read_chipchip(code: &mut Reader) -> Result<chipchip::Question, Error> {
    let bubbles = code.number(1..=64)?;
    let columns = if code.flag()? { code.number(1..=128)? } else { bubbles };
    let (only, has_goal) = (code.choice(&ONLY)?, code.flag()?);
    let mut position = || {
        let places = code.list(bubbles, |code| Ok(code.below(columns)? as u16))?;
        Ok::<_, Error>(chipchip::Position { places, columns }.to_string())
    };
    Ok(chipchip::Question {
        position: position()?,
        goal: has_goal.then(position).transpose()?,
        only,
    })
}

fn write_solitaire(setup: &SolitaireSetup, out: &mut Writer) -> Result<(), Error> {
    let puzzle = setup.read()?;
    if out.version > 1 {
        for text in [&puzzle.title, &puzzle.description] {
            out.text(text.as_deref().unwrap_or_default());
        }
    }
    let (start, rules) = (puzzle.start(), puzzle.start().rules());
    let name = Some(rules.built_in_name()).filter(|name| NAMED_RULES.contains(name)).flatten();
    out.choice(&name, &NAMED_RULES);
    if name.is_none() {
        write_rules(&rules.record(), out);
    }
    let ((width, height), base) = (start.size(), usize::from(rules.capacity()) + 1);
    let is_full = start.squares().len() == width * height;
    out.number(width - 1);
    out.number(height - 1);
    out.flag(is_full);
    for cell in start.to_string().chars().filter(|&cell| cell != '/' && !is_full) {
        out.flag(cell != '.');
    }
    write_digits(start.counts().iter().copied(), base, out);
    match puzzle.goal() {
        solitaire::Goal::Anywhere => out.below(0, 4),
        solitaire::Goal::Finish(square) => {
            out.below(1, 4);
            out.choice(square, start.squares());
        }
        solitaire::Goal::Reach(square) => {
            out.below(2, 4);
            out.choice(square, start.squares());
        }
        solitaire::Goal::Position(end) => {
            out.below(3, 4);
            write_digits(end.counts().iter().copied(), base, out);
        }
    }
    Ok(())
}

fn read_solitaire(code: &mut Reader) -> Result<SolitaireSetup, Error> {
    let captions = if code.version > 1 { [code.text()?, code.text()?] } else { Default::default() };
    let [title, description] = captions.map(|text| Some(text).filter(|text| !text.is_empty()));
    let rules = match code.choice(&NAMED_RULES)? {
        Some(name) => Rules::built_in(name)?.record(),
        None => read_rules(code)?,
    };
    let (width, height) = (code.number(0..=25)? + 1, code.number(0..=25)? + 1);
    let is_full = code.flag()?;
    let shape = code.list(width * height, |code| Ok(is_full || code.flag()?))?;
    let cells = (0..shape.len()).filter(|&at| shape[at]);
    let squares = Vec::from_iter(cells.filter_map(|at| Square::at(at % width, at / width)));
    if squares.is_empty() {
        return Err(damaged());
    }
    let rows = |code: &mut Reader| {
        let counts = read_digits(squares.len(), usize::from(rules.capacity) + 1, code)?;
        let mut counts = counts.chars();
        let mut cell = |&is_there: &bool| is_there.then(|| counts.next()).flatten().unwrap_or('.');
        let rows = shape.chunks(width).map(|row| String::from_iter(row.iter().map(&mut cell)));
        Ok::<_, Error>(text::join(rows, "/"))
    };
    let board = rows(code)?;
    let goal = match code.below(4)? {
        0 => GoalRecord::Anywhere,
        1 => GoalRecord::Finish { square: code.choice(&squares)?.to_string() },
        2 => GoalRecord::Reach { square: code.choice(&squares)?.to_string() },
        _ => GoalRecord::Position { board: rows(code)? },
    };
    Ok(SolitaireSetup { board, rules, goal, title, description })
}

fn write_rules(rules: &RulesFile, out: &mut Writer) {
    let capacity = usize::from(rules.capacity);
    out.below(capacity - 1, 9);
    out.choice(&rules.lattice, &LATTICES);
    out.number(rules.moves.len());
    for PatternFile { name, change, directions } in &rules.moves {
        out.text(name);
        out.number(change.len());
        write_digits(change.iter().map(|by| (by + capacity as i64) as u32), 2 * capacity + 1, out);
        for way in rules.lattice.direction_names() {
            out.flag(directions.iter().any(|own| own == way));
        }
    }
}

fn read_rules(code: &mut Reader) -> Result<RulesFile, Error> {
    let (capacity, lattice) = (code.below(9)? + 1, code.choice(&LATTICES)?);
    let count = code.number(1..=64)?;
    let moves = code.list(count, |code| {
        let (name, length) = (code.text()?, code.number(1..=26)?);
        let change =
            code.list(length, |code| Ok(code.below(2 * capacity + 1)? as i64 - capacity as i64))?;
        let mut directions = Vec::new();
        for way in lattice.direction_names() {
            directions.extend(code.flag()?.then(|| way.to_owned()));
        }
        Ok(PatternFile { name, change, directions })
    })?;
    Ok(RulesFile { format_version: None, capacity: capacity as u8, lattice, moves })
}

fn write_sandpile(setup: &SandpileSetup, out: &mut Writer) -> Result<(), Error> {
    let table = Table::open(setup)?;
    let is_level = table.first.iter().all(|&grains| grains == table.first[0]);
    out.number(setup.side);
    out.flag(is_level);
    write_digits(table.first.iter().copied().take(if is_level { 1 } else { usize::MAX }), 4, out);
    out.flag(table.goal.is_some());
    if let Some((goal, drops)) = table.goal {
        out.number(drops);
        write_digits(goal, 4, out);
    }
    Ok(())
}

fn read_sandpile(code: &mut Reader) -> Result<SandpileSetup, Error> {
    let side = code.number(1..=1024)?;
    let chips = read_digits(if code.flag()? { 1 } else { side * side }, 4, code)?;
    let has_goal = code.flag()?;
    let mut goal = || {
        let drops = code.number(1..=100)?;
        Ok::<_, Error>(SandGoal { drops, chips: read_digits(side * side, 4, code)? })
    };
    Ok(SandpileSetup { side, chips, goal: has_goal.then(&mut goal).transpose()? })
}

fn write_dots(setup: &DotsSetup, out: &mut Writer) -> Result<(), Error> {
    setup.check()?;
    let machine = setup.machine.parse::<crate::dots::Machine>()?.to_string();
    out.text(&machine.strip_prefix("1←").map_or_else(|| machine.replace('←', ":"), Into::into));
    out.flag(setup.is_free);
    out.text(setup.text.trim());
    out.number(setup.places);
    Ok(())
}

fn read_dots(code: &mut Reader) -> Result<DotsSetup, Error> {
    let machine = code.text()?.parse::<crate::dots::Machine>()?.to_string();
    Ok(DotsSetup {
        machine,
        is_free: code.flag()?,
        text: code.text()?,
        places: code.number(0..=100)?,
    })
}
