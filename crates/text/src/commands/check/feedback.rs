//! One pupil's marks, and the page of feedback on them.

use std::io::{self, Write};

use lifescope_core::check::Verdict;
use serde_json::{Value, json};

use super::folders::Named;
use super::report::{self, Checked};

/// A pupil, and the answer to each starting board.
pub(super) struct Marks {
    pub(super) pupil: Named,
    pub(super) answers: Vec<Checked>,
}

impl Marks {
    /// Counts the right answers.
    pub(super) fn right(&self) -> usize {
        self.answers.iter().filter(|answer| answer.is_right()).count()
    }

    /// Returns a wrong answer's verdict, if there is one. All of them name the same mistakes.
    fn wrong_verdict(&self) -> Option<&Verdict> {
        self.answers
            .iter()
            .filter_map(Checked::verdict)
            .find(|verdict| verdict.difference.is_some())
    }

    /// Names the mistakes that explain all the answers, if any do.
    pub(super) fn mistakes(&self) -> Option<String> {
        report::name_mistakes(self.wrong_verdict()?)
    }

    /// Writes the feedback: the mark, the likely mistake, and what was found on each board.
    pub(super) fn write_feedback(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}: {} of {} right", self.pupil.name, self.right(), self.answers.len())?;
        match self.wrong_verdict() {
            Some(verdict) if verdict.mistake.is_some() => {
                report::write_mistakes(verdict, "what you printed", out)?
            }
            Some(_) => writeln!(
                out,
                "\nNo common mistake explains what you printed. Start from the first wrong square."
            )?,
            None => {}
        }
        self.answers.iter().try_for_each(|answer| {
            writeln!(out)?;
            answer.write_finding(out)
        })
    }

    /// Describes the marks as a JSON object.
    pub(super) fn to_json(&self, starts: &[Named]) -> Value {
        let answer = |(start, answer): (&Named, &Checked)| {
            let mut fields = answer.to_json();
            fields["board"] = json!(start.name);
            fields
        };
        let verdict = self.wrong_verdict();
        json!({
            "pupil": self.pupil.name,
            "right": self.right(),
            "total": self.answers.len(),
            "mistake": verdict.and_then(|it| it.mistake).map(|mistake| mistake.id()),
            "edge_mistake": verdict.and_then(|it| it.edge_mistake).map(|mistake| mistake.id()),
            "answers": starts.iter().zip(&self.answers).map(answer).collect::<Value>(),
        })
    }
}
