//! The kinds of job. Each is a type that holds the job's data and does its work.

mod advance;
mod autosave;
mod fill;
mod find;
mod find_object;
mod forecast;
mod identify;
mod parts;
mod read;
mod soups;
mod write;

pub(crate) use advance::{Advance, Advanced, FreeSimulation};
pub(crate) use autosave::{Encode, Store};
pub(crate) use fill::FillArea;
pub(crate) use find::{Find, Finding};
pub(crate) use find_object::{FindObject, Found};
pub(crate) use forecast::Forecast;
pub use identify::Identification;
pub(crate) use identify::{FindPeriod, Identify, NameObject, Pointed, PredictFate};
pub(crate) use parts::{AdvancePart, FindLanes, FitPart};
pub(crate) use read::{DrawPreview, Open, Opened, Paste, SearchFolder};
pub(crate) use soups::SearchSoups;
pub(crate) use write::{Contents, Export, Save, Saved, Written};
