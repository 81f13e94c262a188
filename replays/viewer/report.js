// The sections of a run's report.
"use strict";

const COSTLY_CATEGORIES_SHOWN = 4;
const NOTABLE_LOSS = 100;

/** @param {string} name */
function entrantName(name) {
  return having(html("bdi", "entrant", name), { title: name });
}

/** @param {string} classes @param {Child[]} headings @param {HTMLElement[]} rows */
function wideTable(classes, headings, rows) {
  const head = html("tr", "", ...headings.map((text) => text && html("th", "", text)));
  return html("div", "scroller",
    html("table", `rows ${classes}`, html("thead", "", head), html("tbody", "", ...rows)));
}

/**
 * Says so when a section leaves bots out.
 * @param {Report} report @param {number} shown
 */
function capNote(report, shown) {
  return shown < report.bot_count &&
    note(`This shows ${number(shown)} of the ${number(report.bot_count)} bots.`);
}

/** @param {Placed} one @param {Placed} other */
function isSameGame(one, other) {
  return (one.id || 0) === (other.id || 0) && (one.part || 0) === (other.part || 0);
}

/** @param {Placed} place */
function gameAddress({ id = 0, part }) {
  return `${part ? `part=${part}&` : ""}game=${id}&`;
}

/** @param {Report} report */
function isPooled({ standings: { format } }) {
  return format === "pool" || format === "league";
}

/**
 * A link into the viewer or, for a game that the page does not hold, the command that shows it.
 * @param {Report} report @param {Exhibit | FaultGroup} place
 */
function gameLink(report, place) {
  const { id, step, folder = report.folder } = place;
  if (!report.replays.some((game) => isSameGame(game, place)))
    return html("code", "", `ref replay ${folder}${id ? ` --id ${id}` : ""}`);
  return having(html("a", "", id ? `Game ${id}` : "Game"),
    { href: `#${gameAddress(place)}step=${step}`, title: folder });
}

/**
 * Enough for three figures, as the scores of some games are fractions.
 * @param {number} size
 */
function decimalsFor(size) {
  return Math.max(0, Math.min(2 - Math.floor(Math.log10(size)), 6));
}

/**
 * @param {number | null | undefined} value @param {Interval} interval @param {typeof number} word
 */
function estimateCell(value, [low, high], word) {
  if (typeof value !== "number") return html("td", "open", "·");
  const error = low === null || high === null ? 0 : (high - low) / 2;
  const decimals = decimalsFor(Math.max(Math.abs(value), error));
  // An interval that holds at any length may lean to one side.
  const spread = low !== null && high !== null && Math.abs(low + error - value) > error / 100
    ? ` (${word(low, decimals)} to ${word(high, decimals)})`
    : ` ± ${number(error, decimals)}`;
  return html("td", "", word(value, decimals), error > 0 && html("small", "", spread));
}

/** @param {Standing} bot */
function shareCell({ score: value, score_interval: [low, high] }) {
  if (value === null || low === null || high === null) return html("td", "open", "·");
  return html("td", "", html("strong", "", percent(value)),
    html("small", "", ` ${(100 * low).toFixed(1)}–${(100 * high).toFixed(1)}`));
}

/** @param {Measures} row */
function marginCells(row) {
  return [
    estimateCell(row.mean_margin, row.mean_margin_interval, signed),
    row.adjusted_margin_interval &&
      estimateCell(row.adjusted_margin, row.adjusted_margin_interval, signed),
  ];
}

/** @param {Standings} standings */
function marginHeadings(standings) {
  return ["Margin", standings.games_without_luck !== undefined && "Luck-adjusted"];
}

/** @param {Report} report */
function standingsPanel(report) {
  const { bots, games_without_luck: withoutLuck = 0 } = report.standings;
  const rows = bots.map((bot) => html("tr", "",
    html("td", "open", String(bot.rank)),
    html("th", "", entrantName(bot.label),
      bot.never_started && html("small", "alarm", " never started")),
    html("td", "", number(bot.points, 1)),
    shareCell(bot),
    html("td", "", intervalBar(bot)),
    html("td", "", [bot.wins, bot.draws, bot.losses].map((count) => number(count)).join("–")),
    html("td", bot.faults ? "alarm" : "open", number(bot.faults)),
    estimateCell(bot.mean_score, bot.mean_score_interval, number),
    ...marginCells(bot),
    estimateCell(bot.rating, bot.rating_interval, (elo) => number(elo))));
  const headings = ["#", "Bot", "Points", "Score", " ", "W–D–L", "Faults", "Mean score",
    ...marginHeadings(report.standings), "Rating"];
  return panel("whole", "Standings", wideTable("standings", headings, rows),
    note("Intervals are 95%. Forfeits count in points, and stay out of scores and margins.",
      report.standings.extended &&
        " This run was extended, so score % and margins have wider intervals, valid at any length.",
      report.standings.approximate_rating_intervals &&
        " In a field this large, the ratings' intervals are approximate.",
      withoutLuck > 0 && ` The luck-adjusted margin leaves out ${counted(withoutLuck, "game")}.`),
    capNote(report, rows.length));
}

/** @param {Report} report */
function candidatesPanel(report) {
  const { candidates } = report.standings;
  if (!candidates) return null;
  const inPercent = (/** @type {number | null} */ share) => share && 100 * share;
  const labels = new Map(report.standings.bots.map(({ rank, label }) => [rank, label]));
  const shown = new Set(candidates.flatMap(({ ranks }) => ranks)).size;
  const rows = candidates.map((pair) => html("tr", "",
    ...pair.ranks.map((rank) => html("th", "", entrantName(labels.get(rank) || ""))),
    estimateCell(inPercent(pair.score),
      [inPercent(pair.score_interval[0]), inPercent(pair.score_interval[1])], signed),
    ...marginCells(pair),
    html("td", "", pair.answer)));
  const headings = ["Bot", "Against", "Score %", ...marginHeadings(report.standings), "Verdict"];
  return panel("whole", "Candidates, deal by deal", wideTable("candidates", headings, rows),
    shown < report.candidate_count &&
      note(`This shows the first ${shown} of the ${report.candidate_count} candidates.`));
}

/**
 * A small crosstable shares its row with the score over time.
 * @param {Report} report
 */
function crosstableWidth(report) {
  return report.crosstable_ranks.length > 8 || isPooled(report) ? "whole" : "half";
}

/** @param {Report} report */
function crosstablePanel(report) {
  const bots = report.standings.bots.filter(({ rank }) => report.crosstable_ranks.includes(rank));
  return panel(`crosstable ${crosstableWidth(report)}`, "Crosstable",
    html("div", "scroller", heatMap(bots, report.standings.crosstable)),
    note("The row's score against the column, in percent."),
    capNote(report, bots.length));
}

/** @param {Report} report */
function trendPanel(report) {
  if (isPooled(report)) return null;
  // In a match, the second line would only mirror the first.
  const bots = report.bots.slice(0, report.bot_count === 2 ? 1 : TREND_LINES);
  return panel(crosstableWidth(report), "Score over time",
    trendChart(bots, report.standings.games),
    note("The score so far and its 95% band, by games played."),
    report.bot_count > 2 && capNote(report, bots.length));
}

/** @param {Report} report */
function leaguePanel(report) {
  if (report.standings.format !== "league") return null;
  const versions = report.standings.bots.slice().sort((a, b) => (a.number || 0) - (b.number || 0));
  const rows = versions.slice().reverse().map((bot) => html("tr", "",
    html("td", "open", String(bot.number)),
    html("th", "", entrantName(bot.label), bot.retired && html("small", "", " retired")),
    estimateCell(bot.rating, bot.rating_interval, (rating) => number(rating)),
    html("td", "", (bot.added || "").slice(0, 16).replace("T", " ")),
    html("td", "remark", html("bdi", "", bot.note))));
  return panel("whole league", "Strength by version", strengthChart(versions),
    note("Ratings and their 95% intervals, in the order in which the versions were added. " +
      "The first that has played is fixed at 1500."),
    wideTable("versions", ["No.", "Version", "Rating", "Added", "Note"], rows),
    capNote(report, versions.length));
}

/** @param {Report} report */
function distributionPanels(report) {
  /** @param {string} title @param {"scores" | "margins"} key */
  const spread = (title, key) => panel(`third ${key}`, title,
    ridges(title, report.bots.map((bot) => ({ label: bot.label, bins: bot[key] })), brief),
    note("Of finished games."), capNote(report, report.bots.length));

  const { move_ms: limit, clock } = report.limits;
  const times = report.bots.map(({ label, slowest, log_us: bins }) => ({
    label: slowest ? `${label} · at most ${duration(slowest.ms)}, in game ${slowest.id}` : label,
    bins,
  }));
  return [
    spread("Scores", "scores"),
    spread("Margins", "margins"),
    panel("third times", "Move times",
      ridges("Move times", times, (power) => duration(10 ** power / 1000),
        { limit: limit ? Math.log10(1000 * limit) : undefined, isLogarithmic: true }),
      note("Wall time of the moves that counted", clock === "cpu" && "; the limit is on CPU time",
        "."),
      capNote(report, report.bots.length)),
  ];
}

/** @param {Report} report @param {FaultGroup} group @param {Child} heading */
function faultRow(report, group, heading) {
  const [first, last] = [group.first_round, group.last_round].map((round) => round || "start");
  return html("tr", "", heading,
    html("td", "", entrantName(group.label)),
    html("td", "", number(group.count)),
    html("td", "", first === last ? `${first}` : `${first} to ${last}`),
    html("td", "", group.kept ? gameLink(report, group) : `Game ${group.id}, not kept`,
      group.detail && `: ${group.detail}`));
}

/** @param {Report} report */
function faultsPanel(report) {
  if (report.faults.length === 0) return panel("whole", "Faults", note("No bot forfeited a game."));
  const causeOf = (/** @type {FaultGroup} */ { kind, cause }) =>
    cause && cause !== kind ? `${spoken(kind)}: ${spoken(cause).toLowerCase()}` : spoken(kind);
  const rows = [...new Set(report.faults.map(causeOf))].flatMap((cause) => {
    const groups = report.faults.filter((group) => causeOf(group) === cause);
    const heading = having(html("th", "alarm", cause), { rowspan: groups.length });
    return groups.map((group, index) => faultRow(report, group, index === 0 && heading));
  });
  return panel("whole", "Faults",
    wideTable("faults", ["Cause", "Bot", "Games", "Rounds", "The first"], rows),
    report.unlisted_faults > 0 &&
      note(`Rarer causes account for ${counted(report.unlisted_faults, "more fault")}.`));
}

/** @param {Habits} habits @param {number} worstLoss of any bot, which sets the bars' scale */
function weaknesses(habits, worstLoss) {
  const figure = (/** @type {string} */ value, /** @type {string} */ label) =>
    html("li", "", html("strong", "", value), html("small", "", label));
  const costly = habits.categories
    .filter(({ loss }) => loss >= NOTABLE_LOSS)
    .sort((a, b) => b.loss - a.loss);
  const bars = costly.slice(0, COSTLY_CATEGORIES_SHOWN).map(({ category, loss }) => {
    const bar = html("span", "bar seat-b");
    bar.style.width = `${(100 * loss) / worstLoss}%`;
    return html("tr", "",
      html("th", "", spoken(category)), html("td", "", bar), html("td", "", number(loss)));
  });
  return [
    html("ul", "figures",
      figure(number(habits.put_loss), "lost on puts, a game"),
      figure(number(habits.bid_loss), "risked on bids, a game"),
      figure(percent(habits.bonus_rate, 0), "of games earn the bonus")),
    html("ul", "findings", ...habits.findings.map((text) => html("li", "", text))),
    bars.length > 0 && html("h3", "", "Costliest categories"),
    bars.length > 0 && html("table", "bars", html("tbody", "", ...bars)),
  ];
}

/** @param {Report} report @param {BotSummary} bot @param {number} worstLoss */
function botPanel(report, bot, worstLoss) {
  /**
   * @param {string} classes @param {string} title @param {Exhibit[]} exhibits
   * @param {(exhibit: Exhibit) => Child[]} tell
   */
  const list = (classes, title, exhibits, tell) => exhibits.length > 0 &&
    html("div", classes, html("h3", "", title), html("ul", "exhibits", ...exhibits.map((exhibit) =>
      html("li", "", gameLink(report, exhibit), html("span", "", ...tell(exhibit)),
        html("strong", "", number(exhibit.points, decimalsFor(exhibit.points)))))));

  const parts = [
    ...(bot.habits ? weaknesses(bot.habits, worstLoss) : []),
    list("mistakes", "Worst mistakes", bot.mistakes, ({ round, played, best }) =>
      [`round ${round}: `, html("code", "", played), " instead of ", html("code", "", best)]),
    list("losses", "Heaviest losses", bot.losses, ({ opponent }) => ["to ", entrantName(opponent)]),
  ];
  return parts.some(Boolean) &&
    html("section", "panel summary",
      html("h2", "", html("small", "", `${bot.rank} `), html("bdi", "", bot.label)), ...parts);
}

/** @param {Report} report */
function reportHeader(report) {
  const { planned, standings: { games, complete, bots, format, forfeits, rules, seed } } = report;
  const title = report.bot_count === 2
    ? `${bots[0].label} against ${bots[1].label}`
    : `${spoken(format)} of ${counted(report.bot_count, "bot")}`;
  return html("header", "masthead",
    html("h1", "", title),
    factList(
      html("strong", "games", counted(games, "game"),
        !complete && planned !== undefined && ` of ${number(planned)}`),
      !complete && "unfinished",
      counted(forfeits, "forfeit"),
      rules,
      report.paired && "paired",
      report.shards > 1 && `shard ${report.shard}/${report.shards}`,
      moveLimit(report.limits),
      seed !== null && `seed ${seed}`,
      format !== "pool" && html("code", "", report.folder)),
    themeButton());
}

/** @param {Report} report */
function reportView(report) {
  const { games, answer, match } = report.standings;
  const worstLoss = Math.max(...report.bots.flatMap(({ habits }) =>
    habits ? habits.categories.map(({ loss }) => loss) : []));
  const played = games === 0 ? [note("No game has been played yet.")] : [
    candidatesPanel(report),
    crosstablePanel(report),
    trendPanel(report),
    ...distributionPanels(report),
    faultsPanel(report),
    ...report.bots.map((bot) => botPanel(report, bot, worstLoss)),
  ];
  return html("main", "report",
    reportHeader(report),
    answer && html("p", "answer", answer),
    match && html("p", "verdict", match.sentence),
    match && match.resume_games !== null &&
      note(`For more games: ref resume ${report.folder} --games ${match.resume_games}`),
    report.short_lines > 0 && html("p", "callout mistake",
      `Only the result was kept of ${counted(report.short_lines, "game")}. ` +
      "Move times, weaknesses and telling games come from the rest."),
    report.lacks_table &&
      html("p", "callout mistake", "The solver's table could not be had, so there is no analysis."),
    html("div", "sections", leaguePanel(report), standingsPanel(report), ...played),
    games > 0 && capNote(report, report.bots.length),
    report.replays.length > 0 &&
      note("Long stderr is shortened in this page's games. For all of it: ",
        html("code", "",
          `ref replay ${isPooled(report) ? "PATH" : report.folder} --id N --html game.html`)));
}
