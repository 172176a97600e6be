//! The routes. They only pass requests to the host's thread and its views back.

use axum::body::Bytes;
use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use crossbeam_channel::Sender;
use tokio::sync::{oneshot, watch};

use super::action::{Action, Refusal};
use super::host::{Published, Request};
use super::shelf::Shelf;
use super::traffic::{Excerpt, Traffic};
use super::view::{Findings, Shelved};
use super::{assets, guard};

const MOST_REQUEST_BYTES: usize = 4 << 20;
const MOST_LISTED_GAMES: usize = 200;

#[derive(Clone)]
pub struct Links {
    pub requests: Sender<Request>,
    pub published: watch::Receiver<Published>,
    pub traffic: Traffic,
    pub shelf: Shelf,
}

type Answer<T> = Result<T, (StatusCode, String)>;

impl Links {
    async fn ask<T>(&self, request: impl FnOnce(oneshot::Sender<T>) -> Request) -> Answer<T> {
        let (reply, replied) = oneshot::channel();
        self.requests.send(request(reply)).map_err(closing)?;
        replied.await.map_err(closing)
    }
}

pub fn router(links: Links) -> Router {
    Router::new()
        .route("/api/view/{known}", get(view))
        .route("/api/action", post(action))
        .route("/api/record", get(record))
        .route("/api/review", get(review))
        .route("/api/games", get(games))
        .route("/api/traffic/{first}", get(traffic))
        .fallback(get(assets::serve))
        .layer(DefaultBodyLimit::max(MOST_REQUEST_BYTES))
        .layer(middleware::from_fn(guard::guard))
        .with_state(links)
}

fn closing<E>(_: E) -> (StatusCode, String) {
    (StatusCode::SERVICE_UNAVAILABLE, "The board is closing.".to_owned())
}

fn json(view: Bytes) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], view).into_response()
}

/// Waits until the view is not the version that the page knows.
async fn view(State(mut links): State<Links>, Path(known): Path<u64>) -> Answer<Response> {
    let news = links.published.wait_for(|published| published.version != known).await;
    Ok(json(news.map_err(closing)?.view.clone()))
}

async fn action(
    State(links): State<Links>,
    body: Result<Json<Action>, JsonRejection>,
) -> Answer<Response> {
    let Json(action) = body.map_err(|rejection| match rejection.status() {
        status @ StatusCode::PAYLOAD_TOO_LARGE => {
            (status, format!("The request is larger than {} MiB.", MOST_REQUEST_BYTES >> 20))
        }
        status => (status, rejection.body_text()),
    })?;
    match links.ask(|reply| Request::Act(Box::new(action), reply)).await? {
        Ok(()) => Ok(json(links.published.borrow().view.clone())),
        Err(stale @ Refusal::Stale) => Err((StatusCode::CONFLICT, stale.to_string())),
        Err(refusal) => Err((StatusCode::UNPROCESSABLE_ENTITY, refusal.to_string())),
    }
}

async fn record(State(links): State<Links>) -> Answer<String> {
    links.ask(Request::Record).await
}

async fn review(State(links): State<Links>) -> Answer<Json<Option<Findings>>> {
    links.ask(Request::Findings).await.map(Json)
}

async fn games(State(Links { shelf, published, .. }): State<Links>) -> Answer<Json<Vec<Shelved>>> {
    let open = published.borrow().game;
    let list = tokio::task::spawn_blocking(move || {
        let others = shelf.ids().into_iter().filter(|&(id, _)| Some(id) != open);
        let read = |(id, changed)| Some(Shelved::new(id, changed, shelf.read(id).ok()?));
        others.filter_map(read).take(MOST_LISTED_GAMES).collect()
    });
    list.await.map(Json).map_err(closing)
}

async fn traffic(State(links): State<Links>, Path(first): Path<u64>) -> Json<Excerpt> {
    Json(links.traffic.since(first).await)
}
