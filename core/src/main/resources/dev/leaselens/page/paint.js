// The theme's colours and textures, on canvases and in legends. theme.css defines them.

/** States whose hues some eyes confuse have stripes too, rising or falling. */
const STRIPES = new Map([
  ["lock_wait", 1],
  ["outlived", 1],
  ["unknown", 1],
  ["opening", -1],
  ["nested", -1],
]);
const DARK_FILLS = new Set(["sql", "lock_wait", "outlived", "validating", "paused", "refused"]);
const STOP_LABELS = { pause: "process paused", lost: "lines lost", silence: "log silent" };
const CANVAS_FONT = "11px system-ui, sans-serif";

/** @type {Map<string, string>} */
const colours = new Map();
/** @type {Map<string, CanvasPattern | string>} */
const textures = new Map();

function forgetColours() {
  colours.clear();
  textures.clear();
}

/** @param {() => void} redraw */
function onThemeChange(redraw) {
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
    forgetColours();
    redraw();
  });
}

/** Paper is light, whatever the screen is. @param {boolean} printing */
function setPrinting(printing) {
  document.documentElement.classList.toggle("printing", printing);
  forgetColours();
}

/** @param {string} name */
function colour(name) {
  const known = colours.get(name) ?? getComputedStyle(document.body).getPropertyValue(`--${name}`);
  colours.set(name, known);
  return known;
}

/** A state's colour, with its stripes if it has any. @param {string} state */
function texture(state) {
  const slope = STRIPES.get(state);
  const known = textures.get(state) ?? (slope ? striped(state, slope) : colour(state));
  textures.set(state, known);
  return known;
}

/** @param {string} state @param {number} slope */
function striped(state, slope) {
  const size = 8;
  const pen = penOf(Object.assign(el("canvas", ""), { width: size, height: size }));
  pen.fillStyle = colour(state);
  pen.fillRect(0, 0, size, size);
  pen.strokeStyle = colour(state === "unknown" ? "hatch" : "stripe");
  pen.lineWidth = 1.5;
  for (const shift of [-size, 0, size]) {
    pen.moveTo(shift - size, slope > 0 ? 2 * size : -size);
    pen.lineTo(shift + 2 * size, slope > 0 ? -size : 2 * size);
  }
  pen.stroke();
  return pen.createPattern(pen.canvas, "repeat") ?? colour(state);
}

/** @param {HTMLCanvasElement} canvas */
function penOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * Writes text inside a box if all of it fits, or else its first part.
 * @param {CanvasRenderingContext2D} pen
 * @param {string[]} parts
 * @param {number} x @param {number} middle @param {number} width
 */
function writeIfFits(pen, parts, x, middle, width) {
  for (let n = width < 16 ? 0 : parts.length; n > 0; n--) {
    const text = parts.slice(0, n).join(" · ");
    if (pen.measureText(text).width + 10 <= width) return pen.fillText(text, x + 5, middle + 0.5);
  }
}

/**
 * Draws the stretches in which the source stood still or showed nothing, and changes of settings.
 * @param {CanvasRenderingContext2D} pen
 * @param {Backdrop} backdrop
 * @param {(time: number) => number} x
 * @param {number} top @param {number} height
 * @param {boolean} labelled
 */
function paintBackdrop(pen, backdrop, x, top, height, labelled) {
  for (const stop of backdrop.stops) {
    const width = Math.max(1, x(stop.to) - x(stop.from));
    const paused = stop.why === "pause";
    pen.fillStyle = texture(paused ? "paused" : "unknown");
    pen.globalAlpha = paused && !labelled ? 0.25 : 1;
    pen.fillRect(x(stop.from), top, width, height);
    pen.globalAlpha = 1;
    pen.fillStyle = paused ? "#fff" : colour("ink");
    if (labelled) writeIfFits(pen, [STOP_LABELS[stop.why]], x(stop.from), top + height / 2, width);
  }
  pen.fillStyle = colour("ink");
  for (const change of backdrop.configs.slice(1))
    pen.fillRect(x(change.from) - 0.5, top, 1.5, height);
}

/** A block of a state's colour; the stylesheet stripes it. @param {string} state */
function swatch(state) {
  const slope = STRIPES.get(state);
  const node = el("span", `swatch ${state} ${slope ? (slope > 0 ? "rising" : "falling") : ""}`);
  node.style.backgroundColor = `var(--${state})`;
  return node;
}

/** @param {[string, string][]} entries each a state and its label */
function legend(entries) {
  return list(
    "legend",
    entries.map(([state, label]) => [swatch(state), label]),
  );
}

/** One bar, split among states by their amounts. @param {ByState<number>} amounts */
function stackedBar(amounts) {
  const total = Object.values(amounts).reduce((a, b) => a + b, 0);
  return el(
    "span",
    "stacked",
    Object.entries(amounts).map(([state, amount]) => {
      const part = swatch(state);
      part.style.width = `${(100 * amount) / total}%`;
      return part;
    }),
  );
}

/** @param {ByState<number>} percents */
function hasKnownSlots(percents) {
  return Object.keys(percents).some((state) => state !== "unknown");
}

/** What the slots did, as a bar and in words. @param {ByState<number>} percents */
function slotShares(percents) {
  const largestFirst = Object.entries(percents).sort((a, b) => b[1] - a[1]);
  return el(
    "div",
    "shares",
    stackedBar(Object.fromEntries(largestFirst)),
    legend(largestFirst.map(([state, percent]) => [state, `${percent}% ${STATES[state]}`])),
  );
}
