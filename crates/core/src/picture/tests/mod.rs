//! Pictures are decoded again, and compared with the cells.

use super::*;
use crate::engine::Limits;
use crate::{BigInt, Board, EngineError, Notes, Pattern, Rect, Rule, World};

/// A glider that flies down and to the right.
const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

/// Returns a world of Life on the infinite plane.
fn world_of(cells: impl IntoIterator<Item = (i64, i64)>) -> World {
    World::default().with_pattern(cells.into_iter().collect()).unwrap()
}

/// Draws a picture that is expected to work.
fn drawn(world: &World, kind: Kind, style: &Style) -> Picture {
    draw(world, kind, style, &Limits::default()).unwrap()
}

/// Decodes a PNG file into its colours, row by row.
fn png_colors(picture: &Picture) -> Vec<Color> {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(&picture.bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut bytes = vec![0; picture.width * picture.height * 3];
    decoder.read_info().unwrap().next_frame(&mut bytes).unwrap();
    bytes.as_chunks().0.to_vec()
}

/// Decodes a GIF file into each frame's colour numbers.
fn gif_frames(picture: &Picture) -> Vec<Vec<u8>> {
    let decoder = gif::Decoder::new(&picture.bytes[..]).unwrap();
    decoder.into_iter().map(|frame| frame.unwrap().buffer.into_owned()).collect()
}

/// A glider is drawn large, with each cell in its place and in the theme's colours.
#[test]
fn a_png_shows_each_cell() {
    let picture = drawn(&world_of(GLIDER), Kind::Png, &Style::default());
    assert_eq!((picture.width, picture.height), (7 * 32 + 1, 7 * 32 + 1));
    let colors = png_colors(&picture);
    let palette = Theme::Light.palette();
    for (x, y) in (0..49).map(|index| (index % 7, index / 7)) {
        let is_alive = GLIDER.contains(&(x as i64 - 2, y as i64 - 2));
        let expected = if is_alive { palette.alive } else { palette.dead };
        assert_eq!(colors[(y * 32 + 16) * picture.width + x * 32 + 16], expected);
    }
    assert_ne!(colors[32], palette.dead, "a grid line");
}

/// The region, cell size, theme and grid are as asked.
#[test]
fn the_style_is_followed() {
    let region = Some(Rect::new(1, 0, 2, 1));
    let style =
        Style { region, cell_size: Some(5), grid: false, theme: Theme::Dark, ..Style::default() };
    let Palette { alive, dead, .. } = Theme::Dark.palette();
    let row = [[alive; 5], [dead; 5]].concat();
    assert_eq!(png_colors(&drawn(&world_of(GLIDER), Kind::Png, &style)), row.repeat(5));
}

/// A pattern of any width is zoomed out to the size asked for, and its lone cells still show.
#[test]
fn a_huge_pattern_is_zoomed_out() {
    let far = BigInt::from(10).pow(40);
    let pattern = Pattern::new().with_cell(0, 0, 1).with_cell(far.clone(), far, 1);
    let world = World::default().with_pattern(pattern).unwrap();
    let picture = drawn(&world, Kind::Png, &Style::default());
    assert!((500..=1000).contains(&picture.width));
    let dead = Theme::Light.palette().dead;
    assert_eq!(png_colors(&picture).iter().filter(|&&color| color != dead).count(), 2);

    let style = Style { cell_size: Some(1), ..Style::default() };
    let refused = draw(&world, Kind::Png, &style, &Limits::default()).unwrap_err();
    assert!(refused.to_string().contains("16,384 pixels"));
}

/// An SVG has a rectangle for each run of cells, and a name cannot put markup into it.
#[test]
fn an_svg_keeps_text_as_text() {
    let notes = Notes { name: Some("</title><script>&\u{1b}".into()), ..Notes::default() };
    let picture = drawn(&world_of(GLIDER).with_notes(notes), Kind::Svg, &Style::default());
    let text = String::from_utf8(picture.bytes).unwrap();
    assert!(text.contains("<title>&lt;/title&gt;&lt;script&gt;&amp; </title>"));
    assert!(text.contains("d=\"M3 2h1v1h-1zM4 3h1v1h-1zM2 4h3v1h-3z\""));
}

/// A spaceship is drawn for one period, and a second period would repeat it pixel for pixel.
#[test]
fn a_spaceship_loops_without_a_seam() {
    let on_grid = world_of(GLIDER).with_board(Board::GRID).unwrap();
    for (world, crop) in [(world_of(GLIDER), false), (on_grid, true)] {
        let once = drawn(&world, Kind::Gif, &Style { crop, ..Style::default() });
        assert_eq!((once.frames, once.loops), (4, true));
        let twice = drawn(&world, Kind::Gif, &Style { crop, frames: Some(8), ..Style::default() });
        let frames = gif_frames(&once);
        assert!(frames.windows(2).all(|pair| pair[0] != pair[1]));
        assert!(gif_frames(&twice) == [frames.clone(), frames].concat());
    }
}

/// On a torus a glider loops when it is back where it started, and with a longer step it takes
/// fewer frames.
#[test]
fn a_glider_on_a_torus_loops_when_it_returns() {
    let world = world_of(GLIDER).with_board("torus:8x8".parse().unwrap()).unwrap();
    assert_eq!(drawn(&world, Kind::Gif, &Style::default()).frames, 32);
    assert_eq!(drawn(&world, Kind::Gif, &Style { step: 6, ..Style::default() }).frames, 16);
    let wide = world_of(GLIDER).with_board("torus:17x19".parse().unwrap()).unwrap();
    let style = Style { cell_size: Some(1), ..Style::default() };
    assert_eq!(drawn(&wide, Kind::Gif, &style).frames, 4 * 17 * 19);
}

/// A pattern that is not periodic gets a hundred frames, and its drawing can be stopped.
#[test]
fn other_patterns_get_a_hundred_frames() {
    let world = world_of([(0, 0), (1, 0), (2, 0), (1, 1)]);
    let picture = drawn(&world, Kind::Gif, &Style { cell_size: Some(2), ..Style::default() });
    assert_eq!((gif_frames(&picture).len(), picture.loops), (100, false));
    let stopped = draw(&world, Kind::Gif, &Style::default(), &Limits::default().stop_when(|| true));
    assert!(matches!(stopped, Err(PictureError::Engine(EngineError::Stopped { .. }))));
}

/// A gun, a rake or a puffer loops over its period, as does what leaves a trail.
#[test]
fn guns_and_rakes_loop() {
    for (name, rule, period) in [
        ("gosper-glider-gun", "Life", 30),
        ("space-rake", "Life", 20),
        ("puffer-train", "Life", 140),
        ("gosper-glider-gun", "LifeHistory", 30),
        ("pentadecathlon", "LifeSuper", 15),
    ] {
        let world = crate::library::find(name).unwrap().world();
        let world = world.with_rule(rule.parse().unwrap()).unwrap();
        let picture =
            draw(&world, Kind::Gif, &Style { size: 200, ..Style::default() }, &Limits::default())
                .unwrap();
        assert_eq!((picture.frames, picture.loops), (period, true), "{name}");
    }
}

/// A worksheet gives away nothing after its first board, and its numbers are never negative.
#[test]
fn a_worksheet_is_blank_after_its_first_board() {
    let blinker = crate::library::find("blinker").unwrap().world();
    let in_corner =
        World::new(blinker.pattern().placed_at(-3, -2), Rule::life(), "7x5".parse().unwrap());
    let style = Style { crop: true, ..Style::default() };
    for world in [blinker, in_corner.unwrap()] {
        let draw = |is_worksheet, panels| {
            let handout = Handout { numbers: true, is_worksheet, ..Handout::new(panels) };
            let picture = handout.draw(&world, Kind::Svg, &style, &Limits::default()).unwrap();
            String::from_utf8(picture.bytes).unwrap()
        };
        let alive = svg::hex(style.theme.palette().alive);
        let [first, worksheet, handout] = [draw(false, 1), draw(true, 2), draw(false, 2)];
        assert_eq!(worksheet.matches(&alive).count(), first.matches(&alive).count());
        assert!(handout.matches(&alive).count() > first.matches(&alive).count());
        assert!(worksheet.contains(">Generation 1, population ___<"));
        assert!(worksheet.contains(">0<") && !worksheet.contains(">-"));
    }
}

/// A handout has a caption for each generation, and each cell's count.
#[test]
fn a_handout_has_captions_and_counts() {
    let blinker = crate::library::find("blinker").unwrap().world();
    let handout = Handout { counts: true, ..Handout::new(2) };
    let draw = |kind| handout.draw(&blinker, kind, &Style::default(), &Limits::default()).unwrap();
    let text = String::from_utf8(draw(Kind::Svg).bytes).unwrap();
    assert!(text.contains(">Generation 1, population 3<"));
    assert_eq!([">1<", ">2<", ">3<"].map(|count| text.matches(count).count()), [16, 10, 4]);
    assert_eq!(draw(Kind::Png).width, draw(Kind::Svg).width);
}
