//! One run of a campaign, stage by stage.

use super::{PATIENCE, Trace, no_such_ending, too_long};
use crate::block::{Scorer, play_trial};
use crate::dice::{Dice, Log};
use crate::{Control, Result, seed};
use ledger::Ledger;
use model::limits;
use model::scenario::{Battle, Campaign, Check, Infiltration, Next};
use rules::campaign::{Event, Host, Journey, Party, Visit};
use rules::{battle, check, infiltration};

pub struct CampaignTrace {
    /// The stages that were played, in order.
    pub chapters: Vec<Chapter>,
    /// The runs that it took to find this one, itself included.
    pub trials: u64,
}

pub struct Chapter {
    pub visit: Visit,
    /// `None` for a battle without enemies, and for a check whose unit is down.
    pub game: Option<GameTrace>,
    pub exit: usize,
    /// The party as the stage began, as it ended, and after the rest if the run went on.
    pub parties: Vec<Party>,
}

pub enum GameTrace {
    Battle(Box<Trace<Battle>>),
    Check(Trace<Check>),
    Infiltration(Trace<Infiltration>),
}

/// What `until` may be: how a run ends, where it fails, or how a stage of it ends.
fn endings(campaign: &Campaign) -> Vec<String> {
    let fails = campaign.stages.iter().filter(|stage| stage.leads_to(Next::Failure));
    let exits = campaign
        .stages
        .iter()
        .flat_map(|stage| stage.exits.iter().map(|exit| format!("ending.{}.{}", stage.name, exit.ending)));
    let plain = ledger::campaign::ENDINGS.into_iter().rev().chain(["casualty"]).map(String::from);
    let reached = campaign.stages.iter().map(|stage| format!("reached.{}", stage.name));
    plain.chain(fails.map(|stage| format!("failed.{}", stage.name))).chain(reached).chain(exits).collect()
}

fn has_ending(campaign: &Campaign, chapter: &Chapter, until: &str) -> bool {
    let stage = &campaign.stages[chapter.visit.stage];
    let exit = stage.exits[chapter.exit];
    match until.split('.').collect::<Vec<_>>()[..] {
        ["success"] => exit.next == Next::Success,
        ["failure"] => exit.next == Next::Failure,
        ["casualty"] => chapter.parties.iter().any(|party| party.had_casualty),
        ["failed", name] => name == stage.name && exit.next == Next::Failure,
        ["reached", name] => name == stage.name,
        ["ending", name, ending] => name == stage.name && ending == exit.ending,
        _ => false,
    }
}

/// The first run of a seed, or the first that has the ending `until`. `None` if that is not found.
pub fn trace_campaign(
    campaign: &Campaign,
    seed: u64,
    until: Option<&str>,
    control: &Control,
) -> Result<Option<CampaignTrace>> {
    let endings = endings(campaign);
    if let Some(until) = until.filter(|until| !endings.iter().any(|known| known == until)) {
        return Err(no_such_ending(until, endings.iter().map(String::as_str)).into());
    }
    let play = |trial: u64, room: i64, keeps: bool| -> Result<Tracer> {
        let mut tracer =
            Tracer { seed: seed::derive(seed, trial), control, room, keeps, work: 0, chapters: Vec::new() };
        let played = tracer.follow(campaign);
        control.check()?;
        played.map(|_| tracer).ok_or_else(|| too_long().into())
    };
    let (mut trial, mut work) = (0, 0);
    while let Some(until) = until {
        let tracer = play(trial, i64::MAX, false)?;
        if tracer.chapters.iter().any(|chapter| has_ending(campaign, chapter, until)) {
            break;
        }
        (trial, work) = (trial + 1, work + tracer.work);
        if work > PATIENCE {
            return Ok(None);
        }
    }
    play(trial, limits::EVENTS, false)?;
    Ok(Some(CampaignTrace { chapters: play(trial, limits::EVENTS, true)?.chapters, trials: trial + 1 }))
}

struct Tracer<'a> {
    seed: u64,
    control: &'a Control,
    /// Those of its next [`Log`].
    room: i64,
    keeps: bool,
    work: u64,
    chapters: Vec<Chapter>,
}

impl Tracer<'_> {
    /// Setting a table up costs about as much as this many rolls.
    const SET_UP: u64 = 50;

    fn follow(&mut self, campaign: &Campaign) -> Option<()> {
        let mut journey = Journey::new(campaign);
        while let Some(visit) = journey.visit {
            self.chapters.push(Chapter { visit, game: None, exit: 0, parties: vec![journey.party.clone()] });
            let outcome = journey.play_scene(campaign, visit.scene, self)?;
            let chapter = self.chapters.last_mut()?;
            journey.go_on(campaign, outcome, &mut |party, event| {
                chapter.parties.push(party.clone());
                if let Event::Ended(exit) = event {
                    chapter.exit = exit;
                }
            });
        }
        Some(())
    }

    fn play<G: Ledger>(
        &mut self,
        game: &G,
        enter: &dyn Fn(&mut G::State),
        keep: fn(Trace<G>) -> GameTrace,
    ) -> Option<&GameTrace> {
        let seed = seed::derive(self.seed, self.chapters.len() as u64);
        let (mut dice, mut last) = (Dice::new(seed, Scorer::new(game, self.control)), game.start());
        dice.log = Some(Log::new(self.room, self.keeps));
        enter(&mut last);
        let rounds = play_trial(game, &mut last, &mut dice)?;
        self.work += dice.work + Self::SET_UP;
        let Log { moments, round_starts, room, .. } = dice.log.filter(|log| log.room > 0)?;
        self.room = room;
        Some(self.chapters.last_mut()?.game.insert(keep(Trace {
            moments,
            round_starts,
            last,
            rounds,
            trials: 1,
        })))
    }
}

impl<'a> Host<'a> for Tracer<'_> {
    fn battle(&mut self, battle: &Battle, enter: &dyn Fn(&mut battle::State)) -> Option<&battle::State> {
        let GameTrace::Battle(trace) = self.play(battle, enter, |it| GameTrace::Battle(Box::new(it)))? else {
            return None;
        };
        Some(&trace.last)
    }

    fn check(&mut self, check: &Check) -> Option<check::Outcome> {
        let GameTrace::Check(trace) = self.play(check, &|_| {}, GameTrace::Check)? else { return None };
        trace.last.map(|rolled| rolled.outcome)
    }

    fn infiltration(&mut self, run: &Infiltration) -> Option<infiltration::State> {
        let GameTrace::Infiltration(trace) = self.play(run, &|_| {}, GameTrace::Infiltration)? else {
            return None;
        };
        Some(trace.last)
    }
}
