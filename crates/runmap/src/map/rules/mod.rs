//! The rules of a config as values, in a designer's words.

mod check;
mod conflicts;
mod error;

use std::fmt;

use crate::{
    common::{bounds::Bounds, kind::Kind},
    map::config::{ForkRule, KindConfig},
};

pub use check::Violation;
pub(crate) use conflicts::find_conflict;
pub use error::MapError;

/// One hard rule of a [`MapConfig`](crate::MapConfig).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Rule {
    /// `width` and `height`, in that order.
    Size(u32, u32),
    /// Every room is of one of the `kinds`.
    KnownKinds,
    /// `crossings: false`.
    NoCrossings,
    /// `first_rooms`.
    FirstRooms(Bounds),
    /// `most_forced_moves`.
    ForcedMoves(u32),
    /// `forks`.
    Forks(ForkRule),
    /// One of a kind's `fixed_rows`.
    FixedRow(Kind, u32),
    /// A kind's `rows`.
    Rows(Kind),
    /// A kind's `share`.
    Share(Kind, f32),
    /// A kind's `count`.
    Count(Kind, Bounds),
    /// A kind's `most_in_a_row`.
    InARow(Kind, u32),
    /// A kind's `on_every_route`.
    OnEveryRoute(Kind, Bounds),
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size(width, height) => write!(f, "the grid is {width} x {height}"),
            Self::KnownKinds => write!(f, "every room is of a listed kind"),
            Self::NoCrossings => write!(f, "no edges cross"),
            Self::FirstRooms(bounds) => write!(f, "first rooms number {bounds}"),
            Self::ForcedMoves(most) => {
                write!(f, "no route has more than {most} forced moves in a row")
            }
            Self::Forks(ForkRule::Any) => write!(f, "a fork's next rooms are of any kinds"),
            Self::Forks(ForkRule::NotAllSame) => write!(f, "no fork is all of one kind"),
            Self::Forks(ForkRule::AllDifferent) => write!(f, "a fork's next rooms all differ"),
            Self::FixedRow(kind, row) => write!(f, "row {row} is all `{kind}`"),
            Self::Rows(kind) => write!(f, "`{kind}` keeps to its rows"),
            Self::Share(kind, percent) => write!(f, "exactly {percent}% of the rooms are `{kind}`"),
            Self::Count(kind, bounds) => write!(f, "the map needs {bounds} `{kind}`"),
            Self::InARow(kind, 1) => write!(f, "`{kind}` never follows itself"),
            Self::InARow(kind, most) => {
                write!(f, "no route has more than {most} `{kind}` in a row")
            }
            Self::OnEveryRoute(kind, Bounds { least, most: None }) => {
                write!(f, "every route needs {least} `{kind}`")
            }
            Self::OnEveryRoute(kind, bounds) => write!(f, "every route has {bounds} `{kind}`"),
        }
    }
}

impl KindConfig {
    pub(crate) fn kind(&self) -> Kind {
        self.name.as_str().into()
    }

    pub(crate) fn quota_rule(&self) -> Rule {
        match self.share {
            Some(percent) => Rule::Share(self.kind(), percent),
            None => Rule::Count(self.kind(), self.count),
        }
    }

    pub(crate) fn route_rule(&self) -> Rule {
        Rule::OnEveryRoute(self.kind(), self.on_every_route)
    }

    pub(crate) fn streak_rule(&self) -> Rule {
        Rule::InARow(self.kind(), self.longest_streak())
    }

    pub(crate) fn longest_streak(&self) -> u32 {
        self.most_in_a_row.unwrap_or(u32::MAX)
    }
}
