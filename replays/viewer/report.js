// Lays out a run's report, and holds what its panels share.
"use strict";

/** @param {string} name */
function entrantName(name) {
  return html("bdi", "entrant", ...breakable(name));
}

/** @param {Results} results */
function recordText({ wins, draws, losses }) {
  return [wins, draws, losses].map((count) => number(count)).join("–");
}

/**
 * Panels that stand side by side where there is room, and fill the width between them.
 * @param {Child[]} panels
 */
function abreast(...panels) {
  return panels.some(Boolean) && html("div", "abreast", ...panels);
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

/** @type {((place: Pointer) => string) | null} */
let anyGamesAddress = null;

/**
 * The site calls this, as it can open every game.
 * @param {(place: Pointer) => string} addressOf
 */
function linkAllGames(addressOf) {
  anyGamesAddress = addressOf;
}

/**
 * A link into the viewer or, for a game that the page does not hold, the way to it.
 * @param {Report} report @param {Pointer} place
 */
function gameLink(report, place) {
  const { id, step, locator, file } = place;
  const isHeld = report.replays.some((game) => isSameGame(game, place));
  if (isJudged(report) || (!isHeld && !anyGamesAddress)) return pasteable(locator);
  const href = anyGamesAddress ? anyGamesAddress(place) : `#${gameAddress(place)}step=${step}`;
  return having(html("a", "", file || (id ? `Game ${id}` : "Game")), { href, title: locator });
}

/** @param {Report} report */
function reportTitle(report) {
  const { bot_count: count, subject_ranks: { length }, standings: { format } } = report;
  const names = subjectsOf(report).map(({ name }) => name);
  if (length === 0 || format === "league") return `${spoken(format)} of ${counted(count, "bot")}`;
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
 * A team's own panels lead its logs. Its opponents have met little else, so their table is folded.
 * @param {Report} report
 */
function reportSections(report) {
  const { team, bot_count: count, standings: { games } } = report;
  if (games === 0) return [leaguePanel(report), standingsPanel(report)];
  if (team && count > 2) {
    return [
      abreast(marginSplitPanel(team), victorsPanel(team)), faultsPanel(report),
      leadingBotPanels(report), distributionPanels(report), crosstablePanel(report),
      foldedPanel("standings", ["Standings"], ...standingsContent(report)),
      ...otherBotPanels(report),
    ];
  }
  return [
    team && marginSplitPanel(team), leaguePanel(report), whyPanel(report), candidatesPanel(report),
    standingsPanel(report), faultsPanel(report),
    abreast(testPanel(report), crosstablePanel(report), trendPanel(report)),
    distributionPanels(report), leadingBotPanels(report), ...otherBotPanels(report),
  ];
}

/** @param {Report} report */
function reportView(report) {
  chooseBoard(report.standings.rules);
  keepChoicesOf(report.folder);
  const { games, match, sprt } = report.standings;
  return html("main", "report",
    reportHeader(report),
    verdictBlock(report.headline,
      sprt && html("p", "sprt", sprtSentence(sprt)),
      match && match.resume_games !== null &&
        note("For more games: ",
          pasteable(`ref resume ${report.folder} --games ${match.resume_games}`))),
    report.warnings.length > 0 && html("ul", "callout mistake warnings",
      ...report.warnings.map((text) => html("li", "", text))),
    report.short_lines > 0 && !isJudged(report) && html("p", "callout mistake",
      `For ${counted(report.short_lines, "game")}, only the result was kept. ` +
      "Move times, weaknesses and example games come from the other games."),
    report.surveyed !== undefined && html("p", "callout sound filling",
      having(html("progress", ""), { value: report.surveyed, max: games }),
      `The standings count every game. The rest is from the first ${number(report.surveyed)}.`),
    report.judge_trouble && html("p", "callout mistake", report.judge_trouble),
    report.lacks_table &&
      html("p", "callout mistake", "The solver's table is not available, so there is no analysis."),
    html("div", "sections", ...reportSections(report)),
    games > 0 && report.bots.length < report.bot_count &&
      note(`Scores, times and mistakes are shown for ${number(report.bots.length)} of the ` +
        `${number(report.bot_count)} bots.`),
    report.replays.length > 0 && report.replays[0].place &&
      note("Long stderr is shortened in this page's games. To see all of it, for example: ",
        pasteable(`ref replay ${report.replays[0].place} --html game.html`)));
}
