//! The server: it listens on loopback, turns foreign and oversized requests away, and routes the rest.

use std::io::{self, Read};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use lucena::support::{Error, Result};
use oxhttp::Server;
use oxhttp::model::header::{CONNECTION, HOST, ORIGIN};
use oxhttp::model::{Body, HeaderMap, HeaderValue, Method, Request, Response, StatusCode};

use super::answer::{MAX_REQUEST_BYTES, Refusal};
use super::assets;
use super::routes::App;

/// Each takes two of the 1,024 files that a process may usually have open. More wait their turn.
const MAX_CONNECTIONS: usize = 400;
/// A silent connection gets an error, which a browser that had opened it ahead of need would take for the answer
/// to its next request. Browsers keep such a connection for a minute at most.
const LONGEST_SILENCE: Duration = Duration::from_secs(65);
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
        // The server cannot tell which port it was given, so it is told one.
        let address = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?.local_addr()?;
        let app = Arc::clone(&app);
        let server = Server::new(move |request| respond(&app, request)).with_global_timeout(LONGEST_SILENCE);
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
    let answer = admit(request).and_then(|body| route(app, request, &body));
    let (status, kind, text) = match answer {
        Ok((kind, text)) => (StatusCode::OK, kind, text),
        Err(Refusal { status, message }) => (status, "text/plain; charset=utf-8", message),
    };
    let body = if request.method() == Method::HEAD { Body::empty() } else { Body::from(text) };
    let mut response = Response::new(body);
    *response.status_mut() = status;
    for (name, value) in HEADERS.into_iter().chain([("content-type", kind)]) {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// Reads the body of a request that may be answered.
fn admit(request: &mut Request<Body>) -> Result<Vec<u8>, Refusal> {
    let body = std::mem::take(request.body_mut());
    check_sender(request.headers()).and_then(|()| read_limited(body)).inspect_err(|_| {
        // The rest of the body stays unread, so the connection can carry nothing more.
        request.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
    })
}

/// A foreign `Host` is a site that has pointed its name at us; a foreign `Origin` is one that calls us.
fn check_sender(headers: &HeaderMap) -> Result<(), Refusal> {
    let mut hosts = headers.get_all(HOST).iter().map(|host| host.to_str().unwrap_or_default());
    let host = hosts.next().filter(|_| hosts.next().is_none()).unwrap_or_default();
    // Any port will do, so that the page works through a forwarded one.
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    if !(["127.0.0.1", "localhost"].iter().any(|ours| ours.eq_ignore_ascii_case(name))
        && port.parse::<u16>().is_ok())
    {
        return Err(Refusal::new(
            StatusCode::FORBIDDEN,
            "This server answers only to 127.0.0.1 and localhost.",
        ));
    }
    let own = format!("http://{host}");
    if !headers.get_all(ORIGIN).iter().all(|origin| origin.as_bytes().eq_ignore_ascii_case(own.as_bytes())) {
        return Err(Refusal::new(StatusCode::FORBIDDEN, "This server answers only its own page."));
    }
    Ok(())
}

fn read_limited(body: Body) -> Result<Vec<u8>, Refusal> {
    let limit = MAX_REQUEST_BYTES as u64;
    let mut bytes = Vec::new();
    let declared = body.len().unwrap_or(0);
    if declared <= limit {
        body.take(limit + 1).read_to_end(&mut bytes).map_err(Refusal::input)?;
    }
    if declared > limit || bytes.len() > MAX_REQUEST_BYTES {
        let message = format!("A request may hold {} MB at most.", MAX_REQUEST_BYTES >> 20);
        return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message));
    }
    Ok(bytes)
}

/// The media type and the text of the answer.
fn route(app: &App, request: &Request<Body>, body: &[u8]) -> Result<(&'static str, String), Refusal> {
    let (path, tab) = (request.uri().path(), request.uri().query().unwrap_or_default());
    let found = match (request.method(), path.strip_prefix("/api/")) {
        (&Method::GET | &Method::HEAD, None) => assets::find(path),
        (&Method::POST, Some(name)) => {
            app.answer(name, tab, body).transpose()?.map(|answer| ("application/json", answer.to_string()))
        }
        _ => return Err(Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "That method is not allowed here.")),
    };
    found.ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "There is nothing here."))
}
