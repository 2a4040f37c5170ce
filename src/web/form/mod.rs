//! The controls of a scenario, on cards. They come from the description of its keys.

mod cards;
mod control;

use super::api::{Battlefield, Budget, Card, Form, Offer, StampedForm, Subject};
use super::difference::{join, split};
use super::folder::{self, Folder};
use super::wording::{Wording, capitalised, figure_label, words};
use super::{notice, save};
use control::Controls;
use input::Draft;
use model::keys::Scope;
use model::spec::{Kind, Points, Unit};
use model::{Diagnostics, Result, Scenario, SideId, Spec};
use report::studies::sentences;
use study::Settings;

const SECTIONS: [&str; 4] = ["Scenario", "Units", "Gear", "Rules"];
const MOST_ERRORS: usize = 50;

/// A scenario with the page's changes, laid out on cards.
struct LaidOut<'a> {
    controls: Controls<'a>,
    cards: Vec<Card>,
    wording: Wording,
    /// Each error, after the path of the card or the control that it is about.
    errors: Vec<(String, String)>,
    original: Spec,
    scenario: Option<Scenario>,
}

pub fn of(folder: &Folder, subject: &Subject) -> StampedForm {
    let loaded = folder.load(&subject.file);
    let stamp = folder::stamp(&loaded);
    let form = loaded.and_then(|file| with_form(folder, &file, subject, &mut |form| describe(folder, &form)));
    StampedForm { stamp, form: form.ok() }
}

/// What the page calls the things of a scenario.
pub fn wording(folder: &Folder, subject: &Subject) -> Wording {
    let file = folder.load(&subject.file);
    file.and_then(|file| with_form(folder, &file, subject, &mut |form| form.wording)).unwrap_or_default()
}

fn with_form<T>(
    folder: &Folder,
    file: &Draft,
    subject: &Subject,
    then: &mut dyn FnMut(LaidOut) -> T,
) -> Result<T> {
    // A change that does not fit is left to the view to report, so that the controls stay.
    let (mut files, mut changed) = (folder.files()?, file.clone());
    subject.changes().unwrap_or_default().iter().for_each(|change| _ = files.apply(&mut changed, change));
    let ((spec, mut diagnostics), (original, _)) = (Spec::read(&changed.tree), Spec::read(&file.tree));
    let scenario =
        spec.resolve_after(&mut diagnostics).or_else(|| original.resolve_after(&mut Diagnostics::default()));
    let figures = scenario.iter().flat_map(engine::figure_names);
    let figures: Vec<_> = figures.map(|name| (name.clone(), figure_label(&spec, &name))).collect();
    let controls = Controls {
        spec: &spec,
        tree: &changed.tree,
        file,
        figures: figures.iter().map(|(name, label)| (name.clone(), capitalised(label))).collect(),
        battles: if spec.targets.is_empty() { Vec::new() } else { battles(folder, file)? },
    };
    let cards = cards::of(&controls);
    let wording = Wording {
        labels: labels(&controls, &cards).into_iter().collect(),
        figures: figures.into_iter().collect(),
        tree: changed.tree.clone(),
    };
    let errors = diagnostics.0.iter().filter(|it| it.is_error).take(MOST_ERRORS).filter_map(|error| {
        let [message, help] = [&error.message, &error.help].map(|text| wording.text(text));
        Some((wording.path_at(&error.place)?, format!("{message}; {help}")))
    });
    let errors = errors.collect();
    Ok(then(LaidOut { controls, cards, wording, errors, original, scenario }))
}

/// What each card and control is called, after its path.
fn labels(controls: &Controls, cards: &[Card]) -> Vec<(String, String)> {
    let mut labels = Vec::new();
    for card in &cards[1..] {
        let owner = owner(controls, cards, card);
        labels.extend(
            card.controls.iter().map(|control| (control.path.clone(), format!("{owner}: {}", control.label))),
        );
        labels.push((card.path.clone(), owner));
    }
    for (path, stage, _) in battlefields(controls.spec) {
        let label = if stage.is_empty() { "The map".into() } else { format!("{stage}: Map") };
        labels.extend([(join(&path, "grid"), label.clone()), (path, label)]);
    }
    labels
}

/// For each battle, the path of its map, the name of its stage, and its keys.
fn battlefields(spec: &Spec) -> Vec<(String, String, &Spec)> {
    let stages =
        spec.stages().iter().map(|it| (format!("stages.{}.map", it.name), words(&it.name), &it.spec));
    let all = stages.chain([("map".into(), String::new(), spec)]);
    all.filter(|(.., spec)| spec.kind == Some(Kind::Battle)).collect()
}

fn describe(folder: &Folder, laid_out: &LaidOut) -> Form {
    let LaidOut { controls: Controls { spec, file, figures, .. }, cards, original, scenario, .. } = laid_out;
    let mut described: Vec<_> = cards[1..].iter().map(|it| card(laid_out, it)).collect();
    described.sort_by_key(|card| {
        (SECTIONS.iter().position(|it| *it == card.section), card.path.starts_with("expect"))
    });
    let named = |id: &str| (id.into(), spec.units.0[id].name.clone());
    let cost = |unit: &Unit| spec.full_cost(unit).ok().filter(|cost| cost.0 > 0);
    let enemy = spec.b.fielded().map(|(id, count)| Some(cost(spec.units.0.get(id)?)?.times(count)));
    let rows = |spec: &Spec| spec.map.get().map(|map| map.grid().rows().collect());
    Form {
        name: spec.name.clone(),
        kind: spec.kind.map(|kind| kind.to_string()),
        trials: Settings::default()
            .method(original, || scenario.iter().all(engine::is_quick))
            .effort
            .most_trials() as f64,
        seed: original.seed.to_string(),
        expects: !spec.expect.is_empty(),
        main_figure: scenario.as_ref().map(Scenario::main_figure_name),
        figures: figures.clone(),
        units: spec.fielded().into_iter().map(named).collect(),
        roster: spec.units.0.keys().map(|id| named(id)).collect(),
        factions: study::Factions::of(spec.units.0.values())
            .0
            .into_iter()
            .map(|it| (it.id, it.name))
            .collect(),
        costs: spec
            .units
            .0
            .iter()
            .filter_map(|(id, unit)| Some((id.clone(), cost(unit)?.to_string())))
            .collect(),
        enemy_cost: enemy.sum::<Option<Points>>().filter(|cost| cost.0 > 0).map(|cost| cost.to_string()),
        cards: described,
        offers: cards[0]
            .offers
            .iter()
            .map(|it| Offer { group: section(&it.path).into(), ..it.clone() })
            .collect(),
        names: names(spec),
        recipes: folder.cookbook.recipes(),
        includes: save::includes(folder, &file.path),
        maps: battlefields(spec)
            .into_iter()
            .map(|(path, stage, spec)| Battlefield { path, stage, rows: rows(spec) })
            .collect(),
    }
}

fn section(path: &str) -> &'static str {
    SECTIONS[match path.split('.').next() {
        Some("units") => 1,
        Some("equipment" | "abilities" | "conditions" | "counters") => 2,
        Some("rules") => 3,
        _ => 0,
    }]
}

fn card(LaidOut { controls, wording, errors, .. }: &LaidOut, card: &Card) -> Card {
    let (path, title) = (card.path.as_str(), title(controls, card));
    let (spec, _, within) = controls.scene(path);
    let unit = path.strip_prefix("units.").and_then(|id| spec.units.0.get(id));
    // A formula with an error reads as a stand-in, which a sentence must not repeat.
    let is_at_fault = errors.iter().any(|(at, _)| format!("{at}.").starts_with(&format!("{path}.")));
    let note = match controls.tree.at(path).and_then(|node| node.get("kind")) {
        Some(kind) => format!("{}: {}", card.note, kind.value),
        None if SideId::named(within).is_some() => words(within),
        None => card.note.clone(),
    };
    let counts = controls.tree.at(&format!("{path}.units"));
    let absent =
        spec.units.0.iter().filter(|(id, _)| card.counts && counts.is_none_or(|it| it.get(id).is_none()));
    let mut card = card.clone();
    for control in &mut card.controls {
        control.error = errors.iter().find(|(at, _)| control.path == *at).map(|(_, error)| error.clone());
    }
    Card {
        section: section(path),
        note: if title.to_lowercase().starts_with(&note.to_lowercase()) { String::new() } else { note },
        title,
        owner: wording.label(path),
        sentence: sentence(spec, path).filter(|_| !is_at_fault),
        recruits: absent.map(|(id, unit)| (format!("{path}.units.{id}"), unit.name.clone())).collect(),
        budgets: unit.map(|unit| budgets(spec, unit)).unwrap_or_default(),
        breaches: notice::all(&unit.map(|unit| spec.breaches_of(unit)).unwrap_or_default(), wording),
        ..card
    }
}

/// What an item, a condition or a counter does.
fn sentence(spec: &Spec, path: &str) -> Option<String> {
    match split(path) {
        ("equipment", id) => Some(sentences::item(spec, spec.equipment.get(id)?)),
        ("abilities", id) => Some(sentences::item(spec, spec.abilities.get(id)?)),
        ("conditions", id) => Some(sentences::condition(spec, spec.conditions.get(id)?)),
        ("counters", id) => Some(sentences::counter(spec, spec.counters.get(id)?)),
        _ => None,
    }
}

fn title(controls: &Controls, card: &Card) -> String {
    let (spec, _, within) = controls.scene(&card.path);
    let (step, name) = (split(&card.path).1, controls.tree.at(&card.path).and_then(|node| node.get("name")));
    match (SideId::named(within), name.map(|name| name.value.to_string())) {
        (Some(side), _) => spec.side_names()[side].clone(),
        (_, Some(name)) if name != step => name,
        _ if step.parse::<usize>().is_ok() => format!("{} {step}", card.note),
        _ if card.note == "Plan"
            && let Some(unit) = spec.units.0.get(step) =>
        {
            format!("Plan for {}", unit.name)
        }
        _ if card.path == "vars" => "Named numbers".into(),
        _ => words(step),
    }
}

/// Its title after those of the cards that it lies in: "Pistol, Weapon". A side goes by its letter.
fn owner(controls: &Controls, cards: &[Card], card: &Card) -> String {
    let within = controls.scene(&card.path).2;
    let own = if SideId::named(within).is_some() { words(within) } else { title(controls, card) };
    match cards[1..].iter().filter(|_| !card.parent.is_empty()).find(|parent| parent.path == card.parent) {
        None => own,
        Some(parent) => format!("{}, {own}", owner(controls, cards, parent)),
    }
}

/// The folder's battles as `file` would name them, and what they are called.
fn battles(folder: &Folder, file: &Draft) -> Result<Vec<(String, String)>> {
    let battles = folder.list(&["toml"])?.into_iter().filter_map(|path| {
        let tree = folder.files().ok()?.load(&path, &[]).ok()?.tree;
        tree.get("kind")?.text().filter(|kind| kind.eq_ignore_ascii_case("battle"))?;
        Some((crate::paths::relative(&path, &file.path), tree.get("name")?.value.to_string()))
    });
    Ok(battles.collect())
}

fn names(spec: &Spec) -> [Vec<String>; 6] {
    [Scope::Vars, Scope::Tier, Scope::Stats, Scope::Profile, Scope::Play, Scope::Plan].map(|scope| {
        let mut names = spec.names.all(scope, false);
        names.extend((scope >= Scope::Play).then(|| spec.names.all(scope, true)).into_iter().flatten());
        names
    })
}

/// What a unit has spent of each budget, and the control that the budget starts at.
fn budgets(spec: &Spec, unit: &Unit) -> Vec<Budget> {
    let budgets = spec.budgets(unit.tier).into_iter().flatten().filter(|_| !unit.exempt && !unit.misread);
    let described = budgets.map(|budget| Budget {
        name: words(budget.name),
        points: budget.points,
        spent: unit.build()[budget.stats.clone()].iter().sum(),
        first: format!("units.{}.{}", unit.id, spec.stats[budget.stats.start]),
    });
    described.collect()
}
