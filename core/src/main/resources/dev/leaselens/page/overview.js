// One pool over the whole log: connections, queue, arrivals and hold time, with the incidents marked.

/** A key moves the cursor by this part of the view, or else by one step of the figures. */
const CURSOR_STEP = 1 / 50;

/** @param {Subject} subject */
function overviewSection(subject) {
  const { data, process, pool } = subject;
  if (pool?.overview) return new OverviewPanel(subject, pool.overview);
  const option = data.fleet ? `--source ${process.name}` : `--pool ${pool?.id}`;
  return (
    pool?.leftOut &&
    el(
      "p",
      "notice",
      `The charts of pool ${pool.id} were left out to keep this page small. To see them, make the report again with `,
      el("code", "", option),
      ".",
    )
  );
}

/** @implements {Part} */
class OverviewPanel {
  /** @type {(keyof Place)[]} */
  watches = ["range", "line"];
  /** @type {uPlot[]} */
  charts = [];
  /** @type {Cite | undefined} */
  cited;
  /** The time whose figures are told. @type {number | undefined} */
  cursor;
  marks = el("div", "marks");
  readout = withAttributes(el("span", "readout"), { "aria-live": "polite" });

  /** @param {Subject} subject @param {Overview} overview */
  constructor(subject, overview) {
    this.subject = subject;
    this.overview = overview;
    /** @type {Span} */
    this.view = overview;
    const strips = stripsOf(overview).map((strip) => ({
      ...strip,
      plot: el("div", "plot", strip.instead && el("p", "instead", strip.instead)),
    }));
    this.strips = strips.filter((strip) => !strip.instead);
    const plots = withAttributes(
      el(
        "div",
        "plots",
        strips.map(({ title: name, note, plot }) =>
          el("div", "strip", el("div", "label", name, el("small", "", note)), plot),
        ),
      ),
      {
        id: "plots",
        tabindex: 0,
        role: "application",
        "aria-label": "The pool over time. The left and right arrows read its figures.",
      },
    );
    listenToKeys(plots, this, {
      ArrowLeft: () => this.moveCursor(-1),
      ArrowRight: () => this.moveCursor(1),
    });
    plots.addEventListener("dblclick", () => this.zoom(Infinity));
    const layers = strips.flatMap((it) =>
      it.hasCapacity || it.layers.length > 1 ? it.layers : [],
    );
    this.node = section(
      "overview",
      heading(
        `Pool ${subject.pool?.id}, in ${wholeOf(subject.data)}`,
        el("span", "hint", "Drag to zoom, double-click to reset. Keys: ← → + − 0"),
      ),
      el(
        "div",
        "panel pool",
        el("div", "strip", el("small", "", `Time (${clockOf(overview)})`), this.marks),
        plots,
        el("div", "key", legend(layers.map((layer) => [layer.fill, layer.label])), this.readout),
      ),
    );
  }

  /** @param {Place} place */
  show(place) {
    this.close();
    this.cited = citeAt(place);
    this.view = spanFrom(place.range, this.overview);
    this.charts = this.strips.map((strip, i) =>
      stripChart(strip.plot, this.overview, strip, {
        view: this.view,
        hasTimeAxis: i === this.strips.length - 1,
        onSelect: (view) => this.setView(view),
        onCursor: (time) => this.read(time),
      }),
    );
    this.placeMarks();
  }

  close() {
    this.charts.splice(0).forEach((chart) => chart.destroy());
  }

  reveal() {
    if (this.cited) this.node.scrollIntoView({ block: "start" });
    return Boolean(this.cited);
  }

  /** @param {Span} view */
  setView(view) {
    this.subject.address.adjust({ range: spanText(view, this.overview) });
  }

  /** @param {number} factor */
  zoom(factor) {
    const around = middleOf(
      this.cursor === undefined ? this.view : instant(this.cursor),
      this.view,
    );
    this.setView(zoomed(this.view, factor, around, this.overview));
    this.moveCursor(0, around);
  }

  /** @param {number} part of the view */
  pan(part) {
    this.setView(panned(this.view, part, this.overview));
  }

  /** @param {number} way */
  moveCursor(way, from = this.cursor ?? this.view.from) {
    const { view, overview } = this;
    const stride = Math.max(overview.fineStep, CURSOR_STEP * (view.to - view.from));
    const time = clamp(from + way * stride, view.from, view.to - 1);
    for (const chart of this.charts)
      chart.setCursor({ left: chart.valToPos(time, "x"), top: 0 }, false);
    this.read(time);
  }

  placeMarks() {
    const { view, overview, cited } = this;
    const { address, process, incident } = this.subject;
    const percent = (/** @type {number} */ time) =>
      100 * clamp((time - view.from) / (view.to - view.from), 0, 1);
    const at = (
      /** @type {HTMLElement} */ node,
      /** @type {number} */ time,
      /** @type {string} */ label,
    ) => {
      node.style.left = `${percent(time)}%`;
      return withAttributes(node, { title: label, "aria-label": label });
    };
    const incidents = overview.incidents
      .filter((each) => overlaps(each, view))
      .map((each) => {
        const text = el("span", "", el("b", "", each.number), " ", each.title);
        const target = () => ({ incident: String(each.number), range: address.place.range });
        const node = process.incidents.some((listed) => listed.number === each.number)
          ? address.link("incident", target, text)
          : el("span", "incident", text);
        node.style.width = `${percent(each.to) - percent(each.from)}%`;
        withAttributes(node, { "aria-current": each.number === incident?.number });
        return at(node, each.from, `Incident ${each.number}: ${each.title}`);
      });
    const changes = overview.configs.slice(1).filter((each) => overlaps(instant(each.from), view));
    fill(
      this.marks,
      incidents,
      changes.map((change) =>
        at(el("span", "change", "◆"), change.from, `Changed to ${configInWords(change)}`),
      ),
      cited && at(el("span", "cited", shortLine(cited.line)), cited.time, "The cited line"),
    );
  }

  /** Tells the figures under the cursor. @param {number | undefined} time */
  read(time) {
    const { overview } = this;
    this.cursor = time;
    fill(
      this.readout,
      time !== undefined && [
        el("b", "", moment(overview, time, overview.fineStep)),
        this.strips.flatMap((strip) =>
          strip.layers.map((layer) => {
            const value = layer.values[Math.floor((time - overview.from) / strip.step)];
            return value && value >= (strip.hasCapacity ? 0.05 : 0)
              ? ` · ${strip.format(value)} ${layer.label}`
              : "";
          }),
        ),
      ],
    );
  }
}
