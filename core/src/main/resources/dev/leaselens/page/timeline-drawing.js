// Draws a scene: the time axis, the lanes and the queue, each on its canvas.

/** The width of the lanes' names. */
const GUTTER = 72;
/** The axis has a row of times, and below it a row of marks. */
const MARKS_TOP = 19;
const AXIS_HEIGHT = 2 * MARKS_TOP;
const PAPER_SHARPNESS = 2;

/** @type {Record<Fate, [fill: string, label: string]>} */
const WAIT_LOOKS = {
  brief: ["queued", "got a connection; did not stall"],
  served: ["checkout", "got a connection, but stalled"],
  unfinished: ["checkout", "still waiting at the log's end ▸"],
  failed: ["failed", "got no connection ×"],
};

/** @param {Track} queue */
function waitLooks(queue) {
  const fates = new Set(queue.bars.map((bar) => String(bar.kind === "waiter" && bar.fate)));
  return Object.entries(WAIT_LOOKS).flatMap(([fate, look]) => (fates.has(fate) ? [look] : []));
}

/** @param {Scene} scene */
function laneLooks({ timeline, lanes }) {
  const looks = new Set([
    ...timeline.leases.flatMap((lease) => lease.pieces.map(([state]) => state)),
    ...lanes.bars.flatMap((bar) => (bar.kind === "connectionWork" ? bar.look : [])),
    (timeline.showsFree || timeline.countedFree.some(Boolean)) && "free",
    !timeline.showsFree && "unknown",
  ]);
  const labels = { ...STATES, refused: "could not be opened ×" };
  return Object.entries(labels).filter(([look]) => looks.has(look));
}

/** One canvas, cleared and ready to be drawn on in CSS pixels. */
class Sheet {
  /** @param {HTMLCanvasElement} canvas @param {number} height @param {Scene} scene */
  constructor(canvas, height, scene) {
    canvas.style.height = `${Math.ceil(height)}px`;
    this.width = canvas.clientWidth;
    this.height = Math.ceil(height);
    this.scene = scene;
    const sharpness = canvas.closest("#paper") ? PAPER_SHARPNESS : devicePixelRatio;
    canvas.width = Math.round(this.width * sharpness);
    canvas.height = Math.round(this.height * sharpness);
    this.pen = Object.assign(penOf(canvas), { font: CANVAS_FONT, textBaseline: "middle" });
    this.pen.scale(sharpness, sharpness);
    this.ticks = ticks(scene.timeline, scene.view, this.width - GUTTER);
  }

  /** Kept near the canvas, as a deep zoom would give more than it can address. */
  x = (/** @type {number} */ time) => {
    const { from, to } = this.scene.view;
    return clamp(
      GUTTER + ((time - from) / (to - from)) * (this.width - GUTTER),
      GUTTER - 4,
      this.width + 4,
    );
  };

  clipToPlot() {
    this.pen.beginPath();
    this.pen.rect(GUTTER, 0, this.width - GUTTER, this.height);
    this.pen.clip();
  }

  /** @param {string} state @param {Span} span @param {number} top @param {number} height */
  box(state, span, top, height, leastWidth = 0) {
    this.pen.fillStyle = texture(state);
    this.pen.fillRect(
      this.x(span.from),
      top,
      Math.max(leastWidth, this.x(span.to) - this.x(span.from)),
      height,
    );
  }

  /** @param {string} name @param {number} time @param {number} width */
  upright(name, time, width) {
    this.pen.fillStyle = colour(name);
    this.pen.fillRect(Math.round(this.x(time) - width / 2), 0, width, this.height);
  }

  /** @param {string} ink @param {Child[]} parts @param {Span} span @param {number} middle */
  caption(ink, parts, span, middle) {
    const left = Math.max(GUTTER, this.x(span.from));
    this.pen.fillStyle = ink;
    writeIfFits(
      this.pen,
      parts.filter(Boolean).map(String),
      left,
      middle,
      this.x(span.to) - left - 6,
    );
  }
}

/** @param {HTMLCanvasElement} canvas @param {Scene} scene */
function drawAxis(canvas, scene) {
  const sheet = new Sheet(canvas, AXIS_HEIGHT, scene);
  const { pen } = sheet;
  pen.fillStyle = colour("faint");
  pen.fillText(clockOf(scene.timeline), 0, 8);
  const left = pen.measureText(clockOf(scene.timeline)).width + 8;
  for (const { time, label } of spacedLabels(sheet.ticks, sheet.x, left, sheet.width))
    pen.fillText(label, sheet.x(time) - pen.measureText(label).width / 2, 8);
  sheet.clipToPlot();
  const { incident } = scene;
  if (incident) {
    const words = [`Incident ${incident.number}`, duration(incident.to - incident.from)];
    sheet.box("alarm-wash", incident, MARKS_TOP, 16, 2);
    sheet.caption(colour("alarm"), words, incident, 27);
  }
  for (const change of scene.timeline.configs.slice(1))
    flag(sheet, change.from, `◆ ${configInWords(change)}`, "ink", MARKS_TOP);
  if (scene.cited) sheet.upright("accent", scene.cited.time, 2);
  if (scene.cited) flag(sheet, scene.cited.time, shortLine(scene.cited.line), "accent", 0);
}

/** A label at a moment in view. @param {Sheet} sheet @param {number} time @param {string} text @param {string} background @param {number} top */
function flag(sheet, time, text, background, top) {
  if (!overlaps(instant(time), sheet.scene.view)) return;
  const width = sheet.pen.measureText(text).width + 10;
  const left = Math.min(sheet.x(time) - 1, sheet.width - width);
  sheet.pen.fillStyle = colour(background);
  sheet.pen.fillRect(left, top, width, MARKS_TOP);
  sheet.pen.fillStyle = colour("panel");
  sheet.pen.fillText(text, left + 5, top + MARKS_TOP / 2);
}

/** @param {HTMLCanvasElement} canvas @param {Track} track @param {Scene} scene */
function drawTrack(canvas, track, scene) {
  const rowHeight = zoomedRowHeight(track, scene);
  const sheet = new Sheet(canvas, track.labels.length * rowHeight, scene);
  const { pen } = sheet;
  const gap = rowHeight >= 16 ? 3 : rowHeight >= 3 ? 1 : 0;
  const height = rowHeight - gap;
  const isLanes = track === scene.lanes;
  pen.fillStyle = colour("faint");
  track.labels.forEach((label, row) => {
    const short = label.length > 11 ? `…${label.slice(-9)}` : label;
    if (row % Math.ceil(12 / rowHeight) === 0)
      pen.fillText(short, 4, row * rowHeight + Math.max(6, height / 2), GUTTER - 8);
  });
  sheet.clipToPlot();
  if (isLanes) drawEmptyLanes(sheet, track, rowHeight, height);
  sheet.ticks.forEach((tick) => sheet.upright("rule", tick.time, 1));
  if (scene.chosen?.kind === "waiter") sheet.box("accent-wash", scene.chosen, 0, sheet.height);
  if (!isLanes) paintBackdrop(pen, scene.timeline, sheet.x, 0, sheet.height, false);

  pen.globalAlpha = scene.chosen ? 0.2 : 0.7;
  for (const summary of track.omitted) drawOmitted(sheet, summary, summary.row * rowHeight, height);
  const visible = track.bars.filter((bar) => overlaps(bar, scene.view));
  for (const bar of visible) {
    pen.globalAlpha = prominence(bar, scene);
    drawBar(sheet, bar, bar.row * rowHeight, height);
  }
  pen.globalAlpha = 1;
  if (isLanes) paintBackdrop(pen, scene.timeline, sheet.x, 0, sheet.height, true);
  for (const bar of visible) {
    if (bar === scene.chosen) outline(sheet, bar, "accent", bar.row * rowHeight, height);
    else if (isLanes && scene.related.has(bar))
      outline(sheet, bar, "ink", bar.row * rowHeight, height);
  }
  if (scene.chosen?.kind === "waiter")
    [scene.chosen.from, scene.chosen.to].forEach((time) => sheet.upright("accent", time, 1));
  if (scene.cited) sheet.upright("accent", scene.cited.time, 2);
}

/** After a shrink, lanes that see no more use are slots that are gone, and not free ones. @param {Sheet} sheet @param {Track} lanes @param {number} rowHeight @param {number} height */
function drawEmptyLanes(sheet, lanes, rowHeight, height) {
  const { configs, showsFree, countedFree, step, from, to } = sheet.scene.timeline;
  const rows = lanes.labels.flatMap((label, row) => (label === CONNECTION_WORK_LABEL ? [] : row));
  configs.forEach((config, i) => {
    const span = { from: config.from, to: configs[i + 1]?.from ?? to };
    const inUse = new Set(
      [
        ...lanes.bars.filter((bar) => bar.from >= span.from && bar.from < span.to),
        ...lanes.omitted,
      ].map((each) => each.row),
    );
    for (const row of rows) {
      const exists = rows.length <= (config.capacity ?? Infinity) || inUse.has(row);
      if (exists) sheet.box(showsFree ? "free" : "unknown", span, row * rowHeight, height);
    }
  });
  // The pool's own count tells how many were free, and not which. The last lanes are the least used.
  countedFree.forEach((free, i) => {
    const span = { from: from + i * step, to: from + (i + 1) * step };
    for (const row of free > 0 ? rows.slice(-free) : [])
      sheet.box("free", span, row * rowHeight, height, sheet.x(span.to) - sheet.x(span.from) + 1);
  });
}

/** What is chosen and what it names stand out; other leases that were out during a chosen wait, less. @param {Bar} bar @param {Scene} scene */
function prominence(bar, { chosen, related }) {
  if (!chosen || bar === chosen || related.has(bar)) return 1;
  const wasInTheWay = chosen.kind === "waiter" && bar.kind !== "waiter" && overlaps(bar, chosen);
  return !wasInTheWay ? 0.3 : related.size > 0 ? 0.65 : 1;
}

/** Leases that were left out, as steps whose height is how busy they kept the lane. @param {Sheet} sheet @param {OmittedLeases} summary @param {number} top @param {number} height */
function drawOmitted(sheet, summary, top, height) {
  const { from, step } = sheet.scene.timeline;
  summary.percents.forEach((percent, i) => {
    if (percent === 0) return;
    const part = Math.max(1, (height * 0.7 * Math.min(100, percent)) / 100);
    sheet.box(
      summary.states[i],
      { from: from + i * step, to: from + (i + 1) * step },
      top + height - part,
      part,
    );
  });
}

/** @param {Sheet} sheet @param {Bar} bar @param {number} top @param {number} height */
function drawBar(sheet, bar, top, height) {
  const middle = top + height / 2;
  const roomy = height >= 11;
  const inkOn = (/** @type {string} */ state) => (DARK_FILLS.has(state) ? "#fff" : "#14181f");
  let ending = "";
  let ink;
  if (bar.kind === "lease") {
    const shown = bar.pieces.filter((piece) => overlaps(piece, sheet.scene.view));
    const widest = shown.reduce((a, b) => (b.to - b.from > a.to - a.from ? b : a), {
      from: bar.from,
      to: bar.from,
      state: "unobserved",
      segments: 1,
      failed: false,
      sql: null,
    });
    sheet.box(widest.state, instant(bar.from), top, height, 1);
    shown.forEach((piece) => sheet.box(piece.state, piece, top, height));
    ink = inkOn(widest.state);
    const { request, site } = bar.lease;
    if (roomy)
      sheet.caption(
        ink,
        [
          request,
          site && shortSite(site),
          widest.sql && (isStatement(widest.state) ? "" : "after ") + widest.sql,
        ],
        widest,
        middle,
      );
    ending = bar.lease.ending === "still_out" ? "▸" : bar.lease.ending === "discarded" ? "×" : "";
  } else if (bar.kind === "waiter") {
    const { fate } = bar;
    sheet.box(WAIT_LOOKS[fate][0], bar, top, Math.max(height, 0.5), 1);
    ink = colour(fate === "brief" ? "ink" : "panel");
    if (roomy) sheet.caption(ink, [bar.attempt.request, bar.attempt.route], bar, middle);
    ending = fate === "failed" ? "×" : fate === "unfinished" ? "▸" : "";
  } else {
    sheet.box(bar.look, bar, top, height, 2);
    ink = inkOn(bar.look);
    if (roomy) sheet.caption(ink, [workName(bar.connectionWork)], bar, middle);
    ending = bar.connectionWork.failed ? "×" : "";
  }
  // A hairline parts it from the bar before.
  if (sheet.x(bar.to) - sheet.x(bar.from) > 4)
    sheet.box("panel", instant(bar.from), top, height, 1);
  sheet.pen.fillStyle = ink;
  if (height >= 8 && sheet.x(bar.to) - sheet.x(bar.from) > 12)
    sheet.pen.fillText(ending, sheet.x(bar.to) - 10, middle);
}

/** @param {Sheet} sheet @param {Bar} bar @param {string} name @param {number} top @param {number} height */
function outline(sheet, bar, name, top, height) {
  Object.assign(sheet.pen, { strokeStyle: colour(name), lineWidth: height >= 12 ? 2 : 1.5 });
  const inset = height >= 12 ? 1 : 0;
  sheet.pen.strokeRect(
    sheet.x(bar.from),
    top + inset,
    Math.max(2, sheet.x(bar.to) - sheet.x(bar.from)),
    Math.max(2, height - 2 * inset),
  );
}
