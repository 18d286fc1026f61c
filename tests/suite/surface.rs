//! What users may rely on, as snapshots in `tests/surface/`. A line may be added, but never changed
//! or removed. `SNAPSHOTS=overwrite cargo test surface` renews them.

use std::collections::BTreeSet;
use std::path::Path;

use quote::ToTokens;
use serde_json::Value;
use snapbox::{assert_data_eq, file};
use syn::{Attribute, Fields, ImplItem, Item, Signature, Visibility};

use crate::support::{commands, run, sources};

const GAMES: [&str; 5] = ["chipchip", "dots", "sandpile", "solitaire", "swine"];

const PRIVATE_TRAITS: [&str; 1] = ["Tasks"];

fn listed(lines: BTreeSet<String>) -> String {
    lines.into_iter().map(|line| line + "\n").collect()
}

/// Tokens with about the spaces that a person would give them.
fn written(tokens: impl ToTokens) -> String {
    let text = tokens.to_token_stream().to_string();
    let before = ["(", ")", "<", ">", ",", ":", "::", ";"].map(|mark| (format!(" {mark}"), mark));
    let after = ["&", "<", "::", "# "].map(|mark| (format!("{mark} "), mark));
    let tight = before
        .into_iter()
        .chain(after)
        .fold(text, |text, (loose, mark)| text.replace(&loose, mark));
    tight.replace("->(", "-> (").replace(",)", ")").replace("(mut ", "(").replace(", mut ", ", ")
}

fn promises(attributes: &[Attribute]) -> String {
    let is_promise = |own: &&Attribute| {
        ["derive", "non_exhaustive"].iter().any(|name| own.path().is_ident(name))
    };
    attributes.iter().filter(is_promise).map(|own| format!(" {}", written(&own.meta))).collect()
}

fn fields(fields: &Fields, are_all_public: bool) -> String {
    let field = |own: &syn::Field| match &own.ident {
        name if are_all_public || is_public(&own.vis) => {
            format!(
                "{}{}",
                name.as_ref().map_or(String::new(), |name| format!("{name}: ")),
                written(&own.ty)
            )
        }
        _ => "..".to_owned(),
    };
    let mut all = Vec::from_iter(fields.iter().map(field));
    all.dedup_by(|a, b| a == ".." && b == "..");
    if all.is_empty() { String::new() } else { format!(" {{ {} }}", all.join(", ")) }
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

/// The names that the crate's root, or a game's module, exports.
fn exports(file: &syn::File) -> Vec<String> {
    let uses = file.items.iter().filter_map(|item| match item {
        Item::Use(own) if is_public(&own.vis) => Some(written(&own.tree)),
        _ => None,
    });
    let names = |tree: String| {
        let last = tree.rsplit("::").next().unwrap().replace(['{', '}', ' '], "");
        Vec::from_iter(last.split_terminator(',').map(str::to_owned))
    };
    uses.flat_map(names).collect()
}

#[test]
fn rust() {
    let parse = |path: &Path| syn::parse_file(&std::fs::read_to_string(path).unwrap()).unwrap();
    let mut lines = BTreeSet::new();
    for (module, path) in sources() {
        let (home, root) = match GAMES.contains(&&*module) {
            true => (format!("{module}::"), format!("src/{module}/mod.rs")),
            // Its one public type is exported with the sandpiles.
            false if module == "graph" => {
                ("sandpile::".to_owned(), "src/sandpile/mod.rs".to_owned())
            }
            false if ["api", "cli", "play", "rooms", "server"].contains(&&*module) => continue,
            false => (String::new(), "src/lib.rs".to_owned()),
        };
        let exported = exports(&parse(Path::new(&root)));
        let mut add = |name: String, rest: String| {
            lines.extend(exported.contains(&name).then(|| format!("{home}{name}{rest}")));
        };
        let signature = |own: &Signature| {
            written(own).split_once(&format!("fn {}", own.ident)).unwrap().1.to_owned()
        };
        for item in parse(&path).items {
            match item {
                Item::Fn(own) if is_public(&own.vis) => {
                    add(own.sig.ident.to_string(), signature(&own.sig))
                }
                Item::Struct(own) if is_public(&own.vis) => {
                    add(own.ident.to_string(), fields(&own.fields, false) + &promises(&own.attrs));
                }
                Item::Enum(own) if is_public(&own.vis) => {
                    add(own.ident.to_string(), format!(" enum{}", promises(&own.attrs)));
                    for variant in own.variants {
                        let rest = fields(&variant.fields, true) + &promises(&variant.attrs);
                        add(own.ident.to_string(), format!("::{}{rest}", variant.ident));
                    }
                }
                Item::Impl(own) => {
                    let name = written(&own.self_ty);
                    let traits = own.trait_.iter().map(|own| written(&own.1));
                    for own in traits.filter(|own| !PRIVATE_TRAITS.contains(&&**own)) {
                        add(name.clone(), format!(" is {own}"));
                    }
                    for member in own.items {
                        match member {
                            ImplItem::Fn(own) if is_public(&own.vis) => {
                                add(
                                    name.clone(),
                                    format!("::{}{}", own.sig.ident, signature(&own.sig)),
                                );
                            }
                            ImplItem::Const(own) if is_public(&own.vis) => {
                                add(name.clone(), format!("::{}: {}", own.ident, written(&own.ty)));
                            }
                            _ => {}
                        }
                    }
                }
                Item::Macro(own) if written(&own.mac.path).ends_with("serialize_as_text") => {
                    add(own.mac.tokens.to_string(), " is Serialize".to_owned());
                }
                _ => {}
            }
        }
    }
    assert_data_eq!(listed(lines), file!["../surface/rust.txt"].raw());
}

fn keys(value: &Value, path: &str, found: &mut BTreeSet<String>) {
    // These map users' own names.
    let is_named =
        ["chips", "odometer", "weights", "generators[]"].iter().any(|key| path.ends_with(key));
    match value {
        Value::Object(_) if is_named => _ = found.insert(format!("{path}: map")),
        Value::Object(all) => {
            all.iter().for_each(|(key, own)| keys(own, &format!("{path}.{key}"), found))
        }
        Value::Array(all) => all.iter().for_each(|own| keys(own, &format!("{path}[]"), found)),
        Value::String(_) => _ = found.insert(format!("{path}: string")),
        Value::Number(_) => _ = found.insert(format!("{path}: number")),
        Value::Bool(_) => _ = found.insert(format!("{path}: boolean")),
        Value::Null => {}
    }
}

/// The keys in the answers to the examples of `--help`, and to a few more.
#[cfg(unix)]
#[test]
fn json() {
    use crate::support::{examples, shell};
    let more = [
        "chipfire chipchip solve - - 1245 3 -",
        "chipfire chipchip solve --reversal 13 --memory-limit 4M",
        "chipfire chipchip solve --reversal 5 --explode-only",
        "chipfire solitaire solve diamond --finish anywhere",
        "chipfire solitaire solve diamond --goal diamond-1",
        "chipfire solitaire replay cross d4-d5",
        "chipfire sandpile identity petersen",
    ];
    let all = commands()
        .into_iter()
        .flat_map(|command| examples(&run(&format!("{command} --help")).stdout));
    let mut lines = BTreeSet::new();
    for example in BTreeSet::from_iter(all.chain(more.map(str::to_owned))) {
        if !example.contains(" play") && !example.contains("completions") {
            let mut answer: Value =
                serde_json::from_slice(&shell(&format!("{example} --json")).stdout).unwrap();
            let fields = answer.as_object_mut().unwrap();
            assert_eq!(fields.remove("format_version"), Some(1.into()), "{example}");
            let command = fields.remove("command").unwrap();
            keys(&answer, &format!("{} ", command.as_str().unwrap()), &mut lines);
        }
    }
    assert_data_eq!(listed(lines), file!["../surface/json.txt"].raw());
}
