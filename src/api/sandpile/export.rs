//! The files that a sandpile request asks for.

use std::rc::Rc;

use crate::Failure;
use crate::api::arguments::{check_extension, extension};
use crate::api::{Attachment, Contents};
use crate::render::picture::{Canvas, Palette};
use crate::render::{plots, tables};
use crate::sandpile::{Avalanches, Config, Graph};
use crate::{Budget, Error};

#[derive(Clone, Debug, Default)]
pub(crate) struct Export {
    /// Names, whose extensions choose the formats.
    pub(crate) files: Vec<String>,
    pub(crate) palette: Palette,
    pub(crate) scale: Option<usize>,
}

impl Export {
    /// Refuses, before any work is done, a file that could not be made of `graph`.
    pub(in crate::api) fn check(
        &self,
        extensions: &[&str],
        graph: Option<&Graph>,
    ) -> Result<(), Error> {
        for name in &self.files {
            check_extension(name, extensions)?;
            if let Some(graph) = graph.filter(|_| !["csv", "npy"].contains(&&*extension(name))) {
                Canvas::new(graph, self.palette, self.scale)?;
            }
        }
        Ok(())
    }

    /// `start` is what an animation begins from.
    pub(in crate::api) fn chips(
        &self,
        config: &Rc<Config>,
        start: &Config,
        budget: &Budget,
    ) -> Result<Vec<Attachment>, Failure> {
        let attach = |name: &String| {
            let (config, canvas) =
                (config.clone(), || Canvas::new(config.graph(), self.palette, self.scale));
            let contents: Contents = match extension(name).as_str() {
                "csv" => Box::new(move |out| tables::chips(&config, out)),
                "npy" => Box::new(move |out| config.write_npy(out)),
                "png" => canvas()
                    .map(|canvas| -> Contents { Box::new(move |out| canvas.png(&config, out)) })?,
                "svg" => canvas()
                    .map(|canvas| -> Contents { Box::new(move |out| canvas.svg(&config, out)) })?,
                _ => {
                    canvas()?.check_animation(start)?;
                    let bytes = canvas()?.gif(start, budget)?;
                    Box::new(move |out| out.write_all(&bytes?))
                }
            };
            Ok(Attachment { name: name.clone(), contents })
        };
        self.files.iter().map(attach).collect()
    }

    pub(in crate::api) fn statistics(&self, avalanches: &Rc<Avalanches>) -> Vec<Attachment> {
        let attach = |name: &String| {
            let (avalanches, write) = (
                avalanches.clone(),
                if extension(name) == "csv" { tables::histogram } else { plots::avalanches },
            );
            Attachment {
                name: name.clone(),
                contents: Box::new(move |out| write(&avalanches, out)),
            }
        };
        self.files.iter().map(attach).collect()
    }
}
