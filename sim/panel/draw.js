// The game's terms, and small things that every view needs.

const GAME = DESIGN.game;
const upTo = (count) => Array.from({ length: count }, (_, n) => n);
const PEGS = upTo(GAME.pegs);
const WHEELS = upTo(GAME.counters);
const WHEELS_IN_A_PEG = GAME.counters / GAME.pegs;
const [COLOURS] = DESIGN.faces;
/** In a game in which only words may be played, those that are `playable` and those that are `common`. */
const DICTIONARY = DESIGN.dictionary;

/** A code has a number for each wheel or counter. Wheel 1 is the least significant. */
const numberOf = (code, base) => code.reduceRight((number, digit) => number * base + digit, 0);
const codeFrom = (number, base) => WHEELS.map((wheel) => Math.floor(number / base ** wheel) % base);
const positionsOf = (wheels) => codeFrom(wheels, 2 ** GAME.contacts);
const contactsOf = (positions) => numberOf(positions, 2 ** GAME.contacts);
const codeOf = (sample) => codeFrom(sample.code, 2 ** GAME.bits);
/** What the machine makes of the wheels: it may have fewer bits than they have contacts. */
const asRead = (positions) => positions.map((position) => position % 2 ** GAME.bits);
const sameCode = (a, b) => String(a) === String(b);

const pegValues = (code) =>
  PEGS.map((peg) => numberOf(code.slice(peg * WHEELS_IN_A_PEG, (peg + 1) * WHEELS_IN_A_PEG), 2 ** GAME.bits));
const pegAt = (value) => DESIGN.pegs[value] ?? { name: `${value}`, letter: `${value}`, paint: "#555", ink: "#fff" };
const pegsOf = (code) => pegValues(asRead(code)).map(pegAt);
const namesOf = (code) => pegsOf(code).map((peg) => peg.name).join(DESIGN.isNumbered ? ", " : "");
const written = (code) => (DESIGN.isNumbered ? code.join("") : namesOf(code));
const codeOfWord = (word) => [...word].map((letter) => COLOURS.findIndex((each) => each.letter === letter));
const initialOf = (peg) => (peg.symbol ? peg.letter[0] + peg.symbol : peg.letter);
const paintOf = (peg) => `--paint:${peg.paint};--ink:${peg.ink}`;

/** What is painted at a position of one wheel. */
const faceOf = (wheel, position) => DESIGN.faces[wheel % WHEELS_IN_A_PEG][position % 2 ** GAME.bits];

/** The digit that a display's segments form, or -1. */
const digitOf = (segments) => DESIGN.digits.indexOf(segments);
const markOf = (sample) => GAME.marks.map((kind) => digitOf(sample[`${kind}_segments`]));
const markInWords = (mark) => mark.map((count, n) => `${count} ${GAME.marks[n]}`).join(", ");

/** A whole number below `limit`, all equally likely. */
function randomBelow(limit) {
  for (;;) {
    const [draw] = crypto.getRandomValues(new Uint32Array(1));
    if (draw < 2 ** 32 - (2 ** 32 % limit)) return draw % limit;
  }
}

const byId = (id) => document.getElementById(id);
const escaped = (text) => text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt()};`);
const drawn = new WeakMap();

/** Replace an element's contents, unless they are the same: a screen reader would repeat them. */
function fill(element, markup) {
  if (drawn.get(element) !== markup) element.innerHTML = markup;
  drawn.set(element, markup);
}
