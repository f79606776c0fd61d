// Real time: how many edges have passed, and at which of them the player's hands move.

const FULL_SPEED = 1_000_000;
const FASTEST_SEEN = 5;
const LONGEST_FRAME = 250; // Milliseconds. A hidden tab's machine sleeps instead of catching up.

class Clock {
  rate = FULL_SPEED;
  paused = false;
  #then = performance.now();
  #owed = 0; // A fraction of a cycle.
  #pressedAt = {};
  #letGo = new Set(); // Buttons that stay down until an edge has seen them.

  constructor(machine) {
    this.machine = machine;
  }

  get flatOut() {
    return this.rate === FULL_SPEED && !this.paused;
  }

  /** The clock wire itself: high for the half cycle after an edge, low if stopped, or too quick to see. */
  get level() {
    if (this.paused) return 0;
    return this.rate > FASTEST_SEEN ? "~" : Number(this.#owed < 0.5);
  }

  /** Make the edges that are due. Only this reads the time, so what a hand does takes none. */
  catchUp() {
    const now = performance.now();
    if (!this.paused) this.#owed += (Math.min(now - this.#then, LONGEST_FRAME) * this.rate) / 1000;
    this.#then = now;
    const due = Math.floor(this.#owed);
    this.#owed -= due;
    if (this.flatOut) this.machine.goTo(this.machine.horizon);
    this.step(due);
  }

  step(cycles) {
    const machine = this.machine;
    const target = machine.cycle + cycles;
    if (cycles > 0 && this.#letGo.size) {
      machine.goTo(machine.cycle + 1);
      for (const button of this.#letGo) machine.set({ [button]: 0 });
      this.#letGo.clear();
    }
    machine.goTo(target);
  }

  set(changes) {
    // A button that is down only in a replay has no finger on it to let it go.
    for (const button of ["new_code", "mark"]) {
      const held = button in this.#pressedAt || this.#letGo.has(button);
      changes = { [button]: Number(held), ...changes };
    }
    this.machine.set(changes);
  }

  press(button) {
    if (button in this.#pressedAt) return;
    this.#blur();
    this.#letGo.delete(button);
    this.set({ [button]: 1 });
    this.#pressedAt[button] = this.machine.cycle;
    this.#settle();
  }

  release(button) {
    if (!(button in this.#pressedAt)) return;
    this.#blur();
    if (DICTIONARY && this.machine.sample.racing) this.#runOnToAWord();
    if (this.machine.cycle === this.#pressedAt[button]) this.#letGo.add(button);
    delete this.#pressedAt[button];
    this.set({});
    this.#settle();
  }

  tap(button) {
    this.press(button);
    this.release(button);
  }

  /** Make one edge with each of some changes of input. */
  pulse(...changes) {
    for (const change of changes) {
      this.machine.set(change);
      this.machine.goTo(this.machine.cycle + 1);
    }
  }

  /** Give the counters a code through the controls alone, and then turn the wheels to 0. */
  setCode(code) {
    this.pulse({ wheels: contactsOf(code), new_code: 1, mark: 0 });
    if (DESIGN.settable) this.pulse({ mark: 1 }); // Under NEW CODE, that copies the wheels.
    else this.#raceTo(code);
    this.pulse({ wheels: 0, new_code: 0, mark: 0 });
  }

  /** With NEW CODE down, run on to a code. A whole turn first clears any "no peg" that the toggle has left. */
  #raceTo(code) {
    const colours = GAME.colours + this.machine.inputs.extended;
    const period = colours ** GAME.counters;
    if (Math.max(...codeOf(this.machine.sample)) >= colours) this.step(period);
    this.step(numberOf(code, colours) - numberOf(codeOf(this.machine.sample), colours) + period);
  }

  /** The counters know no dictionary, so the page holds NEW CODE until they spell a common word. */
  #runOnToAWord() {
    this.#raceTo(codeOfWord(DICTIONARY.common[randomBelow(DICTIONARY.common.length)]));
  }

  /** At 1 MHz no hand is quicker than a marking, even if the browser's timer has not moved. */
  #settle() {
    if (!this.flatOut) return;
    const limit = this.machine.cycle + DESIGN.longestMarking;
    do this.step(1);
    while (this.machine.sample.busy && this.machine.cycle < limit);
  }

  /**
   * Browsers round their timers, so holds come in multiples of 100 or 1,000 cycles, which would
   * reach few of the codes. Before the counters can stop, let them run on for one full turn and a
   * random part of another: under 5 ms in the classic game.
   */
  #blur() {
    const period = (GAME.colours + this.machine.inputs.extended) ** GAME.counters;
    if (this.flatOut && this.machine.sample.racing) this.step(period + randomBelow(period));
  }
}
