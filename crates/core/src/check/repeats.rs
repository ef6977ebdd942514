//! Finds the boards of an answer that show a generation for a second time, on purpose.

use super::answer::read::PrintedBoard;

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
    /// Returns the boards' roles, or `None` if no board looks like a repeat. Only the start may be
    /// repeated with no heading to say so, since a board that fails to change is a mistake.
    pub(super) fn find(boards: &[PrintedBoard]) -> Option<Self> {
        let mut roles = vec![Role::Own; boards.len()];
        if let [.., above, last] = boards
            && (last.is_called_last && last.number.is_none() && last.cells == above.cells)
        {
            roles[boards.len() - 1] = Role::Final;
        }
        for (index, (board, next)) in boards.iter().zip(&boards[1..]).enumerate() {
            let is_pair = board.is_called_before && !next.is_called_before;
            let numbers_agree = board.number.zip(next.number).is_none_or(|(a, b)| a == b);
            if is_pair && numbers_agree && roles[index + 1] == Role::Own {
                roles[index] = Role::Before;
            }
        }
        if let [echo, start, next, ..] = boards
            && (echo.number.is_none() && echo.cells == start.cells && start.cells != next.cells)
        {
            roles[0] = Role::Echo;
        }
        roles.iter().any(|&role| role != Role::Own).then_some(Self(roles))
    }

    /// Leaves out the headings of the repeats. A number over a pair goes to its second board.
    pub(super) fn other_headings(&self, headings: &[Option<u64>]) -> Vec<Option<u64>> {
        let over_pair = |index: usize| {
            headings[index.checked_sub(1).filter(|&above| self.0[above] == Role::Before)?]
        };
        let others = (0..headings.len()).filter(|&index| self.0[index] == Role::Own);
        others.map(|index| headings[index].or_else(|| over_pair(index))).collect()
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
