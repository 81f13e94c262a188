// The report's panels on who is better: standings, crosstable, trend, test and league.
"use strict";

/** @param {Standing} bot */
function isAnchor({ rating, rating_interval: [low, high] }) {
  return rating !== null && low === high;
}

/** @param {Standings} standings @returns {(Column<Measures> | false)[]} */
function marginColumns(standings) {
  return [
    { heading: "Margin", cell: (row) => estimateCell(row.mean_margin_text),
      key: (row) => row.mean_margin },
    standings.games_without_luck !== undefined &&
      { heading: "Luck-adjusted", cell: (row) => estimateCell(row.adjusted_margin_text || "-"),
        key: (row) => row.adjusted_margin },
  ];
}

/** @type {Column<Standing>} */
const RATING_COLUMN =
  { heading: "Rating", cell: (bot) => estimateCell(bot.rating_text), key: (bot) => bot.rating };

/** @param {Standing} bot */
function winRateCell(bot) {
  const cell = estimateCell(bot.score_text.replace(" ", "% "));
  return fill(cell, html("div", "share", intervalBar(bot), html("span", "", ...cell.childNodes)));
}

/** @param {Report} report */
function standingsTable(report) {
  const { standings, team } = report;
  const { bots } = standings;
  /** @type {(Column<Standing> | false)[]} */
  const columns = [
    { heading: "#", cell: (bot) => html("td", "open", String(bot.rank)), key: (bot) => bot.rank,
      rises: true },
    { heading: "Bot", key: (bot) => bot.name, words: true,
      cell: (bot) => html("th", "", entrantName(bot.name),
        bot.never_started && html("small", "alarm", " never started")) },
    // Where bots have played as it came, points rank nobody.
    standings.format !== "pool" && { heading: "Points", key: (bot) => bot.points,
      cell: (bot) => html("td", "", number(bot.points, 1)) },
    bots.some(({ byes }) => byes > 0) && { heading: "Byes", key: (bot) => bot.byes,
      cell: (bot) => html("td", bot.byes ? "" : "open", number(bot.byes)) },
    { heading: "Win rate", cell: winRateCell, key: (bot) => bot.score },
    { heading: "W–D–L", cell: (bot) => html("td", "", recordText(bot)), key: (bot) => bot.wins },
    standings.forfeits > 0 &&
      { heading: "Forfeits", cell: (bot) => forfeitCell(bot.faults), key: (bot) => bot.faults },
    { heading: "Mean score", cell: (bot) => estimateCell(bot.mean_score_text),
      key: (bot) => bot.mean_score },
    ...marginColumns(standings),
    report.shows_ratings && RATING_COLUMN,
  ];
  // A team comes first, whatever its rank.
  return sortedTable("standings", columns, bots, team ? "" : "#");
}

/** @param {Report} report */
function standingsContent(report) {
  const { bots } = report.standings;
  const anchor = report.shows_ratings && bots.find(isAnchor);
  return [
    standingsTable(report),
    html("p", "note standings-notes", typeset(report.standings_notes.join(" ")),
      anchor && ` The rating of ${anchor.name} is fixed, and the others are relative to it.`),
    capNote(report, bots.length),
  ];
}

/** @param {Report} report */
function standingsPanel(report) {
  return panel("", "Standings", ...standingsContent(report));
}

/** @param {Report} report @param {number} rank of a bot that the page lists */
function botRanked(report, rank) {
  return /** @type {Standing} */ (report.standings.bots.find((bot) => bot.rank === rank));
}

/**
 * Two candidates need no table, as the verdict's block has their figures.
 * @param {Report} report
 */
function candidatesPanel(report) {
  const { candidates } = report.standings;
  if (!candidates || candidates.length < 2) return null;
  const shown = new Set(candidates.flatMap(({ ranks }) => ranks)).size;
  /** @param {string} heading @param {number} side @returns {Column<Rivalry>} */
  const nameColumn = (heading, side) => ({
    heading,
    words: true,
    key: ({ ranks }) => botRanked(report, ranks[side]).name,
    cell: ({ ranks }) => {
      const { name, faults } = botRanked(report, ranks[side]);
      return html("th", "", entrantName(name),
        faults > 0 && html("small", "alarm", ` ${counted(faults, "forfeit")}`));
    },
  });
  /** @type {(Column<Rivalry> | false)[]} */
  const columns = [
    nameColumn("Bot", 0),
    nameColumn("Against", 1),
    { heading: "Verdict", words: true, key: (pair) => pair.answer,
      cell: (pair) => html("td", "", signedBy(html("span", "", pair.answer), pair)) },
    { heading: "Gain in win rate, in %", cell: (pair) => estimateCell(pair.score_text),
      key: (pair) => pair.score },
    ...marginColumns(report.standings),
  ];
  return panel("stacks", "Candidates, deal by deal", sortedTable("candidates", columns, candidates),
    shown < report.candidate_count &&
      note(`This shows the first ${shown} of the ${report.candidate_count} candidates.`));
}

/**
 * It is left out where it would repeat other panels, or be nearly all empty.
 * @param {Report} report
 */
function crosstablePanel(report) {
  const { crosstable_rows: rows, crosstable_columns: columns, standings: { crosstable } } = report;
  const shown = new Set([...rows, ...columns]).size;
  const isWorthIt = report.candidate_count > 0 ? columns.length > 1 : crosstable.length >= shown;
  if (!isWorthIt) return null;
  const botsOf = (/** @type {number[]} */ ranks) => ranks.map((rank) => botRanked(report, rank));
  return panel(columns.length > 8 ? "crosstable whole" : "crosstable", "Crosstable",
    scroller("heat", heatMap(botsOf(rows), botsOf(columns), crosstable)),
    note("The row's win rate against the column, in percent."), capNote(report, shown));
}

/** @param {Report} report */
function trendPanel(report) {
  // A comparison's own chart shows what it asks about.
  if (isPooled(report) || report.compared_on) return null;
  const subjects = subjectsOf(report);
  const all = subjects.length > 0 ? subjects : report.bots;
  // In a match, the second line would only mirror the first.
  const bots = all.slice(0, report.bot_count === 2 ? 1 : TREND_LINES);
  return panel("", "Win rate over time", trendChart(bots, report.standings.games),
    note("By games played", bots.length === 1 && ", with its 95% band",
      all.length > TREND_LINES && `, for the first ${TREND_LINES} bots`, "."));
}

/** @param {Sprt} test */
function sprtSentence({ on, h0, h1, llr, lower, upper, accepted, given_up: isGivenUp }) {
  const fixed = (/** @type {number} */ value) => value.toFixed(2).replace("-", "−");
  return `SPRT of ${number(h0, 6)} against ${number(h1, 6)} ${on === "elo" ? "Elo" : "points"}: ` +
    `${accepted ? `${accepted} accepted` : "undecided"}, LLR ${fixed(llr)} ` +
    `(bounds ${fixed(lower)} and ${fixed(upper)})` +
    `${isGivenUp ? "; given up, as most games are forfeits" : ""}.`;
}

/** @param {Report} report */
function testPanel({ test, compared_on: measure, standings: { sprt } }) {
  if (!test) return null;
  if (sprt) {
    return panel("test", "The test", sprtChart(test, sprt),
      note("The log-likelihood ratio by games played. The test ends when it reaches a bound."));
  }
  const picture = differenceChart(test, measure !== "score");
  return picture && panel("test", `Gain in ${measure === "score" ? "win rate" : measure}`, picture,
    note("By games played. This 95% band is valid whenever you stop the test. " +
      "When 0 is outside the band, the difference is clear."));
}

/** @param {Report} report */
function whyPanel(report) {
  if (!report.why) return null;
  const { title, rows: [headings, ...rows], lines, example, moves } = report.why;
  const tableRows = rows.map(([name, ...figures]) => html("tr", "",
    html("th", "", name), ...figures.map((text) => html("td", "", typeset(text)))));
  const items = moves.map((shown) => html("li", "", gameLink(report, shown),
    html("span", "", `${shown.version}: `, html("code", "", shown.move),
      shown.result && `, ${typeset(shown.result)}`)));
  return panel("why", "Why they differ",
    html("p", "", typeset(title)),
    headings && scroller("parts", html("table", "rows parts",
      html("thead", "", html("tr", "", ...headings.map((text) => html("th", "", text)))),
      html("tbody", "", ...tableRows))),
    ...lines.map((line) =>
      html("p", line.startsWith(" ") ? "detail" : "", prose(report, line.trim()))),
    example && html("p", "example", example),
    example && html("ul", "exhibits", ...items));
}

/** @param {Standing} bot of a league */
function editCell({ change }) {
  const word = change ? change.word : "";
  const verdict = { helped: "better", hurt: "worse", same: "equal" }[word];
  if (verdict) return html("td", "", signedBy(html("span", "edit", word), { verdict }));
  return html("td", "open", change ? "not known" : "first");
}

/** @param {Report} report */
function leaguePanel(report) {
  if (report.standings.format !== "league") return null;
  const versions = report.standings.bots.slice().sort((a, b) => (a.number || 0) - (b.number || 0));
  /** @type {(Column<Standing> | false)[]} */
  const columns = [
    { heading: "No.", cell: (bot) => html("td", "open", String(bot.number)),
      key: (bot) => bot.number },
    { heading: "Version", words: true, key: (bot) => bot.name,
      cell: (bot) => html("th", "", entrantName(bot.name),
        bot.retired && html("small", "", " retired")) },
    { heading: "Edit", words: true, cell: editCell },
    { heading: "Change", cell: ({ change }) => estimateCell(change ? change.text : "-"),
      key: ({ change }) => change && change.value },
    report.shows_ratings && RATING_COLUMN,
    { heading: "Added",
      cell: ({ added }) => html("td", "open", (added || "").slice(0, 16).replace("T", " ")) },
    versions.some((bot) => bot.note) && { heading: "Note", words: true,
      cell: (bot) => html("td", "remark", bot.change && bot.change.origin,
        html("bdi", "", bot.note)) },
  ];
  const [unit] = versions.flatMap(({ change }) => change ? [change.unit] : []);
  const picture = report.shows_ratings && strengthChart(versions);
  return panel("league stacks", "Versions", picture,
    sortedTable("versions", columns, versions, "No."),
    unit && note(picture && "The chart has ratings with their 95% intervals. ",
      `A change is against the version before it, in ${unit}.`),
    capNote(report, versions.length));
}
