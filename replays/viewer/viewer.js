// The viewer of one game, with its controls. Both pages use it.
"use strict";

const PLAY_STEP_MS = 1400;

/** @param {Game} game @param {Child} way a link out of the game */
function gameHeader(game, way) {
  return html("header", "masthead", way,
    html("h1", "", botName(game, 0), html("span", "versus", " against "), botName(game, 1)),
    factList(html("strong", "result", resultSentence(game)),
      game.id !== undefined && `game ${game.id}`,
      game.seed && `seed ${game.seed}`,
      game.limits ? moveLimit(game.limits) : "from a contest log",
      !game.split && "without analysis"),
    themeButton());
}

/**
 * The marks above the slider: mistakes, and the forfeit.
 * @param {Game} game
 */
function timelineMarks(game) {
  const marks = game.frames.map((frame) => {
    if (game.status === "forfeit" && isEnding(game, frame)) return html("span", "alarm", "✕");
    const made = frame.seats.flatMap(({ mistake }) => (mistake ? [mistake] : []));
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
   * @param {Game} game
   * @param {string} address what comes before `step=` in the address
   * @param {Child} way a link out of the game
   */
  constructor(game, address, way) {
    this.game = game;
    this.address = address;
    this.step = 0;
    this.last = game.frames.length - 1;
    this.timer = 0;
    this.mistakeSteps = mistakesOf(game).map(({ step }) => step);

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
    this.buttons.mistake.hidden = !game.split;
    this.slider = html("input", "");
    having(this.slider, { type: "range", max: this.last, "aria-label": "Step" });
    this.slider.addEventListener("input", () => this.goTo(this.slider.valueAsNumber));

    this.stage = html("div", "stage");
    this.card = html("section", "panel card");
    this.charts = [marginPanel(game, this), timePanel(game, this)];
    this.element = html("main", "game",
      gameHeader(game, way),
      html("nav", "controls", html("div", "buttons", ...Object.values(this.buttons)),
        html("div", "timeline", timelineMarks(game), this.slider)),
      html("div", "board", this.stage, this.card),
      html("div", "overview", this.charts[0].element, splitPanel(game),
        this.charts[1].element, costliestPanel(game, this)),
      note("Keys: ← and → step, Home and End jump, Space plays",
        game.split && ", M and Shift+M go to the next and the previous mistake", "."));
  }

  /** @param {number} step */
  show(step) {
    const { game, buttons } = this;
    this.step = Math.max(0, Math.min(step, this.last));
    const frame = game.frames[this.step];
    fill(this.stage, felt(game, frame), seatPanel(game, frame, 0), seatPanel(game, frame, 1));
    fill(this.card, scorecard(game, frame));
    for (const { redraw } of this.charts) redraw();
    this.slider.valueAsNumber = this.step;
    this.slider.setAttribute("aria-valuetext", frameTitle(frame));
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
    this.timer = setInterval(advance, PLAY_STEP_MS);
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
