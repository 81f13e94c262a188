// What the viewer says of a game and of each seat, whichever game it is.
"use strict";

const SEAT_CLASSES = ["seat-a", "seat-b"];

/** @type {Board} */
let board;

/**
 * A page has one board, whose script calls this.
 * @param {Board} own
 */
function useBoard(own) {
  board = own;
}

function roundWord() {
  return board.round || "round";
}

/**
 * A name behind its seat's mark.
 * @param {Game} game @param {number} seat
 */
function botName(game, seat) {
  return html("bdi", `bot ${SEAT_CLASSES[seat]}`, game.bots[seat].name);
}

/** @param {number} score */
function scoreText(score) {
  return number(score, 4);
}

/** @param {Scene} scene */
function sceneTitle(scene) {
  if (scene.step === 0) return "Start";
  if (scene.isEnding && scene.game.status === "finished") return "Result";
  return board.title ? board.title(scene) : `${spoken(roundWord())} ${scene.round}`;
}

/** @param {Game} game */
function resultSentence(game) {
  const ending = game.frames[game.frames.length - 1];
  const when = ending.round ? `in ${roundWord()} ${ending.round}` : "at the start";
  const [low, high] = extent(ending.seats.map(({ score }) => score)).map(scoreText);
  if (game.status === "interrupted") return `Interrupted ${when}, with no result`;
  if (game.winner === undefined)
    return game.status === "forfeit" ? `Both forfeit ${when}` : `Drawn at ${high}`;
  const [winner, loser] = [game.winner, 1 - game.winner].map((seat) => game.bots[seat].name);
  if (game.status === "forfeit") return `${winner} wins: ${loser} forfeits ${when}`;
  return `${winner} wins, ${board.victory ? board.victory(game) : `${high} to ${low}`}`;
}

/** @param {Scene} scene */
function scenePanel(scene) {
  const remark = scene.isEnding
    ? `${resultSentence(scene.game)}.`
    : scene.step === 0 && "Both bots are ready. Step with ← and →, or press Play.";
  return html("section", `panel scene ${scene.isEnding ? scene.game.status : ""}`,
    html("h2", "", sceneTitle(scene)),
    ...board.draw(scene),
    remark && html("p", "commentary", remark));
}

/** @param {Mistake} mistake */
function mistakeMark(mistake) {
  return mistake.grave ? "??" : "?";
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

/**
 * A seat's score and move, as every game has them.
 * @param {Scene} scene @param {number} seat
 */
function scoreAndMove({ seats }, seat) {
  const { score, move } = seats[seat];
  return [html("p", "score", scoreText(score)), transcript("move", move)];
}

/** @param {Scene} scene @param {number} seat */
function seatPanel(scene, seat) {
  const { game, isEnding } = scene;
  const state = scene.seats[seat];
  const { command, fault, warnings } = game.bots[seat];
  const times = [
    state.ms !== undefined && duration(state.ms),
    state.bank_ms !== undefined && `${state.bank_ms ? duration(state.bank_ms) : "nothing"} in bank`,
  ].filter(Boolean).join(" · ");
  return html("section", `panel player ${SEAT_CLASSES[seat]}`,
    html("header", "", html("h2", "", botName(game, seat)), times && html("span", "time", times)),
    ...(board.seat || scoreAndMove)(scene, seat),
    scene.step === 0 && transcript("command", command),
    isEnding && fault && faultCallout(fault, state),
    ...(isEnding ? warnings : []).map((text) => html("p", "callout mistake", `Warning: ${text}`)),
    transcript("stderr", state.stderr));
}
