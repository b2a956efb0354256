//! The run map. Each module here imports only from those before it in this order: `model`,
//! `config`, `sets`, `rules`, `solver`, `survey`. `look` needs only the model, and `export` only those two.

pub(crate) mod config;
pub(crate) mod export;
pub mod look;
pub(crate) mod model;
pub(crate) mod rules;
mod sets;
pub(crate) mod solver;
pub(crate) mod survey;
