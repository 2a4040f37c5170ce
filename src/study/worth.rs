//! What the main figure loses without each item.

use super::{Case, Context, Difference, play_all, stalemate};
use engine::{Figure, Result, Stream};
use indexmap::IndexMap;
use model::{Diagnostic, Part, Scenario, SideId};
use stats::Measure;

pub struct Worths {
    pub case: Case,
    /// The main figure as the scenario stands, and the share of its fights that run out of rounds.
    pub base: Measure,
    pub out_of_rounds: Measure,
    /// The greatest loss first.
    pub items: Vec<Worth>,
    /// The items without which the scenario cannot be played.
    pub needed: Vec<Needed>,
}

pub struct Needed {
    pub id: String,
    pub name: String,
    pub side: Option<SideId>,
    pub reason: String,
}

pub struct Worth {
    pub id: String,
    pub name: String,
    /// In a battle each side goes without it in turn, and the figure is that side's score.
    pub side: Option<SideId>,
    pub figure: String,
    /// The names of the units that have it.
    pub holders: Vec<String>,
    /// From without the item to with it.
    pub loss: Difference,
    /// Whether that is more than noise.
    pub is_real: bool,
    /// The share of fights that run out of rounds without it.
    pub out_of_rounds: Measure,
}

pub fn run(request: &request::Worth, context: &mut Context) -> Result<Worths> {
    let case = context.case(&request.file, &request.options)?;
    let (spec, method) = (&case.pruned().spec, case.method());
    let forces = match case.scenario {
        Scenario::Battle(_) => SideId::BOTH
            .map(|side| (Some(side), spec.sides()[side].fielded().map(|(id, _)| id).collect()))
            .into(),
        _ => vec![(None, spec.protagonists())],
    };
    let mut held = IndexMap::<_, Vec<String>>::new();
    for (side, ids) in forces {
        for unit in ids.into_iter().map(|id| &spec.units.0[id]) {
            for (id, item) in spec.items(unit) {
                held.entry((side, &id.value, item.name_or(id))).or_default().push(unit.name.clone());
            }
        }
    }
    if held.is_empty() {
        let message = format!("no unit of {} has equipment or an ability to take away", case.name());
        return Err(Diagnostic::error(
            &spec.place,
            message,
            format!("use {} to see what its figures lean on", Part::Command("sensitivity")),
        )
        .into());
    }
    let (whole, mut without, mut needed) = (spec.resolve_main()?, Vec::new(), Vec::new());
    held.retain(|(side, id, name), _| {
        let resolved = spec.without_item(id, *side).resolve_main().map_err(|errors| {
            let reason = errors.sorted()[0].message.clone();
            needed.push(Needed { id: id.to_string(), name: name.clone(), side: *side, reason });
        });
        resolved.map(|scenario| without.push(scenario)).is_ok()
    });
    let runs =
        without.iter().map(|it| (it, if *it == whole { method } else { method.stream(Stream::Changed) }));
    let mut played = play_all(runs.chain([(&whole, method)]), context.control)?;
    let with = played.pop().unwrap_or_default();
    let named = |figures: &[Figure], name: &str| {
        Figure::named(figures, name).cloned().expect("a main figure is always there")
    };

    let main = case.scenario.main_figure_name();
    let items = held.into_iter().zip(without.iter().zip(played)).map(
        |(((side, id, name), mut holders), (scenario, figures))| {
            let figure = side.map_or(main.into(), |side| format!("score.{}", side.key()));
            let loss = Difference::new(&named(&figures, &figure), &named(&with, &figure), *scenario == whole);
            holders.dedup();
            Worth {
                id: id.clone(),
                name,
                side,
                figure,
                holders,
                loss,
                is_real: false,
                out_of_rounds: stalemate::share(&figures),
            }
        },
    );
    let mut items: Vec<_> = items.collect();
    let sampled = items.iter().filter(|item| item.loss.is_sampled()).count();
    items.iter_mut().for_each(|item| item.is_real = item.loss.is_real(sampled));
    stats::rank(&mut items, |it| it.loss.estimate().value);
    Ok(Worths {
        base: named(&with, main).measure,
        out_of_rounds: stalemate::share(&with),
        case,
        items,
        needed,
    })
}
