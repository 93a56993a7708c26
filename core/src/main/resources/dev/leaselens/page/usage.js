// Who uses a pool: its figures, and a flame graph of the time that its connections were held.

/** A narrower box could not be seen or chosen. */
const SMALLEST_BOX = 0.004;

/** @param {Subject} subject @returns {Part | undefined} */
function usageSection({ address, pool }) {
  if (!pool?.usage) return undefined;
  const root = flameTree(pool.usage);
  const flame = el("div", "flame");
  const zoom = (/** @type {Frame} */ { id }) =>
    address.go({ ...address.place, box: id === root.id ? undefined : id }, false);
  return {
    node: section(
      "usage",
      heading(`Who uses pool ${pool.id}`),
      el("p", "", pool.usage.summary),
      flame,
      el(
        "p",
        "aside",
        "The wider a box, the longer connections were held there. From the top: route, code, what the connection did, and where its holder was seen or else its last query.",
        el("span", "hint", " Choose a box to zoom in."),
      ),
    ),
    watches: ["box"],
    show: ({ box }) => fill(flame, flameBox(chainTo(root, box) ?? [root], 0, zoom)),
  };
}

/** @param {Frame} frame @param {string | undefined} id @returns {Frame[] | undefined} */
function chainTo(frame, id) {
  const below = frame.id === id ? [] : frame.children.map((it) => chainTo(it, id)).find(Boolean);
  return below && [frame, ...below];
}

/** @param {Usage} usage @returns {Frame} */
function flameTree(usage) {
  /** @type {Frame} */
  const root = { id: "all", name: "all", nanos: usage.slotNanos, children: [] };
  const has = (/** @type {"route" | "site"} */ key) => usage.stacks.some((each) => each[key]);
  const [routes, sites] = [has("route"), has("site")];
  usage.stacks.forEach(({ route, site, state, sql, frame: holder, slotNanos }, index) => {
    /** @type {(Pick<Frame, "name" | "short" | "state"> | false)[]} */
    const levels = [
      routes && { name: route ?? "(no route)" },
      sites && { name: site ?? "(unknown code)", short: site && shortSite(site) },
      { name: STATES[state] ?? state, state },
      holder ? { name: holder, short: shortSite(holder) } : sql !== undefined && { name: sql },
    ];
    let parent = root;
    levels.forEach((level, depth) => {
      if (!level) return;
      let frame = parent.children.find((each) => each.name === level.name);
      if (!frame) {
        frame = { ...level, id: `${index}-${depth}`, nanos: 0, children: [] };
        parent.children.push(frame);
      }
      frame.nanos += slotNanos;
      parent = frame;
    });
  });
  return root;
}

/**
 * A box with the boxes under it. Those that were zoomed into take the whole width.
 * @param {Frame[]} chain from the root
 * @param {number} depth the box's place in the chain
 * @param {(frame: Frame) => void} zoom
 * @param {number} [whole] the time of the last box that was zoomed into
 * @returns {HTMLElement}
 */
function flameBox(chain, depth, zoom, whole = chain.at(-1)?.nanos ?? 1) {
  const [root, frame] = /** @type {[Frame, Frame]} */ ([chain[0], chain[depth]]);
  const share = percentOf({ share: frame.nanos / Math.max(1, root.nanos) });
  const label = button(
    "",
    () => zoom(frame),
    frame.state && swatch(frame.state),
    `${share} ${frame.short ?? frame.name}`,
  );
  withAttributes(label, {
    id: `flame-${frame.id}`,
    title: `${frame.name}: ${share}, ${duration(frame.nanos)}`,
  });
  const under =
    depth < chain.length - 1
      ? flameBox(chain, depth + 1, zoom, whole)
      : frame.children
          .filter((child) => child.nanos >= SMALLEST_BOX * whole)
          .sort((a, b) => b.nanos - a.nanos)
          .map((child) => {
            const box = flameBox([...chain, child], depth + 1, zoom, whole);
            box.style.width = `${(100 * child.nanos) / frame.nanos}%`;
            return box;
          });
  return el("div", "box", label, el("div", "under", under));
}
