// The sections of a run's report.
"use strict";

const COSTLY_CATEGORIES_SHOWN = 4;
const NOTABLE_LOSS = 100;

/** @param {string} name */
function entrantName(name) {
  return html("bdi", "entrant", ...breakable(name));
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

/** @param {Report} report */
function isJudged({ standings }) {
  return standings.judge_failures !== undefined;
}

/**
 * Of the summarised bots, those that the answer is about.
 * @param {Report} report
 */
function subjectsOf({ subject_ranks: ranks, bots }) {
  return ranks.flatMap((rank) => bots.filter((bot) => bot.rank === rank));
}

/**
 * In a pool, the bot that is in most games. It comes first in every section.
 * @param {Report} report
 */
function protagonistOf({ subject_ranks: ranks, standings: { format, bots } }) {
  return format === "pool" && ranks.length === 1 ? bots[0] : null;
}

/**
 * A link into the viewer or, for a game that the page does not hold, the way to it.
 * @param {Report} report @param {Pointer} place
 */
function gameLink(report, place) {
  const { id, step, locator, file } = place;
  if (!report.replays.some((game) => isSameGame(game, place))) return pasteable(locator);
  return having(html("a", "", file || (id ? `Game ${id}` : "Game")),
    { href: `#${gameAddress(place)}step=${step}`, title: locator });
}

/**
 * Enough for three figures, as the scores of some games are fractions.
 * @param {number} size
 */
function decimalsFor(size) {
  return Math.max(0, Math.min(2 - Math.floor(Math.log10(size)), 6));
}

/** @param {string} text a figure, and after a space any interval */
function estimateCell(text) {
  if (text === "-") return html("td", "open", "·");
  const [value, spread] = typeset(text).split(/( .*)/);
  return html("td", "", value, spread && html("small", "", spread));
}

/** @param {Standing} bot */
function isAnchor({ rating, rating_interval: [low, high] }) {
  return rating !== null && low === high;
}

/** @param {Standing} bot */
function shareCell({ score, score_text: text }) {
  if (score === null) return estimateCell(text);
  const [value, ends] = typeset(text).split(/ \(|\)/);
  return html("td", "", html("strong", "", `${value}%`), html("small", "", ` ${ends}`));
}

/** @param {Measures} row */
function marginCells({ mean_margin_text: margin, adjusted_margin_text: adjusted }) {
  return [estimateCell(margin), adjusted && estimateCell(adjusted)];
}

/** @param {number[]} counts wins, draws and losses */
function recordText(counts) {
  return counts.map((count) => number(count)).join("–");
}

/** @param {Standings} standings */
function marginHeadings(standings) {
  return ["Margin", standings.games_without_luck !== undefined && "Luck-adjusted"];
}

/** @param {Report} report */
function standingsPanel(report) {
  const { bots } = report.standings;
  const protagonist = protagonistOf(report);
  const hasByes = bots.some(({ byes }) => byes > 0);
  const anchor = bots.find(isAnchor);
  const key = report.sorted_by_rating ? "Rating" : "Points";
  const rows = bots.map((bot) => html("tr", "",
    html("td", "open", String(bot.rank)),
    html("th", "", entrantName(bot.label),
      bot.never_started && html("small", "alarm", " never started")),
    html("td", "", number(bot.points, 1)),
    hasByes && html("td", bot.byes ? "" : "open", number(bot.byes)),
    shareCell(bot),
    html("td", "", intervalBar(bot)),
    html("td", "", recordText([bot.wins, bot.draws, bot.losses])),
    html("td", bot.faults ? "alarm" : "open", number(bot.faults)),
    estimateCell(bot.mean_score_text),
    ...marginCells(bot),
    estimateCell(bot.rating_text)));
  const headings = ["#", "Bot", "Points", hasByes && "Byes", "Score", " ", "W–D–L", "Faults",
    "Mean score", ...marginHeadings(report.standings), "Rating"]
    .map((heading) => (heading === key ? `${key} ▾` : heading));
  return panel("whole", "Standings", wideTable("standings", headings, rows),
    html("p", "note standings-notes", report.standings_notes.join(" "),
      anchor && ` The rating of ${anchor.label} is fixed, and the others are relative to it.`,
      protagonist && ` ${protagonist.label} is shown first, as it is in most games.`),
    capNote(report, rows.length));
}

/** @param {Report} report */
function candidatesPanel(report) {
  const { candidates } = report.standings;
  if (!candidates) return null;
  const labels = new Map(report.standings.bots.map(({ rank, label }) => [rank, label]));
  const shown = new Set(candidates.flatMap(({ ranks }) => ranks)).size;
  const headings = ["Bot", "Against", "Verdict", "Score %", ...marginHeadings(report.standings)];
  const rows = candidates.map((pair) => html("tr", "", ...[
    ...pair.ranks.map((rank) => html("th", "", entrantName(labels.get(rank) || ""))),
    html("td", "answered", pair.answer),
    estimateCell(pair.score_text),
    ...marginCells(pair),
  ].map((cell, at) => cell && having(cell, { "data-heading": headings[at] || "" }))));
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

/**
 * The crosstable's rows are not the bots' whole records if it leaves opponents out.
 * @param {Report} report
 */
function uncrossedNote(report) {
  const { games, crosstable } = report.standings;
  const bot = protagonistOf(report);
  const left = crosstable.reduce((rest, pair) =>
    rest - pair.wins - pair.draws - pair.losses - pair.both_failed, games);
  const record = bot && crosstable.filter(({ ranks }) => ranks[0] === bot.rank).reduce(
    ([wins, draws, losses], pair) =>
      [wins - pair.wins, draws - pair.draws, losses - pair.losses - pair.both_failed],
    [bot.wins, bot.draws, bot.losses]);
  return left > 0 && note(`It leaves out ${number(left)} of the ${number(games)} games`,
    bot && record && `, in which ${bot.label} is ${recordText(record)}`, ".");
}

/** @param {Report} report */
function crosstablePanel(report) {
  const bots = report.standings.bots.filter(({ rank }) => report.crosstable_ranks.includes(rank));
  return panel(`crosstable ${crosstableWidth(report)}`, "Crosstable",
    html("div", "scroller", heatMap(bots, report.standings.crosstable)),
    note("The row's score against the column, in percent."),
    capNote(report, bots.length), uncrossedNote(report));
}

/** @param {Report} report */
function trendPanel(report) {
  if (isPooled(report)) return null;
  const subjects = subjectsOf(report);
  // In a match, the second line would only mirror the first.
  const bots = (subjects.length > 0 ? subjects : report.bots)
    .slice(0, report.bot_count === 2 ? 1 : TREND_LINES);
  return panel(crosstableWidth(report), "Score over time",
    trendChart(bots, report.standings.games),
    note("The score so far and its 95% band, by games played."),
    report.bot_count > 2 && capNote(report, bots.length));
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
function testPanel(report) {
  const { test, compared_on: measure, gain_text: gain = "", standings: { sprt } } = report;
  if (!test) return null;
  if (sprt) {
    return panel("whole test", "The test", html("p", "", sprtSentence(sprt)), sprtChart(test, sprt),
      note("The log-likelihood ratio by games played. The test ends when it reaches a bound."));
  }
  const names = subjectsOf(report).map(({ label }) => label);
  return panel("whole test", "The test",
    test[test.length - 1].value !== null &&
      html("p", "", `The gain in ${measure} of ${names.join(" over ")} is ${typeset(gain)}, ` +
        "as a mean over deals."),
    differenceChart(test, measure !== "score"),
    note("By games played. This 95% band holds whenever the test is stopped, so it is wider than " +
      "the standings' intervals. It shows a difference once it leaves 0."));
}

/** @param {Report} report */
function leaguePanel(report) {
  if (report.standings.format !== "league") return null;
  const versions = report.standings.bots.slice().sort((a, b) => (a.number || 0) - (b.number || 0));
  const rows = versions.slice().reverse().map((bot) => html("tr", "",
    html("td", "open", String(bot.number)),
    html("th", "", entrantName(bot.label), bot.retired && html("small", "", " retired")),
    estimateCell(bot.rating_text),
    html("td", "", (bot.added || "").slice(0, 16).replace("T", " ")),
    html("td", "remark", html("bdi", "", bot.note))));
  return panel("whole league", "Strength by version", strengthChart(versions),
    note("Ratings and their 95% intervals, in the order in which the versions were added. " +
      "The first that has played is fixed at 1500."),
    wideTable("versions", ["No.", "Version", "Rating", "Added", "Note"], rows),
    capNote(report, versions.length));
}

/** @param {BotSummary} bot */
function timeRemark(bot) {
  const { timeouts, ready_timeouts: atStart, slowest_ms: slowest, slowest_id: id } = bot;
  const times = [
    bot.latest_ms !== null && `${timeouts > 1 ? "up to" : "at"} ${duration(bot.latest_ms)}`,
    bot.passed_ms !== null && `over ${duration(bot.passed_ms)}`,
  ].filter(Boolean).join(" where known, or else ");
  const late = [
    timeouts > 0 && `${counted(timeouts, "timeout")}${times && `, ${times}`}`,
    atStart > 0 && `${counted(atStart, "timeout")} at the start`,
  ].filter(Boolean).join("; ");
  return html("small", "",
    late && html("span", "alarm", `✕ ${late}`),
    slowest !== null && `${late && "; otherwise "}${atMost(slowest)}`,
    slowest !== null && id > 0 && `, in game ${id}`);
}

/** @param {Report} report */
function timesPanel(report) {
  const { move_ms: moveMs = 0, bank_ms: bankMs, clock } = report.limits || {};
  const rows = report.bots.map((bot) => ({
    label: bot.label, remark: timeRemark(bot), bins: bot.log_us, late: bot.late_log_us,
  })).filter(({ remark }) => remark.textContent);
  const limit = moveMs && !bankMs ? Math.log10(1000 * moveMs) : undefined;
  return panel("third times", "Move times",
    ridges(rows, (power) => scaleDuration(10 ** power / 1000), { limit, isLogarithmic: true }),
    note("Wall time", limit !== undefined && `, against the limit of ${duration(moveMs)}`,
      limit !== undefined && clock === "cpu" && " of CPU time", "."),
    capNote(report, report.bots.length));
}

/** @param {Report} report */
function distributionPanels(report) {
  const isTimed = !isJudged(report);
  /** @param {string} title @param {"scores" | "margins"} key */
  const spread = (title, key) => panel(`${isTimed ? "third" : "half"} ${key}`, title,
    ridges(report.bots.map((bot) => ({ label: bot.label, bins: bot[key] }))
      .filter(({ bins }) => bins), scoreText),
    note("Of finished games."), capNote(report, report.bots.length));
  return [spread("Scores", "scores"), spread("Margins", "margins"), isTimed && timesPanel(report)];
}

/** @param {Report} report @param {FaultGroup} group */
function faultRow(report, group) {
  const { kind, cause, error, detail, first_round: first, last_round: last } = group;
  const rounds = [...new Set([first, last])].map((round) => round || "start").join(" to ");
  return html("tr", "",
    html("th", "", html("span", "alarm", spoken(kind),
      cause && cause !== kind && `: ${spoken(cause).toLowerCase()}`),
    error && html("code", "", error)),
    html("td", "", entrantName(group.label)),
    having(html("td", "", number(group.count)), { "data-heading": "games" }),
    having(html("td", "", first < 0 ? "·" : rounds), { "data-heading": roundWord() }),
    html("td", "",
      group.kept || isJudged(report) ? gameLink(report, group) : `Game ${group.id}, not kept`,
      detail && `: ${detail}`));
}

/** @param {Report} report */
function faultsPanel(report) {
  if (report.faults.length === 0) return panel("whole", "Faults", note("No bot forfeited a game."));
  return panel("whole", "Faults",
    wideTable("faults", ["Cause", "Bot", "Games ▾", `${spoken(roundWord())}s`, "The first"],
      report.faults.map((group) => faultRow(report, group))),
    report.unlisted_faults > 0 &&
      note(`Rarer causes account for ${counted(report.unlisted_faults, "more fault")}.`),
    report.bot_to_fix && note("To test a fix on all of a bot's forfeits: ", pasteable(
      `ref rerun ${report.folder} --replace ${report.bot_to_fix} --with ./fixed --only forfeits`)));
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
    html("ul", "findings", ...habits.findings.map((text) => html("li", "", typeset(text)))),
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
      [`${roundWord()} ${round}: `, html("code", "", played),
        " instead of ", html("code", "", best)]),
    list("losses", "Heaviest losses", bot.losses, ({ opponent }) => ["to ", entrantName(opponent)]),
  ];
  return parts.some(Boolean) &&
    html("section", "panel summary",
      html("h2", "", html("small", "", `${bot.rank} `), entrantName(bot.label)), ...parts);
}

/** @param {Report} report */
function reportTitle(report) {
  const { bot_count: count, subject_ranks: { length }, standings: { format } } = report;
  const names = subjectsOf(report).map(({ label }) => label);
  if (length === 0) return `${spoken(format)} of ${counted(count, "bot")}`;
  if (count === 2) return names.join(" against ");
  return `${length > 2 ? counted(length, "candidate") : names.join(" and ")} against ` +
    counted(count - length, "opponent");
}

/** @param {Report} report */
function reportHeader(report) {
  const { planned, standings: { games, complete, format, forfeits, rules, seed } } = report;
  return html("header", "masthead",
    html("h1", "", reportTitle(report)),
    factList(
      html("strong", "games", counted(games, "game"),
        !complete && planned !== undefined && ` of ${number(planned)}`),
      !complete && "unfinished",
      counted(forfeits, "forfeit"),
      rules,
      report.paired && "paired",
      report.shards > 1 && `shard ${report.shard}/${report.shards}`,
      !isJudged(report) && moveLimit(report.limits),
      seed !== null && `seed ${seed}`,
      format !== "pool" && html("code", "", report.folder)),
    themeButton());
}

/**
 * A match's sentence, less the answer that it starts with.
 * @param {string} sentence @param {string} answer
 */
function evidence(sentence, answer = "") {
  const claim = answer.slice(0, -1);
  return sentence.startsWith(claim)
    ? sentence.slice(claim.length).replace(/^[:;] /, "").replace(/^(it|there|forfeits)\b/, spoken)
    : sentence;
}

/** @param {Report} report */
function reportView(report) {
  const { games, answer, match } = report.standings;
  const worstLoss = Math.max(...report.bots.flatMap(({ habits }) =>
    habits ? habits.categories.map(({ loss }) => loss) : []));
  const played = games === 0 ? [note("No game has been played yet.")] : [
    crosstablePanel(report),
    trendPanel(report),
    ...distributionPanels(report),
    faultsPanel(report),
    ...[...new Set([...subjectsOf(report), ...report.bots])]
      .map((bot) => botPanel(report, bot, worstLoss)),
  ];
  return html("main", "report",
    reportHeader(report),
    answer && html("p", "answer", answer),
    match && html("p", "verdict", evidence(match.sentence, answer)),
    match && match.resume_games !== null &&
      note("For more games: ",
        pasteable(`ref resume ${report.folder} --games ${match.resume_games}`)),
    report.warnings.length > 0 && html("ul", "callout mistake warnings",
      ...report.warnings.map((text) => html("li", "", text))),
    report.short_lines > 0 && !isJudged(report) && html("p", "callout mistake",
      `Only the result was kept of ${counted(report.short_lines, "game")}. ` +
      "Move times, weaknesses and telling games come from the rest."),
    report.judge_trouble && html("p", "callout mistake", report.judge_trouble),
    report.lacks_table &&
      html("p", "callout mistake", "The solver's table could not be had, so there is no analysis."),
    html("div", "sections", leaguePanel(report), games > 0 && testPanel(report),
      games > 0 && candidatesPanel(report), standingsPanel(report), ...played),
    games > 0 && capNote(report, report.bots.length),
    report.replays.length > 0 &&
      note("Long stderr is shortened in this page's games. To see all of it, for example: ",
        pasteable(`ref replay ${placeOf(report.replays[0])} --html game.html`)));
}
