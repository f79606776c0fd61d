// The matcher's own words for a cycle, as `mark --explain` shows them.

const PROBES = new Map(DESIGN.probes.map((probe) => [probe.name, probe]));

function listed(words) {
  return words.length < 2 ? (words[0] ?? "none") : `${words.slice(0, -1).join(", ")} and ${words.at(-1)}`;
}

/** A probe's value as it stands in a sentence. */
function spoken({ kind, width, names }, value) {
  if (value < names.length) return names[value];
  switch (kind) {
    case "colour": return pegAt(value).name;
    case "code": return written(codeFrom(value, 2 ** GAME.bits));
    case "wheels": return written(positionsOf(value));
    case "place": return value + 1;
    case "places": return listed(upTo(width).filter((place) => (value >> place) & 1).map((place) => place + 1));
    case "strokes": return value.toString(2).replaceAll("0", "").length;
    case "signed": return value - (value >= 2 ** (width - 1) ? 2 ** width : 0);
    default: return value;
  }
}

/** As markup. `now` has the probes as an edge finds them, and `next` as it leaves them. */
function wordsFor(now, next) {
  const applies = ({ when, scores }) =>
    Object.entries(when).every(([name, value]) => now[name] === value) && (!scores || next[scores] !== now[scores]);
  const said = ({ pieces }) => pieces.map(([words, name]) => words + (name ? spoken(PROBES.get(name), now[name]) : "")).join("");
  const sentences = DESIGN.sentences.filter(applies).map(said);

  const pass = DESIGN.probes.find(({ kind }) => kind === "pass");
  const mark = pass?.names[now[pass.name]];
  if (mark) sentences.unshift(`Pass ${now[pass.name]}, for ${mark}.`);
  return escaped(sentences.join(" "));
}
