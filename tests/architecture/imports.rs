//! Finds modules that import each other in a circle.
//!
//! A module and its own children may use each other. A folder counts as one with all that is in it,
//! and a name counts as taken from the file that defines it, through any re-exports.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{ItemMod, UseTree};

/// The segments of a path, such as `["solver", "pool"]`.
type Segments = Vec<String>;

#[derive(Default)]
pub struct Crate(BTreeMap<Segments, Module>);

#[derive(Default)]
struct Module {
    /// The path behind each name that a `use` brings in.
    names: BTreeMap<String, Segments>,
    /// Every path that it mentions.
    paths: Vec<Segments>,
}

impl Crate {
    /// Takes a file by its path below `src`. Tests may import what they like.
    pub fn add(&mut self, file: &Path, text: &str) {
        let file = file.with_extension("");
        let mut name: Segments = file.iter().map(|part| part.to_str().unwrap().into()).collect();
        name.pop_if(|last| last == "mod" || last == "lib");
        if !name.iter().any(|part| part == "tests") {
            self.0.entry(name).or_default().visit_file(&syn::parse_file(text).unwrap());
        }
    }

    /// Some modules, each of which imports the next, and the last the first.
    pub fn circle(&self) -> Option<Vec<String>> {
        let mut imports: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        for (from, module) in &self.0 {
            for to in module.paths.iter().map(|path| self.home(from, path)) {
                if let Some(fork) = from.iter().zip(&to).position(|(one, other)| one != other) {
                    let [from, to] = [from, &to].map(|name| name[..=fork].join("::"));
                    imports.entry(from).or_default().insert(to);
                }
            }
        }
        imports.keys().find_map(|start| circle_from(&imports, vec![start.clone()]))
    }

    /// The module that defines what a path names, or `from` itself for what is not in the crate.
    fn home(&self, from: &Segments, path: &[String]) -> Segments {
        let Some((first, rest)) = path.split_first() else { return from.clone() };
        let child = [&from[..], std::slice::from_ref(first)].concat();
        let next = match (first.as_str(), self.0[from].names.get(first)) {
            ("crate", _) => Vec::new(),
            ("self", _) => from.clone(),
            ("super", _) => from[..from.len() - 1].to_vec(),
            _ if self.0.contains_key(&child) => child,
            (_, Some(original)) if original[0] != *first => self.home(from, original),
            _ => return from.clone(),
        };
        self.home(&next, rest)
    }
}

fn circle_from(
    imports: &BTreeMap<String, BTreeSet<String>>,
    trail: Vec<String>,
) -> Option<Vec<String>> {
    imports.get(trail.last()?)?.iter().find_map(|next| {
        match trail.iter().position(|passed| passed == next) {
            Some(start) => Some(trail[start..].to_vec()),
            None => circle_from(imports, [&trail[..], std::slice::from_ref(next)].concat()),
        }
    })
}

impl Module {
    fn add_use(&mut self, mut path: Segments, tree: &UseTree) {
        let (original, name) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(path, &step.tree);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|item| self.add_use(path.clone(), item));
            }
            UseTree::Glob(_) => return self.paths.push(path),
            UseTree::Name(name) => (&name.ident, &name.ident),
            UseTree::Rename(rename) => (&rename.ident, &rename.rename),
        };
        path.push(original.to_string());
        self.names.insert(name.to_string(), path.clone());
        self.paths.push(path);
    }
}

impl Visit<'_> for Module {
    fn visit_use_tree(&mut self, tree: &UseTree) {
        self.add_use(Vec::new(), tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments[0].ident == "crate" || path.segments[0].ident == "super" {
            self.paths.push(path.segments.iter().map(|part| part.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    /// The only modules written inline are tests.
    fn visit_item_mod(&mut self, _: &ItemMod) {}
}

#[test]
fn a_circle_is_seen_through_a_re_export_and_a_folder() {
    let circle_with = |last_file: &str| {
        let mut source = Crate::default();
        source.add(Path::new("lib.rs"), "mod a; mod b; pub use a::A; struct Root;");
        source.add(Path::new("a.rs"), "use crate::b::{c::C}; pub struct A;");
        source.add(Path::new("b/mod.rs"), "pub mod c;");
        source.add(Path::new("b/c.rs"), last_file);
        source.circle()
    };
    assert_eq!(circle_with("pub struct C(crate::Root);"), None);
    assert_eq!(circle_with("pub struct C(crate::A);"), Some(vec!["a".into(), "b".into()]));
}
