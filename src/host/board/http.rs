//! The routes. They only pass requests to the server's thread and its views back.

use axum::body::Bytes;
use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use crossbeam_channel::Sender;
use tokio::sync::{oneshot, watch};

use super::disk::Disk;
use super::traffic::{Excerpt, Traffic};
use super::{assets, guard};
use crate::gui::{Action, ActionError, Query, SavedGame};
use crate::record::decode;

const MOST_REQUEST_BYTES: usize = 4 << 20;

pub enum Request {
    Act(Box<Action>, oneshot::Sender<Result<(), ActionError>>),
    Query(Query, oneshot::Sender<Result<String, ActionError>>),
}

#[derive(Default)]
pub struct Published {
    pub version: u64,
    pub view: Bytes,
    /// The number on disk of the game that is open.
    pub game: Option<u64>,
}

#[derive(Clone)]
pub struct Links {
    pub requests: Sender<Request>,
    pub published: watch::Receiver<Published>,
    pub traffic: Traffic,
    pub disk: Disk,
}

type Handled<T> = Result<T, (StatusCode, String)>;

impl Links {
    async fn ask<T>(&self, request: impl FnOnce(oneshot::Sender<T>) -> Request) -> Handled<T> {
        let (reply, replied) = oneshot::channel();
        self.requests.send(request(reply)).map_err(closing)?;
        replied.await.map_err(closing)
    }
}

pub fn router(links: Links) -> Router {
    Router::new()
        .route("/api/view/{known}", get(view))
        .route("/api/action", post(action))
        .route("/api/text", post(text))
        .route("/api/record", get(|links| query(links, Query::Record)))
        .route("/api/pgn4", get(|links| query(links, Query::Pgn4)))
        .route("/api/review", get(|links| query(links, Query::Review)))
        .route("/api/check", post(|links, Json(it)| query(links, Query::Check(it))))
        .route("/api/contents", post(|links, Json::<String>(it)| query(links, Query::Contents(it))))
        .route("/api/preview", post(|links, Json(it)| query(links, Query::Preview(it))))
        .route("/api/progress", post(|links, Json(it)| query(links, Query::Progress(it))))
        .route("/api/openings", get(|links| query(links, Query::Openings)))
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
async fn view(State(mut links): State<Links>, Path(known): Path<u64>) -> Handled<Response> {
    let news = links.published.wait_for(|published| published.version != known).await;
    Ok(json(news.map_err(closing)?.view.clone()))
}

async fn action(
    State(links): State<Links>,
    body: Result<Json<Action>, JsonRejection>,
) -> Handled<Response> {
    let Json(action) = body.map_err(|rejection| match rejection.status() {
        status @ StatusCode::PAYLOAD_TOO_LARGE => {
            (status, format!("The request is larger than {} MiB.", MOST_REQUEST_BYTES >> 20))
        }
        status => (status, rejection.body_text()),
    })?;
    links.ask(|reply| Request::Act(Box::new(action), reply)).await?.map_err(refused)?;
    Ok(json(links.published.borrow().view.clone()))
}

fn refused(refusal: ActionError) -> (StatusCode, String) {
    (StatusCode::from_u16(refusal.status()).unwrap_or(StatusCode::BAD_REQUEST), refusal.to_string())
}

/// The bytes of a file as text, read as the commands read them.
async fn text(bytes: Bytes) -> Handled<String> {
    decode(&bytes).map_err(|error| (StatusCode::UNPROCESSABLE_ENTITY, error.to_string()))
}

async fn query(State(links): State<Links>, query: Query) -> Handled<String> {
    links.ask(|reply| Request::Query(query, reply)).await?.map_err(refused)
}

async fn games(
    State(Links { disk, published, .. }): State<Links>,
) -> Handled<Json<Vec<SavedGame>>> {
    let open = published.borrow().game;
    let list = tokio::task::spawn_blocking(move || SavedGame::list(&disk, open));
    list.await.map(Json).map_err(closing)
}

async fn traffic(State(links): State<Links>, Path(first): Path<u64>) -> Json<Excerpt> {
    Json(links.traffic.since(first).await)
}
