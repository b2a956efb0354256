//! Changing any act of a run: its map, its path, and what is closed.

use super::{
    Run,
    act::{Act, check_path, map_seed},
    closures::Closures,
    room::RoomRef,
};
use crate::map::model::{Cell, Edge, EditError, RunMap};

impl Run {
    /// Changes a room's kind, as [`RunMap::set_kind`] does.
    pub fn set_kind(&mut self, room: impl Into<RoomRef>, kind: &str) -> Result<(), EditError> {
        let room = room.into().resolve(self.act());
        self.map_mut(room.act)?.set_kind(room, kind)
    }

    /// Adds a kind to the current map, as [`RunMap::add_kind`] does.
    pub fn add_kind(&mut self, name: &str, glyph: char) -> Result<(), EditError> {
        self.add_kind_to(self.act(), name, glyph)
    }

    /// Adds a kind to the map of any act.
    pub fn add_kind_to(&mut self, act: u32, name: &str, glyph: char) -> Result<(), EditError> {
        self.map_mut(act)?.add_kind(name, glyph)
    }

    /// Gives a room a tag, which is saved with the run.
    pub fn tag(&mut self, room: impl Into<RoomRef>, tag: &str) -> Result<(), EditError> {
        let room = room.into().resolve(self.act());
        self.map_mut(room.act)?.tag(room, tag)
    }

    /// Takes a tag from a room, and says whether it had it.
    pub fn untag(&mut self, room: impl Into<RoomRef>, tag: &str) -> bool {
        let room = room.into().resolve(self.act());
        self.map_mut(room.act).is_ok_and(|map| map.untag(room, tag))
    }

    /// Whether a room has a tag.
    pub fn has_tag(&self, room: impl Into<RoomRef>, tag: &str) -> bool {
        let room = room.into().resolve(self.act());
        self.map_of(room.act).is_some_and(|map| map.has_tag(room, tag))
    }

    /// Edits or replaces the map of any act, and returns what `edit` does.
    ///
    /// If the act's path or what is closed would not fit the new map, nothing changes. A map of
    /// another layout counts as hand-made, so the act loses its config.
    ///
    /// ```
    /// let mut run = runmap::Run::from_seed(42);
    /// let (source, first) = (run.position(), run.open_rooms()[0]);
    /// run.edit_map(0, |map| map.tag_edge(source, first, "toll"))??;
    /// assert!(run.map().has_edge_tag(source, first, "toll"));
    /// # Ok::<(), runmap::EditError>(())
    /// ```
    pub fn edit_map<R>(
        &mut self,
        act: u32,
        edit: impl FnOnce(&mut RunMap) -> R,
    ) -> Result<R, EditError> {
        let (current, seed) = (self.act(), map_seed(self.seed(), act as usize));
        let edited = self.act_mut(act)?;
        let mut map = edited.map.clone();
        let result = edit(&mut map);
        map.follow_seed(seed);
        check_path(&map, &edited.path, act, current)?;
        edited.closed.check(&map)?;
        if !map.has_layout_of(&edited.map) {
            edited.config = None;
        }
        edited.map = map;
        Ok(result)
    }

    /// Replaces the rooms entered in an act. In the current act that moves the player, with no
    /// event and no change to a hold.
    ///
    /// Each move must follow an edge or go to a later row, closed or not. An act that is over must
    /// end at a sink, and one that has not begun has no path. On an error nothing changes.
    ///
    /// ```
    /// let mut run = runmap::Run::from_seed(42);
    /// let first = run.move_to(run.open_rooms()[0])?.id.cell();
    /// run.move_to(run.open_rooms()[0])?;
    /// run.set_path_of(0, [first])?;
    /// assert_eq!(run.position(), first);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_path_of(&mut self, act: u32, path: impl Into<Vec<Cell>>) -> Result<(), EditError> {
        let (current, path) = (self.act(), path.into());
        let edited = self.act_mut(act)?;
        check_path(&edited.map, &path, act, current)?;
        edited.path = path;
        Ok(())
    }

    /// Closes a room, so that no move or jump enters it. A player who is there may still leave.
    /// It stays closed until it is opened, or its act is restarted or regenerated.
    ///
    /// ```
    /// use runmap::{MoveError, Run};
    ///
    /// let mut run = Run::from_seed(42);
    /// let sink = run.map().sink();
    /// run.close(sink)?;
    /// assert!(!run.can_reach_sink());
    /// assert_eq!(run.jump_to(sink), Err(MoveError::RoomClosed(sink)));
    /// run.open(sink)?;
    /// assert!(run.can_reach_sink());
    /// # Ok::<(), runmap::EditError>(())
    /// ```
    pub fn close(&mut self, room: impl Into<RoomRef>) -> Result<(), EditError> {
        let (closed, cell) = self.room_to_edit(room.into())?;
        closed.rooms.insert(cell);
        Ok(())
    }

    /// Opens a room, if it is closed.
    pub fn open(&mut self, room: impl Into<RoomRef>) -> Result<(), EditError> {
        let (closed, cell) = self.room_to_edit(room.into())?;
        closed.rooms.remove(&cell);
        Ok(())
    }

    /// Whether a room is closed.
    pub fn is_closed(&self, room: impl Into<RoomRef>) -> bool {
        let room = room.into().resolve(self.act());
        let act = self.state.acts.get(room.act as usize);
        act.is_some_and(|act| act.closed.rooms.contains(&room.cell()))
    }

    /// Closes an edge, so that no move or jump goes between its ends, either way. The edge is in
    /// the act of `from`. It stays closed as a [closed room](Self::close) does.
    pub fn close_edge(
        &mut self,
        from: impl Into<RoomRef>,
        to: impl Into<RoomRef>,
    ) -> Result<(), EditError> {
        let (act, edge) = self.find_edge(from.into(), to.into())?;
        self.state.acts[act].closed.close_edge(edge.from, edge.to);
        Ok(())
    }

    /// Opens an edge, if it is closed.
    pub fn open_edge(
        &mut self,
        from: impl Into<RoomRef>,
        to: impl Into<RoomRef>,
    ) -> Result<(), EditError> {
        let (act, edge) = self.find_edge(from.into(), to.into())?;
        self.state.acts[act].closed.open_edge(edge.from, edge.to);
        Ok(())
    }

    /// Whether an edge is closed. A two-way edge is found from either end.
    pub fn is_edge_closed(&self, from: impl Into<RoomRef>, to: impl Into<RoomRef>) -> bool {
        let found = self.find_edge(from.into(), to.into());
        found.is_ok_and(|(act, edge)| self.state.acts[act].closed.has_edge(edge.from, edge.to))
    }

    /// An edge and the number of its act.
    fn find_edge(&self, from: RoomRef, to: RoomRef) -> Result<(usize, Edge), EditError> {
        let from = from.resolve(self.act());
        let to = to.resolve(from.act);
        let map = self.map_of(from.act).ok_or(EditError::NoAct(from.act))?;
        match map.edge(from, to) {
            Some(edge) if to.act == from.act => Ok((from.act as usize, edge)),
            _ => Err(EditError::NoEdge(from.cell(), to.cell())),
        }
    }

    fn room_to_edit(&mut self, room: RoomRef) -> Result<(&mut Closures, Cell), EditError> {
        let room = room.resolve(self.act());
        let act = self.act_mut(room.act)?;
        if !act.map.contains(room) {
            return Err(EditError::NoRoom(room.cell()));
        }
        Ok((&mut act.closed, room.cell()))
    }

    fn map_mut(&mut self, act: u32) -> Result<&mut RunMap, EditError> {
        Ok(&mut self.act_mut(act)?.map)
    }

    fn act_mut(&mut self, act: u32) -> Result<&mut Act, EditError> {
        self.state.acts.get_mut(act as usize).ok_or(EditError::NoAct(act))
    }
}
