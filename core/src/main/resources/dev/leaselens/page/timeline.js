// A timeline: who held each connection and who waited, with a panel on what is chosen.

/** A chosen bar is shown at least this part of the view wide. */
const LEAST_BAR = 1 / 100;

/** @param {Subject} subject @param {boolean} whole */
function timelineSection(subject, whole) {
  const { pool, incident } = subject;
  const ofPool = (whole || !incident?.timeline) && drawable(pool?.timeline);
  const timeline = ofPool || drawable(incident?.timeline, incident);
  if (timeline) return new TimelinePanel(subject, timeline, ofPool ? undefined : incident);
  return (
    incident &&
    !incident.timeline &&
    !pool?.leftOut &&
    aside(
      "This incident's timeline was left out to keep the page small. To see it, narrow the report with `--source`, `--since` or `--until`.",
    )
  );
}

/** @implements {Part} */
class TimelinePanel {
  /** @type {(keyof Place)[]} */
  watches = ["chosen", "view", "line"];
  axis = withAttributes(el("canvas", "axis"), { "aria-hidden": true });
  range = el("span", "range");
  details = withAttributes(el("div", "details"), { id: "details", "aria-live": "polite" });

  /** @param {Subject} subject @param {Timeline} timeline @param {Incident | undefined} incident none for the whole log */
  constructor(subject, timeline, incident) {
    this.subject = subject;
    /** @type {Scene} */
    this.scene = {
      incident,
      timeline,
      lanes: lanesOf(timeline, incident ?? timeline),
      queue: queueOf(timeline, subject.process.attempts),
      view: timeline,
      chosen: undefined,
      related: new Set(),
      cited: undefined,
    };
    this.bars = [...this.scene.lanes.bars, ...this.scene.queue.bars];
    this.lanes = this.canvasFor(this.scene.lanes, "lanes", "Connections, one in each row");
    this.queue = this.canvasFor(this.scene.queue, "queue", "Waiting requests");
    this.node = section(
      "timeline",
      this.heading(),
      el("div", "panel split", this.tracks(), this.details),
    );
  }

  /** @param {Track} track @param {string} id @param {string} label */
  canvasFor(track, id, label) {
    const canvas = withAttributes(el("canvas", "track"), {
      id,
      tabindex: 0,
      role: "application",
      "aria-label": `${label}. Arrow keys choose one.`,
    });
    listenToPointer(canvas, track, this);
    listenToKeys(canvas, this, choosingKeys(track, this));
    return canvas;
  }

  heading() {
    const { data, address, process, pool, incident } = this.subject;
    const tool = (/** @type {string} */ sign, /** @type {string} */ label, factor = Infinity) =>
      withAttributes(
        button("tool", () => this.zoom(factor), sign),
        { "aria-label": label },
      );
    const where = process.pools.length > 1 ? ` of pool ${pool?.id}` : "";
    const when = this.scene.incident ? "" : `, in ${wholeOf(data)}`;
    const back = () => placeOfScreen(this.subject);
    return heading(
      `Who held the connections${where}, and who waited${when}`,
      el(
        "span",
        "tools",
        !this.scene.incident &&
          incident?.timeline &&
          address.link("", back, `Show only incident ${incident.number}`),
        this.range,
        tool("−", "Zoom out", 2),
        tool("+", "Zoom in", 1 / 2),
        tool("Fit", "Show all"),
      ),
    );
  }

  tracks() {
    const { timeline, lanes, queue } = this.scene;
    const { allLeases, leases, allConnectionWork, connectionWork, allWaiters } = timeline;
    const scrolling = (/** @type {HTMLElement} */ canvas) =>
      withAttributes(el("div", "rows", canvas), { tabindex: -1 });
    const waits = timeline.hidesWaits
      ? "Requests that got no connection; the input shows no other waits"
      : "Requests that waited for a connection";
    return el(
      "div",
      "tracks",
      scrolling(this.axis),
      lanes.bars.length > 0 && scrolling(this.lanes),
      legend(laneLooks(this.scene)),
      allLeases > leases.length &&
        aside(
          `Only ${number(leases.length)} of ${number(allLeases)} uses of a connection are drawn. The low, pale steps sum up the rest.`,
        ),
      allConnectionWork > connectionWork.length &&
        aside(
          `Only the longest of ${number(allConnectionWork)} connects and tests of a connection are drawn.`,
        ),
      queue.bars.length > 0 && [
        el("h3", "", waits),
        scrolling(this.queue),
        legend(waitLooks(queue)),
        allWaiters === undefined
          ? aside("Only the waits of the attempts in the table are drawn.")
          : allWaiters > queue.bars.length &&
            aside(
              `Only ${number(queue.bars.length)} of ${number(allWaiters)} waits are drawn. The queue was longer than it looks.`,
            ),
      ],
    );
  }

  /** @param {Place} place */
  show(place) {
    const { scene } = this;
    const chosen = this.bars.find((bar) => bar.id === place.chosen);
    const cited = citeAt(place);
    const isNew = chosen !== scene.chosen || !this.details.hasChildNodes();
    const before = scene.view.to - scene.view.from;
    scene.cited = cited && overlaps(instant(cited.time), scene.timeline) ? cited : undefined;
    scene.view = spanFrom(place.view, scene.timeline);
    if (place.view === undefined && chosen) scene.view = this.viewOn(chosen);
    if (isNew) this.describe(chosen);
    drawAxis(this.axis, scene);
    if (this.lanes.isConnected) drawTrack(this.lanes, scene.lanes, scene);
    if (this.queue.isConnected) drawTrack(this.queue, scene.queue, scene);
    const length = scene.view.to - scene.view.from;
    if (chosen && (isNew || length !== before)) this.scrollToRow(chosen);
    fill(this.range, `${duration(length)} in view`);
  }

  /** @param {Bar | undefined} chosen */
  describe(chosen) {
    const { scene } = this;
    scene.chosen = chosen;
    scene.related = new Set(
      this.bars.filter((bar) => chosen && (blocks(bar, chosen) || blocks(chosen, bar))),
    );
    const hadFocus = this.details.contains(document.activeElement);
    const go = (/** @type {Bar} */ bar) => this.choose(bar, this.viewOn(bar));
    fill(this.details, detailsOf(this.subject, scene, go)).scrollTop = 0;
    if (hadFocus) this.canvasOf(chosen).focus({ preventScroll: true });
  }

  /** @param {Bar} bar */
  scrollToRow(bar) {
    const canvas = this.canvasOf(bar);
    const rows = /** @type {HTMLElement} */ (canvas.parentElement);
    const track = bar.kind === "waiter" ? this.scene.queue : this.scene.lanes;
    const height = zoomedRowHeight(track, this.scene);
    const top = bar.row * height;
    if (top < rows.scrollTop || top + height > rows.scrollTop + rows.clientHeight)
      rows.scrollTop = top - rows.clientHeight / 2;
  }

  reveal() {
    const { chosen, cited } = this.scene;
    if (!chosen && !cited) return false;
    const canvas = this.canvasOf(chosen);
    this.node.scrollIntoView({ block: "start" });
    canvas.parentElement?.scrollIntoView({ block: "nearest" });
    canvas.focus({ preventScroll: true });
    return true;
  }

  /** @param {Bar | undefined} bar */
  canvasOf(bar) {
    return bar?.kind === "waiter" ? this.queue : this.lanes;
  }

  /** The present view if the bar can be seen in it, and else one around it. @param {Bar} bar */
  viewOn(bar) {
    const { view, timeline } = this.scene;
    const length = Math.min(view.to - view.from, (bar.to - bar.from) / LEAST_BAR || Infinity);
    return overlaps(bar, view) && length === view.to - view.from
      ? view
      : fitted((bar.from + bar.to - length) / 2, length, timeline);
  }

  /** The address of that choice. It names even the whole view, or a short bar would be zoomed to. @param {Bar | undefined} bar @param {Span} view @returns {Place} */
  choice(bar, view) {
    const text = spanText(view, this.scene.timeline) ?? (bar && "all");
    return { chosen: bar?.id, view: text, line: undefined, time: undefined };
  }

  /** @param {Bar | undefined} bar */
  choose(bar, view = this.scene.view) {
    const { address } = this.subject;
    address.go({ ...address.place, ...this.choice(bar, view) }, false);
  }

  /** As choose, but no step for Back. @param {Bar | undefined} bar */
  stepTo(bar) {
    this.subject.address.adjust(this.choice(bar, bar ? this.viewOn(bar) : this.scene.view));
  }

  /** @param {Span} view */
  setView(view) {
    this.subject.address.adjust({ view: this.choice(this.scene.chosen, view).view });
  }

  /** @param {number} factor @param {number} [around] by default, what is chosen */
  zoom(factor, around = middleOf(this.scene.chosen ?? this.scene.view, this.scene.view)) {
    this.setView(zoomed(this.scene.view, factor, around, this.scene.timeline));
  }

  /** @param {number} part of the view */
  pan(part) {
    this.setView(panned(this.scene.view, part, this.scene.timeline));
  }
}
