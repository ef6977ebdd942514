//! What an action returns to a program that has no screen.

use lifescope_core::Board;
use lifescope_workbench::{Action, Outcome, Problem, Source, Tool};

use crate::{BLINKER, GLIDER, User, moved, square};

/// Starts an action's job, and returns its result once it has ended.
fn result_of(user: &mut User, action: Action) -> Result<(), Problem> {
    let Ok(Outcome::Started(mut job)) = user.workbench.act(action) else { panic!("no job") };
    assert_eq!(job.result(), None);
    user.settle();
    job.result().expect("the job has ended")
}

/// Cells are named by their coordinates, wherever the camera is and however far it is zoomed out.
#[test]
fn cells_are_drawn_out_of_view() {
    let mut user = User::on(Board::INFINITE, &[]);
    user.act(Action::Zoom(-30));
    let stroke = [Action::Press(square((5000, 7))), Action::Point(Some(square((5002, 7))))];
    for action in stroke.into_iter().chain([Action::Release]) {
        assert!(matches!(user.workbench.act(action), Ok(Outcome::Done)));
    }
    assert_eq!(user.cells(), moved(&BLINKER, 5001, 7));
    user.act(Action::SetTool(Tool::Flood));
    user.act(Action::Press(square((5001, 7))));
    assert_eq!(user.cells(), []);
}

/// A refusal is returned, and not shown.
#[test]
fn a_refusal_is_returned() {
    let mut user = User::on(Board::INFINITE, &GLIDER);
    let refusal = user.workbench.act(Action::Save("glider.doc".into())).unwrap_err();
    assert!(refusal.text.starts_with("End the file's name"));
    user.act(Action::Go);
    let refusal = user.workbench.act(Action::Press(square((9, 9)))).unwrap_err();
    assert!(refusal.text.contains("while it runs"));
    assert!(user.notice().is_none());
}

/// A job says whether it succeeded, failed or was cancelled.
#[test]
fn a_job_has_a_result() {
    let mut user = User::on(Board::INFINITE, &GLIDER);
    assert_eq!(result_of(&mut user, Action::GoTo(400_u32.into())), Ok(()));
    assert_eq!(user.cells(), moved(&GLIDER, 100, 100));
    let problem = result_of(&mut user, Action::Open(Source::Name("glidder".into()))).unwrap_err();
    assert!(problem.to_string().contains("glidder"));
    let Ok(Outcome::Started(mut job)) = user.workbench.act(Action::Step) else { panic!("no job") };
    user.act(Action::Cancel);
    assert!(job.result().unwrap().unwrap_err().to_string().contains("stopped"));
}

/// The pointer stays under the mouse while the view moves, and the Pan tool drags the view.
#[test]
fn the_mouse_keeps_its_pixel() {
    let mut user = User::drawing(&[]);
    let pixel = user.pixel((3, 4));
    let side = user.camera().cell_size() as i32;
    user.workbench.point_at(Some(pixel));
    user.act(Action::Pan([2 * side, 0]));
    assert_eq!(user.pointed_square(), Some(square((1, 4))));
    user.act(Action::SetTool(Tool::Pan));
    user.drag((1, 4), (6, 4));
    assert_eq!(user.pointed_square(), Some(square((1, 4))));
    assert_eq!(user.camera().square_at(pixel), square((-4, 4)));
}
