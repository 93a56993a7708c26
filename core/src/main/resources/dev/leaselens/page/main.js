// Unpacks the data, and keeps the screen in step with the address.

/** @returns {Promise<PageData>} */
function unpack() {
  const text = atob(byId("data").textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(
    new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip")),
  ).json();
}

class Page {
  address = new Address((scroll) => keepingFocus(() => this.show(scroll)));
  /** @type {Part[]} */
  parts = [];
  /** @type {Place | undefined} */
  shown;

  /** @param {PageData} data */
  constructor(data) {
    this.data = data;
    Object.assign(PHASES, data.phases);
    Object.assign(STATES, data.states);
  }

  start() {
    this.show(true);
    const redraw = () =>
      keepingFocus(() => this.parts.forEach((it) => it.show(this.address.place)));
    onThemeChange(redraw);
    addEventListener("resize", redraw);
    addEventListener("beforeprint", () => layOutPaper(this.data, this.address));
    addEventListener("afterprint", () => (removePaper(), redraw()));
    // For measuring the page: the first frame has been drawn, and input is answered.
    requestAnimationFrame(() => setTimeout(() => performance.mark("usable")));
  }

  /** @param {boolean} scroll whether to bring what is chosen into sight */
  show(scroll) {
    const { address, shown } = this;
    const { place } = address;
    const changed = (/** @type {keyof Place} */ key) => !shown || shown[key] !== place[key];
    const isNew = SCREEN_KEYS.some(changed);
    if (isNew) {
      const process = this.data.fleet && subjectAt(this.data, address)?.process;
      document.title = `${process?.name ?? this.data.inputs} · leaselens`;
      this.parts.forEach((part) => part.close?.());
      this.parts = mount(byId("screen"), screenAt(this.data, address));
    }
    for (const part of this.parts) if (isNew || part.watches.some(changed)) part.show(place);
    this.shown = place;
    if (scroll && !this.parts.findLast((part) => part.reveal?.(place)) && isNew && shown) {
      scrollTo(0, 0);
      document.querySelector("h1")?.focus({ preventScroll: true });
    }
  }
}

unpack().then((data) => new Page(data).start());
