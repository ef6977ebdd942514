// Draws a player's picture on a canvas.

/** The angle between an arrow and each side of its head. */
const HEAD_ANGLE = Math.PI / 6;

/** Draws the cells, and what goes over them. */
function drawPicture(canvas, { size: [width, height], pixels, figures, labels, counts }) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext('2d');
  context.putImageData(new ImageData(pixels, width), 0, 0);
  Object.assign(context, { textAlign: 'center', textBaseline: 'middle', lineJoin: 'round', lineCap: 'round' });
  for (const [things, draw] of [[counts, drawCount], [figures, drawFigure], [labels, drawLabel]]) {
    for (const thing of things) {
      context.save();
      context.globalAlpha = thing.opacity ?? 1;
      draw(context, thing);
      context.restore();
    }
  }
}

/** Draws a cell's neighbour count, with any ring or disc. */
function drawCount(context, { words, middle: [x, y], size, color, ring, disc }) {
  if (ring || disc) {
    Object.assign(context, { fillStyle: `rgb(${disc})`, strokeStyle: `rgb(${ring})`, lineWidth: size / 9 });
    context.beginPath();
    context.arc(x - 0.5, y - 0.5, size * 0.7, 0, 2 * Math.PI);
    if (disc) context.fill();
    else context.stroke();
  }
  Object.assign(context, { font: `600 ${size}px system-ui, sans-serif`, fillStyle: `rgb(${color})` });
  context.fillText(words, x, y);
}

/** Draws a label, whose first line is level with its middle. */
function drawLabel(context, { words, middle, size, angle, align, color, outline }) {
  context.translate(...middle);
  context.rotate(angle);
  Object.assign(context, { font: `${size}px Arial, system-ui, sans-serif`, textAlign: align, lineWidth: size / 4 });
  Object.assign(context, { fillStyle: `rgb(${color})`, strokeStyle: `rgb(${outline})` });
  const lines = words.split('\n');
  const width = Math.max(...lines.map((line) => context.measureText(line).width));
  const x = { left: -width / 2, center: 0, right: width / 2 }[align];
  if (outline) lines.forEach((line, index) => context.strokeText(line, x, index * size));
  lines.forEach((line, index) => context.fillText(line, x, index * size));
}

/** Draws an arrow or a polygon. */
function drawFigure(context, { points, head, isFilled, size, color, outline }) {
  context.beginPath();
  points.forEach((point) => context.lineTo(...point));
  if (head) {
    const [[tailX, tailY], [x, y]] = points;
    const length = head * Math.hypot(tailX - x, tailY - y);
    const backwards = Math.atan2(tailY - y, tailX - x);
    for (const angle of [backwards - HEAD_ANGLE, backwards + HEAD_ANGLE]) {
      context.moveTo(x, y);
      context.lineTo(x + length * Math.cos(angle), y + length * Math.sin(angle));
    }
  }
  if (isFilled) return Object.assign(context, { fillStyle: `rgb(${color})` }).fill();
  if (outline) Object.assign(context, { strokeStyle: `rgb(${outline})`, lineWidth: size + 2 }).stroke();
  Object.assign(context, { strokeStyle: `rgb(${color})`, lineWidth: size }).stroke();
}
