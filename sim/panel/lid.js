// Under the lid: a block diagram and a timing diagram, both drawn from the probes.

const rect = (kind, x, y, width, height, style = "") =>
  `<rect class="${kind}" x="${x}" y="${y}" width="${width}" height="${height}" rx="3" style="${style}"/>`;
const text = (kind, x, y, words, style = "") =>
  `<text class="${kind}" x="${x}" y="${y}" style="${style}">${words}</text>`;
const on = (condition) => (condition ? " on" : "");

/** The kind of mark that each pass scores, if the matcher has passes. */
const PASSES = DESIGN.probes.find(({ kind }) => kind === "pass")?.names ?? [];

function drawLid(clock, game) {
  const { machine } = clock;
  const isPast = machine.cycle < machine.horizon;
  if (DESIGN.circuit) drawChips(clock);
  else drawBlocks(machine.sample, machine.next);
  drawTiming(machine, DESIGN.circuit ? rowsOfChips() : TIMING_ROWS);
  fill(byId("story"), storyOf(machine.sample, game));
  fill(byId("cycle"), machine.cycle.toLocaleString("en"));
  fill(byId("pause"), clock.paused ? "Run" : "Pause");
  byId("lid").classList.toggle("past", isPast);
  byId("present").disabled = !isPast;
  byId("rewind").disabled = game.lastPress === null;
  for (const rate of document.querySelectorAll("#rates input")) rate.checked = Number(rate.value) === clock.rate;
}

function drawBlocks(now, next) {
  const [tracks, live, parts] = [[], [], []];
  const track = (path, lit) => (lit ? live : tracks).push(`<path class="track${on(lit)}" d="${path}"/>`);
  const [middle, right] = [35 * GAME.pegs + 20, 70 * GAME.pegs + 42];

  for (const [kind, top, edge, bus, end] of [["counter", 18, 82, 100, 132], ["wheel", 240, 240, 222, 184]]) {
    const heading = kind === "counter" ? `The ${THING}, in the counters` : "Your guess, on the wheels";
    parts.push(text("heading", 35 * GAME.pegs, kind === "wheel" ? top + 79 : top - 7, heading));
    for (const place of PEGS) {
      const [x, peg] = [4 + 70 * place, pegAt(now[`${kind}_${place + 1}`])];
      const selected = now.busy && (!DESIGN.compares || now[`${kind}_select`] === place);
      track(`M${x + 31} ${edge}V${bus}H${middle}V${end}`, selected);
      parts.push(
        rect(`chip${on(selected)}`, x, top, 62, 64),
        rect("paint", x + 5, top + 6, 52, 32, paintOf(peg)),
        text("", x + 31, top + 26, peg.symbol ? initialOf(peg) : peg.name, paintOf(peg)),
      );
      if (!DESIGN.compares) continue;
      const latched = (now[`${kind}_latches`] >> place) & 1;
      parts.push(
        `<circle class="latch${on(latched)}" cx="${x + 12}" cy="${top + 51}" r="5"/>`,
        text(latched ? "" : "dim", x + 38, top + 55, latched ? "used" : "free"),
      );
    }
  }

  const gains = (kind) => now.busy && next[kind] > now[kind];
  const sign = !now.busy ? "·" : !DESIGN.compares ? "…" : now.match ? "=" : "≠";
  parts.push(
    rect(`chip${on(GAME.marks.some(gains))}`, middle - 36, 132, 72, 52),
    text("dim", middle, 148, DESIGN.compares ? "compare" : "matcher"),
    text("big", middle, 172, sign),
  );
  GAME.marks.forEach((kind, n) => {
    const [y, lit] = [164 - 32 * GAME.marks.length + 64 * n, gains(kind)];
    track(`M${middle + 36} 158H${right - 26}V${y + 26}H${right}`, lit);
    parts.push(rect(`chip${on(lit)}`, right, y, 72, 52), text("dim", right + 36, y + 16, kind), text("big", right + 36, y + 40, now[kind]));
  });
  if (DESIGN.compares) {
    parts.push(text("dim", 56, 116, "comparisons"));
    for (const [pass, kind] of PASSES.entries()) {
      const y = 124 + 15 * pass;
      parts.push(text("dim name", 40, y + 10, escaped(kind)));
      for (const place of PEGS) {
        const step = pass * GAME.pegs + place;
        const state = now.busy && step < now.step ? " done" : on(now.busy && step === now.step);
        parts.push(rect(`latch${state}`, 45 + 15 * place, y, 12, 12));
      }
    }
  }
  byId("blocks").setAttribute("viewBox", `0 0 ${right + 78} 324`);
  fill(byId("blocks"), [...tracks, ...live, ...parts].join(""));
}

function storyOf(now, game) {
  if (now.racing) return "NEW CODE lets the counters race through the codes. Where they stop is the next one.";
  if (now.busy) return wordsFor(now, game.machine.next) || "The matcher is at work. The timing diagram shows its signals.";
  const holding = `The counters hold ${namesOf(codeOf(now))}.`;
  const { latest } = game;
  const grid = DESIGN.circuit ? "" : " Each square of the grid is one comparison, and each row one pass.";
  const method = DESIGN.compares
    ? `MARK compares each counter with each wheel, one pair a clock.${grid}`
    : "MARK has the matcher compare them with the wheels.";
  if (now.mark && game.hasFuture && game.lastPress === game.machine.cycle) return `${holding} ${method} Step forward to watch.`;
  if (!latest) return `${holding} ${method} Set a guess and press MARK, then rewind to watch it.`;
  return `${holding} In all, ${markInWords(latest.mark)}. It took ${latest.cycle - latest.start} cycles. Rewind to watch it.`;
}

const TIMING = { cell: 26, pitch: 20, height: 14 };
const LABELS = {
  count: (value) => [value],
  signed: (value, cycles, width) => [value - (value >= 2 ** (width - 1) ? 2 ** width : 0)],
  colour: (value, cycles) => {
    const peg = pegAt(value);
    return [7 * peg.name.length < TIMING.cell * cycles ? peg.name : initialOf(peg), paintOf(peg)];
  },
  place: (value) => [`#${value + 1}`],
  strokes: (value) => [value.toString(2).replaceAll("0", "").length],
  places: (value, cycles) => [PEGS.filter((peg) => (value >> peg) & 1).map((peg) => peg + 1).join("")],
};
// The buttons, one counter to show the race, the marking and the counts.
const TIMING_ROWS = ["new_code", "mark", "counter_1"]
  .map((name) => DESIGN.probes.find((probe) => probe.name === name))
  .concat(["Marking", "Displays"].flatMap((group) => DESIGN.probes.filter((probe) => probe.group === group)))
  // The block diagram has the sets of pegs, if it shows the comparisons.
  .filter(({ kind }) => kind in LABELS && !(kind === "places" && DESIGN.compares));

function drawTiming(machine, rows) {
  const { cell, pitch, height } = TIMING;
  const left = 14 + 6.7 * Math.min(20, Math.max(...rows.map(({ name }) => name.length)));
  const count = Math.max(2, Math.floor((byId("timing").clientWidth - left - 8) / cell));
  const samples = machine.trace(count);
  const [right, bottom] = [left + cell * samples.length, 46 + pitch * rows.length];
  const parts = [
    rect("now", right - cell, 20, cell, bottom - 22),
    text("name dim", right, 14, `cycle ${machine.cycle.toLocaleString("en")}`),
    text("name dim", left - 8, 36, "clk"),
    `<path class="trace" d="M${left} 38${`v-${height}h${cell / 2}v${height}h${cell / 2}`.repeat(samples.length)}"/>`,
  ];
  rows.forEach(({ name, width, kind, read = (sample) => sample[name] }, row) => {
    const y = 45 + row * pitch;
    const values = samples.map(read);
    parts.push(text("name dim", left - 8, y + 11, escaped(name)));
    if (width === 1) {
      const levels = values.map((value) => y + (value ? 0 : height));
      parts.push(`<path class="trace" d="M${left} ${levels[0]}${levels.map((level) => `V${level}h${cell}`).join("")}"/>`);
      return;
    }
    for (let start = 0, end = 1; start < values.length; start = end++) {
      while (values[end] === values[start]) end++;
      const [words, style] = LABELS[kind](values[start], end - start, width);
      const [x, across] = [left + start * cell, (end - start) * cell];
      parts.push(rect("span", x + 1, y, across - 2, height, style), text("", x + across / 2, y + 11, words, style));
    }
  });
  byId("timing").style.height = `${bottom}px`;
  fill(byId("timing"), parts.join(""));
}
