//! Looks up many nodes at once.
//!
//! Nine lookups in ten find a node that is there already, near its first slot, with a known future.
//! So each pass over a batch does only that much, and has no branch for the processor to guess. It
//! lists the other lookups for a slower pass.

use super::hash::hash_node;
use super::node::{self, Node};
use super::{Id, Store, Tag, Writer};
use crate::model::pattern::tile::set_bits;

impl Store {
    /// Gives each of some squares the id of the node that most likely has its quarters, and starts
    /// fetching that node.
    #[inline(always)]
    fn guess_ids(&self, squares: &[[Id; 4]], ids: &mut [Id]) {
        let table = self.nodes.table.ahead();
        let words = self.nodes.array.all();
        // Each id's place holds the hash at first.
        for (&quarters, hash) in squares.iter().zip(&mut *ids) {
            *hash = hash_node(quarters);
            table.prefetch(*hash);
        }
        for id in ids {
            *id = table.guess(*id);
            node::prefetch(words, *id);
        }
    }
}

impl Writer<'_> {
    /// Fills in the ids of some squares, which are given by their quarters.
    #[inline(never)]
    pub(crate) fn find_ids(&mut self, squares: &[[Id; 4]], ids: &mut [Id]) {
        let words = self.store.nodes.array.all();
        self.store.guess_ids(squares, ids);
        for (squares, ids) in squares.chunks(64).zip(ids.chunks_mut(64)) {
            let mut wrong = 0;
            for (place, (&quarters, &id)) in squares.iter().zip(&*ids).enumerate() {
                wrong |= u64::from(!Node::at(words, id).has_quarters(quarters)) << place;
            }
            set_bits(wrong).for_each(|place| ids[place] = self.join(squares[place]));
        }
    }

    /// Does what `find_ids` does, and fills in the futures that are known for `tag`. It lists the
    /// places of the other squares in `unknown`, and returns how many they are.
    #[inline(never)]
    pub(crate) fn find_futures(
        &mut self,
        squares: &[[Id; 4]],
        tag: Tag,
        [ids, futures, unknown]: [&mut [u32]; 3],
    ) -> usize {
        let Self { store, is_shared, .. } = *self;
        store.guess_ids(squares, ids);
        let words = store.nodes.array.all();
        let mut doubtful = 0;
        for (place, ((&quarters, &id), future)) in
            squares.iter().zip(&*ids).zip(&mut *futures).enumerate()
        {
            let node = Node::at(words, id);
            let is_known;
            (*future, is_known) = node.look_up(tag, is_shared);
            unknown[doubtful] = place as u32;
            doubtful += usize::from(!(node.has_quarters(quarters) & (is_known | (id == 0))));
        }
        let mut count = 0;
        for index in 0..doubtful {
            let place = unknown[index] as usize;
            let is_known;
            ids[place] = self.join(squares[place]);
            (futures[place], is_known) = store.node(ids[place]).look_up(tag, is_shared);
            unknown[count] = place as u32;
            count += usize::from(!is_known & (ids[place] != 0));
        }
        count
    }
}
