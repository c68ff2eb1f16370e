//! The server: it listens on loopback, rejects cross-origin and oversized requests, and routes the rest.

use std::io::{self, Read};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use lucena::support::{Error, Result};
use oxhttp::Server;
use oxhttp::model::header::{CONNECTION, HOST, ORIGIN};
use oxhttp::model::{Body, HeaderMap, HeaderValue, Method, Request, Response, StatusCode};

use super::assets;
use super::error::{ApiError, ApiResult};
use super::routes::App;

pub const MAX_REQUEST_BYTES: usize = 8 << 20;
/// Each takes two of the 1,024 files that a process may usually have open. More wait their turn.
const MAX_CONNECTIONS: usize = 400;
/// An idle connection is sent an error. A browser that had opened it in advance would take that for the response to
/// its next request, so the timeout is longer than the minute for which browsers keep such a connection.
const IDLE_TIMEOUT: Duration = Duration::from_secs(65);
/// Another program may take a free port between our finding it and the server's binding it.
const PORT_TRIES: usize = 10;

const HEADERS: [(&str, &str); 4] = [
    (
        "content-security-policy",
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-cache"),
];

/// Starts serving in the background.
pub fn listen(port: u16, app: Arc<App>) -> Result<SocketAddr> {
    let attempt = || {
        // oxhttp does not report the port that it binds, so a free one is found first.
        let address = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?.local_addr()?;
        let app = Arc::clone(&app);
        let server = Server::new(move |request| respond(&app, request)).with_global_timeout(IDLE_TIMEOUT);
        server.bind(address).with_max_concurrent_connections(MAX_CONNECTIONS).spawn()?;
        io::Result::Ok(address)
    };
    (1..PORT_TRIES).fold(attempt(), |result, _| result.or_else(|_| attempt())).map_err(|error| {
        Error::run(format!(
            "cannot listen on port {port}: {error}; name another, or take a free one with --port 0"
        ))
    })
}

fn respond(app: &App, request: &mut Request<Body>) -> Response<Body> {
    let result = read_body(request).and_then(|body| route(app, request, &body));
    let (status, media_type, text) = match result {
        Ok((media_type, text)) => (StatusCode::OK, media_type, text),
        Err(ApiError { status, message }) => (status, "text/plain; charset=utf-8", message),
    };
    let body = if request.method() == Method::HEAD { Body::empty() } else { Body::from(text) };
    let mut response = Response::new(body);
    *response.status_mut() = status;
    for (name, value) in HEADERS.into_iter().chain([("content-type", media_type)]) {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// Checks a request's sender and size, and reads its body.
fn read_body(request: &mut Request<Body>) -> ApiResult<Vec<u8>> {
    let body = std::mem::take(request.body_mut());
    check_sender(request.headers()).and_then(|()| read_limited(body)).inspect_err(|_| {
        // The rest of the body stays unread, so the connection cannot be reused.
        request.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
    })
}

/// The `Host` check stops DNS rebinding, and the `Origin` check stops requests from other sites.
fn check_sender(headers: &HeaderMap) -> ApiResult<()> {
    let hosts: Vec<_> = headers.get_all(HOST).iter().collect();
    let host = if let [only] = hosts[..] { only.to_str().unwrap_or_default() } else { "" };
    // Any port will do, so that the page works through a forwarded one.
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    let is_loopback = ["127.0.0.1", "localhost"].iter().any(|ours| ours.eq_ignore_ascii_case(name));
    let forbidden = |message| Err(ApiError::new(StatusCode::FORBIDDEN, message));
    if !is_loopback || port.parse::<u16>().is_err() {
        return forbidden("This server answers only to 127.0.0.1 and localhost.");
    }
    let own = format!("http://{host}");
    if !headers.get_all(ORIGIN).iter().all(|origin| origin.as_bytes().eq_ignore_ascii_case(own.as_bytes())) {
        return forbidden("This server answers only its own page.");
    }
    Ok(())
}

fn read_limited(body: Body) -> ApiResult<Vec<u8>> {
    let limit = MAX_REQUEST_BYTES as u64;
    let mut bytes = Vec::new();
    let declared = body.len().unwrap_or(0);
    if declared <= limit {
        body.take(limit + 1).read_to_end(&mut bytes).map_err(ApiError::bad_request)?;
    }
    if declared > limit || bytes.len() > MAX_REQUEST_BYTES {
        let message = format!("A request may hold {} MB at most.", MAX_REQUEST_BYTES >> 20);
        return Err(ApiError::new(StatusCode::PAYLOAD_TOO_LARGE, message));
    }
    Ok(bytes)
}

/// The media type and the text of the response.
fn route(app: &App, request: &Request<Body>, body: &[u8]) -> ApiResult<(&'static str, String)> {
    let (path, tab) = (request.uri().path(), request.uri().query().unwrap_or_default());
    match (request.method(), path.strip_prefix("/api/")) {
        (&Method::GET | &Method::HEAD, None) => assets::find(path).ok_or_else(ApiError::not_found),
        (&Method::POST, Some(name)) => Ok(("application/json", app.handle(name, tab, body)?)),
        _ => Err(ApiError::new(StatusCode::METHOD_NOT_ALLOWED, "That method is not allowed here.")),
    }
}
