// Draws a player's picture on a canvas.

/** Draws the cells, and the text over them. */
function drawPicture(canvas, { pixels, texts }) {
  // A worker's picture may be from before the canvas was resized.
  if (pixels.length !== 4 * canvas.width * canvas.height) return;
  const context = canvas.getContext('2d');
  context.putImageData(new ImageData(pixels, canvas.width), 0, 0);
  Object.assign(context, { textAlign: 'center', textBaseline: 'middle', lineJoin: 'round' });
  for (const { words, middle: [x, y], size, color, outline, ring, disc } of texts) {
    if (ring || disc) {
      Object.assign(context, { fillStyle: `rgb(${disc})`, strokeStyle: `rgb(${ring})`, lineWidth: size / 9 });
      context.beginPath();
      context.arc(x - 0.5, y - 0.5, size * 0.7, 0, 2 * Math.PI);
      if (disc) context.fill();
      else context.stroke();
    }
    Object.assign(context, { font: `600 ${size}px system-ui, sans-serif`, lineWidth: size / 2.5 });
    Object.assign(context, { fillStyle: `rgb(${color})`, strokeStyle: `rgb(${outline})` });
    words.split('\n').forEach((line, index, lines) => {
      const place = [x, y + (index - (lines.length - 1) / 2) * size * 1.2];
      if (outline) context.strokeText(line, ...place);
      context.fillText(line, ...place);
    });
  }
}
