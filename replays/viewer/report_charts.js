// The report's charts: intervals, the heat map, distributions, and strength over time.
"use strict";

const RIDGE_HEIGHT = 54;
const TREND_LINES = 6;

/**
 * A share and its interval, on a track from 0 to 100%.
 * @param {Standing} bot
 */
function intervalBar({ score: value, score_interval: [low, high] }) {
  if (value === null || low === null || high === null) return null;
  const x = scale([0, 1], [4, 116]);
  return svg("svg", { class: "interval", width: 120, height: 14, "aria-hidden": "true" },
    path("track", [[x(0), 7], [x(1), 7]]),
    path("axis", [[x(0.5), 1], [x(0.5), 13]]),
    box("span", [x(low), x(high)], [3, 11]),
    svg("circle", { cx: x(value), cy: 7, r: 3 }));
}

/** @param {Standing[]} bots @param {Standings["crosstable"]} pairs */
function heatMap(bots, pairs) {
  /** @param {Standing} bot @param {Standing} opponent */
  const cellOf = (bot, opponent) => {
    const pair = bot !== opponent &&
      pairs.find(({ ranks }) => ranks.includes(bot.rank) && ranks.includes(opponent.rank));
    if (!pair) return html("td", "open", "·");
    const wins = pair.ranks[0] === bot.rank ? pair.wins : pair.losses;
    const games = pair.wins + pair.draws + pair.losses + pair.both_failed;
    const share = (wins + pair.draws / 2) / games;
    const cell = html("td", share < 0.5 ? "behind" : "ahead", number(100 * share));
    cell.style.setProperty("--heat", String(Math.abs(2 * share - 1)));
    cell.title = `${bot.label} against ${opponent.label}: ${number(wins)} won, ` +
      `${number(pair.draws)} drawn, ${number(games - wins - pair.draws)} lost`;
    return cell;
  };
  const body = bots.map((bot) => html("tr", "",
    html("th", "", html("small", "", `${bot.rank} `), entrantName(bot.label)),
    ...bots.map((opponent) => cellOf(bot, opponent))));
  const heads = bots.map(({ label, rank }) =>
    having(html("th", "", String(rank)), { title: label }));
  return html("table", "heat",
    html("thead", "", html("tr", "", html("td", ""), ...heads)), html("tbody", "", ...body));
}

/**
 * One histogram a bot, on a shared axis and each as tall as its own peak.
 * @param {string} description
 * @param {{label: string, bins: Histogram | null}[]} series
 * @param {(value: number) => string} word
 * @param {{limit?: number, isLogarithmic?: boolean}} axis
 */
function ridges(description, series, word, { limit, isLogarithmic } = {}) {
  const rows = series.flatMap(({ label, bins }) => (bins ? [{ label, ...bins }] : []));
  if (rows.length === 0) return note("There are none to show.");
  const ends = rows.flatMap(({ start, width, counts }) => [start, start + width * counts.length]);
  const range = extent(limit === undefined ? ends : [...ends, limit], 0.04);
  const bottom = 8 + RIDGE_HEIGHT * rows.length;

  return chart(description, bottom + 22, (pixels) => {
    const x = scale(range, [12, pixels - 12]);
    const shapes = rows.flatMap(({ label, start, width, counts }, row) => {
      const base = 8 + RIDGE_HEIGHT * (row + 1);
      // However rare, a value stays visible: the outliers are often the point.
      const y = scale([0, Math.max(...counts)], [base - 1.5, base - RIDGE_HEIGHT + 21]);
      const bars = counts.map((count, bin) => {
        const [low, high] = [start + bin * width, start + (bin + 1) * width];
        return count > 0 && box("bin", [x(low), x(high)], [base, y(count)],
          tooltip(`${word(low)} to ${word(high)}: ${number(count)}`));
      });
      const name = caption("name", 0, base - RIDGE_HEIGHT + 11, label);
      return [path("grid", [[0, base], [pixels, base]]), ...bars, name];
    });
    const marks = ticks(range, pixels / 50).filter((at) => !isLogarithmic || Number.isInteger(at));
    return [
      ...uprightLines(marks, x, [8, bottom], word),
      ...shapes,
      limit !== undefined && path("limit", [[x(limit), 8], [x(limit), bottom]]),
      limit !== undefined && caption("end alarm", x(limit) - 5, bottom - 9, `limit ${word(limit)}`),
    ];
  }).element;
}

/** @param {BotSummary[]} bots @param {number} games */
function trendChart(bots, games) {
  const lines = bots.map(({ trend }) =>
    trend.flatMap(({ games: at, score: value, score_interval: [low, high] }) =>
      value === null || low === null || high === null ? [] : [{ at, value, low, high }]));
  // The first few intervals are so wide that they would flatten the rest.
  const settled = lines.flatMap((line) => line.slice(Math.floor(line.length / 8)));
  const [least, most] = extent([0.5, ...settled.flatMap(({ low, high }) => [low, high])], 0.08);
  /** @type {Pair} */
  const range = [Math.max(least, 0), Math.min(most, 1)];

  const picture = chart("Each bot's score as the run went on", 250, (width) => {
    const x = scale([0, games], [46, width - 22]);
    const level = scale(range, [226, 10]);
    const y = (/** @type {number} */ share) => level(Math.max(range[0], Math.min(share, range[1])));
    const shapes = lines.map((line, index) => {
      /** @param {"value" | "low" | "high"} key @returns {Pair[]} */
      const edge = (key) => line.map((point) => [x(point.at), y(point[key])]);
      const end = line[line.length - 1];
      return svg("g", { class: `series-${index}` },
        path("band", [...edge("low"), ...edge("high").reverse()]),
        path("line", edge("value")),
        end && caption("mark", x(end.at) + 5, y(end.value), String(bots[index].rank)));
    });
    return [
      ...levelLines(ticks(range, 5), y, [x(0), x(games)], (share) => `${number(100 * share, 1)}%`),
      ...uprightLines(ticks([0, games], width / 80).filter(Number.isInteger), x, [10, 226], brief),
      ...shapes,
    ];
  });
  const key = legend(bots.map(({ label, rank }, index) =>
    [`line series-${index}`, entrantName(`${rank} ${label}`)]));
  return html("div", "", key, picture.element);
}

/** @param {Standing[]} versions of a league, oldest first */
function strengthChart(versions) {
  const points = versions.flatMap((bot, at) => {
    const { rating: value, rating_interval: [low, high] } = bot;
    const isRated = value !== null && low !== null && high !== null &&
      bot.wins + bot.draws + bot.losses > 0;
    return isRated ? [{ at, bot, value, low, high }] : [];
  });
  if (points.length === 0) return null;
  const range = extent(points.flatMap(({ low, high }) => [low, high]), 0.06);

  return chart("Each version's rating, oldest first", 280, (width) => {
    const x = scale([-0.5, versions.length - 0.5], [52, width - 8]);
    const y = scale(range, [240, 10]);
    const stride = Math.ceil(90 / (x(1) - x(0)));
    const labels = versions.flatMap(({ label, added }, at) => at % stride ? [] : [
      caption("middle", x(at), 254, label.length > 14 ? `${label.slice(0, 13)}…` : label),
      caption("middle", x(at), 269, (added || "").slice(0, 10)),
    ]);
    const marks = points.map(({ at, bot, value, low, high }) => svg("g", { class: "interval" },
      box("span", [x(at) - 2, x(at) + 2], [y(low), y(high)]),
      svg("circle", { cx: x(at), cy: y(value), r: 3.5 }),
      tooltip(`${bot.label}: ${number(value)}${bot.note ? `, ${bot.note}` : ""}`)));
    return [
      ...levelLines(ticks(range, 6), y, [52, width - 8], (rating) => number(rating)),
      svg("g", { class: "series-0" },
        path("line", points.map(({ at, value }) => [x(at), y(value)]))),
      ...marks,
      ...labels,
    ];
  }).element;
}
