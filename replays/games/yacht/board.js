// One step of Yacht Auction: the dice on the table, what each bot did, and the scorecard.
"use strict";

{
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

  /** @param {string} classes @param {YachtFaces} faces */
  function dice(classes, faces) {
    return html("div", `dice ${classes}`, ...[...faces].sort().map(die));
  }

  /** @param {Child} above @param {Child} middle @param {Child} below @param {Child} better */
  function lot(above, middle, below, better) {
    return html("div", "lot", html("div", "above", above), middle, html("div", "below", below),
      html("div", "better", better));
  }

  /** @param {YachtGame} game @param {{category: number}} put */
  function categoryName(game, { category }) {
    return spoken(game.setup.categories[category].name);
  }

  /** @param {YachtScene} scene */
  function lots({ game, step, position, seats, isEnding }) {
    if (position.groups) {
      // The best bid is the same for both seats.
      const best = position.seats.map(({ mistake }) => mistake && mistake.bid).find(Boolean);
      return position.groups.map(({ name, dice: faces }) => {
        const taker = position.seats.findIndex(({ bid }) => bid && bid.got === name);
        const refusals = position.seats.map(({ refused_bid: refused }, seat) =>
          refused && refused.group === name &&
          html("div", "refused", botName(game, seat), ` bids ${number(refused.amount)}`));
        const fate = html("span", "", taker >= 0 && "goes to ", taker >= 0 && botName(game, taker),
          ...refusals);
        const isBest = best && best.group === name;
        return lot(`Group ${name}`, dice(isBest ? "best" : "", faces), fate,
          isBest && `Best bid: ${number(best.amount)}`);
      });
    }
    return position.seats.map(({ put, mistake, refused_put: refused }, seat) => {
      if (refused) {
        const named = dice("", refused.held);
        named.append(...refused.lacking.map((face) => having(die(face), { class: "die refused" })));
        return lot(botName(game, seat, step), named,
          html("span", refused.is_used ? "refused" : "", categoryName(game, refused)), null);
      }
      if (put) {
        const best = mistake && mistake.put;
        return lot(botName(game, seat, step), dice("", put.dice),
          `${categoryName(game, put)}: ${number(put.points)}`,
          best && html("div", "", dice("best", best.dice),
            `Better: ${categoryName(game, best)} for ${number(best.points)}`));
      }
      const fate = game.bots[seat].fault ? "forfeits" : game.winner === seat && "wins";
      const figure = html("div", "figure", number(seats[seat].score));
      return lot(botName(game, seat), figure, isEnding && fate, null);
    });
  }

  /** @param {YachtScene} scene */
  function commentary({ game, position: { seats, tie_winner: tieWinner } }) {
    const [first, second] = seats.map((seat) => seat.bid);
    if (!first || !second) return "Each bot spends five dice on a category.";
    if (first.group !== second.group) return "They name different groups, and each takes its own.";
    if (tieWinner !== undefined)
      return `Equal bids on ${first.group}: the tie goes to ${game.bots[tieWinner].name}.`;
    return `Both name ${first.group}, and the higher bid takes it.`;
  }

  /** @param {YachtScene} scene */
  function felt(scene) {
    const { luck = 0 } = scene.position;
    const lucky = scene.game.bots[luck > 0 ? 0 : 1].name;
    return [
      html("div", scene.game.setup.split ? "lots analysed" : "lots", ...lots(scene)),
      scene.step > 0 && !scene.isEnding && html("p", "commentary", commentary(scene),
        luck !== 0 && ` Luck favours ${lucky} by ${number(Math.abs(luck))}.`),
    ];
  }

  /** @param {YachtGame} game */
  function mistakesOf(game) {
    return game.frames.flatMap(({ position }, step) =>
      position.seats.flatMap(({ mistake }, seat) => (mistake ? [{ ...mistake, step, seat }] : []))
    );
  }

  /** @param {YachtSeat} state */
  function hand({ kept, bid, put }) {
    const part = (/** @type {string} */ label, /** @type {YachtFaces} */ faces) =>
      faces.length > 0 && html("div", "", dice(label, faces), html("small", "", label));
    return html("div", "hand",
      part(put ? "kept" : "held", kept),
      bid && part("new", bid.dice),
      put && part("spent", put.dice),
      !bid && !put && kept.length === 0 && html("small", "", "no dice in hand"));
  }

  /** @param {YachtGame} game @param {YachtSeat} state */
  function moveSentence(game, { bid, put }) {
    const strong = (/** @type {string} */ text) => html("strong", "", text);
    if (bid) {
      return html("p", "move", "Bids ", strong(`${number(bid.amount)} on ${bid.group}`),
        `, gets ${bid.got}`,
        bid.change !== 0 && ` and ${bid.change < 0 ? "pays" : "gains"} `,
        bid.change !== 0 && strong(number(Math.abs(bid.change))));
    }
    return put && html("p", "move", "Scores ", strong(number(put.points)), " on ",
      strong(categoryName(game, put)),
      put.bonus > 0 && `, and earns the bonus of ${number(put.bonus)}`);
  }

  /** @param {YachtGame} game @param {YachtSeat} state */
  function judgement(game, { mistake, bid, put }) {
    if (!mistake)
      return game.setup.split && (bid || put) && html("p", "callout sound", "✓ The best move");
    const cost = `${bid ? "risks" : "loses"} ${number(mistake.loss)}`;
    return html("p", `callout judgement ${GRADE_TONES[mistake.grade]}`,
      html("strong", "", `${mistake.mark} ${spoken(mistake.grade)}: ${cost}`.trim()),
      html("span", "", "Better: ", html("code", "", mistake.best)));
  }

  /** @param {YachtScene} scene @param {number} seat */
  function seatParts({ game, position }, seat) {
    const state = position.seats[seat];
    return [hand(state), moveSentence(game, state), judgement(game, state)];
  }

  /** @param {YachtGame} game @param {number} step @param {number} seat */
  function briefMove(game, step, seat) {
    const { bid, put } = game.frames[step].position.seats[seat];
    if (put) return categoryName(game, put);
    return bid ? `${number(bid.amount)} on ${bid.group}` : "";
  }

  /** @param {YachtScene} scene */
  function scorecard({ game, position, seats }) {
    /**
     * @param {string} classes @param {string} label
     * @param {(state: YachtSeat, seat: number) => HTMLElement} cell
     */
    const row = (classes, label, cell) =>
      html("tr", classes, having(html("th", "", label), { scope: "row" }),
        ...position.seats.map(cell));

    /** @param {number | null} points @param {boolean | undefined} isFresh */
    const entry = (points, isFresh) =>
      points === null
        ? html("td", "open", "·")
        : html("td", isFresh ? "fresh" : "", number(points));

    const categories = (/** @type {boolean} */ upper) =>
      game.setup.categories.map((category, index) => category.upper === upper &&
        row("category", spoken(category.name), ({ points, put }) =>
          entry(points[index], put && put.category === index)));

    const progress = (/** @type {YachtSeat} */ { upper }) =>
      html("td", "", number(upper),
        having(html("progress", ""), { max: game.setup.bonus_threshold, value: upper }));

    const heads = position.seats.map((_, seat) => html("th", "", botName(game, seat)));
    return html("table", "scorecard",
      html("thead", "", html("tr", "", html("td", ""), ...heads)),
      html("tbody", "", ...categories(true),
        row("upper", `Towards ${number(game.setup.bonus_threshold)}`, progress),
        row("bonus", "Bonus", ({ bonus, put }) => entry(bonus || null, put && put.bonus > 0))),
      html("tbody", "", ...categories(false)),
      html("tbody", "",
        row("balance", "Auctions", ({ balance, bid }) =>
          html("td", bid && bid.change ? "fresh" : "", signed(balance))),
        row("total", "Total", (_, seat) => html("td", "", number(seats[seat].score)))));
  }

  /** @param {YachtGame} game @param {NonNullable<YachtSetup["split"]>} split */
  function splitPanel({ bots, status }, split) {
    const players = bots.map(({ name, takeover }) =>
      (takeover ? `${name} and then ${takeover.by}` : name));
    /** @type {[string, number][]} */
    const parts = [
      ["Luck of the dice", split.luck],
      ["Skill in auctions", split.auction],
      [`Puts of ${players[0]}`, split.puts[0]],
      [`Puts of ${players[1]}`, split.puts[1]],
      [status === "finished" ? "Margin" : "Expected margin", split.margin],
    ];
    const x = scale(extent([0, ...parts.map(([, points]) => points)]), [0, 100]);
    const rows = parts.map(([label, points], index) => {
      const bar = html("span", `bar ${SEAT_CLASSES[points < 0 ? 1 : 0]}`);
      bar.style.marginLeft = `${x(Math.min(points, 0))}%`;
      bar.style.width = `${Math.abs(x(points) - x(0))}%`;
      return html("tr", index === parts.length - 1 ? "total" : "",
        html("th", "", label), html("td", "", bar), html("td", "", signed(points)));
    });
    return panel("split", "Luck against skill", html("table", "bars", html("tbody", "", ...rows)),
      note(`In points for ${bots[0].name}. The four parts add up to the margin.`));
  }

  /** @type {Board<YachtSetup, YachtPosition>} */
  const yacht = {
    draw: felt,
    title: ({ round, position }) => `Round ${round} · ${spoken(position.kind)}`,
    seat: seatParts,
    card: scorecard,
    brief: briefMove,
    analyse: (game) => game.setup.split && {
      mistakes: mistakesOf(game),
      expected: game.frames.map(({ position }) => position.expected || 0),
      panel: splitPanel(game, game.setup.split),
      pricing: "Each move shows what it loses. A bid is measured against the best reply.",
    },
  };
  addBoard("yacht", yacht);
}
