// The table of all of a report's games. The server filters and sorts them, and gives one page.
"use strict";

// The address holds these, so that the viewer's next and previous go by them too.
const TABLE_KEYS = ["bot", "opponent", "seat", "only", "order", "reversed", "first"];

/** @param {string[]} keys @returns {Record<string, string | null>} */
function addressValues(keys) {
  const values = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(keys.map((key) => [key, values.get(key)]));
}

/**
 * The address of the report that is open, with its table as it is but for the changes.
 * @param {Query} changes
 */
function reportAddress(changes = {}) {
  return `#${queryText({ ...addressValues(["of", ...TABLE_KEYS]), ...changes })}`;
}

/** @param {GameRow} row */
function resultCell({ winner, draw, seats }) {
  const faults = seats.flatMap(({ name, fault }) =>
    fault ? [`${name} forfeits: ${spoken(fault).toLowerCase()}`] : []);
  if (faults.length > 0) return html("td", "alarm", faults.join("; "));
  if (draw || winner === undefined) return html("td", "", "Draw");
  return html("td", "", html("bdi", "", seats[winner].name), " wins");
}

/** @param {GameRow} row */
function gameRow(row) {
  const { part, id, file, kept, margin, seats } = row;
  const label = [file, id].filter(Boolean).join(" · ") || "Game";
  const href = reportAddress({ part, game: id });
  const link = having(html("a", "", ...breakable(label)), { href });
  const scores = seats.map(({ score }) => (score === undefined ? "·" : scoreText(score)));
  return html("tr", "",
    html("th", "", kept ? link : having(html("span", "open", label), { title: "Not kept" })),
    ...seats.map(({ name }) => html("td", "", entrantName(name))),
    html("td", "", scores.join(" : ")),
    html("td", "", margin === null ? "·" : `${margin > 0 ? "+" : ""}${scoreText(margin)}`),
    resultCell(row));
}

class GameTable {
  constructor() {
    /** @type {KeyedBot[]} */
    this.bots = [];
    this.asked = 0;
    this.shown = "";
    this.filters = html("div", "filters");
    this.rows = html("div", "");
    this.element = panel("all-games", "All games", this.filters, this.rows);
    this.element.id = "games";
    this.element.hidden = true;
  }

  /** @param {Query} changes */
  change(changes) {
    history.replaceState(null, "", reportAddress({ first: null, ...changes }));
    this.refresh(this.bots);
  }

  /** @param {string} label @param {string} key @param {[string, string][]} choices */
  chooser(label, key, choices) {
    const options = choices.map(([value, text]) => having(html("option", "", text), { value }));
    const list = having(html("select", "", ...options), { name: key });
    list.addEventListener("change", () => this.change({ [key]: list.value || null }));
    return html("label", "", label, list);
  }

  /** @param {KeyedBot[]} bots */
  showFilters(bots) {
    if (JSON.stringify(bots) !== JSON.stringify(this.bots)) {
      /** @type {[string, string][]} */
      const choices = bots.map(({ name, key }) => [String(key), name]);
      fill(this.filters,
        this.chooser("Bot", "bot", [["", "Any"], ...choices]),
        this.chooser("Opponent", "opponent", [["", "Any"], ...choices]),
        this.chooser("Its seat", "seat", [["", "Any"], ["a", "a"], ["b", "b"]]),
        this.chooser("Only", "only",
          [["", "All games"], ["wins", "Wins"], ["losses", "Losses"], ["forfeits", "Forfeits"]]));
    }
    this.bots = bots;
    const values = addressValues(TABLE_KEYS);
    for (const list of this.filters.querySelectorAll("select")) {
      const value = values[list.name] || "";
      if (list.value !== value) list.value = value;
    }
  }

  /** @param {string} label @param {string} order */
  heading(label, order) {
    const values = addressValues(TABLE_KEYS);
    const isSorted = (values.order || "game") === order;
    const isReversed = isSorted && values.reversed === "1";
    const reversed = isSorted && !isReversed ? 1 : null;
    const sorter = button(label, "Sort by this", () => this.change({ order, reversed }));
    const direction = isReversed ? "descending" : "ascending";
    return having(html("th", "", sorter), { "aria-sort": isSorted ? direction : "none" });
  }

  /** @param {GameRows} found @param {number} first */
  pager({ total, matching, page_size: size, rows }, first) {
    /** @param {string} label @param {string} hint @param {number} to @param {boolean} isIdle */
    const turner = (label, hint, to, isIdle) => having(
      button(label, hint, () => isIdle || this.change({ first: to || null })),
      { "aria-label": hint, "aria-disabled": String(isIdle) });
    const range = rows.length > 0 && matching > size &&
      `${number(first + 1)}–${number(first + rows.length)} of `;
    return html("div", "pager",
      html("span", "count", range, counted(matching, "game"),
        matching < total && ` (${number(total)} in all)`),
      matching > size && turner("‹", "Earlier rows", Math.max(0, first - size), first === 0),
      matching > size && turner("›", "Later rows", first + size, first + size >= matching));
  }

  /** @param {GameRows} found @param {Record<string, string | null>} values */
  showRows(found, { bot, first }) {
    const chosen = this.bots.find(({ key }) => String(key) === bot);
    const side = chosen ? chosen.name : "seat a";
    const head = html("tr", "",
      this.heading("Game", "game"), this.heading("Seat a", "a"), this.heading("Seat b", "b"),
      this.heading("Scores", "score"), this.heading("Margin", "margin"), html("th", "", "Result"));
    const body = found.rows.map(gameRow);
    keepingPlace(this.rows, () => fill(this.rows,
      this.pager(found, Number(first)),
      html("div", "scroller",
        html("table", "rows", html("thead", "", head), html("tbody", "", ...body))),
      note(`Margins, wins and losses are those of ${side}.`,
        found.rows.some(({ kept }) => !kept) &&
          " If a game has no link, only its result was kept.")));
  }

  /** @param {KeyedBot[]} bots */
  async refresh(bots) {
    this.element.hidden = bots.length === 0;
    if (bots.length === 0) return;
    this.showFilters(bots);
    const values = addressValues(["of", ...TABLE_KEYS]);
    const turn = ++this.asked;
    // Rows of another filter must not stay on show if this one is refused, as when its bot is gone.
    const found = /** @type {GameRows | Trouble | null} */ (
      await ask("games", values).catch(troubleOf));
    const now = JSON.stringify([found, values, bots]);
    if (!found || turn !== this.asked || now === this.shown) return;
    this.shown = now;
    if ("trouble" in found) fill(this.rows, troubleNote(found));
    else this.showRows(found, values);
  }

  /**
   * Makes the bots' names and the crosstable's cells in a report filter the table.
   * @param {HTMLElement} report @param {KeyedBot[]} bots
   */
  offerFilters(report, bots) {
    const keys = new Map(bots.map(({ name, key }) => [name, key]));
    /** @param {Element} element @param {string} title @param {Query} choice */
    const makeLink = (element, title, choice) => {
      const changes = { opponent: null, seat: null, only: null, first: null, ...choice };
      const link = having(html("a", "filter", ...element.childNodes), { href: "#", title });
      link.addEventListener("click", (event) => {
        event.preventDefault();
        this.change(changes);
        this.element.scrollIntoView();
      });
      fill(element, link);
    };
    for (const name of report.querySelectorAll(".entrant")) {
      const bot = keys.get(name.textContent || "");
      if (bot !== undefined) makeLink(name, "Show its games", { bot });
    }
    for (const cell of report.querySelectorAll("td[data-bot]")) {
      const [bot, opponent] = ["data-bot", "data-opponent"]
        .map((key) => keys.get(cell.getAttribute(key) || ""));
      makeLink(cell, cell.getAttribute("title") || "", { bot, opponent });
    }
  }
}
