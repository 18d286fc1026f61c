//! Requests about solitaire.

mod records;

use serde::Serialize;

use super::arguments::check_extension;
use super::listing::puzzles;
use super::{Attachment, Format, Reply, Source, Status};
use crate::render::boards::{self, Figure};
use crate::render::{self, Page};
use crate::solitaire::{
    Answer, BOARDS, Counts, Generator, Goal, Key, Move, Outcome, Posed, Position, Purpose, Puzzle,
    Question, Replay, Rules, pack,
};
use crate::{Budget, Error, Failure, Limit, SolveOptions, json};

#[derive(Clone, Debug)]
pub(crate) enum Request {
    Solve {
        setup: Setup,
        draw_steps: bool,
        shortest: bool,
    },
    Census(Setup),
    Replay {
        setup: Setup,
        moves: Source,
    },
    Finishes(Setup),
    Invariants {
        setup: Setup,
        modulus: Option<u64>,
        moves: Vec<String>,
    },
    Generate(Generate),
    /// The graded pack: the copy that is built in, or one made afresh.
    Pack {
        afresh: bool,
    },
    Boards,
    Rules(Source),
}

/// A board or a puzzle file, and what replaces its own rules and goal.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub(crate) board: Source,
    pub(crate) rules: Option<Source>,
    pub(crate) goal: Option<GoalSource>,
    /// What the symbols of the board and of the goal stand for.
    pub(crate) key: Option<Key>,
    /// The name of an SVG file, for the requests that draw one.
    pub(crate) picture: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Generate {
    pub(crate) shape: Setup,
    pub(crate) counters: usize,
    pub(crate) count: usize,
    pub(crate) grade: Option<u8>,
    pub(crate) symmetric: bool,
    pub(crate) unique: bool,
}

impl Generate {
    fn run(&self, seed: u64, budget: &Budget) -> Result<Reply<'static>, Error> {
        let (shape, wanted) = (self.shape.read(Purpose::Shape, budget)?, self.count);
        let totals = Posed::of(shape.start(), None);
        let mut generator = Generator::new(shape.start(), self.counters, wanted)?.with_seed(seed);
        generator = self.grade.into_iter().fold(generator, Generator::with_grade);
        generator = if self.symmetric { generator.with_symmetry() } else { generator };
        generator = if self.unique { generator.with_unique_finish() } else { generator };
        let mut found = Vec::new();
        let limit = generator.gather(&mut found, None, budget).err();
        Ok(puzzles("solitaire generate", found, limit, totals, move |page, found| {
            render::solitaire::generated(page, found, wanted, limit);
            render::solitaire::rules(page, shape.start().rules());
        }))
    }
}

#[derive(Clone, Debug)]
pub(crate) enum GoalSource {
    Finish(String),
    Board(Source),
    Reach(String),
}

impl Setup {
    pub(super) fn read(&self, purpose: Purpose, budget: &Budget) -> Result<Puzzle, Error> {
        let read = |source: &Source, rules: Option<&Rules>, purpose| {
            let how = (purpose, self.key.as_ref());
            let read = source
                .read_noting(budget, |text, notes| Ok(Puzzle::read(text, rules, how, notes)?));
            read.map_err(Failure::into_error)
        };
        self.picture.iter().try_for_each(|name| check_extension(name, &["svg"]))?;
        let rules = self.rules.as_ref().map(|source| source.read(Rules::parse)).transpose()?;
        let puzzle = read(&self.board, rules.as_ref(), purpose)?;
        let start = puzzle.start().clone();
        let goal = match &self.goal {
            None => return Ok(puzzle),
            Some(GoalSource::Finish(square)) => Goal::finish(square)?,
            Some(GoalSource::Reach(square)) => Goal::Reach(square.parse()?),
            Some(GoalSource::Board(source)) => Goal::Position(
                read(source, Some(start.rules()), Purpose::Position)?.start().clone(),
            ),
        };
        Puzzle::new(start, goal)
    }

    /// The picture, if one was asked for.
    fn attachments(&self, figures: impl Fn() -> Vec<Figure>) -> Vec<Attachment> {
        let attach = |name: &String| {
            let figures = figures();
            Attachment {
                name: name.clone(),
                contents: Box::new(move |out| boards::svg(&figures, out)),
            }
        };
        self.picture.iter().map(attach).collect()
    }
}

impl Request {
    pub(super) fn run(
        &self,
        options: &SolveOptions,
        budget: &Budget,
    ) -> Result<Reply<'static>, Error> {
        Ok(match self {
            &Self::Solve { ref setup, draw_steps, shortest } => {
                let puzzle = setup.read(Purpose::Start, budget)?;
                let answer = if shortest {
                    puzzle.solve_shortest(budget)
                } else {
                    puzzle.solve_with(options, budget)
                };
                let status =
                    Status::unknown_if(matches!(answer.outcome(), Outcome::Unknown { .. }));
                let text = move |page: &mut Page, answer: &Answer| {
                    render::solitaire::answer(page, answer, draw_steps)
                };
                let attachments = setup.attachments(|| boards::answer(&answer));
                Reply { attachments, ..Reply::new(answer, status, Answer::to_json, text) }
            }
            Self::Replay { setup, moves } => {
                let game =
                    Replay::new(setup.read(Purpose::Start, budget)?, moves.read(Move::read_all)?);
                let status = Status::rejected_if(game.fault.is_some());
                let attachments = setup.attachments(|| boards::game(&game));
                Reply {
                    attachments,
                    ..Reply::new(game, status, records::replay, render::solitaire::replay)
                }
            }
            Self::Census(setup) => {
                let puzzle = setup.read(Purpose::Start, budget)?;
                let census = puzzle.census(budget);
                let status = Status::unknown_if(census.limit().is_some());
                Reply::new((puzzle, census), status, records::census, |page, (puzzle, census)| {
                    render::solitaire::census(page, puzzle, census);
                    render::solitaire::rules(page, puzzle.start().rules());
                })
            }
            Self::Finishes(setup) => {
                let start = setup.read(Purpose::Start, budget)?.start().clone();
                let finishes = start.finishes(budget);
                let status = Status::unknown_if(finishes.limit().is_some());
                Reply::new(
                    (start, finishes),
                    status,
                    records::finishes,
                    |page, (start, finishes)| {
                        render::solitaire::finishes(page, start, finishes);
                        render::solitaire::rules(page, start.rules());
                    },
                )
            }
            Self::Invariants { modulus: Some(..2), .. } => {
                return Err(Error::new("the modulus is at least 2"));
            }
            Self::Invariants { setup, modulus, moves } => {
                let start = setup.read(Purpose::Position, budget)?.start().with_moves(moves)?;
                let counts = start.conserved(*modulus, budget);
                let draw = |counts: &Counts| {
                    setup.attachments(|| boards::invariants(&start, &counts.basis))
                };
                let (status, attachments) =
                    (Status::unknown_if(counts.is_err()), counts.iter().flat_map(draw).collect());
                let text =
                    |page: &mut Page, (start, counts): &(Position, Result<Counts, Limit>)| {
                        match counts {
                            Ok(counts) => render::solitaire::invariants(page, start, counts),
                            Err(limit) => render::unknown(page, *limit),
                        }
                        render::solitaire::rules(page, start.rules());
                    };
                Reply {
                    attachments,
                    ..Reply::new((start, counts), status, records::invariants, text)
                }
            }
            Self::Generate(generate) => generate.run(options.seed, budget)?,
            Self::Pack { afresh: false } => {
                puzzles("solitaire puzzles", pack::built_in(), None, (), render::solitaire::pack)
            }
            Self::Pack { afresh: true } => match pack::make(options.seed, budget) {
                Ok(pack) => puzzles("solitaire generate", pack, None, (), render::solitaire::pack),
                Err(limit) => Reply::stopped("solitaire generate", limit),
            },
            Self::Boards => boards()?,
            Self::Rules(source) => {
                let json = json::document("solitaire rules", &source.read(Rules::parse)?.record());
                let file = crate::text::unix(&source.text).into_owned();
                Reply::streamed(move |format, out| {
                    let text = if let Format::Text { .. } = format { &file } else { &json };
                    writeln!(out, "{}", text.trim_end()).map(|()| Status::Answered)
                })
            }
        })
    }
}

fn boards() -> Result<Reply<'static>, Error> {
    const COMMAND: &str = "solitaire boards";
    #[derive(Serialize)]
    struct List<'a> {
        boards: &'a [Entry<'a>],
    }
    #[derive(Serialize)]
    struct Entry<'a> {
        name: &'a str,
        title: Option<&'a str>,
        #[serde(flatten)]
        question: Question,
    }
    let load = |&(name, file)| Puzzle::parse(file, None).map(|puzzle| (name, puzzle));
    let boards: Vec<(&str, Puzzle)> = BOARDS.files.iter().map(load).collect::<Result<_, _>>()?;
    let entries = boards.iter().map(|(name, puzzle)| Entry {
        name,
        title: puzzle.title(),
        question: Question::of(puzzle.start(), Some(puzzle.goal())),
    });
    let entries: Vec<_> = entries.collect();
    let lines =
        Vec::from_iter(entries.iter().map(|entry| json::document(COMMAND, entry))).join("\n");
    let whole = json::document(COMMAND, &List { boards: &entries });
    Ok(Reply::streamed(move |format, out| {
        let json = if format == Format::JsonLines { lines } else { whole };
        Reply::new(
            boards,
            Status::Answered,
            |_| json,
            |page, boards| render::solitaire::boards(page, boards),
        )
        .write(format, out)
    }))
}
