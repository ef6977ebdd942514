// The viewer's markup and style, which live in its shadow tree. A plain script is read in its page's
// encoding, so it has only ASCII.

/** Returns a button with a picture, given as an SVG path in a square of 16. */
function iconButton(id, label, path) {
  return `<button id="${id}" aria-label="${label}" title="${label}"><svg viewBox="0 0 16 16"><path d="${path}"/></svg></button>`;
}

const PLAY_PATH = 'M4 2l10 6-10 6z';
const PAUSE_PATH = 'M3 2h4v12H3zM9 2h4v12H9z';

const STYLE = `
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
  #points {
    position: absolute; inset: auto 6px 6px auto; display: flex; align-items: center; gap: 2px;
    border: 1px solid var(--edge); border-radius: 7px; background: var(--back); font-variant-numeric: tabular-nums;
  }
  #retry { display: none; align-self: start; margin: 0 14px 14px; border: 1px solid var(--edge); }
  .failed #retry { display: inline-flex; }
  p { margin: 0; padding: 0 10px 6px; overflow-wrap: anywhere; }
  #counter, #ignored, #edge { color: var(--soft); font-variant-numeric: tabular-nums; }
  #line { white-space: pre-line; padding-bottom: 2px; }
  #line.problem, #warning { color: var(--bad); }
  #expand { position: absolute; inset: 0; width: 100%; height: 100%; background: none; cursor: zoom-in; }
  .failed :is(#view, #bar, p:not(#line)), .small :is(#bar, #points, p:not(#warning)) { display: none; }
  .failed #line { padding: 14px; }
  @media (pointer: coarse) { button, a { min-width: 40px; height: 44px; } #bar { gap: 0; } }
`;

const TEMPLATE = `
<div id="box" role="group" aria-label="Game of Life pattern">
  <div id="view">
    <canvas id="canvas" tabindex="0" role="img" aria-describedby="line" aria-label="The cells. Arrows move them, and plus and minus zoom."></canvas>
    <span id="points" hidden>
      ${iconButton('previous', 'Previous point of interest', 'M10 2l1.5 1.5L7 8l4.5 4.5L10 14 4 8z')}
      <span id="point"></span>
      ${iconButton('next', 'Next point of interest', 'M6 2L4.5 3.5 9 8l-4.5 4.5L6 14l6-6z')}
    </span>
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
    <button id="copy" title="Copy the pattern">Copy</button>
    <a id="open" href="#" hidden target="_blank" rel="noopener" aria-label="Open in Lifescope" title="Open in Lifescope">Open &nearr;</a>
  </div>
  <p id="line" role="status">Loading&hellip;</p>
  <p id="counter"></p>
  <p id="warning" hidden></p>
  <p id="edge" hidden></p>
  <p id="ignored" hidden></p>
  <button id="retry" hidden>Try again</button>
</div>`;

const POPUP_STYLE = `
  dialog {
    position: fixed; inset: 12px 12px auto auto; z-index: 1000; overflow: auto; box-sizing: border-box;
    max-width: calc(100vw - 24px); max-height: calc(100vh - 24px); margin: 0; padding: 0 4px 4px;
    border: 0; border-radius: 10px; background: #dfe3ea; color: #1f2937; box-shadow: 0 6px 28px #0007;
    font: 600 13px/1.4 system-ui, sans-serif;
  }
  dialog.dark { background: #333c4a; color: #e8edf5; }
  header { display: flex; align-items: center; contain: inline-size; }
  #title { flex: 1; padding: 7px 8px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis; cursor: move; user-select: none; touch-action: none; }
  button { width: 32px; height: 32px; border: 0; background: none; color: inherit; cursor: pointer; }
  svg { width: 12px; height: 12px; fill: currentColor; }
  ::slotted(*) { margin-block: 0 !important; }
`;

const POPUP_TEMPLATE = `
<dialog aria-labelledby="title">
  <header><span id="title"></span>${iconButton('close', 'Close', 'M2.5 1L8 6.5 13.5 1 15 2.5 9.5 8l5.5 5.5-1.5 1.5L8 9.5 2.5 15 1 13.5 6.5 8 1 2.5z')}</header>
  <slot></slot>
</dialog>`;

/** The style sheet that was made of each style's text. */
const styleSheets = new Map();

/** Gives an element a shadow tree. A content security policy allows this sheet, unlike a <style>. */
function attachStyledShadow(element, markup, style) {
  if (!styleSheets.has(style)) styleSheets.set(style, new CSSStyleSheet()).get(style).replaceSync(style);
  const root = element.attachShadow({ mode: 'open' });
  root.adoptedStyleSheets = [styleSheets.get(style)];
  root.innerHTML = markup;
  return root;
}
