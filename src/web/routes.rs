//! Each route that answers at once, with what it takes and what it gives.

use super::api::*;
use super::workbench::Workbench;
use super::{edit, form, notice, save, sight};
use model::Result;

pub enum Failure {
    NoSuchRoute,
    Unreadable(serde_json::Error),
    Refused(Vec<Notice>),
}

macro_rules! routes {
    ($($name:literal: $request:ty => $reply:ty = $answer:expr;)*) => {
        /// From JSON to JSON.
        pub fn answer(workbench: &Workbench, name: &str, body: &[u8]) -> std::result::Result<String, Failure> {
            let answered = match name {
                $($name => {
                    let answer: fn(&Workbench, $request) -> Result<$reply> = $answer;
                    let request = serde_json::from_slice(body).map_err(Failure::Unreadable)?;
                    answer(workbench, request).map(|reply| serde_json::json!(reply).to_string())
                })*
                _ => return Err(Failure::NoSuchRoute),
            };
            answered.map_err(|errors| {
                let wording = form::wording(&workbench.folder, &serde_json::from_slice(body).unwrap_or_default());
                Failure::Refused(notice::all(&errors, &wording))
            })
        }

        #[cfg(test)]
        fn declare(types: &mut tests::Types) -> String {
            [$(format!("  {}: [{}, {}];\n", $name, types.name::<$request>(), types.name::<$reply>())),*].concat()
        }
    };
}

routes! {
    "id": Nothing => String = |it, _| Ok(it.folder.id());
    "folder": Nothing => Listing = |it, _| it.folder.listing();
    "form": Subject => StampedForm = |it, subject| Ok(form::of(&it.folder, &subject));
    "stamp": Subject => String = |it, subject| it.stamp(&subject.file);
    "needs": Subject => Vec<String> = |it, subject| it.folder.needs(&subject.file, &subject.changes()?);
    "edit": Edit => Changes = |it, asked| edit::edit(&it.folder, &asked);
    "sight": Look => Vec<Option<String>> = |_, asked| sight::from_square(&asked);
    "plan": Save => SavePlan = |it, asked| save::plan(&it.folder, &asked);
    "write": Save => Written = save::write;
    "save": SaveAs => Written = save::save_as;
    "file": FileAction => Written = save::manage;
    "sheet": DroppedSheet => Imported = save::import_sheet;
    "map": DroppedMap => Vec<String> = |_, asked| save::import_map(&asked);
    "undo": Undo => String = |it, asked| it.journal.undo(&it.folder, &asked.stamp);
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use ts_rs::{Config, TS, TypeVisitor};

    #[derive(Default)]
    pub struct Types(BTreeSet<String>);

    impl Types {
        pub fn name<T: TS + 'static>(&mut self) -> String {
            self.visit::<T>();
            T::name(&Config::default())
        }
    }

    impl TypeVisitor for Types {
        fn visit<T: TS + ?Sized + 'static>(&mut self) {
            if T::output_path().is_some()
                && self.0.insert(format!("export {}\n", T::decl(&Config::default())))
            {
                T::visit_dependencies(self);
            }
        }
    }

    #[test]
    fn the_pages_types_are_those_of_the_routes() {
        let mut types = Types::default();
        let routes = super::declare(&mut types);
        types.visit::<super::Question>();
        types.visit::<super::Event>();
        let declared = String::from_iter(types.0);
        let lines = declared.lines().filter(|line| !line.trim_start().starts_with(['/', '*']));
        let declared = Vec::from_iter(lines).join("").replace("export ", "\nexport ");
        let fresh = format!(
            "// Made from `api/` by a test, with IFSIM_REFRESH=1.\n{declared}\nexport type Routes = {{\n{routes}}};\n"
        );
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/page/types.d.ts");
        if std::env::var_os("IFSIM_REFRESH").is_some() {
            std::fs::write(path, &fresh).unwrap();
        }
        assert_eq!(std::fs::read_to_string(path).unwrap(), fresh, "run this test with IFSIM_REFRESH=1");
    }
}
