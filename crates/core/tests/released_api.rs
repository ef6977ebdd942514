//! Everything that the released documentation shows. This file stops compiling if a later change
//! removes an item, or alters its type. Add to it with each release. A line changes only together
//! with an upgrade step in the changelog.

#![allow(irrefutable_let_patterns, clippy::type_complexity)]

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use lifescope_core::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The traits that the compiler gives to plain data.
trait Shareable: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Shareable for T {}

/// Requires each function or constant to have a type.
macro_rules! have_types {
    ($($item:path: $type:ty;)*) => { $(let _: $type = $item;)* };
}

/// Requires each struct or variant to have fields of some types.
macro_rules! have_fields {
    ($($owner:ty as $($name:ident)::+ { $($field:ident: $type:ty),* };)*) => {$(
        let _ = |value: $owner| {
            if let $($name)::+ { $($field,)* .. } = value {
                $(let _: $type = $field;)*
            }
        };
    )*};
}

/// Requires each enum to have some variants with no fields.
macro_rules! have_variants {
    ($($enum:path { $($variant:ident),* })*) => { $($(let _ = <$enum>::$variant;)*)* };
}

/// Functions and constants keep their types.
#[test]
fn functions_and_constants_are_kept() {
    have_types! {
        Board::width: fn(&Board) -> Option<u32>;
        Board::height: fn(&Board) -> Option<u32>;
        Board::left: fn(&Board) -> i64;
        Board::top: fn(&Board) -> i64;
        Board::area: fn(&Board) -> Option<Rect>;
        Board::is_bordered: fn(&Board) -> bool;
        Board::wraps: fn(&Board) -> bool;
        Board::holds: fn(&Board, &Pattern) -> bool;
        Board::clip: fn(&Board, &Pattern) -> Pattern;
        Board::is_fertile: fn(&Board, i64, i64) -> bool;
        Pattern::bounds: fn(&Pattern) -> Option<Rect>;
        Pattern::overlaid: fn(&Pattern, &Pattern) -> Pattern;
        Pattern::without: fn(&Pattern, &Pattern) -> Pattern;
        Pattern::cropped: fn(&Pattern, &Rect) -> Pattern;
        Pattern::erased: fn(&Pattern, &Rect) -> Pattern;
        Pattern::translated: fn(&Pattern, i64, i64) -> Pattern;
        Pattern::placed_at: fn(&Pattern, i64, i64) -> Pattern;
        Pattern::transformed: fn(&Pattern, Transform) -> Pattern;
        Pattern::new: fn() -> Pattern;
        Pattern::is_empty: fn(&Pattern) -> bool;
        Pattern::population: fn(&Pattern) -> BigUint;
        Pattern::highest_state: fn(&Pattern) -> u8;
        Pattern::get: fn(&Pattern, i64, i64) -> u8;
        Pattern::with_cell: fn(&Pattern, i64, i64, u8) -> Pattern;
        Rect::new: fn(i64, i64, i64, i64) -> Rect;
        Rect::right: fn(&Rect) -> BigInt;
        Rect::bottom: fn(&Rect) -> BigInt;
        Rect::contains: fn(&Rect, &Rect) -> bool;
        Rect::union: fn(&Rect, &Rect) -> Rect;
        Rect::to_i64: fn(&Rect) -> Option<[i64; 4]>;
        Rule::resolve: fn(&str, &dyn Fn(&str) -> Option<String>) -> Result<Rule, RuleError>;
        Rule::from_rule_file: fn(&str) -> Result<Rule, RuleError>;
        Rule::life: fn() -> Rule;
        Rule::states: fn(&Rule) -> u16;
        Rule::range: fn(&Rule) -> u32;
        Rule::neighbours: fn(&Rule) -> Vec<(i32, i32)>;
        Rule::lattice: fn(&Rule) -> Lattice;
        Rule::color: fn(&Rule, u8) -> Option<[u8; 3]>;
        Rule::rule_file: fn(&Rule) -> Option<&str>;
        Simulation::new: fn(World, Settings) -> Simulation;
        Simulation::advance: fn(&mut Simulation, u64) -> Result<(), EngineError>;
        Simulation::advance_within: fn(&mut Simulation, &BigUint, &Limits) -> Result<(), EngineError>;
        Limits::new: fn(Settings) -> Limits<'static>;
        Limits::with_time_limit: fn(Limits<'static>, Duration) -> Limits<'static>;
        Limits::stop_when: fn(Limits<'static>, fn() -> bool) -> Limits<'static>;
        Limits::on_progress: fn(Limits<'static>, fn(&Progress)) -> Limits<'static>;
        Simulation::generation: fn(&Simulation) -> &BigUint;
        Simulation::world: fn(&Simulation) -> World;
        Transform::apply: fn(Transform, i64, i64) -> (i64, i64);
        World::identify: fn(&World) -> Result<analysis::Identity, EngineError>;
        World::advance: fn(&World, u64) -> Result<World, EngineError>;
        World::new: fn(Pattern, Rule, Board) -> Result<World, WorldError>;
        World::pattern: fn(&World) -> &Pattern;
        World::rule: fn(&World) -> &Rule;
        World::board: fn(&World) -> Board;
        World::generation: fn(&World) -> &BigUint;
        World::notes: fn(&World) -> &Notes;
        World::with_pattern: fn(&World, Pattern) -> Result<World, WorldError>;
        World::with_rule: fn(&World, Rule) -> Result<World, WorldError>;
        World::with_board: fn(&World, Board) -> Result<World, WorldError>;
        World::with_generation: fn(World, u64) -> World;
        World::with_notes: fn(World, Notes) -> World;
        parse_count: fn(&str) -> Result<BigUint, CountError>;
        analysis::Census::count: fn(&analysis::Census, &str) -> u64;
        analysis::Census::total: fn(&analysis::Census) -> u64;
        analysis::Census::tallies: fn(&analysis::Census) -> Vec<analysis::Tally>;
        analysis::Identity::speed: fn(&analysis::Identity) -> Option<String>;
        analysis::Identity::direction: fn(&analysis::Identity) -> Option<&'static str>;
        analysis::Identity::to_json: fn(&analysis::Identity) -> String;
        analysis::Identity::summary: fn(&analysis::Identity) -> String;
        analysis::Kind::name: fn(analysis::Kind) -> &'static str;
        analysis::identify: fn(&World, u64, &Limits) -> Result<analysis::Identity, EngineError>;
        analysis::object_at: fn(&World, i64, i64) -> Option<analysis::Object>;
        check::Mistake::id: fn(check::Mistake) -> &'static str;
        check::Mistake::advice: fn(check::Mistake) -> &'static str;
        check::check: fn(&World, &[u8], Settings) -> Result<check::Verdict, format::ReadError>;
        format::Coordinates::name: fn(format::Coordinates) -> &'static str;
        format::Format::name: fn(format::Format) -> &'static str;
        format::Format::extension: fn(format::Format) -> &'static str;
        format::Format::from_path: fn(&Path) -> Option<format::Format>;
        format::Format::keeps_everything: fn(format::Format) -> bool;
        format::WriteError::Io: fn(io::Error) -> format::WriteError;
        format::read: fn(&[u8], &format::ReadOptions) -> Result<format::Loaded, format::ReadError>;
        format::to_text: fn(&World, format::Format) -> Result<String, format::WriteError>;
        format::write: fn(&World, format::Format, Vec<u8>) -> Result<(), format::WriteError>;
        format::write_generation: fn(&World, Vec<u8>) -> Result<(), format::WriteError>;
        library::Entry::id: fn(&library::Entry) -> String;
        library::Entry::world: fn(&library::Entry) -> World;
        library::Entry::load: fn(&library::Entry, &format::ReadOptions) -> Result<format::Loaded,
            format::ReadError>;
        library::by_apgcode: fn(&str) -> Option<&'static library::Entry>;
        library::entries: fn() -> &'static [library::Entry];
        library::find: fn(&str) -> Option<&'static library::Entry>;
        library::search: fn(&str) -> Vec<&'static library::Entry>;
        library::suggestions: fn(&str) -> Vec<&'static library::Entry>;
        picture::Kind::of_path: fn(&Path) -> Option<picture::Kind>;
        picture::Kind::extension: fn(picture::Kind) -> &'static str;
        picture::PictureError::Engine: fn(EngineError) -> picture::PictureError;
        picture::PictureError::Encoding: fn(String) -> picture::PictureError;
        picture::draw: fn(&World, picture::Kind, &picture::Style, &Limits) ->
            Result<picture::Picture, picture::PictureError>;
        random::SoupName::new: fn(random::Symmetry, u64, u64, f64) -> random::SoupName;
        random::SoupName::seed: fn(random::SoupName) -> u64;
        random::SoupName::index: fn(random::SoupName) -> u64;
        random::SoupName::pattern: fn(random::SoupName) -> Pattern;
        random::SoupNameError::Symmetry: fn(random::SymmetryError) -> random::SoupNameError;
        random::fill: fn(u32, u32, f64, random::Symmetry, u64) -> Pattern;
        random::fresh_seed: fn() -> u64;
        save::save: fn(&World, &Path, format::Format) -> Result<(), format::WriteError>;
        search::Findings::new: fn(&search::Plan) -> search::Findings;
        search::Findings::soups: fn(&search::Findings) -> u64;
        search::Findings::seed: fn(&search::Findings) -> Option<u64>;
        search::Findings::census: fn(&search::Findings) -> &analysis::Census;
        search::Findings::samples:
            for<'a> fn(&'a search::Findings, &str) -> &'a [random::SoupName];
        search::Findings::longest: fn(&search::Findings) -> &[search::Lasting];
        search::Findings::unsettled_count: fn(&search::Findings) -> u64;
        search::Findings::unsettled: fn(&search::Findings) -> &[search::Unsettled];
        search::Findings::merge: fn(&mut search::Findings, search::Findings) -> Result<(),
            search::SearchError>;
        search::Findings::to_json: fn(&search::Findings) -> String;
        search::Findings::from_json: fn(&[u8]) -> Result<search::Findings, search::SearchError>;
        search::Plan::new: fn(u64, u64) -> search::Plan;
        search::Plan::indices: fn(&search::Plan) -> Range<u64>;
        search::SearchError::Plan: fn(String) -> search::SearchError;
        search::SearchError::Unreadable: fn(String) -> search::SearchError;
        search::SearchError::DifferentRules: fn(String, String) -> search::SearchError;
        search::SearchError::Overlap: fn(String) -> search::SearchError;
        search::SearchError::Engine: fn(EngineError) -> search::SearchError;
        search::search: fn(&search::Plan, Settings) -> Result<search::Findings,
            search::SearchError>;
        search::search_into: fn(&mut search::Findings, &search::Plan, &Limits, fn(&search::Findings))
            -> Result<(), search::SearchError>;
        source::load: fn(PathBuf, &format::ReadOptions) -> Result<format::Loaded,
            format::ReadError>;
        source::load_file: fn(&Path, &format::ReadOptions) -> Result<format::Loaded,
            format::ReadError>;
        Board::INFINITE: Board;
        Board::CLASSIC: Board;
        Board::GRID: Board;
        Transform::ALL: [Transform; 8];
        analysis::DEFAULT_MAX_GENERATIONS: u64;
        picture::Theme::ALL: &[picture::Theme];
        random::Symmetry::C1: random::Symmetry;
    }
    let cells: Vec<Cell> = Pattern::from_iter([(1, 2)]).cells().expect("a small pattern").collect();
    assert_eq!(cells, [Cell { x: 1, y: 2, state: 1 }]);
    assert!(Rule::presets().any(|name: &'static str| name == "HighLife"));
}

/// Fields and variants keep their names and types.
#[test]
fn fields_and_variants_are_kept() {
    have_fields! {
        Cell as Cell { x: i64, y: i64, state: u8 };
        EngineError as EngineError::Stopped { generation: BigUint };
        EngineError as EngineError::OutOfMemory { generation: BigUint, budget: usize };
        Notes as Notes { name: Option<String>, author: Option<String>, comments: Vec<String> };
        Rect as Rect { x: BigInt, y: BigInt, width: BigInt, height: BigInt };
        RuleError as RuleError::Malformed { text: String, cause: String, example: &'static str };
        RuleError as RuleError::Unknown { name: String };
        RuleError as RuleError::Unsupported { name: &'static str };
        RuleError as RuleError::File { name: String, line: usize, cause: String, remedy: &'static
            str };
        Settings as Settings { engine: EngineChoice, memory: Option<usize>, threads: Option<usize>
            };
        WorldError as WorldError::DoesNotFit { bounds: Box<Rect>, board: Board };
        WorldError as WorldError::UnknownState { state: u8, rule: Rule };
        WorldError as WorldError::RangeTooLong { rule: Rule, board: Board };
        WorldError as WorldError::NeedsBounds { rule: Rule };
        analysis::Identity as analysis::Identity { kind: analysis::Kind, name: Option<&'static str>,
            period: Option<u64>, displacement: Option<(i64, i64)>, apgcode: Option<String>,
            lifespan: Option<BigUint>, final_population: Option<BigUint>, census:
            Option<analysis::Census>, emits: Option<analysis::Census>, population_range:
            Option<(u64, u64)>, symmetry: Option<String>, heat: Option<f64>, volatility:
            Option<f64>, last_seen: Option<(BigUint, BigUint)> };
        analysis::Object as analysis::Object { cells: Pattern, apgcode: Option<String>, name:
            Option<&'static str> };
        analysis::Tally<'static> as analysis::Tally { apgcode: &'static str, name: Option<&'static
            str>, count: u64 };
        check::Difference as check::Difference { generation: u64, line: usize, wrong_squares: u64,
            row: i64, column: i64, should_live: bool, neighbourhood: Vec<String>, reason: String };
        check::Verdict as check::Verdict { generations: Vec<u64>, difference:
            Option<check::Difference>, mistake: Option<check::Mistake> };
        format::Loaded as format::Loaded { world: World, messages: Vec<Message> };
        format::ReadError as format::ReadError { origin: Option<String>, line: Option<usize>, cause:
            String };
        format::ReadOptions as format::ReadOptions { rule: Option<String>, board: Option<Board>,
            default_board: Board, coordinates: Option<format::Coordinates>, at: Option<(i64, i64)>,
            rule_folders: Vec<PathBuf>, entry: Option<String>, seed: Option<u64>, density:
            Option<f64> };
        format::WriteError as format::WriteError::Unsuitable { cause: String, instead:
            format::Format };
        library::Claim as library::Claim { kind: &'static str, period: Option<u64>, displacement:
            Option<(i64, i64)>, lifespan: Option<u64>, final_population: Option<u64>, apgcode:
            Option<&'static str> };
        library::Entry as library::Entry { name: &'static str, aliases: Vec<&'static str>, category:
            &'static str, discoverer: Option<&'static str>, year: Option<u16>, description: &'static
            str, rule: Option<&'static str>, claim: library::Claim };
        picture::Picture as picture::Picture { bytes: Vec<u8>, width: usize, height: usize, frames:
            u32, loops: bool };
        picture::PictureError as picture::PictureError::TooLarge { limit: &'static str, remedy:
            &'static str };
        picture::Style as picture::Style { theme: picture::Theme, grid: bool, cell_size:
            Option<u32>, size: u32, region: Option<Rect>, crop: bool, frames: Option<u32>, step:
            u64, rate: u32 };
        search::Lasting as search::Lasting { soup: random::SoupName, lifespan: u64 };
        search::Plan as search::Plan { soups: u64, seed: u64, rule: Rule, symmetry:
            random::Symmetry, density: f64, max_generations: u64, shard: (u64, u64) };
        search::Unsettled as search::Unsettled { soup: random::SoupName, grows: bool };
    }
    have_variants! {
        CountError { Malformed, TooLarge }
        EngineChoice { Auto, Dense, HashLife, Reference }
        Transform { Identity, RotateRight, RotateHalf, RotateLeft, FlipX, FlipY, Transpose,
            AntiTranspose }
        analysis::Kind { Empty, StillLife, Oscillator, Spaceship, Dies, Settles, Grows, Unknown }
        check::Mistake { OffByOne, Swapped, FertileBorder, Wrapping, NotWrapping, InPlace,
            CountsItself }
        format::Coordinates { RowColumn, RowColumnFromOne, Xy, XyFromOne }
        format::Format { Rle, Cells, Life106, Macrocell, Grid, Apgcode }
        picture::Kind { Png, Svg, Gif }
        picture::Theme { Dark, Light, ColorBlind }
        random::SoupNameError { Malformed }
    }
    // These may be built and matched in full, so they cannot gain a field or a variant.
    let [x, y, width, height] = [1, 2, 3, 4].map(BigInt::from);
    assert_eq!(Rect { x, y, width, height }, Rect::new(1, 2, 3, 4));
    use Transform::*;
    let (Identity | RotateRight | RotateHalf | RotateLeft | FlipX | FlipY | Transpose
    | AntiTranspose) = Transform::ALL[0];
}

/// Types keep their traits. The bounds are checked although the function is never called.
#[allow(dead_code)]
fn traits_are_kept()
where
    Board: Shareable + FromStr<Err = BoardError> + Display + Copy + Debug + Eq + Hash + Default,
    BoardError: Shareable + Clone + Eq + Error,
    Cell: Shareable + Copy + Debug + Eq + Hash,
    CountError: Shareable + Clone + Eq + Error,
    EngineChoice: Shareable + Copy + Debug + Default + Eq + Hash,
    EngineError: Shareable + Clone + Eq + Error,
    Notes: Shareable + Clone + Debug + Default + Eq,
    Pattern:
        Shareable + Eq + Clone + Default + FromIterator<Cell> + FromIterator<(i64, i64)> + Debug,
    Rect: Shareable + Clone + Debug + Default + Eq + Hash,
    Rule: Shareable + FromStr<Err = RuleError> + Clone + Default + Eq + Display + Debug,
    RuleError: Shareable + Clone + Eq + Error,
    Settings: Shareable + Copy + Debug + Default + Eq,
    Simulation: Send,
    Transform: Shareable + Copy + Debug + Eq + Hash,
    World: Shareable + Clone + Debug + Default + Eq,
    WorldError: Shareable + Clone + Eq + Error,
    analysis::Census:
        Shareable + Clone + Debug + Default + Eq + Serialize + DeserializeOwned + Display,
    analysis::Identity: Shareable + Clone + Debug + Default + PartialEq + Display,
    analysis::Kind: Shareable + Copy + Debug + Default + Eq + Hash,
    analysis::Object: Shareable + Clone + Debug + Eq,
    analysis::Tally<'static>: Shareable + Copy + Debug + Eq + Display,
    check::Difference: Shareable + Clone + Debug + Eq,
    check::Mistake: Shareable + Copy + Debug + Eq + Hash + Display,
    check::Verdict: Shareable + Clone + Debug + Eq,
    format::Coordinates:
        Shareable + Copy + Debug + Default + Eq + Hash + FromStr<Err = String> + Display,
    format::Format:
        Shareable + Copy + Debug + Default + Eq + Hash + FromStr<Err = String> + Display,
    format::Loaded: Shareable + Clone + Debug,
    format::ReadError: Shareable + Clone + Eq + Error,
    format::ReadOptions: Shareable + Clone + Debug + Default + PartialEq,
    format::WriteError: Send + Sync + Error + From<io::Error>,
    library::Claim: Shareable + Clone + Debug + Default + Eq,
    library::Entry: Shareable + Clone + Debug + Default + Eq,
    picture::Kind: Shareable + Copy + Debug + Eq + Hash,
    picture::Picture: Shareable + Clone + Debug + Display,
    picture::PictureError: Shareable + Error + From<EngineError>,
    picture::Style: Shareable + Clone + Debug + Eq + Default,
    picture::Theme: Shareable
        + Copy
        + Debug
        + Default
        + Eq
        + Hash
        + Display
        + FromStr<Err = picture::ThemeError>,
    picture::ThemeError: Shareable + Clone + Eq + Error,
    random::SoupName: Shareable
        + Copy
        + Debug
        + Eq
        + Ord
        + Hash
        + Serialize
        + DeserializeOwned
        + FromStr<Err = random::SoupNameError>
        + TryFrom<String>
        + Display,
    random::SoupNameError: Shareable + Clone + Eq + Error + From<random::SymmetryError>,
    random::Symmetry: Shareable
        + Copy
        + Debug
        + Eq
        + Hash
        + Default
        + FromStr<Err = random::SymmetryError>
        + Display,
    random::SymmetryError: Shareable + Clone + Eq + Error,
    search::Findings:
        Shareable + Clone + Debug + PartialEq + Serialize + DeserializeOwned + Display,
    search::Lasting: Shareable + Clone + Debug + PartialEq + Serialize + DeserializeOwned,
    search::Plan: Shareable + Clone + Debug + PartialEq,
    search::SearchError: Shareable + Clone + Eq + Error + From<EngineError>,
    search::Unsettled: Shareable + Clone + Debug + PartialEq + Serialize + DeserializeOwned,
{
}
