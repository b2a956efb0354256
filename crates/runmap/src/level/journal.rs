//! Which spots have been edited, for those who keep something in step with a level.

use std::{fmt, sync::Arc};

use super::{Level, places::Spot};

/// A follower that is further behind than this does as well to look at the whole level.
const MOST_EDITS: usize = 1 << 16;

/// A moment in the life of one [`Level`] value. It holds no tiles, so it makes no edit dearer.
#[derive(Clone, Debug)]
pub struct Revision {
    history: Arc<()>,
    edits: u64,
}

#[derive(Default)]
pub(super) struct Journal {
    /// Its address tells this history from any other, and its count whether anyone follows it.
    history: Arc<()>,
    /// How many edits came before the first of `spots`.
    forgotten: u64,
    spots: Vec<Spot>,
}

impl Journal {
    #[inline]
    pub fn record(&mut self, spot: Spot) {
        let is_followed = Arc::strong_count(&self.history) > 1;
        if !is_followed {
            return;
        }
        if self.spots.len() == MOST_EDITS {
            self.spots.drain(..MOST_EDITS / 2);
            self.forgotten += MOST_EDITS as u64 / 2;
        }
        self.spots.push(spot);
    }
}

/// A copy goes its own way, so no revision of the original holds for it.
impl Clone for Journal {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// How a level came to be is no part of its value.
impl PartialEq for Journal {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Journal {}

impl fmt::Debug for Journal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

impl Level {
    /// This moment, to pass to [`edits_since`](Self::edits_since) later.
    pub fn revision(&self) -> Revision {
        let Journal { history, forgotten, spots } = &self.journal;
        Revision { history: history.clone(), edits: forgotten + spots.len() as u64 }
    }

    /// The spots that have been edited since `revision`, at no cost in the level's size. Those that
    /// the start or the exit has left or come to are among them, and rooms have only been added.
    ///
    /// It is `None` if anything may have changed: the revision is of another level or of a clone,
    /// a whole [floor was edited](Self::edit_floor), or tens of thousands of spots were.
    ///
    /// ```
    /// use runmap::level::{Level, Spot, Tile};
    ///
    /// let mut level: Level = "#..#".parse()?;
    /// let before = level.revision();
    /// level.set((1, 0), Tile::CHEST);
    /// assert_eq!(level.edits_since(&before), Some(&[Spot::new((1, 0), 0)][..]));
    /// # Ok::<(), runmap::level::LevelError>(())
    /// ```
    pub fn edits_since(&self, revision: &Revision) -> Option<&[Spot]> {
        let Journal { history, forgotten, spots } = &self.journal;
        if !Arc::ptr_eq(history, &revision.history) {
            return None;
        }
        let first = revision.edits.checked_sub(*forgotten)?;
        spots.get(first as usize..)
    }
}
