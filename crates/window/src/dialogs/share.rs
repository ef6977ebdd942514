//! The dialog that asks which web page an exercise's link should open. A page knows its own address.

use eframe::egui::Ui;
use lifescope_workbench::link_to;

use super::form::{focus_if_free, is_confirmed};
use crate::controls::Controls;
use crate::message::Message;
use crate::screen::Screen;
use crate::style::text_field;

/// Shows the dialog for an exercise's `text`, with the `address` typed so far.
pub(super) fn show(controls: &mut Controls<'_>, ui: &mut Ui, text: &str, address: &mut String) {
    ui.set_width(Screen::of(ui.ctx()).dialog_width(420.0));
    ui.heading("Copy a link to the exercise");
    ui.label("Where does your class open the Lifescope web page?");
    let field = text_field(address).hint_text("https://…").desired_width(f32::INFINITY);
    focus_if_free(&ui.add(field.margin(4)).accessible_name("Address"));
    if is_confirmed(ui, "Copy the link", address.contains("://")) {
        controls.send(Message::CopyLink(link_to(address, text)));
        ui.close();
    }
}
