//! Finds the boards of an answer that may show a generation for a second time, on purpose.

use crate::check::answer::read::PrintedBoard;

/// Why a board was printed.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// It shows a generation of its own.
    Own,
    /// It shows the starting board as it was read, before generation 0.
    Echo,
    /// It is the first of a pair such as `Before` and `After`.
    Before,
    /// It shows the board above it again, under a heading such as `Final board`.
    Final,
}

/// The role of each board of an answer.
pub(super) struct Repeats(Vec<Role>);

impl Repeats {
    /// Lists the roles that boards with these labels may have, with no repeats first. Only the
    /// start may be repeated with no heading to say so, since a board that fails to change is a
    /// mistake.
    pub(super) fn choices(boards: &[PrintedBoard], labels: &[Option<u64>]) -> Vec<Self> {
        let count = boards.len();
        let mut choices = vec![vec![Role::Own; count]];
        let mut paired = choices[0].clone();
        for (index, pair) in boards.windows(2).enumerate() {
            let labels_agree = labels[index].zip(labels[index + 1]).is_none_or(|(a, b)| a == b);
            if pair[0].is_called_before && !pair[1].is_called_before && labels_agree {
                paired[index] = Role::Before;
            }
        }
        choices.extend(paired.contains(&Role::Before).then_some(paired));
        let mut allow = |index: usize, role: Role| {
            let is_free = |roles: &&Vec<Role>| {
                roles[index.saturating_sub(1)..=index].iter().all(|&it| it == Role::Own)
            };
            let with_role =
                |roles: &Vec<Role>| [&roles[..index], &[role], &roles[index + 1..]].concat();
            let more: Vec<_> = choices.iter().filter(is_free).map(with_role).collect();
            choices.extend(more);
        };
        if let [.., above, last] = boards
            && last.is_called_last
            && !(above.is_called_last && count > 2)
            && labels[count - 1].is_none()
        {
            allow(count - 1, Role::Final);
        }
        if let [None, _, _, ..] | [None, Some(_)] = labels {
            allow(0, Role::Echo);
        }
        choices.into_iter().map(Self).collect()
    }

    /// Leaves out the labels of the repeats. A number over a pair goes to its second board.
    pub(super) fn other_labels(&self, labels: &[Option<u64>]) -> Vec<Option<u64>> {
        let over_pair = |index: usize| {
            labels[index.checked_sub(1).filter(|&above| self.0[above] == Role::Before)?]
        };
        let others = (0..labels.len()).filter(|&index| self.0[index] == Role::Own);
        others.map(|index| labels[index].or_else(|| over_pair(index))).collect()
    }

    /// Numbers every board, given the generations of those that are not repeats. Returns `None` if
    /// a final board would be the start, or would come before `goal`.
    pub(super) fn number_all(&self, others: &[u64], goal: Option<u64>) -> Option<Vec<u64>> {
        let mut next = 0;
        let generation = |role: &Role| match role {
            Role::Own => {
                next += 1;
                Some(others[next - 1])
            }
            Role::Echo => Some(0),
            Role::Before => others[next].checked_sub(1),
            Role::Final => others.last().copied().filter(|&last| last > 0 && Some(last) >= goal),
        };
        self.0.iter().map(generation).collect()
    }
}
