//! The program as a user meets it. One binary, since each costs a link.

mod help;
mod support;
