// A codebreaker's advice. These rules are only for its reasoning: no mark that is shown comes from them.

const MOST_PAIRS = 2_000_000;

/** A mark as one number. The codes are rows of `pegValues`. */
function markNumber(secret, guess) {
  const part = 2 ** GAME.bits;
  let [black, white, blue, taken] = [0, 0, 0, 0];
  for (let i = 0; i < GAME.pegs; i++) {
    if (secret[i] === guess[i]) {
      black++;
      continue;
    }
    let [scored, met] = [false, false];
    for (let j = 0; j < GAME.pegs; j++) {
      if (secret[j] === guess[j]) continue;
      met ||= secret[i] === guess[j] || secret[j] === guess[i];
      if (scored || secret[i] !== guess[j] || (taken >> j) & 1) continue;
      [scored, taken] = [true, taken | (1 << j)];
      white++;
    }
    const differences = secret[i] ^ guess[i];
    // A peg of two parts can be half right. One of a single part never is.
    const sharesAPart = differences % part === 0 || (WHEELS_IN_A_PEG > 1 && differences < part);
    if (sharesAPart && !met) blue++;
  }
  return black + 16 * white + 256 * blue;
}

/** Of some guesses, the one that leaves the fewest codes at worst; and how many codes there are now. */
function hintFor(rows, colours) {
  const all = DICTIONARY
    ? DICTIONARY.playable.map(codeOfWord)
    : upTo(colours ** GAME.counters).map((number) => codeFrom(number, colours).reverse());
  const clues = rows.map(({ guess, mark }) => [pegValues(asRead(guess)), numberOf(mark, 16)]);
  const possible = all.filter((code) => clues.every(([guess, mark]) => markNumber(pegValues(code), guess) === mark));
  if (!possible.length) return { count: 0 };

  const spread = (codes, most) => (codes.length <= most ? codes : upTo(most).map((n) => codes[Math.floor(((n * 0.618034) % 1) * codes.length)]));
  const secrets = spread(possible, 1300).map(pegValues);
  const common = new Set(DICTIONARY?.common);
  const likely = DICTIONARY ? possible.filter((code) => common.has(written(code))) : possible;
  const others = DICTIONARY ? DICTIONARY.common.map(codeOfWord) : all;
  const most = Math.min(5000, Math.floor(MOST_PAIRS / secrets.length));
  let [best, fewest] = [null, Infinity];
  for (const guess of [...spread(likely.length ? likely : possible, most), ...spread(others, most)]) {
    const [values, sizes] = [pegValues(guess), new Uint16Array(16 * 16 * 5)];
    let largest = 0;
    for (const secret of secrets) largest = Math.max(largest, ++sizes[markNumber(secret, values)]);
    if (largest < fewest) [best, fewest] = [guess, largest];
  }
  return { count: possible.length, guess: best };
}
