//! A list of cells to visit, for the inner loops of searches.

/// A list in a borrowed buffer, which must always have one slot to spare.
pub(crate) struct Worklist<'a, T> {
    slots: &'a mut [T],
    len: usize,
}

impl<'a, T: Copy> Worklist<'a, T> {
    #[inline]
    pub fn new(slots: &'a mut [T]) -> Self {
        Self { slots, len: 0 }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Adds `item` if `is_wanted`. In a cave or a maze that is a toss-up, and a mispredicted branch
    /// costs more than the rest of a visit. So the item is always written, and only counted or not.
    #[inline]
    pub fn push_if(&mut self, is_wanted: bool, item: T) {
        self.slots[self.len] = item;
        self.len += usize::from(is_wanted);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(self.slots[self.len])
    }

    /// Takes an item out, and puts the last in its place.
    #[inline]
    pub fn swap_remove(&mut self, index: usize) -> T {
        let item = self.slots[index];
        self.len -= 1;
        self.slots[index] = self.slots[self.len];
        item
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_behaves_like_a_vec() {
        let mut slots = [0; 20];
        let (mut list, mut plain) = (Worklist::new(&mut slots), Vec::new());
        for item in 0..20 {
            list.push_if(item % 3 != 0, item);
            if item % 3 != 0 {
                plain.push(item);
            }
        }
        assert_eq!(list.swap_remove(2), plain.swap_remove(2));
        assert_eq!(list.len(), plain.len());
        while let Some(item) = plain.pop() {
            assert_eq!(list.pop(), Some(item));
        }
        assert_eq!(list.pop(), None);
    }
}
