// The first screen: the verdict in a sentence, the culprit, what changed, and the next step.

/** @param {Incident} incident */
function winnerOf(incident) {
  return incident.causes.find((cause) => cause.id === incident.verdict);
}

/** The ways to a process's other incidents and pools. @param {Subject} subject */
function choices({ address, process, pool, incident }) {
  const { name, incidents, pools } = process;
  const kind = (/** @type {Incident} */ each) => `${each.verdict} ${each.site}`;
  const worstOfEach = incidents.filter((it) => it === incidents.find((a) => kind(a) === kind(it)));
  const causes = worstOfEach.slice(0, MOST_FINDINGS).map((worst) => {
    const alike = incidents.filter((each) => kind(each) === kind(worst));
    const stalled = alike.reduce((sum, each) => sum + each.stalled, 0);
    const about = [count(alike.length, "incident"), `${number(stalled)} stalled`];
    const node = address.link(
      "finding",
      () => ({ incident: String(worst.number) }),
      el("b", "", worst.title),
      el("small", "", [...(worst.site ? [shortSite(worst.site)] : []), ...about].join(" · ")),
    );
    return withAttributes(node, { "aria-current": alike.some((each) => each === incident) });
  });
  /** @type {[string, string][]} */
  const numbers = [...incidents]
    .sort((a, b) => a.number - b.number)
    .map((each) => [
      String(each.number),
      `Incident ${each.number}: ${each.title} (${number(each.stalled)} stalled)`,
    ]);
  /** @type {[string, string][]} */
  const ids = pools.map(({ id }) => [id, `Pool ${id}`]);
  return el(
    "nav",
    "choices",
    causes.length > 1 && causes,
    incident &&
      numbers.length > 1 &&
      chooser("Incident", numbers, String(incident.number), (it) => address.go({ incident: it })),
    pool &&
      ids.length > 1 &&
      chooser("Pool", ids, pool.id, (id) => address.go({ process: name, pool: id })),
  );
}

/** A serious hazard, or else that there was no incident. @param {Subject} subject */
function processVerdict({ data, process, pool, incident }) {
  const { lead, totals, incidents } = process;
  if (lead)
    return section(
      "verdict",
      title(process.title),
      lead.rest && el("p", "lede", prose(lead.rest)),
      el("div", "cards", stepsCard(lead.nextSteps)),
    );
  if (incidents.length > 0)
    return (
      pool &&
      !incident &&
      section("verdict", title(`Pool ${pool.id} has no incident on this page.`))
    );
  const where = Object.entries(totals.stalledIn).map(([it, n]) => `${number(n)} ${PHASES[it]}`);
  const attempts = count(totals.attempts, "attempt");
  return section(
    "verdict",
    title(process.title),
    el(
      "p",
      "lede",
      totals.stalled
        ? `${number(totals.stalled)} of ${attempts} stalled: ${where.join(", ")}.`
        : `${data.scope ? "That part of the input" : "The input"} shows ${attempts}, and none that stalled.`,
    ),
  );
}

/** @param {Subject} subject */
function incidentVerdict({ incident }) {
  if (!incident) return undefined;
  const winner = winnerOf(incident);
  const culprit = (winner ? winner.culprits : incident.holders)[0];
  const site = culprit?.site;
  // The culprit's card has the name in full, so a sentence beside it need not.
  const brief = (/** @type {string} */ text) =>
    site ? text.replaceAll(site, () => shortSite(site)) : text;
  const blame =
    (site || culprit?.sql) &&
    culpritCard(winner ? "Culprit" : "Held connections for long", culprit);
  const [first, second] = incident.fromText
    ? whatTheTextSays(incident.fromText)
    : whatThePoolDid(incident);
  return section(
    "verdict",
    el("p", "eyebrow", incident.heading, incident.failures && ` (${incident.failures})`),
    title(brief(incident.summary)),
    incident.finding && el("p", "spread", spreadOf(incident.finding)),
    el(
      "div",
      "cards",
      blame ? [blame, card(first, !incident.fromText && second)] : [card(first), card(second)],
      stepsCard(incident.steps.map(brief)),
    ),
    incident.snapshots.length > 0 &&
      el(
        "div",
        "cards",
        card(
          el("h2", "", "Seen at one instant"),
          incident.snapshots.map((seen) => el("p", "", prose(seen))),
        ),
      ),
  );
}

/** @param {Incident} incident @returns {Child[]} */
function whatThePoolDid({ slots, slotsHeading, noQueue, changes }) {
  return [
    slotsHeading && [
      el("h2", "", slotsHeading),
      slotShares(slots),
      noQueue && el("p", "faint", noQueue),
      changes.length === 0 && el("p", "faint", "The input has no healthy period to compare with."),
    ],
    changes.length > 0 &&
      el("div", "changes", el("h2", "", "Usual → incident"), list("", changes.map(capitalised))),
  ];
}

/** @param {NonNullable<Incident["fromText"]>} fromText @returns {Child[]} */
function whatTheTextSays({ fullness, ruledOut }) {
  return [
    fullness && [el("h2", "", "Was the pool full?"), el("p", "", fullness)],
    ruledOut.length > 0 && [
      el("h2", "", "Ruled out"),
      list("reasons against", ruledOut.map(prose)),
    ],
  ];
}

/** @param {string} name @param {Culprit} culprit */
function culpritCard(name, culprit) {
  const site = culprit.site && shortSite(culprit.site);
  const where = culprit.site?.slice(0, -(site ?? "").length - 1);
  return el(
    "div",
    "card",
    el("h2", "", name),
    site && el("p", "site", site, where && el("small", "", `in ${where}`)),
    culprit.route && el("p", "faint", culprit.route),
    culprit.sql && el("code", "sql", culprit.sql),
    culprit.stack.length > 0 && [
      el("p", "faint", "Its thread was most often seen here:"),
      el("code", "sql stack", culprit.stack.join("\n")),
    ],
    culprit.share < 0.95 &&
      el(
        "p",
        "faint",
        `${percentOf(culprit)} of the extra time that connections were held. The other culprits are under Causes.`,
      ),
  );
}

/** @param {string[]} steps */
function stepsCard([first, ...later]) {
  return (
    first &&
    el(
      "div",
      "card next",
      el("h2", "", "What to do"),
      el("p", "", prose(first)),
      list("later", later.map(prose)),
    )
  );
}
