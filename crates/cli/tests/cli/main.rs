//! The program as a user meets it. One binary, since each costs a link.

mod audit;
mod both;
mod breakdown;
mod check;
mod circles;
mod compare;
mod editing;
mod endings;
mod help;
mod house;
mod input;
mod levels;
mod lost_work;
mod manual;
mod open;
mod optimise;
mod pack;
mod pages;
mod released;
mod run;
mod sensitivity;
mod study;
mod support;
mod sweep;
mod tune;
mod unused;
