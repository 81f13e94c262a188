// One step of a game: the dice on the table, what each bot did, and the scorecard.
"use strict";

const SEAT_CLASSES = ["seat-a", "seat-b"];

// The pips of each face, as places in a square of nine.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} face */
function die(face) {
  const pips = PIPS[face].map((place) =>
    svg("circle", { cx: 11 + 9 * (place % 3), cy: 11 + 9 * Math.floor(place / 3), r: 3.5 })
  );
  return svg("svg",
    { class: "die", viewBox: "0 0 40 40", role: "img", "aria-label": face || "unknown" },
    svg("rect", { x: 1, y: 1, width: 38, height: 38, rx: 8 }),
    ...(face ? pips : [caption("middle", 20, 21, "?")]));
}

/** @param {string} classes @param {Faces} faces */
function dice(classes, faces) {
  return html("div", `dice ${classes}`, ...[...faces].sort().map(die));
}

/**
 * A name behind its seat's mark.
 * @param {Game} game @param {number} seat
 */
function botName(game, seat) {
  return html("bdi", `bot ${SEAT_CLASSES[seat]}`, game.bots[seat].name);
}

/** @param {Game} game @param {Frame} frame */
function isEnding(game, frame) {
  return frame === game.frames[game.frames.length - 1];
}

/** @param {Frame} frame */
function frameTitle(frame) {
  if (frame.kind === "ready") return "Start";
  return frame.kind === "finish" ? "Result" : `Round ${frame.round} · ${spoken(frame.kind)}`;
}

/** @param {Game} game */
function resultSentence(game) {
  const ending = game.frames[game.frames.length - 1];
  const when = ending.round ? `in round ${ending.round}` : "at the start";
  const [low, high] = extent(ending.seats.map((seat) => seat.total));
  if (game.status === "interrupted") return `Interrupted ${when}, with no result`;
  if (game.winner === undefined)
    return game.status === "forfeit" ? `Both forfeit ${when}` : `Drawn at ${number(high)}`;
  const [winner, loser] = [game.winner, 1 - game.winner].map((seat) => game.bots[seat].name);
  if (game.status === "forfeit") return `${winner} wins: ${loser} forfeits ${when}`;
  return `${winner} wins, ${number(high)} to ${number(low)}`;
}

/** @param {Child} above @param {Child} middle @param {Child} below */
function lot(above, middle, below) {
  return html("div", "lot", html("div", "above", above), middle, html("div", "below", below));
}

/** @param {Game} game @param {Frame} frame */
function lots(game, frame) {
  if (frame.groups) {
    return frame.groups.map(({ name, dice: faces }) => {
      const taker = frame.seats.findIndex(({ bid }) => bid && bid.got === name);
      const fate = taker >= 0 && html("span", "", "goes to ", botName(game, taker));
      return lot(`Group ${name}`, dice("", faces), fate);
    });
  }
  return frame.seats.map(({ put, total }, seat) => {
    if (put) {
      const scored = `${spoken(game.categories[put.category].name)}: ${number(put.points)}`;
      return lot(botName(game, seat), dice("", put.dice), scored);
    }
    const fate = game.bots[seat].fault ? "forfeits" : game.winner === seat && "wins";
    const figure = html("div", "figure", number(total));
    return lot(botName(game, seat), figure, isEnding(game, frame) && fate);
  });
}

/** @param {Game} game @param {Frame} frame */
function commentary(game, frame) {
  const [first, second] = frame.seats.map((seat) => seat.bid);
  if (isEnding(game, frame)) return `${resultSentence(game)}.`;
  if (frame.kind === "ready") return "Both bots are ready. Step with ← and →, or press Play.";
  if (!first || !second) return "Each bot spends five dice on a category.";
  if (first.group !== second.group) return "They name different groups, and each takes its own.";
  if (frame.tie_winner !== undefined)
    return `Equal bids on ${first.group}: the tie goes to ${game.bots[frame.tie_winner].name}.`;
  return `Both name ${first.group}, and the higher bid takes it.`;
}

/** @param {Game} game @param {Frame} frame */
function felt(game, frame) {
  const luck = Math.abs(frame.luck || 0);
  const lucky = game.bots[(frame.luck || 0) > 0 ? 0 : 1].name;
  return html("section", isEnding(game, frame) ? `felt ${game.status}` : "felt",
    html("h2", "", frameTitle(frame)),
    html("div", "lots", ...lots(game, frame)),
    html("p", "commentary", commentary(game, frame),
      luck > 0 && ` Luck favours ${lucky} by ${number(luck)}.`));
}

/** @param {Seat} state */
function hand({ kept, bid, put }) {
  const part = (/** @type {string} */ label, /** @type {Faces} */ faces) =>
    faces.length > 0 && html("div", "", dice(label, faces), html("small", "", label));
  return html("div", "hand",
    part(put ? "kept" : "held", kept),
    bid && part("new", bid.dice),
    put && part("spent", put.dice),
    !bid && !put && kept.length === 0 && html("small", "", "no dice in hand"));
}

/** @param {Game} game @param {Seat} state */
function moveSentence(game, { bid, put }) {
  const strong = (/** @type {string} */ text) => html("strong", "", text);
  if (bid) {
    return html("p", "move", "Bids ", strong(`${number(bid.amount)} on ${bid.group}`),
      `, gets ${bid.got}`,
      bid.change !== 0 && ` and ${bid.change < 0 ? "pays" : "gains"} `,
      bid.change !== 0 && strong(number(Math.abs(bid.change))));
  }
  return put && html("p", "move", "Scores ", strong(number(put.points)), " on ",
    strong(spoken(game.categories[put.category].name)),
    put.bonus > 0 && `, and earns the bonus of ${number(put.bonus)}`);
}

/** @param {Game} game */
function mistakesOf(game) {
  return game.frames.flatMap((frame, step) =>
    frame.seats.flatMap(({ mistake }, seat) => (mistake ? [{ ...mistake, step, seat }] : []))
  );
}

/** @param {Mistake} mistake */
function mistakeMark(mistake) {
  return mistake.grave ? "??" : "?";
}

/** @param {Game} game @param {Seat} state */
function judgement(game, { mistake, bid, put }) {
  if (!mistake) return game.split && (bid || put) && html("p", "callout sound", "✓ The best move");
  const cost = `${bid ? "Risks" : "Loses"} ${number(mistake.loss)}`;
  return html("p", `callout mistake ${mistake.grave ? "grave" : ""}`,
    html("strong", "", `${mistakeMark(mistake)} ${cost}`),
    html("span", "", "Better: ", html("code", "", mistake.best)));
}

/** @param {Game} game @param {number} seat */
function mistakeCount(game, seat) {
  const made = mistakesOf(game).filter((mistake) => mistake.seat === seat);
  if (made.length === 0) return html("p", "callout sound", "✓ No mistakes");
  const grave = made.filter((mistake) => mistake.grave).length;
  return html("p", "callout mistake", `${counted(made.length, "mistake")}, ${grave} of them grave`);
}

/** @param {string} label @param {string | null | undefined} text */
function transcript(label, text) {
  return text && html("div", "transcript", html("small", "", label),
    having(html("pre", "", text), { tabindex: 0 }));
}

/** @param {Fault} fault @param {Seat} state */
function faultCallout(fault, state) {
  const isNews = fault.last_words && !(state.stderr || "").includes(fault.last_words);
  return html("div", "callout fault",
    html("strong", "", `✕ Forfeit: ${spoken(fault.kind).toLowerCase()}`),
    fault.detail && html("p", "", fault.detail),
    transcript("it sent", fault.sent),
    isNews && transcript("its last words", fault.last_words),
    fault.hint && html("p", "", `Hint: ${fault.hint}`));
}

/** @param {Game} game @param {Frame} frame @param {number} seat */
function seatPanel(game, frame, seat) {
  const state = frame.seats[seat];
  const { command, fault, warnings } = game.bots[seat];
  const ending = isEnding(game, frame);
  return html("section", `panel player ${SEAT_CLASSES[seat]}`,
    html("header", "", html("h2", "", botName(game, seat)),
      state.ms !== null && html("span", "time", duration(state.ms))),
    hand(state),
    moveSentence(game, state),
    judgement(game, state),
    frame.kind === "finish" && game.split && mistakeCount(game, seat),
    frame.kind === "ready" && transcript("command", command),
    ending && fault && faultCallout(fault, state),
    ...(ending ? warnings : []).map((text) => html("p", "callout mistake", `Warning: ${text}`)),
    transcript("stderr", state.stderr));
}

/** @param {Game} game @param {Frame} frame */
function scorecard(game, frame) {
  /** @param {string} classes @param {string} label @param {(state: Seat) => HTMLElement} cell */
  const row = (classes, label, cell) =>
    html("tr", classes, having(html("th", "", label), { scope: "row" }), ...frame.seats.map(cell));

  /** @param {number | null} points @param {boolean | undefined} isFresh */
  const entry = (points, isFresh) =>
    points === null ? html("td", "open", "·") : html("td", isFresh ? "fresh" : "", number(points));

  const categories = (/** @type {boolean} */ upper) =>
    game.categories.map((category, index) => category.upper === upper &&
      row("category", spoken(category.name), ({ points, put }) =>
        entry(points[index], put && put.category === index)));

  const progress = (/** @type {Seat} */ { upper }) =>
    html("td", "", number(upper),
      having(html("progress", ""), { max: game.bonus_threshold, value: upper }));

  const heads = frame.seats.map((_, seat) => html("th", "", botName(game, seat)));
  return html("table", "scorecard",
    html("thead", "", html("tr", "", html("td", ""), ...heads)),
    html("tbody", "", ...categories(true),
      row("upper", `Towards ${number(game.bonus_threshold)}`, progress),
      row("bonus", "Bonus", ({ bonus, put }) => entry(bonus || null, put && put.bonus > 0))),
    html("tbody", "", ...categories(false)),
    html("tbody", "",
      row("balance", "Auctions", ({ balance, bid }) =>
        html("td", bid && bid.change ? "fresh" : "", signed(balance))),
      row("total", "Total", ({ total }) => html("td", "", number(total)))));
}
