//! Who is let in: only this computer, only our own page, and only with the token.

use axum::extract::Request;
use axum::http::Method;
use axum::http::header::{self, HeaderName, HeaderValue};
use session::Outcome;

pub(crate) struct Access {
    port: u16,
    token: String,
}

impl Access {
    pub(crate) fn new(port: u16) -> Outcome<Self> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(crate::failed)?;
        Ok(Self {
            port,
            token: format!("{:032x}", u128::from_be_bytes(secret)),
        })
    }

    /// The token is the first part of every path, so the page's relative links all carry it.
    pub(crate) fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    pub(crate) fn admits(&self, request: &Request) -> bool {
        let hosts = ["127.0.0.1", "localhost"].map(|name| match self.port {
            80 => name.to_owned(),
            port => format!("{name}:{port}"),
        });
        let named = values(request, header::HOST);
        let Some(host) = hosts.iter().find(|host| named == [host.as_bytes()]) else {
            return false;
        };
        let origins = values(request, header::ORIGIN);
        let is_from_our_page = origins == [format!("http://{host}").as_bytes()];
        let only_reads = [Method::GET, Method::HEAD].contains(request.method());
        let token = request.uri().path().split('/').nth(1).unwrap_or_default();
        let has_token = constant_time_eq::constant_time_eq(token.as_bytes(), self.token.as_bytes());
        has_token && (is_from_our_page || (origins.is_empty() && only_reads))
    }
}

fn values(request: &Request, name: HeaderName) -> Vec<&[u8]> {
    let values = request.headers().get_all(name);
    values.iter().map(HeaderValue::as_bytes).collect()
}
