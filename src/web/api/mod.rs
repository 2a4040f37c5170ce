//! What the page sends to each route, and what it gets. The page's types, in `page/types.d.ts`, are made from these.

/// Each field is as JavaScript would name it.
macro_rules! wire {
    ($derive:ident: $($item:item)*) => {$(
        #[derive(Clone, Debug, serde::$derive)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}

mod form;
mod replies;
mod requests;

pub use form::*;
pub use replies::*;
pub use requests::*;

/// A value, and its label.
pub type Choice = (String, String);
