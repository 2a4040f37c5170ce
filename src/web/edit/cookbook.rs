//! The abilities and the equipment that a new one can start from.

use super::{id, nothing_at, put, taken};
use crate::api::Recipe;
use crate::difference::{join, split};
use crate::wording::words;
use model::{Node, Result, Spec, Value};
use report::studies::sentences;

/// Those that hold recipes.
pub const TABLES: [&str; 2] = ["abilities", "equipment"];

#[derive(Clone, Default)]
pub struct Cookbook {
    tree: Node,
    recipes: Vec<Recipe>,
}

impl Cookbook {
    /// From the text of a file of recipes, and of all that it includes.
    pub fn new(texts: &[&str]) -> Result<Self> {
        let mut tree = Node::default();
        for text in texts {
            tree.merge(input::parse_toml("the cookbook", text)?);
        }
        let (spec, last) = (Spec::read(&tree).0, input::parse_toml("the cookbook", texts[texts.len() - 1])?);
        let mut recipes = Vec::new();
        for (table, items) in TABLES.into_iter().zip([&spec.abilities, &spec.equipment]) {
            let own = items.iter().filter(|(id, _)| last.at(&join(table, id)).is_some());
            recipes.extend(own.map(|(id, item)| Recipe {
                path: join(table, id),
                name: words(&item.name_or(id)),
                sentence: sentences::item(&spec, item),
            }));
        }
        Ok(Self { tree, recipes })
    }

    pub fn recipes(&self) -> Vec<Recipe> {
        self.recipes.clone()
    }

    /// Copies a recipe under a name, with each thing that it needs and the scenario lacks. Gives its path.
    pub fn copy(&self, tree: &mut Node, recipe: &str, name: &str) -> Result<String> {
        let mut thing = self.tree.at(recipe).ok_or_else(|| nothing_at(recipe))?.clone();
        let path = join(split(recipe).0, &id(name)?);
        if tree.at(&path).is_some() {
            return Err(taken(name));
        }
        let mut needed = Vec::new();
        self.add_needs(&thing, &mut needed);
        thing.insert("name", Value::from(name).into());
        for (path, thing) in needed.into_iter().chain([(path.clone(), thing)]) {
            if tree.at(&path).is_none() {
                put(tree, &path, unplaced(&thing))?;
            }
        }
        Ok(path)
    }

    /// The things that a table names, and those that they name.
    fn add_needs(&self, node: &Node, needed: &mut Vec<(String, Node)>) {
        node.items().iter().for_each(|item| self.add_needs(item, needed));
        for (key, node) in node.entries() {
            let listed = node.items().iter().chain([node]).filter_map(Node::text);
            let ids = Vec::from_iter(listed.chain(node.entries().map(|(id, _)| id)));
            for path in crate::references::libraries(key)
                .iter()
                .flat_map(|table| ids.iter().map(|id| join(table, id)))
            {
                if let Some(thing) =
                    self.tree.at(&path).filter(|_| needed.iter().all(|(known, _)| *known != path))
                {
                    needed.push((path, thing.clone()));
                    self.add_needs(thing, needed);
                }
            }
            self.add_needs(node, needed);
        }
    }
}

/// As if it had been typed on the page, and so belongs to no file yet.
fn unplaced(node: &Node) -> Node {
    input::value(&node.value.to_toml().to_string(), &Default::default())
}
