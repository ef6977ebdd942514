//! A page of pictures and text, and its PNG and SVG files.

use super::layout::Layout;
use super::output::PictureError;
use super::svg::{self, hex};
use super::theme::Color;
use crate::model::world::World;

/// A line of ASCII text with no markup in it.
pub(super) struct Label {
    pub(super) text: String,
    pub(super) middle: [usize; 2],
    pub(super) color: Color,
    pub(super) is_small: bool,
}

/// A page. Positions are in pixels.
pub(super) struct Sheet<'a> {
    pub(super) size: [usize; 2],
    pub(super) background: Color,
    /// Each picture's top-left corner, and what it shows.
    pub(super) panels: Vec<([usize; 2], &'a World)>,
    pub(super) labels: Vec<Label>,
}

impl Sheet<'_> {
    /// Returns the text of an SVG file, with each picture laid out alike.
    pub(super) fn svg(&self, layout: &Layout) -> Result<String, PictureError> {
        let [width, height] = self.size;
        let mut text = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" text-anchor=\"middle\">\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n",
            hex(self.background)
        );
        for ([x, y], world) in &self.panels {
            text += &format!(
                "<g transform=\"translate({x} {y})\">\n{}</g>\n",
                svg::svg(world, layout)?
            );
        }
        for Label { text: words, middle: [x, y], color, is_small } in &self.labels {
            let size = if *is_small { 12 } else { 16 };
            let fill = hex(*color);
            text += &format!(
                "<text x=\"{x}\" y=\"{}\" font-size=\"{size}\" fill=\"{fill}\">{words}</text>\n",
                y + size / 3
            );
        }
        Ok(text + "</svg>\n")
    }

    /// Returns the bytes of a PNG file, with each picture laid out alike.
    #[cfg(feature = "pictures")]
    pub(super) fn png(&self, layout: &Layout) -> Result<Vec<u8>, PictureError> {
        use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

        let [width, height] = self.size;
        let mut pixels = vec![self.background; width * height];
        for &([x, y], world) in &self.panels {
            for (row, numbers) in
                layout.pixels(world.pattern(), [0.0; 2]).chunks(layout.size()[0]).enumerate()
            {
                let line = pixels[(y + row) * width + x..].iter_mut();
                line.zip(numbers)
                    .for_each(|(pixel, &number)| *pixel = layout.colors[usize::from(number)]);
            }
        }
        for Label { text, middle: [x, y], color, is_small } in &self.labels {
            let size = if *is_small { RasterHeight::Size16 } else { RasterHeight::Size20 };
            let advance = get_raster_width(FontWeight::Regular, size);
            let corner = (y - size.val() / 2) * width + x.saturating_sub(text.len() * advance / 2);
            for (index, glyph) in
                text.chars().filter_map(|c| get_raster(c, FontWeight::Regular, size)).enumerate()
            {
                for (row, levels) in glyph.raster().iter().enumerate() {
                    for (pixel, &level) in
                        pixels.iter_mut().skip(corner + row * width + index * advance).zip(*levels)
                    {
                        *pixel = super::theme::blend(*pixel, *color, f32::from(level) / 255.0);
                    }
                }
            }
        }
        super::encode::png(self.size, None, pixels.as_flattened())
    }

    /// Says that this build has no PNG encoder.
    #[cfg(not(feature = "pictures"))]
    pub(super) fn png(&self, _: &Layout) -> Result<Vec<u8>, PictureError> {
        super::encode::png(self.size, None, &[])
    }
}
