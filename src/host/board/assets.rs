//! The page's files, embedded in the program. A request picks from this list and reads no disk.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

macro_rules! embedded {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../../../web/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embedded![
    "index.html" "page.css" "board.css" "panels.css" "review.css" "coach.css" "turns.css" "dialogs.css"
    "small.css"
    "icon.svg" "pieces.svg"
    "analysis.js" "api.js" "arrows.js" "board.js" "coach.js" "dice.js" "dom.js" "draft.js" "editor.js"
    "entry.js" "figures.js" "games.js" "geometry.js" "host.js" "input.js" "keeping.js" "kind.js" "lines.js"
    "loading.js" "main.js" "notices.js" "pieces.js" "review.js" "rolls.js" "seating.js" "seats.js"
    "settings.js" "setup.js" "squares.js" "status.js" "study.js" "switching.js" "traffic.js" "turns.js"
    "explorer.js" "insights.js" "practice.js" "preview.js" "progress.js" "threats.js" "tutor.js" "verdicts.js"
    "words.js"
];

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    }
}

pub async fn serve(uri: Uri) -> Response {
    let wanted = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    match FILES.iter().find(|(name, _)| *name == wanted) {
        Some(&(name, text)) => ([(header::CONTENT_TYPE, media_type(name))], text).into_response(),
        None => (StatusCode::NOT_FOUND, "The board has no such page.").into_response(),
    }
}
