//! The page's requests where no server stands between. Each takes JSON and gives JSON.

use super::api::{Event, Question};
use super::edit::cookbook::Cookbook;
use super::folder::Folder;
use super::routes::{self, Failure};
use super::wording::Wording;
use super::workbench::Workbench;
use super::{answer, downloads, notice};
use engine::Control;
use model::{Diagnostics, Result};
use serde_json::json;
use std::path::Path;

pub struct Direct(Workbench);

impl Direct {
    /// See [`Cookbook::new`]. A command line is worded as if it were typed in the folder.
    pub fn open(folder: &Path, cookbook: &[&str]) -> Result<Self> {
        Ok(Self(Workbench::new(Folder::open(folder, Cookbook::new(cookbook)?)?.unnamed())))
    }

    /// A route's reply, or the notices of its refusal.
    pub fn call(&self, route: &str, body: &[u8]) -> std::result::Result<String, String> {
        routes::answer(&self.0, route, body).map_err(|failure| match failure {
            Failure::Refused(notices) => json!(notices).to_string(),
            Failure::NoSuchRoute => Self::refusal(&Diagnostics::plain("the workbench has no such page", "")),
            Failure::Unreadable(error) => Self::refusal(&unreadable(error)),
        })
    }

    /// Answers a question, with a line for each event.
    pub fn ask(&self, body: &[u8], control: &Control, send: &(dyn Fn(String) + Sync)) {
        let send = |event: Event| send(event.line());
        let question = serde_json::from_slice::<Question>(body).map_err(unreadable);
        let is_answered = match question.and_then(|question| question.check().map(|()| question)) {
            Ok(question) => answer::work(&self.0, &question, control, &send).is_ok(),
            Err(errors) => {
                send(Event::Notices(notice::all(&errors, &Wording::default())));
                false
            }
        };
        send(Event::Done(is_answered));
    }

    /// The line that tells how far some work is.
    pub fn progress(control: &Control) -> String {
        answer::progress(control).line()
    }

    /// The name and the bytes of a file that an answer has offered.
    pub fn download(&self, url: &str) -> Option<(String, Vec<u8>)> {
        downloads::fetch(&self.0, url.strip_prefix(downloads::PREFIX)?)
    }

    pub fn refusal(errors: &Diagnostics) -> String {
        json!(notice::all(errors, &Wording::default())).to_string()
    }
}

fn unreadable(error: serde_json::Error) -> Diagnostics {
    Diagnostics::plain(format!("cannot read this request: {error}"), "")
}
