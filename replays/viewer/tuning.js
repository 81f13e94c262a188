// Lays out a tuning: its answer, and each parameter's course and effect.
"use strict";

/**
 * referee/view/tuning_page.c writes these. `at_min` and `at_max` are gains in margin.
 * @typedef {[number | null, number | null]} EndInterval
 * @typedef {{name: string, start: number, value: number, min: number, max: number,
 *   effect: string, at_min: number | null, at_min_interval: EndInterval,
 *   at_max: number | null, at_max_interval: EndInterval}} TunedParameter
 * @typedef {{effect: string, at_min: string, at_max: string, course: Pair[]}} TunedDetails
 * @typedef {{answer: string, complete: boolean, folder: string, bot: string,
 *   command: string | null, search_games: number, search_forfeits: number,
 *   confirmation_games: number, gain: number | null, gain_text?: string, score_text?: string,
 *   advice?: string, parameters: TunedParameter[], details: TunedDetails[]} & Verdict} Tuning
 */

const COURSE_CHART = { height: 150, left: 64, right: 20, top: 10, bottom: 126 };

/** @param {number} value */
function valueText(value) {
  return String(Number(value.toPrecision(12))).replace(/^-/, "−");
}

/** @param {TunedParameter} parameter @param {Pair[]} course games and values */
function courseChart({ name, start, min, max }, course) {
  const { height, left, right, top, bottom } = COURSE_CHART;
  const games = Math.max(course[course.length - 1][0], 1);
  return chart(`The best value of ${name} as the search went on`, height, (width) => {
    const x = scale([0, games], [left, width - right]);
    const y = scale([min, max], [bottom, top]);
    return [
      ...levelLines([min, max], y, [x(0), x(games)], valueText),
      ...uprightLines(ticks([0, games], width / 90).filter(Number.isInteger), x, [top, bottom],
        brief),
      svg("g", { class: "series-5" }, path("line", [[x(0), y(start)], [x(games), y(start)]])),
      svg("g", { class: "series-0" }, path("line", course.map(([at, value]) => [x(at), y(value)]))),
    ];
  }).element;
}

/** @param {number | null} value @param {EndInterval} interval @param {Pair} range */
function effectBar(value, [low, high], range) {
  if (value === null || low === null || high === null) return null;
  const x = scale(range, [4, 116]);
  return svg("svg", { class: "interval", width: 120, height: 14, "aria-hidden": "true" },
    path("track", [[4, 7], [116, 7]]),
    path("axis", [[x(0), 1], [x(0), 13]]),
    box("span", [x(low), x(high)], [3, 11]),
    svg("circle", { cx: x(value), cy: 7, r: 3 }));
}

/** @param {TunedParameter} parameter @param {TunedDetails} details @param {Pair} range */
function effectTable(parameter, details, range) {
  const rows = /** @type {const} */ (["min", "max"]).map((end) => html("tr", "",
    html("td", "", `At ${valueText(parameter[end])}`),
    html("td", "", effectBar(parameter[`at_${end}`], parameter[`at_${end}_interval`], range)),
    html("td", "", typeset(details[`at_${end}`]))));
  return html("div", "scroller", html("table", "rows", html("tbody", "", ...rows)));
}

/** @param {TunedParameter} parameter @param {TunedDetails} details @param {Pair} range */
function parameterPanel(parameter, details, range) {
  const { name, start, value, min, max, effect } = parameter;
  if (min === max) return panel("parameter", name, note(`Fixed at ${valueText(value)}.`));
  return panel("parameter", name,
    html("p", "", `From ${valueText(start)} to `, html("strong", "", valueText(value))),
    courseChart(parameter, details.course),
    html("p", "", "Effect: ", html(effect === "clear" ? "strong" : "span", "", details.effect)),
    effect !== "none" && effectTable(parameter, details, range));
}

/** @param {Tuning} tuning */
function confirmationFigures({ confirmation_games: games, gain, gain_text = "", score_text = "" }) {
  return games === 0 ? [] : [
    ...(gain === null ? [] : [{ label: "Margin over the starting values", text: gain_text }]),
    { label: "Win rate", text: score_text },
    { label: "New games", text: String(games) },
  ];
}

/** @param {Tuning} tuning */
function tuningView(tuning) {
  const { parameters, details, folder } = tuning;
  // All effects share one scale, so that those that matter stand out.
  const ends = parameters.flatMap((each) => [...each.at_min_interval, ...each.at_max_interval]);
  const range = extent([0, ...ends.map((end) => end || 0)]);
  return html("main", "report tuning",
    html("header", "masthead",
      html("h1", "", "Tuning of ", html("bdi", "", ...breakable(tuning.bot))),
      factList(html("strong", "games", counted(tuning.search_games, "game")),
        !tuning.complete && "unfinished",
        counted(tuning.search_forfeits, "forfeit"),
        html("code", "", folder)),
      themeButton()),
    verdictBlock({ ...tuning, figures: confirmationFigures(tuning) },
      tuning.command && note("The tuned bot: ", pasteable(tuning.command)),
      !tuning.complete && note("To go on: ", pasteable(`ref resume ${folder}`)),
      tuning.advice && note(typeset(tuning.advice))),
    html("div", "sections two-columns",
      ...parameters.map((each, i) => parameterPanel(each, details[i], range))),
    note("The line is the best value so far, and the dashed line is the starting value. " +
      "An effect is the gain in points a game at that parameter's lowest or highest value (95%)."));
}
