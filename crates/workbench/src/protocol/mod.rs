//! All that passes between the page and the server. The page's types, in `checks/protocol.d.ts`,
//! are made from these by a test.

/// Declares what the server sends.
macro_rules! sent {
    ($($item:item)*) => {$(
        #[derive(Clone, serde::Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}

/// Declares what the page sends, some of which it was given to send back.
macro_rules! received {
    ($($item:item)*) => {
        sent! {$(
            #[derive(serde::Deserialize)]
            #[serde(deny_unknown_fields)]
            $item
        )*}
    };
}

mod answer;
mod board;
mod call;
mod edit;
mod form;
mod question;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use answer::*;
pub(crate) use board::*;
pub(crate) use call::*;
pub(crate) use edit::*;
pub(crate) use form::*;
pub(crate) use question::*;
pub(crate) use view::*;
