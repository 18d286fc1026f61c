//! Carrying out one sandpile request, and shaping its reply.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use dashu_int::IBig;
use serde::Serialize;

use super::chips::Chips;
use super::{ConfigSource, Export, Task, count};
use crate::api::listing::Listing;
use crate::api::{Ending, Format, Reply, Status};
use crate::budget::Reservation;
use crate::render::{self, Page};
use crate::sandpile::{Config, Counts, Facts, Graph, Pile, pile};
use crate::{Budget, Error, Failure, Integer, Limit, json, text};

const STILLS: [&str; 4] = ["csv", "npy", "png", "svg"];

/// The keys that hold counts on a graph, which may be many, and then the others.
#[derive(Default, Serialize)]
struct Findings<'a> {
    #[serde(flatten)]
    facts: Option<Facts>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chips: Option<Chips<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    odometer: Option<Chips<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    generators: Option<Vec<Chips<'a>>>,
    #[serde(flatten)]
    others: serde_json::Value,
}

fn strings(numbers: &[Integer]) -> Vec<String> {
    numbers.iter().map(Integer::to_string).collect()
}

pub(super) struct Call<'r, 'a> {
    command: &'static str,
    /// A pile has no graph to tell of.
    facts: Option<Facts>,
    export: &'r Export,
    budget: &'a Budget,
    /// The graph and the chips that the work starts from.
    held: RefCell<Vec<Reservation<'a>>>,
}

impl<'r, 'a> Call<'r, 'a> {
    pub(super) fn new(
        command: &'static str,
        facts: Option<Facts>,
        export: &'r Export,
        budget: &'a Budget,
    ) -> Self {
        Self { command, facts, export, budget, held: RefCell::default() }
    }

    /// Bad input is an error, and a limit an answer.
    pub(super) fn failed(&self, failure: Failure) -> Result<Reply<'a>, Error> {
        match failure {
            Failure::Input(error) => Err(error),
            Failure::Limit(limit) => {
                Ok(self.plain(serde_json::json!({}), Some(limit), move |page| {
                    render::unknown(page, limit)
                }))
            }
        }
    }

    fn hold(&self, bytes: usize) -> Result<(), Limit> {
        self.budget.reserve(bytes).map(|claim| self.held.borrow_mut().push(claim))
    }

    fn config(&self, source: &ConfigSource, graph: &Graph) -> Result<Config, Failure> {
        let config = source.read(graph, self.budget)?;
        self.hold(config.counts().bytes())?;
        Ok(config)
    }

    /// A reply with no chips in it.
    fn plain(
        &self,
        others: serde_json::Value,
        limit: Option<Limit>,
        text: impl FnOnce(&mut Page) + 'a,
    ) -> Reply<'a> {
        let (command, facts) = (self.command, self.facts.clone());
        let findings = Findings { facts, others, ..Findings::default() };
        let json = move |_: &()| json::document(command, &Ending::new(limit, findings));
        Reply::new((), Status::unknown_if(limit.is_some()), json, |page, ()| text(page))
    }

    /// A reply whose main finding is a configuration. It goes to the files, if there are any.
    fn with_chips(
        &self,
        headline: String,
        config: Config,
        odometer: Option<(Counts, &Config)>,
        others: serde_json::Value,
    ) -> Result<Reply<'a>, Failure> {
        let config = Rc::new(config);
        let attachments = self.export.chips(
            &config,
            odometer.as_ref().map_or(&*config, |(_, start)| start),
            self.budget,
        )?;
        let (command, palette, is_shown) =
            (self.command, self.export.palette, attachments.is_empty());
        let headline = if is_shown {
            headline
        } else {
            format!("{headline} Wrote {}.", text::list(&self.export.files))
        };
        let (odometer, facts) = (odometer.map(|(fired, _)| fired), self.facts.clone());
        let reply = Reply::streamed(move |format, out| {
            let (graph, shown, odometer) =
                (config.graph(), is_shown.then_some(&*config), odometer.as_ref());
            if let Format::Text { color } = format {
                let mut page = Page::new(color);
                render::sandpile::config(&mut page, &headline, shown, odometer, palette);
                out.write_all(page.into_text().as_bytes())?;
            } else {
                let findings = Findings {
                    facts,
                    chips: shown.map(Chips::from),
                    odometer: odometer.map(|fired| Chips(graph, fired)),
                    generators: None,
                    others,
                };
                json::write_document(command, &Ending::new(None, findings), out)?;
            }
            Ok(Status::Answered)
        });
        Ok(Reply { attachments, ..reply })
    }

    pub(super) fn pile(&self, grains: u64, background: u8) -> Result<Reply<'a>, Failure> {
        let least = Pile::least_side(grains, background)?;
        self.export.check(&STILLS, Some(&Graph::grid(least, least)?))?;
        let Pile { config, topplings } = pile(grains, background, self.budget)?;
        let side = config.graph().vertex_count().isqrt();
        let headline = format!(
            "The pile settles in {}, {side} cells across.",
            text::counted(&topplings, "toppling")
        );
        self.with_chips(
            headline,
            config,
            None,
            serde_json::json!({"topplings": topplings.to_string(), "side": side}),
        )
    }

    pub(super) fn on_graph(
        &self,
        graph: Graph,
        task: &Task,
        seed: u64,
    ) -> Result<Reply<'a>, Failure> {
        let budget = self.budget;
        self.hold(graph.bytes())?;
        match task {
            Task::Avalanches { .. } => self.export.check(&["csv", "svg"], None),
            Task::Stabilize { .. } => {
                self.export.check(&[&STILLS[..], &["gif"]].concat(), Some(&graph))
            }
            _ => self.export.check(&STILLS, Some(&graph)),
        }?;
        let read = |source| self.config(source, &graph);
        let show = |headline: &str, config| {
            self.with_chips(headline.to_owned(), config, None, serde_json::json!({}))
        };
        match task {
            Task::Stabilize { config, drops } => self.stabilize(read(config)?, drops),
            &Task::Identity { check } => match graph.checked_identity(check, budget)? {
                (identity, _) if !check => show("The identity of the sandpile group.", identity),
                (identity, is_confirmed) => {
                    assert!(
                        is_confirmed,
                        "the identity failed its check, which is a fault in chipfire"
                    );
                    let headline = "The identity of the sandpile group, checked: recurrent, and equivalent to zero.";
                    self.with_chips(
                        headline.to_owned(),
                        identity,
                        None,
                        serde_json::json!({"checked": true}),
                    )
                }
            },
            Task::Add(first, second) => {
                show("The sum, stabilized.", read(first)?.add(&read(second)?, budget)?)
            }
            Task::Inverse(config) => {
                show("The inverse in the sandpile group.", read(config)?.inverse(budget)?)
            }
            Task::Equivalent(config) => show(
                "The equivalent recurrent configuration.",
                read(config)?.equivalent_recurrent(budget)?,
            ),
            Task::Random => show(
                "A uniformly random recurrent configuration.",
                graph.random_recurrent(seed, budget)?,
            ),
            Task::Order(config) => {
                let order = read(config)?.order(budget)?;
                let others = serde_json::json!({"order": order.to_string()});
                Ok(self.plain(others, None, move |page| render::sandpile::order(page, &order)))
            }
            Task::Burn(config) => self.burn(read(config)?),
            Task::Group { generators, coordinates } => {
                self.group(&graph, *generators, coordinates.as_ref().map(read).transpose()?)
            }
            Task::Recurrents | Task::Superstables => {
                let command = self.command;
                Ok(Reply::streamed(move |format, out| list(command, &graph, budget, format, out)))
            }
            Task::Avalanches { drops } => {
                let drops = count(drops, "drops")?;
                if drops == 0 || graph.vertex_count() == 0 {
                    return Err(Error::new(
                        "avalanches need at least one drop, and a vertex that is not the sink",
                    )
                    .into());
                }
                let found = Rc::new(graph.avalanches(drops, seed, budget));
                let means = [found.sizes(), found.areas(), found.durations()]
                    .map(|counts| (found.drops() > 0).then(|| found.mean(counts)));
                let others = serde_json::json!({"drops": found.drops(), "mean_size": means[0], "mean_area": means[1], "mean_duration": means[2]});
                let attachments = self.export.statistics(&found);
                Ok(Reply {
                    attachments,
                    ..self.plain(others, found.limit(), move |page| {
                        render::sandpile::avalanches(page, &found)
                    })
                })
            }
        }
    }

    fn stabilize(&self, mut start: Config, drops: &[String]) -> Result<Reply<'a>, Failure> {
        let graph = start.graph().clone();
        if !drops.is_empty() {
            let find = graph.finder();
            let targets =
                drops.iter().map(|name| find(name).ok_or_else(|| graph.no_such_vertex(name)));
            let targets = targets.collect::<Result<Vec<_>, _>>()?;
            let dropped = |vertex| {
                start.counts().get(vertex)
                    + targets.iter().filter(|&&target| target == Some(vertex)).count()
            };
            start = Config::tabulate(&graph, dropped, self.budget)?;
            self.hold(start.counts().bytes())?;
        }
        let (config, odometer) = start.stabilization(self.budget)?.into_parts();
        let (is_recurrent, topplings) =
            (config.is_recurrent(self.budget)?, odometer.iter().sum::<IBig>());
        let kind = if is_recurrent { "recurrent" } else { "not recurrent" };
        let headline =
            format!("Stable after {}, and {kind}.", text::counted(&topplings, "toppling"));
        let others =
            serde_json::json!({"recurrent": is_recurrent, "topplings": topplings.to_string()});
        self.with_chips(headline, config, Some((odometer, &start)), others)
    }

    fn burn(&self, config: Config) -> Result<Reply<'a>, Failure> {
        let (burn, graph) = (config.burn(self.budget)?, config.graph());
        let (is_recurrent, order) = (burn.is_recurrent(), burn.burning_order());
        let _memory =
            self.budget.reserve((order.len() + graph.vertex_count()).saturating_mul(112))?;
        let mut is_burnt = vec![false; graph.vertex_count()];
        order.iter().for_each(|&(vertex, _)| is_burnt[vertex] = true);
        let unburnt: Vec<usize> =
            (0..graph.vertex_count()).filter(|&vertex| !is_burnt[vertex]).collect();
        let others = serde_json::json!({
            "recurrent": is_recurrent,
            "burning_order": Vec::from_iter(order.iter().map(|&(vertex, _)| graph.name(vertex))),
            "firings": Vec::from_iter(order.iter().map(|&(_, times)| Integer(times.into()))),
            "unburnt": Vec::from_iter(unburnt.iter().map(|&vertex| graph.name(vertex))),
        });
        Ok(self.plain(others, None, move |page| {
            render::sandpile::burn(page, &config, is_recurrent, burn.burning_order(), &unburnt)
        }))
    }

    fn group(
        &self,
        graph: &Graph,
        wants_generators: bool,
        config: Option<Config>,
    ) -> Result<Reply<'a>, Failure> {
        let group = graph.group(self.budget)?;
        let basis =
            (wants_generators || config.is_some()).then(|| group.basis(self.budget)).transpose()?;
        let generators = basis
            .as_ref()
            .filter(|_| wants_generators)
            .map(|basis| basis.generators(self.budget))
            .transpose()?;
        let coordinates = basis.zip(config).map(|(basis, config)| basis.coordinates(&config));
        let mut others = serde_json::json!({"order": group.order().to_string(), "invariant_factors": strings(group.invariant_factors())});
        coordinates.iter().for_each(|values| others["coordinates"] = strings(values).into());
        let (command, facts) = (self.command, self.facts.clone());
        let json = move |generators: &Option<Vec<Config>>| {
            let generators = generators.as_ref().map(|all| all.iter().map(Chips::from).collect());
            json::document(
                command,
                &Ending::new(None, Findings { facts, generators, others, ..Findings::default() }),
            )
        };
        Ok(Reply::new(generators, Status::Answered, json, move |page, generators| {
            render::sandpile::group(page, &group, generators.as_deref(), coordinates.as_deref());
        }))
    }
}

fn list(
    command: &'static str,
    graph: &Graph,
    budget: &Budget,
    format: Format,
    out: &mut dyn Write,
) -> io::Result<Status> {
    let key = command.trim_start_matches("sandpile ");
    let configs: Box<dyn Iterator<Item = _>> = if key == "recurrents" {
        Box::new(graph.recurrents(budget))
    } else {
        Box::new(graph.superstables(budget))
    };
    let (mut listing, mut count, mut limit) =
        (Listing::begin(command, key, format, out)?, 0_u64, None);
    for config in configs.map_while(|config| config.map_err(|met| limit = Some(met)).ok()) {
        // Each line stands alone.
        let facts = (format == Format::JsonLines).then(|| graph.facts());
        let item = Findings { facts, chips: Some(Chips::from(&config)), ..Findings::default() };
        listing.item(&item, || config.to_string())?;
        count += 1;
    }
    let others = serde_json::json!({"count": count});
    listing.end(
        limit,
        Findings { facts: Some(graph.facts()), others, ..Findings::default() },
        &format!("{} listed.", text::counted(count, "configuration")),
    )
}
