// Under the lid: a block diagram and a timing diagram, both drawn from the probes.

const rect = (kind, x, y, width, height, style = "") =>
  `<rect class="${kind}" x="${x}" y="${y}" width="${width}" height="${height}" rx="3" style="${style}"/>`;
const text = (kind, x, y, words, style = "") =>
  `<text class="${kind}" x="${x}" y="${y}" style="${style}">${words}</text>`;
const on = (condition) => (condition ? " on" : "");

function drawBlocks(now) {
  const [tracks, live, parts] = [[], [], []];
  const track = (path, lit) => (lit ? live : tracks).push(`<path class="track${on(lit)}" d="${path}"/>`);

  for (const [kind, top, edge, bus, end] of [["counter", 18, 82, 106, 132], ["wheel", 234, 234, 210, 184]]) {
    for (const peg of PEGS) {
      const [x, colour] = [4 + 70 * peg, now[`${kind}_${peg + 1}`]];
      const selected = now.busy && now[`${kind}_select`] === peg;
      const latched = (now[`${kind}_latches`] >> peg) & 1;
      track(`M${x + 31} ${edge}V${bus}H140V${end}`, selected);
      parts.push(
        text("dim", x + 31, kind === "wheel" ? top + 77 : top - 6, `${kind} ${peg + 1}`),
        rect(`chip${on(selected)}`, x, top, 62, 64),
        rect("paint", x + 5, top + 6, 52, 32, paintOf(colour)),
        text("", x + 31, top + 26, colourAt(colour).name, paintOf(colour)),
        `<circle class="latch${on(latched)}" cx="${x + 12}" cy="${top + 51}" r="5"/>`,
        text(latched ? "" : "dim", x + 38, top + 55, latched ? "used" : "free"),
      );
    }
  }

  const sign = !now.busy ? "·" : now.match ? "=" : "≠";
  parts.push(rect(`chip${on(now.score)}`, 100, 132, 80, 52), text("dim", 140, 148, "compare"), text("big", 140, 172, sign));
  for (const [name, y, lit] of [["black", 100, now.slip === 0], ["white", 164, now.slip !== 0]]) {
    track(`M180 158H296V${y + 26}H322`, now.score && lit);
    parts.push(rect(`chip${on(now.score && lit)}`, 322, y, 72, 52), text("dim", 358, y + 16, name), text("big", 358, y + 40, now[name]));
  }
  for (let step = 0; step < 16; step++) {
    const [x, y] = [14 + 15 * (step % 4), 129 + 15 * Math.floor(step / 4)];
    parts.push(rect(`latch${on(now.busy && step === now.step)}`, x, y, 12, 12));
  }
  parts.push(text("dim", 42, 201, now.busy ? `pass ${now.slip}` : "idle"));
  fill(byId("blocks"), [...tracks, ...live, ...parts].join(""));
  fill(byId("story"), storyOf(now));
}

function storyOf(now) {
  if (now.racing) return "The counters are racing through the codes.";
  if (!now.busy) return `The counters hold ${namesOf(codeOf(now))}.`;
  const side = (kind) => `${kind} ${now[`${kind}_select`] + 1} (${colourAt(now[`selected_${kind}`]).name})`;
  const outcome = !now.match ? "no match"
    : now.score ? `a ${now.slip ? "white" : "black"} at the next edge`
    : "equal, but one is already used";
  return `Step ${now.step}, ${side("counter")} against ${side("wheel")}: ${outcome}.`;
}

const TIMING = { left: 118, cell: 23, pitch: 22.5, height: 15 };
const LABELS = {
  count: (value) => [value],
  colour: (value, cycles) => [colourAt(value)[cycles > 1 ? "name" : "letter"], paintOf(value)],
  place: (value) => [`#${value + 1}`],
};
// The buttons, one counter to show the race, the marking and the counts.
const TIMING_ROWS = ["Controls", "Code", "Marking", "Displays"].flatMap((group) =>
  DESIGN.probes.filter((probe) => probe.group === group && probe.kind in LABELS
    && (group !== "Code" || probe.name === "counter_1") && probe.name !== "extended"));

function drawTiming(machine) {
  const { left, cell, pitch, height } = TIMING;
  const count = Math.max(2, Math.floor((byId("timing").clientWidth - left - 8) / cell));
  const samples = machine.trace(count);
  const right = left + cell * samples.length;
  const parts = [
    rect("now", right - cell, 22, cell, 330),
    text("name dim", right, 16, `cycle ${machine.cycle.toLocaleString("en")}`),
    text("name dim", left - 8, 44, "clk"),
    `<path class="trace" d="M${left} 47${`v-${height}h${cell / 2}v${height}h${cell / 2}`.repeat(samples.length)}"/>`,
  ];
  TIMING_ROWS.forEach(({ name, width, kind }, row) => {
    const label = width > 1 && LABELS[kind];
    const y = 60 + row * pitch;
    const values = samples.map((sample) => sample[name]);
    parts.push(text("name dim", left - 8, y + 12, name));
    if (!label) {
      const levels = values.map((value) => y + (value ? 0 : height));
      parts.push(`<path class="trace" d="M${left} ${levels[0]}${levels.map((level) => `V${level}h${cell}`).join("")}"/>`);
      return;
    }
    for (let start = 0, end = 1; start < values.length; start = end++) {
      while (values[end] === values[start]) end++;
      const [words, style] = label(values[start], end - start);
      const [x, width] = [left + start * cell, (end - start) * cell];
      parts.push(rect("span", x + 1, y, width - 2, height, style), text("", x + width / 2, y + 11.5, words, style));
    }
  });
  fill(byId("timing"), parts.join(""));
}
