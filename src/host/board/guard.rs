//! Keeping other sites out: a page from anywhere can make a browser send requests to loopback.

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

/// On every answer: the page runs only its own files, and no other site may frame or embed it.
const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

#[derive(Debug, thiserror::Error)]
enum Stranger {
    #[error("The Host header must name 127.0.0.1 or localhost.")]
    Host,
    #[error("Requests from other sites are refused.")]
    Origin,
}

/// Any port will do, so that the board can be reached through a tunnel. It is the name that a
/// site which rebinds its own to 127.0.0.1 cannot forge.
fn is_loopback(host: &str) -> bool {
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && port.parse::<u16>().is_ok()
}

fn check(headers: &HeaderMap) -> Result<(), Stranger> {
    let mut hosts = headers.get_all(header::HOST).iter().map(HeaderValue::to_str);
    let own = match (hosts.next(), hosts.next()) {
        (Some(Ok(host)), None) if is_loopback(host) => format!("http://{host}"),
        _ => return Err(Stranger::Host),
    };
    let mut origins = headers.get_all(header::ORIGIN).iter();
    let all_own = origins.all(|origin| origin.as_bytes().eq_ignore_ascii_case(own.as_bytes()));
    if all_own { Ok(()) } else { Err(Stranger::Origin) }
}

pub async fn guard(request: Request, next: Next) -> Response {
    let mut response = match check(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(stranger) => (StatusCode::FORBIDDEN, stranger.to_string()).into_response(),
    };
    let headers = HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value)));
    response.headers_mut().extend(headers);
    response
}
