//! The page's files, which are part of the binary.

const HTML: &str = "text/html; charset=utf-8";
const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";
const SVG: &str = "image/svg+xml";

macro_rules! assets {
    ($($kind:ident: $($name:literal)*;)*) => {
        &[$($(($name, $kind, include_str!(concat!("../page/", $name))),)*)*]
    };
}

const ASSETS: &[(&str, &str, &str)] = assets! {
    HTML: "index.html";
    SVG: "icon.svg";
    CSS: "frame.css" "controls.css" "view.css" "making.css";
    SCRIPT: "address.js" "api.js" "campaign.js" "card.js" "changes.js" "control.js" "dialog.js" "dom.js" "downloads.js"
        "drawing.js" "fields.js" "files.js" "finder.js" "formula.js" "gallery.js" "history.js" "holders.js"
        "imports.js" "main.js" "navigation.js" "notices.js"
        "options.js" "pacer.js" "painter.js" "panel.js" "printing.js" "refusal.js" "save.js" "scoreboard.js" "session.js" "stage.js"
        "stepper.js" "tabs.js" "things.js" "transport.js" "views.js";
};

/// The type and the text of what is at a path.
pub fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let name = match path.strip_prefix('/')? {
        "report.css" => return Some((CSS, report::html::STYLESHEET)),
        "" => "index.html",
        name => name,
    };
    ASSETS.iter().find(|(known, ..)| *known == name).map(|(_, kind, text)| (*kind, *text))
}
