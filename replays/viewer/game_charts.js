// The whole game at a glance: margin, time, and the costliest moves.
"use strict";

/** @typedef {{step: number, goTo: (step: number) => void}} Cursor where the viewer stands */

const STEP_CHART = { left: 52, right: 8, top: 8, bottom: 22 };
const COSTLIEST_SHOWN = 5;

/**
 * A chart with a column for each step, which a click goes to.
 * @param {Game} game @param {Cursor} cursor @param {string} description @param {number} height
 * @param {(x: Scale, across: Pair, up: Pair) => Child[]} draw
 */
function stepChart(game, cursor, description, height, draw) {
  /** @type {Pair} */
  const steps = [-0.5, game.frames.length - 0.5];
  /** @type {Pair} */
  const up = [height - STEP_CHART.bottom, STEP_CHART.top];
  /** @param {number} width @returns {Pair} */
  const across = (width) => [STEP_CHART.left, width - STEP_CHART.right];

  const result = chart(description, height, (width) => {
    const x = scale(steps, across(width));
    const lastRound = game.frames[game.frames.length - 1].round;
    const labelled = ticks([0, lastRound], (width - STEP_CHART.left) / (lastRound > 99 ? 36 : 18));
    const rounds = game.frames.map(({ round }, step) =>
      step > 0 && round !== game.frames[step - 1].round && labelled.includes(round) &&
      caption("middle", x(step), height - 8, String(round)));
    return [
      box("cursor", [x(cursor.step - 0.5), x(cursor.step + 0.5)], up),
      caption("end", STEP_CHART.left - 6, height - 8, roundWord()),
      ...rounds,
      ...draw(x, across(width), up),
    ];
  });
  result.element.classList.add("clickable");
  result.element.addEventListener("click", (event) => {
    const { left, width } = result.element.getBoundingClientRect();
    cursor.goTo(Math.round(scale(across(width), steps)(event.clientX - left)));
  });
  return result;
}

/** @param {Game} game @param {Cursor} cursor @param {Analysis | undefined} analysis */
function marginPanel(game, cursor, analysis) {
  const { lead } = board;
  const expected = analysis ? analysis.expected : [];
  const mistakes = analysis ? analysis.mistakes : [];
  const margins = game.frames.map(({ position, seats: [a, b] }) =>
    (lead ? lead.of(position) : a.score - b.score));
  const range = extent([-1, 1, ...margins, ...expected], 0.1);
  const picture = stepChart(game, cursor, "The margin after each step", 230, (x, across, up) => {
    const y = scale(range, up);
    const last = margins.length - 1;
    /** @param {number[]} values @returns {Pair[]} */
    const points = (values) => values.map((value, step) => [x(step), y(value)]);
    const marks = mistakes.filter(({ grave }) => grave).map(({ step, seat }) =>
      caption(`middle mark ${SEAT_CLASSES[seat]}`, x(step), y(expected[step]) + (seat ? -11 : 12),
        seat ? "◆" : "●"));
    return [
      ...levelLines(ticks(range, 6), y, across, brief),
      path("area", [[x(0), y(0)], ...points(margins), [x(last), y(0)]]),
      path("line", points(margins)),
      path("line expected", points(expected)),
      ...marks,
      game.status === "forfeit" && caption("middle mark cross", x(last), y(margins[last]), "✕"),
    ];
  });
  const [actual, outlook] = [html("span", "now"), html("span", "outlook")];
  const element = panel("margin", `${lead ? lead.name : "Margin"} for ${game.bots[0].name}`,
    legend(analysis ? [["line", actual], ["line expected", outlook]] : [["line", actual]]),
    picture.element,
    analysis && note("● and ◆ mark each bot's grave mistakes."));
  const redraw = () => {
    fill(actual, "so far ", html("strong", "", signed(margins[cursor.step], 4)));
    fill(outlook, "expected with best play ",
      html("strong", "", signed(expected[cursor.step] || 0)));
    picture.redraw();
  };
  return { element, redraw };
}

/** @param {Game} game @param {Cursor} cursor */
function timePanel(game, cursor) {
  // READY has a limit of its own, so it would mislead here.
  const moves = game.frames.flatMap((frame, step) =>
    frame.seats.flatMap(({ ms }, seat) =>
      (step > 0 && ms !== undefined ? [{ ms, step, seat }] : [])));
  if (moves.length === 0)
    return { element: panel("times", "Time per move", note("No move was timed.")), redraw() {} };

  const limit = game.limits ? game.limits.move_ms : 0;
  const power = (/** @type {number} */ ms) => Math.log10(Math.max(ms, 0.001));
  const [low, high] = extent([...moves.map(({ ms }) => ms), limit || moves[0].ms].map(power));
  /** @type {Pair} */
  const range = [Math.max(Math.floor(low - 0.1), -3), high + 0.4];
  const picture = stepChart(game, cursor, "The time each move took", 190, (x, across, up) => {
    const y = scale(range, up);
    const levels = ticks(range, 8).filter(Number.isInteger).map((exponent) => 10 ** exponent);
    return [
      ...levelLines(levels, (ms) => y(power(ms)), across, duration),
      ...moves.map(({ ms, step, seat }) =>
        caption(`middle mark ${SEAT_CLASSES[seat]}`, x(step + (seat ? 0.18 : -0.18)), y(power(ms)),
          seat ? "◆" : "●")),
      limit > 0 && path("limit", across.map((end) => [end, y(power(limit))])),
      limit > 0 && caption("end alarm", across[1], y(power(limit)) + 9, `limit ${duration(limit)}`),
    ];
  });
  const slowest = game.bots.map((_, seat) => {
    const ms = Math.max(...moves.map((move) => (move.seat === seat ? move.ms : 0)));
    return html("li", "", botName(game, seat), `at most ${duration(ms)}`);
  });
  const key = html("ul", "legend", ...slowest);
  return { element: panel("times", "Time per move", key, picture.element), redraw: picture.redraw };
}

/** @param {Game} game @param {Cursor} cursor @param {Analysis} analysis */
function costliestPanel(game, cursor, { mistakes, pricing }) {
  const worst = [...mistakes].sort((a, b) => b.loss - a.loss).slice(0, COSTLIEST_SHOWN);
  const items = worst.map(({ step, seat, loss, played }) =>
    html("li", "", fill(button("", "Go to this move", () => cursor.goTo(step)),
      html("span", "when", `Round ${game.frames[step].round}`), botName(game, seat),
      html("code", "", played), html("strong", "", number(loss)))));
  return panel("costliest", "Costliest moves", html("ol", "", ...items),
    note(worst.length === 0 ? "Neither bot made a mistake." : pricing));
}
