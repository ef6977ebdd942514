// The viewer's markup and style, which live in its shadow tree.

/** Returns a button with a picture, given as an SVG path in a square of 16. */
function iconButton(id, label, path) {
  return `<button id="${id}" aria-label="${label}" title="${label}"><svg viewBox="0 0 16 16"><path d="${path}"/></svg></button>`;
}

const PLAY_PATH = 'M4 2l10 6-10 6z';
const PAUSE_PATH = 'M3 2h4v12H3zM9 2h4v12H9z';

const TEMPLATE = `
<style>
  :host { display: grid; width: 480px; max-width: 100%; margin-block: 0.75em; }
  :host([hidden]), [hidden] { display: none !important; }
  #box {
    --back: #f6f7f9; --ink: #1f2937; --soft: #566070; --edge: #d5d9e0; --on: #dbe7fb; --bad: #b91c1c;
    display: flex; flex-direction: column; box-sizing: border-box; overflow: hidden;
    border: 1px solid var(--edge); border-radius: 8px; background: var(--back); color: var(--ink);
    font: 13px/1.4 system-ui, sans-serif; text-align: start;
  }
  #box.dark { --back: #1b212b; --ink: #e8edf5; --soft: #a3adbc; --edge: #333c4a; --on: #2c4a73; --bad: #f87171; }
  #view { position: relative; flex: 1 1 auto; height: 280px; min-height: 30px; }
  canvas { position: absolute; width: 100%; height: 100%; cursor: grab; outline-offset: -2px; touch-action: pan-x pan-y; }
  #bar { display: flex; flex-wrap: wrap; align-items: center; gap: 2px; padding: 4px; border-top: 1px solid var(--edge); }
  button, a {
    display: inline-flex; align-items: center; justify-content: center; box-sizing: border-box;
    min-width: 30px; height: 30px; padding: 0 7px; border: 0; border-radius: 6px;
    background: none; color: inherit; font: inherit; text-decoration: none; cursor: pointer;
  }
  button:hover, a:hover, button[aria-pressed='true'] { background: var(--on); }
  button[aria-disabled='true'] { opacity: 0.35; background: none; cursor: default; }
  svg { width: 14px; height: 14px; fill: currentColor; }
  #why { margin-inline-start: auto; }
  p { margin: 0; padding: 0 10px 6px; overflow-wrap: anywhere; }
  #counter, #ignored { color: var(--soft); font-variant-numeric: tabular-nums; }
  #line { white-space: pre-line; padding-bottom: 2px; }
  #line.problem { color: var(--bad); }
  #expand { position: absolute; inset: 0; width: 100%; height: 100%; background: none; cursor: zoom-in; }
  .failed :is(#view, #bar, #counter), .small :is(#bar, p) { display: none; }
  .failed #line { padding: 14px; }
  @media (pointer: coarse) { button, a { min-width: 40px; height: 44px; } #bar { gap: 0; } }
</style>
<div id="box" role="group" aria-label="Game of Life pattern">
  <div id="view">
    <canvas id="canvas" tabindex="0" role="img" aria-describedby="line" aria-label="The cells. Arrows move them, and plus and minus zoom."></canvas>
    <button id="expand" aria-label="Enlarge" hidden></button>
  </div>
  <div id="bar">
    ${iconButton('play', 'Play', PLAY_PATH)}
    ${iconButton('back', 'Step back', 'M2 2h2v12H2zM14 2v12L5 8z')}
    ${iconButton('step', 'Step', 'M12 2h2v12h-2zM2 2v12l9-6z')}
    ${iconButton('out', 'Zoom out', 'M2 7h12v2H2z')}
    ${iconButton('in', 'Zoom in', 'M2 7h5V2h2v5h5v2H9v5H7V9H2z')}
    ${iconButton('fit', 'Fit', 'M1 1h5v2H3v3H1zM15 1v5h-2V3h-3V1zM1 15v-5h2v3h3v2zM15 15h-5v-2h3v-3h2z')}
    <button id="why" aria-pressed="false" title="Show each cell's live neighbours">Why?</button>
    <a id="open" target="_blank" rel="noopener" aria-label="Open in Lifescope" title="Open in Lifescope">Open ↗</a>
  </div>
  <p id="line" role="status">Loading…</p>
  <p id="counter"></p>
  <p id="ignored" hidden></p>
</div>`;
