// The controls and the displays.

const SEGMENT_SHAPES = [
  [14, 8, 1], [52, 10, 0], [52, 48, 0], [14, 84, 1], [12, 48, 0], [12, 10, 0], [14, 46, 1],
].map(([x, y, across]) => {
  const length = across ? 36 : 34;
  const outline = [[0, 0], [4, -4], [length - 4, -4], [length, 0], [length - 4, 4], [4, 4]];
  return outline.map(([a, b]) => (across ? [x + a, y + b] : [x + b, y + a])).join(" ");
});

/** `hands` has turn(wheel, position), toggle(level), press(button), release(button) and mistyped(). */
function buildBox(hands) {
  document.body.style.cssText = `--pegs:${GAME.pegs};--wheels:${GAME.counters};--key-columns:${Math.ceil(GAME.pegs / 2)}`;
  document.body.classList.toggle("many-wheels", GAME.counters > 4);
  document.body.classList.toggle("pieces", WHEELS_IN_A_PEG > 1);
  byId("displays").innerHTML = GAME.marks.map((kind) => `
    <figure><svg id="${kind}" viewBox="0 0 64 92" role="img"></svg><figcaption class="tape">${kind.toUpperCase()}</figcaption></figure>`).join("");
  byId("wheels").innerHTML = WHEELS.map((wheel) => `
    <div class="wheel">
      <button tabindex="-1" aria-label="Wheel ${wheel + 1} up">+</button>
      <div class="drum" role="spinbutton" tabindex="0" aria-label="Wheel ${wheel + 1}"
           aria-valuemin="0" aria-valuemax="${DESIGN.positions - 1}"></div>
      <button tabindex="-1" aria-label="Wheel ${wheel + 1} down">−</button>
    </div>`).join("");

  const toggle = byId("extended");
  toggle.parentElement.hidden = !GAME.toggle;
  toggle.innerHTML = `<b data-level="0">${GAME.colours}</b><i></i><b data-level="1">${GAME.colours + 1}</b>`;
  toggle.setAttribute("aria-label", `${GAME.colours + 1} colours`);
  toggle.onclick = ({ target: { dataset: { level } } }) => hands.toggle(level && Number(level));

  const drums = [...document.querySelectorAll(".drum")];
  const positionOf = (wheel) => Number(drums[wheel].getAttribute("aria-valuenow"));
  const roll = (wheel, by) => {
    drums[wheel].focus({ preventScroll: true });
    hands.turn(wheel, (positionOf(wheel) + by + DESIGN.positions) % DESIGN.positions);
  };
  drums.forEach((drum, wheel) => listenToWheel(drum, (by) => roll(wheel, by)));
  for (const name of ["new_code", "mark"]) listenToButton(byId(name), hands);
  listenToKeys(drums, hands, positionOf, roll);
}

// A finger may be starting to scroll, so only its tap counts. A mouse can also drag and hold.

function listenToWheel(drum, roll) {
  drum.previousElementSibling.onclick = () => roll(1);
  drum.nextElementSibling.onclick = () => roll(-1);

  let grip = null; // Where a drag last moved the wheel on.
  let dragged = false;
  drum.onpointerdown = (event) => {
    dragged = false;
    if (event.pointerType !== "mouse") return;
    grip = event.clientY;
    drum.setPointerCapture(event.pointerId);
  };
  drum.onpointermove = (event) => {
    if (grip === null || Math.abs(grip - event.clientY) < 22) return;
    roll(Math.sign(grip - event.clientY));
    [grip, dragged] = [event.clientY, true];
  };
  drum.onlostpointercapture = () => (grip = null);
  drum.onclick = () => dragged || roll(1);
}

function listenToButton(button, hands) {
  let byMouse = false;
  button.onpointerdown = (event) => {
    byMouse = event.pointerType === "mouse";
    if (!byMouse || event.button !== 0) return;
    button.setPointerCapture(event.pointerId);
    hands.press(button.id);
  };
  button.onlostpointercapture = () => hands.release(button.id);
  button.onclick = (event) => {
    if (byMouse && event.detail) return; // A click with no detail is from assistive technology.
    hands.press(button.id);
    hands.release(button.id);
  };
  addEventListener("blur", () => hands.release(button.id));
}

function listenToKeys(drums, hands, positionOf, roll) {
  const held = new Map(); // By key, since the focus may move before it comes up.
  let next = 0; // Typing starts at wheel 1, unless the keyboard has chosen another.
  let typed = []; // Each wheel that has been typed, and where it was before.
  let strays = 0; // Keys that named nothing on a wheel.
  let chosen = false; // Whether the keyboard chose the wheel, perhaps to change only that one.
  const startAt = (wheel, byKey = false) => ([next, typed, strays, chosen] = [wheel, [], 0, byKey]);
  const isMistyped = () => strays > 0 || (chosen ? typed.length > drums.length : ![0, drums.length].includes(typed.length));
  const moveTo = (wheel) => drums[(next = (wheel + drums.length) % drums.length)].focus();
  addEventListener("pointerdown", () => startAt(0));

  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || byId("question").open || event.target.matches("select")) return;
    const { key, target } = event;
    const [wheel, isDigit] = [drums.indexOf(target), DESIGN.isNumbered && /^\d$/.test(key)];
    const position = isDigit ? Number(key) : upTo(DESIGN.positions).find((n) => faceOf(next, n).letter === key.toUpperCase());
    // NEW CODE has no key of its own, since a slip of the finger would lose the game.
    const marks = key.toLowerCase() === "m" || (key === "Enter" && (wheel >= 0 || target === document.body));
    const button = marks ? "mark" : (key === "Enter" || key === " ") && target.closest(".push")?.id;

    if (position !== undefined) {
      const turned = next;
      typed.push([turned, positionOf(turned)]);
      moveTo(turned + 1);
      hands.turn(turned, position);
    } else if (key === "Backspace" && strays) {
      strays--;
    } else if (key === "Backspace" && typed.length) {
      const [turned, before] = typed.pop();
      moveTo(turned);
      hands.turn(turned, before);
    } else if (wheel >= 0 && (key === "ArrowUp" || key === "ArrowDown")) {
      roll(wheel, key === "ArrowUp" ? 1 : -1);
    } else if (wheel >= 0 && (key === "ArrowLeft" || key === "ArrowRight")) {
      moveTo(wheel + (key === "ArrowLeft" ? -1 : 1));
      startAt(next, true);
    } else if (button === "mark" && isMistyped()) {
      startAt(0);
      hands.mistyped();
    } else if (button) {
      startAt(0);
      held.set(event.code, button);
      if (!event.repeat) hands.press(button);
    } else if (key !== " " || wheel < 0) {
      strays += /^[\p{L}\d]$/u.test(key);
      return;
    }
    event.preventDefault();
  });
  addEventListener("keyup", (event) => {
    if (event.key === "Tab") startAt(Math.max(0, drums.indexOf(event.target)), true);
    if (!held.has(event.code)) return;
    event.preventDefault();
    hands.release(held.get(event.code));
    held.delete(event.code);
  });
}

/** With the power off there is no sample. */
function drawBox(inputs, sample) {
  positionsOf(inputs.wheels).forEach((position, wheel) => {
    const drum = document.querySelectorAll(".drum")[wheel];
    if (drum.getAttribute("aria-valuenow") === String(position)) return;
    const face = faceOf(wheel, position);
    const [before, after] = [DESIGN.positions - 1, 1].map((by) => faceOf(wheel, (position + by) % DESIGN.positions).paint);
    drum.style.cssText = `${paintOf(face)};--before:${before};--after:${after}`;
    drum.setAttribute("aria-valuenow", position);
    drum.setAttribute("aria-valuetext", DESIGN.isNumbered ? `${position}, ${face.name}` : face.name);
    drum.innerHTML = DESIGN.isNumbered ? `<b>${face.symbol || position}</b><small>${face.name}</small>` : `<b>${face.name}</b>`;
  });
  byId("extended").setAttribute("aria-checked", Boolean(inputs.extended));
  byId("power").setAttribute("aria-checked", Boolean(sample));
  byId("lamp").classList.toggle("on", Boolean(sample));
  for (const name of ["new_code", "mark"]) byId(name).classList.toggle("down", Boolean(inputs[name]));

  for (const kind of GAME.marks) {
    const lit = sample?.[`${kind}_segments`] ?? 0;
    const shapes = SEGMENT_SHAPES.map(
      (points, segment) => `<polygon points="${points}" class="${(lit >> segment) & 1 ? "lit" : ""}"/>`,
    );
    fill(byId(kind), `<g transform="translate(4) skewX(-5)">${shapes.join("")}</g>`);
    const shown = !lit ? "dark" : digitOf(lit) < 0 ? "dash" : digitOf(lit);
    byId(kind).setAttribute("aria-label", `${kind} display: ${shown}`);
  }
}
