//! HTTP: the page's files, a pack's files, and calls whose answers come a line at a time.

use crate::access::Access;
use crate::job::Connection;
use crate::pack::Size;
use crate::protocol::Call;
use crate::workspace::Workspace;
use axum::body::Body;
use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::StatusCode;
use axum::http::header::{self, HeaderValue};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use include_dir::{Dir, include_dir};
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::UnboundedReceiverStream;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

/// Room for the largest file that playtest reads, as JSON.
const MOST_BYTES: usize = 2_500_000;
const OWN_PAGE: &str = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// A pack lies in the author's folder, where anything might have been put in its place.
const PACK_PAGE: &str = "sandbox allow-modals allow-downloads; default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src data:";

async fn guard(State(access): State<Arc<Access>>, request: Request, next: Next) -> Response {
    let mut response = match access.admits(&request) {
        true => next.run(request).await,
        false => (
            StatusCode::FORBIDDEN,
            "Use the address that `playtest open` printed.",
        )
            .into_response(),
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, OWN_PAGE),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response
            .headers_mut()
            .entry(name)
            .or_insert(HeaderValue::from_static(value));
    }
    response
}

fn file(name: &str) -> Response {
    let bytes = match name {
        "regular.ttf" => Some(ttf_noto_sans::REGULAR),
        "bold.ttf" => Some(ttf_noto_sans::BOLD),
        _ => PAGE.get_file(name).map(|file| file.contents()),
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        _ => "font/ttf",
    };
    bytes.map_or(StatusCode::NOT_FOUND.into_response(), |bytes| {
        ([(header::CONTENT_TYPE, kind)], bytes).into_response()
    })
}

/// The page is shown, and every file that it links to is downloaded.
async fn pack(
    State(workspace): State<Arc<Workspace>>,
    Path((_, size, name, file)): Path<(String, Size, String, String)>,
) -> Response {
    let (kind, disposition) = match file.as_str() {
        report::Pack::PAGE => ("text/html; charset=utf-8", "inline"),
        _ => ("application/octet-stream", "attachment"),
    };
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_DISPOSITION, disposition),
        (header::CONTENT_SECURITY_POLICY, PACK_PAGE),
    ];
    crate::pack::file(&workspace.folder, &name, size, &file)
        .map_or(StatusCode::NOT_FOUND.into_response(), |bytes| {
            (headers, bytes).into_response()
        })
}

async fn call(State(workspace): State<Arc<Workspace>>, Json(call): Json<Call>) -> Response {
    let (sender, lines) = tokio::sync::mpsc::unbounded_channel();
    tokio::task::spawn_blocking(move || workspace.answer(call, Connection::Open(sender)));
    let body = Body::from_stream(UnboundedReceiverStream::new(lines).map(Ok::<_, Infallible>));
    ([(header::CONTENT_TYPE, "application/x-ndjson")], body).into_response()
}

pub(crate) fn serve(
    listener: std::net::TcpListener,
    access: Access,
    workspace: Arc<Workspace>,
    stopped: fn() -> bool,
) -> std::io::Result<()> {
    let routes = Router::new()
        .route("/{token}/", get(async || file("index.html")))
        .route(
            "/{token}/{name}",
            get(async |Path((_, name)): Path<(String, String)>| file(&name)),
        )
        .route("/{token}/{name}/{draft}/{*file}", get(pack))
        .route("/{token}/call", post(call))
        .layer(DefaultBodyLimit::max(MOST_BYTES))
        .layer(middleware::from_fn_with_state(Arc::new(access), guard))
        .with_state(Arc::clone(&workspace));
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(256)
        .build()?;
    listener.set_nonblocking(true)?;
    runtime.block_on(async {
        // Answers come in small pieces, which would otherwise wait for one another.
        let listener = axum::serve::ListenerExt::tap_io(
            tokio::net::TcpListener::from_std(listener)?,
            |stream| drop(stream.set_nodelay(true)),
        );
        tokio::spawn(axum::serve(listener, routes).into_future());
        while !stopped() {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
        std::io::Result::Ok(())
    })?;
    // Dropping the runtime then waits for any file that is being written.
    workspace.jobs.stop_all();
    Ok(())
}
