// The viewer of one game, with its controls. Both pages use it.
"use strict";

const PLAY_STEP_MS = 1400;
const PLAY_GAME_MS = 60000; // a long game goes faster

/**
 * The game with whole positions. In the page, each has only the members that have changed since the
 * last, and null for those that have gone.
 * @param {Game} game @returns {Game}
 */
function unpacked(game) {
  let position = {};
  const frames = game.frames.map((frame) => {
    const members = Object.entries(Object.assign({}, position, frame.position));
    position = Object.fromEntries(members.filter(([, value]) => value !== null));
    return { ...frame, position };
  });
  return { ...game, frames };
}

/** @param {Game} game @param {Child} way a link out of the game */
function gameHeader(game, way) {
  return html("header", "masthead", way,
    html("h1", "", botName(game, 0), html("span", "versus", " against "), botName(game, 1)),
    factList(html("strong", "result", resultSentence(game)),
      game.rules,
      game.id !== undefined && `game ${game.id}`,
      game.seed && `seed ${game.seed}`,
      game.limits ? moveLimit(game.limits) : "from a contest log",
      game.lacks_table && "without analysis"),
    themeButton());
}

/**
 * The marks above the slider: mistakes, and the forfeit.
 * @param {Game} game @param {Analysis["mistakes"]} mistakes
 */
function timelineMarks(game, mistakes) {
  const marks = game.frames.map((_, step) => {
    if (game.status === "forfeit" && step === game.frames.length - 1)
      return html("span", "alarm", "✕");
    const made = mistakes.filter((mistake) => mistake.step === step);
    const worst = made.sort((a, b) => b.loss - a.loss)[0];
    return html("span", worst && worst.grave ? "alarm" : "", worst && mistakeMark(worst));
  });
  return having(html("div", "marks", ...marks), { "aria-hidden": "true" });
}

/**
 * Not `disabled`, since a disabled button that has the focus swallows every key.
 * @param {HTMLElement[]} buttons @param {boolean} isIdle
 */
function greyOut(buttons, isIdle) {
  for (const element of buttons) element.setAttribute("aria-disabled", String(isIdle));
}

class Viewer {
  /**
   * @param {Game} packed
   * @param {string} address what comes before `step=` in the address
   * @param {Child} way a link out of the game
   */
  constructor(packed, address, way) {
    const game = unpacked(packed);
    const analysis = board.analyse && board.analyse(game);
    const mistakes = analysis ? analysis.mistakes : [];
    this.game = game;
    this.address = address;
    this.step = 0;
    this.last = game.frames.length - 1;
    this.timer = 0;
    this.mistakeSteps = mistakes.map(({ step }) => step);

    this.buttons = {
      first: button("«", "First step (Home)", () => this.goTo(0)),
      back: button("‹", "Previous step (←)", () => this.goTo(this.step - 1)),
      play: button("Play", "Play or pause (Space)", () => this.togglePlay()),
      forward: button("›", "Next step (→)", () => this.goTo(this.step + 1)),
      last: button("»", "Last step (End)", () => this.goTo(this.last)),
      mistake: button("Next mistake", "Next mistake (M)", () => this.goToMistake(1)),
    };
    for (const [id, element] of Object.entries(this.buttons))
      having(element, { id, "aria-label": element.title });
    this.buttons.mistake.hidden = !analysis;
    this.slider = html("input", "");
    having(this.slider, { type: "range", max: this.last, "aria-label": "Step" });
    this.slider.addEventListener("input", () => this.goTo(this.slider.valueAsNumber));

    this.stage = html("div", board.card ? "stage with-card" : "stage");
    this.charts = [marginPanel(game, this, analysis), timePanel(game, this)];
    this.element = html("main", "game",
      gameHeader(game, way),
      html("nav", "controls", html("div", "buttons", ...Object.values(this.buttons)),
        html("div", "timeline", timelineMarks(game, mistakes), this.slider)),
      this.stage,
      html("div", "overview", this.charts[0].element, analysis && analysis.panel,
        this.charts[1].element, analysis && costliestPanel(game, this, analysis)),
      note("Keys: ← and → step, Home and End jump, Space plays",
        analysis && ", M and Shift+M go to the next and the previous mistake", "."));
  }

  /** @param {number} step */
  show(step) {
    const { game, buttons } = this;
    this.step = Math.max(0, Math.min(step, this.last));
    const scene = {
      ...game.frames[this.step],
      game,
      step: this.step,
      before: game.frames[Math.max(this.step - 1, 0)].position,
      isEnding: this.step === this.last,
    };
    fill(this.stage, scenePanel(scene), seatPanel(scene, 0), seatPanel(scene, 1),
      board.card && html("section", "panel card", board.card(scene)));
    for (const { redraw } of this.charts) redraw();
    this.slider.valueAsNumber = this.step;
    this.slider.setAttribute("aria-valuetext", sceneTitle(scene));
    greyOut([buttons.first, buttons.back], this.step === 0);
    greyOut([buttons.forward, buttons.last], this.step === this.last);
    greyOut([buttons.mistake], !this.mistakeSteps.some((at) => at > this.step));
    document.title = `${game.bots[0].name} against ${game.bots[1].name}`;
    history.replaceState(null, "", `#${this.address}step=${this.step}`);
  }

  /** @param {number} step */
  goTo(step) {
    this.pause();
    this.show(step);
  }

  /** @param {1 | -1} direction */
  goToMistake(direction) {
    const ahead = this.mistakeSteps.filter((at) => Math.sign(at - this.step) === direction);
    if (ahead.length > 0) this.goTo(ahead[direction > 0 ? 0 : ahead.length - 1]);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = 0;
    this.buttons.play.textContent = "Play";
  }

  togglePlay() {
    if (this.timer) {
      this.pause();
      return;
    }
    const advance = () => {
      this.show(this.step === this.last ? 0 : this.step + 1);
      if (this.step === this.last) this.pause();
    };
    this.buttons.play.textContent = "Pause";
    this.timer = setInterval(advance, Math.min(PLAY_STEP_MS, PLAY_GAME_MS / this.last));
    advance();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      arrowleft: () => this.goTo(this.step - 1),
      arrowright: () => this.goTo(this.step + 1),
      home: () => this.goTo(0),
      end: () => this.goTo(this.last),
      m: () => this.goToMistake(event.shiftKey ? -1 : 1),
      " ": () => this.togglePlay(),
    };
    const action = actions[event.key.toLowerCase()];
    const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
    if (!action || pressesButton || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    action();
  }
}
