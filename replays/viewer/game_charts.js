// The whole game at a glance: margin, time, and the costliest moves.
"use strict";

/** @typedef {Pick<Viewer, "step" | "jumpTo" | "reveal">} Cursor where the viewer stands */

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
    cursor.jumpTo(Math.round(scale(across(width), steps)(event.clientX - left)));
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

/** @typedef {{ms: number, step: number, seat: number, isLate: boolean}} TimedMove */

/** @param {Game} game @param {number} seat @param {TimedMove[]} moves */
function timeSummary(game, seat, moves) {
  const { fault } = game.bots[seat];
  const own = moves.filter((move) => move.seat === seat);
  const late = own.find(({ isLate }) => isLate);
  const inTime = own.filter(({ isLate }) => !isLate).map(({ ms }) => ms);
  const timedOut = fault && fault.kind === "timeout";
  return html("li", "", botName(game, seat),
    timedOut && html("span", "alarm", "✕ timed out",
      late && `, ${fault.answered ? "at" : "over"} ${duration(late.ms)}`),
    inTime.length > 0 && `${timedOut ? "otherwise " : ""}${atMost(Math.max(...inTime))}`);
}

/** @param {Game} game @param {Cursor} cursor */
function timePanel(game, cursor) {
  // READY has a limit of its own, so it would mislead here. The ending times only timeouts.
  const last = game.frames.length - 1;
  const moves = game.frames.flatMap((frame, step) => frame.seats.flatMap(({ ms }, seat) =>
    (step > 0 && ms !== undefined ? [{ ms, step, seat, isLate: step === last }] : [])));
  if (moves.length === 0)
    return { element: panel("times", "Time per move", note("No move was timed.")), redraw() {} };

  // With a bank there is no one limit to a move.
  const limits = [...new Set(game.bots.map((bot) => (bot.bank_ms ? 0 : bot.move_ms)))]
    .filter(Boolean);
  const power = (/** @type {number} */ ms) => Math.log10(Math.max(ms, 0.001));
  const [low, high] = extent([...moves.map(({ ms }) => ms), ...limits].map(power));
  /** @type {Pair} */
  const range = [Math.max(Math.floor(low - 0.1), -3), high + 0.4];
  const picture = stepChart(game, cursor, "The time each move took", 190, (x, across, up) => {
    const y = scale(range, up);
    const levels = ticks(range, 8).filter(Number.isInteger).map((exponent) => 10 ** exponent);
    const size = x(1) - x(0) < 8 ? "small" : "";
    return [
      ...levelLines(levels, (ms) => y(power(ms)), across, scaleDuration),
      ...limits.flatMap((ms) => [
        path("limit", across.map((end) => [end, y(power(ms))])),
        caption("alarm", across[0] + 4, y(power(ms)) + 9, `limit ${duration(ms)}`),
      ]),
      ...moves.map(({ ms, step, seat, isLate }) =>
        caption(`middle mark ${SEAT_CLASSES[seat]} ${isLate ? "cross" : size}`,
          x(step + (seat ? 0.18 : -0.18)), y(power(ms)), isLate ? "✕" : "●◆"[seat])),
    ];
  });
  const key = html("ul", "legend", timeSummary(game, 0, moves), timeSummary(game, 1, moves));
  return { element: panel("times", "Time per move", key, picture.element), redraw: picture.redraw };
}

/** @param {Game} game @param {Cursor} cursor @param {Analysis} analysis */
function costliestPanel(game, cursor, { mistakes, pricing }) {
  const worst = [...mistakes].sort((a, b) => b.loss - a.loss).slice(0, COSTLIEST_SHOWN);
  const items = worst.map(({ step, seat, loss, played, best }) =>
    html("li", "", fill(button("", "Go to this move", () => cursor.reveal(step, seat)),
      html("span", "when", `${spoken(roundWord())} ${game.frames[step].round}`),
      botName(game, seat, step),
      html("strong", "", number(loss)),
      html("span", "instead", html("code", "", played), " ",
        html("span", "", html("small", "", "better "), html("code", "", best))))));
  return panel("costliest", "Costliest moves", html("ol", "", ...items),
    note(worst.length === 0 ? "Neither bot made a mistake." : pricing));
}
