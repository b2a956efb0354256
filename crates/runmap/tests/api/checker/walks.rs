//! How many walks a shape needs, as a minimum flow with at least one walk on each step.

use super::Graph;

/// The steps of a shape and the walks on each. Room 0 is the start, and the sinks are one end.
struct Flow {
    steps: Vec<(usize, usize)>,
    walks: Vec<usize>,
    leaving: Vec<Vec<usize>>,
    entering: Vec<Vec<usize>>,
    end: usize,
}

impl Graph {
    /// Whether so many walks from the first row to the last can cover every room of the grid and
    /// every edge that rises by one row.
    pub fn can_be_drawn_by(&self, walks: usize) -> bool {
        let mut flow = Flow::new(self);
        let is_cut_off =
            |room: usize| flow.entering[room].is_empty() || flow.leaving[room].is_empty();
        if self.grid().any(|(room, _)| is_cut_off(room)) {
            return false;
        }
        let mut used = 0;
        for step in 0..flow.steps.len() {
            if flow.walks[step] == 0 {
                flow.add_walk_through(step);
                used += 1;
            }
        }
        while used > walks && flow.save_a_walk() {
            used -= 1;
        }
        used <= walks
    }
}

impl Flow {
    fn new(graph: &Graph) -> Self {
        let end = graph.grid().count() + 1;
        let rises_by_one =
            |&(from, to): &(usize, usize)| graph.rooms[to].row == graph.rooms[from].row + 1;
        let mut steps: Vec<_> = graph.edges.iter().copied().filter(rises_by_one).collect();
        let last_row = graph.grid().filter(|(_, room)| room.row == graph.height - 1);
        steps.extend(last_row.map(|(room, _)| (room, end)));
        let (mut leaving, mut entering) = (vec![Vec::new(); end + 1], vec![Vec::new(); end + 1]);
        for (step, &(from, to)) in steps.iter().enumerate() {
            leaving[from].push(step);
            entering[to].push(step);
        }
        Self { walks: vec![0; steps.len()], steps, leaving, entering, end }
    }

    /// Any walk would do. One along the least used steps leaves fewer to be saved.
    fn add_walk_through(&mut self, step: usize) {
        self.walks[step] += 1;
        let (mut first, mut last) = self.steps[step];
        while let Some(&step) = self.entering[first].iter().min_by_key(|&&step| self.walks[step]) {
            self.walks[step] += 1;
            first = self.steps[step].0;
        }
        while let Some(&step) = self.leaving[last].iter().min_by_key(|&&step| self.walks[step]) {
            self.walks[step] += 1;
            last = self.steps[step].1;
        }
    }

    /// Looks for a way from the start to the end that goes up only by steps with a walk to spare,
    /// and down by any. Taking a walk from the former and adding one to the latter saves one.
    fn save_a_walk(&mut self) -> bool {
        let mut reached_by = vec![None; self.end + 1];
        let mut waiting = vec![0];
        while let Some(room) = waiting.pop() {
            let spare = self.leaving[room].iter().filter(|&&step| self.walks[step] > 1);
            for &step in self.entering[room].iter().chain(spare) {
                let (from, to) = self.steps[step];
                let other = if from == room { to } else { from };
                if other != 0 && reached_by[other].is_none() {
                    reached_by[other] = Some(step);
                    waiting.push(other);
                }
            }
        }
        let mut room = self.end;
        while let Some(step) = reached_by[room] {
            let (from, to) = self.steps[step];
            if room == to {
                self.walks[step] -= 1;
                room = from;
            } else {
                self.walks[step] += 1;
                room = to;
            }
        }
        room == 0
    }
}
